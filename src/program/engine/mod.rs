//! Steps a population. It is sorted into cells, and then goes through its species' kernels in batches.
//!
//! An animal's next state is a function of the last step alone, and what is summed over animals is summed in integers.
//! So no result depends on where a batch or a slice of work ends.

mod batch;
mod cells;
mod draft;
mod herd;
mod life;
mod machine;
mod nearest;
mod population;
mod scan;
mod search;
mod setting;
mod snapshot;
mod sorted;
mod trace;

#[cfg(target_arch = "wasm32")]
pub(crate) use population::Histogram;
pub(crate) use population::Population;
pub(crate) use setting::{Setting, Terrain};
pub(crate) use trace::ProgramTrace;
