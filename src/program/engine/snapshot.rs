//! All that animals decide from in a step: the shared values, the searches, and the sorted population.

use super::herd::Herd;
use super::search::Query;
use super::setting::{Setting, Uniforms};
use super::sorted::Sorted;
use crate::program::compiled::{Compiled, Program};
use crate::space::{Boids, Budget};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Snapshot {
    pub uniforms: Uniforms,
    /// By search.
    pub queries: Vec<Query>,
    pub sorted: Sorted,
    /// The herd's columns as a new program wants them, in its first step.
    adapted: Option<Vec<Vec<f32>>>,
}

/// A species' cells suit the search that most animals make among it.
pub(super) fn cell_width(compiled: &Compiled, counts: &[usize], queries: &[Query], species: usize) -> f32 {
    let (all, made) = (&compiled.code.searches, compiled.kernels.iter().flat_map(|kernel| &kernel.searches));
    let among = made.filter(|&&search| all[search].among == species);
    let busiest = among.max_by_key(|&&search| (counts[all[search].asker], all[search].most.is_none()));
    busiest.map_or(f32::INFINITY, |&search| queries[search].cell_width())
}

impl Snapshot {
    pub fn begin(&mut self, program: &Arc<Program>, herd: &Herd, setting: &Setting) {
        let (compiled, is_new) =
            (program.compiled(setting.world.dimensions()), program.text() != herd.program.text());
        let (code, counts) = (&compiled.code, &herd.counts[..]);
        let (adapted, is_reborn) = is_new.then(|| herd.columns_for(code)).unzip();
        self.adapted = adapted;
        self.uniforms.evaluate(&code.graph, setting, counts, is_reborn != Some(true) || setting.step == 0);
        self.queries.clear();
        for search in 0..code.searches.len() {
            let spacing = Some(&herd.totals.spacings[search]).filter(|_| !is_new);
            self.queries.push(Query::new(code, search, &self.uniforms, setting.world, counts, spacing));
        }
        let width = |species| cell_width(compiled, counts, &self.queries, species);
        self.sorted.begin(setting.world, counts, code.field_count(), width);
    }

    /// Goes on sorting, and says whether it is done.
    pub fn advance(&mut self, boids: &Boids, herd: &Herd, dimensions: usize, budget: &mut Budget) -> bool {
        let advance = if dimensions == 2 { Sorted::advance::<2> } else { Sorted::advance::<3> };
        advance(&mut self.sorted, boids, self.adapted.as_ref().unwrap_or(&herd.columns), &herd.counts, budget)
    }
}
