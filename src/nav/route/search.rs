//! A* on the walk graph. It can stop after any node and go on later, so the page shows this very search.

use super::smooth::{corners, smooth};
use crate::nav::graph::{Graph, Node, STEPS};
use crate::params::choices;
use crate::space::Budget;
use glam::{IVec2, Vec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Costs are whole numbers, so equal routes tie exactly. Their ratio is √2 within 2e-12.
pub(super) const STRAIGHT: u64 = 470_832;
pub(super) const DIAGONAL: u64 = 665_857;

/// Each of [`STEPS`] in eighths of a turn.
const BEARINGS: [i32; 8] = [0, 4, 2, 6, 1, 5, 7, 3];
const NONE: u32 = u32::MAX;

choices! {
    /// The estimate of the way that is left. Only Manhattan can be too high.
    Heuristic { Diagonal = "diagonal", Euclidean = "euclidean", Manhattan = "manhattan", None = "none" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RouteOptions {
    pub heuristic: Heuristic,
    /// The metres that a turn of 45° costs.
    pub turn_penalty: f32,
    /// If the route is to be smoothed, the room in metres to keep beyond what the body needs.
    pub smoothing: Option<f32>,
}

/// The cost of the way over level ground if nothing stood in it.
pub(super) fn octile(offset: IVec2) -> u64 {
    let offset = offset.abs();
    STRAIGHT * offset.max_element() as u64 + (DIAGONAL - STRAIGHT) * offset.min_element() as u64
}

/// Which of the search's sets a node is in.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::NoUninit)]
#[repr(u8)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum NodeState {
    Unseen = 0,
    Open = 1,
    Closed = 2,
}

/// The best known way to a node or, where turns cost, to a node from one direction.
#[derive(Clone, Copy, Debug)]
struct Visit {
    cost: u64,
    node: Node,
    before: u32,
    closed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    options: RouteOptions,
    goal: Node,
    /// Cost for a metre.
    unit: f64,
    /// Visits that each node has: 8 where turns cost, and otherwise 1.
    width: usize,
    /// Where each node's visits start, once it is seen.
    first_visit: Vec<u32>,
    visits: Vec<Visit>,
    states: Vec<NodeState>,
    /// The estimate of the whole way, then of what is left, which breaks ties towards the goal.
    open: BinaryHeap<Reverse<(u64, u64, u32)>>,
    expanded: usize,
    arrival: Option<u32>,
}

impl Search {
    pub fn new(graph: &Graph, [from, goal]: [Node; 2], options: RouteOptions) -> Self {
        let mut search = Self {
            options,
            goal,
            unit: STRAIGHT as f64 / f64::from(graph.spacing()),
            width: if options.turn_penalty > 0.0 { 8 } else { 1 },
            first_visit: vec![NONE; graph.len()],
            visits: Vec::new(),
            states: vec![NodeState::Unseen; graph.len()],
            open: BinaryHeap::new(),
            expanded: 0,
            arrival: None,
        };
        if graph.connected(from, goal) {
            search.offer(graph, from, 0, 0, NONE);
        }
        search
    }

    /// Expands up to `most` nodes, and says whether the search has ended.
    pub fn run(&mut self, graph: &Graph, most: usize, budget: &mut Budget) -> bool {
        let last = self.expanded.saturating_add(most);
        while !self.has_ended() && self.expanded < last && !budget.is_spent() {
            let Some(Reverse((_, _, index))) = self.open.pop() else { break };
            budget.spend(250);
            let visit = &mut self.visits[index as usize];
            if std::mem::replace(&mut visit.closed, true) {
                continue;
            }
            let node = visit.node;
            self.states[node as usize] = NodeState::Closed;
            self.expanded += 1;
            if node == self.goal {
                self.arrival = Some(index);
            } else {
                self.expand(graph, index);
            }
        }
        self.has_ended()
    }

    fn expand(&mut self, graph: &Graph, index: u32) {
        let Visit { cost, node, before, .. } = self.visits[index as usize];
        let turn_cost =
            if before == NONE { 0 } else { (f64::from(self.options.turn_penalty) * self.unit) as u64 };
        let bearing = BEARINGS[index as usize % self.width];
        for direction in 0..STEPS.len() {
            let Some(next) = graph.neighbour(node, direction) else { continue };
            let (level, climb) = ([STRAIGHT, DIAGONAL][direction / 4] as f64, self.climb(graph, node, next));
            let eighths = (BEARINGS[direction] - bearing).rem_euclid(8) as u64;
            let length = (level * level + climb * climb).sqrt().ceil() as u64;
            self.offer(graph, next, direction, cost + length + turn_cost * eighths.min(8 - eighths), index);
        }
    }

    fn offer(&mut self, graph: &Graph, node: Node, direction: usize, cost: u64, before: u32) {
        let first = &mut self.first_visit[node as usize];
        if *first == NONE {
            *first = self.visits.len() as u32;
            let unseen = Visit { cost: u64::MAX, node, before: NONE, closed: false };
            self.visits.extend(std::iter::repeat_n(unseen, self.width));
            self.states[node as usize] = NodeState::Open;
        }
        let index = *first + (direction % self.width) as u32;
        let visit = &mut self.visits[index as usize];
        if !visit.closed && cost < visit.cost {
            (visit.cost, visit.before) = (cost, before);
            let left = self.estimate(graph, node);
            self.open.push(Reverse((cost + left, left, index)));
        }
    }

    fn climb(&self, graph: &Graph, from: Node, to: Node) -> f64 {
        (f64::from(graph.height(to)) - f64::from(graph.height(from))).abs() * self.unit
    }

    fn estimate(&self, graph: &Graph, node: Node) -> u64 {
        let (offset, climb) = (graph.cell(self.goal) - graph.cell(node), self.climb(graph, node, self.goal));
        let across = offset.abs().as_dvec2() * STRAIGHT as f64;
        let level = match self.options.heuristic {
            Heuristic::None => return 0,
            Heuristic::Manhattan => return (across.element_sum() + climb) as u64,
            Heuristic::Euclidean => across.length(),
            Heuristic::Diagonal => octile(offset) as f64,
        };
        (level * level + climb * climb).sqrt() as u64
    }

    pub fn has_ended(&self) -> bool {
        self.arrival.is_some() || self.open.is_empty()
    }

    pub fn expanded(&self) -> usize {
        self.expanded
    }

    /// For each node, whether it is in the open set or the closed one.
    pub fn states(&self) -> &[NodeState] {
        &self.states
    }

    /// The way found, node by node. Empty until there is one.
    pub fn nodes(&self) -> Vec<Node> {
        let back = |&index: &u32| Some(self.visits[index as usize].before).filter(|&before| before != NONE);
        let mut nodes: Vec<Node> =
            std::iter::successors(self.arrival, back).map(|index| self.visits[index as usize].node).collect();
        nodes.reverse();
        nodes
    }

    /// Of the way found, along its links, in metres.
    pub fn length(&self, graph: &Graph) -> Option<f64> {
        let leg = |pair: &[Node]| graph.point(pair[0]).as_dvec3().distance(graph.point(pair[1]).as_dvec3());
        self.arrival.map(|_| self.nodes().windows(2).map(leg).fold(0.0, |sum, leg| sum + leg))
    }

    /// The waypoints of the way found, smoothed if the options say so.
    pub fn route(&self, graph: &Graph) -> Vec<Vec3> {
        match self.options.smoothing {
            Some(room) => smooth(graph, &self.nodes(), room),
            None => corners(graph, &self.nodes()),
        }
    }
}
