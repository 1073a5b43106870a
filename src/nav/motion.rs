//! Moving and looking over the walk graph, without passing through a wall or a floor.

use super::graph::{Graph, Node, STEPS};
use super::rect::Rect;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// What is this much higher or lower, in metres, is on another floor.
pub(crate) const SAME_FLOOR: f32 = 1.5;

impl Graph {
    /// How far from a node's centre, in any direction, the floor is sure to go on.
    #[inline]
    pub fn open_reach(&self, node: Node) -> f32 {
        0.009 * f32::from(self.spare_room(node)) - self.spacing() / 2.0
    }

    /// The node at a point that is within [`Self::open_reach`] of `node`.
    #[inline]
    pub fn leap(&self, node: Node, point: Vec2) -> Node {
        let rise = |&other: &Node| (self.height(other) - self.height(node)).abs().to_bits();
        self.floors(self.cell_at(point)).min_by_key(rise).unwrap_or(node)
    }

    /// Follows links from `node` in a straight line towards a point. Gives the last node, and
    /// whether that is at the point.
    pub fn trace(&self, mut node: Node, point: Vec2) -> (Node, bool) {
        let offset = self.cell_at(point) - self.cell(node);
        let (whole, mut done) = (offset.abs().as_i64vec2(), glam::I64Vec2::ZERO);
        while done != whole {
            let axis = usize::from((1 + 2 * done.x) * whole.y >= (1 + 2 * done.y) * whole.x);
            let Some(next) = self.neighbour(node, 2 * axis + usize::from(offset[axis] < 0)) else {
                return (node, false);
            };
            (node, done[axis]) = (next, done[axis] + 1);
        }
        (node, true)
    }

    /// Whether the straight way from one node leads to another.
    pub fn sees(&self, from: Node, to: Node) -> bool {
        self.trace(from, self.position(to)) == (to, true)
    }

    /// Visits the nodes within `radius` of a point, on its floor, each with its distance.
    pub fn visit_around(&self, point: Vec3, radius: f32, mut visit: impl FnMut(Node, f32)) {
        for node in self.nodes_within(Rect { min: point.xz() - radius, max: point.xz() + radius }) {
            let distance = self.position(node).distance(point.xz());
            if distance <= radius && (self.height(node) - point.y).abs() < SAME_FLOOR {
                visit(node, distance);
            }
        }
    }

    /// Where someone on `node` at `from` ends up who tries for `to`, and on which node. They pass
    /// from cell to cell only along links, and stay `inset` off every edge that has none.
    pub fn slide(&self, mut node: Node, from: Vec2, to: Vec2, inset: f32) -> (Vec2, Node) {
        let parts = (from.distance(to) / (0.45 * self.spacing())).ceil().max(1.0);
        let mut place = from;
        for _ in 0..parts as u32 {
            place = self.keep_on_links(node, place + (to - from) / parts, inset);
            if self.cell_at(place) != self.cell(node) {
                node =
                    self.nearest_of([node].into_iter().chain(self.neighbours(node)), place).unwrap_or(node);
                place = self.keep_on_links(node, place, inset);
            }
        }
        (place, node)
    }

    /// The nearest place to `point` that stays `radius` off the sides and corners of
    /// `node`'s cell where they lack a link. `radius` is at most half a cell.
    fn keep_on_links(&self, node: Node, mut point: Vec2, radius: f32) -> Vec2 {
        let (centre, half) = (self.position(node), self.spacing() / 2.0);
        for (direction, step) in STEPS.into_iter().enumerate() {
            if self.neighbour(node, direction).is_some() {
                continue;
            }
            let step = IVec2::from(step).as_vec2();
            let from_edge = point - (centre + step * half);
            if direction < 4 {
                point -= step * (from_edge.dot(step) + radius).max(0.0);
            } else if from_edge.length_squared() < radius * radius {
                point += from_edge.normalize_or(-step.normalize()) * radius - from_edge;
            }
        }
        point
    }
}
