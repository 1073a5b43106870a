//! Separation, alignment and cohesion, from the sums over a boid's neighbours.

use crate::flock::boids::BoidX4;
use crate::flock::neighbours::{Radii, Seen};
use crate::flock::settings::{Settings, Zones};
use crate::space::{Lanes, at_least};
use wide::f32x4;

#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct ThreeRules {
    /// What each rule's sum or mean is multiplied by.
    pub factors: [f32x4; 3],
    /// Whether alignment is toward the neighbours' velocity, and not merely along it.
    pub matches_speed: bool,
}

impl ThreeRules {
    /// For metric neighbours.
    pub fn radii(settings: &Settings) -> Radii {
        let radii = [settings.separation_radius, settings.alignment_radius, settings.cohesion_radius];
        let radii = radii.map(|radius| radius.min(settings.vision_radius));
        Radii { radii, banded: settings.zones == Zones::Banded, nearest: None }
    }

    #[inline(always)]
    pub fn forces<const D: usize>(&self, four: &BoidX4<D>, seen: &Seen<D>) -> [Lanes<D>; 3] {
        let mut velocities = seen.velocities;
        if self.matches_speed {
            velocities = velocities - four.velocity * seen.aligning;
        }
        [
            seen.crowding * self.factors[0],
            velocities * (self.factors[1] / at_least(seen.aligning, f32x4::ONE)),
            seen.offsets * (self.factors[2] / at_least(seen.cohering, f32x4::ONE)),
        ]
    }
}
