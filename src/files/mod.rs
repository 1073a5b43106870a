//! Readers and writers of files. docs/files.md describes the formats.

mod asset;
mod error;
mod foreign;
mod gltf;
mod grid_map;
mod limits;
mod name;
mod obj;
mod picture;
mod run_file;
mod serialise;
mod store;
mod text;
mod tracks;
mod xml;

pub(crate) use asset::Content;
pub use asset::{Asset, Opened};
pub use error::FileError;
pub use grid_map::GridQuery;
pub use limits::check_file_size;
#[cfg(target_arch = "wasm32")]
pub(crate) use picture::{Picture, Traced};
pub(crate) use picture::{Tracing, check_detail};
pub(crate) use store::AssetStore;
pub(crate) use text::decode;
#[cfg(target_arch = "wasm32")]
pub(crate) use tracks::ColumnQuestion;
pub use tracks::TrackFrame;
pub(crate) use tracks::{OWN_HEADER, Tracks};
