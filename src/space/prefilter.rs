//! A quick first look at candidates in space: eight at a time, with coordinates rounded to 16 bits.
//!
//! It errs only by letting too many through, so whoever tests those exactly gets exact neighbours. The
//! arithmetic wraps, which can make a far point seem near, but never a near one far.

use super::{Grid, LANES, Lanes, spread};
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x4, i8x16, i16x8, i32x4, u16x8, u32x4};

const WIDTH: usize = 8;
/// Rounding to this many parts of a row's width lets about a tenth too many through. With more parts,
/// squares would wrap for candidates in the next row.
const PARTS: f32 = 64.0;
/// Adding this leaves the nearest whole number in the low bits, for any number within ±2²².
const ROUNDER: f32 = 12_582_912.0;
/// The most blocks of eight candidates that are sifted at once.
const MOST_BLOCKS: usize = 32;
const MOST_SLOTS: usize = MOST_BLOCKS * WIDTH;

#[repr(align(32))]
struct Places([[u32; WIDTH]; 256]);

/// For each mask of eight bits, the places of those that are set.
static PLACES: Places = {
    let (mut places, mut mask) = ([[0; WIDTH]; 256], 0);
    while mask < 256 {
        let (mut left, mut count) = (mask as u32, 0);
        while left != 0 {
            places[mask][count] = left.trailing_zeros();
            (left, count) = (left & (left - 1), count + 1);
        }
        mask += 1;
    }
    Places(places)
};

/// The places of the bits that are set, lowest first, and then zeros.
#[inline(always)]
pub(crate) fn places_of_bits(mask: u8) -> [u32x4; 2] {
    cast(PLACES.0[usize::from(mask)])
}

/// The rounded coordinates of points, by slot.
#[derive(Clone, Debug)]
pub(crate) struct Prefilter {
    axes: [Vec<u16>; 3],
    scale: f32x4,
}

/// Four points to search around: for each axis and point, its rounded coordinate in every lane.
pub(crate) struct Probes([[u16x8; LANES]; 3]);

/// Two radii, as bounds on rounded squares. Flipping the sign bit lets a signed comparison stand for an
/// unsigned one, which is slower.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    bounds: [i16x8; 2],
    sign: i16x8,
}

/// Candidates to be sifted. One loop over these is faster than a short loop for each slice, whose
/// end the processor cannot foresee.
pub(crate) struct Blocks {
    /// The first slot of each, and how many from there on are candidates; at least one.
    blocks: [[u32; 2]; MOST_BLOCKS],
    len: usize,
}

impl Blocks {
    pub const NONE: Self = Self { blocks: [[0; 2]; MOST_BLOCKS], len: 0 };

    /// Adds a slice. Whenever there is no more room, `empty` must sift what has been added.
    #[inline(always)]
    pub fn add(&mut self, Range { mut start, end }: Range<usize>, mut empty: impl FnMut(&mut Self)) {
        loop {
            if self.len > MOST_BLOCKS - 2 {
                empty(self);
            }
            let (first, count) = (start as u32, (end - start) as u32);
            self.blocks[self.len % MOST_BLOCKS] = [first, count];
            self.blocks[(self.len + 1) % MOST_BLOCKS] =
                [first + WIDTH as u32, count.wrapping_sub(WIDTH as u32)];
            self.len += usize::from(end > start) + usize::from(end > start + WIDTH);
            start += 2 * WIDTH;
            if start >= end {
                return;
            }
        }
    }
}

/// Slots that have passed.
#[derive(Clone, Copy)]
pub(crate) struct Passed {
    slots: [u32; MOST_SLOTS + WIDTH],
    len: usize,
}

impl Passed {
    pub const NONE: Self = Self { slots: [0; MOST_SLOTS + WIDTH], len: 0 };

    #[inline(always)]
    pub fn slots(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    /// After the first `len`, puts the slots from `first` on whose bits are set. Gives the new length.
    #[inline(always)]
    fn put(&mut self, len: usize, first: u32x4, mask: u8) -> usize {
        let slots: [u32; WIDTH] = cast(places_of_bits(mask).map(|places| places + first));
        self.slots[len % MOST_SLOTS..][..WIDTH].copy_from_slice(&slots);
        len + mask.count_ones() as usize
    }
}

impl Prefilter {
    pub fn with_room_for(count: usize) -> Self {
        Self { axes: [(); 3].map(|()| vec![0; count + WIDTH]), scale: f32x4::ZERO }
    }

