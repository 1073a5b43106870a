//! Where people stand at the start of a trip.

use super::levels::{Bounds, Level, nodes_in};
use crate::nav::{Node, sorted_by};
use rand::{Rng, RngExt};

/// Companions start within this many metres of each other.
const COMPANY: f32 = 1.2;

#[derive(Clone, Debug)]
pub(crate) struct Starts {
    /// For each trip, places that are well apart.
    pub places: Vec<Vec<Node>>,
}

/// Rows 0.4 m apart, with a place every 0.5 m and every other row shifted.
fn has_room(level: &Level, node: Node) -> bool {
    let graph = level.graph();
    let [across, down] = [0.5, 0.4].map(|apart: f32| (apart / graph.spacing() - 0.001).ceil() as i32);
    let cell = graph.cell(node);
    let on_lattice = cell.y % down == 0 && (cell.x + cell.y / down % 2 * (across / 2)) % across == 0;
    matches!(level.bounds, Bounds::Cells) || on_lattice && graph.clearance(node) >= 0.24
}

/// Up to `most` places where someone on this trip may start, in random order.
fn places(level: &Level, trip: usize, most: usize, rng: &mut impl Rng) -> Vec<Node> {
    let (graph, has_room) = (level.graph(), |&node: &Node| has_room(level, node));
    let main = || graph.nodes().filter(|&node| level.is_start(node));
    // Only the user may start people somewhere cut off; a model's own areas take in its table tops.
    let anywhere = matches!(level.bounds, Bounds::Walls(_)) || !level.drawn.starts.is_empty();
    let given = || {
        nodes_in(&level.scenario.trips[trip].starts, graph)
            .filter(|&node| anywhere || graph.region(node) == 0)
    };
    let mut places = choose(given().filter(has_room), most, rng);
    if places.is_empty() {
        places.extend(given().next());
    }
    if places.is_empty() {
        places = choose(main().filter(has_room), most, rng);
    }
    if places.is_empty() { main().take(1).collect() } else { places }
}

impl Starts {
    /// Also gives each person's first place, or `None` for those who do not fit. `trips` has an entry
    /// for each person, and people come in groups of `group`.
    pub fn new(level: &Level, trips: &[u8], group: usize, rng: &mut impl Rng) -> (Self, Vec<Option<Node>>) {
        let graph = level.graph();
        let mut places: Vec<_> =
            (0..level.scenario.trips.len()).map(|trip| places(level, trip, trips.len(), rng)).collect();
        let (mut taken, mut given) = (vec![false; graph.len()], vec![None; trips.len()]);
        for (trip, places) in places.iter_mut().enumerate() {
            let ids = || (0..trips.len()).filter(|&id| usize::from(trips[id]) == trip);
            // Neighbours on the floor get neighbouring ids, which keeps a large crowd's step in the cache.
            let used = ids().count().div_ceil(group).min(places.len());
            let in_order = sorted_by(places[..used].iter().copied(), f64::from);
            places[..used].copy_from_slice(&in_order);
            let (mut free, zones) = (places.iter().copied(), &level.scenario.trips[trip].starts);
            for id in ids() {
                let beside = given[id - id % group].and_then(|first: Node| {
                    let mut best = None;
                    graph.visit_around(graph.point(first), COMPANY, |node, distance| {
                        let place = graph.position(node);
                        if !taken[node as usize]
                            && best.is_none_or(|(least, _)| distance < least)
                            && has_room(level, node)
                            && (zones.is_empty() || zones.iter().any(|zone| zone.rect.contains(place)))
                            && graph.trace(first, place) == (node, true)
                        {
                            best = Some((distance, node));
                        }
                    });
                    best.map(|(_, node)| node)
                });
                given[id] = beside.or_else(|| free.find(|&node| !taken[node as usize]));
                given[id].into_iter().for_each(|node| taken[node as usize] = true);
            }
        }
        (Self { places }, given)
    }
}

/// A shuffle that keeps only its first `most` places, so a huge map needs no huge list.
fn choose(nodes: impl Iterator<Item = Node>, most: usize, rng: &mut impl Rng) -> Vec<Node> {
    let mut places = Vec::new();
    for (seen, node) in (0u32..).zip(nodes) {
        let slot = rng.random_range(0..=seen) as usize;
        if places.len() < most {
            places.push(node);
            places.swap(slot, seen as usize);
        } else if slot < most {
            places[slot] = node;
        }
    }
    places
}
