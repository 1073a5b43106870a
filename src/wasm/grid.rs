//! Shortest paths on a Moving AI map, for the benchmark.

use crate::message::Message;
use crate::nav::{Graph, GridMap, GridRouter, Heuristic, RouteOptions, Search};
use crate::space::Budget;
use glam::UVec2;
use wasm_bindgen::prelude::*;

/// Jump point search.
#[wasm_bindgen]
pub struct MapRouter(GridRouter);

#[wasm_bindgen]
impl MapRouter {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, Message> {
        Ok(Self(GridRouter::new(&GridMap::read(name, bytes)?)))
    }

    /// The length, then the column and row of each waypoint. Empty where there is no way.
    pub fn find(&mut self, x0: u32, y0: u32, x1: u32, y1: u32) -> Vec<f64> {
        let Some(path) = self.0.find([x0, y0], [x1, y1]) else { return Vec::new() };
        [path.length].into_iter().chain(path.waypoints.into_iter().flatten().map(f64::from)).collect()
    }
}

/// The A* of walk graphs.
#[wasm_bindgen]
pub struct MapAStar(Graph);

#[wasm_bindgen]
impl MapAStar {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, Message> {
        Ok(Self(Graph::from_map(&GridMap::read(name, bytes)?, 1.0)))
    }

    /// As `MapRouter.find`, with each cell of the way as a waypoint.
    pub fn find(&self, x0: u32, y0: u32, x1: u32, y1: u32) -> Vec<f64> {
        let graph = &self.0;
        let ends = [(x0, y0), (x1, y1)].map(|cell| graph.floors(UVec2::from(cell).as_ivec2()).next());
        let [Some(from), Some(to)] = ends else { return Vec::new() };
        let options = RouteOptions { heuristic: Heuristic::Diagonal, turn_penalty: 0.0, smoothing: None };
        let mut search = Search::new(graph, [from, to], options);
        search.run(graph, usize::MAX, &mut Budget::unlimited());
        let cells = search.nodes().into_iter().flat_map(|node| graph.cell(node).as_dvec2().to_array());
        search.length(graph).into_iter().chain(cells).collect()
    }
}