    /// Call before the points are stored.
    pub fn begin(&mut self, grid: &Grid, radius: f32) {
        // The second bound keeps every coordinate within the rounder's range.
        let width = grid.with_margin(radius).max(grid.row_width());
        self.scale = (PARTS / width).min(2e6 / grid.longest_side()).into();
    }

    /// Neither radius may be wider than that of [`Self::begin`].
    pub fn thresholds(&self, grid: &Grid, radii: [f32; 2]) -> Thresholds {
        let bounds = radii.map(|radius| {
            // Rounding both ends changes an offset by at most 1 along each axis.
            let parts = grid.with_margin(radius) * self.scale.to_array()[0] + 3.0_f32.sqrt();
            i16x8::splat(((parts * parts) as i16 + 2) ^ i16::MIN)
        });
        Thresholds { bounds, sign: i16x8::splat(i16::MIN) }
    }

    /// Only the low half of each lane counts.
    #[inline(always)]
    fn round<const D: usize>(&self, points: Lanes<D>) -> [u32x4; 3] {
        [0, 1, 2].map(|axis| cast(points.0[axis % D] * self.scale + ROUNDER))
    }

    /// Stores the points of a block of eight slots, given as two fours.
    #[inline(always)]
    pub fn store(&mut self, block: usize, fours: [Lanes<3>; 2]) {
        let [low, high] = fours.map(|four| self.round(four));
        for (axis, (low, high)) in self.axes.iter_mut().zip(low.into_iter().zip(high)) {
            let halves = [low, high].map(|lanes| cast::<_, i32x4>(lanes << 16) >> 16);
            axis.as_chunks_mut::<WIDTH>().0[block] = cast(i16x8::from_i32x8_saturate(cast(halves)));
        }
    }

    #[inline(always)]
    pub fn probes<const D: usize>(&self, points: Lanes<D>) -> Probes {
        Probes(self.round(points).map(|lanes| cast(spread(cast(lanes << 16 | lanes << 16 >> 16)))))
    }

    /// Empties `blocks`. Lists the slots that may be within the smaller radius of a probe, and the others
    /// that may be within the larger.
    #[inline(never)]
    pub fn sift(
        &self,
        blocks: &mut Blocks,
        Probes(probes): &Probes,
        thresholds: &Thresholds,
        [near, far]: &mut [Passed; 2],
    ) {
        /// For each count of candidates, their bits in both halves of a mask.
        static REAL: [u32; WIDTH + 1] = [0, 0x101, 0x303, 0x707, 0xf0f, 0x1f1f, 0x3f3f, 0x7f7f, 0xffff];
        let (len, mut nears, mut fars) = (self.axes[0].len(), 0, 0);
        let axes = [0, 1, 2].map(|axis| &self.axes[axis][..len]);
        let blocks = &mut blocks.blocks[..std::mem::take(&mut blocks.len)];
        // Each count gives way to a mask.
        for [first, count] in blocks.iter_mut() {
            let slots = *first as usize..*first as usize + WIDTH;
            let others =
                axes.map(|axis| u16x8::from(*axis[slots.clone()].first_chunk().expect("there are eight")));
            let squared = |lane: usize| {
                let [x, y, z] = [0, 1, 2].map(|axis| others[axis] - probes[axis][lane]);
                x * x + y * y + z * z
            };
            let least = cast::<_, i16x8>(squared(0).min(squared(1)).min(squared(2).min(squared(3))))
                ^ thresholds.sign;
            let within =
                i8x16::from_i16x16_saturate(cast(thresholds.bounds.map(|bound| least.simd_lt(bound))));
            *count = within.to_bitmask() & REAL[WIDTH.min(*count as usize)];
        }
        for &mut [first, masks] in blocks {
            nears = near.put(nears, u32x4::splat(first), masks as u8);
            fars = far.put(fars, u32x4::splat(first), (masks >> WIDTH ^ masks) as u8);
        }
        (near.len, far.len) = (nears, fars);
    }
}
