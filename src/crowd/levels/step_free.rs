//! The step-free floor: the nodes with room for a wheelchair, away from stairs and steep slopes.

use super::level::{Bounds, Level};
use crate::nav::{Graph, IMPASSABLE, Node};
use glam::Vec2;

/// Half the narrowest gap that a wheelchair passes, in metres.
pub(crate) const WHEELCHAIR_ROOM: f32 = 0.31;
/// With less clearance than this a node costs more, which keeps wheelchairs off corners.
const COMFORT: f32 = 0.6;
/// The floor may rise by `STEEPEST` of any `RUN` metres. So a kerb of 10 cm is passed, and no stair.
const RUN: f32 = 0.5;
const STEEPEST: f32 = 0.26;

#[derive(Debug, Default)]
pub(crate) struct StepFree {
    /// The start of a wheelchair's cost map. Empty in a crowd without any.
    pub costs: Vec<u8>,
}

impl StepFree {
    pub fn new(level: &Level) -> Self {
        let graph = level.graph();
        // Only a plan's clearances are exact. The others are rounded down to whole cells.
        let slack = if matches!(level.bounds, Bounds::Walls(_)) { 0.0 } else { 0.6 * graph.spacing() };
        let links = (RUN / graph.spacing()).round().max(1.0) as u32;
        let height_after = |node: Node, direction: usize, links: u32| {
            graph.height((0..links).fold(node, |node, _| graph.neighbour(node, direction).unwrap_or(node)))
        };
        let is_steep = |node: Node, direction: usize| {
            let behind = height_after(node, direction ^ 1, links / 2);
            let rise = height_after(node, direction, links - links / 2) - behind;
            rise.abs() > STEEPEST * links as f32 * graph.spacing()
        };
        let cost = |node: Node| match graph.clearance(node) + slack {
            room if room < WHEELCHAIR_ROOM || is_steep(node, 0) || is_steep(node, 2) => IMPASSABLE,
            room => (60.0 * (COMFORT - room)) as u8,
        };
        Self { costs: graph.nodes().map(cost).collect() }
    }

    pub fn is_open(&self, node: Node) -> bool {
        self.costs.get(node as usize) != Some(&IMPASSABLE)
    }

    /// Whether the straight way from a node to a point in view stays on open nodes.
    pub fn is_open_to(&self, graph: &Graph, mut node: Node, point: Vec2) -> bool {
        let from = graph.position(node);
        let pieces = (from.distance(point) / graph.spacing()).ceil();
        (1..=pieces as u32).all(|piece| {
            node = graph.trace(node, from.lerp(point, piece as f32 / pieces)).0;
            self.is_open(node)
        })
    }
}
