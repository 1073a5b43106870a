//! A step of the whole snow: its batches, as far as the budget goes, and then the commit.

use super::air::{BATCH, FIELD_COST};
use super::extent::Extent;
use super::settings::Storm;
use super::state::Snow;
use super::step::Step;
use crate::space::Budget;
use std::mem::{swap, take};

impl Snow {
    /// Goes on with the step for the first `most_blocks` of flakes, and says whether it is done.
    pub(super) fn work(&mut self, most_blocks: usize, budget: &mut Budget) -> bool {
        // What is written is taken out, so that the step can read all the rest.
        let (mut next, mut ground, mut cursor) = (take(&mut self.next), take(&mut self.ground), self.cursor);
        let step = Step::new(self);
        let (end, writes_normals) = (step.blocks().min(most_blocks), step.writes_normals());
        let (blocks, mut forces) = (budget.take(&mut cursor, end, step.cost()), step.uniform_forces());
        for first in blocks.clone().step_by(BATCH) {
            step.advance(first..blocks.end.min(first + BATCH), &mut forces, &mut next, &mut ground);
        }
        (self.next, self.ground, self.cursor) = (next, ground, cursor);
        if cursor == end {
            budget.spend(self.commit_cost());
            self.commit(writes_normals);
        }
        cursor == end
    }

    pub(super) fn commit_cost(&self) -> usize {
        5000 + if self.settings.storm == Storm::Vortices { FIELD_COST } else { 0 }
    }

    fn commit(&mut self, wrote_normals: bool) {
        swap(&mut self.flakes, &mut self.next);
        if !wrote_normals {
            swap(&mut self.flakes.normal, &mut self.next.normal);
        }
        self.ground.commit();
        self.trail.extend(&self.flakes.velocity);
        self.air.step(&self.settings, self.clock);
        self.extent = Extent::new(&self.settings);
        self.clock = (self.clock + 1) % self.settings.lap().unwrap_or(u64::MAX);
        self.cursor = 0;
    }
}
