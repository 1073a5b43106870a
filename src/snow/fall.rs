//! What one step of gravity, drag and noise adds to the velocity, four flakes at a time.
//!
//! `relative` is the velocity through the air. `kick` is standard noise that is white, or else the
//! output of a filter, which is then a steady force for the length of the step.

use super::flake::DragCoefficients;
use super::settings::TIME_STEP;
use crate::space::{Lanes, at_least, at_most, constants};
use wide::f32x4;

/// Where Euler's step diverges, it is held to this airspeed along each axis, in m/s.
pub(super) const EULER_LIMIT: f32 = 200.0;

/// For a relaxation rate `k`, what a step does with a steady force, `φ = (1 - e^-kh)/k`, and with
/// white noise, `q = sqrt((1 - e^-2kh)/2k)`.
#[derive(Clone, Copy, Default)]
pub(super) struct Response {
    rate: f32x4,
    force: f32x4,
    noise: f32x4,
}

/// The rates across the airspeed and along it. [`respond`] fills in the rest.
#[inline(always)]
pub(super) fn find_rates(
    [across, along]: &mut [Response; 2],
    coefficients: &DragCoefficients,
    relative: Lanes<3>,
) {
    let by_speed = relative.length() * coefficients.quadratic;
    across.rate = by_speed + coefficients.linear;
    along.rate = across.rate + by_speed;
}

/// `e^kh` is replaced by its series to the fifth power. That is plain arithmetic, needs no special
/// case at `k = 0`, and still gives the exact stationary mean and variance at any rate.
#[inline(never)]
pub(super) fn respond(responses: &mut [Response]) {
    let [step, most, fifth, fourth, third, half, one] =
        constants!(f32x4: TIME_STEP, 1000.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0);
    for Response { rate, force, .. } in responses.iter_mut() {
        let x = *rate * step;
        // Beyond this the series no longer matters, and it would overflow.
        let s = at_most(x, most);
        let series = (((s * fifth + fourth) * s + third) * s + half) * s + one;
        *force = series * step / (x * series + one);
    }
    for Response { rate, force, noise } in responses {
        *noise = (*force - *force * *force * *rate * half).sqrt();
    }
}

/// Takes the drag as linear about the present airspeed, with one rate along it and another across
/// it, and solves that equation exactly. So no wind is too strong and no flake too light for it.
pub(super) fn stable(
    gravity: f32,
    coefficients: &DragCoefficients,
    relative: Lanes<3>,
    kick: Lanes<3>,
    white: bool,
) -> Lanes<3> {
    let mut responses = Default::default();
    find_rates(&mut responses, coefficients, relative);
    respond(&mut responses);
    solve(gravity.into(), coefficients, &responses, relative, kick, white)
}

/// The last part of [`stable`]. A step does each part for a whole batch, since one long chain of roots
/// and quotients would keep the processor waiting.
#[inline(always)]
pub(super) fn solve(
    gravity: f32x4,
    coefficients: &DragCoefficients,
    [across, along]: &[Response; 2],
    relative: Lanes<3>,
    kick: Lanes<3>,
    white: bool,
) -> Lanes<3> {
    let squared = relative.dot(relative);
    let (kick_across, kick_along) =
        if white { (across.noise, along.noise) } else { (across.force, along.force) };

    // Treat everything as across the airspeed, then add the difference for the part along it.
    let extra = kick.dot(relative) * coefficients.noise * (kick_along - kick_across)
        - (across.rate * squared + relative.0[1] * gravity) * (along.force - across.force);
    let mut change = relative * (extra / (squared + 1e-20) - across.rate * across.force)
        + kick * (kick_across * coefficients.noise);
    change.0[1] -= across.force * gravity;
    change
}

/// Euler's step, as in Hirïnkael (2004), which holds every force at its value from the start of the step.
#[inline(always)]
pub(super) fn euler(
    gravity: f32,
    coefficients: &DragCoefficients,
    relative: Lanes<3>,
    kick: Lanes<3>,
    white: bool,
) -> Lanes<3> {
    let mut force = drag_force(coefficients, relative) + kick_force(coefficients, kick, white);
    force.0[1] -= f32x4::splat(gravity);
    let after = relative + force * TIME_STEP;
    Lanes::from_fn(|axis| at_most(at_least(after.0[axis], (-EULER_LIMIT).into()), EULER_LIMIT.into()))
        - relative
}

/// For each unit of mass.
#[inline(always)]
pub(super) fn drag_force(coefficients: &DragCoefficients, relative: Lanes<3>) -> Lanes<3> {
    relative * -(relative.length() * coefficients.quadratic + coefficients.linear)
}

/// For each unit of mass, as a mean over the step.
#[inline(always)]
pub(super) fn kick_force(coefficients: &DragCoefficients, kick: Lanes<3>, white: bool) -> Lanes<3> {
    kick * (coefficients.noise * if white { 1.0 / TIME_STEP.sqrt() } else { 1.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn responses(rate: f32x4) -> (f32x4, f32x4) {
        let mut response = [Response { rate, ..Response::default() }];
        respond(&mut response);
        (response[0].force, response[0].noise)
    }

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
