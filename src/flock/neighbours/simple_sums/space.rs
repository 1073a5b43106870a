//! In space two candidates in three are out of reach of all four boids, so a prefilter comes first.

use super::shared::{SimpleSums, Sum};
use crate::flock::boids::BoidX4;
use crate::flock::neighbours::sorted::Sorted;
use crate::flock::neighbours::sums::Seen;
use crate::flock::neighbours::vision::{ALIGNMENT, COHESION, SEPARATION};
use crate::space::{Blocks, Lanes, Line, Lines, Passed};

/// What goes into the prefilter, and what comes out.
pub(super) struct Lists {
    blocks: Blocks,
    passed: [Passed; 2],
}

impl Lists {
    pub const EMPTY: Self = Self { blocks: Blocks::NONE, passed: [Passed::NONE; 2] };
}

impl SimpleSums {
    #[inline(always)]
    pub(super) fn sum_in_space<const D: usize>(
        &self,
        four: &BoidX4<D>,
        cells: Option<[usize; 2]>,
        all: &Sorted,
        lines: &Lines,
        lists: &mut Lists,
        seen: &mut Seen<D>,
    ) {
        let backwards = self.begin(four, seen);
        match (cells, lines.inner::<9>()) {
            (Some(cells), Some(nine)) => {
                self.sum_group(&[four.position, backwards], nine, cells, all, lists, seen)
            }
            _ => {
                for (cells, shift) in all.grid.parts(four.span(), lines.reach) {
                    for group in lines.groups() {
                        let from = four.position - Lanes::splat(group[0].shift.with_x(shift));
                        self.sum_group(&[from, backwards], group, cells, all, lists, seen);
                    }
                }
            }
        }
    }

    /// For lines that have one shift. `eyes` are where the four then stand, and their way backwards.
    #[inline(always)]
    fn sum_group<const D: usize>(
        &self,
        eyes: &[Lanes<D>; 2],
        lines: &[Line],
        cells: [usize; 2],
        all: &Sorted,
        lists: &mut Lists,
        seen: &mut Seen<D>,
    ) {
        let (probes, mut tested) = (all.prefilter.probes(eyes[0]), 0);
        let mut empty = |blocks: &mut Blocks| {
            all.prefilter.sift(blocks, &probes, &self.thresholds, &mut lists.passed);
            self.sum_passed(eyes, &lists.passed, all.packed(), seen);
        };
        for line in lines {
            let slots = all.grid.slots(line, cells);
            tested += slots.end - slots.start;
            lists.blocks.add(slots, &mut empty);
        }
        empty(&mut lists.blocks);
        seen.tested += tested;
    }

    /// Not inlined, or V8 would work out `backwards` anew for every candidate.
    #[inline(never)]
    fn sum_passed<const D: usize>(
        &self,
        &[from, backwards]: &[Lanes<D>; 2],
        [near, far]: &[Passed; 2],
        packed: &[[[f32; D]; 2]],
        seen: &mut Seen<D>,
    ) {
        let (mut crowding, mut alignment, mut cohesion) = (Lanes::ZERO, Sum::ZERO, Sum::ZERO);
        for &slot in near.slots() {
            let [position, velocity] = Lanes::broadcast(&packed[slot as usize]);
            let offset = position - from;
            let squared = self.unless_hidden(offset, backwards);
            crowding += offset.only(squared.simd_le(self.outer[SEPARATION]));
            alignment.add(velocity, squared.simd_le(self.outer[ALIGNMENT]));
            cohesion.add(offset, squared.simd_le(self.outer[COHESION]));
        }
        seen.crowding += crowding;
        alignment.add_to(&mut seen.velocities, &mut seen.aligning);
        for &slot in far.slots() {
            let offset = Lanes::broadcast(&packed[slot as usize])[0] - from;
            cohesion.add(offset, self.unless_hidden(offset, backwards).simd_le(self.outer[COHESION]));
        }
        cohesion.add_to(&mut seen.offsets, &mut seen.cohering);
    }
}
