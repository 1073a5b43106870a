//! `engine=gpu`: the flock's side of a run whose steps the graphics card takes.

use super::room::{MOST_WITHOUT_GPU, shader_for};
use super::terrain::Scenery;
use super::{Program, setting};
use crate::flock::state::State;
use crate::message::Message;
use crate::program::{GpuPlan, Population, Shader};

pub(crate) struct OnGpu<'a> {
    pub population: &'a mut Population,
    shader: &'a mut Option<Shader>,
    sliders: &'a [f32],
    state: &'a mut State,
}

impl Program {
    pub fn on_gpu<'a>(&'a mut self, state: &'a mut State) -> Option<OnGpu<'a>> {
        let Self { population, shader, sliders } = self;
        Some(OnGpu { population: population.as_mut()?, shader, sliders, state })
    }
}

impl OnGpu<'_> {
    pub fn shader(&self) -> Result<Shader, Message> {
        shader_for(self.population.program(), &self.state.settings, self.has_obstacles())
    }

    fn has_obstacles(&self) -> bool {
        !self.state.marks.obstacles.all.is_empty()
    }

    /// Of the present program, whose columns the animals then have.
    pub fn plan(self) -> Result<GpuPlan, Message> {
        let shader = self.shader()?;
        let shader = self.shader.insert(shader);
        self.population.adapt_columns();
        Ok(shader.plan(self.population))
    }

    pub fn lend(self, give: &mut dyn FnMut(&mut [f32])) {
        self.population.lend(&mut self.state.boids, give);
    }

    /// The words of `Terrain` in solids.wgsl.
    pub fn terrain(self) -> Vec<u32> {
        self.state.marks.obstacles.words(&self.state.marks.zones, &self.state.settings)
    }

    /// The uniforms of the coming step, which then counts as taken. `None` if a new program or a first
    /// obstacle needs a new plan.
    pub fn step(self) -> Option<Vec<u32>> {
        let shader = self.shader.as_ref()?;
        if self.population.has_new_program() || self.has_obstacles() && !shader.has_obstacles {
            return None;
        }
        let scenery = &Scenery::of(self.state);
        let uniforms = shader
            .uniforms(self.population, &setting(scenery, self.sliders, self.state.seed, self.state.steps));
        self.state.count_step();
        Some(uniforms)
    }

    /// `fill` writes the plan's columns, one after another.
    pub fn take_back(self, fill: &mut dyn FnMut(&mut [f32])) {
        if let Some(shader) = self.shader {
            shader.take_back(self.population, &mut self.state.boids, fill);
        }
    }

    /// Leaves as many animals as the processor can go on with, as they were last taken back.
    pub fn leave(self) {
        self.population.thin(MOST_WITHOUT_GPU, &mut self.state.boids);
        self.state.clear_obstacles_afresh();
    }
}
