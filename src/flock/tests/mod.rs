//! The flock against brute force and configurations with known answers.

mod extremes;
mod formula;
mod metrics;
mod neighbours;
mod obstacles;
mod roles;
mod rules;
mod troop;

use super::*;
use crate::scene::Layout;
use crate::testing::{run_steps, seeded, values};
use glam::Vec3;
use proptest::prelude::*;

fn layout(text: &str) -> Layout {
    Layout::read(text, INFO.marks).unwrap()
}

fn flock_with(pairs: &str, marks: &str, seed: u64) -> Flock {
    Flock::new(&Setup::new(&INFO, &values(&INFO, pairs), &layout(marks), seed))
}

/// A flock of exactly these positions and headings, with ids in this order.
fn arranged(pairs: &str, marks: &str, boids: &[(Vec3, Vec3)]) -> Flock {
    let mut flock = flock_with(&format!("{pairs}&count={}", boids.len()), marks, 1);
    let state = &mut flock.state;
    for (slot, &(position, heading)) in boids.iter().enumerate() {
        state.boids.position.set(slot, state.settings.world().wrap(position));
        state.boids.velocity.set(slot, heading.normalize() * state.settings.speed);
    }
    flock
}

fn flat(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

/// What the page shows of one boid.
struct Mind {
    next_velocity: Vec3,
    steering: Vec3,
    pulls: Vec<Vec3>,
    /// Each neighbour's offset, and a bit for each rule that counts it.
    neighbours: Vec<(Vec3, u32)>,
}

impl Flock {
    fn metric(&self, name: &str) -> f64 {
        self.measure(&[name], &mut Budget::unlimited())[0].unwrap()
    }

    fn ask(&self, name: &str) -> Vec<f32> {
        self.probe(name, &[], &mut Budget::unlimited())
    }

    fn mind(&self, id: usize) -> Mind {
        let numbers = self.probe("mind", &[id as f32], &mut Budget::unlimited());
        let (vectors, neighbours) = numbers[9..].split_at(3 * (4 + decide::PULLS));
        let vectors: Vec<Vec3> = vectors.chunks(3).map(Vec3::from_slice).collect();
        let neighbours = neighbours.chunks(4).map(|own| (Vec3::from_slice(own), own[3] as u32)).collect();
        Mind { next_velocity: vectors[2], steering: vectors[3], pulls: vectors[4..].into(), neighbours }
    }

    /// Position and velocity.
    fn boid(&self, id: usize) -> (Vec3, Vec3) {
        let boids = &self.state.boids;
        let slot = boids.ids().iter().position(|&own| own as usize == id).unwrap();
        (boids.position.get(slot), boids.velocity.get(slot))
    }
}
