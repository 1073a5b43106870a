//! Runs: a scene, played from a link, with the user's changes recorded by step.

mod formula;
mod framing;
mod link;
mod origin;
mod pack;
mod pairs;
mod player;
mod recipe;
mod recording;

pub(crate) use origin::{Origin, lab_pairs};
#[cfg(target_arch = "wasm32")]
pub(crate) use player::Aftermath;
pub use player::{Run, Share};
pub use recipe::SCENES;
#[cfg(test)]
pub(crate) use recipe::values_from_pairs;
