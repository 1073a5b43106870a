//! What the models and behaviours share: the settings, the marks, the clock, and everything that moves.

use super::boids::random_heading;
use super::marks::Marks;
use super::settings::{MOST_PREDATORS, Settings};
use crate::scene::Setup;
use crate::space::{Boids, Capsule, Noise, Slicer};
use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::f32::consts::TAU;

/// The independent draws of a step. A new one goes last, since its place selects its numbers.
#[derive(Clone, Copy)]
pub(super) enum Draw {
    Push,
    Swerve,
    Lead,
    Strike,
    BirthX,
    BirthY,
    BirthZ,
    Formula,
    Swarm,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Predator {
    pub position: Vec3,
    pub heading: Vec3,
    /// Steps until it can strike again.
    pub resting: u32,
    /// The sum of its turns in this chase, as a rotation vector. Turns to opposite sides cancel.
    turned: Vec3,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    /// Those in force, which a model or a behaviour may have changed from the user's.
    pub settings: Settings,
    pub marks: Marks,
    pub seed: u64,
    pub revision: u64,
    pub steps: u64,
    pub boids: Boids,
    /// All are made at the start, so that their number can change during a run.
    pub predators: [Predator; MOST_PREDATORS],
    pub catches: u64,
    /// A guess at the distance to the last of a boid's topological neighbours, where their search starts.
    pub sight: f32,
    /// The obstacles that the last step kept everyone out of.
    obeyed: Vec<Capsule>,
    /// Boids that new obstacles have moved since that step, with where they were.
    displaced: Vec<(u32, Vec3)>,
}

impl State {
    /// It has no marks yet. The boids are scattered as under the settings `scattering`.
    pub async fn new(
        settings: Settings,
        scattering: &Settings,
        setup: &Setup<'_>,
        slicer: &mut Slicer,
    ) -> Self {
        let &Setup { seed, revision, .. } = setup;
        let (world, rng) = (settings.world(), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let room = world.size.max(Vec3::ONE).element_product() / settings.count as f32;
        let spacing = libm::powf(room, 1.0 / world.dimensions() as f32) * settings.start_spread;
        let boids = Boids::scattered(scattering, rng, slicer).await;
        let predators = std::array::from_fn(|_| {
            let position = Vec3::new(rng.random(), rng.random(), rng.random()) * world.size;
            Predator { position, heading: random_heading(world, rng), resting: 0, turned: Vec3::ZERO }
        });
        Self {
            settings,
            marks: Marks::default(),
            seed,
            revision,
            steps: 0,
            boids,
            predators,
            catches: 0,
            sight: (2.0 * spacing).max(0.1),
            obeyed: Vec::new(),
            displaced: Vec::new(),
        }
    }

    /// Moves boids out of obstacles that were put on top of them. It first takes back its own
    /// earlier moves, so the result depends only on where the obstacles end up.
    pub fn clear_obstacles(&mut self) {
        let (obstacles, positions) = (&self.marks.obstacles, &mut self.boids.position);
        self.displaced.drain(..).for_each(|(slot, place)| positions.set(slot as usize, place));
        self.obeyed.reserve(obstacles.all.len());
        if obstacles.all == self.obeyed {
            return;
        }
        let (mut refuge, mut failures) = (None, 0);
        for slot in 0..positions.len() {
            let place = positions.get(slot);
            if obstacles.is_free(place) {
                refuge = Some(place);
                continue;
            }
            // Where searches keep failing, the obstacles fill the world or nearly so.
            let found = if failures < 64 { obstacles.way_out(place, slot as u64) } else { None };
            failures += usize::from(found.is_none());
            refuge = found.or(refuge);
            self.displaced.push((slot as u32, place));
            positions.set(slot, found.unwrap_or(Vec3::NAN));
        }
        for &(slot, place) in &self.displaced {
            if positions.get(slot as usize).x.is_nan() {
                positions.set(slot as usize, refuge.unwrap_or(place));
            }
        }
    }

    /// For boids that have been put in other slots, or have not met the present obstacles.
    pub fn clear_obstacles_afresh(&mut self) {
        (self.displaced, self.obeyed) = Default::default();
        self.clear_obstacles();
    }

    /// Call when a step has been taken with the present obstacles.
    pub fn count_step(&mut self) {
        self.displaced.clear();
        self.obeyed.clone_from(&self.marks.obstacles.all);
        self.steps += 1;
    }

    /// For the coming step.
    pub fn noise(&self, draw: Draw) -> Noise {
        Noise::new(self.seed, self.steps, draw as u64)
    }

    /// The predators that are in the world.
    pub fn hunters(&self) -> &[Predator] {
        &self.predators[..self.settings.predators]
    }

    /// Moves a predator round the obstacles, or along `heading` if it has no speed.
    ///
    /// Prey turn more tightly than it does, so a pursuit can settle into an orbit that never comes within
    /// reach. From revision 2, a predator that has flown a full circle without a strike therefore rests for a
    /// second. That takes it straight on for several turning radii, and it comes back head on.
    pub fn move_predator(&mut self, index: usize, velocity: Vec3, heading: Vec3) {
        let (obstacles, before) = (&self.marks.obstacles, self.predators[index]);
        let from = obstacles.way_out(before.position, index as u64).unwrap_or(before.position);
        let (position, velocity) = obstacles.travel(from, velocity, self.settings.time_step());
        let heading = velocity.normalize_or(heading);
        let is_chasing = before.resting == 0 && (index > 0 || self.marks.helm.is_none());
        let turned = if is_chasing { before.turned + before.heading.cross(heading) } else { Vec3::ZERO };
        let breaks_off = self.revision >= 2 && turned.length() > TAU;
        let resting =
            if breaks_off { self.settings.step_rate as u32 } else { before.resting.saturating_sub(1) };
        self.predators[index] = Predator { position, heading, resting, turned };
    }

    /// A predator catches the boid in `slot`. A newcomer at a random place replaces it, so that the count holds.
    pub fn catch(&mut self, predator: usize, slot: usize) {
        let draws = [Draw::BirthX, Draw::BirthY, Draw::BirthZ];
        let share = Vec3::from(draws.map(|draw| self.noise(draw).signed_one(predator as u32).abs()));
        if let Some(place) = self.marks.obstacles.way_out(share * self.settings.world().size, slot as u64) {
            self.boids.position.set(slot, place);
        }
        self.catches += 1;
    }

    /// The seconds that all have lived, over the catches. Before the first catch it is a lower bound.
    pub fn lifetime(&self) -> f64 {
        let lived = self.steps as f64 * self.settings.count as f64 / f64::from(self.settings.step_rate);
        lived / self.catches.max(1) as f64
    }
}
