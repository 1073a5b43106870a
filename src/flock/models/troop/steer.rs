//! The five forces on a unit: the three of flocking, avoidance, and the one that takes it to the target.

use super::march::{Stride, Troop};
use crate::flock::models::three_rules::ThreeRules;
use crate::flock::prelude::*;
use crate::flock::settings::Guidance;

/// What the weights of separation, alignment, cohesion and avoidance are multiplied by. With these,
/// each weight between 0 and 1 goes from no effect to outweighing the pull to the target.
const GAINS: [f32; 4] = [1.0, 3.0, 2.0, 6.0];
/// A unit that may match speeds can go this many times the marching speed.
const HURRY: f32 = 1.4;
/// Lengths in units: a body's radius, how far behind the leader its followers aim, and how far from
/// there they begin to slow to its pace.
const BODY: f32 = 0.35;
const BEHIND: f32 = 5.0;
const SLOWING: f32 = 15.0;
/// The lane that is kept clear in front of the leader.
const LANE_LENGTH: f32 = 5.0;
const LANE_HALF_WIDTH: f32 = 1.5;
/// The swarm's `w`, and its `c1` and `c2` in 1/s.
const INERTIA: f32 = 0.7298;
const ATTRACTION: f32 = 1.49618;
/// What a place against an obstacle costs a particle, in units of distance to the target.
const PENALTY: f32 = 8.0;

/// Separation, alignment and cohesion. Unlike a bird's, they are not divided by the sum of their weights.
pub(super) fn rules(settings: &Settings) -> ThreeRules {
    let scales = [-settings.separation_radius, 1.0 / settings.speed, 1.0 / settings.cohesion_radius];
    let weights = settings.weights();
    let factors = [0, 1, 2].map(|rule| f32x4::splat(weights[rule] * GAINS[rule] * scales[rule]));
    ThreeRules { factors, matches_speed: true }
}

/// A unit's top speed, as a multiple of the marching speed.
pub(super) fn hurry(settings: &Settings) -> f32 {
    if settings.varies_speed() { HURRY } else { 1.0 }
}

fn left_of(vector: Vec3) -> Vec3 {
    Vec3::new(-vector.y, vector.x, 0.0)
}

impl Troop {
    /// The force that takes a unit to the target, and the one that keeps it off obstacles.
    pub(super) fn march(&self, state: &State, id: usize, position: Vec3, velocity: Vec3) -> (Vec3, Vec3) {
        let settings = &state.settings;
        let wanted = match (settings.guidance, self.leader) {
            (Guidance::Swarm, _) => self.swarm_velocity(state, id, position, velocity),
            (Guidance::Leader, Some(leader)) if id != 0 => Self::following_velocity(state, position, leader),
            _ => self.marching_velocity(state, position),
        };
        let way = if settings.guidance == Guidance::Swarm { velocity } else { wanted };
        let avoidance = Self::way_round(state, position, way.normalize_or(Vec3::X));
        ((wanted - velocity) * (settings.target_weight / settings.speed), avoidance)
    }

    /// Straight for the target: slower when ahead of the troop, and faster when behind, if speeds may differ.
    fn marching_velocity(&self, state: &State, position: Vec3) -> Vec3 {
        let way = (self.destination(state) - position).normalize_or(Vec3::X);
        let lead = (position - self.centre).dot(way) / state.settings.straggle_distance;
        let pace = if state.settings.varies_speed() {
            (1.0 - 0.5 * lead * lead.abs()).clamp(0.2, HURRY)
        } else {
            1.0
        };
        way * pace * state.settings.speed
    }

    /// To a point behind the leader, slowing on arrival, and out of the leader's way.
    fn following_velocity(state: &State, position: Vec3, [leader, velocity]: [Vec3; 2]) -> Vec3 {
        let (heading, top) = (velocity.normalize_or(Vec3::X), state.settings.speed * hurry(&state.settings));
        let offset = leader - heading * BEHIND - position;
        let arrival = (velocity + offset * (state.settings.speed / SLOWING)).clamp_length_max(top);
        let (ahead, aside) = ((position - leader).dot(heading), (position - leader).dot(left_of(heading)));
        let is_in_the_way = (0.0..LANE_LENGTH).contains(&ahead) && aside.abs() < LANE_HALF_WIDTH;
        if is_in_the_way { (heading + left_of(heading) * aside.signum()).normalize() * top } else { arrival }
    }

    /// `w v + c1 r1 (own best − x) + c2 r2 (swarm's best − x)`. No unit knows where the target is.
    fn swarm_velocity(&self, state: &State, id: usize, position: Vec3, velocity: Vec3) -> Vec3 {
        let noise = state.noise(Draw::Swarm);
        let luck = |pair: u32| {
            let [x, y] = [0, 1].map(|axis| noise.signed_one(4 * id as u32 + 2 * pair + axis).abs());
            Vec3::new(x, y, 0.0) * ATTRACTION
        };
        let own = luck(0) * (self.units[id].best.place - position);
        let social = luck(1) * (self.swarm_best - position);
        (velocity * INERTIA + own + social).clamp_length_max(state.settings.speed * hurry(&state.settings))
    }

    /// Round each obstacle that lies in the way, by its nearer end, and off any that is very close.
    fn way_round(state: &State, position: Vec3, way: Vec3) -> Vec3 {
        let (settings, mut sum) = (&state.settings, Vec3::ZERO);
        for obstacle in state.marks.obstacles.near(position) {
            let (normal, distance) = obstacle.surface(position);
            let nearness = 1.0 - distance.max(0.0) / settings.look_ahead;
            if nearness <= 0.0 {
                continue;
            }
            let side = (position - obstacle.from.midpoint(obstacle.to)).dot(left_of(way)).signum();
            let facing = (-normal.dot(way)).max(0.0);
            let off = (1.0 - distance.max(0.0) / (4.0 * BODY)).max(0.0);
            sum += left_of(normal) * (-side * facing * nearness * nearness * settings.tangent)
                + normal * (off * settings.opposite);
        }
        sum * settings.avoidance * GAINS[3]
    }

    /// `nearest` is the distance to the nearest other unit.
    pub(super) fn stride(state: &State, to: Vec3, change: Vec3, nearest: f32) -> Stride {
        let settings = &state.settings;
        let gaps = state.marks.obstacles.near(to).map(|obstacle| obstacle.surface(to).1);
        let gap = gaps.fold(f32::INFINITY, f32::min);
        let nearness = (1.0 - gap / settings.look_ahead).clamp(0.0, 1.0);
        let full = (settings.responsiveness * settings.time_step() * settings.speed).max(1e-6);
        Stride {
            touches: gap < BODY || nearest < 2.0 * BODY,
            penalty: PENALTY * nearness * nearness,
            effort: (change.length_squared() / (full * full)).min(1.0),
        }
    }
}
