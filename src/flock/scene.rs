//! The flock as a scene: one model, the behaviours, and the state that they share.

use super::behaviours::Behaviours;
use super::decide::vision;
use super::marks::Marks;
use super::metrics::{History, Meter, Sample};
use super::models::{AnyModel, Model, with_model};
use super::settings::{ModelName, Settings};
use super::state::State;
use super::step::Step;
use super::usage;
use crate::scene::{Experience, Scene, Setup, Stage, StateHash, View};
use crate::space::{Boids, Budget, Slicer};

#[derive(Clone, Debug)]
pub(crate) struct Flock {
    /// The settings before any behaviour has adjusted them.
    pub(super) given: Settings,
    pub(super) state: State,
    pub(super) model: AnyModel,
    pub(super) behaviours: Behaviours,
    pub(super) history: History,
    step: Step,
}

impl Flock {
    #[cfg(test)]
    pub(super) fn new(setup: &Setup) -> Self {
        crate::space::at_once(Self::make(setup))
    }

    pub(super) async fn make(setup: &Setup<'_>) -> Self {
        let (given, slicer) = (usage::settings(setup), &mut Slicer::default());
        let mut model = AnyModel::named(given.model);
        let scattering = with_model!(&mut model, model => model.prepare(setup, &given));
        let mut state = State::new(given.clone(), &scattering, setup, slicer).await;
        with_model!(&mut model, model => model.start(setup, &mut state));
        slicer.spend(10 * state.boids.len()).await;
        let step = with_model!(&model, model => Step::new(model, &state));
        slicer.spend(15 * state.boids.len()).await;
        let mut flock =
            Self { given, state, model, behaviours: Behaviours::default(), history: History::new(), step };
        flock.configure(setup);
        flock
    }

    fn adjust_settings(&mut self) {
        self.state.settings.clone_from(&self.given);
        self.behaviours.adjust(&mut self.state.settings);
    }

    pub(super) fn sample(&self) -> Sample<'_> {
        let State { settings, boids, marks, .. } = &self.state;
        Sample {
            boids,
            world: settings.world(),
            radius: settings.vision_radius,
            safe_distance: settings.safe_distance,
            spacing: settings.separation_radius,
            vision: with_model!(&self.model, model => vision(model, &self.behaviours, &self.state)),
            target: marks.target,
        }
    }

    /// The boids that the metrics are of, where those are not all.
    pub(super) fn measured_part(&self) -> Option<Boids> {
        let count = with_model!(&self.model, model => model.measured());
        count.filter(|&count| count < self.state.boids.len()).map(|count| {
            let mut part = self.state.boids.clone();
            part.truncate(count);
            part
        })
    }

    pub(super) fn sample_of<'a>(&'a self, part: Option<&'a Boids>) -> Sample<'a> {
        Sample { boids: part.unwrap_or(&self.state.boids), ..self.sample() }
    }

    fn total(&self, name: &str) -> Option<f64> {
        let state = &self.state;
        let is_built_in = !matches!(state.settings.model, ModelName::Program | ModelName::Tracks);
        match name {
            "catches" if is_built_in => Some(state.catches as f64),
            "escaped" if is_built_in => Some(state.settings.count.saturating_sub(state.boids.len()) as f64),
            _ => with_model!(&self.model, model => model.metric(state, name))
                .or(self.behaviours.metric(state, name)),
        }
    }
}

impl Scene for Flock {
    /// The flock counts its own steps, so that it can also show the coming one.
    fn advance(&mut self, _step: u64, budget: &mut Budget) -> bool {
        let Self { state, model, behaviours, step, .. } = self;
        if budget.is_spent() || !with_model!(model, model => step.advance(model, behaviours, state, budget)) {
            return false;
        }
        state.count_step();
        if state.settings.hierarchy {
            self.history.record(&state.boids)
        } else {
            self.history.forget()
        }
        self.adjust_settings();
        true
    }

    fn configure(&mut self, setup: &Setup) {
        let Self { given, state, model, behaviours, step, .. } = self;
        *given = usage::settings(setup);
        state.settings.clone_from(given);
        with_model!(model, model => {
            state.marks = Marks::read(setup.layout, given, model.terrain(), model.pace(given));
            model.configure(setup, state);
            behaviours.configure(setup, state, |kind| model.heeds(kind));
        });
        state.clear_obstacles();
        step.abandon();
        self.adjust_settings();
    }

    fn needs_restart(&self, setup: &Setup) -> bool {
        with_model!(&self.model, model => model.needs_restart(setup, &self.state))
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from(self.state.settings.step_rate)
    }

    fn is_finished(&self) -> bool {
        let is_empty = self.state.boids.len() == 0;
        with_model!(&self.model, model => is_empty && !model.outlasts_boids() || model.is_finished())
    }

    fn measure(&self, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>> {
        let needs_boids = names.iter().any(|name| self.total(name).is_none());
        let part = if needs_boids { self.measured_part() } else { None };
        let mut meter = Meter::new(self.sample_of(part.as_ref()));
        names.iter().map(|name| self.total(name).or_else(|| meter.measure(name, budget))).collect()
    }

    fn trajectory(&self, step: u64) -> Option<String> {
        Some(self.trajectory_rows(step))
    }

    fn explore(&mut self, explorers: usize, share: f32) {
        if let AnyModel::Prey(prey) = &mut self.model {
            (prey.explorers, prey.exploration) = (explorers, share);
        }
    }

    fn experience(&self, count: usize) -> Vec<Experience> {
        let AnyModel::Prey(prey) = &self.model else { return Vec::new() };
        prey.experience(count)
    }

    /// Released hashes depend on this order, so whatever is new goes last.
    fn hash(&self, hash: &mut StateHash) {
        let (state, Behaviours { leaders, survey, .. }) = (&self.state, &self.behaviours);
        hash.add_columns(&state.boids.position);
        hash.add_columns(&state.boids.velocity);
        if let AnyModel::Program(program) = &self.model {
            return program.hash(hash);
        }
        leaders.timers.iter().for_each(|&timer| hash.add(timer as u64));
        if let AnyModel::Distances(distances) = &self.model {
            distances.memories.as_flattened().iter().for_each(|&word| hash.add(word.into()));
        }
        survey.visited.iter().for_each(|&word| hash.add(word.into()));
        for predator in state.hunters() {
            hash.add_floats([predator.position.to_array(), predator.heading.to_array()].as_flattened());
        }
        hash.add_floats(&[survey.migration, survey.caution]);
        hash.add(state.catches);
        with_model!(&self.model, model => model.hash(hash));
    }

    fn stage(&self) -> Stage {
        let world = self.state.settings.world();
        Stage { size: world.size.into(), wraps: world.wraps, ..Stage::default() }
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        let boids = &self.state.boids;
        match name {
            "id" => Some(View::Words(boids.ids())),
            "visited" => Some(View::Words(&self.behaviours.survey.visited)),
            _ => View::of_motion(name, &boids.position, &boids.velocity)
                .or_else(|| with_model!(&self.model, model => model.view(name))),
        }
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }

    fn release(&mut self) {
        (self.state.boids, self.behaviours) = Default::default();
        self.model = AnyModel::named(self.given.model);
        self.step = with_model!(&self.model, model => Step::new(model, &self.state));
    }
}
