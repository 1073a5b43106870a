//! What four boids do in a step: sense, steer, fly. Nothing here changes the state, so the same code
//! makes the step and explains it.

use super::boids::{Boids, Four, Sorted};
use super::fly::Flight;
use super::formula::Senses;
use super::leaders::Role;
use super::prey::Choice;
use super::rules::distances::{Memory, keep_distances};
use super::rules::headings::{couzin, swerve, turn_toward, vicsek};
use super::rules::reynolds::Reynolds;
use super::sense::{Falloff, Seen, sum_any};
use super::settings::{Model, SeparationForm, Task};
use super::simple_sums::{Shelf, SimpleSums};
use super::state::{Draw, State};
use super::troop;
use super::vision::Vision;
use crate::space::{LANES, Lanes, Lines, Noise, Row, at_least, at_most};
use glam::Vec3;
use wide::f32x4;

/// The parts of the steering, in the order in which they are summed and shown.
#[derive(Clone, Copy)]
pub(super) enum Pull {
    Separation,
    Alignment,
    Cohesion,
    Avoidance,
    Target,
    Roost,
    Pointer,
    Fleeing,
    Formula,
    Noise,
}

pub(super) const PULLS: usize = Pull::Noise as usize + 1;

/// How hard a boid makes for an exit that it can see.
const EXIT_WEIGHT: f32 = 5.0;
/// Within this share of the world's size from its middle, the roost does not pull sideways.
const ROOST_SHARE: f32 = 0.08;

pub(super) struct Decision<const D: usize> {
    pub seen: Seen<D>,
    pub roles: [Role; LANES],
    pub pulls: [Lanes<D>; PULLS],
    pub steering: Lanes<D>,
    pub memories: [Memory; LANES],
    pub choices: [Choice; LANES],
    pub next: Four<D>,
}

/// Four plain boids on their way through a batch.
#[derive(Clone, Copy)]
pub(super) struct Sensed<const D: usize> {
    pub four: Four<D>,
    pub cells: Option<[usize; 2]>,
    pub seen: Seen<D>,
    pub push: Lanes<D>,
}

pub(super) struct Decider<'a> {
    state: &'a State,
    all: &'a Sorted,
    pub vision: Vision,
    /// Where the quick sums give all that is needed.
    simple: Option<SimpleSums>,
    falloff: Falloff,
    weighs_leaders: bool,
    reynolds: Reynolds,
    flight: Flight,
    push: Noise,
    noise: f32x4,
}

impl<'a> Decider<'a> {
    pub fn new(state: &'a State, all: &'a Sorted) -> Self {
        let (settings, vision) = (&state.settings, state.vision());
        let falloff = match (settings.model, settings.separation_form) {
            (Model::Couzin, _) => Falloff::Unit,
            (Model::Reynolds, SeparationForm::Inverse) | (Model::Troop, _) => Falloff::Inverse,
            _ => Falloff::None,
        };
        let weighs_leaders = settings.leader_weight != 1.0 && state.has_leaders();
        let is_simple = vision.is_simple()
            && falloff == Falloff::None
            && !weighs_leaders
            && state.nearest_range().is_none()
            && !all.grid.reach(vision.radius).needs_shortest;
        Self {
            simple: is_simple.then(|| SimpleSums::new(&vision, all)),
            reynolds: Reynolds::new(settings, state.weights()),
            flight: Flight::new(settings),
            push: state.noise(Draw::Push),
            noise: if settings.steers_by_force() { settings.noise.into() } else { f32x4::ZERO },
            state,
            all,
            vision,
            falloff,
            weighs_leaders,
        }
    }

    pub fn lines(&self, row: Row) -> Lines {
        self.all.grid.lines(row, self.vision.radius)
    }

    /// Whether there is nothing but the three rules and noise, so that [`Self::move_plainly`] will do.
    pub fn is_plain(&self) -> bool {
        let State { settings, marks, .. } = self.state;
        settings.model == Model::Reynolds
            && settings.inertia
            && settings.world().wraps
            && settings.roost == 0.0
            && settings.mission == Task::Nothing
            && settings.nearest().is_none()
            && !(settings.is_hunted() || self.state.has_leaders() || marks.lure.is_some())
            && marks.obstacles.all.is_empty()
            && !self.state.has_formula()
    }

    #[inline(always)]
    pub fn sense<const D: usize>(
        &self,
        four: &Four<D>,
        cells: Option<[usize; 2]>,
        lines: &Lines,
        shelf: &mut Shelf<D>,
        seen: &mut Seen<D>,
    ) {
        let weight = |slot: usize| {
            let leads = || self.state.leads(self.all.id[slot] as usize, self.all.position(slot));
            if self.weighs_leaders && leads() != Role::Follower {
                self.state.settings.leader_weight
            } else {
                1.0
            }
        };
        match &self.simple {
            Some(simple) => simple.sum(four, cells, self.all, lines, shelf, seen),
            None => *seen = sum_any(four, self.all, &self.vision, self.falloff, weight),
        }
    }

