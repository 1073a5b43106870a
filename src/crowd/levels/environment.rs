//! Everything that a walker can run into, other than people.

use super::barriers::Barriers;
use super::carts::Carts;
use super::level::Level;
use crate::crowd::constants::{FASTEST, TIME_STEP};
use crate::nav::{Graph, Node};
use glam::Vec2;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Environment {
    pub level: Arc<Level>,
    pub barriers: Barriers,
    pub carts: Carts,
}

impl Environment {
    pub fn graph(&self) -> &Graph {
        self.level.graph()
    }

    /// The barriers and carts, which each add to the work for every person.
    pub fn obstacle_count(&self) -> usize {
        self.barriers.standing.len() + self.carts.all.len()
    }

    /// Where someone on `node` at `from` ends up when they try for `to`, and on which node.
    pub fn step(&self, node: Node, from: Vec2, to: Vec2) -> (Vec2, Node) {
        let within_a_step = |to: Vec2| from + (to - from).clamp_length_max(FASTEST * TIME_STEP);
        if self.obstacle_count() == 0 {
            return self.level.step(node, from, within_a_step(to));
        }
        let height = self.graph().height(node);
        let to = self.barriers.deflect(height, from, self.carts.deflect(height, within_a_step(to)));
        let (place, reached) = self.level.step(node, from, within_a_step(to));
        if self.barriers.forbid(height, from, place) { (from, node) } else { (place, reached) }
    }

    /// Whether nothing stands between someone on `node` at `from` and a point.
    pub fn is_in_view(&self, node: Node, from: Vec2, point: Vec2) -> bool {
        self.graph().trace(node, point).1 && !self.barriers.cut(self.graph().height(node), from, point)
    }
}
