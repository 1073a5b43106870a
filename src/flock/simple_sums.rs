//! The neighbour sums for the usual settings, where most of a large flock's time goes.

use super::boids::{Four, Sorted};
use super::sense::Seen;
use super::vision::{ALIGNMENT, COHESION, SEPARATION, Vision};
use crate::space::{Lanes, Lines, at_least};
use bytemuck::cast;
use glam::Vec3;
use wide::{f32x4, i32x4};

/// For a simple vision this counts exactly the neighbours that `sum_any` would, with far fewer
/// instructions.
///
/// A first pass over the candidates shelves those that are near any of the four, with no branch. A
/// second pass visits only those. In space, where most candidates are out of reach, the first pass
/// does no more than that. In the plane it also sums for cohesion, and then needs to shelve only
/// those within the two smaller radii.
#[derive(Clone, Copy, Debug)]
pub(super) struct SimpleSums {
    outer: [f32x4; 3],
    /// The widest radius that is left to the second pass, squared.
    second: f32x4,
    cone_scale: f32x4,
    sees_all_round: bool,
    /// All bits but the sign. As a constant, V8 would build it anew for every candidate.
    magnitude: f32x4,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Candidate<const D: usize> {
    offset: Lanes<D>,
    squared: f32x4,
    numbers: [[f32; D]; 2],
}

/// What the first pass leaves for the second.
pub(super) struct Shelf<const D: usize>([Candidate<D>; SHELF]);

const SHELF: usize = 64;

impl<const D: usize> Shelf<D> {
    pub fn new() -> Self {
        Self([Candidate { offset: Lanes::ZERO, squared: f32x4::ZERO, numbers: [[0.0; D]; 2] }; SHELF])
    }
}

struct Running<'a, const D: usize> {
    seen: &'a mut Seen<D>,
    shelf: &'a mut Shelf<D>,
    shelved: usize,
    position: Lanes<D>,
    backwards: Lanes<D>,
    cohesion: Sum<D>,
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
    pub fn new(vision: &Vision) -> Self {
        let outer = vision.bands.map(|[_, outer]| f32x4::splat(outer * outer));
        let rules = if vision.world.dimensions() == 2 { &outer[..COHESION] } else { &outer };
        Self {
            outer,
            second: rules.iter().copied().fold(f32x4::ZERO, at_least),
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
        let Some(cells) = cells else { return self.sum_at_edge(four, all, lines, shelf, seen) };
        // The usual case in the plane, written out: three rows, no shift, and room on the shelf for all.
        if let (2, false, Some([below, own, above])) = (D, self.sees_all_round, lines.inner_three()) {
            let slice = |line| &all.packed()[all.grid.slots(line, cells)];
            let (below, own, above) = (slice(below), slice(own), slice(above));
            if below.len() + own.len() + above.len() <= SHELF {
                let mut running = self.begin(four, shelf, seen);
                running.seen.tested = below.len() + own.len() + above.len();
                self.shelve::<D, true>(&mut running, below, four.position);
                self.shelve::<D, true>(&mut running, own, four.position);
                self.shelve::<D, true>(&mut running, above, four.position);
                return self.finish(running);
            }
        }
        self.sum_lines(four, cells, all, lines, shelf, seen);
    }

    #[inline(never)]
    fn sum_lines<const D: usize>(
        &self,
        four: &Four<D>,
        cells: [usize; 2],
        all: &Sorted,
        lines: &Lines,
        shelf: &mut Shelf<D>,
        seen: &mut Seen<D>,
    ) {
        let (mut running, packed) = (self.begin(four, shelf, seen), all.packed());
        for line in lines.as_slice() {
            let others = &packed[all.grid.slots(line, cells)];
            if D == 2 && self.sees_all_round {
                self.first_pass::<D, false>(&mut running, others, line.shift);
            } else {
                self.first_pass::<D, true>(&mut running, others, line.shift);
            }
        }
        self.finish(running);
    }

    #[cold]
    #[inline(never)]
    fn sum_at_edge<const D: usize>(
        &self,
        four: &Four<D>,
        all: &Sorted,
        lines: &Lines,
        shelf: &mut Shelf<D>,
        seen: &mut Seen<D>,
    ) {
        let mut running = self.begin(four, shelf, seen);
        all.grid.slices(
            four.row,
            four.span(),
            lines.reach,
            #[inline(always)]
            |slots, shift| self.first_pass::<D, true>(&mut running, &all.packed()[slots], shift),
        );
        self.finish(running);
    }

    /// Each boid will meet itself among the candidates. Starting from minus that is cheaper than
    /// testing for it.
    #[inline(always)]
    fn begin<'a, const D: usize>(
        &self,
        four: &Four<D>,
        shelf: &'a mut Shelf<D>,
        seen: &'a mut Seen<D>,
    ) -> Running<'a, D> {
        (seen.crowding, seen.offsets, seen.velocities) =
            (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO - four.velocity);
        (seen.aligning, seen.cohering, seen.tested) = (-f32x4::ONE, -f32x4::ONE, 0);
        let backwards = four.heading * self.cone_scale;
        Running { seen, shelf, shelved: 0, position: four.position, backwards, cohesion: Sum::ZERO }
    }

    /// The squared distance, or NaN where the other is behind, which then fails every comparison.
    #[inline(always)]
    fn unless_hidden<const D: usize>(&self, squared: f32x4, offset: Lanes<D>, backwards: Lanes<D>) -> f32x4 {
        let behind = offset.dot(backwards);
        squared | squared.simd_lt(behind * (behind & self.magnitude))
    }

    #[inline(always)]
    fn first_pass<const D: usize, const BLIND_BEHIND: bool>(
        &self,
        running: &mut Running<D>,
        mut others: &[[[f32; D]; 2]],
        shift: Vec3,
    ) {
        let from = running.position - Lanes::splat(shift);
        running.seen.tested += others.len();
        loop {
            let fitting;
            (fitting, others) = others.split_at(others.len().min(SHELF - running.shelved));
            self.shelve::<D, BLIND_BEHIND>(running, fitting, from);
            if others.is_empty() {
                return;
            }
            self.second_pass(&running.shelf.0[..running.shelved], running.backwards, running.seen);
            running.shelved = 0;
        }
    }

    /// The shelf must have room for all of `others`.
    #[inline(always)]
    fn shelve<const D: usize, const BLIND_BEHIND: bool>(
        &self,
        running: &mut Running<D>,
        others: &[[[f32; D]; 2]],
        from: Lanes<D>,
    ) {
        for &numbers in others {
            let offset = Lanes::broadcast(&numbers)[0] - from;
            let mut squared = offset.dot(offset);
            if D == 2 {
                squared = if BLIND_BEHIND {
                    self.unless_hidden(squared, offset, running.backwards)
                } else {
                    squared
                };
                running.cohesion.add(offset, squared.simd_le(self.outer[COHESION]));
            }
            running.shelf.0[running.shelved % SHELF] = Candidate { offset, squared, numbers };
            running.shelved += (squared.simd_le(self.second).to_bitmask() as usize + 15) >> 4;
        }
    }

    #[inline(always)]
    fn second_pass<const D: usize>(&self, shelved: &[Candidate<D>], backwards: Lanes<D>, seen: &mut Seen<D>) {
        let (mut crowding, mut alignment, mut cohesion) = (seen.crowding, Sum::ZERO, Sum::ZERO);
        for &Candidate { offset, mut squared, ref numbers } in shelved {
            if D == 3 {
                squared = self.unless_hidden(squared, offset, backwards);
                cohesion.add(offset, squared.simd_le(self.outer[COHESION]));
            }
            crowding += offset.only(squared.simd_le(self.outer[SEPARATION]));
            alignment.add(Lanes::broadcast(numbers)[1], squared.simd_le(self.outer[ALIGNMENT]));
        }
        seen.crowding = crowding;
        alignment.add_to(&mut seen.velocities, &mut seen.aligning);
        if D == 3 {
            cohesion.add_to(&mut seen.offsets, &mut seen.cohering);
        }
    }

    #[inline(always)]
    fn finish<const D: usize>(&self, Running { seen, shelf, shelved, backwards, cohesion, .. }: Running<D>) {
        cohesion.add_to(&mut seen.offsets, &mut seen.cohering);
        self.second_pass(&shelf.0[..shelved], backwards, seen);
    }
}
