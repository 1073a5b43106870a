//! Tracks of animals, from tables and from NumPy arrays. docs/tracks.md describes the formats.

mod cells;
mod columns;
mod frames;
mod npy;
#[cfg(target_arch = "wasm32")]
mod question;
mod read;
mod sightings;
mod table;

pub(crate) use columns::OWN_HEADER;
pub use frames::TrackFrame;
pub(crate) use frames::Tracks;
#[cfg(target_arch = "wasm32")]
pub(crate) use question::ColumnQuestion;
pub(super) use read::{is_answers, is_table, read};
