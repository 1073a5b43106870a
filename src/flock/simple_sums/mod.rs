//! The neighbour sums for the usual settings, where most of a large flock's time goes.
//!
//! For a simple vision these count exactly the neighbours that `sum_any` would, with far fewer
//! instructions. Most candidates are too far for any rule but cohesion, so the plane and space each have a
//! way to keep those out of the sums for the other two.

mod plane;
mod space;

use super::boids::{Four, Sorted};
use super::sense::Seen;
use super::vision::{ALIGNMENT, COHESION, SEPARATION, Vision};
use crate::space::{Lanes, Lines, Mesh};
use bytemuck::cast;
use plane::{Candidate, SHELF};
use space::Lists;
use wide::{f32x4, i32x4};

#[derive(Clone, Copy, Debug)]
pub(super) struct SimpleSums {
    outer: [f32x4; 3],
    /// The wider radius of separation and alignment, squared.
    near: f32x4,
    mesh: Mesh,
    cone_scale: f32x4,
    sees_all_round: bool,
    /// All bits but the sign. As a constant, V8 would build it anew for every candidate.
    magnitude: f32x4,
}

/// What a first pass leaves for a second.
pub(super) struct Shelf<const D: usize> {
    candidates: [Candidate<D>; SHELF],
    lists: Lists,
}

impl<const D: usize> Shelf<D> {
    pub fn new() -> Self {
        Self { candidates: [Candidate::NOBODY; SHELF], lists: Lists::EMPTY }
    }
}

#[derive(Clone, Copy)]
struct Sum<const D: usize>(Lanes<D>, i32x4);

impl<const D: usize> Sum<D> {
    const ZERO: Self = Self(Lanes::ZERO, i32x4::ZERO);

    #[inline(always)]
    fn add(&mut self, vectors: Lanes<D>, mask: f32x4) {
        // A set mask is -1 as an integer.
        *self = Self(self.0 + vectors.only(mask), self.1 - cast::<_, i32x4>(mask));
    }

    #[inline(always)]
    fn add_to(self, sum: &mut Lanes<D>, count: &mut f32x4) {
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
            mesh: all.sieve.mesh(&all.grid, [near, near.max(radii[COHESION])]),
            cone_scale: vision.cone.scale.into(),
            sees_all_round: vision.cone.scale == 0.0,
            magnitude: cast(i32x4::splat(i32::MAX)),
        }
    }

    /// `cells` are the four's inner cells, if they have such.
    #[inline(always)]
    pub fn sum<const D: usize>(
        &self,
        four: &Four<D>,
        cells: Option<[usize; 2]>,
        all: &Sorted,
        lines: &Lines,
        shelf: &mut Shelf<D>,
        seen: &mut Seen<D>,
    ) {
        if D == 2 {
            self.sum_in_plane(four, cells, all, lines, &mut shelf.candidates, seen);
        } else {
            self.sum_in_space(four, cells, all, lines, &mut shelf.lists, seen);
        }
    }

    /// Each boid will meet itself among the candidates. Starting from minus that is cheaper than
    /// testing for it. Gives what [`Self::unless_hidden`] needs.
    #[inline(always)]
    fn begin<const D: usize>(&self, four: &Four<D>, seen: &mut Seen<D>) -> Lanes<D> {
        (seen.crowding, seen.offsets, seen.velocities) =
            (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO - four.velocity);
        (seen.aligning, seen.cohering, seen.tested) = (-f32x4::ONE, -f32x4::ONE, 0);
        four.heading * self.cone_scale
    }

    /// The squared distance, or NaN where the other is behind, which then fails every comparison.
    #[inline(always)]
    fn unless_hidden<const D: usize>(&self, offset: Lanes<D>, backwards: Lanes<D>) -> f32x4 {
        let (squared, behind) = (offset.dot(offset), offset.dot(backwards));
        squared | squared.simd_lt(behind * (behind & self.magnitude))
    }
}
