//! An allocator that counts what each thread takes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What a job did to the heap. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub calls: usize,
    /// All that was asked for. Freeing takes nothing off.
    pub asked: usize,
    /// What is still held, over what was held before.
    pub held: isize,
    pub peak: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { calls: 0, asked: 0, held: 0, peak: 0 }) };
}

/// No test needs this much at once. Refusing it ends a runaway test before it ends the machine.
const CAP: isize = 2 << 30;

struct Counting;

// SAFETY: every request is refused, or else passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Usage { calls, asked, held, peak } = USAGE.get();
        let held = held.saturating_add_unsigned(layout.size());
        if held > CAP {
            return std::ptr::null_mut();
        }
        USAGE.set(Usage { calls: calls + 1, asked: asked + layout.size(), held, peak: peak.max(held) });
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USAGE.set(Usage { held: USAGE.get().held - layout.size() as isize, ..USAGE.get() });
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn usage_of(job: impl FnOnce()) -> Usage {
    USAGE.set(Usage::default());
    job();
    USAGE.get()
}
