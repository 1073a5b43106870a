//! Mu'min, Hariadi and Nugroho (2015): a troop that crosses a map to a target. See docs/troops.md.

mod march;
mod steer;
mod terrain;

pub(in crate::flock) use march::Troop;

use super::model::Model;
use super::three_rules::ThreeRules;
use crate::flock::behaviours::Kind;
use crate::flock::neighbours::{Falloff, Radii};
use crate::flock::prelude::*;
use crate::flock::settings::{Edges, Guidance, SpeedMode, Speeds};
use crate::scene::StateHash;
use crate::space::Capsule;
use serde::Serialize;

impl Model for Troop {
    type Note = ();
    const PLANE: Option<Edges> = Some(Edges::Walls);

    fn uses(&self, s: &Settings) -> Usage {
        uses![
            terrain, destination, guidance, speeds, separation_on, alignment_on, cohesion_on, separation,
            alignment, cohesion, separation_radius, alignment_radius, cohesion_radius, zones, noise,
            responsiveness, min_speed if s.varies_speed(), avoidance, look_ahead, opposite, tangent,
            target_weight, straggle_distance;
            "stragglers", "collisions", "arrival_time", "not_arrived", "overlap", "disorder", "effort"
        ]
    }

    /// It has its own leader, its own goal, and its own way round obstacles.
    fn heeds(&self, behaviour: Kind) -> bool {
        !matches!(behaviour, Kind::Obstacles | Kind::Leaders | Kind::Roost | Kind::Survey | Kind::Search)
    }

    fn adjust(&self, settings: &mut Settings) {
        let matching = settings.speeds == Speeds::Matching;
        settings.speed_mode = if matching { SpeedMode::Variable } else { SpeedMode::Constant };
    }

    fn start(&mut self, _: &Setup, state: &mut State) {
        *self = Self::muster(state);
    }

    fn terrain(&self) -> Vec<Capsule> {
        self.features.iter().map(|feature| feature.shape).collect()
    }

    fn configure(&mut self, _: &Setup, state: &mut State) {
        self.place_terrain(state, state.steps);
    }

    fn radii(&self, settings: &Settings) -> Radii {
        ThreeRules::radii(settings)
    }

    fn falloff(&self, _: &Settings) -> Option<Falloff> {
        Some(Falloff::Inverse)
    }

    fn pace(&self, settings: &Settings) -> f32 {
        steer::hurry(settings)
    }

    fn role(&self, state: &State, id: usize) -> Role {
        match id {
            0 if state.settings.guidance == Guidance::Leader => Role::Informed,
            _ if self.units[id].has_straggled => Role::Straggler,
            _ => Role::Follower,
        }
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let follows = decision.lanes_where(|role| role != Role::Informed);
        let rules = steer::rules(&context.state.settings).forces(four, &decision.seen);
        decision.follow(rules.map(|force| force.only(follows)));
        let [mut aims, mut avoidance] = [Lanes::ZERO; 2];
        for lane in 0..four.live {
            let (position, velocity) = (four.position.lane(lane), four.velocity.lane(lane));
            let (aim, round) = self.march(context.state, four.id(lane), position, velocity);
            aims.set_lane(lane, aim);
            avoidance.set_lane(lane, round);
        }
        decision.add("avoidance", avoidance);
        decision.add("target", aims);
    }

    fn record<const D: usize>(&mut self, state: &State, decision: &Decision<D>, (): ()) {
        let four = decision.four;
        let (change, nearest) =
            (decision.next.velocity - four.velocity, decision.seen.nearest.sqrt().to_array());
        for (lane, nearest) in nearest.into_iter().enumerate().take(four.live) {
            let to = decision.next.position.lane(lane);
            self.strides[four.id(lane)] = Self::stride(state, to, change.lane(lane), nearest);
        }
    }

    fn finish(&mut self, state: &mut State) {
        self.march_on(state);
    }

    fn hash(&self, hash: &mut StateHash) {
        for unit in &self.units {
            hash.add_floats(&[unit.best.place.x, unit.best.place.y, unit.best.extra]);
            hash.add(self.collisions << 2 | u64::from(unit.touches) << 1 | u64::from(unit.has_straggled));
        }
    }

    fn metric(&self, state: &State, name: &str) -> Option<f64> {
        self.tally(state, name)
    }
}

/// The ground that a troop crosses, for the picture. Places are x and y.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TroopField {
    camp_radius: f32,
    camps: [[f32; 2]; 3],
    target: [f32; 2],
    swarm_best: [f32; 2],
    obstacles: Vec<FieldObstacle>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct FieldObstacle {
    from: [f32; 2],
    to: [f32; 2],
    radius: f32,
    /// Along y, in the last step.
    speed: f32,
}

impl Troop {
    pub fn field(&self, state: &State) -> TroopField {
        let flat = |place: Vec3| [place.x, place.y];
        let (time, step) =
            (state.steps as f64 / f64::from(state.settings.step_rate), state.settings.time_step());
        let obstacles = self.features.iter().map(|feature| {
            let (Capsule { from, to, radius }, before) =
                (feature.at(time), feature.at(time - f64::from(step)));
            FieldObstacle { from: flat(from), to: flat(to), radius, speed: (from.y - before.from.y) / step }
        });
        TroopField {
            camp_radius: march::CAMP_RADIUS,
            camps: march::camps(&state.settings).map(flat),
            target: flat(self.destination(state)),
            swarm_best: flat(self.swarm_best),
            obstacles: obstacles.collect(),
        }
    }
}
