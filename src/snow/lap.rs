//! The exact loop in time.
//!
//! Half the slots hold this lap's sequence of flakes, and the others the one before. A new flake is
//! hidden until it first wraps round from the floor to the roof: that is the phase of entering. It
//! then wraps like any other, while the number holds. In the next lap it is an old flake, and is
//! hidden from its first wrap on: the phase of leaving. Entering and leaving are one and the same
//! event, so they balance whatever the sizes and the wind.

use super::flakes::Flakes;
use crate::space::{at_least, at_most, load, store};
use wide::f32x4;

/// Flakes fade within this share of the box's height from the floor and the roof.
const EDGE: f32 = 0.02;
/// Flakes too slow to have wrapped are faded over in this share of the lap, at its end.
const HANDOVER: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Lap {
    /// The slots in each sequence.
    pub half: usize,
    height: f32,
    handed_over: f32,
}

impl Lap {
    /// After `done` of a lap's `steps`.
    pub fn new(slots: usize, height: f32, done: u64, steps: u64) -> Self {
        let handed_over = (1.0 - (1.0 - done as f32 / steps as f32) / HANDOVER).max(0.0);
        Self { half: slots / 2, height, handed_over }
    }

    /// Stores the passes of the four flakes from `first` on, and the opacity that follows from them.
    #[inline(always)]
    pub fn show(&self, flakes: &mut Flakes, first: usize, passes: f32x4) {
        let arrived = passes.simd_eq(f32x4::ZERO).select(self.handed_over.into(), f32x4::ONE);
        let present = if first < self.half { arrived } else { f32x4::ONE - arrived };
        let height = load::<f32, f32x4>(flakes.position.axis(1), first) * (1.0 / self.height);
        let from_edge = at_least(at_most(height, f32x4::ONE - height), f32x4::ZERO);
        store(&mut flakes.passes, first, passes.to_array());
        store(&mut flakes.shown, first, (present * at_most(from_edge * (1.0 / EDGE), f32x4::ONE)).to_array());
    }
}
