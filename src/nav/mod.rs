//! Walk graphs, and routes over them, in metres with y up. Seen from above, x runs right and z down.

mod bake;
mod cache;
mod disjoint_sets;
mod enclosure;
mod explorer;
mod floor_plan;
mod flow_field;
mod graph;
mod grid_map;
mod mesh;
mod model;
mod motion;
mod navigator;
mod raster;
mod rect;
mod route;
mod sort;
mod terrain;
#[cfg(test)]
mod tests;
mod walls;

pub(crate) use bake::BakeOptions;
pub(crate) use cache::BakeCache;
pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use enclosure::Enclosure;
pub(crate) use floor_plan::FloorPlan;
pub(crate) use flow_field::{FlowField, Front, IMPASSABLE};
pub(crate) use graph::{BODY_ROOM, Graph, MOST_CELLS, MOST_FLOORS, Node, direction_of, to_millimetre};
pub use grid_map::GridMap;
pub(crate) use grid_map::{BLOCKED, GROUND, WATER};
pub(crate) use mesh::Mesh;
pub(crate) use model::{Finish, Frame, Model, Up};
pub(crate) use motion::SAME_FLOOR;
pub use navigator::{Navigator, NoWay, Way};
pub(crate) use raster::Raster;
pub(crate) use rect::Rect;
pub use route::{GridPath, GridRouter};
pub(crate) use route::{Heuristic, RouteOptions, Search};
pub(crate) use sort::sorted_by;
pub(crate) use terrain::{Status, Terrain};
pub(crate) use walls::{Walls, nearest_on};
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use {explorer::Explorer, route::NodeState};
