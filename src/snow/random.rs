//! Every random draw that the snow makes, each with its own channel of the noise.

use crate::space::{Lanes, Noise};
use wide::u32x4;

#[derive(Clone, Copy)]
pub(super) enum Channel {
    Kick,
    SecondKick,
    Gust,
    FirstGust,
    Drag,
    Size,
    Axis,
    Place,
    Tile,
    Facing,
    Spread,
    FirstFlutter,
}

/// Three independent random numbers for each id.
#[derive(Clone, Copy)]
pub(super) struct Random(pub [Noise; 3]);

impl Random {
    /// `when` is the step, or any number that tells the draws of one use apart.
    pub fn new(seed: u64, when: u64, channel: Channel) -> Self {
        Self([0, 1, 2].map(|axis| Noise::new(seed, when, channel as u64 * 3 + axis)))
    }

    /// Mean 0 and variance 1.
    #[inline(always)]
    pub fn bell(&self, ids: u32x4) -> Lanes<3> {
        Lanes::from_fn(|axis| self.0[axis].bell(ids))
    }

    /// Uniform from 0 to 1.
    pub fn share(&self, ids: u32x4) -> Lanes<3> {
        Lanes::from_fn(|axis| self.0[axis].signed(ids) * 0.5 + 0.5)
    }
}

/// Four ids in a row.
#[inline(always)]
pub(super) fn ids(first: usize) -> u32x4 {
    u32x4::splat(first as u32) + u32x4::from_array([0, 1, 2, 3])
}
