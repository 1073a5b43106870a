//! The ground that the crowd walks on, from a built-in plan or a grid map.

use super::plans::{Drawing, Trip};
use super::settings::{PlanName, Settings};
use super::walk::RADIUS;
use crate::nav::{Graph, GridMap, Node, Walls};
use crate::scene::{Shape, Stage};
use glam::Vec2;
use rand::{Rng, RngExt};
use std::sync::Arc;

#[derive(Debug)]
enum Source {
    Plan { walls: Walls, trips: Vec<Trip>, shapes: Vec<Shape> },
    Map(Arc<GridMap>),
}

#[derive(Debug)]
pub(super) struct Floor {
    pub graph: Graph,
    source: Source,
}

impl Floor {
    pub fn new(settings: &Settings, map: Option<&Arc<GridMap>>) -> Self {
        if let (PlanName::Map, Some(map)) = (settings.plan, map) {
            return Self {
                graph: Graph::from_map(map, settings.cell_size),
                source: Source::Map(map.clone()),
            };
        }
        let Drawing { plan, trips, shapes } = Drawing::of(settings.plan);
        let walls = plan.walls();
        Self { graph: plan.bake(&walls, RADIUS), source: Source::Plan { walls, trips, shapes } }
    }

    /// How many parts the crowd has, each with its own start and goal.
    pub fn trips(&self) -> usize {
        match &self.source {
            Source::Plan { trips, .. } => trips.len(),
            Source::Map(_) => 1,
        }
    }

    /// Up to `most` places where someone on this trip may start, well apart and in random order.
    pub fn starts(&self, trip: usize, most: usize, rng: &mut impl Rng) -> Vec<Node> {
        let graph = &self.graph;
        let allowed = |&node: &Node| match &self.source {
            Source::Map(_) => graph.in_largest_region(node),
            Source::Plan { trips, .. } => {
                // Rows 0.4 m apart, with a place every 0.5 m and every other row shifted.
                let cell = graph.cell(node);
                let on_lattice = cell.y % 4 == 0 && (cell.x + cell.y % 8 / 2) % 5 == 0;
                on_lattice
                    && graph.clearance(node) >= 0.24
                    && trips[trip].start.contains(graph.position(node))
            }
        };
        // A shuffle that keeps only its first `most` places, so a huge map needs no huge list.
        let mut places = Vec::new();
        for (seen, node) in (0u32..).zip(graph.nodes().filter(allowed)) {
            let slot = rng.random_range(0..=seen) as usize;
            if places.len() < most {
                places.push(node);
                places.swap(slot, seen as usize);
            } else if slot < most {
                places[slot] = node;
            }
        }
        places
    }

    /// The nodes of a trip's exits. A map has none.
    pub fn exits(&self, trip: usize) -> Vec<Node> {
        let Source::Plan { trips, .. } = &self.source else { return Vec::new() };
        let inside =
            |&node: &Node| trips[trip].exits.iter().any(|exit| exit.contains(self.graph.position(node)));
        self.graph.nodes().filter(inside).collect()
    }

    /// The node that everyone makes for: the nearest to the user's target or, on a map without one,
    /// to its middle.
    pub fn target(&self, placed: Option<Vec2>) -> Option<Node> {
        let graph = &self.graph;
        match (placed, &self.source) {
            (Some(point), _) => graph.locate(point).or_else(|| graph.nearest_of(graph.nodes(), point)),
            (None, Source::Plan { .. }) => None,
            (None, Source::Map(_)) => graph.nearest_of(
                graph.nodes().filter(|&node| graph.in_largest_region(node)),
                graph.extent() / 2.0,
            ),
        }
    }

    /// Where someone on `node` at `from` ends up when they try for `to`, and on which node.
    pub fn step(&self, node: Node, from: Vec2, to: Vec2) -> (Vec2, Node) {
        let graph = &self.graph;
        let (place, reached) = match &self.source {
            Source::Plan { walls, .. } => {
                let place = walls.slide(from, to, RADIUS);
                (place, graph.locate(place))
            }
            Source::Map(_) => {
                let place = graph.keep_on_links(node, to, RADIUS);
                let around = (0..8).filter_map(|direction| graph.neighbour(node, direction));
                let reached = graph.nearest_of([node].into_iter().chain(around), place).unwrap_or(node);
                (graph.keep_on_links(reached, place, RADIUS), Some(reached))
            }
        };
        (place, reached.filter(|&reached| graph.connected(node, reached)).unwrap_or(node))
    }

    pub fn stage(&self) -> Stage {
        let shapes = if let Source::Plan { shapes, .. } = &self.source { shapes.clone() } else { Vec::new() };
        let cells = Some(self.graph.size().as_uvec2().into());
        Stage { size: self.graph.extent().extend(0.0).into(), shapes, cells, ..Stage::default() }
    }

    pub fn map_cells(&self) -> Option<&[u8]> {
        if let Source::Map(map) = &self.source { Some(map.cells()) } else { None }
    }
}
