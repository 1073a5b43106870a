//! The flock's state, as one array a component.

use super::settings::Settings;
use crate::space::{Columns, LANES, Lanes, load, normal, store};
use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::ops::Range;
use wide::u32x4;

#[derive(Clone, Debug)]
pub(super) struct Boids {
    pub position: Columns,
    pub velocity: Columns,
    /// Sorting moves boids between slots; this stays with each. Padded like the columns.
    pub id: Vec<u32>,
}

/// Four boids, one in each lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Four<const D: usize> {
    pub position: Lanes<D>,
    pub velocity: Lanes<D>,
    pub heading: Lanes<D>,
    pub id: u32x4,
    /// How many lanes count. The rest hold whatever followed in the arrays.
    pub live: usize,
}

impl Boids {
    pub fn zeros(count: usize, dimensions: usize) -> Self {
        let columns = || Columns::zeros(count, dimensions);
        Self { position: columns(), velocity: columns(), id: vec![0; count + LANES] }
    }

    /// Boids spread evenly, heading every way.
    pub fn scattered(settings: &Settings, seed: u64) -> Self {
        let world = settings.world();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut boids = Self::zeros(settings.count, world.dimensions());
        for slot in 0..settings.count {
            let place = Vec3::new(rng.random(), rng.random(), rng.random());
            let mut heading = Vec3::ZERO;
            (0..world.dimensions()).for_each(|axis| heading[axis] = normal(&mut rng));
            boids.position.set(slot, place * world.size);
            boids.velocity.set(slot, heading.normalize_or(Vec3::X) * settings.speed);
            boids.id[slot] = slot as u32;
        }
        boids
    }

    pub fn len(&self) -> usize {
        self.position.len()
    }

    /// Fills `slots` with the boids of `source` that `order` names.
    pub fn gather(&mut self, source: &Self, order: &[u32], slots: Range<usize>) {
        self.position.gather(&source.position, order, slots.clone());
        self.velocity.gather(&source.velocity, order, slots.clone());
        for (id, &from) in self.id[slots.clone()].iter_mut().zip(&order[slots]) {
            *id = source.id[from as usize];
        }
    }

    #[inline(always)]
    pub fn load<const D: usize>(&self, first: usize, live: usize) -> Four<D> {
        let velocity = self.velocity.load(first);
        let heading = velocity.normalize_or(Lanes::splat(Vec3::X));
        Four { position: self.position.load(first), velocity, heading, id: load(&self.id, first), live }
    }

    /// Writes all four lanes. Storing in slot order overwrites the lanes that do not count.
    #[inline(always)]
    pub fn store<const D: usize>(&mut self, first: usize, four: &Four<D>) {
        self.position.store(first, four.position);
        self.velocity.store(first, four.velocity);
        store(&mut self.id, first, four.id.to_array());
    }
}
