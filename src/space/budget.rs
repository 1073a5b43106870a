//! A bound on the work done in one call.

use std::ops::Range;

/// Work left to do in this call. It counts operations, each roughly a nanosecond, and never time,
/// so that results cannot depend on the machine.
#[derive(Debug)]
pub(crate) struct Budget {
    left: u64,
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    pub is_parallel: bool,
}

impl Budget {
    pub fn new(operations: u64) -> Self {
        Self { left: operations, is_parallel: false }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Unlimited, and free to use the threads of rayon's present pool.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn parallel() -> Self {
        Self { is_parallel: true, ..Self::unlimited() }
    }

    pub fn spend(&mut self, operations: usize) {
        self.left = self.left.saturating_sub(operations as u64);
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// Pays for the next items from `cursor` up to `end`, at `cost` each, and moves the cursor past them.
    pub fn take(&mut self, cursor: &mut usize, end: usize, cost: usize) -> Range<usize> {
        let first = *cursor;
        let count = self.left.div_ceil(cost as u64).min((end - first) as u64) as usize;
        self.spend(count * cost);
        *cursor += count;
        first..*cursor
    }
}
