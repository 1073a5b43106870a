mod agreement;
pub(super) mod generate;
mod language;
mod life;
mod manual;
mod mistakes;
mod scalar;
mod threads;

use super::{Population, Program, ProgramTrace, Setting, Terrain};
use crate::space::{Boids, Budget, World};
use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

/// No obstacles, and a zone wherever x is under 10.
struct Open;

impl Terrain for Open {
    fn has_obstacles(&self) -> bool {
        false
    }

    fn obstacle(&self, _: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    fn avoidance(&self, _: Vec3, _: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    fn travel(&self, _: Vec3, _: Vec3) -> Option<(Vec3, Vec3)> {
        None
    }

    fn way_out(&self, position: Vec3) -> Vec3 {
        position
    }

    fn in_zone(&self, position: Vec3) -> bool {
        position.x < 10.0
    }
}

const PLANE: World = World { size: Vec3::new(40.0, 30.0, 0.0), wraps: true };
const SPACE: World = World { size: Vec3::new(20.0, 15.0, 18.0), wraps: true };

/// The least of a scene that can run a program.
#[derive(Clone)]
struct Sandbox {
    world: World,
    step: u64,
    sliders: Vec<f32>,
    boids: Boids,
    population: Population,
}

fn compile(text: &str) -> Arc<Program> {
    Arc::new(
        Program::compile(text)
            .unwrap_or_else(|fault| panic!("line {}: {}\n{text}", fault.line, fault.message)),
    )
}

fn setting(world: World, step: u64, sliders: &[f32]) -> Setting<'_> {
    Setting {
        world,
        seed: 7,
        step,
        time_step: 1.0 / 16.0,
        count: 50,
        speed: 6.0,
        sight: 5.0,
        agility: 9.0,
        slowest: 0.5,
        sliders,
        target: Some(world.size * 0.9),
        pointer: None,
        pressed: false,
        terrain: &Open,
    }
}

impl Sandbox {
    fn new(text: &str, world: World) -> Self {
        let (program, rng) = (compile(text), &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let sliders = Vec::from_iter(program.sliders.iter().map(|slider| slider.start));
        let mut population = Population::new(program, &setting(world, 0, &sliders));
        let mut boids = Boids::zeros(population.len(), world.dimensions());
        for slot in 0..boids.len() {
            let [place, way] = [(); 2].map(|()| Vec3::new(rng.random(), rng.random(), rng.random()));
            boids.position.set(slot, place * world.size);
            boids.velocity.set(slot, way - 0.5);
            boids.id[slot] = slot as u32;
        }
        population.start(&mut boids, &setting(world, 0, &sliders));
        Self { world, step: 0, sliders, boids, population }
    }

    /// Takes a step in slices of so many operations, and gives their number.
    fn step_in_slices(&mut self, operations: u64) -> usize {
        let setting = setting(self.world, self.step, &self.sliders);
        self.step += 1;
        (1..)
            .find(|_| self.population.advance(&mut self.boids, &setting, &mut Budget::new(operations)))
            .unwrap()
    }

    fn after(mut self, steps: usize) -> Self {
        (0..steps).for_each(|_| _ = self.step_in_slices(u64::MAX));
        self
    }

    fn trace(&self, id: u32) -> ProgramTrace {
        let setting = setting(self.world, self.step, &self.sliders);
        self.population.trace(&self.boids, &setting, id, &mut Budget::unlimited()).unwrap()
    }

    fn slot(&self, id: u32) -> usize {
        self.boids.ids().iter().position(|&own| own == id).unwrap()
    }

    fn memory(&self, id: u32, name: &str) -> f32 {
        self.population.column(name).unwrap()[self.slot(id)]
    }

    /// Every bit of the state.
    fn bits(&self) -> Vec<u64> {
        let columns =
            (0..3).flat_map(|axis| [self.boids.position.axis(axis), self.boids.velocity.axis(axis)]);
        let words = columns.flatten().map(|number| number.to_bits()).chain(self.boids.ids().iter().copied());
        let mut bits = Vec::from_iter(words.map(u64::from));
        self.population.hash(|word| bits.push(word));
        bits.extend(
            self.population
                .program()
                .metrics()
                .filter_map(|name| self.population.measure(&name))
                .map(f64::to_bits),
        );
        bits
    }
}
