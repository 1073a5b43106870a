//! Reynolds's three rules.

use crate::flock::boids::Four;
use crate::flock::sense::Seen;
use crate::flock::settings::{SeparationForm, Settings};
use crate::space::{Lanes, at_least};
use wide::f32x4;

#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct Reynolds {
    /// Each rule's weight, over the weights' sum and the rule's own scale.
    factors: [f32x4; 3],
    matches_speed: bool,
}

impl Reynolds {
    pub fn new(settings: &Settings, weights: [f32; 3]) -> Self {
        let near = settings.separation_radius;
        let separation = if settings.separation_form == SeparationForm::Inverse { near } else { 1.0 / near };
        // Without inertia the rules are left unscaled, in the units of one step's move.
        let scales = match settings.inertia {
            true => [-separation, 1.0 / settings.speed, 1.0 / settings.cohesion_radius],
            false => [-1.0, settings.time_step(), 1.0],
        };
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let factors = [0, 1, 2].map(|rule| f32x4::splat(weights[rule] / total * scales[rule]));
        Self { factors, matches_speed: settings.varies_speed() && settings.inertia }
    }

    #[inline(always)]
    pub fn pulls<const D: usize>(&self, four: &Four<D>, seen: &Seen<D>) -> [Lanes<D>; 3] {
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
