//! The body that a graph is baked for.

/// A probe this close to an edge meets the triangles on both sides, so no seam leaks.
pub(super) const SEAM: f32 = 0.001;
/// The widest crack that a foot bridges, in metres.
const CRACK: f32 = 0.05;

/// Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BakeOptions {
    /// Zero leaves the choice to the size of the scene.
    pub spacing: f32,
    pub body_height: f32,
    pub body_width: f32,
    pub step_height: f32,
    /// In degrees.
    pub slope: f32,
    /// From 2 on, the bake closes cracks and keeps doors open. Built-in scenes need neither, and stay at 1.
    pub revision: u64,
}

impl BakeOptions {
    /// The steepest rise over run that can be walked.
    pub(super) fn steepest(&self) -> f32 {
        libm::tanf(self.slope.to_radians()) + 1e-3
    }

    /// How far past its edges a triangle holds a probe up.
    pub(super) fn overhang(&self) -> f32 {
        if self.revision >= 2 { CRACK / 2.0 + SEAM } else { SEAM }
    }

    /// The step height, with room for rounding.
    pub(super) fn step(&self) -> f32 {
        self.step_height + 0.002
    }
}
