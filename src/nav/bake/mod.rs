//! Turns triangles into a walk graph. docs/navigation.md gives the rules.
//!
//! Each pass goes over the triangles and visits only the columns under each. Columns hold lists of
//! surfaces and no vertical grid, so the height of a scene costs nothing.

mod facet;
mod links;
mod obstacles;
mod sizing;
mod spots;
mod support;

use super::graph::Graph;
use super::model::Model;
use facet::Facet;
use glam::Vec3;
use spots::Spots;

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
    fn steepest(&self) -> f32 {
        libm::tanf(self.slope.to_radians()) + 1e-3
    }

    /// The step height, with room for rounding.
    fn step(&self) -> f32 {
        self.step_height + 0.002
    }
}

/// Why a spot holds no node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    TooSteep = 0,
    NoHeadroom = 1,
    /// The body would touch a wall.
    NoRoom = 2,
    NoSupport = 3,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Baked {
    pub graph: Graph,
    /// x, y, z and [`Flaw`] of each spot that was turned down.
    pub flaws: Vec<[f32; 4]>,
}

/// The error says what is wrong with the scene, and what to try. `progress` hears of the share done.
pub(super) fn bake(
    model: &Model,
    options: &BakeOptions,
    progress: &mut dyn FnMut(f32),
) -> Result<Baked, String> {
    let raster = sizing::choose_raster(model, options)?;
    let mut passes = Passes { model, progress, done: 0.0 };
    let mut spots =
        Spots::find(raster, options, &mut passes).ok_or_else(|| sizing::too_large(model, raster.spacing))?;
    let steepest = options.steepest();
    passes.run(0.3, |facet| support::probe(&mut spots, facet, options, steepest));
    support::require(&mut spots);
    links::join(&mut spots, options);
    passes.run(0.3, |facet| obstacles::obstruct(&mut spots, facet, options, steepest));
    let baked = Baked { graph: links::build_graph(&spots), flaws: spots.flaws() };
    (passes.progress)(1.0);
    Ok(baked)
}

pub(super) use sizing::nothing_walkable;

struct Passes<'a> {
    model: &'a Model,
    progress: &'a mut dyn FnMut(f32),
    done: f32,
}

impl Passes<'_> {
    /// Visits every triangle, which counts as `share` of the whole bake.
    fn run(&mut self, share: f32, mut visit: impl FnMut(&Facet)) {
        let count = self.model.triangles.len();
        for (index, batch) in self.model.triangles.chunks(count / 32 + 1).enumerate() {
            (self.progress)(self.done + share * index as f32 / 32.0);
            batch.iter().for_each(|triangle| visit(&Facet::new(triangle.map(Vec3::from))));
        }
        self.done += share;
    }
}
