//! One resumable step: sort the boids, let each decide, then make it all true at once.

use super::boids::{Boids, Four, Sorted};
use super::decide::{Decider, Decision, Sensed};
use super::leaders::next_timer;
use super::predators::Hunt;
use super::prey::Choice;
use super::rules::distances::Memory;
use super::sense::Seen;
use super::settings::{MOST_PREDATORS, Model, Task};
use super::simple_sums::Shelf;
use super::state::{Draw, State};
use super::troop::Stride;
use crate::space::{Budget, LANES, Lanes, Lines, Row};
use std::ops::Range;

/// Plain boids go in batches of this many fours: all are loaded, then sensed, steered and moved.
/// Short loops keep the processor busier than one long one.
const BATCH: usize = 32;

#[derive(Clone, Copy, Debug)]
enum Phase {
    Begin,
    Sort,
    Decide { row: usize, slot: usize },
}

/// What a step has made so far.
#[derive(Clone, Debug)]
struct Draft {
    boids: Boids,
    timers: Vec<i16>,
    memories: Vec<Memory>,
    /// By id, for a troop and for prey.
    strides: Vec<Stride>,
    choices: Vec<Choice>,
    hunts: [Hunt; MOST_PREDATORS],
    any_too_close: bool,
    /// The sum of the distances to each boid's farthest neighbour.
    sight: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    phase: Phase,
    sorted: Sorted,
    draft: Draft,
}

impl Step {
    pub fn new(state: &State) -> Self {
        let (count, dimensions) = (state.boids.len(), state.settings.world().dimensions());
        let draft = Draft {
            boids: Boids::zeros(count, dimensions),
            timers: state.timers.clone(),
            memories: state.memories.clone(),
            strides: vec![Stride::default(); if state.settings.is_troop() { count } else { 0 }],
            choices: state.prey.choices.clone(),
            hunts: Default::default(),
            any_too_close: false,
            sight: 0.0,
        };
        Self { phase: Phase::Begin, sorted: Sorted::with_room_for(count, dimensions), draft }
    }

    pub fn abandon(&mut self) {
        self.phase = Phase::Begin;
    }

    /// Works on the step, and says whether it is done.
    pub fn advance(&mut self, state: &mut State, budget: &mut Budget) -> bool {
        while !budget.is_spent() {
            self.phase = match self.phase {
                Phase::Begin => {
                    self.sorted.begin(&state.boids, state.settings.world(), state.vision().radius);
                    self.draft.begin(state);
                    Phase::Sort
                }
                Phase::Sort if self.sorted.advance(&state.boids, budget) => Phase::Decide { row: 0, slot: 0 },
                Phase::Sort => Phase::Sort,
                Phase::Decide { row, slot } => {
                    let decide = if state.settings.world().dimensions() == 2 {
                        Self::decide::<2>
                    } else {
                        Self::decide::<3>
                    };
                    let Some(unfinished) = decide(self, state, (row, slot), budget) else {
                        self.draft.commit(state);
                        self.phase = Phase::Begin;
                        return true;
                    };
                    unfinished
                }
            };
        }
        false
    }

    /// Goes through the boids row by row. Gives the place to go on from, if the budget ends first.
    fn decide<const D: usize>(
        &mut self,
        state: &State,
        from: (usize, usize),
        budget: &mut Budget,
    ) -> Option<Phase> {
        let (all, decider) = (&self.sorted, &Decider::new(state, &self.sorted));
        let mut batch = [Sensed {
            four: all.four::<D>([0; 2], 0, 0),
            cells: None,
            seen: Seen::NOTHING,
            push: Lanes::ZERO,
        }; BATCH];
        let shelf = &mut Shelf::new();
        for number in from.0..all.grid.row_count() {
            let (row, slots) = all.grid.row(number);
            let mut slot = slots.start.max(from.1);
            let lines = &std::cell::LazyCell::new(|| decider.lines(row));
            while slot < slots.end {
                if budget.is_spent() {
                    return Some(Phase::Decide { row: number, slot });
                }
                if !decider.is_plain() {
                    let four = all.four::<D>(row, slot, slots.end);
                    let decision = decider.decide(&four, lines, shelf);
                    self.draft.take(&four, &decision, state);
                    budget.spend(300 + 5 * decision.seen.tested);
                    slot += LANES;
                    continue;
                }
                let sensed =
                    sense_batch(decider, all, (row, slot..slots.end), lines, shelf, &mut batch, budget);
                decider.move_plainly(&mut batch[..sensed], &mut self.draft.boids);
                slot += sensed * LANES;
            }
        }
        None
    }
}

