//! The broad phase of a search for the nearest few: one list of those near any of four animals.
//!
//! Here the candidates are in the lanes. The cells are first cut into blocks of four, so that the loop that measures
//! them does not branch at the end of each row.

use super::scan::{Eyes, Scanner};
use crate::space::{LANES, Lanes, at_most, load, places_of_bits, spread, store};
use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

pub(super) const MOST_CANDIDATES: usize = 256;
const MOST_BLOCKS: usize = 256;
/// So many blocks of a row are written at a time, whether it has them or not.
const BURST: usize = 2 * LANES;
/// The number of set bits in each value of four bits.
const BIT_COUNTS: u64 = 0x4332_3221_3221_2110;

pub(super) struct BroadPhase {
    /// The first slot of each block, and the end of its row.
    firsts: [u32; MOST_BLOCKS + BURST],
    ends: [u32; MOST_BLOCKS + BURST],
    pub candidates: [u32; MOST_CANDIDATES + LANES],
}

impl BroadPhase {
    pub fn new() -> Self {
        Self { firsts: [0; _], ends: [0; _], candidates: [0; _] }
    }

    /// Lists all within `radius` of any of the animals, themselves included. Gives their number, unless they are too many.
    #[inline(never)]
    pub fn list<const D: usize>(
        &mut self,
        scanner: &mut Scanner<D>,
        eyes: &Eyes<D>,
        radius: f32,
    ) -> Option<usize> {
        let blocks = self.cut(scanner, eyes);
        let (firsts, ends) = (self.firsts[..MOST_BLOCKS].get(..blocks)?, &self.ends);
        let length = scanner.sorted.coordinates[0].len();
        let coordinates: [&[f32]; D] =
            std::array::from_fn(|axis| &scanner.sorted.coordinates[axis][..length]);
        let spreads = eyes.position.0.map(spread);
        let (limit, size, crosses) = (f32x4::splat(radius * radius), scanner.size, eyes.crosses != 0);
        let (steps, mut found) = (std::hint::black_box(i32x4::from([0, 1, 2, 3])), 0);
        for (&first, &end) in firsts.iter().zip(ends) {
            let others = Lanes::<D>::from_fn(|axis| load(coordinates[axis], first as usize));
            let squared = |animal: usize| {
                let offset = others - Lanes::from_fn(|axis| spreads[axis][animal]);
                let offset = if crosses { offset.shortest(size) } else { offset };
                offset.dot(offset)
            };
            let least = at_most(at_most(squared(0), squared(1)), at_most(squared(2), squared(3)));
            let is_there: f32x4 = cast(steps.simd_lt(i32x4::splat(end.wrapping_sub(first) as i32)));
            let bits = (least.simd_le(limit) & is_there).to_bitmask() & 15;
            let slots = places_of_bits(bits as u8)[0] + u32x4::splat(first);
            store(&mut self.candidates, found.min(MOST_CANDIDATES), slots.to_array());
            found += (BIT_COUNTS >> (4 * bits) & 15) as usize;
        }
        scanner.work += 7 * blocks;
        (found <= MOST_CANDIDATES).then_some(found)
    }

    /// Gives the number of blocks in the animals' region. They are all there if that is within [`MOST_BLOCKS`].
    #[inline(never)]
    fn cut<const D: usize>(&mut self, scanner: &mut Scanner<D>, eyes: &Eyes<D>) -> usize {
        let (starts, mut blocks, mut work) = (&scanner.sorted.starts[..], 0, 100);
        let [low, high] = std::hint::black_box([[0, 4, 8, 12], [16, 20, 24, 28]].map(u32x4::from));
        scanner.cells.runs::<D>(
            eyes.region,
            #[inline(always)]
            |first_cell, end_cell| {
                let (mut first, end) = (starts[first_cell], starts[end_cell]);
                let mut at = blocks;
                blocks += (end - first).div_ceil(LANES as u32) as usize;
                work += 8;
                while at <= MOST_BLOCKS {
                    for (place, steps) in [(at, low), (at + LANES, high)] {
                        store(&mut self.firsts, place, (u32x4::splat(first) + steps).to_array());
                        store(&mut self.ends, place, [end; LANES]);
                    }
                    (at, first) = (at + BURST, first + (BURST * LANES) as u32);
                    if at >= blocks {
                        break;
                    }
                }
            },
        );
        scanner.work += work;
        blocks
    }
}
