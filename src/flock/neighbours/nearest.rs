//! Topological neighbours: the k nearest in view, however far.
//!
//! Most candidates are out of reach of all four boids, so a broad phase lists the rest, and only those are
//! ranked and summed. The list keeps the order of a full search, and so do the sums' roundings.

use super::sorted::Sorted;
use super::view::FieldOfView;
use crate::flock::boids::BoidX4;
use crate::flock::settings::MOST_NEAREST;
use crate::space::{Lanes, Reach, World, at_least, at_most, first_lanes};
use glam::Vec3;
use wide::f32x4;

const CAPACITY: usize = 256;

/// The smallest squared distances so far, in order.
struct Ranking([f32x4; MOST_NEAREST], usize);

impl Ranking {
    fn new(count: usize) -> Self {
        Self([f32x4::INFINITY; MOST_NEAREST], count)
    }

    #[inline(always)]
    fn add(&mut self, mut squared: f32x4) {
        for kept in &mut self.0[..self.1] {
            (*kept, squared) = (at_most(*kept, squared), at_least(*kept, squared));
        }
    }

    fn last(&self) -> f32x4 {
        self.0[self.1 - 1]
    }
}

pub(super) struct Search<'a, const D: usize> {
    pub four: &'a BoidX4<D>,
    pub all: &'a Sorted,
    pub world: World,
    pub view: &'a FieldOfView,
    pub count: usize,
    /// The work done, as a number of boids tested.
    pub tested: usize,
}

/// Slots among which are all the neighbours of four boids.
pub(super) struct Candidates {
    slots: [u32; CAPACITY],
    len: usize,
}

impl Candidates {
    pub const NONE: Self = Self { slots: [0; CAPACITY], len: 0 };

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.slots[..self.len].iter().map(|&slot| slot as usize)
    }

    /// Keeps a slot if any lane of `mask` is set, with no branch.
    #[inline(always)]
    fn add(&mut self, len: usize, slot: usize, mask: f32x4) -> usize {
        self.slots[len % CAPACITY] = slot as u32;
        len + ((mask.to_bitmask() as usize + 15) >> 4)
    }
}

impl<const D: usize> Search<'_, D> {
    /// Offsets must round alike in every pass, or the last neighbour could drop out. So none is shifted.
    #[inline(always)]
    pub fn offset(&self, slot: usize) -> Lanes<D> {
        let offset = Lanes::broadcast(&self.all.packed()[slot])[0] - self.four.position;
        if self.world.wraps { offset.shortest(Lanes::splat(self.world.size)) } else { offset }
    }

    /// Gives the squared distance to each lane's last neighbour, and lists the neighbours. `None` where there
    /// are too many candidates, or the search would go round the world.
    #[inline(never)]
    pub fn nearby(&mut self, mut radius: f32, found: &mut Candidates) -> Option<f32x4> {
        let live = first_lanes(self.four.live);
        // A lane that has its neighbours, or no boid, looks no farther.
        let mut limit = live.select(f32x4::INFINITY, -f32x4::ONE);
        loop {
            let bound = at_most(limit, f32x4::splat(radius * radius));
            self.broad_phase(radius, bound, found)?;
            let mut ranking = Ranking::new(self.count);
            for slot in found.slots() {
                let (squared, in_view) = self.view.look(self.four, slot, self.offset(slot));
                ranking.add(in_view.select(squared, f32x4::INFINITY));
            }
            self.tested += 4 * found.len;
            limit = at_most(limit, ranking.last());
            if limit.simd_le(bound).all() {
                found.len = (0..found.len).fold(0, |len, index| {
                    let slot = found.slots[index] as usize;
                    found.add(len, slot, self.offset(slot).dot(self.offset(slot)).simd_le(limit))
                });
                return Some(limit);
            }
            radius = Some(radius * 1.5).filter(|&wider| wider < self.world.size.max_element())?;
        }
    }

    /// Lists those within `bound`, the square of a distance of at most `radius`.
    #[inline(always)]
    fn broad_phase(&mut self, radius: f32, bound: f32x4, found: &mut Candidates) -> Option<()> {
        let (four, grid, packed) = (self.four, &self.all.grid, self.all.packed::<D>());
        let (reach, mut len, mut tested) = (grid.reach(radius), 0, 0);
        grid.is_local(four.span(), reach).then_some(())?;
        grid.slices(
            four.row,
            four.span(),
            reach,
            #[inline(always)]
            |slots, shift| {
                tested += 2 + slots.len();
                if shift != Vec3::ZERO {
                    return slots.for_each(|slot| {
                        let offset = self.offset(slot);
                        len = found.add(len, slot, offset.dot(offset).simd_le(bound));
                    });
                }
                for (slot, other) in slots.clone().zip(&packed[slots]) {
                    let offset = Lanes::broadcast(other)[0] - four.position;
                    len = found.add(len, slot, offset.dot(offset).simd_le(bound));
                }
            },
        );
        self.tested += tested / 2;
        (len < CAPACITY).then(|| found.len = len)
    }

    /// Widens the search until each lane has its neighbours, or there is nowhere left to look. Gives the
    /// squared distance to the last of them, and the reach that holds them.
    #[inline(never)]
    pub fn anywhere(&mut self, mut radius: f32) -> (f32x4, Reach) {
        let (four, grid, widest) = (self.four, &self.all.grid, self.world.size.length());
        let reach = |radius| grid.reach(radius).with_shortest(self.world.wraps);
        loop {
            let (mut ranking, mut tested) = (Ranking::new(self.count), 0);
            grid.slices(four.row, four.span(), reach(radius), |slots, _| {
                tested += 2 * slots.len();
                for slot in slots {
                    let (squared, in_view) = self.view.look(four, slot, self.offset(slot));
                    if (in_view & squared.simd_lt(ranking.last())).any() {
                        ranking.add(in_view.select(squared, f32x4::INFINITY));
                    }
                }
            });
            self.tested += tested;
            let limit = ranking.last();
            let needed =
                limit.to_array()[..four.live].iter().fold(0.0, |most: f32, &own| most.max(own)).sqrt();
            if needed <= radius || radius >= widest {
                return (limit, reach(needed.min(widest)));
            }
            radius = needed.min(radius * 2.5).min(widest);
        }
    }
}
