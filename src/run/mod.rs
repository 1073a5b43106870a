//! Runs: a scene, played from a link, with the user's changes recorded by step.

mod check;
mod controls;
mod history;
mod link;
mod origin;
mod pack;
mod page_options;
mod pairs;
mod player;
mod recipe;
mod recording;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use controls::Controls;
pub(crate) use origin::{Origin, lab_pairs};
pub(crate) use pack::{MOST_UNPACKED_BYTES, pack, unpack};
#[cfg(target_arch = "wasm32")]
pub(crate) use player::Kept;
pub use player::{Run, Share};
