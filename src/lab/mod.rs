//! Experiments: sweeps, ramps, tuning and learning, each made of many runs. See docs/lab.md.
//!
//! A link is read into a `Design`. The design's `Study` deals out `Trial`s, which any thread or worker
//! can do at a `Bench`, and gathers their numbers. Nothing depends on who did which, or when.

mod aim;
mod axis;
mod density;
mod design;
mod experiment;
mod fluctuation;
mod form;
mod learn;
mod optimise;
mod q_table;
mod report;
mod settings;
mod statistics;
mod study;
mod sweep;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod trial;
mod tune;

pub use experiment::Experiment;
pub(crate) use learn::trained;
pub(crate) use trial::{Bench, Trial};
#[cfg(target_arch = "wasm32")]
pub(crate) use {form::Form, report::Report};
