//! The resumable step: sort, do each chunk, and make it all true at once.

use super::{Phase, Population};
use crate::program::engine::life::regroup;
use crate::program::engine::runner::StepContext;
use crate::program::engine::setting::Setting;
use crate::program::limits::USUAL_MOST;
use crate::space::{Boids, Budget};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static LAST_TICKET: AtomicU32 = AtomicU32::new(0);

impl Population {
    /// Drops the step in progress. Call whenever the setting changes.
    pub fn abandon(&mut self) {
        self.phase = Phase::Begin;
    }

    /// Works on the step, and says whether it is done.
    pub fn advance(&mut self, boids: &mut Boids, setting: &Setting, budget: &mut Budget) -> bool {
        while self.sort(boids, setting, budget) && !budget.is_spent() {
            let Some(index) = self.draft.first_missing() else {
                self.commit(boids, setting, budget);
                return true;
            };
            #[cfg(not(target_arch = "wasm32"))]
            if budget.is_parallel && self.is_worth_sharing() {
                self.run_in_parallel(setting);
                continue;
            }
            self.advance_chunk(index, boids, setting, budget);
        }
        false
    }

    /// Starts the step, unless it has started. Gives a number that no other start of a step has.
    pub fn begin(&mut self, setting: &Setting, budget: &mut Budget) -> u32 {
        if self.phase == Phase::Begin {
            let code = &self.program.compiled(self.dimensions).code;
            self.snapshot.begin(&self.program, &self.herd, setting);
            self.draft.begin(self.herd.len(), 1 + code.memory.len(), self.dimensions);
            self.runners.iter_mut().for_each(|runner| runner.begin());
            budget.spend(2000 + 5 * code.graph.nodes.len());
            (self.phase, self.ticket) = (Phase::Sort, LAST_TICKET.fetch_add(1, Relaxed));
        }
        self.ticket
    }

    /// Goes on sorting, and says whether it is done.
    fn sort(&mut self, boids: &Boids, setting: &Setting, budget: &mut Budget) -> bool {
        self.begin(setting, budget);
        if self.phase == Phase::Sort && self.snapshot.advance(boids, &self.herd, self.dimensions, budget) {
            self.phase = Phase::Chunks;
        }
        self.phase == Phase::Chunks
    }

    /// Works on one chunk of the step, and says whether the draft has it.
    pub fn advance_chunk(
        &mut self,
        index: usize,
        boids: &Boids,
        setting: &Setting,
        budget: &mut Budget,
    ) -> bool {
        self.begin(setting, budget);
        if self.draft.lacks(index) && self.run_chunk(index, boids, setting, budget) {
            self.draft.merge(index, &self.runners[0].chunk, self.dimensions);
        }
        !self.draft.lacks(index)
    }

    /// Works on a chunk, after the sort, and says whether this thread's runner now holds it.
    pub fn run_chunk(&mut self, index: usize, boids: &Boids, setting: &Setting, budget: &mut Budget) -> bool {
        self.sort(boids, setting, budget) && {
            let (compiled, counts) = (self.program.compiled(self.dimensions), &self.herd.counts);
            self.runners[0].advance(
                index,
                StepContext { compiled, snapshot: &self.snapshot, counts, setting },
                budget,
            )
        }
    }

    fn commit(&mut self, boids: &mut Boids, setting: &Setting, budget: &mut Budget) {
        if self.draft.totals.is_eventful {
            let rules = &self.program.compiled(self.dimensions).code.rules;
            let most = |species: usize| match rules[species].most {
                Some(most) => self.snapshot.uniforms.whole(most),
                None => USUAL_MOST.max(self.first_counts[species]),
            };
            let regroup = if self.dimensions == 2 { regroup::<2> } else { regroup::<3> };
            regroup(&self.draft, boids, &mut self.herd, &most, self.program.most_animals(), setting);
            self.label_species();
            budget.spend(self.len() * (15 + 2 * self.herd.columns.len()));
        } else {
            std::mem::swap(boids, &mut self.draft.boids);
            std::mem::swap(&mut self.herd.columns, &mut self.draft.columns);
        }
        self.draft.totals.finished |= self.herd.totals.finished;
        (self.herd.totals, self.herd.program, self.phase) =
            (self.draft.totals, self.program.clone(), Phase::Begin);
    }
}
