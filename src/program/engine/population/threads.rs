//! A step's chunks on several threads. Native ones share the sorted population. The page's workers share nothing,
//! so each is sent the state, sorts it again, and sends its chunks back.

use super::Population;
use crate::program::engine::chunk::{CHUNK, Transfer};
use crate::program::engine::herd::fields_of;
use crate::space::Boids;
use bytemuck::cast_slice_mut;

/// The operations that the last step's chunks must have taken, for each thread and for each animal. With
/// fewer, waking threads and copying the state would cost what they gain.
const LEAST_WORK: u64 = 1_500_000;
const LEAST_WORK_EACH: u64 = 100;

impl Population {
    /// How many threads the coming step has work for. A new program's first step, which also rearranges the
    /// memory, takes one.
    pub fn useful_threads(&self) -> usize {
        let work = self.herd.totals.work;
        let is_new = self.program.text() != self.herd.program.text();
        if is_new || work < LEAST_WORK_EACH * self.len() as u64 {
            return 1;
        }
        (work / LEAST_WORK).min(self.chunks() as u64).max(1) as usize
    }

    pub fn is_worth_sharing(&self) -> bool {
        self.useful_threads() > 1
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn chunks(&self) -> usize {
        self.len().div_ceil(CHUNK)
    }

    /// All that a step starts from, for a population of the same program. One that receives it must
    /// [`Self::abandon`] its own step.
    pub fn transfer_state(&mut self, boids: &mut Boids, transfer: Transfer) {
        transfer(cast_slice_mut(&mut self.herd.counts));
        self.herd.totals.transfer(transfer);
        let count = self.herd.counts.iter().sum();
        boids.resize(count, self.dimensions);
        self.herd.columns.iter_mut().for_each(|column| column.resize(count, 0.0));
        fields_of(boids, &mut self.herd.columns, self.dimensions, &mut |column| {
            transfer(cast_slice_mut(column))
        });
    }

    /// The chunk that [`Self::run_chunk`] has just done.
    pub fn send_chunk(&mut self, transfer: Transfer) {
        self.runners[0].chunk.transfer(transfer);
    }

    /// Takes a chunk of the step that has begun.
    pub fn receive_chunk(&mut self, index: usize, transfer: Transfer) {
        self.received.begin(self.program.compiled(self.dimensions).code.field_count());
        self.received.transfer(transfer);
        self.draft.merge(index, &self.received, self.dimensions);
    }

    /// Does all chunks of a sorted step, on as many threads as rayon's present pool has. This is one of them.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn run_in_parallel(&mut self, setting: &crate::program::Setting) {
        use crate::program::engine::runner::{Runner, StepContext};
        use std::sync::Mutex;
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        let (chunks, dimensions, next) = (self.chunks(), self.dimensions, AtomicUsize::new(0));
        self.runners.resize_with(rayon::current_num_threads().min(self.useful_threads()), Runner::new);
        let (compiled, draft) = (self.program.compiled(dimensions), Mutex::new(&mut self.draft));
        let context = StepContext { compiled, snapshot: &self.snapshot, counts: &self.herd.counts, setting };
        let work = &|runner: &mut Runner| {
            for index in
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < chunks)
            {
                runner.advance(index, context, &mut crate::space::Budget::unlimited());
                draft.lock().expect("no thread has panicked").merge(index, &runner.chunk, dimensions);
            }
        };
        let (own, others) = self.runners.split_first_mut().expect("a pool has a thread");
        rayon::in_place_scope(|scope| {
            others.iter_mut().for_each(|runner| scope.spawn(move |_| work(runner)));
            work(own);
        });
    }
}
