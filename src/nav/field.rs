//! A distance field: the cost of the way to a goal from every node, shared by all who go there.
//!
//! It is made by fast marching, which solves for a front that moves in any direction, and not only
//! along the eight links. Following it gives straight walks and keeps a crowd spread out.

use super::graph::{Graph, Node};
use crate::space::Budget;
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Nearer a wall than this, in metres, walking costs more.
const COMFORT: f32 = 0.4;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// Infinite for nodes that the front has not passed.
    distance: Vec<f32>,
    /// The bits of a distance, which sort as it does, then the node.
    front: BinaryHeap<Reverse<(u32, Node)>>,
}

impl Field {
    /// A field that is still to be marched.
    pub fn new(graph: &Graph, goals: Vec<Node>) -> Self {
        let front = goals.into_iter().map(|node| Reverse((0, node))).collect();
        Self { distance: vec![f32::INFINITY; graph.len()], front }
    }

    /// Moves the front on, and says whether it has passed every node that it can reach.
    pub fn march(&mut self, graph: &Graph, budget: &mut Budget) -> bool {
        while !budget.is_spent() {
            let Some(Reverse((bits, node))) = self.front.pop() else { return true };
            budget.spend(80);
            if self.distance(node).is_finite() {
                continue;
            }
            self.distance[node as usize] = f32::from_bits(bits);
            for next in (0..4).filter_map(|direction| graph.neighbour(node, direction)) {
                if self.distance(next).is_infinite() {
                    self.front.push(Reverse((self.arrival(graph, next).to_bits(), next)));
                }
            }
        }
        self.front.is_empty()
    }

    /// When the front reaches a node, from the neighbours that it has passed.
    fn arrival(&self, graph: &Graph, node: Node) -> f32 {
        let cost = graph.spacing() * (1.0 + 2.0 * (1.0 - graph.clearance(node) / COMFORT).max(0.0));
        let (a, b) = (self.lower_side(graph, node, 0).0, self.lower_side(graph, node, 1).0);
        let gap = (a - b).abs();
        if gap >= cost { a.min(b) + cost } else { (a + b + (2.0 * cost * cost - gap * gap).sqrt()) / 2.0 }
    }

    /// The lower of a node's two neighbours along an axis, and which side it is on.
    fn lower_side(&self, graph: &Graph, node: Node, axis: usize) -> (f32, f32) {
        let side =
            |direction| graph.neighbour(node, direction).map_or(f32::INFINITY, |next| self.distance(next));
        let (ahead, behind) = (side(2 * axis), side(2 * axis + 1));
        if ahead <= behind { (ahead, 1.0) } else { (behind, -1.0) }
    }

    /// Infinite where there is no way.
    pub fn distance(&self, node: Node) -> f32 {
        self.distance[node as usize]
    }

    pub fn distances(&self) -> &[f32] {
        &self.distance
    }

    /// The unit direction in which the distance falls fastest; zero at a goal.
    pub fn direction(&self, graph: &Graph, node: Node) -> Vec2 {
        let fall = |axis| {
            let (lower, side) = self.lower_side(graph, node, axis);
            (self.distance(node) - lower).max(0.0) * side
        };
        Vec2::new(fall(0), fall(1)).normalize_or_zero()
    }

    /// The goal that going downhill from `node` ends at.
    pub fn goal_from(&self, graph: &Graph, node: Node) -> Option<Node> {
        let downhill = |&node: &Node| {
            let lowest = graph.neighbours(node).min_by_key(|&next| self.distance(next).to_bits());
            lowest.filter(|&next| self.distance(next) < self.distance(node))
        };
        std::iter::successors(Some(node), downhill).last().filter(|&end| self.distance(end) == 0.0)
    }
}
