//! The k nearest: a search as wide as the last animals needed, and then a selection among the few that it finds.

use super::scan::{CHUNK, Eyes, Scanner};
use super::sorted::gather;
use crate::program::graph::Fields;
use crate::space::{LANES, Lanes, at_least, at_most};
use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

/// Up to this many candidates are ranked in lanes. A candidate's index takes the low bits of its squared distance.
const MOST_RANKED: usize = 64;
const DISTANCE_BITS: u32 = !(MOST_RANKED as u32 - 1);

/// Squared distance and id as one key, and slot.
pub(super) type Keyed = (u64, u32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub count: usize,
    pub farthest: f32,
    /// A guess at the distance to the last of them, and how much farther a search first looks. These decide
    /// only how fast they are found.
    pub spacing: f32,
    pub slack: f32,
}

/// The candidates of up to four animals, and their order.
pub(super) struct Ranking {
    candidates: [[u32; MOST_RANKED + CHUNK]; LANES],
    found: [usize; LANES],
    keys: [f32x4; MOST_RANKED],
    /// The least keys, in order.
    best: [f32x4; MOST_RANKED],
    /// The lanes where two of those may be in the wrong order.
    unsure: u32,
}

/// Squared distances to one slot in each lane.
#[inline(always)]
fn squared<const D: usize>(scanner: &Scanner<D>, eyes: &Eyes<D>, slot: impl Fn(usize) -> u32) -> f32x4 {
    let others = gather(&scanner.sorted.quads[0], slot);
    let offset = Lanes::<D>::from_fn(|axis| others[axis]) - eyes.position;
    let offset = if eyes.crosses != 0 { offset.shortest(scanner.size) } else { offset };
    offset.dot(offset)
}

impl Nearest {
    pub fn first_radius(&self) -> f32 {
        self.farthest.min(self.spacing * self.slack)
    }

    /// Takes the bits of the squared distance to the last of those kept, and gives how far the search had to go.
    pub fn learn(&mut self, kept: usize, last: u32) -> f32 {
        let reached =
            if kept == self.count { f32::from_bits(last & DISTANCE_BITS).sqrt() } else { self.farthest };
        let reached = reached.max(1e-3);
        self.spacing = 0.85 * self.spacing + 0.15 * reached.min(2.0 * self.spacing);
        reached
    }

    /// For one animal, with any number of candidates and ties by id. Widens the search until it holds enough.
    /// Gives what [`Self::learn`] takes.
    #[inline(never)]
    pub fn alone<const D: usize>(
        &self,
        scanner: &mut Scanner<D>,
        slot: usize,
        mut radius: f32,
        slots: &mut [u32],
        keyed: &mut Vec<Keyed>,
    ) -> (usize, u32) {
        let (eyes, found) = loop {
            radius = self.farthest.min(radius * 1.3 + 1e-3);
            let eyes = scanner.scan(slot, 1, radius);
            let found = scanner.list(0, slots);
            if found >= self.count || radius == self.farthest {
                break (eyes, found);
            }
        };
        scanner.work += 20 * found;
        keyed.clear();
        keyed.extend(slots[..found].iter().map(|&other| {
            let id = scanner.sorted.field(other as usize, Fields { dimensions: D }.id());
            (
                u64::from(squared(scanner, &eyes, |_| other).to_array()[0].to_bits()) << 32
                    | u64::from(id.to_bits()),
                other,
            )
        }));
        if found > self.count {
            keyed.select_nth_unstable(self.count);
            keyed.truncate(self.count);
        }
        keyed.sort_unstable();
        slots.iter_mut().zip(keyed.iter()).for_each(|(slot, keyed)| *slot = keyed.1);
        (keyed.len(), keyed.last().map_or(0, |last| (last.0 >> 32) as u32))
    }
}

impl Ranking {
    pub fn new() -> Self {
        Self {
            candidates: [[0; _]; _],
            found: [0; _],
            keys: [f32x4::ZERO; _],
            best: [f32x4::ZERO; _],
            unsure: 0,
        }
    }

    /// Orders what the last scan found, as far as the `count` nearest, by insertion with no branch on a distance.
    #[inline(never)]
    pub fn rank<const D: usize>(&mut self, scanner: &mut Scanner<D>, eyes: &Eyes<D>, count: usize) {
        for (lane, (candidates, found)) in self.candidates.iter_mut().zip(&mut self.found).enumerate() {
            *found = if lane < eyes.count { scanner.list(lane, candidates) } else { 0 };
        }
        let found = self.found.map(|found| if found < MOST_RANKED { found as i32 } else { 0 });
        let keys = &mut self.keys[..found.into_iter().fold(0, i32::max) as usize];
        let [nobody, distance_bits] =
            std::hint::black_box([f32x4::INFINITY, cast(u32x4::splat(DISTANCE_BITS))]);
        for (index, key) in keys.iter_mut().enumerate() {
            let (squared, index) =
                (squared(scanner, eyes, |lane| self.candidates[lane][index]), i32x4::splat(index as i32));
            *key = cast::<_, f32x4>(index.simd_lt(i32x4::from(found)))
                .select(squared & distance_bits | cast::<_, f32x4>(index), nobody);
        }
        // Each pass keeps the four least in registers, and leaves the others for the next.
        let wanted = count.min(keys.len()).min(MOST_RANKED - 1);
        for best in self.best.as_chunks_mut::<4>().0.iter_mut().take(wanted / 4 + 1) {
            let mut least = [nobody; 4];
            for key in keys.iter_mut() {
                for kept in &mut least {
                    (*kept, *key) = (at_most(*kept, *key), at_least(*kept, *key));
                }
            }
            *best = least;
        }
        let ties = self.best[..=wanted]
            .array_windows()
            .map(|&[a, b]| (a & distance_bits).simd_eq(b & distance_bits) & a.simd_lt(nobody));
        self.unsure = ties.fold(f32x4::ZERO, |any, tie| any | tie).to_bitmask();
        scanner.work += keys.len() * (10 + wanted);
    }

    /// Writes one animal's nearest, and gives what [`Nearest::learn`] takes. `None` if it must look again alone.
    #[inline(always)]
    pub fn take(
        &self,
        lane: usize,
        nearest: &Nearest,
        is_widest: bool,
        slots: &mut [u32],
    ) -> Option<(usize, u32)> {
        let (lane, mut last) = (lane % LANES, 0);
        let found = self.found[lane];
        if found >= MOST_RANKED || self.unsure >> lane & 1 == 1 || (found < nearest.count && !is_widest) {
            return None;
        }
        let kept = found.min(nearest.count);
        for (slot, best) in slots[..kept].iter_mut().zip(&self.best) {
            last = best.as_array()[lane].to_bits();
            *slot = self.candidates[lane][last as usize % MOST_RANKED];
        }
        Some((kept, last))
    }
}
