//! The models in which a boid picks a heading outright: Vicsek's, and Couzin's zones.

use crate::flock::boids::Four;
use crate::flock::sense::Seen;
use crate::flock::settings::Settings;
use crate::space::{Lanes, Noise, sin_cos};
use wide::f32x4;

/// The mean heading of the neighbours and the boid itself.
pub(in crate::flock) fn vicsek<const D: usize>(
    four: &Four<D>,
    seen: &Seen<D>,
    settings: &Settings,
) -> [Lanes<D>; 3] {
    let mean = if settings.alignment_on {
        (seen.velocities + four.velocity).normalize_or(four.heading)
    } else {
        four.heading
    };
    [Lanes::ZERO, mean, Lanes::ZERO]
}

/// Repulsion if anyone is too close. Otherwise the mean of the directions of orientation, in which
/// the boid's own heading counts, and of attraction.
pub(in crate::flock) fn couzin<const D: usize>(
    four: &Four<D>,
    seen: &Seen<D>,
    settings: &Settings,
) -> [Lanes<D>; 3] {
    let unit = |sum: Lanes<D>, on: bool| if on { sum.normalize_or(Lanes::ZERO) } else { Lanes::ZERO };
    let away = unit(seen.crowding * -1.0, settings.separation_on);
    let along = unit(
        (seen.velocities + four.velocity).only(seen.aligning.simd_gt(f32x4::ZERO)),
        settings.alignment_on,
    );
    let toward = unit(seen.offsets, settings.cohesion_on);
    let free = away.dot(away).simd_eq(f32x4::ZERO);
    let share =
        (along.dot(along) + toward.dot(toward)).simd_gt(f32x4::splat(1.5)).select(0.5.into(), f32x4::ONE)
            & free;
    [away, along * share, toward * share]
}

/// A unit vector at right angles to `direction`: to its left in the plane, and any in space.
fn across<const D: usize>(four: &Four<D>, direction: Lanes<D>, noise: &Noise) -> Lanes<D> {
    if D == 2 {
        return Lanes::from_fn(|axis| [-direction.0[1], direction.0[0]][axis]);
    }
    let random = noise.direction::<D>(four.id);
    (random - direction * direction.dot(random)).normalize_or(Lanes::ZERO)
}

/// A unit `direction`, turned aside by angles from -π to π.
pub(in crate::flock) fn swerve<const D: usize>(
    four: &Four<D>,
    direction: Lanes<D>,
    angle: f32x4,
    noise: &Noise,
) -> Lanes<D> {
    let (sin, cos) = sin_cos(angle);
    direction * cos + across(four, direction, noise) * sin
}

/// The heading, turned toward a unit `wanted` by no more than `most` radians.
pub(in crate::flock) fn turn_toward<const D: usize>(
    four: &Four<D>,
    wanted: Lanes<D>,
    most: f32,
    noise: &Noise,
) -> Lanes<D> {
    let ((sin, cos), ahead) = (sin_cos(most.into()), wanted.dot(four.heading));
    let side = (wanted - four.heading * ahead).normalize_or(across(four, four.heading, noise));
    Lanes::select(cos.simd_le(ahead), wanted, four.heading * cos + side * sin)
}
