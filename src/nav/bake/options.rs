//! The body that a graph is baked for.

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
}

impl BakeOptions {
    /// The steepest rise over run that can be walked.
    pub(super) fn steepest(&self) -> f32 {
        libm::tanf(self.slope.to_radians()) + 1e-3
    }

    /// The step height, with room for rounding.
    pub(super) fn step(&self) -> f32 {
        self.step_height + 0.002
    }
}
