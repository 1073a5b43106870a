//! The flock's arrays, one a component, and the same in cell order.

use super::settings::Settings;
use crate::space::{
    Budget, Columns, Grid, LANES, Lanes, Noise, Row, Sieve, World, first_lanes, load, normal, store,
};
use glam::Vec3;
use rand::{Rng, RngExt};
use std::ops::Range;
use wide::{f32x4, u32x4};

/// More than this many get their first headings four at a time, so that a restart does not hold the page up.
const MANY: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Boids {
    pub position: Columns,
    pub velocity: Columns,
    /// Sorting moves boids between slots; this stays with each. Padded like the columns.
    pub id: Vec<u32>,
}

/// Four boids of one row, one in each lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Four<const D: usize> {
    pub position: Lanes<D>,
    pub velocity: Lanes<D>,
    pub heading: Lanes<D>,
    pub id: u32x4,
    /// The slot of the first.
    pub slot: usize,
    /// How many lanes count. The rest hold whatever followed in the arrays.
    pub live: usize,
    pub row: Row,
}

impl<const D: usize> Four<D> {
    /// The least and the greatest x.
    #[inline(always)]
    pub fn span(&self) -> [f32; 2] {
        let xs = self.position.0[0];
        let xs = if self.live == LANES {
            xs
        } else {
            first_lanes(self.live).select(xs, xs.shuffle_consts::<0, 0, 0, 0>())
        };
        let fold = |pick: fn(f32x4, f32x4) -> f32x4| {
            let pairs = pick(xs, xs.shuffle_consts::<2, 3, 0, 1>());
            pick(pairs, pairs.shuffle_consts::<1, 0, 3, 2>()).to_array()[0]
        };
        [fold(crate::space::at_most), fold(crate::space::at_least)]
    }

    pub fn id(&self, lane: usize) -> usize {
        self.id.as_array()[lane] as usize
    }
}

/// A unit vector that is as likely to point any way.
pub(super) fn random_heading(world: World, rng: &mut impl Rng) -> Vec3 {
    let mut heading = Vec3::ZERO;
    (0..world.dimensions()).for_each(|axis| heading[axis] = normal(rng));
    heading.normalize_or(Vec3::X)
}

impl Boids {
    pub fn zeros(count: usize, dimensions: usize) -> Self {
        let columns = || Columns::zeros(count, dimensions);
        Self { position: columns(), velocity: columns(), id: vec![0; count + LANES] }
    }

    pub fn scattered(settings: &Settings, rng: &mut impl Rng) -> Self {
        let world = settings.world();
        let mut boids = Self::zeros(settings.count, world.dimensions());
        let noise = (settings.count > MANY).then(|| Noise::new(rng.random(), 0, 0));
        let mut four = Lanes::<3>::ZERO;
        for slot in 0..settings.count {
            if let Some(noise) = noise.as_ref().filter(|_| slot % LANES == 0) {
                let ids = u32x4::from_array([0, 1, 2, 3]) + u32x4::splat(slot as u32);
                let [x, y] = noise.direction(ids).0;
                four =
                    if world.dimensions() == 2 { Lanes([x, y, f32x4::ZERO]) } else { noise.direction(ids) };
            }
            // Boids fill the whole world evenly, or else a round cloud in its middle.
            let mut places = std::iter::repeat_with(|| {
                (Vec3::new(rng.random(), rng.random(), rng.random()) - 0.5) * world.size.min(Vec3::ONE)
            });
            let place =
                places.find(|place| settings.start_spread == 1.0 || place.length() < 0.5).unwrap_or_default();
            let heading = if noise.is_some() { four.lane(slot % LANES) } else { random_heading(world, rng) };
            let heading = heading.lerp(Vec3::X, settings.start_order);
            boids.position.set(slot, (place * settings.start_spread + 0.5) * world.size);
            boids.velocity.set(slot, heading.normalize_or(Vec3::X) * settings.speed);
            boids.id[slot] = slot as u32;
        }
        boids
    }

    pub fn len(&self) -> usize {
        self.position.len()
    }

