//! Finding a route, and making it fit to walk.

mod explorer;
mod jump;
mod search;
mod smooth;

#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use explorer::Explorer;
pub use jump::{GridPath, GridRouter};
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use search::Progress;
pub(crate) use search::{Heuristic, RouteOptions, Search};
