//! One thread's part in a step: it takes a chunk through its species' kernels, a batch at a time.

use super::batch::Batch;
use super::chunk::{Chunk, slots_of_chunk};
use super::herd::slots_of;
use super::setting::Setting;
use super::snapshot::Snapshot;
use crate::program::compiled::Compiled;
use crate::space::Budget;

/// What all threads read, and none changes.
#[derive(Clone, Copy)]
pub(super) struct StepContext<'a> {
    pub compiled: &'a Compiled,
    pub snapshot: &'a Snapshot,
    /// By species.
    pub counts: &'a [usize],
    pub setting: &'a Setting<'a>,
}

#[derive(Clone, Debug)]
pub(super) struct Runner {
    pub batch: Batch,
    pub chunk: Chunk,
    /// That of the chunk under way.
    index: Option<usize>,
    /// The first slot that is not done, and whether the batch that starts there is loaded.
    slot: usize,
    is_loaded: bool,
    /// The one that the batch is prepared for.
    species: Option<usize>,
}

impl Runner {
    pub fn new() -> Self {
        let (batch, chunk) = (Batch::new(), Chunk::default());
        Self { batch, chunk, index: None, slot: 0, is_loaded: false, species: None }
    }

    /// Call before each step.
    pub fn begin(&mut self) {
        (self.index, self.species) = (None, None);
    }

    /// Works on a chunk, and says whether it is done. It drops any other that was under way.
    pub fn advance(&mut self, index: usize, context: StepContext, budget: &mut Budget) -> bool {
        let slots = slots_of_chunk(index, context.counts.iter().sum());
        if self.index.replace(index) != Some(index) {
            self.chunk.begin(context.compiled.code.field_count());
            (self.slot, self.is_loaded) = (slots.start, false);
        }
        let (work, before) = (
            if context.setting.world.dimensions() == 2 { Self::work::<2> } else { Self::work::<3> },
            budget.left(),
        );
        while self.slot < slots.end && !budget.is_spent() {
            work(self, slots.end, context, budget);
        }
        self.chunk.totals.work += before - budget.left();
        self.slot >= slots.end
    }

    /// Loads the next batch before slot `end`, or goes on with the one that is loaded.
    fn work<const D: usize>(&mut self, end: usize, context: StepContext, budget: &mut Budget) {
        let (batch, chunk) = (&mut self.batch, &mut self.chunk);
        let StepContext { compiled, snapshot, counts, setting } = context;
        let species =
            (0..counts.len()).take_while(|&species| slots_of(counts, species).end <= self.slot).count();
        let kernel = &compiled.kernels[species];
        if self.species.replace(species) != Some(species) {
            batch.prepare(kernel, &snapshot.uniforms, &snapshot.queries);
        }
        if !self.is_loaded {
            let waiting = self.slot..end.min(slots_of(counts, species).end);
            batch.load::<D>(kernel, &snapshot.sorted, waiting, setting, budget);
            self.is_loaded = true;
        } else if batch.run::<D>(kernel, &snapshot.sorted, setting, budget) {
            chunk.take::<D>(batch, kernel, species as u8, setting, budget);
            for (&search, lists) in kernel.searches.iter().zip(&batch.lists) {
                let count = if snapshot.queries[search].is_for_nearest() { batch.slots.len() } else { 0 };
                lists.reached[..count]
                    .iter()
                    .for_each(|&distance| chunk.totals.spacings[search].add(distance));
            }
            (self.slot, self.is_loaded) = (batch.slots.end, false);
        }
    }
}
