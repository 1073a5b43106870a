//! The population as the last step left it, copied by a counting sort into order of species and cell.

use super::cells::Cells;
use super::herd::slots_of;
use crate::program::kernel::QUAD;
use crate::program::limits::MOST_SPECIES;
use crate::space::{Boids, Budget, LANES, World};
use glam::Vec3;
use std::ops::Range;
use wide::f32x4;

#[derive(Clone, Debug, Default)]
pub(super) struct Sorted {
    pub cells: [Cells; MOST_SPECIES],
    /// Once sorted, cell `c` holds the slots `starts[c]..starts[c + 1]`.
    pub starts: Vec<u32>,
    /// Padded, so that four can be read from any slot on.
    pub coordinates: [Vec<f32>; 3],
    /// Each animal's first four fields side by side, then each one's next four, and so on.
    pub quads: Vec<Vec<f32x4>>,
    /// For each animal, its cell while counting, and then its slot.
    places: Vec<u32>,
    counted: usize,
    summed: usize,
    placed: usize,
}

/// One quad of four slots, as four fields in lanes. A slot that does not exist gives any values.
#[inline(always)]
pub(super) fn gather(quads: &[f32x4], slot: impl Fn(usize) -> u32) -> [f32x4; QUAD] {
    let last = quads.len().checked_sub(1).expect("somebody is looking");
    let quad = |lane: usize| quads[last.min(slot(lane) as usize)];
    f32x4::transpose([quad(0), quad(1), quad(2), quad(3)])
}

impl Sorted {
    pub fn make_room(&mut self, count: usize, fields: usize, dimensions: usize) {
        self.starts.reserve(2 + MOST_SPECIES + Cells::most(count, dimensions));
        self.coordinates[..dimensions].iter_mut().for_each(|axis| axis.reserve(count + LANES));
        self.quads.resize(fields.div_ceil(QUAD), Vec::new());
        self.quads.iter_mut().for_each(|quads| quads.reserve(count));
        self.places.reserve(count + LANES);
    }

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
        self.coordinates[..world.dimensions()].iter_mut().for_each(|axis| axis.resize(total + LANES, 0.0));
        self.quads.resize(fields.div_ceil(QUAD), Vec::new());
        self.quads.iter_mut().for_each(|quads| quads.resize(total, f32x4::ZERO));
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
        let animals = budget.take(&mut self.placed, boids.len(), 8 + 5 * self.quads.len());
        // In short runs, so that their slots are still in the cache for each quad.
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
        for (first, quads) in (0..).step_by(QUAD).zip(&mut self.quads) {
            let quads = &mut quads[..];
            let (a, b, c, d) = (field(first), field(first + 1), field(first + 2), field(first + 3));
            for (index, &slot) in slots.iter().enumerate() {
                quads[slot as usize] = [a[index], b[index], c[index], d[index]].into();
            }
        }
    }

    /// The slot of the animal that has this index in the scene's arrays.
    pub fn slot_of(&self, animal: usize) -> usize {
        self.places[animal] as usize
    }

    #[inline(always)]
    pub fn field(&self, slot: usize, field: usize) -> f32 {
        self.quads[field / QUAD][slot].as_array()[field % QUAD]
    }

    /// Position and velocity.
    #[inline(always)]
    pub fn motion<const D: usize>(&self, slot: usize) -> [Vec3; 2] {
        let ([a, b, c, d], [e, f, ..]) = (self.quads[0][slot].to_array(), self.quads[1][slot].to_array());
        if D == 2 {
            [Vec3::new(a, b, 0.0), Vec3::new(c, d, 0.0)]
        } else {
            [Vec3::new(a, b, c), Vec3::new(d, e, f)]
        }
    }
}
