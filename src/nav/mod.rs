//! Walk graphs, and routes over them, in metres with y up. Seen from above, x runs right and z down.

mod bake;
mod bakery;
mod field;
mod formats;
mod graph;
mod model;
mod motion;
mod navigator;
mod order;
mod plan;
mod raster;
mod route;
mod terrain;
#[cfg(test)]
mod tests;
mod walls;

pub(crate) use bake::BakeOptions;
#[cfg(target_arch = "wasm32")]
pub(crate) use bakery::Bakery;
pub(crate) use bakery::Shelf;
pub(crate) use field::{Field, Front, SHUT};
pub use formats::{Asset, FileError, GridMap, GridQuery, Opened, check_file_size};
pub(crate) use formats::{Content, decode};
pub(crate) use graph::{Graph, Node};
pub(crate) use model::{Finish, Frame, Model, Up};
pub(crate) use motion::SAME_FLOOR;
pub use navigator::{Navigator, NoWay, Way};
pub(crate) use order::sorted_by;
pub(crate) use plan::{Plan, Rect};
#[cfg(target_arch = "wasm32")]
pub(crate) use route::{Explorer, Progress};
pub use route::{GridPath, GridRouter};
pub(crate) use route::{Heuristic, RouteOptions, Search};
pub(crate) use terrain::{Status, Terrain};
pub(crate) use walls::{Walls, nearest_on};
