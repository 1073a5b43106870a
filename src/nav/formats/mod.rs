//! The files that a scene can come from. docs/files.md describes them.

mod asset;
mod gltf;
mod grid_map;
mod mesh;
mod obj;
mod parcel;
mod picture;
mod run_file;
mod text;
mod xml;

pub(crate) use asset::Content;
pub use asset::{Asset, Opened};
pub(crate) use grid_map::BLOCKED;
pub use grid_map::{GridMap, GridQuery};
pub(crate) use mesh::Mesh;
pub(crate) use text::decode;
pub use text::{FileError, check_file_size};
pub(crate) use xml::write_xml;
