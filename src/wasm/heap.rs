//! The usual allocator, counted. Rewind weighs its snapshots by it, and the page asks it why the core stopped.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use wasm_bindgen::prelude::*;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static LAST_FAILED: AtomicBool = AtomicBool::new(false);

struct Counted;

#[global_allocator]
static ALLOCATOR: Counted = Counted;

fn count(pointer: *mut u8, taken: usize, freed: usize) -> *mut u8 {
    LAST_FAILED.store(pointer.is_null(), Relaxed);
    if !pointer.is_null() {
        IN_USE.fetch_add(taken.wrapping_sub(freed), Relaxed);
    }
    pointer
}

// SAFETY: every request goes to the system's allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counted {
    // Inlined at each of their uses, these would add to the first download.
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(unsafe { System.alloc(layout) }, layout.size(), 0)
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(unsafe { System.alloc_zeroed(layout) }, layout.size(), 0)
    }

    #[inline(never)]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(unsafe { System.realloc(pointer, layout, size) }, size, layout.size())
    }

    #[inline(never)]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub(super) fn bytes_in_use() -> usize {
    IN_USE.load(Relaxed)
}

/// After the core has trapped: whether that was for want of memory.
#[wasm_bindgen(js_name = ranOutOfMemory)]
pub fn ran_out_of_memory() -> bool {
    LAST_FAILED.load(Relaxed)
}
