//! Means over all boids: of heading, of position, and of rotation.

use crate::space::{Boids, LANES, Lanes, World, first_lanes, sin_cos};
use glam::{DVec3, Vec3};
use std::f32::consts::{PI, TAU};
use wide::f32x4;

/// The mean of a vector that is worked out for four boids at a time.
fn mean<const D: usize>(count: usize, term: impl Fn(usize) -> Lanes<D>) -> DVec3 {
    const BLOCK: usize = 64 * LANES;
    let mut total = DVec3::ZERO;
    // Short sums are exact enough as f32.
    for start in (0..count).step_by(BLOCK) {
        let mut sum = Lanes::ZERO;
        for first in (start..count.min(start + BLOCK)).step_by(LANES) {
            sum += term(first).only(first_lanes(count - first));
        }
        total += (0..LANES).map(|lane| sum.lane(lane).as_dvec3()).sum::<DVec3>();
    }
    total / count.max(1) as f64
}

/// Its length is the polarity.
#[doc(alias = "polarization")]
pub(in crate::flock) fn mean_heading(boids: &Boids, world: World) -> DVec3 {
    match world.dimensions() {
        2 => mean(boids.len(), |first| boids.velocity.load::<2>(first).normalize_or(Lanes::ZERO)),
        _ => mean(boids.len(), |first| boids.velocity.load::<3>(first).normalize_or(Lanes::ZERO)),
    }
}

/// The mean position. Round a wrapping world it is taken about the circular mean, so a flock that
/// straddles an edge has its centre within itself.
pub(in crate::flock) fn centre(boids: &Boids, world: World) -> Vec3 {
    let mut centre = Vec3::ZERO;
    for axis in 0..world.dimensions() {
        let (side, places) = (world.size[axis], |first| boids.position.load_axis(axis, first));
        if world.wraps {
            let turn = mean(boids.len(), |first| {
                Lanes(<[f32x4; 2]>::from(sin_cos(places(first) * (TAU / side) - PI)))
            });
            centre[axis] = (libm::atan2(turn.x, turn.y) as f32 + PI) / TAU * side;
        }
        let size = Lanes([f32x4::splat(if world.wraps { side } else { 0.0 })]);
        centre[axis] +=
            mean(boids.len(), |first| Lanes([places(first) - centre[axis]]).shortest(size)).x as f32;
    }
    if world.wraps { world.wrap(centre) } else { centre }
}

pub(super) fn milling(boids: &Boids, world: World) -> f64 {
    let centre = centre(boids, world);
    let spin = |slot| {
        world
            .offset(centre, boids.position.get(slot))
            .normalize_or_zero()
            .cross(boids.heading(slot))
            .as_dvec3()
    };
    (0..boids.len()).map(spin).sum::<DVec3>().length() / boids.len() as f64
}
