//! Walk graphs, and routes over them, in metres. Seen from above, x runs right and z down.

mod field;
mod graph;
mod grid_map;
mod plan;
mod search;
#[cfg(test)]
mod tests;
mod text;
mod walls;

pub(crate) use field::Field;
pub(crate) use graph::{Graph, Node};
pub use grid_map::{GridMap, GridQuery};
pub(crate) use plan::{Plan, Rect};
pub(crate) use search::Search;
pub use search::{GridPath, GridRouter};
pub use text::{FileError, check_file_size};
pub(crate) use walls::Walls;
