//! Where each animal's nearest neighbour lies, as seen from above with the animal heading up the map.

use super::sample::Sample;
use crate::flock::neighbours::Vision;
use crate::space::Budget;
use glam::{Vec2, Vec3};

/// Cells along each side.
const SIDE: usize = 25;
/// From the middle to an edge. Lengths are in each moment's mean distance to the nearest neighbour, so that
/// any two maps can be compared.
const REACH: usize = 2;

#[derive(Clone, Debug)]
pub(in crate::flock) struct NeighbourMap {
    /// Row by row from the front, and from left to right.
    counts: Vec<u64>,
    /// With those whose neighbour lay beyond the map.
    animals: u64,
}

impl NeighbourMap {
    pub fn new() -> Self {
        Self { counts: vec![0; SIDE * SIDE], animals: 0 }
    }

    pub fn add(&mut self, sample: &Sample, budget: &mut Budget) -> Option<()> {
        let (world, count) = (sample.world, sample.boids.len());
        (count > 1).then_some(())?;
        let up = if world.dimensions() == 2 { Vec3::Z } else { Vec3::Y };
        // To the right and behind, and the whole distance.
        let mut places = vec![(Vec2::ZERO, 0.0); count];
        sample.pairs(Vision::nearest_all_round(world, sample.spacing), budget, |boids, own, _, offset| {
            let ahead = boids.velocity(own).normalize_or(Vec3::X);
            let right = ahead.cross(up).normalize_or(Vec3::X);
            places[own] = (Vec2::new(offset.dot(right), -offset.dot(ahead)), f64::from(offset.length()));
        })?;
        let usual = places.iter().map(|own| own.1).sum::<f64>() / count as f64;
        (usual > 0.0).then_some(())?;
        for (place, _) in places {
            let cell = (place / (REACH as f32 * usual as f32) + 1.0) * (SIDE as f32 / 2.0);
            if cell.cmpge(Vec2::ZERO).all() && cell.cmplt(Vec2::splat(SIDE as f32)).all() {
                self.counts[cell.y as usize * SIDE + cell.x as usize] += 1;
            }
        }
        self.animals += count as u64;
        Some(())
    }

    pub fn csv(&self) -> String {
        let middle = |cell: usize| (2.0 * cell as f64 + 1.0 - SIDE as f64) * REACH as f64 / SIDE as f64;
        let row = |(cell, &count): (usize, &u64)| {
            let (right, ahead) = (middle(cell % SIDE), middle(SIDE - 1 - cell / SIDE));
            format!("{right},{ahead},{}\n", count as f64 / self.animals as f64)
        };
        let cells = self.counts.iter().enumerate().filter(|_| self.animals > 0);
        cells.map(row).fold("right,ahead,share\n".into(), |all, row| all + &row)
    }
}
