//! Where each animal of a flock is, and how it moves.

use super::lanes::{Columns, LANES};
use glam::Vec3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Boids {
    pub position: Columns,
    pub velocity: Columns,
    /// Sorting moves boids between slots; this stays with each. Padded like the columns.
    pub id: Vec<u32>,
}

impl Boids {
    pub fn zeros(count: usize, dimensions: usize) -> Self {
        let columns = || Columns::zeros(count, dimensions);
        Self { position: columns(), velocity: columns(), id: vec![0; count + LANES] }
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

    /// Boids that this adds have any values.
    pub fn resize(&mut self, count: usize, dimensions: usize) {
        self.position.resize(count, dimensions);
        self.velocity.resize(count, dimensions);
        self.id.resize(count + LANES, 0);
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
}
