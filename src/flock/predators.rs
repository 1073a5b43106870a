//! Predators: choosing a boid, chasing it, and striking.

use super::boids::random_heading;
use super::settings::{MOST_PREDATORS, Settings, Strategy};
use super::state::State;
use crate::space::Noise;
use glam::Vec3;
use rand::{Rng, RngExt};

/// How quickly a predator turns, in 1/s. It is less nimble than its prey.
const AGILITY: f32 = 4.0;
/// Seconds after a strike before the next.
const RECOVERY: f32 = 1.0;
/// Boids this close to a predator, in units, add to its confusion.
const CONFUSING_RANGE: f32 = 4.0;
/// The strength of fleeing. The three rules together come to about 1.
const PANIC: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Predator {
    pub position: Vec3,
    pub heading: Vec3,
    /// Steps until it can strike again.
    pub resting: u32,
}

/// What one predator has noticed so far in a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hunt {
    /// The best boid to chase: how alone it is, and the offset to it.
    quarry: Option<(f32, Vec3)>,
    /// The nearest boid: its distance and its slot.
    closest: Option<(f32, usize)>,
    crowd: u32,
}

/// All are made at the start, so that their number can change during a run.
pub(super) fn scattered(settings: &Settings, rng: &mut impl Rng) -> [Predator; MOST_PREDATORS] {
    let world = settings.world();
    std::array::from_fn(|_| {
        let position = Vec3::new(rng.random(), rng.random(), rng.random()) * world.size;
        Predator { position, heading: random_heading(world, rng), resting: 0 }
    })
}

/// The steering toward `offset`. For what lies behind it is a full turn to the side, since a pull
/// straight back would only cancel.
fn turn_for(offset: Vec3, heading: Vec3) -> Vec3 {
    if offset.dot(heading) >= 0.0 {
        return offset.normalize_or_zero();
    }
    offset.reject_from_normalized(heading).normalize_or(heading.cross(Vec3::Z).normalize_or(Vec3::X))
}

impl Hunt {
    /// Takes note of a boid at `offset`, whose nearest neighbour is `alone` away.
    pub fn notice(&mut self, slot: usize, offset: Vec3, alone: f32, settings: &Settings) {
        let distance = offset.length();
        let minds_isolation = settings.strategy == Strategy::Isolated && distance <= settings.predator_sight;
        let alone = if minds_isolation { alone } else { -1.0 };
        if self.quarry.is_none_or(|(best, to)| alone > best || alone == best && distance < to.length()) {
            self.quarry = Some((alone, offset));
        }
        if self.closest.is_none_or(|(best, _)| distance < best) {
            self.closest = Some((distance, slot));
        }
        self.crowd += u32::from(distance < CONFUSING_RANGE);
    }
}

impl State {
    pub fn hunters(&self) -> &[Predator] {
        &self.predators[..self.settings.predators]
    }

    /// The steering away from the predators that are near, the nearer counting for more; or zero.
    pub fn flight_from_predators(&self, position: Vec3) -> Vec3 {
        let (settings, mut away) = (&self.settings, Vec3::ZERO);
        for predator in self.hunters().iter().filter(|_| settings.flee) {
            let offset = settings.world().offset(predator.position, position);
            if offset.length_squared() < settings.flee_radius * settings.flee_radius {
                away += offset / offset.length_squared().max(1e-4);
            }
        }
        away.normalize_or_zero() * PANIC
    }

    /// Moves the predators, and lets them strike. The boids must be in the slots that `hunts` names.
    pub fn hunt(&mut self, hunts: &[Hunt], noise: &Noise, births: &[Noise; 3]) {
        let Self { settings, marks, predators, boids, catches, .. } = self;
        let (world, time_step) = (settings.world(), settings.time_step());
        let speed = settings.speed * settings.predator_speed;
        let mut caught = [None; MOST_PREDATORS];
        for (index, (predator, hunt)) in predators.iter_mut().zip(hunts).enumerate() {
            let steered = marks.helm.filter(|_| index == 0).map(|helm| world.offset(predator.position, helm));
            let chased = hunt.quarry.filter(|_| predator.resting == 0).map(|(_, offset)| offset);
            let steering = turn_for(steered.or(chased).unwrap_or(Vec3::ZERO), predator.heading)
                + marks.obstacles.avoidance(predator.position, predator.heading, settings);
            let heading =
                (predator.heading + steering * (AGILITY * time_step)).normalize_or(predator.heading);
            // A steered predator slows as it arrives, so that it stays under the finger.
            let pace =
                steered.map_or(1.0, |offset| (offset.length() * AGILITY / speed / 2.0).clamp(0.1, 1.0));
            let from = marks.obstacles.way_out(predator.position, index as u64).unwrap_or(predator.position);
            let (position, velocity) = marks.obstacles.travel(from, heading * speed * pace, time_step);
            *predator = Predator {
                position,
                heading: velocity.normalize_or(heading),
                resting: predator.resting.saturating_sub(1),
            };

            let in_reach = |&(distance, slot): &(f32, usize)| {
                distance < settings.catch_radius && !caught.contains(&Some(slot))
            };
            let Some((_, slot)) = hunt.closest.filter(in_reach).filter(|_| predator.resting == 0) else {
                continue;
            };
            predator.resting = (RECOVERY * settings.step_rate) as u32;
            let others = hunt.crowd.saturating_sub(1) as f32;
            if noise.signed_one(index as u32).abs() * (1.0 + settings.confusion * others) <= 1.0 {
                // A newcomer takes the caught boid's place, so that the count holds.
                let share = Vec3::from(births.map(|noise| noise.signed_one(index as u32).abs()));
                let place = marks.obstacles.way_out(share * world.size, slot as u64);
                boids.position.set(slot, place.unwrap_or(boids.position.get(slot)));
                (caught[index], *catches) = (Some(slot), *catches + 1);
            }
        }
    }
}
