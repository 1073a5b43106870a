//! What models and behaviours are given in a step, and what they add to.

use super::boids::BoidX4;
use super::flight::Flight;
use super::neighbours::{Seen, Sorted, Vision};
use super::state::State;
use crate::space::{LANES, Lanes, Noise};
use wide::f32x4;

/// The names of the forces that come from neighbours.
pub(super) const RULES: [&str; 3] = ["separation", "alignment", "cohesion"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen(js_name = FlockRole))]
pub enum Role {
    #[default]
    Follower,
    Informed,
    /// It has taken the lead by chance, and feels only separation.
    ByChance,
    /// Found from the graph of who sees whom. It changes nothing in the step.
    Emergent,
    /// It feels none of the three rules.
    Fleeing,
    /// A unit of a troop that has been far from the rest. It changes nothing in the step.
    Straggler,
}

/// What holds for every boid throughout one step.
pub(super) struct Context<'a> {
    pub state: &'a State,
    pub all: &'a Sorted,
    pub vision: Vision,
    pub flight: Flight,
    pub push: Noise,
    /// Whether steering accelerates a boid. Otherwise it is the heading to take.
    pub steers_by_force: bool,
}

impl Context<'_> {
    /// A random vector of length `noise`. Boids at one place have no "away" from each other, so one of
    /// them gets a longer one.
    #[inline(always)]
    pub fn random_push<const D: usize>(&self, four: &BoidX4<D>, noise: f32x4) -> Lanes<D> {
        self.push.direction(four.id) * ((self.all.twins(four) & f32x4::ONE) + noise)
    }

    /// Adds the noise, and gives the velocity that the steering leads to as a force.
    #[inline(always)]
    pub fn accelerate<const D: usize>(&self, decision: &mut Decision<D>) -> Lanes<D> {
        let four = decision.four;
        decision.add("noise", self.random_push(four, self.state.settings.noise.into()));
        self.flight.at_pace(decision.pace).accelerate(four, decision.steering)
    }
}

/// What four boids do in a step.
pub(super) struct Decision<'a, const D: usize> {
    pub four: &'a BoidX4<D>,
    pub seen: Seen<D>,
    pub roles: [Role; LANES],
    /// The sum of the three rules, and that of all forces so far.
    pub social: Lanes<D>,
    pub steering: Lanes<D>,
    /// What the allowed speeds are multiplied by.
    pub pace: f32x4,
    pub next: BoidX4<D>,
    /// Each force by name, if the decision is to be shown.
    pub forces: Option<Vec<(&'static str, Lanes<D>)>>,
}

impl<'a, const D: usize> Decision<'a, D> {
    #[inline(always)]
    pub fn new(four: &'a BoidX4<D>) -> Self {
        Self {
            four,
            seen: Seen::NOTHING,
            roles: Default::default(),
            social: Lanes::ZERO,
            steering: Lanes::ZERO,
            pace: f32x4::ONE,
            next: *four,
            forces: None,
        }
    }

    /// Adds a steering force. The page finds its words under `name`.
    #[inline(always)]
    pub fn add(&mut self, name: &'static str, force: Lanes<D>) {
        self.steering += force;
        if let Some(forces) = &mut self.forces {
            forces.push((name, force));
        }
    }

    /// Adds the three rules, as far as each boid's role lets it feel them. They come before any other force.
    #[inline(always)]
    pub fn follow(&mut self, [separation, alignment, cohesion]: [Lanes<D>; 3]) {
        let flocks = self.lanes_where(|role| !matches!(role, Role::Fleeing | Role::ByChance));
        self.add(RULES[0], separation.only(self.lanes_where(|role| role != Role::Fleeing)));
        self.add(RULES[1], alignment.only(flocks));
        self.add(RULES[2], cohesion.only(flocks));
        self.social = self.steering;
    }

    /// A mask.
    #[inline(always)]
    pub fn lanes_where(&self, test: impl Fn(Role) -> bool) -> f32x4 {
        bytemuck::cast(self.roles.map(|role| -i32::from(test(role))))
    }
}
