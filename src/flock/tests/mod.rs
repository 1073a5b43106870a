//! The flock against brute force and configurations with known answers.

mod extremes;
mod formula;
mod gpu;
mod metrics;
mod neighbours;
mod obstacles;
mod prey;
mod program;
mod program_presets;
mod roles;
mod rules;
mod shape;
mod starlings;
mod troop;
mod usage;

use super::settings::Settings;
use super::*;
use crate::scene::{Layout, Scene, Setup, StateHash};
use crate::space::Budget;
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

/// A [`Mind`], in vectors.
struct Shown {
    next_velocity: Vec3,
    steering: Vec3,
    names: Vec<String>,
    forces: Vec<Vec3>,
    /// Each neighbour's offset, and a bit for each rule that counts it.
    neighbours: Vec<(Vec3, u32)>,
}

impl Shown {
    fn force(&self, name: &str) -> Vec3 {
        self.forces[self.names.iter().position(|own| own == name).unwrap()]
    }
}

fn unlimited() -> Budget {
    Budget::unlimited()
}

impl Flock {
    fn metric(&self, name: &str) -> f64 {
        self.measure(&[name], &mut unlimited())[0].unwrap()
    }

    fn shown(&self, id: usize) -> Shown {
        let mind = self.mind(id as u32, &mut unlimited()).unwrap();
        let bits = |rules: [bool; 3]| (0..3).map(|rule| u32::from(rules[rule]) << rule).sum();
        Shown {
            next_velocity: mind.next_velocity.into(),
            steering: mind.steering.into(),
            names: mind.forces.iter().map(|force| force.name.clone()).collect(),
            forces: mind.forces.iter().map(|force| force.vector.into()).collect(),
            neighbours: mind
                .neighbours
                .iter()
                .map(|other| (other.offset.into(), bits(other.rules)))
                .collect(),
        }
    }

    /// Attaches a formula or a policy, to a flock that was made from these pairs and marks.
    fn attach(&mut self, pairs: &str, marks: &str, name: &'static str, text: &str) {
        let attachment = INFO.attachment(name).unwrap().read(text).unwrap().unwrap();
        let (values, layout) =
            (values(&INFO, &format!("{pairs}&count={}", self.state.settings.count)), layout(marks));
        self.configure(&Setup {
            attachments: &[(name, attachment)].into(),
            ..Setup::new(&INFO, &values, &layout, 1)
        });
    }

    /// Position and velocity.
    fn boid(&self, id: usize) -> (Vec3, Vec3) {
        let boids = &self.state.boids;
        let slot = boids.ids().iter().position(|&own| own as usize == id).unwrap();
        (boids.position.get(slot), boids.velocity.get(slot))
    }
}
