//! The step of a flock that has nothing but the three rules and noise, which is how large flocks run.
//!
//! Boids go in batches: all are loaded, then sensed, steered and moved. Short loops keep the processor
//! busier than one long one.

use super::behaviours::Behaviours;
use super::boids::BoidX4;
use super::decide::Decider;
use super::models::ThreeRules;
use super::neighbours::{CandidateBuffer, Seen, Sorted};
use crate::space::{Boids, Budget, LANES, Lanes, Lines, Row};
use std::ops::Range;

const FOURS: usize = 32;

#[derive(Clone, Copy)]
struct Sensed<const D: usize> {
    four: BoidX4<D>,
    cells: Option<[usize; 2]>,
    seen: Seen<D>,
    push: Lanes<D>,
}

pub(super) struct Batch<const D: usize> {
    rules: ThreeRules,
    fours: [Sensed<D>; FOURS],
    len: usize,
}

impl<const D: usize> Batch<D> {
    pub fn new(rules: ThreeRules, all: &Sorted) -> Self {
        let empty =
            Sensed { four: all.four([0; 2], 0, 0), cells: None, seen: Seen::NOTHING, push: Lanes::ZERO };
        Self { rules, fours: [empty; FOURS], len: 0 }
    }

    /// Takes in at least one four from the start of `slots`, and gives the number of slots that they cover.
    #[inline(never)]
    pub fn sense(
        &mut self,
        decider: &Decider,
        behaviours: &Behaviours,
        (row, slots): (Row, Range<usize>),
        lines: &Lines,
        buffer: &mut CandidateBuffer<D>,
        budget: &mut Budget,
    ) -> usize {
        let (all, batch) = (decider.context.all, &mut self.fours[..slots.len().div_ceil(LANES).min(FOURS)]);
        for (index, Sensed { four, cells, .. }) in batch.iter_mut().enumerate() {
            *four = all.four(row, slots.start + index * LANES, slots.end);
            *cells = all.grid.inner_cells(four.span(), lines.reach);
        }
        self.len = batch.len();
        for (index, Sensed { four, cells, seen, .. }) in batch.iter_mut().enumerate() {
            decider.sense(behaviours, four, *cells, lines, buffer, seen);
            budget.spend(80 + 4 * seen.tested);
            if budget.is_spent() {
                self.len = index + 1;
                break;
            }
        }
        self.len * LANES
    }

    #[inline(never)]
    pub fn steer_and_fly(&mut self, Decider { context, .. }: &Decider, next: &mut Boids) {
        let (batch, noise) = (&mut self.fours[..self.len], context.state.settings.noise.into());
        for Sensed { four, push, .. } in batch.iter_mut() {
            *push = context.random_push(four, noise);
        }
        for Sensed { four, seen, push, .. } in batch.iter_mut() {
            let [separation, alignment, cohesion] = self.rules.forces(four, seen);
            four.velocity = context.flight.accelerate(four, separation + alignment + cohesion + *push);
        }
        for Sensed { four, .. } in batch {
            next.store(&context.flight.fly(four, four.velocity));
        }
    }
}
