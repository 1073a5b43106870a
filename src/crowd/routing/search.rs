//! A single A* search, which only the route on show and its metrics need.

use super::cost_map::shut_radius;
use crate::crowd::levels::Segment;
use crate::nav::{Graph, Navigator, Node, Rect, Search};
use crate::space::Budget;
use glam::Vec3;

/// The nodes on which a barrier stands.
pub(crate) fn shut_nodes(graph: &Graph, barrier: Segment) -> impl Iterator<Item = Node> {
    let ([a, b], radius) = (barrier.ends, shut_radius(graph));
    graph.nodes_within(Rect { min: a.min(b) - radius, max: a.max(b) + radius }).filter(move |&node| {
        let place = graph.position(node);
        barrier.is_level_with(graph.height(node)) && barrier.nearest(place).distance(place) < radius
    })
}

/// The nodes expanded, and the route. `None` if it would cost more than the budget.
pub(crate) fn whole_search(
    navigator: &Navigator,
    ends: [Node; 2],
    budget: &mut Budget,
) -> Option<(usize, Vec<Vec3>)> {
    budget.spend(navigator.nodes() * if navigator.shut.is_empty() { 1 } else { 20 });
    if budget.is_spent() {
        return None;
    }
    let graph = &*navigator.open_graph();
    let mut search = Search::new(graph, ends, navigator.options);
    search.run(graph, usize::MAX, budget).then(|| (search.expanded(), search.route(graph)))
}
