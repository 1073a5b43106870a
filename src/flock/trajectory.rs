//! The flock's own tracks, as a table that reads back with the same metrics.

use super::models::{Model, with_model};
use super::scene::Flock;
use crate::files::OWN_HEADER;
use crate::scene::Scene;
use glam::Vec3;
use std::fmt::Write;

impl Flock {
    /// A row for each animal, after the header at step 0. The species that the metrics are of comes first.
    pub(super) fn trajectory_rows(&self, step: u64) -> String {
        let (state, boids) = (&self.state, &self.state.boids);
        let mut text = if step == 0 { format!("{OWN_HEADER}\n") } else { String::new() };
        let time = (step as f64 * self.time_step() * 1e6).round() / 1e6;
        let mut write = |id: usize, species: &str, position: Vec3, velocity: Vec3| {
            let ([x, y, z], [vx, vy, vz]) = (position.to_array(), velocity.to_array());
            writeln!(text, "{time},{id},{species},{x},{y},{z},{vx},{vy},{vz}")
                .expect("a String takes every write");
        };
        let species: Vec<(&str, usize)> = match self.population() {
            Some(population) => {
                let names = population.program().species.iter().map(|species| &*species.name);
                names.zip(population.counts().iter().copied()).collect()
            }
            None => {
                let measured = with_model!(&self.model, model => model.measured());
                vec![("boid", measured.unwrap_or(boids.len())), ("other", boids.len())]
            }
        };
        let names = species.into_iter().flat_map(|(name, count)| std::iter::repeat_n(name, count));
        for (slot, (&id, name)) in boids.ids().iter().zip(names).enumerate() {
            write(id as usize, name, boids.position.get(slot), boids.velocity.get(slot));
        }
        let speed = state.settings.speed * state.settings.predator_speed;
        for (id, predator) in (state.settings.count..).zip(state.hunters()) {
            write(id, "predator", predator.position, predator.heading * speed);
        }
        text
    }
}
