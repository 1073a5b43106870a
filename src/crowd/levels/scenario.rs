//! What a level lays out on its floors: where people start and leave, and where they are counted.

use crate::nav::{Graph, Node, Rect, SAME_FLOOR, nearest_on};
use glam::Vec2;

/// A node is on a zone's floor if it is this near its height, in metres.
const THICKNESS: f32 = 0.9;

/// A rectangle on one floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zone {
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
pub(crate) struct Trip {
    /// With none, people start anywhere in the floor's main regions.
    pub starts: Vec<Zone>,
    pub exits: Vec<Zone>,
}

/// A straight stretch on one floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub ends: [Vec2; 2],
    pub height: f32,
}

impl Segment {
    pub fn is_level_with(&self, height: f32) -> bool {
        (height - self.height).abs() < SAME_FLOOR
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        nearest_on(self.ends, point)
    }

    pub fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// Whether a move passes through it, seen from above.
    pub fn is_crossed(&self, from: Vec2, to: Vec2) -> bool {
        let side = |a: Vec2, b: Vec2, point: Vec2| (b - a).perp_dot(point - a) > 0.0;
        let [a, b] = self.ends;
        side(a, b, from) != side(a, b, to) && side(from, to, a) != side(from, to, b)
    }
}

/// A periodic boundary: a stretch along x whose end leads back to its start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Period {
    pub start: f32,
    pub length: f32,
    pub rise: f32,
}

impl Period {
    /// How many periods on, -1, 0 or 1, lies the image of a place that is within `margin` of an end.
    pub fn image(&self, x: f32, margin: f32) -> f32 {
        if x < self.start + margin { 1.0 } else { -f32::from(x >= self.start + self.length - margin) }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Scenario {
    pub trips: Vec<Trip>,
    /// Where people are counted, besides any lines of the user's.
    pub line: Option<Segment>,
    pub period: Option<Period>,
}

/// Each node of some zones, once.
pub(crate) fn nodes_in(zones: &[Zone], graph: &Graph) -> impl Iterator<Item = Node> + use<> {
    let mut inside = vec![false; graph.len()];
    zones.iter().flat_map(|zone| zone.nodes(graph)).for_each(|node| inside[node as usize] = true);
    graph.nodes().filter(move |&node| inside[node as usize])
}
