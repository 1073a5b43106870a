//! Boids: each steers by the neighbours that it sees. See docs/flock.md.

mod attachments;
mod boids;
mod decide;
mod experiments;
mod explain;
mod fly;
mod formula;
mod hierarchy;
mod leaders;
mod marks;
mod measure;
mod missions;
mod obstacles;
mod policy;
mod predators;
mod presets;
mod prey;
mod rules;
mod sense;
mod settings;
mod simple_sums;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod troop;
mod vision;

pub(crate) use formula::Formula;
pub(crate) use policy::Policy;

use crate::scene::{Experience, Scene, SceneInfo, Setup, Stage, StateHash, Usage, View};
use crate::space::Budget;
use settings::Settings;
use state::State;
use step::Step;

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "flock",
    params: Settings::TABLE,
    presets: presets::PRESETS,
    metrics: measure::METRICS,
    marks: marks::KINDS,
    attachments: attachments::ATTACHMENTS,
    plain_preset: "classic",
    revision: 1,
    usage: |setup| Usage {
        params: settings::in_use(setup.values),
        metrics: measure::in_use(&Settings::consistent(setup.values)),
    },
    lab: experiments::EXPERIMENTS,
    create: |setup| Box::new(Flock::new(setup)),
};

#[derive(Clone, Debug)]
pub(crate) struct Flock {
    state: State,
    step: Step,
}

impl Flock {
    fn new(setup: &Setup) -> Self {
        let mut state = State::new(Settings::consistent(setup.values), setup.layout, setup.seed);
        (state.formula, state.prey.policy) = (formula_of(setup), setup.attached());
        Self { step: Step::new(&state), state }
    }
}

fn formula_of(setup: &Setup) -> Formula {
    setup.attached::<Formula>().as_deref().cloned().unwrap_or_default()
}

impl Scene for Flock {
    /// The flock counts its own steps, so that it can also show the coming one.
    fn advance(&mut self, _step: u64, budget: &mut Budget) -> bool {
        self.step.advance(&mut self.state, budget)
    }

    fn configure(&mut self, setup: &Setup) {
        self.state.configure(Settings::consistent(setup.values), setup.layout);
        self.state.formula = formula_of(setup);
        self.step.abandon();
    }

    fn explore(&mut self, explorers: usize, exploration: f32) {
        let policy = self.state.prey.policy.as_deref().cloned();
        self.state.prey.policy = policy.map(|policy| Policy { explorers, exploration, ..policy }.into());
    }

    fn experience(&self, count: usize) -> Vec<Experience> {
        self.state.prey.experience(count)
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from(self.state.settings.step_rate)
    }

    fn is_finished(&self) -> bool {
        self.state.boids.len() == 0
    }

    fn measure(&self, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>> {
        measure::measure(&self.state, names, budget)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.state.hash(hash);
    }

    fn stage(&self) -> Stage {
        let world = self.state.settings.world();
        Stage { size: world.size.into(), wraps: world.wraps, ..Stage::default() }
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        let boids = &self.state.boids;
        match name {
            "id" => Some(View::Words(boids.ids())),
            "visited" => Some(View::Words(&self.state.survey.visited)),
            _ => View::of_motion(name, &boids.position, &boids.velocity),
        }
    }

    fn probe(&self, name: &str, arguments: &[f32], budget: &mut Budget) -> Vec<f32> {
        explain::probe(&self.state, name, arguments, budget).unwrap_or_default()
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }

    fn release(&mut self) {
        (self.state.boids, self.state.timers, self.state.memories) = Default::default();
        self.step = Step::new(&self.state);
    }
}
