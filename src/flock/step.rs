//! One resumable step: sort the boids, let each decide, then make it all true at once.

use super::behaviours::Behaviours;
use super::decide::{Decider, vision};
use super::fast_path::Batch;
use super::models::Model;
use super::neighbours::{CandidateBuffer, Sorted};
use super::state::State;
use super::steering::Decision;
use crate::space::{Boids, Budget, LANES};

/// How far a step has come.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    is_sorted: bool,
    row: usize,
    slot: usize,
    /// The sum of the distances to each boid's farthest topological neighbour.
    sight: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    progress: Option<Progress>,
    sorted: Sorted,
    next: Boids,
}

impl Step {
    pub fn new<M: Model>(_: &M, state: &State) -> Self {
        let count = if M::TAKES_WHOLE_STEP { 0 } else { state.boids.len() };
        let dimensions = state.settings.world().dimensions();
        Self {
            progress: None,
            sorted: Sorted::with_room_for(count, dimensions),
            next: Boids::zeros(count, dimensions),
        }
    }

    pub fn abandon(&mut self) {
        self.progress = None;
    }

    /// Works on the step, and says whether it is done.
    pub fn advance<M: Model>(
        &mut self,
        model: &mut M,
        behaviours: &mut Behaviours,
        state: &mut State,
        budget: &mut Budget,
    ) -> bool {
        if M::TAKES_WHOLE_STEP {
            return model.advance(state, budget);
        }
        let mut progress = self.progress.take().unwrap_or_else(|| self.begin(model, behaviours, state));
        progress.is_sorted = progress.is_sorted || self.sorted.advance(&state.boids, budget);
        let decide = if state.settings.world().dimensions() == 2 {
            Self::decide::<_, 2>
        } else {
            Self::decide::<_, 3>
        };
        let is_done = progress.is_sorted && decide(self, model, behaviours, state, &mut progress, budget);
        if is_done {
            self.finish(model, behaviours, state, progress.sight);
        }
        self.progress = (!is_done).then_some(progress);
        is_done
    }

    fn begin(&mut self, model: &impl Model, behaviours: &mut Behaviours, state: &State) -> Progress {
        self.sorted.begin(&state.boids, state.settings.world(), vision(model, behaviours, state).radius);
        self.next.truncate(state.boids.len());
        behaviours.begin();
        Progress::default()
    }

    /// Goes through the boids row by row, and says whether it got to the end.
    fn decide<M: Model, const D: usize>(
        &mut self,
        model: &mut M,
        behaviours: &mut Behaviours,
        state: &State,
        progress: &mut Progress,
        budget: &mut Budget,
    ) -> bool {
        let (all, buffer) = (&self.sorted, &mut CandidateBuffer::<D>::new());
        let decider = &Decider::new(model, behaviours, state, all);
        let plain_rules = model.plain_rules(&state.settings).filter(|_| behaviours.are_idle());
        let mut batch = plain_rules.map(|rules| Batch::new(rules, all));
        for number in progress.row..all.grid.row_count() {
            let (row, slots) = all.grid.row(number);
            let mut slot = slots.start.max(progress.slot);
            let lines = &std::cell::LazyCell::new(|| decider.lines(row));
            while slot < slots.end {
                if budget.is_spent() {
                    (progress.row, progress.slot) = (number, slot);
                    return false;
                }
                if let Some(batch) = &mut batch {
                    slot += batch.sense(decider, behaviours, (row, slot..slots.end), lines, buffer, budget);
                    batch.steer_and_fly(decider, &mut self.next);
                    continue;
                }
                let four = &all.four(row, slot, slots.end);
                let decision = &mut Decision::new(four);
                let note = decider.decide(model, behaviours, lines, buffer, decision);
                self.next.store(&decision.next);
                model.record(state, decision, note);
                behaviours.record(state, decision);
                if decider.context.vision.nearest.is_some() {
                    for farthest in &decision.seen.farthest.sqrt().to_array()[..four.live] {
                        // A few strays must not widen everyone's search.
                        progress.sight += f64::from(farthest.min(2.0 * state.sight));
                    }
                }
                budget.spend(300 + 5 * decision.seen.tested);
                slot += LANES;
            }
        }
        true
    }

    fn finish(&mut self, model: &mut impl Model, behaviours: &mut Behaviours, state: &mut State, sight: f64) {
        std::mem::swap(&mut state.boids, &mut self.next);
        if sight > 0.0 {
            state.sight = (1.5 * sight / state.boids.len() as f64).max(0.1) as f32;
        }
        behaviours.finish(state);
        model.finish(state);
    }
}
