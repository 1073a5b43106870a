//! A single A* search, which only the route on show and its metrics need.

use crate::crowd::settings::Settings;
use crate::nav::{Graph, Node, Search};
use crate::space::Budget;

/// `None` if it would cost more than the budget.
pub(crate) fn whole_search(
    graph: &Graph,
    ends: [Node; 2],
    settings: &Settings,
    budget: &mut Budget,
) -> Option<Search> {
    budget.spend(graph.len());
    let mut search = Search::new(graph, ends, settings.route_options());
    search.run(graph, usize::MAX, budget).then_some(search)
}
