//! The part of a step that writes only to scratch: sort, intend, move, settle.

use super::bodies::{Bodies, Mover};
use super::floor::Floor;
use super::forces::{self, SUBSTEPS};
use super::intent::Situation;
use super::people::{Person, State};
use super::settings::Walking;
use super::walk::{self, STEPS_PER_SECOND, TIME_STEP};
use crate::space::{Budget, Noise};
use glam::Vec2;

/// The share of the way to their node's height that people rise or sink in a step, which smooths stairs.
const SETTLING: f32 = 0.5;
/// Someone is blocked whose speed along their route, over the last second or two, is less than this.
const BLOCKED: f32 = 0.1;
/// Steps after getting up in which nobody falls again.
const STEADY: i16 = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Sort,
    Intend,
    /// With the sub-steps that are done.
    Move(usize),
    Settle,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub bodies: Bodies,
    /// The people as they will be.
    pub next: Vec<Person>,
    phase: Phase,
    cursor: usize,
}

impl Step {
    pub fn new(floor: &Floor, count: usize) -> Self {
        Self {
            bodies: Bodies::new(floor, count),
            next: Vec::with_capacity(count),
            phase: Phase::Sort,
            cursor: 0,
        }
    }

    pub fn drop_progress(&mut self) {
        (self.phase, self.cursor) = (Phase::Sort, 0);
    }

    /// Goes on with the step, and says whether [`Self::next`] is ready.
    pub fn advance(&mut self, now: &Situation, budget: &mut Budget) -> bool {
        while !budget.is_spent() {
            let next_phase = match self.phase {
                Phase::Sort => {
                    self.next.clone_from(&now.people.all);
                    self.bodies.sort(&now.ground.floor, now.people);
                    budget.spend(5000 + 40 * self.next.len());
                    Phase::Intend
                }
                Phase::Intend => self.intend(now, budget),
                Phase::Move(done) => self.walk(now, done, budget),
                Phase::Settle => self.settle(now, budget),
            };
            if self.cursor == self.bodies.len() || self.phase == Phase::Sort {
                (self.phase, self.cursor) = (next_phase, 0);
                if next_phase == Phase::Sort {
                    return true;
                }
            }
        }
        false
    }

    #[inline(never)]
    fn intend(&mut self, now: &Situation, budget: &mut Budget) -> Phase {
        let noise = Noise::new(now.seed, now.step, 0);
        for point in budget.take(&mut self.cursor, self.bodies.len(), 150 + 20 * now.ground.clutter()) {
            let ((id, laps), slot) = (self.bodies.owners[point], self.bodies.slot(point));
            let id = id as usize;
            if laps == 0.0 {
                self.next[id] = now.intend(id, &noise);
            }
            let (mut body, mut mover) = now.embody(id, &self.next[id]);
            if let Some(lap) = now.ground.floor.course.lap.filter(|_| laps != 0.0) {
                (body.place.x, body.height) =
                    (body.place.x + laps * lap.length, body.height + laps * lap.rise);
                mover.pace = 0.0;
            }
            self.bodies.shortlist.add(slot, &body);
            (self.bodies.all[slot], self.bodies.movers[slot]) = (body, mover);
        }
        Phase::Move(0)
    }

    #[inline(never)]
    fn walk(&mut self, now: &Situation, done: usize, budget: &mut Budget) -> Phase {
        let Self { bodies, cursor, .. } = self;
        let has_forces = now.settings.model == Walking::Forces;
        while *cursor < bodies.len() && !budget.is_spent() {
            let (block, slices) = bodies.block(*cursor);
            if has_forces {
                forces::push(&block, &slices, &bodies.all, &mut bodies.movers, now.ground);
            } else {
                walk::decide(&block, &slices, bodies, now.settings);
            }
            let candidates: usize = slices.iter().map(ExactSizeIterator::len).sum();
            budget.spend(200 + 8 * candidates + 40 * now.ground.clutter());
            *cursor = block.slots.end;
        }
        if !has_forces || done + 1 == SUBSTEPS {
            return Phase::Settle;
        }
        if *cursor == bodies.len() {
            let moved = bodies.all.iter_mut().zip(&bodies.movers).take(*cursor);
            for (body, mover) in moved.filter(|(_, mover)| mover.pace > 0.0) {
                (body.place, body.velocity) = (mover.place, mover.velocity);
            }
        }
        Phase::Move(done + 1)
    }

    #[inline(never)]
    fn settle(&mut self, now: &Situation, budget: &mut Budget) -> Phase {
        let noise = Noise::new(now.seed, now.step, 2);
        for point in budget.take(&mut self.cursor, self.bodies.len(), 80 + 10 * now.ground.clutter()) {
            let (id, laps) = self.bodies.owners[point];
            if laps == 0.0 {
                let (person, mover) =
                    (&mut self.next[id as usize], &self.bodies.movers[self.bodies.slot(point)]);
                take_step(person, mover, now);
                let falls = mover.is_jolted && noise.signed_one(id).abs() < now.settings.falls * TIME_STEP;
                update_state(person, falls, now);
            }
        }
        Phase::Sort
    }
}

fn take_step(person: &mut Person, mover: &Mover, now: &Situation) {
    let (graph, has_forces) = (now.ground.graph(), now.settings.model == Walking::Forces);
    let (place, node) = if has_forces {
        (mover.place, mover.node)
    } else {
        now.ground.step(mover.node, mover.place, mover.place + mover.velocity * TIME_STEP)
    };
    let (moved, above) = (place - person.place, (person.height - graph.height(node)) * (1.0 - SETTLING));
    let height = graph.height(node) + if above.abs() < 0.001 { 0.0 } else { above };
    person.velocity = if has_forces { mover.velocity } else { moved * STEPS_PER_SECOND };
    (person.climb, person.progress) =
        ((height - person.height) * STEPS_PER_SECOND, moved.dot(person.route) * STEPS_PER_SECOND);
    (person.place, person.height, person.node, person.heading) = (place, height, node, mover.heading);
    person.walked += moved.length();
    if let Some(lap) = now.ground.floor.course.lap
        && let laps = lap.twin(place.x, 0.0)
        && laps != 0.0
    {
        let twin = Person {
            place: place + Vec2::X * laps * lap.length,
            height: height + laps * lap.rise,
            ..*person
        };
        // The user may have walled the other end up.
        if let Some(node) = graph.locate(twin.point(), graph.spacing()) {
            *person = Person { node, laps: person.laps + 1, is_counted: false, ..twin };
        }
    }
}

fn update_state(person: &mut Person, falls: bool, now: &Situation) {
    person.down = match person.down {
        0 if falls => (now.settings.get_up * STEPS_PER_SECOND) as i16 - 1,
        1 => -STEADY,
        steps => steps - steps.signum(),
    };
    let is_walking = person.state == State::Walking;
    person.headway =
        if is_walking { person.headway + (person.progress - person.headway) * TIME_STEP } else { 1.0 };
    let has_arrived = || now.planner.field(person).distance(person.node) <= now.planner.goals.radius();
    if person.down > 0 {
        person.state = State::Fallen;
    } else if is_walking && !now.follows() && has_arrived() {
        person.laps += 1;
        person.state =
            if (person.laps as usize) < now.settings.trips { State::Outside } else { State::Arrived };
    } else if person.headway < BLOCKED {
        person.state = State::Blocked;
    }
}
