//! A bound on the work done in one call.

use std::ops::Range;

/// Work left to do in this call. It counts operations, each roughly a nanosecond, and never time,
/// so that results cannot depend on the machine.
#[derive(Debug)]
pub(crate) struct Budget(u64);

impl Budget {
    pub fn new(operations: u64) -> Self {
        Self(operations)
    }

    pub fn unlimited() -> Self {
        Self(u64::MAX)
    }

    pub fn spend(&mut self, operations: usize) {
        self.0 = self.0.saturating_sub(operations as u64);
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Pays for the next items from `cursor` up to `end`, at `cost` each, and moves the cursor past them.
    pub fn take(&mut self, cursor: &mut usize, end: usize, cost: usize) -> Range<usize> {
        let first = *cursor;
        let count = self.0.div_ceil(cost as u64).min((end - first) as u64) as usize;
        self.spend(count * cost);
        *cursor += count;
        first..*cursor
    }
}
