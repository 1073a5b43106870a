//! A program's animals.

mod gpu;
mod step;
mod threads;

use super::chunk::Chunk;
use super::draft::Draft;
use super::herd::{Herd, slots_of};
use super::runner::Runner;
use super::setting::{Setting, Uniforms};
use super::snapshot::Snapshot;
use super::trace::{ProgramTrace, trace};
use crate::program::code::{Code, Output, STILL};
use crate::program::compiled::Program;
use crate::program::graph::{Source, Uniform};
use crate::program::limits::{USUAL_MOST, most_animals};
use crate::space::{Boids, Budget};
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Begin,
    Sort,
    Chunks,
}

/// How many animals gave a value in each of some equal parts of a range.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Histogram {
    /// That of the metric which is their mean.
    pub name: String,
    pub least: f32,
    pub most: f32,
    pub counts: Vec<u32>,
}

/// The scene keeps the positions, velocities and ids. It may move an animal between steps, but not reorder them.
#[derive(Clone, Debug)]
pub(crate) struct Population {
    program: Arc<Program>,
    dimensions: usize,
    /// By species.
    first_counts: Vec<usize>,
    herd: Herd,
    /// By slot.
    species: Vec<f32>,
    phase: Phase,
    /// Of the step that has begun.
    ticket: u32,
    snapshot: Snapshot,
    /// This thread's comes first.
    runners: Vec<Runner>,
    /// The last chunk that a worker sent.
    received: Chunk,
    draft: Draft,
}

fn uniforms(code: &Code, setting: &Setting) -> Uniforms {
    let mut uniforms = Uniforms::default();
    uniforms.evaluate(&code.graph, setting, &[], true);
    uniforms
}

impl Program {
    /// The largest population. Larger counts are scaled down to it.
    pub fn most_animals(&self) -> usize {
        most_animals(self.compiled(3).code.memory.len())
    }

    /// Whether every species gives its own count, speed and agility, so that the scene's goes unused.
    pub fn gives_its_own(&self) -> [bool; 3] {
        let nodes = &self.compiled(3).code.graph.nodes;
        [Uniform::Count, Uniform::Speed, Uniform::Agility].map(|scene_s| {
            !nodes.iter().any(|node| matches!(node.source, Source::Uniform(own) if own == scene_s))
        })
    }

    fn first_counts(&self, setting: &Setting) -> Vec<usize> {
        let code = &self.compiled(setting.world.dimensions()).code;
        let uniforms = uniforms(code, setting);
        let asked = code.rules.iter().map(|rules| uniforms.whole(rules.count) as u64);
        let (total, most) = (asked.clone().sum::<u64>(), self.most_animals() as u64);
        asked.map(|count| (count * most / total.max(most)) as usize).collect()
    }
}

impl Population {
    pub fn new(program: Arc<Program>, setting: &Setting) -> Self {
        Self::with_counts(program.first_counts(setting), program, setting.world.dimensions())
    }

    /// `first_counts` are by species.
    pub fn with_counts(first_counts: Vec<usize>, program: Arc<Program>, dimensions: usize) -> Self {
        let herd = Herd::new(program.clone(), first_counts.clone(), dimensions);
        let (species, snapshot, draft) = Default::default();
        let mut population = Self {
            program,
            dimensions,
            first_counts,
            herd,
            species,
            phase: Phase::Begin,
            ticket: 0,
            snapshot,
            runners: vec![Runner::new()],
            received: Chunk::default(),
            draft,
        };
        population.label_species();
        population
    }

    /// Gives newly scattered animals their species' speeds.
    pub fn start(&mut self, boids: &mut Boids, setting: &Setting) {
        self.make_room(boids);
        let code = &self.program.compiled(self.dimensions).code;
        let uniforms = uniforms(code, setting);
        for (species, rules) in code.rules.iter().enumerate() {
            let speed = uniforms.number(rules.speed).clamp(STILL, 1e6);
            slots_of(&self.herd.counts, species)
                .for_each(|slot| boids.velocity.set(slot, boids.heading(slot) * speed));
        }
    }

