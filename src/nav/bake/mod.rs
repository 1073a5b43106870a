//! Turns triangles into a walk graph. docs/navigation.md gives the rules.
//!
//! Each pass goes over the triangles and visits only the columns under each. Columns hold lists of
//! surfaces and no vertical grid, so the height of a scene costs nothing.

mod facet;
mod heightfield;
mod links;
mod obstacles;
mod options;
mod passes;
mod sizing;
mod strays;
mod support;

use super::graph::Graph;
use super::model::Model;
use crate::message::Message;
#[cfg(test)]
pub(crate) use heightfield::Flaw;
use heightfield::Heightfield;
pub(crate) use options::BakeOptions;
use passes::Passes;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Baked {
    pub graph: Graph,
    /// x, y, z and [`Flaw`] of each span that was turned down.
    pub flaws: Vec<[f32; 4]>,
}

/// The error says what is wrong with the scene, and what to try. `progress` hears of the share done.
pub(super) fn bake(
    model: &Model,
    options: &BakeOptions,
    progress: &mut dyn FnMut(f32),
) -> Result<Baked, Message> {
    let raster = sizing::choose_raster(model, options)?;
    let mut passes = Passes { model, progress, done: 0.0 };
    let mut spans = Heightfield::find(raster, options, &mut passes)
        .ok_or_else(|| sizing::too_large(model, raster.spacing))?;
    let steepest = options.steepest();
    passes.run(0.3, |facet| support::probe(&mut spans, facet, options, steepest));
    support::require(&mut spans);
    links::join(&mut spans, options);
    passes.run(0.3, |facet| obstacles::obstruct(&mut spans, facet, options, steepest));
    let baked = Baked { flaws: spans.flaws(), graph: links::build_graph(spans) };
    (passes.progress)(1.0);
    Ok(baked)
}

pub(super) use sizing::nothing_walkable;
