//! Exact neighbour search on a grid: fields of view, metric and topological neighbours, and sums over them.

mod nearest;
mod simple_sums;
mod sorted;
mod sums;
mod view;
mod vision;
mod zones;

pub(super) use simple_sums::{CandidateBuffer, SimpleSums};
pub(super) use sorted::Sorted;
pub(super) use sums::{Falloff, Seen, sum_any};
pub(super) use vision::{Radii, Vision};
pub(super) use zones::sum_zones;