    /// So that births and changes of species do not allocate, until the population is large.
    fn make_room(&mut self, boids: &mut Boids) {
        let (compiled, count) = (self.program.compiled(self.dimensions), self.len());
        let mut outputs = compiled.kernels.iter().flat_map(|kernel| &kernel.outputs);
        if outputs.any(|&(output, _)| output == Output::Fate) {
            let room = count.max(USUAL_MOST);
            self.draft.begin(room, self.herd.columns.len(), self.dimensions);
            self.snapshot.sorted.make_room(room, compiled.code.field_count(), self.dimensions);
            self.runners[0].batch.make_room(&compiled.kernels, room);
            self.herd.columns.iter_mut().chain([&mut self.species]).for_each(|own| own.reserve(room - count));
            boids.resize(room, self.dimensions);
            boids.resize(count, self.dimensions);
        }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn len(&self) -> usize {
        self.herd.len()
    }

    /// By species.
    pub fn counts(&self) -> &[usize] {
        &self.herd.counts
    }

    /// Whether another program, with its sliders as in `setting`, can take over these animals.
    pub fn can_adopt(&self, program: &Program, setting: &Setting) -> bool {
        program.first_counts(setting) == self.first_counts && self.len() <= program.most_animals()
    }

    /// Lets a program take the steps from now on, if it has as many species. Nothing is lost until it has taken one.
    pub fn adopt(&mut self, program: Arc<Program>) {
        if program.species.len() == self.herd.counts.len() {
            self.program = program;
        }
        self.abandon();
    }

    fn label_species(&mut self) {
        self.species.clear();
        for (species, &count) in self.herd.counts.iter().enumerate() {
            self.species.resize(self.species.len() + count, species as f32);
        }
    }

    /// Whether the program has said so, or nobody is left.
    pub fn is_finished(&self) -> bool {
        self.herd.totals.finished || self.len() == 0
    }

    /// One of [`Program::metrics`]. A measure is `None` if nobody gave it a value in the last step.
    pub fn measure(&self, name: &str) -> Option<f64> {
        match name.strip_prefix("count_") {
            Some(name) => {
                let is_named = |own: &str| own.chars().flat_map(char::to_lowercase).eq(name.chars());
                Some(
                    self.herd.counts
                        [self.program.species.iter().position(|species| is_named(&species.name))?]
                        as f64,
                )
            }
            None => self.herd.totals.tallies
                [self.herd.program.measures.iter().position(|measure| measure.name == name)?]
            .mean(),
        }
    }

    /// Of the last step.
    pub fn histograms(&self) -> Vec<Histogram> {
        let measures = self.herd.program.measures.iter().zip(&self.herd.totals.tallies);
        let histograms = measures.filter_map(|(measure, tally)| {
            let [least, most] = measure.range?;
            Some(Histogram { name: measure.name.clone(), least, most, counts: tally.bins.into() })
        });
        histograms.collect()
    }

    /// By slot: `species`, or a number of the memory, such as `colour`, `size` or `roll`, if the program has it.
    pub fn column(&self, name: &str) -> Option<&[f32]> {
        if name == "species" {
            return Some(&self.species);
        }
        let mut memory = self.herd.program.compiled(self.dimensions).code.memory.iter();
        Some(&self.herd.columns[1 + memory.position(|memory| memory.name == name)?])
    }

    /// Gives `add` every bit of the state that the scene does not keep.
    pub fn hash(&self, mut add: impl FnMut(u64)) {
        self.herd.counts.iter().for_each(|&count| add(count as u64));
        self.herd.columns.iter().flatten().for_each(|number| add(number.to_bits().into()));
        add(u64::from(self.herd.next_id) << 1 | u64::from(self.herd.totals.finished));
    }

    /// What one animal will do in the coming step. `None` if there is no such animal, or it costs more than the budget.
    pub fn trace(
        &self,
        boids: &Boids,
        setting: &Setting,
        id: u32,
        budget: &mut Budget,
    ) -> Option<ProgramTrace> {
        let animal = boids.ids().iter().position(|&own| own == id)?;
        let trace = if self.dimensions == 2 { trace::<2> } else { trace::<3> };
        trace(&self.program, &self.herd, boids, (animal, self.species[animal] as usize), setting, budget)
    }
}
