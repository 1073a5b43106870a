//! Finding a route, and making it fit to walk.

mod jump;
mod search;
mod smooth;

pub use jump::{GridPath, GridRouter};
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use search::NodeState;
pub(crate) use search::{Heuristic, RouteOptions, Search};
