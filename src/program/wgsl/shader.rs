//! A program's whole shader, and what the page needs to know to run it.

use super::emit::{Emitter, Value};
use super::layout::{BLOCK, GROUP, SCOUTS, STRIPES, prelude};
use super::report::REPORT_WORDS;
use crate::message::{Message, message};
use crate::program::code::Output;
use crate::program::compiled::Program;
use crate::program::engine::Population;
use crate::program::kernel::QUAD;
use crate::program::limits::MOST_SPECIES;
use crate::space::Boids;
use serde::Serialize;

/// A driver may take minutes to compile more.
const MOST_OPERATIONS: usize = 6000;
/// The bytes of an animal's share of the cells, at most.
const CELL_BYTES: usize = 48;

#[derive(Clone, Debug)]
pub(crate) struct Shader {
    source: String,
    /// Without, it leaves their geometry out, which would slow every animal even where it is not reached.
    pub has_obstacles: bool,
    pub(super) values: Vec<Value>,
    /// What the columns after the fields hold.
    tallies: Vec<Output>,
    dimensions: usize,
    fields: usize,
}

/// The shaders for a population, and the sizes of their buffers in words.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GpuPlan {
    pub sort: String,
    /// It has an entry point `step_N` for each species.
    pub step: String,
    /// By species.
    pub counts: Vec<usize>,
    pub dimensions: usize,
    /// An animal's numbers.
    pub fields: usize,
    /// The names of the numbers that follow position, velocity, id and age.
    pub memory: Vec<String>,
    /// A workgroup's animals, a workgroup's cells, and the threads that scout for one animal.
    pub group: usize,
    pub block: usize,
    pub stripes: usize,
    pub state: usize,
    pub starts: usize,
    pub places: usize,
    pub columns: usize,
    pub report: usize,
}

impl Shader {
    /// `terrain` is the scene's WGSL for `obstacle`, `avoidance`, `in_zone` and `travel`.
    pub fn new(
        program: &Program,
        dimensions: usize,
        terrain: &str,
        has_obstacles: bool,
    ) -> Result<Self, Message> {
        let code = &program.compiled(dimensions).code;
        if code.rules.iter().flat_map(|rules| &rules.outputs).any(|output| output.0 == Output::Fate) {
            return Err(message!(
                "gpu-life",
                "The graphics card cannot run births, deaths or changes of species: hatch(), die() and become()."
            ));
        }
        let mut emitter = Emitter::new(code);
        (0..code.rules.len()).for_each(|species| emitter.species(species));
        let Emitter { text, values, tallies, kept, operations, .. } = emitter;
        if operations > MOST_OPERATIONS {
            return Err(message!(
                "gpu-too-long",
                "The graphics card takes programs of up to {most} operations, and this one has {operations}.",
                most = MOST_OPERATIONS,
                operations
            ));
        }
        let prelude = prelude(dimensions, values.len());
        let own = format!("const KEPT = {kept}u;\nconst HAS_OBSTACLES = {has_obstacles};\n");
        let source = [&prelude, &own, include_str!("search.wgsl"), include_str!("step.wgsl"), terrain, &text];
        Ok(Self {
            source: source.concat(),
            has_obstacles,
            values,
            tallies,
            dimensions,
            fields: code.field_count(),
        })
    }

    /// How many animals fit, where no buffer may have more than `bytes`.
    pub fn most_animals(&self, bytes: usize) -> usize {
        let words = self.fields.next_multiple_of(QUAD).max(self.fields + self.tallies.len());
        // Each species' count is rounded up, and the cells to whole blocks.
        (bytes.saturating_sub(8 * BLOCK) / CELL_BYTES.max(4 * words)).saturating_sub(MOST_SPECIES)
    }

    /// `fill` writes the plan's columns, one after another.
    pub fn take_back(
        &self,
        population: &mut Population,
        boids: &mut Boids,
        fill: &mut dyn FnMut(&mut [f32]),
    ) {
        population.take_back(boids, &self.tallies, fill);
    }

    pub fn plan(&self, population: &Population) -> GpuPlan {
        let (dimensions, count) = (self.dimensions, population.len());
        let memory = &population.program().compiled(dimensions).code.memory;
        GpuPlan {
            sort: prelude(dimensions, 0) + include_str!("sort.wgsl"),
            step: self.source.clone(),
            counts: population.counts().into(),
            dimensions,
            fields: self.fields,
            memory: memory.iter().map(|memory| memory.name.clone()).collect(),
            group: GROUP,
            block: BLOCK,
            stripes: STRIPES,
            state: count * self.fields.next_multiple_of(QUAD),
            starts: (population.most_cells() + 1).next_multiple_of(BLOCK),
            places: (2 * count).max(SCOUTS * STRIPES),
            columns: count * (self.fields + self.tallies.len()),
            report: REPORT_WORDS,
        }
    }
}
