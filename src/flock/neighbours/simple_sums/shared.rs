//! What the sums in the plane and in space have in common.

use crate::flock::boids::BoidX4;
use crate::flock::neighbours::sorted::Sorted;
use crate::flock::neighbours::sums::Seen;
use crate::flock::neighbours::vision::{ALIGNMENT, COHESION, SEPARATION, Vision};
use crate::space::{Lanes, Thresholds};
use bytemuck::cast;
use wide::{f32x4, i32x4};

#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct SimpleSums {
    pub(super) outer: [f32x4; 3],
    /// The wider radius of separation and alignment, squared.
    pub(super) near: f32x4,
    pub(super) thresholds: Thresholds,
    cone_scale: f32x4,
    pub(super) sees_all_round: bool,
    /// All bits but the sign. As a constant, V8 would build it anew for every candidate.
    magnitude: f32x4,
}

#[derive(Clone, Copy)]
pub(super) struct Sum<const D: usize>(Lanes<D>, i32x4);

impl<const D: usize> Sum<D> {
    pub(super) const ZERO: Self = Self(Lanes::ZERO, i32x4::ZERO);

    #[inline(always)]
    pub(super) fn add(&mut self, vectors: Lanes<D>, mask: f32x4) {
        // A set mask is -1 as an integer.
        *self = Self(self.0 + vectors.only(mask), self.1 - cast::<_, i32x4>(mask));
    }

    #[inline(always)]
    pub(super) fn add_to(self, sum: &mut Lanes<D>, count: &mut f32x4) {
        (*sum, *count) = (*sum + self.0, *count + f32x4::from_i32x4(self.1));
    }
}

impl SimpleSums {
    pub fn new(vision: &Vision, all: &Sorted) -> Self {
        let radii = vision.bands.map(|[_, outer]| outer);
        let near = radii[SEPARATION].max(radii[ALIGNMENT]);
        Self {
            outer: radii.map(|radius| f32x4::splat(radius * radius)),
            near: f32x4::splat(near * near),
            thresholds: all.prefilter.thresholds(&all.grid, [near, near.max(radii[COHESION])]),
            cone_scale: vision.view.cone.scale.into(),
            sees_all_round: vision.view.cone.scale == 0.0,
            magnitude: cast(i32x4::splat(i32::MAX)),
        }
    }

    /// Each boid will meet itself among the candidates. Starting from minus that is cheaper than
    /// testing for it. Gives what [`Self::unless_hidden`] needs.
    #[inline(always)]
    pub(super) fn begin<const D: usize>(&self, four: &BoidX4<D>, seen: &mut Seen<D>) -> Lanes<D> {
        (seen.crowding, seen.offsets, seen.velocities) =
            (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO - four.velocity);
        (seen.aligning, seen.cohering, seen.tested) = (-f32x4::ONE, -f32x4::ONE, 0);
        four.heading * self.cone_scale
    }

    /// The squared distance, or NaN where the other is behind, which then fails every comparison.
    #[inline(always)]
    pub(super) fn unless_hidden<const D: usize>(&self, offset: Lanes<D>, backwards: Lanes<D>) -> f32x4 {
        let (squared, behind) = (offset.dot(offset), offset.dot(backwards));
        squared | squared.simd_lt(behind * (behind & self.magnitude))
    }
}
