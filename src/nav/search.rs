//! A*: the shortest way between two nodes.

use super::graph::{Graph, Node, STEPS};
use super::grid_map::GridMap;
use crate::space::Budget;
use glam::IVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// Costs are whole numbers, so equal routes tie exactly. Their ratio is √2 within 2e-12.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// The memory of a search, kept so that the next one need not allocate or clear it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// The cheapest known cost to each node times 8, plus the direction of the last step; 0 if unseen.
    best: Vec<u64>,
    seen: Vec<Node>,
    open: BinaryHeap<Reverse<(u64, Node)>>,
    /// Open nodes whose estimate equals the least. Taking the newest first heads straight for the
    /// goal, and spares them the heap.
    tied: Vec<Node>,
}

/// The cost of the way if nothing stood in it.
fn octile(offset: IVec2) -> u64 {
    let offset = offset.abs();
    STRAIGHT * offset.max_element() as u64 + (DIAGONAL - STRAIGHT) * offset.min_element() as u64
}

impl Search {
    /// The nodes of a shortest way, and its length in cells. `None` where there is no way, or
    /// where finding it would cost more than the budget.
    pub fn find(
        &mut self,
        graph: &Graph,
        from: Node,
        to: Node,
        budget: &mut Budget,
    ) -> Option<(Vec<Node>, f64)> {
        budget.spend(graph.len() - self.best.len().min(graph.len()));
        if !graph.connected(from, to) || budget.is_spent() {
            return None;
        }
        self.seen.drain(..).for_each(|node| self.best[node as usize] = 0);
        self.best.resize(graph.len(), 0);
        self.open.clear();
        self.tied.clear();

        // Costs start at 1, which leaves 0 for "unseen".
        let goal = graph.cell(to);
        let mut least = 1 + octile(goal - graph.cell(from));
        self.best[from as usize] = 8;
        self.seen.push(from);
        self.tied.push(from);
        while !budget.is_spent() {
            budget.spend(80);
            let node = self.tied.pop().or_else(|| {
                let Reverse((estimate, node)) = self.open.pop()?;
                least = estimate;
                Some(node)
            })?;
            let (cost, left) = (self.best[node as usize] / 8, goal - graph.cell(node));
            if node == to {
                return Some((self.trace(graph, from, to), (cost - 1) as f64 / STRAIGHT as f64));
            }
            if cost + octile(left) == least {
                self.expand(graph, node, left, least);
            }
        }
        None
    }

    #[inline]
    fn expand(&mut self, graph: &Graph, node: Node, left: IVec2, least: u64) {
        let so_far = self.best[node as usize] / 8;
        for (direction, step) in STEPS.into_iter().enumerate() {
            let Some(next) = graph.neighbour(node, direction) else { continue };
            let cost = so_far + if direction < 4 { STRAIGHT } else { DIAGONAL };
            let best = &mut self.best[next as usize];
            if *best == 0 {
                self.seen.push(next);
            } else if *best / 8 <= cost {
                continue;
            }
            *best = cost * 8 + direction as u64;
            match cost + octile(left - IVec2::from(step)) {
                estimate if estimate == least => self.tied.push(next),
                estimate => self.open.push(Reverse((estimate, next))),
            }
        }
    }

    fn trace(&self, graph: &Graph, from: Node, to: Node) -> Vec<Node> {
        let back = |&node: &Node| {
            graph.neighbour(node, (self.best[node as usize] % 8) as usize ^ 1).filter(|_| node != from)
        };
        let mut nodes: Vec<Node> = std::iter::successors(Some(to), back).collect();
        nodes.reverse();
        nodes
    }
}

/// Finds shortest paths on a [`GridMap`]: eight neighbours, costs of 1 and √2, no cut corners.
///
/// Clones share the graph, so use one clone a thread.
#[derive(Clone, Debug)]
pub struct GridRouter {
    graph: Arc<Graph>,
    search: Search,
}

/// A shortest path between two cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridPath {
    /// In cells.
    pub length: f64,
    /// The two ends, and each cell where the path turns.
    pub waypoints: Vec<[u32; 2]>,
}

impl GridRouter {
    pub fn new(map: &GridMap) -> Self {
        Self { graph: Arc::new(Graph::from_map(map, 1.0)), search: Search::default() }
    }

    /// `None` where there is no way, as when an end is blocked or off the map.
    pub fn find(&mut self, from: [u32; 2], to: [u32; 2]) -> Option<GridPath> {
        let graph = &self.graph;
        let node = |cell| graph.node_in(glam::UVec2::from(cell).as_ivec2());
        let (nodes, length) = self.search.find(graph, node(from)?, node(to)?, &mut Budget::unlimited())?;
        let cells: Vec<IVec2> = nodes.into_iter().map(|node| graph.cell(node)).collect();
        let turns =
            |&i: &usize| i == 0 || i + 1 == cells.len() || cells[i] - cells[i - 1] != cells[i + 1] - cells[i];
        Some(GridPath {
            length,
            waypoints: (0..cells.len()).filter(turns).map(|i| cells[i].as_uvec2().into()).collect(),
        })
    }
}
