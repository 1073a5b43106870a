//! What a step has made so far: the chunks that are done, each in its own slots.

use super::chunk::{CHUNK, Chunk, slots_of_chunk};
use super::herd::{Totals, fields_of};
use crate::space::Boids;

#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub boids: Boids,
    /// As a herd's.
    pub columns: Vec<Vec<f32>>,
    /// By slot, as a chunk's.
    pub fates: Vec<u8>,
    pub totals: Totals,
    /// By chunk.
    is_done: Vec<bool>,
    /// All chunks before this one are done.
    first_missing: usize,
}

impl Draft {
    pub fn begin(&mut self, count: usize, columns: usize, dimensions: usize) {
        self.boids.resize(count, dimensions);
        self.columns.resize(columns, Vec::new());
        self.columns.iter_mut().for_each(|column| column.resize(count, 0.0));
        self.fates.resize(count, 0);
        self.is_done.clear();
        self.is_done.resize(count.div_ceil(CHUNK), false);
        (self.first_missing, self.totals) = Default::default();
    }

    pub fn lacks(&self, index: usize) -> bool {
        self.is_done.get(index) == Some(&false)
    }

    pub fn first_missing(&self) -> Option<usize> {
        Some(self.first_missing).filter(|&index| self.lacks(index))
    }

    /// A chunk that two threads have done counts once.
    #[inline(never)]
    pub fn merge(&mut self, index: usize, chunk: &Chunk, dimensions: usize) {
        if !self.lacks(index) {
            return;
        }
        let slots = slots_of_chunk(index, self.fates.len());
        let mut field = 0;
        fields_of(&mut self.boids, &mut self.columns, dimensions, &mut |column| {
            column[slots.clone()].copy_from_slice(&chunk.field(field)[..slots.len()]);
            field += 1;
        });
        self.fates[slots.clone()].copy_from_slice(&chunk.fates[..slots.len()]);
        self.totals.merge(&chunk.totals);
        self.is_done[index] = true;
        self.first_missing += self.is_done[self.first_missing..].iter().take_while(|&&done| done).count();
    }
}
