//! In the plane a first pass over the candidates sums for cohesion. With no branch, it also keeps those
//! that are near any of the four, and a second pass visits only those.

use super::shared::{SimpleSums, Sum};
use crate::flock::boids::BoidX4;
use crate::flock::neighbours::sorted::Sorted;
use crate::flock::neighbours::sums::Seen;
use crate::flock::neighbours::vision::{ALIGNMENT, COHESION, SEPARATION};
use crate::space::{Lanes, Lines};
use glam::Vec3;
use wide::f32x4;

pub(super) const CAPACITY: usize = 64;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Candidate<const D: usize> {
    offset: Lanes<D>,
    squared: f32x4,
    numbers: [[f32; D]; 2],
}

impl<const D: usize> Candidate<D> {
    pub const NOBODY: Self = Self { offset: Lanes::ZERO, squared: f32x4::ZERO, numbers: [[0.0; D]; 2] };
}

struct Running<'a, const D: usize> {
    sums: &'a SimpleSums,
    seen: &'a mut Seen<D>,
    buffer: &'a mut [Candidate<D>; CAPACITY],
    buffered: usize,
    position: Lanes<D>,
    backwards: Lanes<D>,
    cohesion: Sum<D>,
}

impl SimpleSums {
    #[inline(always)]
    pub(super) fn sum_in_plane<const D: usize>(
        &self,
        four: &BoidX4<D>,
        cells: Option<[usize; 2]>,
        all: &Sorted,
        lines: &Lines,
        buffer: &mut [Candidate<D>; CAPACITY],
        seen: &mut Seen<D>,
    ) {
        // The usual case, written out: three rows, no shift, and room in the buffer for all.
        if let (Some(cells), Some([below, own, above])) = (cells, lines.inner()) {
            let slice = |line| &all.packed::<D>()[all.grid.slots(line, cells)];
            let slices = [slice(below), slice(own), slice(above)];
            if slices[0].len() + slices[1].len() + slices[2].len() <= CAPACITY {
                let mut running = self.start(four, buffer, seen);
                if self.sees_all_round {
                    running.keep_three::<false>(slices)
                } else {
                    running.keep_three::<true>(slices)
                }
                return running.finish();
            }
        }
        match cells {
            Some(cells) => self.sum_lines(four, cells, all, lines, buffer, seen),
            None => self.sum_at_edge(four, all, lines, buffer, seen),
        }
    }

    #[inline(never)]
    fn sum_lines<const D: usize>(
        &self,
        four: &BoidX4<D>,
        cells: [usize; 2],
        all: &Sorted,
        lines: &Lines,
        buffer: &mut [Candidate<D>; CAPACITY],
        seen: &mut Seen<D>,
    ) {
        let (mut running, packed) = (self.start(four, buffer, seen), all.packed());
        for line in lines.as_slice() {
            let others = &packed[all.grid.slots(line, cells)];
            if self.sees_all_round {
                running.first_pass::<false>(others, line.shift);
            } else {
                running.first_pass::<true>(others, line.shift);
            }
        }
        running.finish();
    }

    #[cold]
    #[inline(never)]
    fn sum_at_edge<const D: usize>(
        &self,
        four: &BoidX4<D>,
        all: &Sorted,
        lines: &Lines,
        buffer: &mut [Candidate<D>; CAPACITY],
        seen: &mut Seen<D>,
    ) {
        let mut running = self.start(four, buffer, seen);
        for line in lines.as_slice() {
            for (cells, shift) in all.grid.parts(four.span(), lines.reach) {
                running
                    .first_pass::<true>(&all.packed()[all.grid.slots(line, cells)], line.shift.with_x(shift));
            }
        }
        running.finish();
    }

    #[inline(always)]
    fn start<'a, const D: usize>(
        &'a self,
        four: &BoidX4<D>,
        buffer: &'a mut [Candidate<D>; CAPACITY],
        seen: &'a mut Seen<D>,
    ) -> Running<'a, D> {
        let backwards = self.begin(four, seen);
        Running {
            sums: self,
            seen,
            buffer,
            buffered: 0,
            position: four.position,
            backwards,
            cohesion: Sum::ZERO,
        }
    }
}

impl<const D: usize> Running<'_, D> {
    #[inline(always)]
    fn keep_three<const BLIND_BEHIND: bool>(&mut self, [below, own, above]: [&[[[f32; D]; 2]]; 3]) {
        self.seen.tested = below.len() + own.len() + above.len();
        self.keep::<BLIND_BEHIND>(below, self.position);
        self.keep::<BLIND_BEHIND>(own, self.position);
        self.keep::<BLIND_BEHIND>(above, self.position);
    }

    #[inline(always)]
    fn first_pass<const BLIND_BEHIND: bool>(&mut self, mut others: &[[[f32; D]; 2]], shift: Vec3) {
        let from = self.position - Lanes::splat(shift);
        self.seen.tested += others.len();
        loop {
            let fitting;
            (fitting, others) = others.split_at(others.len().min(CAPACITY - self.buffered));
            self.keep::<BLIND_BEHIND>(fitting, from);
            if others.is_empty() {
                return;
            }
            self.second_pass();
        }
    }

    /// The buffer must have room for all of `others`.
    #[inline(always)]
    fn keep<const BLIND_BEHIND: bool>(&mut self, others: &[[[f32; D]; 2]], from: Lanes<D>) {
        for &numbers in others {
            let offset = Lanes::broadcast(&numbers)[0] - from;
            let squared = if BLIND_BEHIND {
                self.sums.unless_hidden(offset, self.backwards)
            } else {
                offset.dot(offset)
            };
            self.cohesion.add(offset, squared.simd_le(self.sums.outer[COHESION]));
            self.buffer[self.buffered % CAPACITY] = Candidate { offset, squared, numbers };
            self.buffered += (squared.simd_le(self.sums.near).to_bitmask() as usize + 15) >> 4;
        }
    }

    /// Empties the buffer.
    #[inline(always)]
    fn second_pass(&mut self) {
        let (mut crowding, mut alignment) = (self.seen.crowding, Sum::ZERO);
        for &Candidate { offset, squared, ref numbers } in &self.buffer[..std::mem::take(&mut self.buffered)]
        {
            crowding += offset.only(squared.simd_le(self.sums.outer[SEPARATION]));
            alignment.add(Lanes::broadcast(numbers)[1], squared.simd_le(self.sums.outer[ALIGNMENT]));
        }
        self.seen.crowding = crowding;
        alignment.add_to(&mut self.seen.velocities, &mut self.seen.aligning);
    }

    #[inline(always)]
    fn finish(mut self) {
        self.cohesion.add_to(&mut self.seen.offsets, &mut self.seen.cohering);
        self.second_pass();
    }
}
