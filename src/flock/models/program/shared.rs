//! A program's step, as the page and its workers share it out.

use super::terrain::Scenery;
use super::{Program, setting};
use crate::flock::state::State;
use crate::program::{self, Population, Setting, Transfer};
use crate::space::{Boids, Budget};
use bytemuck::{bytes_of_mut, cast_slice_mut};
use std::sync::Arc;

pub(crate) struct SharedStep<'a> {
    pub population: &'a mut Population,
    sliders: &'a mut Vec<f32>,
    state: &'a mut State,
}

impl Program {
    pub fn shared_step<'a>(&'a mut self, state: &'a mut State) -> Option<SharedStep<'a>> {
        Some(SharedStep { population: self.population.as_mut()?, sliders: &mut self.sliders, state })
    }

    /// Makes ready to receive the state of a population that runs this text. It compiles only a new one.
    pub fn expect(&mut self, text: &str, dimensions: usize) {
        let own = self.population.as_ref().map(|own| (own.program().text(), own.dimensions()));
        if own != Some((text, dimensions)) {
            self.population = program::Program::compile(text).ok().map(|program| {
                Population::with_counts(vec![0; program.species.len()], Arc::new(program), dimensions)
            });
        }
        self.population.iter_mut().for_each(Population::abandon);
    }
}

impl SharedStep<'_> {
    pub fn with_setting<T>(&mut self, job: impl FnOnce(&mut Population, &Boids, &Setting) -> T) -> T {
        let (state, scenery) = (&*self.state, &Scenery::of(self.state));
        job(self.population, &state.boids, &setting(scenery, self.sliders, state.seed, state.steps))
    }

    /// Begins the step if it is worth sharing, and gives its ticket.
    pub fn begin(&mut self) -> Option<u32> {
        self.with_setting(|population, _, setting| {
            population.is_worth_sharing().then(|| population.begin(setting, &mut Budget::unlimited()))
        })
    }

    /// All that the step starts from, but for the settings, the marks and the program.
    pub fn transfer_state(&mut self, transfer: Transfer) {
        let mut head = [self.state.seed, self.state.steps, self.sliders.len() as u64];
        transfer(bytes_of_mut(&mut head));
        (self.state.seed, self.state.steps) = (head[0], head[1]);
        self.sliders.resize(head[2] as usize, 0.0);
        transfer(cast_slice_mut(self.sliders));
        self.population.transfer_state(&mut self.state.boids, transfer);
    }
}