    /// Boids at one place have no "away" from each other, so one of them gets a random push.
    #[inline(always)]
    fn random_push<const D: usize>(&self, four: &Four<D>) -> Lanes<D> {
        self.push.direction(four.id) * ((self.all.twins(four) & f32x4::ONE) + self.noise)
    }

    /// What [`Self::decide`] comes to when [`Self::is_plain`], for a batch whose neighbours are summed.
    #[inline(never)]
    pub fn move_plainly<const D: usize>(&self, batch: &mut [Sensed<D>], next: &mut Boids) {
        for Sensed { four, push, .. } in batch.iter_mut() {
            *push = self.random_push(four);
        }
        for Sensed { four, seen, push, .. } in batch.iter_mut() {
            let [separation, alignment, cohesion] = self.reynolds.pulls(four, seen);
            four.velocity = self.flight.accelerate(four, separation + alignment + cohesion + *push);
        }
        for Sensed { four, .. } in batch {
            next.store(&self.flight.fly(four, four.velocity));
        }
    }

    #[inline(never)]
    pub fn decide<const D: usize>(&self, four: &Four<D>, lines: &Lines, shelf: &mut Shelf<D>) -> Decision<D> {
        let settings = &self.state.settings;
        let mut decision = Decision {
            seen: Seen::NOTHING,
            roles: Default::default(),
            pulls: [Lanes::ZERO; PULLS],
            steering: Lanes::ZERO,
            memories: Default::default(),
            choices: Default::default(),
            next: *four,
        };
        if settings.model == Model::Prey {
            return self.choose(four, decision);
        }
        if settings.model != Model::Distances || self.state.nearest_range().is_some() {
            self.sense(
                four,
                self.all.grid.inner_cells(four.span(), lines.reach),
                lines,
                shelf,
                &mut decision.seen,
            );
        }
        let social = match settings.model {
            Model::Reynolds => self.reynolds.pulls(four, &decision.seen),
            Model::Troop => troop::rules(four, &decision.seen, self.state),
            Model::Prey => [Lanes::ZERO; 3],
            Model::Vicsek => vicsek(four, &decision.seen, settings),
            Model::Couzin => couzin(four, &decision.seen, settings),
            Model::Distances => {
                let (spacing, memories, tested) =
                    keep_distances(four, self.all, &self.vision, &self.state.memories, settings);
                (decision.memories, decision.seen.tested) = (memories, decision.seen.tested + tested);
                [Lanes::ZERO, Lanes::ZERO, spacing]
            }
        };
        decision.pulls[..3].copy_from_slice(&social);
        decision.pulls[Pull::Roost as usize] = self.roost(four);
        if self.state.has_formula() {
            let (formula, senses) =
                (&self.state.formula, Senses::new(self.state, four, self.all, &self.vision));
            decision.pulls[Pull::Formula as usize] = formula.evaluate(&senses) * settings.formula_weight;
            decision.seen.tested += senses.tested + formula.work();
        }
        let mut pace = f32x4::splat(settings.hurry());
        for lane in 0..four.live {
            let role = self.heed_surroundings(four, lane, &mut decision);
            if matches!(role, Role::Informed | Role::ByChance) && !settings.is_troop() {
                pace.as_mut_array()[lane] = settings.leader_speed;
            }
            decision.roles[lane] = role;
        }
        let velocity = self.steer(four, &self.flight.at_pace(pace), &mut decision);
        decision.next = self.travel(four, velocity);
        decision
    }

    /// Prey heed nothing but their own choice of a turn.
    fn choose<const D: usize>(&self, four: &Four<D>, mut decision: Decision<D>) -> Decision<D> {
        let choices;
        (choices, decision.seen.tested) = self.state.choose(four, self.all, &self.vision);
        for (lane, (choice, heading)) in choices.into_iter().enumerate() {
            decision.choices[lane] = choice;
            decision.steering.set_lane(lane, heading);
        }
        decision.pulls[Pull::Fleeing as usize] = decision.steering;
        decision.next = self.travel(four, self.flight.limit(four, decision.steering));
        decision
    }

    /// Toward the middle of the world. In space it also holds the flock in a layer, as starlings keep
    /// their height better than their place.
    fn roost<const D: usize>(&self, four: &Four<D>) -> Lanes<D> {
        let settings = &self.state.settings;
        if settings.roost == 0.0 {
            return Lanes::ZERO;
        }
        let size = settings.world().size;
        let inward = Lanes::<D>::from_fn(|axis| 0.5 - four.position.0[axis] * (1.0 / size[axis]));
        let level =
            Lanes::<D>::from_fn(|axis| if D == 3 && axis == 1 { f32x4::ZERO } else { inward.0[axis] });
        let beyond = at_most(at_least(level.length() * (1.0 / ROOST_SHARE) - 1.0, f32x4::ZERO), 2.0.into());
        let mut pull = level.normalize_or(Lanes::ZERO) * beyond;
        if D == 3 {
            pull.0[1] = inward.0[1] * 3.0 - four.heading.0[1] * 0.1;
        }
        pull * settings.roost
    }

