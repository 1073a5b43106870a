//! The neighbour sums for the usual settings, where most of a large flock's time goes.
//!
//! For a simple vision these count exactly the neighbours that `sum_any` would, with far fewer
//! instructions. Most candidates are too far for any rule but cohesion, so the plane and space each have a
//! way to keep those out of the sums for the other two.

mod plane;
mod shared;
mod space;

pub(in crate::flock) use shared::SimpleSums;

use super::sorted::Sorted;
use super::sums::Seen;
use crate::flock::boids::BoidX4;
use crate::space::Lines;
use plane::{CAPACITY, Candidate};
use space::Lists;

/// What a first pass leaves for a second.
pub(in crate::flock) struct CandidateBuffer<const D: usize> {
    candidates: [Candidate<D>; CAPACITY],
    lists: Lists,
}

impl<const D: usize> CandidateBuffer<D> {
    pub fn new() -> Self {
        Self { candidates: [Candidate::NOBODY; CAPACITY], lists: Lists::EMPTY }
    }
}

impl SimpleSums {
    /// `cells` are the four's inner cells, if they have such.
    #[inline(always)]
    pub fn sum<const D: usize>(
        &self,
        four: &BoidX4<D>,
        cells: Option<[usize; 2]>,
        all: &Sorted,
        lines: &Lines,
        buffer: &mut CandidateBuffer<D>,
        seen: &mut Seen<D>,
    ) {
        if D == 2 {
            self.sum_in_plane(four, cells, all, lines, &mut buffer.candidates, seen);
        } else {
            self.sum_in_space(four, cells, all, lines, &mut buffer.lists, seen);
        }
    }
}
