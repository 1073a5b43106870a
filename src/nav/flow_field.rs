//! A flow field: the cost of the way to a goal from every node, shared by all who go there.
//!
//! It is made by fast marching, which solves for a front that moves in any direction, and not only
//! along the eight links. Following it gives straight walks and keeps a crowd spread out.

use super::graph::{Graph, Node};
use crate::space::Budget;
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Nearer a wall than this, in metres, walking costs more.
const COMFORT: f32 = 0.3;
/// The cost-map entry of a node that cannot be entered. Any other adds a tenth of itself to the cost of a metre.
pub(crate) const IMPASSABLE: u8 = u8::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct FlowField {
    /// Infinite for nodes that the front has not passed.
    distance: Vec<f32>,
}

/// The edge of a field in the making: the bits of a distance, which sort as it does, then the node.
#[derive(Clone, Debug)]
pub(crate) struct Front(BinaryHeap<Reverse<u64>>);

impl Front {
    pub fn new(graph: &Graph) -> Self {
        Self(BinaryHeap::with_capacity(graph.len().min(1 << 15)))
    }

    /// Wipes a field, and starts it again from these goals.
    pub fn begin(&mut self, field: &mut FlowField, graph: &Graph, goals: &[Node]) {
        field.distance.clear();
        field.distance.resize(graph.len(), f32::INFINITY);
        self.0.clear();
        self.0.extend(goals.iter().map(|&node| Reverse(u64::from(node))));
    }

    /// Moves on by up to `quota` entries, and says whether it has passed every node that it can
    /// reach. `costs` is empty, or has one for each node.
    pub fn march(
        &mut self,
        field: &mut FlowField,
        graph: &Graph,
        costs: &[u8],
        quota: &mut usize,
        budget: &mut Budget,
    ) -> bool {
        let extra = |node: Node| costs.get(node as usize).copied().unwrap_or(0);
        while *quota > 0 && !budget.is_spent() {
            let Some(Reverse(entry)) = self.0.pop() else { break };
            let node = entry as Node;
            budget.spend(80);
            *quota -= 1;
            if field.distance(node).is_finite() || extra(node) == IMPASSABLE {
                continue;
            }
            field.distance[node as usize] = f32::from_bits((entry >> 32) as u32);
            for next in (0..4).filter_map(|direction| graph.neighbour(node, direction)) {
                if field.distance(next).is_infinite() {
                    let arrival = field.arrival(graph, next, extra(next));
                    self.0.push(Reverse(u64::from(arrival.to_bits()) << 32 | u64::from(next)));
                }
            }
        }
        self.0.is_empty()
    }
}

impl FlowField {
    /// One that leads nowhere yet, with room for a graph.
    pub fn blank(graph: &Graph) -> Self {
        Self { distance: vec![f32::INFINITY; graph.len()] }
    }

    /// When the front reaches a node, from the neighbours that it has passed.
    fn arrival(&self, graph: &Graph, node: Node, extra: u8) -> f32 {
        let closeness = 1.0 - graph.clearance(node) / COMFORT;
        let discomfort = if closeness > 0.0 { 2.0 * closeness } else { 0.0 };
        let cost = graph.spacing() * (1.0 + discomfort + 0.1 * f32::from(extra));
        let (a, b) = (self.lower_side(graph, node, 0).0, self.lower_side(graph, node, 1).0);
        let gap = (a - b).abs();
        if gap < cost {
            (a + b + (2.0 * cost * cost - gap * gap).sqrt()) / 2.0
        } else {
            cost + if a < b { a } else { b }
        }
    }

    /// The lower of a node's two neighbours along an axis, and which side it is on.
    #[inline(always)]
    fn lower_side(&self, graph: &Graph, node: Node, axis: usize) -> (f32, f32) {
        let side = |next: Option<Node>| next.map_or(f32::INFINITY, |next| self.distance(next));
        let (ahead, behind) =
            (side(graph.neighbour(node, 2 * axis)), side(graph.neighbour(node, 2 * axis + 1)));
        if ahead <= behind { (ahead, 1.0) } else { (behind, -1.0) }
    }

    /// Infinite where there is no way.
    pub fn distance(&self, node: Node) -> f32 {
        self.distance[node as usize]
    }

    pub fn distances(&self) -> &[f32] {
        &self.distance
    }

    /// The unit direction in which the distance falls fastest; zero at a goal, and where there is no way.
    pub fn direction(&self, graph: &Graph, node: Node) -> Vec2 {
        let own = self.distance(node);
        let fall = |(lower, side): (f32, f32)| if lower < own { (own - lower) * side } else { 0.0 };
        Vec2::new(fall(self.lower_side(graph, node, 0)), fall(self.lower_side(graph, node, 1)))
            .normalize_or_zero()
    }

    /// The neighbour to which the distance falls most steeply.
    fn downhill(&self, graph: &Graph, node: Node) -> Option<Node> {
        let (mut steepest, mut best) = (0.0, None);
        for direction in 0..8 {
            let Some(next) = graph.neighbour(node, direction) else { continue };
            let fall = (self.distance(node) - self.distance(next)) * [1.0, 0.707][direction / 4];
            if fall > steepest {
                (steepest, best) = (fall, Some(next));
            }
        }
        best
    }

    /// The way from `node` to its goal, as nodes about `gap` metres apart.
    pub fn way(&self, graph: &Graph, node: Node, gap: f32) -> impl Iterator<Item = Node> {
        let stride = move |&from: &Node| {
            let (mut node, mut left) = (from, gap);
            while left > 0.4 * graph.spacing() || node == from {
                // In the open it is safe to leap, and near a wall only to follow links.
                let room = graph.open_reach(node);
                let length = if room < left { room } else { left };
                let leap = (length >= 1.5 * graph.spacing())
                    .then(|| graph.leap(node, graph.position(node) + self.direction(graph, node) * length))
                    .filter(|&next| self.distance(next) < self.distance(node));
                let Some(next) = leap.or_else(|| self.downhill(graph, node)) else { break };
                left -= if leap.is_some() { length } else { 1.15 * graph.spacing() };
                node = next;
            }
            (node != from).then_some(node)
        };
        let mut last = node;
        std::iter::from_fn(move || stride(&last).inspect(|&next| last = next))
    }

    /// The goal that going downhill from `node` ends at.
    pub fn goal_from(&self, graph: &Graph, node: Node) -> Option<Node> {
        let end = std::iter::successors(Some(node), |&node| self.downhill(graph, node)).last();
        end.filter(|&end| self.distance(end) == 0.0)
    }
}
