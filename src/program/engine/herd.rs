//! What a population carries from step to step, beside the scene's positions, velocities and ids.

use crate::program::code::{BINS, Code};
use crate::program::compiled::Program;
use crate::program::limits::{MOST_MEASURES, MOST_SEARCHES, MOST_SPECIES};
use crate::space::Boids;
use bytemuck::{Pod, Zeroable, bytes_of_mut, cast_slice_mut};
use std::ops::Range;
use std::sync::Arc;

/// Measures are summed in units of one over this.
const FIXED_POINT: f64 = (1_u64 << 28) as f64;

/// The values that a step gave to one measure.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tally {
    sum: i128,
    pub calls: u128,
    pub bins: [u32; BINS],
}

/// The geometric mean of the distances at which a search for the nearest few ended. It sizes the next step's cells.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Spacing {
    /// A float's bits are close to a linear function of its logarithm.
    bits: u64,
    count: u64,
}

/// What a step sums over the animals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totals {
    pub tallies: [Tally; MOST_MEASURES],
    /// By search.
    pub spacings: [Spacing; MOST_SPECIES * MOST_SEARCHES],
    pub finished: bool,
    /// Whether anyone is born, dies or changes species.
    pub is_eventful: bool,
    /// The chunks' operations. They depend on the slicing, so they may only decide how many threads to use.
    pub work: u64,
}

/// Animals lie in order of species.
#[derive(Clone, Debug)]
pub(super) struct Herd {
    /// The program that took the last step, whose memory and measures these are.
    pub program: Arc<Program>,
    pub counts: Vec<usize>,
    /// The steps that each has lived, and then a column for each number of its memory.
    pub columns: Vec<Vec<f32>>,
    pub next_id: u32,
    pub totals: Totals,
}

impl Tally {
    pub fn add(&mut self, value: f32) {
        self.sum += i128::from((f64::from(value) * FIXED_POINT) as i64);
    }

    pub fn mean(&self) -> Option<f64> {
        (self.calls > 0).then(|| self.sum as f64 / FIXED_POINT / self.calls as u64 as f64)
    }
}

impl Spacing {
    pub fn add(&mut self, distance: f32) {
        (self.bits, self.count) = (self.bits + u64::from(distance.to_bits()), self.count + 1);
    }

    pub fn mean(&self) -> Option<f32> {
        self.bits.checked_div(self.count).map(|bits| f32::from_bits(bits as u32))
    }
}

impl Default for Totals {
    fn default() -> Self {
        let (tallies, finished, is_eventful, work) = Default::default();
        Self { tallies, spacings: [Spacing::default(); _], finished, is_eventful, work }
    }
}

impl Totals {
    /// All is summed in integers, so the order of merging makes no difference.
    pub fn merge(&mut self, other: &Self) {
        for (own, other) in self.tallies.iter_mut().zip(&other.tallies) {
            (own.sum, own.calls) = (own.sum + other.sum, own.calls + other.calls);
            own.bins.iter_mut().zip(&other.bins).for_each(|(own, other)| *own += other);
        }
        for (own, other) in self.spacings.iter_mut().zip(&other.spacings) {
            (own.bits, own.count) = (own.bits + other.bits, own.count + other.count);
        }
        self.finished |= other.finished;
        self.is_eventful |= other.is_eventful;
        self.work += other.work;
    }

    pub fn transfer(&mut self, transfer: &mut dyn FnMut(&mut [u8])) {
        let mut rest = [self.finished.into(), self.is_eventful.into(), self.work];
        transfer(cast_slice_mut(&mut self.tallies));
        transfer(cast_slice_mut(&mut self.spacings));
        transfer(bytes_of_mut(&mut rest));
        (self.finished, self.is_eventful, self.work) = (rest[0] != 0, rest[1] != 0, rest[2]);
    }
}

/// Visits the column of each field, in their order.
pub(super) fn fields_of(
    boids: &mut Boids,
    columns: &mut [Vec<f32>],
    dimensions: usize,
    visit: &mut dyn FnMut(&mut [f32]),
) {
    let count = boids.len();
    (0..dimensions).for_each(|axis| visit(boids.position.axis_mut(axis)));
    (0..dimensions).for_each(|axis| visit(boids.velocity.axis_mut(axis)));
    visit(cast_slice_mut(&mut boids.id[..count]));
    columns.iter_mut().for_each(|column| visit(column));
}

/// The slots of one species.
pub(super) fn slots_of(counts: &[usize], species: usize) -> Range<usize> {
    let first = counts[..species].iter().sum();
    first..first + counts[species]
}

impl Herd {
    pub fn new(program: Arc<Program>, counts: Vec<usize>, dimensions: usize) -> Self {
        let total = counts.iter().sum();
        let memory = program.compiled(dimensions).code.memory.iter().map(|memory| memory.initial);
        let columns = std::iter::once(0.0).chain(memory).map(|initial| vec![initial; total]).collect();
        Self { program, counts, columns, next_id: total as u32, totals: Totals::default() }
    }

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    /// Its columns for another program, which finds the memory that has the same names. If that one has new
    /// memory, the animals are of age 0 again, so that it can be given its first values. Says whether they are.
    pub fn columns_for(&self, code: &Code) -> (Vec<Vec<f32>>, bool) {
        let old = &self.program.compiled(code.fields.dimensions).code.memory;
        let kept =
            |memory| old.iter().position(|old| old == memory).map(|index| self.columns[1 + index].clone());
        let is_reborn = code.memory.iter().any(|memory| !old.contains(memory));
        let ages = if is_reborn { vec![0.0; self.len()] } else { self.columns[0].clone() };
        let memory =
            code.memory.iter().map(|memory| kept(memory).unwrap_or_else(|| vec![memory.initial; self.len()]));
        (std::iter::once(ages).chain(memory).collect(), is_reborn)
    }
}
