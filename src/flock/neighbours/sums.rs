//! Sums over each rule's neighbours.

use super::sorted::Sorted;
use super::vision::{ALIGNMENT, COHESION, SEPARATION, Vision};
use crate::flock::boids::BoidX4;
use crate::space::{Lanes, at_least, at_most};
use wide::f32x4;

#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct Seen<const D: usize> {
    /// Offsets to those who are too close.
    pub crowding: Lanes<D>,
    pub velocities: Lanes<D>,
    /// How many, or their total weight.
    pub aligning: f32x4,
    pub offsets: Lanes<D>,
    pub cohering: f32x4,
    /// Squared distances to the nearest boid, seen or not, and to the farthest that counts. Only
    /// [`sum_any`] finds these, and the first is exact only within the search's reach.
    pub nearest: f32x4,
    pub farthest: f32x4,
    /// The work done, as a number of boids tested.
    pub tested: usize,
}

impl<const D: usize> Seen<D> {
    pub const NOTHING: Self = Self {
        crowding: Lanes::ZERO,
        velocities: Lanes::ZERO,
        aligning: f32x4::ZERO,
        offsets: Lanes::ZERO,
        cohering: f32x4::ZERO,
        nearest: f32x4::INFINITY,
        farthest: f32x4::ZERO,
        tested: 0,
    };
}

/// How offsets are scaled before they are summed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::flock) enum Falloff {
    None,
    /// Those to be separated from, by one over the squared distance.
    Inverse,
    /// All, to unit length.
    Unit,
}

/// The sums for any vision. `weight` says how much the boid in a slot counts.
#[inline(never)]
pub(in crate::flock) fn sum_any<const D: usize>(
    four: &BoidX4<D>,
    all: &Sorted,
    vision: &Vision,
    falloff: Falloff,
    weight: impl Fn(usize) -> f32,
) -> Seen<D> {
    let mut seen = Seen::NOTHING;
    let packed = all.packed();
    let tested = vision.scan(
        four,
        all,
        #[inline(always)]
        |other| {
            let inverse = || f32x4::ONE / at_least(other.squared, 1e-8.into());
            let (push, pull) = match falloff {
                Falloff::None => (other.offset, other.offset),
                Falloff::Inverse => (other.offset * inverse(), other.offset),
                Falloff::Unit => (other.offset * inverse().sqrt(), other.offset * inverse().sqrt()),
            };
            let weight = f32x4::splat(weight(other.slot));
            let (aligns, coheres) = (weight & other.counts[ALIGNMENT], weight & other.counts[COHESION]);
            seen.crowding += push.only(other.counts[SEPARATION]);
            seen.velocities += Lanes::broadcast(&packed[other.slot])[1] * aligns;
            seen.aligning += aligns;
            seen.offsets += pull * coheres;
            seen.cohering += coheres;
            seen.nearest = at_most(seen.nearest, other.squared);
            seen.farthest = at_least(seen.farthest, other.squared & other.counts[ALIGNMENT]);
        },
    );
    Seen { tested: 2 * tested, ..seen }
}
