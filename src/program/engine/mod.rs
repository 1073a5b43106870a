//! Steps a population. It is sorted into cells, and cut into chunks, which go through their species' kernels in batches.
//!
//! An animal's next state is a function of the last step alone, and what is summed over animals is summed in integers.
//! So no result depends on where a batch or a slice of work ends, nor on which thread does a chunk.

mod batch;
mod broad_phase;
mod cells;
mod chunk;
mod draft;
mod herd;
mod life;
mod machine;
mod nearest;
mod population;
mod runner;
mod scan;
mod search;
mod setting;
mod snapshot;
mod sorted;
mod trace;

pub(crate) use chunk::Transfer;
#[cfg(target_arch = "wasm32")]
pub(crate) use population::Histogram;
pub(crate) use population::Population;
pub(crate) use setting::{Setting, Terrain};
pub(crate) use trace::ProgramTrace;
