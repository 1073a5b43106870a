//! Everything that the flock carries from one step to the next.

use super::boids::Boids;
use super::formula::Formula;
use super::hierarchy::History;
use super::marks::Marks;
use super::missions::Survey;
use super::predators::{self, Predator};
use super::prey::Prey;
use super::rules::distances::Memory;
use super::settings::{MOST_PREDATORS, Model, Settings, Strategy, Task};
use super::troop::Troop;
use super::vision::Vision;
use crate::scene::{Layout, StateHash};
use crate::space::{Capsule, Noise};
use glam::Vec3;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// The independent draws of a step.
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

#[derive(Clone, Debug)]
pub(super) struct State {
    pub settings: Settings,
    pub marks: Marks,
    pub formula: Formula,
    seed: u64,
    pub steps: u64,
    pub boids: Boids,
    /// By id: steps left of leading by chance or, below zero, of resting.
    pub timers: Vec<i16>,
    /// By id, in the model of ideal distances.
    pub memories: Vec<Memory>,
    pub predators: [Predator; MOST_PREDATORS],
    pub catches: u64,
    pub survey: Survey,
    pub troop: Troop,
    pub prey: Prey,
    pub history: History,
    /// Where the search for the nearest neighbours starts; see [`Vision::new`].
    pub sight: f32,
    /// The obstacles that the last step kept everyone out of.
    obeyed: Vec<Capsule>,
    /// Boids that new obstacles have moved since that step, with where they were.
    displaced: Vec<(u32, Vec3)>,
}

impl State {
    pub fn new(settings: Settings, layout: &Layout, seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let room = settings.world().size.max(Vec3::ONE).element_product() / settings.count as f32;
        let spacing = libm::powf(room, 1.0 / settings.world().dimensions() as f32) * settings.start_spread;
        let mut boids = Boids::scattered(&settings, rng);
        let predators = predators::scattered(&settings, rng);
        // The map has a stream of its own, so that it does not change with the number of units.
        let troop = Troop::muster(&settings, &mut boids, &mut Xoshiro256PlusPlus::seed_from_u64(!seed));
        let mut state = Self {
            boids,
            predators,
            marks: Marks::read(layout, &settings, troop.tracks()),
            troop,
            prey: Prey::new(&settings),
            formula: Formula::default(),
            timers: vec![0; settings.count],
            memories: vec![
                Memory::default();
                if settings.model == Model::Distances { settings.count } else { 0 }
            ],
            catches: 0,
            survey: Survey::default(),
            history: History::new(),
            sight: (2.0 * spacing).max(0.1),
            obeyed: Vec::new(),
            displaced: Vec::new(),
            steps: 0,
            seed,
            settings,
        };
        state.place_terrain(0);
        state.clear_obstacles();
        state
    }

    pub fn configure(&mut self, settings: Settings, layout: &Layout) {
        self.marks = Marks::read(layout, &settings, self.troop.tracks());
        self.settings = settings;
        self.place_terrain(self.steps);
        self.clear_obstacles();
    }

    /// Moves boids out of obstacles that were put on top of them. It first takes back its own
    /// earlier moves, so the result depends only on where the obstacles end up.
    fn clear_obstacles(&mut self) {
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

    /// The weights of separation, alignment and cohesion that are in force.
    pub fn weights(&self) -> [f32; 3] {
        let s = &self.settings;
        let factors = if s.mission == Task::Survey { self.survey.factors() } else { [1.0; 3] };
        let set =
            [(s.separation_on, s.separation), (s.alignment_on, s.alignment), (s.cohesion_on, s.cohesion)];
        [0, 1, 2].map(|rule| if set[rule].0 { set[rule].1 * factors[rule] } else { 0.0 })
    }

    pub fn has_formula(&self) -> bool {
        !self.formula.is_empty() && self.settings.formula_weight > 0.0
    }

    /// How far the step must know each boid's nearest neighbour, if at all.
    pub fn nearest_range(&self) -> Option<f32> {
        let s = &self.settings;
        let needs = [
            (s.lead_chance > 0.0, s.lead_distance),
            (s.mission == Task::Survey, 2.0 * s.safe_distance),
            (s.is_hunted() && s.strategy == Strategy::Isolated, s.vision_radius),
        ];
        needs.into_iter().filter(|need| need.0).map(|need| need.1).reduce(f32::max)
    }

    pub fn vision(&self) -> Vision {
        Vision::new(&self.settings, self.sight).widened(self.nearest_range().unwrap_or(0.0))
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.add_columns(&self.boids.position);
        hash.add_columns(&self.boids.velocity);
        self.timers.iter().for_each(|&timer| hash.add(timer as u64));
        self.memories
            .as_flattened()
            .iter()
            .chain(&self.survey.visited)
            .for_each(|&word| hash.add(word.into()));
        for predator in self.hunters() {
            hash.add_floats([predator.position.to_array(), predator.heading.to_array()].as_flattened());
        }
        hash.add_floats(&[self.survey.migration, self.survey.caution]);
        hash.add(self.catches);
        self.troop.hash(hash);
        self.prey.hash(hash);
    }
}
