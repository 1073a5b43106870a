//! Where people are going: each trip's exits, or the user's targets.

use crate::crowd::levels::Level;
use crate::nav::{Graph, Node, sorted_by};
use glam::Vec3;

/// People have reached a target when this little of their way is left, in metres.
const TARGET_RADIUS: f32 = 1.0;
/// A target tells its followers once it has moved farther than this, in metres.
const NOTIFICATION_RANGE: f32 = 0.5;

#[derive(Debug)]
pub(crate) struct Goals {
    /// Where the user put targets.
    pub placed: Vec<Vec3>,
    /// Whether the one goal is a set of targets, which replace every trip's exits.
    pub are_targets: bool,
    /// The nodes of each goal.
    pub nodes: Vec<Vec<Node>>,
    /// Every exit, if there is more than one trip with exits of its own.
    pub any_exit: Option<Vec<Node>>,
    /// The regions that hold a part of each goal, in rising order.
    regions: Vec<Vec<u32>>,
}

impl Goals {
    pub fn new(level: &Level, placed: Vec<Vec3>) -> Self {
        let (graph, targets) = (level.graph(), level.targets(&placed));
        let are_targets = targets.is_some();
        let exits = || level.scenario.trips.iter().map(|trip| level.exit_nodes(&trip.exits)).collect();
        let nodes: Vec<Vec<Node>> = targets.map_or_else(exits, |targets| vec![targets]);
        let regions = |nodes: &Vec<Node>| {
            let mut regions = sorted_by(nodes.iter().map(|&node| graph.region(node)), f64::from);
            regions.dedup();
            regions
        };
        let any_exit = (nodes.len() > 1 && level.scenario.period.is_none()).then(|| nodes.concat());
        Self { placed, are_targets, any_exit, regions: nodes.iter().map(regions).collect(), nodes }
    }

    /// Whether those who make for these goals need to be told of the others.
    pub fn differ(&self, others: &Self) -> bool {
        self.placed.len() != others.placed.len()
            || self.regions != others.regions
            || self.placed.iter().zip(&others.placed).any(|(a, &b)| a.distance(b) > NOTIFICATION_RANGE)
    }

    /// The number of a trip's goal.
    pub fn of(&self, trip: u8) -> u8 {
        if self.are_targets { 0 } else { trip }
    }

    pub fn targets(&self) -> &[Node] {
        if self.are_targets { &self.nodes[0] } else { &[] }
    }

    /// With this much of the way left, someone has arrived.
    pub fn radius(&self) -> f32 {
        if self.are_targets { TARGET_RADIUS } else { 0.0 }
    }

    /// Known from the regions, before any field is made.
    pub fn can_be_reached(&self, graph: &Graph, trip: u8, node: Node) -> bool {
        self.regions[usize::from(self.of(trip))].binary_search(&graph.region(node)).is_ok()
    }
}
