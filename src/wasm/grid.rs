//! Shortest paths on a Moving AI map, for scripts and the benchmark.

use crate::nav::{GridMap, GridRouter};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct MapRouter(GridRouter);

#[wasm_bindgen]
impl MapRouter {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(GridRouter::new(&GridMap::read(name, bytes)?)))
    }

    /// The length, then the column and row of each waypoint. Empty where there is no way.
    pub fn find(&mut self, x0: u32, y0: u32, x1: u32, y1: u32) -> Vec<f64> {
        let Some(path) = self.0.find([x0, y0], [x1, y1]) else { return Vec::new() };
        [path.length].into_iter().chain(path.waypoints.into_iter().flatten().map(f64::from)).collect()
    }
}
