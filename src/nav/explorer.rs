//! One search to be watched, and the same question put to every heuristic.

use super::graph::{Graph, Node};
use super::navigator::{Navigator, NoWay, nodes_at};
use super::route::{Heuristic, RouteOptions, Search};
use crate::space::Budget;
use glam::Vec3;
use std::sync::Arc;

/// In the order of the parameter's options.
const HEURISTICS: [Heuristic; 4] =
    [Heuristic::Diagonal, Heuristic::Euclidean, Heuristic::Manhattan, Heuristic::None];

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub heuristic: &'static str,
    pub expanded: usize,
    /// Along the links, in metres.
    pub length: f64,
    /// The waypoints, smoothed if the options say so.
    pub route: Vec<Vec3>,
}

#[derive(Debug)]
pub(crate) struct Explorer {
    navigator: Navigator,
    graph: Graph,
    ends: [Node; 2],
    pub watched: Search,
    /// Set once the watched search has ended.
    pub outcome: Option<Outcome>,
    rival: Option<Search>,
    pub comparison: Vec<Outcome>,
}

impl Outcome {
    fn of(search: &Search, graph: &Graph, heuristic: Heuristic) -> Self {
        Self {
            heuristic: Heuristic::NAMES[heuristic as usize],
            expanded: search.expanded(),
            length: search.length(graph).unwrap_or(0.0),
            route: search.route(graph),
        }
    }
}

impl Explorer {
    /// `None` until both ends are placed.
    pub fn new(navigator: Navigator) -> Option<Result<Self, NoWay>> {
        let (pins, graph) = ([navigator.ends[0]?, navigator.ends[1]?], navigator.open_graph().into_owned());
        Some(nodes_at(&graph, pins).map(|ends| {
            let watched = Search::new(&graph, ends, navigator.options);
            Self { navigator, graph, ends, watched, outcome: None, rival: None, comparison: Vec::new() }
        }))
    }

    /// Whether this is still the search that a navigator asks for.
    pub fn answers(&self, other: &Navigator) -> bool {
        let own = &self.navigator;
        Arc::ptr_eq(&own.terrain, &other.terrain)
            && (own.options, own.ends, &own.shut) == (other.options, other.ends, &other.shut)
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.len() < HEURISTICS.len()
    }

    /// Starts the watched search again.
    pub fn rewind(&mut self) {
        (self.watched, self.outcome) = (Search::new(&self.graph, self.ends, self.navigator.options), None);
    }

    /// Expands up to `nodes` of the watched search, and spends what is left on the comparison.
    pub fn advance(&mut self, nodes: usize, budget: &mut Budget) {
        let (graph, options) = (&self.graph, self.navigator.options);
        if self.outcome.is_none() && self.watched.run(graph, nodes, budget) {
            self.outcome = Some(Outcome::of(&self.watched, graph, options.heuristic));
        }
        while let Some(&heuristic) = HEURISTICS.get(self.comparison.len()) {
            let begin =
                || Search::new(graph, self.ends, RouteOptions { heuristic, smoothing: None, ..options });
            let rival = self.rival.get_or_insert_with(begin);
            if !rival.run(graph, usize::MAX, budget) {
                return;
            }
            self.comparison.push(Outcome::of(rival, graph, heuristic));
            self.rival = None;
        }
    }
}
