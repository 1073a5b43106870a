//! The user's program as a steering model. `crate::program` has the language, and takes the step.

mod gpu;
mod room;
mod shared;
mod terrain;

pub(crate) use gpu::OnGpu;
pub(crate) use shared::SharedStep;

use super::model::Model;
use crate::flock::behaviours::Kind;
use crate::flock::neighbours::Radii;
use crate::flock::prelude::*;
use crate::flock::settings::{Engine, Eyes};
use crate::program::{self, Population, ProgramTrace, Setting, Shader};
use crate::scene::{StateHash, View};
use crate::space::{Boids, Budget, World};
use std::sync::{Arc, LazyLock};
use terrain::Scenery;

/// Animals are scattered at this speed, and then given their species'. The scene's own would show in the
/// rounding, even where no species uses it.
const SCATTERING_SPEED: f32 = 6.0;

/// It runs until a program is attached.
static BLANK: LazyLock<Arc<program::Program>> = LazyLock::new(|| {
    Arc::new(program::Program::compile(include_str!("../../programs/start.py")).expect("it has no fault"))
});

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Program {
    /// Once it has started.
    pub population: Option<Population>,
    sliders: Vec<f32>,
    /// What a graphics card runs.
    shader: Option<Shader>,
}

/// The attached program, and its sliders' values.
fn attached(setup: &Setup) -> (Arc<program::Program>, Vec<f32>) {
    let sliders = setup.values_of::<program::Program>().iter().map(|&value| value as f32);
    (setup.attached().unwrap_or_else(|| BLANK.clone()), sliders.collect())
}

fn setting<'a>(scenery: &'a Scenery, sliders: &'a [f32], seed: u64, step: u64) -> Setting<'a> {
    let Scenery { settings, marks } = scenery;
    Setting {
        world: settings.world(),
        seed,
        step,
        time_step: settings.time_step(),
        count: settings.count,
        speed: settings.speed,
        sight: settings.vision_radius,
        agility: settings.responsiveness,
        slowest: if settings.varies_speed() { settings.min_speed } else { 1.0 },
        sliders,
        target: marks.target,
        pointer: marks.lure.map(|lure| lure.at).or(marks.helm),
        pressed: marks.lure.is_some(),
        terrain: scenery,
    }
}

impl Model for Program {
    type Note = ();
    const TAKES_WHOLE_STEP: bool = true;

    fn uses(&self, s: &Settings) -> Usage {
        uses![engine, responsiveness, speed_mode, min_speed if s.varies_speed(), avoidance, look_ahead, opposite, tangent]
    }

    fn overrides(&self, setup: &Setup) -> Vec<&'static str> {
        let [count, speed, agility] = attached(setup).0.gives_its_own();
        uses![count if count, speed if speed, responsiveness if agility, eyes, vision_angle, colour, emergent]
            .params
    }

    /// What a behaviour would do, a program does itself.
    fn heeds(&self, _: Kind) -> bool {
        false
    }

    fn adjust(&self, settings: &mut Settings) {
        (settings.eyes, settings.vision_angle, settings.predators) = (Eyes::Forward, 360.0, 0);
        (settings.leader_speed, settings.predator_speed) = (0.0, 0.0);
    }

    /// Its animals choose their own speeds, so the scene's must not decide which obstacles count as near.
    fn pace(&self, _: &Settings) -> f32 {
        0.0
    }

    /// The animals start where as many boids of any other model would.
    fn prepare(&mut self, setup: &Setup, settings: &Settings) -> Settings {
        let program;
        (program, self.sliders) = attached(setup);
        let scenery = &Scenery { settings, marks: &Default::default() };
        let setting = &setting(scenery, &self.sliders, setup.seed, 0);
        let population = self.population.insert(match settings.engine {
            Engine::Cpu => Population::new(program, setting),
            Engine::Gpu => Population::at_most(room::room(&program, setup, settings), program, setting),
        });
        Settings { count: population.len(), speed: SCATTERING_SPEED, ..settings.clone() }
    }

    fn start(&mut self, _: &Setup, State { settings, marks, boids, seed, .. }: &mut State) {
        let scenery = &Scenery { settings, marks };
        let setting = &setting(scenery, &self.sliders, *seed, 0);
        self.population.iter_mut().for_each(|population| population.start(boids, setting));
    }

    fn needs_restart(&self, setup: &Setup, state: &State) -> bool {
        let (program, sliders) = attached(setup);
        let scenery = &Scenery::of(state);
        self.population
            .as_ref()
            .is_some_and(|own| !own.can_adopt(&program, &setting(scenery, &sliders, state.seed, 0)))
    }

    fn configure(&mut self, setup: &Setup, _: &mut State) {
        let program;
        (program, self.sliders) = attached(setup);
        if let Some(population) = &mut self.population {
            population.adopt(program);
        }
    }

    fn advance(
        &mut self,
        State { settings, marks, boids, seed, steps, .. }: &mut State,
        budget: &mut Budget,
    ) -> bool {
        let scenery = &Scenery { settings, marks };
        let setting = &setting(scenery, &self.sliders, *seed, *steps);
        self.population.as_mut().is_none_or(|population| population.advance(boids, setting, budget))
    }

    /// For the metrics and the picture only. A program has its own searches.
    fn radii(&self, settings: &Settings) -> Radii {
        Radii::nested([settings.vision_radius; 3], None)
    }

    fn is_finished(&self) -> bool {
        self.population.as_ref().is_some_and(Population::is_finished)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.population.iter().for_each(|population| population.hash(|word| hash.add(word)));
    }

    fn metric(&self, _: &State, name: &str) -> Option<f64> {
        self.population.as_ref()?.measure(name)
    }

    /// The first species.
    fn measured(&self) -> Option<usize> {
        self.population.as_ref()?.counts().first().copied()
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        self.population.as_ref()?.column(name).map(View::Floats)
    }
}

impl Program {
    pub fn trace(&self, state: &State, id: u32, budget: &mut Budget) -> Option<ProgramTrace> {
        let scenery = &Scenery::of(state);
        let setting = &setting(scenery, &self.sliders, state.seed, state.steps);
        self.population.as_ref()?.trace(&state.boids, setting, id, budget)
    }

    /// The sum of the `steer`s of the first of these animals, which are all of the first species and alone in
    /// open space. Each is a position about the middle of that space, and a velocity.
    pub fn steering_among(&self, state: &State, animals: &[(Vec3, Vec3)]) -> Option<Vec3> {
        const ROOM: f32 = 1000.0;
        let scenery = &Scenery { settings: &state.settings, marks: &Default::default() };
        let world = World { size: state.settings.world().size.min(Vec3::ONE) * ROOM, wraps: true };
        let setting = &Setting { world, ..setting(scenery, &self.sliders, state.seed, 0) };
        let program = self.population.as_ref()?.program();
        let counts = (0..program.species.len()).map(|species| if species == 0 { animals.len() } else { 0 });
        let population = Population::with_counts(counts.collect(), program.clone(), world.dimensions());
        let mut boids = Boids::zeros(animals.len(), world.dimensions());
        for (slot, &(position, velocity)) in animals.iter().enumerate() {
            boids.position.set(slot, world.wrap(position + world.size / 2.0));
            boids.velocity.set(slot, velocity);
            boids.id[slot] = slot as u32;
        }
        let trace = population.trace(&boids, setting, 0, &mut Budget::unlimited())?;
        Some(trace.steers.iter().map(|steer| Vec3::from(steer.force)).sum())
    }
}