    pub fn ids(&self) -> &[u32] {
        &self.id[..self.len()]
    }

    pub fn heading(&self, slot: usize) -> Vec3 {
        self.velocity.get(slot).normalize_or(Vec3::X)
    }

    pub fn truncate(&mut self, count: usize) {
        self.position.truncate(count);
        self.velocity.truncate(count);
    }

    /// The last boid takes the slot.
    pub fn remove(&mut self, slot: usize) {
        let last = self.len() - 1;
        self.position.set(slot, self.position.get(last));
        self.velocity.set(slot, self.velocity.get(last));
        self.id[slot] = self.id[last];
        self.truncate(last);
    }

    /// Writes all four lanes. Storing in slot order overwrites the lanes that do not count.
    #[inline(always)]
    pub fn store<const D: usize>(&mut self, four: &Four<D>) {
        self.position.store(four.slot, four.position);
        self.velocity.store(four.slot, four.velocity);
        store(&mut self.id, four.slot, four.id.to_array());
    }
}

/// A copy of the flock in cell order, which is what everyone decides from.
#[derive(Clone, Debug)]
pub(super) struct Sorted {
    pub grid: Grid,
    /// Empty in the plane, where too few candidates are out of reach for it to pay.
    pub sieve: Sieve,
    /// Padded, like `packed`, so that four can be loaded from any slot on.
    pub id: Vec<u32>,
    /// Each boid's position and velocity side by side, so that a search needs only one pointer.
    packed: Vec<f32>,
    dimensions: usize,
    copied: usize,
    /// Blocks of eight that are in the sieve.
    rounded: usize,
}

impl Sorted {
    pub fn with_room_for(count: usize, dimensions: usize) -> Self {
        let (id, packed) = (vec![0; count + 2 * LANES], vec![0.0; 2 * dimensions * (count + 2 * LANES)]);
        let sieve = Sieve::with_room_for(if dimensions == 3 { count } else { 0 });
        Self { grid: Grid::default(), sieve, rounded: 0, id, packed, dimensions, copied: 0 }
    }

    /// Sorts in one go, outside a step. `None` if that would cost more than the budget.
    pub fn of(boids: &Boids, world: World, radius: f32, budget: &mut Budget) -> Option<Self> {
        budget.spend(40 * boids.len());
        (!budget.is_spent()).then(|| {
            let mut sorted = Self::with_room_for(boids.len(), world.dimensions());
            sorted.begin(boids, world, radius);
            sorted.advance(boids, &mut Budget::unlimited());
            sorted
        })
    }

    pub fn begin(&mut self, boids: &Boids, world: World, radius: f32) {
        self.grid.begin(world, radius, boids.len());
        self.sieve.begin(&self.grid, radius);
        (self.copied, self.rounded) = (0, 0);
    }

    /// Goes on sorting, and says whether it is done.
    pub fn advance(&mut self, source: &Boids, budget: &mut Budget) -> bool {
        if !self.grid.sort(&source.position, budget) {
            return false;
        }
        let total = source.len().div_ceil(LANES);
        let blocks = budget.take(&mut self.copied, total, 24);
        if self.dimensions == 2 {
            self.scatter::<2>(source, blocks)
        } else {
            self.scatter::<3>(source, blocks)
        }
        self.copied == total && (self.dimensions == 2 || self.fill_sieve(source.len(), budget))
    }

    /// Says whether it is done.
    #[inline(never)]
    fn fill_sieve(&mut self, count: usize, budget: &mut Budget) -> bool {
        let total = count.div_ceil(2 * LANES);
        let eights = self.packed.as_chunks::<{ 6 * LANES }>().0.as_chunks::<2>().0;
        for block in budget.take(&mut self.rounded, total, 8) {
            let positions = |four: &[f32; 6 * LANES]| {
                let [x, y, z, _] = f32x4::transpose([0, 1, 2, 3].map(|lane| load(four, 6 * lane)));
                Lanes([x, y, z])
            };
            self.sieve.store(block, [positions(&eights[block][0]), positions(&eights[block][1])]);
        }
        self.rounded == total
    }

