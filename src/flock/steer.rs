//! Reynolds's three rules.

use super::boids::Four;
use super::sense::Seen;
use super::settings::{Settings, SpeedMode};
use crate::space::{Lanes, Noise, at_least};
use wide::f32x4;

/// Each rule's share of the steering, with its weight applied.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pulls<const D: usize> {
    pub separation: Lanes<D>,
    pub alignment: Lanes<D>,
    pub cohesion: Lanes<D>,
    pub noise: Lanes<D>,
}

impl<const D: usize> Pulls<D> {
    #[inline(always)]
    pub fn sum(&self) -> Lanes<D> {
        self.separation + self.alignment + self.cohesion + self.noise
    }
}

/// The rules' weights, each divided by the weights' sum and by the rule's own scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    separation: f32,
    alignment: f32,
    cohesion: f32,
    noise: f32,
    matches_speed: bool,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let total = settings.separation + settings.alignment + settings.cohesion;
        let share = |weight: f32| if total > 0.0 { weight / total } else { 0.0 };
        Self {
            separation: share(settings.separation) / settings.separation_radius,
            alignment: share(settings.alignment) / settings.speed,
            cohesion: share(settings.cohesion) / settings.cohesion_radius,
            noise: settings.noise,
            matches_speed: settings.speed_mode == SpeedMode::Variable,
        }
    }

    #[inline(always)]
    pub fn pulls<const D: usize>(&self, four: &Four<D>, seen: &Seen<D>, noise: &Noise) -> Pulls<D> {
        let mean = |sum: Lanes<D>, count: f32x4| sum * (f32x4::ONE / at_least(count, f32x4::ONE));
        let mut wanted = mean(seen.velocities, seen.aligning);
        if self.matches_speed {
            wanted = wanted - four.velocity;
        }
        // Boids at one place have no "away" from each other, so each takes a random way.
        let jostle = (seen.has_twin & f32x4::ONE) + self.noise;
        Pulls {
            separation: seen.crowding * -self.separation,
            alignment: wanted.only(seen.aligning.simd_gt(f32x4::ZERO)) * self.alignment,
            cohesion: mean(seen.offsets, seen.cohering) * self.cohesion,
            noise: noise.direction(four.id) * jostle,
        }
    }
}
