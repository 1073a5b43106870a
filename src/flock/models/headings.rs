//! What the models share in which a boid picks a heading outright, and is not pushed by a force.

use crate::flock::boids::BoidX4;
use crate::flock::prelude::*;
use crate::space::{Noise, sin_cos};

/// A unit vector at right angles to `direction`: to its left in the plane, and any in space.
fn across<const D: usize>(four: &BoidX4<D>, direction: Lanes<D>, noise: &Noise) -> Lanes<D> {
    if D == 2 {
        return Lanes::from_fn(|axis| [-direction.0[1], direction.0[0]][axis]);
    }
    let random = noise.direction::<D>(four.id);
    (random - direction * direction.dot(random)).normalize_or(Lanes::ZERO)
}

/// Adds the noise that turns the steering aside, by angles from -π to π.
pub(super) fn swerve<const D: usize>(context: &Context, angle: f32x4, decision: &mut Decision<D>) {
    let four = decision.four;
    let ((sin, cos), direction) = (sin_cos(angle), decision.steering.normalize_or(four.heading));
    let swerved = direction * cos + across(four, direction, &context.push) * sin;
    decision.add("noise", context.random_push(four, f32x4::ZERO) + (swerved - decision.steering));
}

/// The heading, turned toward a unit `wanted` by no more than `most` radians.
pub(super) fn turn_toward<const D: usize>(
    four: &BoidX4<D>,
    wanted: Lanes<D>,
    most: f32,
    noise: &Noise,
) -> Lanes<D> {
    let ((sin, cos), ahead) = (sin_cos(most.into()), wanted.dot(four.heading));
    let side = (wanted - four.heading * ahead).normalize_or(across(four, four.heading, noise));
    Lanes::select(cos.simd_le(ahead), wanted, four.heading * cos + side * sin)
}
