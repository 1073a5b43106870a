//! The k nearest: a search as wide as the last animals needed, and then a selection among the few that it finds.

use super::broad_phase::{BroadPhase, MOST_CANDIDATES};
use super::scan::{Eyes, Scanner};
use super::sorted::gather;
use crate::program::graph::Fields;
use crate::space::{LANES, Lanes, at_least, at_most, constants, spread};
use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

/// Up to this many of the nearest are ranked in lanes.
const MOST_RANKED: usize = 64;
/// A candidate's index takes the other bits of its squared distance.
const KEY_BITS: u32 = !(MOST_CANDIDATES as u32 - 1);
/// Those bits of a squared distance that size the next step's cells.
const DISTANCE_BITS: u32 = !63;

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
    broad_phase: BroadPhase,
    /// How many of them each animal sees.
    found: [i32; LANES],
    keys: [f32x4; MOST_CANDIDATES],
    /// The least keys, in order, and the next after them.
    best: [f32x4; MOST_RANKED + 1],
    /// The squared distance to the last that is wanted.
    last: f32x4,
    /// The lanes that had too many candidates, or where two may be in the wrong order.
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
            let eyes = scanner.group(slot, 1, radius);
            scanner.scan(&eyes, radius);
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
            broad_phase: BroadPhase::new(),
            found: [0; _],
            keys: [f32x4::ZERO; _],
            best: [f32x4::ZERO; _],
            last: f32x4::ZERO,
            unsure: 0,
        }
    }

    /// Orders those whom the animals see, as far as the `count` nearest, by insertion with no branch on a distance.
    #[inline(never)]
    pub fn rank<const D: usize>(
        &mut self,
        scanner: &mut Scanner<D>,
        eyes: &Eyes<D>,
        radius: f32,
        count: usize,
    ) {
        let listed = self.broad_phase.list(scanner, eyes, radius);
        let Some(listed) = listed.filter(|&listed| listed.min(count) <= MOST_RANKED) else {
            self.unsure = u32::MAX;
            return;
        };
        let (candidates, keys) = (&self.broad_phase.candidates, &mut self.keys[..listed]);
        let ([nobody], [key_bits, one]) = (constants!(f32x4: f32::INFINITY), constants!(u32x4: KEY_BITS, 1));
        let (key_bits, limit): (f32x4, _) = (cast(key_bits), f32x4::splat(radius * radius));
        let own = u32x4::splat(eyes.first as u32) + u32x4::from([0, 1, 2, 3]);
        let (places, mut index, mut found) = (&scanner.sorted.quads[0][..], u32x4::ZERO, i32x4::ZERO);
        for (key, &slot) in keys.iter_mut().zip(candidates) {
            let other = spread(places[slot as usize]);
            let offset = Lanes::<D>::from_fn(|axis| other[axis]) - eyes.position;
            let offset = if eyes.crosses != 0 { offset.shortest(scanner.size) } else { offset };
            let (squared, is_own) = (offset.dot(offset), own.simd_eq(u32x4::splat(slot)));
            let sees = scanner.in_view(eyes, offset, squared.simd_le(limit) & !cast::<_, f32x4>(is_own));
            *key = sees.select(squared & key_bits | cast::<_, f32x4>(index), nobody);
            // A set mask is -1 as an integer.
            (index, found) = (index + one, found - cast::<_, i32x4>(sees));
        }
        // Each pass keeps the four least in registers, and leaves the others for the next.
        let wanted = count.min(listed);
        for first in (0..wanted).step_by(4) {
            let ([mut a, mut b, mut c, mut d], mut next) = ([nobody; 4], nobody);
            for key in keys.iter_mut() {
                let insert =
                    |kept: &mut f32x4, key| at_least(std::mem::replace(kept, at_most(*kept, key)), key);
                *key = insert(&mut d, insert(&mut c, insert(&mut b, insert(&mut a, *key))));
                next = at_most(next, *key);
            }
            self.best[first..first + 5].copy_from_slice(&[a, b, c, d, next]);
        }
        let ties = self.best[..=wanted]
            .array_windows()
            .map(|&[a, b]| (a & key_bits).simd_eq(b & key_bits) & a.simd_lt(nobody));
        self.unsure = ties.fold(f32x4::ZERO, |any, tie| any | tie).to_bitmask();
        let last: [u32; LANES] = cast(self.best[wanted.saturating_sub(1)]);
        self.last = squared(scanner, eyes, |lane| candidates[last[lane] as usize % MOST_CANDIDATES]);
        self.found = found.to_array();
        scanner.work += listed * (8 + wanted);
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
        let (lane, found) = (lane % LANES, self.found[lane % LANES] as usize);
        if self.unsure >> lane & 1 == 1 || (found < nearest.count && !is_widest) {
            return None;
        }
        let kept = found.min(nearest.count);
        for (slot, best) in slots[..kept].iter_mut().zip(&self.best) {
            *slot = self.broad_phase.candidates[best.as_array()[lane].to_bits() as usize % MOST_CANDIDATES];
        }
        Some((kept, if kept == 0 { 0 } else { self.last.as_array()[lane].to_bits() }))
    }
}