/// Gives the number of fours sensed, which is at least one.
#[inline(never)]
fn sense_batch<const D: usize>(
    decider: &Decider,
    all: &Sorted,
    (row, slots): (Row, Range<usize>),
    lines: &Lines,
    shelf: &mut Shelf<D>,
    batch: &mut [Sensed<D>; BATCH],
    budget: &mut Budget,
) -> usize {
    let batch = &mut batch[..slots.len().div_ceil(LANES).min(BATCH)];
    for (index, Sensed { four, cells, .. }) in batch.iter_mut().enumerate() {
        *four = all.four(row, slots.start + index * LANES, slots.end);
        *cells = all.grid.inner_cells(four.span(), lines.reach);
    }
    for (index, Sensed { four, cells, seen, .. }) in batch.iter_mut().enumerate() {
        decider.sense(four, *cells, lines, shelf, seen);
        budget.spend(80 + 4 * seen.tested);
        if budget.is_spent() {
            return index + 1;
        }
    }
    batch.len()
}

impl Draft {
    fn begin(&mut self, state: &State) {
        self.boids.truncate(state.boids.len());
        (self.hunts, self.any_too_close, self.sight) = Default::default();
    }

    fn take<const D: usize>(&mut self, four: &Four<D>, decision: &Decision<D>, state: &State) {
        let settings = &state.settings;
        self.boids.store(&decision.next);
        let (nearest, farthest) =
            (decision.seen.nearest.sqrt().to_array(), decision.seen.farthest.sqrt().to_array());
        let luck =
            (settings.lead_chance > 0.0).then(|| state.noise(Draw::Lead).signed(four.id).abs().to_array());
        for lane in 0..four.live {
            let id = four.id(lane);
            if let Some(luck) = luck {
                self.timers[id] = next_timer(state.timers[id], luck[lane], nearest[lane], settings);
            }
            if let Some(memory) = self.memories.get_mut(id) {
                *memory = decision.memories[lane];
            }
            if let Some(stride) = self.strides.get_mut(id) {
                let change = (decision.next.velocity - four.velocity).lane(lane);
                *stride = state.stride(decision.next.position.lane(lane), change, nearest[lane]);
            }
            if let Some(choice) = self.choices.get_mut(id) {
                *choice = decision.choices[lane];
            }
            for (hunt, predator) in self.hunts.iter_mut().zip(state.hunters()) {
                let offset = settings.world().offset(predator.position, four.position.lane(lane));
                hunt.notice(four.slot + lane, offset, nearest[lane].min(settings.vision_radius), settings);
            }
            self.any_too_close |= nearest[lane] < 2.0 * settings.safe_distance;
            // A few strays must not widen everyone's search.
            self.sight += f64::from(farthest[lane].min(2.0 * state.sight));
        }
    }

    fn commit(&mut self, state: &mut State) {
        std::mem::swap(&mut state.boids, &mut self.boids);
        std::mem::swap(&mut state.memories, &mut self.memories);
        if state.settings.lead_chance > 0.0 {
            state.timers.copy_from_slice(&self.timers);
        }
        if state.settings.nearest().is_some() && self.sight > 0.0 {
            state.sight = (1.5 * self.sight / state.boids.len() as f64).max(0.1) as f32;
        }
        if state.settings.model == Model::Prey {
            state.chase(&self.choices);
        } else if state.settings.is_hunted() {
            let births = [Draw::BirthX, Draw::BirthY, Draw::BirthZ].map(|draw| state.noise(draw));
            state.hunt(&self.hunts[..state.settings.predators], &state.noise(Draw::Strike), &births);
        }
        if state.settings.is_troop() {
            state.march_on(&self.strides);
        }
        match state.settings.mission {
            Task::Nothing => {}
            Task::Survey => state.survey.update(&state.boids, self.any_too_close, &state.settings),
            Task::Search => state.leave_by_exit(),
        }
        if state.settings.hierarchy {
            state.history.record(&state.boids)
        } else {
            state.history.forget()
        }
        state.count_step();
    }
}