    /// Adds the pulls that do not come from neighbours, and drops those that a role overrides.
    fn heed_surroundings<const D: usize>(
        &self,
        four: &Four<D>,
        lane: usize,
        decision: &mut Decision<D>,
    ) -> Role {
        let (state, settings, world) = (self.state, &self.state.settings, self.vision.world);
        let (position, heading) = (four.position.lane(lane), four.heading.lane(lane));
        let rules = || (decision.pulls[0] + decision.pulls[1] + decision.pulls[2]).lane(lane);
        let role = state.role(four.id(lane), position);

        let aim = state.marks.target.filter(|_| role == Role::Informed).map(|target| {
            let own = if settings.steers_by_force() { heading } else { Vec3::ZERO };
            let social = (own + rules()).normalize_or(heading);
            let weight = if settings.mission == Task::Search { EXIT_WEIGHT } else { settings.target_weight };
            let informed =
                (social + world.offset(position, target).normalize_or_zero() * weight).normalize_or(social);
            informed - if settings.steers_by_force() { social } else { rules() }
        });
        let lured = state.marks.lure.map(|lure| {
            let offset = world.offset(position, lure.at);
            offset.normalize_or_zero()
                * lure.strength
                * (1.0 - offset.length() / lure.range.max(0.01)).max(0.0).sqrt()
        });
        let mut set = |pull: Pull, vector: Vec3| decision.pulls[pull as usize].set_lane(lane, vector);
        lured.into_iter().for_each(|lured| set(Pull::Pointer, lured));
        let (aim, avoidance) = match settings.model {
            Model::Troop => state.march(four.id(lane), position, four.velocity.lane(lane)),
            _ => (aim.unwrap_or(Vec3::ZERO), state.marks.obstacles.avoidance(position, heading, settings)),
        };
        set(Pull::Target, aim);
        set(Pull::Avoidance, avoidance);
        let dropped: &[Pull] = match role {
            Role::Fleeing => {
                set(Pull::Fleeing, state.flight_from_predators(position));
                &[Pull::Separation, Pull::Alignment, Pull::Cohesion, Pull::Roost, Pull::Pointer]
            }
            Role::Informed if settings.is_troop() => &[Pull::Separation, Pull::Alignment, Pull::Cohesion],
            Role::ByChance => &[Pull::Alignment, Pull::Cohesion, Pull::Roost],
            _ => &[],
        };
        dropped.iter().for_each(|&pull| set(pull, Vec3::ZERO));
        decision.seen.tested += 5 + 8 * state.marks.obstacles.near(position).len() + 2 * settings.predators;
        role
    }

    /// Adds the noise, sums the pulls, and gives the new velocity.
    fn steer<const D: usize>(&self, four: &Four<D>, flight: &Flight, decision: &mut Decision<D>) -> Lanes<D> {
        let settings = &self.state.settings;
        let sum = decision.pulls[1..PULLS - 1].iter().fold(decision.pulls[0], |sum, &pull| sum + pull);
        let mut noise = self.random_push(four);
        if !settings.steers_by_force() {
            let luck = self.state.noise(Draw::Swerve);
            let angle = match settings.model {
                Model::Vicsek => luck.signed(four.id) * (settings.eta / 2.0),
                _ => luck.bell(four.id) * settings.turn_error,
            };
            noise += swerve(four, sum.normalize_or(four.heading), angle, &self.push) - sum;
        }
        let steering = sum + noise;
        (decision.pulls[Pull::Noise as usize], decision.steering) = (noise, steering);
        match settings.model {
            Model::Reynolds if !settings.inertia => flight.limit(four, steering * settings.step_rate),
            Model::Reynolds | Model::Distances | Model::Troop => flight.accelerate(four, steering),
            Model::Vicsek | Model::Prey => flight.limit(four, steering),
            Model::Couzin => {
                let most = settings.turn_rate.to_radians() * settings.time_step();
                flight.limit(four, turn_toward(four, steering.normalize_or(four.heading), most, &self.push))
            }
        }
    }

    fn travel<const D: usize>(&self, four: &Four<D>, velocity: Lanes<D>) -> Four<D> {
        let (obstacles, mut next) = (&self.state.marks.obstacles, self.flight.fly(four, velocity));
        for lane in (0..four.live).filter(|_| !obstacles.all.is_empty()) {
            let from = four.position.lane(lane);
            if obstacles.near(from).len() + obstacles.near(next.position.lane(lane)).len() > 0 {
                let (position, velocity) =
                    obstacles.travel(from, velocity.lane(lane), self.state.settings.time_step());
                next.position.set_lane(lane, position);
                next.velocity.set_lane(lane, velocity);
            }
        }
        next
    }
}
