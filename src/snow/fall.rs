//! The stable step for gravity, drag and noise, four flakes at a time.
//!
//! Over one step the drag is taken as linear about the present airspeed, with one rate along it and
//! another across it, and that linear equation is solved exactly. So no wind is too strong and no
//! flake too light for it.

use super::flake::Flake;
use crate::space::{Lanes, at_least, at_most};
use wide::f32x4;

pub(super) const STEPS_PER_SECOND: f32 = 60.0;
pub(super) const TIME_STEP: f32 = 1.0 / STEPS_PER_SECOND;

/// For a relaxation rate `k`, what a step does with a steady force, `φ = (1 - e^-kh)/k`, and with
/// white noise, `q = sqrt((1 - e^-2kh)/2k)`.
///
/// `e^kh` is replaced by its series to the fifth power. That is plain arithmetic, needs no special
/// case at `k = 0`, and still gives the exact stationary mean and variance at any rate.
#[inline(always)]
fn responses(rate: f32x4) -> (f32x4, f32x4) {
    let x = rate * TIME_STEP;
    // Beyond this the series no longer matters, and it would overflow.
    let s = at_most(x, f32x4::splat(1000.0));
    let series = (((s * (1.0 / 120.0) + 1.0 / 24.0) * s + 1.0 / 6.0) * s + 0.5) * s + 1.0;
    let force = series * TIME_STEP / (x * series + 1.0);
    (force, (force - force * force * rate * 0.5).sqrt())
}

/// The velocity after one step, given three standard random numbers a flake.
#[inline(always)]
pub(super) fn accelerate(flake: &Flake, velocity: Lanes<3>, noise: Lanes<3>) -> Lanes<3> {
    let relative = velocity - Lanes::splat(flake.wind);
    let squared = relative.dot(relative);
    let by_speed = squared.sqrt() * flake.quadratic;
    let rate = by_speed + flake.linear;
    let (force_across, noise_across) = responses(rate);
    let (force_along, noise_along) = responses(rate + by_speed);

    let mut force = relative * -rate;
    force.0[1] -= f32x4::splat(flake.gravity);
    let kick = Lanes::from_fn(|axis| noise.dot(Lanes::splat(flake.kicks.col(axis))));

    // Treat everything as across the airspeed, then add the difference for the part along it.
    let extra = force.dot(relative) * (force_along - force_across)
        + kick.dot(relative) * (noise_along - noise_across);
    velocity
        + force * force_across
        + kick * noise_across
        + relative * (extra / at_least(squared, 1e-20.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn responses_follow_the_exponentials_at_every_rate() {
        let h = f64::from(TIME_STEP);
        assert_eq!(responses(f32x4::ZERO), (TIME_STEP.into(), TIME_STEP.sqrt().into()));
        for k in (-30..90).map(|i| libm::pow(10.0, f64::from(i) / 10.0)) {
            let (force, noise) = responses(f32x4::splat(k as f32));
            let exact = [-libm::expm1(-k * h) / k, (-libm::expm1(-2.0 * k * h) / (2.0 * k)).sqrt()];
            for (got, exact) in [force, noise].into_iter().zip(exact) {
                assert!((f64::from(got.to_array()[0]) / exact - 1.0).abs() < 0.006, "k = {k}");
            }
        }
    }
}
