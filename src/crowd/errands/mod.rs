//! Plans longer than one goal: the stops that people make on their way out, and their queues.

mod agenda;
mod stops;

pub(crate) use agenda::{Approach, Errands, Stage, Surroundings};
pub(crate) use stops::Stop;
