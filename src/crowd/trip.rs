//! Where one part of the crowd starts, and where it leaves.

use crate::nav::{Graph, Node, Rect};

/// A node is on a zone's floor if it is this near its height, in metres.
const THICKNESS: f32 = 0.9;

/// A rectangle on one floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Zone {
    pub rect: Rect,
    pub height: f32,
}

impl Zone {
    pub const fn new(rect: Rect, height: f32) -> Self {
        Self { rect, height }
    }

    /// In rising order.
    pub fn nodes(self, graph: &Graph) -> impl Iterator<Item = Node> {
        graph.nodes_within(self.rect).filter(move |&node| {
            self.rect.contains(graph.position(node)) && (graph.height(node) - self.height).abs() <= THICKNESS
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trip {
    /// With none, people start anywhere in the floor's main regions.
    pub starts: Vec<Zone>,
    pub exits: Vec<Zone>,
}

/// Each node of some zones, once.
pub(super) fn nodes_in(zones: &[Zone], graph: &Graph) -> impl Iterator<Item = Node> + use<> {
    let mut inside = vec![false; graph.len()];
    zones.iter().flat_map(|zone| zone.nodes(graph)).for_each(|node| inside[node as usize] = true);
    graph.nodes().filter(move |&node| inside[node as usize])
}