    /// Copies blocks of four boids to their slots.
    #[inline(never)]
    fn scatter<const D: usize>(&mut self, source: &Boids, blocks: Range<usize>) {
        let packed = self.packed.as_chunks_mut::<D>().0.as_chunks_mut::<2>().0;
        let (ids, slots) = (&mut self.id[..packed.len()], self.grid.slots_of_points());
        for first in blocks.map(|block| block * LANES) {
            let vectors = [source.position.load::<D>(first).0, source.velocity.load::<D>(first).0];
            let rows = |skip: usize| f32x4::transpose(load(vectors.as_flattened(), skip));
            let (front, back, own_ids) =
                (rows(0), rows(2 * D - 4), load::<_, [u32; LANES]>(&source.id, first));
            for lane in 0..LANES {
                let Some(&slot) = slots.get(first + lane) else { break };
                let numbers = packed[slot as usize].as_flattened_mut();
                store(numbers, 0, front[lane].to_array());
                store(numbers, 2 * D - 4, back[lane].to_array());
                ids[slot as usize] = own_ids[lane];
            }
        }
    }

    /// Position and velocity, by slot.
    #[inline(always)]
    pub fn packed<const D: usize>(&self) -> &[[[f32; D]; 2]] {
        self.packed.as_chunks().0.as_chunks().0
    }

    fn vector(&self, index: usize) -> Vec3 {
        let components = &self.packed[index * self.dimensions..][..self.dimensions];
        Vec3::new(components[0], components[1], components.get(2).copied().unwrap_or(0.0))
    }

    pub fn position(&self, slot: usize) -> Vec3 {
        self.vector(2 * slot)
    }

    pub fn velocity(&self, slot: usize) -> Vec3 {
        self.vector(2 * slot + 1)
    }

    /// The boids from `slot` on, in a row that ends before `end`.
    #[inline(always)]
    pub fn four<const D: usize>(&self, row: Row, slot: usize, end: usize) -> Four<D> {
        // Each boid's first four numbers and its last four; in the plane they are the same.
        let numbers = &self.packed[2 * D * slot..][..2 * D * LANES];
        let columns =
            |first: usize| f32x4::transpose([0, 1, 2, 3].map(|lane| load(numbers, 2 * D * lane + first)));
        let (front, back) = (columns(0), columns(2 * D - 4));
        let (position, velocity) =
            (Lanes::from_fn(|axis| front[axis]), Lanes::from_fn(|axis| back[4 - D + axis]));
        let heading = velocity * (f32x4::ONE / velocity.length());
        Four { position, velocity, heading, id: load(&self.id, slot), slot, live: LANES.min(end - slot), row }
    }

    /// Everyone, in the same fours as a step takes them.
    pub fn fours<const D: usize>(&self) -> impl Iterator<Item = Four<D>> {
        let rows = (0..self.grid.row_count()).map(|number| self.grid.row(number));
        rows.flat_map(move |(row, slots)| {
            slots.clone().step_by(LANES).map(move |slot| self.four(row, slot, slots.end))
        })
    }

    /// Set where the next slot holds a boid at the very same place. Boids at one place share a
    /// cell, so they are in neighbouring slots whenever no third shares it too.
    #[inline(always)]
    pub fn twins<const D: usize>(&self, four: &Four<D>) -> f32x4 {
        let xs = four.position.0[0];
        if xs.simd_eq(xs.shuffle_consts::<1, 2, 3, 0>()).none()
            && xs.to_array()[3] != self.packed[2 * D * (four.slot + LANES)]
        {
            return f32x4::ZERO;
        }
        let fifth = Lanes::broadcast(&self.packed::<D>()[four.slot + LANES])[0];
        let last_lane = f32x4::from_bits(u32x4::from_array([0, 0, 0, u32::MAX]));
        let gap = Lanes::select(
            last_lane,
            fifth,
            Lanes::from_fn(|axis| four.position.0[axis].shuffle_consts::<1, 2, 3, 3>()),
        ) - four.position;
        gap.dot(gap).simd_eq(f32x4::ZERO)
    }
}
