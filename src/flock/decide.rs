//! What four boids do in a step: sense, steer, fly. Nothing here changes the state, so the same code
//! makes the step and explains it.

use super::behaviours::{Behaviour, Behaviours, Kind};
use super::boids::BoidX4;
use super::flight::Flight;
use super::models::Model;
use super::neighbours::{CandidateBuffer, Falloff, Seen, SimpleSums, Sorted, Vision, sum_any, sum_zones};
use super::state::{Draw, State};
use super::steering::{Context, Decision};
use crate::space::{Lanes, Lines, Row};

/// Whom the model's rules count. The search goes as far as any behaviour needs.
pub(super) fn vision(model: &impl Model, behaviours: &Behaviours, state: &State) -> Vision {
    let settings = &state.settings;
    Vision::new(settings.world(), settings.view_angles(), model.radii(settings), state.sight)
        .widened(behaviours.nearest_range(settings).unwrap_or(0.0))
}

pub(super) struct Decider<'a> {
    pub context: Context<'a>,
    /// `None` where nobody reads the sums.
    falloff: Option<Falloff>,
    /// Where the quick sums give all that is needed.
    simple: Option<SimpleSums>,
    /// Whether the sums over zones give all that is needed.
    is_zoned: bool,
    weighs_leaders: bool,
}

impl<'a> Decider<'a> {
    pub fn new<M: Model>(model: &M, behaviours: &Behaviours, state: &'a State, all: &'a Sorted) -> Self {
        let (settings, vision) = (&state.settings, vision(model, behaviours, state));
        let needs_nearest = behaviours.nearest_range(settings).is_some();
        let falloff = model.falloff(settings).or(needs_nearest.then_some(Falloff::None));
        let weighs_leaders = settings.leader_weight != 1.0 && behaviours.is_active(Kind::Leaders);
        let is_simple = vision.is_simple()
            && falloff == Some(Falloff::None)
            && !(weighs_leaders || needs_nearest || all.grid.reach(vision.radius).needs_shortest);
        let is_zoned = falloff == Some(Falloff::Unit)
            && vision.view.is_one_cone()
            && !(weighs_leaders || needs_nearest || vision.nearest.is_some());
        let (flight, push) = (Flight::new(settings), state.noise(Draw::Push));
        Self {
            context: Context { state, all, vision, flight, push, steers_by_force: M::STEERS_BY_FORCE },
            simple: is_simple.then(|| SimpleSums::new(&vision, all)),
            falloff,
            is_zoned,
            weighs_leaders,
        }
    }

    pub fn lines(&self, row: Row) -> Lines {
        self.context.all.grid.lines(row, self.context.vision.radius)
    }

    #[inline(never)]
    pub fn decide<M: Model, const D: usize>(
        &self,
        model: &M,
        behaviours: &Behaviours,
        lines: &Lines,
        buffer: &mut CandidateBuffer<D>,
        decision: &mut Decision<D>,
    ) -> M::Note {
        let (context, state, four) = (&self.context, self.context.state, decision.four);
        self.sense_alone(behaviours, lines, buffer, decision);
        for (lane, role) in decision.roles.iter_mut().enumerate().take(four.live) {
            let id = four.id(lane);
            *role =
                behaviours.role(state, id, four.position.lane(lane)).unwrap_or_else(|| model.role(state, id));
        }
        decision.pace = model.pace(&state.settings).into();
        let note = model.steer(context, decision);
        behaviours.steer(context, decision);
        let velocity = model.velocity(context, decision);
        self.fly(four, velocity, decision);
        note
    }

    /// Sums over the neighbours. `cells` are the four's inner cells, if they have such.
    #[inline(always)]
    pub fn sense<const D: usize>(
        &self,
        behaviours: &Behaviours,
        four: &BoidX4<D>,
        cells: Option<[usize; 2]>,
        lines: &Lines,
        buffer: &mut CandidateBuffer<D>,
        seen: &mut Seen<D>,
    ) {
        let Context { state, all, vision, .. } = &self.context;
        let weight = |slot: usize| {
            let leads =
                || behaviours.leaders.role(state, all.id[slot] as usize, all.position(slot)).is_some();
            if self.weighs_leaders && leads() { state.settings.leader_weight } else { 1.0 }
        };
        match (&self.simple, self.falloff) {
            (Some(simple), _) => simple.sum(four, cells, all, lines, buffer, seen),
            (None, _) if self.is_zoned => *seen = sum_zones(four, all, vision),
            (None, Some(falloff)) => *seen = sum_any(four, all, vision, falloff, weight),
            (None, None) => {}
        }
    }

    /// Not inlined, so that all models share one copy of the loops.
    #[inline(never)]
    fn sense_alone<const D: usize>(
        &self,
        behaviours: &Behaviours,
        lines: &Lines,
        buffer: &mut CandidateBuffer<D>,
        decision: &mut Decision<D>,
    ) {
        let cells = self.context.all.grid.inner_cells(decision.four.span(), lines.reach);
        self.sense(behaviours, decision.four, cells, lines, buffer, &mut decision.seen);
    }

    /// Edges and obstacles hold, whatever the steering.
    fn fly<const D: usize>(&self, four: &BoidX4<D>, velocity: Lanes<D>, decision: &mut Decision<D>) {
        let State { marks, settings, .. } = self.context.state;
        decision.next = self.context.flight.fly(four, velocity);
        decision.seen.tested +=
            20 + marks.obstacles.hold(four, velocity, settings.time_step(), &mut decision.next);
    }
}
