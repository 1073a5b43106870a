//! The small Python in which users write a flock's rules. See docs/program-reference.md.
//!
//! `syntax` parses the text, `check` makes a typed dataflow `graph` of it, `kernel` schedules that into registers,
//! and `engine` runs it over a population. `wgsl` writes the same graph as a shader.

mod check;
mod code;
mod compiled;
mod engine;
mod fault;
mod graph;
mod kernel;
mod limits;
mod operation;
mod syntax;
#[cfg(test)]
mod tests;
mod wgsl;
mod words;

pub(crate) use code::Slider;
pub(crate) use compiled::Program;
pub(crate) use engine::{Population, ProgramTrace, Setting, Terrain, Transfer};
#[cfg(test)]
pub(crate) use tests::generate::program as generated_program;
pub(crate) use wgsl::{GpuPlan, Shader};
#[cfg(target_arch = "wasm32")]
pub(crate) use {code::Species, engine::Histogram, wgsl::GpuReport, words::Word};
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use {fault::Fault, words::words};
