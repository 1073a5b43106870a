//! The population as the last step left it, copied by a counting sort into order of species and cell.

use super::cells::Cells;
use super::herd::slots_of;
use crate::program::kernel::QUAD;
use crate::program::limits::MOST_SPECIES;
use crate::space::{Boids, Budget, LANES, World};
use glam::Vec3;
use std::ops::Range;
use wide::f32x4;

/// A search reads this many coordinates at a time.
pub(super) const WIDTH: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Sorted {
    pub cells: [Cells; MOST_SPECIES],
    /// Once sorted, cell `c` holds the slots `starts[c]..starts[c + 1]`.
    pub starts: Vec<u32>,
    /// Padded, so that [`WIDTH`] can be read from any slot on.
    pub coordinates: [Vec<f32>; 3],
    /// Each animal's fields side by side, in `quads` vectors.
    pub rows: Vec<f32x4>,
    pub quads: usize,
    /// For each animal, its cell while counting, and then its slot.
    places: Vec<u32>,
    counted: usize,
    summed: usize,
    placed: usize,
}

impl Sorted {
    /// `radius` says how far most searches among a species go.
    pub fn begin(&mut self, world: World, counts: &[usize], fields: usize, radius: impl Fn(usize) -> f32) {
        let (total, mut end) = (counts.iter().sum::<usize>(), 0);
        for (species, &count) in counts.iter().enumerate() {
            self.cells[species] = Cells::new(world, radius(species), count, end);
            end = self.cells[species].end();
        }
        self.starts.clear();
        self.starts
            .reserve(2 + counts.iter().map(|&count| Cells::most(count, world.dimensions())).sum::<usize>());
        self.starts.resize(end + 2, 0);
        self.coordinates[..world.dimensions()].iter_mut().for_each(|axis| axis.resize(total + WIDTH, 0.0));
        self.quads = fields.div_ceil(QUAD);
        self.rows.resize(total * self.quads, f32x4::ZERO);
        self.places.resize(total + LANES, 0);
        (self.counted, self.summed, self.placed) = (0, 0, 0);
    }

    /// Goes on sorting, and says whether it is done. Animals of one cell keep their order.
    pub fn advance<const D: usize>(
        &mut self,
        boids: &Boids,
        columns: &[Vec<f32>],
        counts: &[usize],
        budget: &mut Budget,
    ) -> bool {
        let animals = budget.take(&mut self.counted, boids.len(), 5);
        for species in 0..counts.len() {
            let own = slots_of(counts, species);
            self.count::<D>(boids, species, own.start.max(animals.start)..own.end.min(animals.end));
        }
        if self.counted < boids.len() {
            return false;
        }
        // The counts sit two places up: summing makes `starts[c + 1]` the start of cell `c`, and placing the
        // animals then moves it on to that cell's end.
        let cells = budget.take(&mut self.summed, self.starts.len(), 1);
        let mut total = cells.start.checked_sub(1).map_or(0, |last| self.starts[last]);
        for start in &mut self.starts[cells] {
            total += *start;
            *start = total;
        }
        if self.summed < self.starts.len() {
            return false;
        }
        let animals = budget.take(&mut self.placed, boids.len(), 8 + 5 * self.quads);
        // In short runs, so that a row is still in the cache for its next quad.
        for first in animals.clone().step_by(256) {
            self.place::<D>(boids, columns, first..animals.end.min(first + 256));
        }
        self.placed == boids.len()
    }

    #[inline(never)]
    fn count<const D: usize>(&mut self, boids: &Boids, species: usize, animals: Range<usize>) {
        let cells = self.cells[species];
        for first in animals.clone().step_by(LANES) {
            self.places[first..first + LANES].copy_from_slice(&cells.of(boids.position.load::<D>(first).0));
        }
        for &cell in self.places.get(animals).unwrap_or_default() {
            self.starts[cell as usize + 2] += 1;
        }
    }

    #[inline(never)]
    fn place<const D: usize>(&mut self, boids: &Boids, columns: &[Vec<f32>], animals: Range<usize>) {
        let slots = &mut self.places[animals.clone()];
        for place in slots.iter_mut() {
            let slot = &mut self.starts[*place as usize + 1];
            (*place, *slot) = (*slot, *slot + 1);
        }
        let field = |field: usize| {
            let column = match field / D {
                0 => boids.position.axis(field),
                1 => boids.velocity.axis(field - D),
                _ if field == 2 * D => bytemuck::cast_slice(&boids.id),
                _ => &columns[(field - 2 * D - 1).min(columns.len() - 1)],
            };
            &column[animals.start..][..slots.len()]
        };
        for (axis, coordinates) in self.coordinates[..D].iter_mut().enumerate() {
            slots
                .iter()
                .zip(field(axis))
                .for_each(|(&slot, &coordinate)| coordinates[slot as usize] = coordinate);
        }
        for quad in 0..self.quads {
            let (rows, quads, first) = (&mut self.rows[..], self.quads, QUAD * quad);
            let (a, b, c, d) = (field(first), field(first + 1), field(first + 2), field(first + 3));
            for (index, &slot) in slots.iter().enumerate() {
                rows[slot as usize * quads + quad] = [a[index], b[index], c[index], d[index]].into();
            }
        }
    }

    /// The slot of the animal that has this index in the scene's arrays.
    pub fn slot_of(&self, animal: usize) -> usize {
        self.places[animal] as usize
    }

    #[inline(always)]
    pub fn fields(&self, slot: usize) -> &[f32] {
        bytemuck::cast_slice(&self.rows[slot * self.quads..][..self.quads])
    }

    /// Position and velocity.
    #[inline(always)]
    pub fn motion<const D: usize>(&self, slot: usize) -> [Vec3; 2] {
        let fields = &self.fields(slot)[..2 * D];
        [0, D].map(|first| {
            Vec3::new(fields[first], fields[first + 1], if D == 3 { fields[first + 2] } else { 0.0 })
        })
    }
}
