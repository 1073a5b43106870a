//! A program as WGSL, for the graphics card. See docs/graphics-card.md.
//!
//! `sort.wgsl` puts the animals in order of cell, and then one entry point a species steps them. `emit` writes those
//! from the program's graph, over the functions of `search.wgsl` and `step.wgsl`. The page only dispatches them.

mod emit;
mod layout;
mod report;
mod shader;
mod uniforms;

#[cfg(target_arch = "wasm32")]
pub(crate) use report::GpuReport;
pub(crate) use shader::{GpuPlan, Shader};
