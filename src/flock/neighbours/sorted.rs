//! The flock in the order of the grid's cells.

use crate::flock::boids::BoidX4;
use crate::space::{Boids, Budget, Grid, LANES, Lanes, Prefilter, Row, World, load, store};
use glam::Vec3;
use std::ops::Range;
use wide::{f32x4, u32x4};

/// A copy of the flock in cell order, which is what everyone decides from.
#[derive(Clone, Debug)]
pub(in crate::flock) struct Sorted {
    pub grid: Grid,
    /// Empty in the plane, where too few candidates are out of reach for it to pay.
    pub prefilter: Prefilter,
    /// Padded, like `packed`, so that four can be loaded from any slot on.
    pub id: Vec<u32>,
    /// Each boid's position and velocity side by side, so that a search needs only one pointer.
    packed: Vec<f32>,
    dimensions: usize,
    copied: usize,
    /// Blocks of eight that are in the prefilter.
    rounded: usize,
}

impl Sorted {
    pub fn with_room_for(count: usize, dimensions: usize) -> Self {
        let (id, packed) = (vec![0; count + 2 * LANES], vec![0.0; 2 * dimensions * (count + 2 * LANES)]);
        let prefilter = Prefilter::with_room_for(if dimensions == 3 { count } else { 0 });
        Self { grid: Grid::default(), prefilter, rounded: 0, id, packed, dimensions, copied: 0 }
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
        self.prefilter.begin(&self.grid, radius);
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
            self.prefilter.store(block, [positions(&eights[block][0]), positions(&eights[block][1])]);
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
    pub fn four<const D: usize>(&self, row: Row, slot: usize, end: usize) -> BoidX4<D> {
        // Each boid's first four numbers and its last four; in the plane they are the same.
        let numbers = &self.packed[2 * D * slot..][..2 * D * LANES];
        let columns =
            |first: usize| f32x4::transpose([0, 1, 2, 3].map(|lane| load(numbers, 2 * D * lane + first)));
        let (front, back) = (columns(0), columns(2 * D - 4));
        let (position, velocity) =
            (Lanes::from_fn(|axis| front[axis]), Lanes::from_fn(|axis| back[4 - D + axis]));
        let heading = velocity * (f32x4::ONE / velocity.length());
        BoidX4 {
            position,
            velocity,
            heading,
            id: load(&self.id, slot),
            slot,
            live: LANES.min(end - slot),
            row,
        }
    }

    /// Everyone, in the same fours as a step takes them.
    pub fn fours<const D: usize>(&self) -> impl Iterator<Item = BoidX4<D>> {
        let rows = (0..self.grid.row_count()).map(|number| self.grid.row(number));
        rows.flat_map(move |(row, slots)| {
            slots.clone().step_by(LANES).map(move |slot| self.four(row, slot, slots.end))
        })
    }

    /// Set where the next slot holds a boid at the very same place. Boids at one place share a
    /// cell, so they are in neighbouring slots whenever no third shares it too.
    #[inline(always)]
    pub fn twins<const D: usize>(&self, four: &BoidX4<D>) -> f32x4 {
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
