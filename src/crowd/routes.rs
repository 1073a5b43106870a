//! Where people are going: one shared distance field for each goal.

use super::floor::Floor;
use super::trip::nodes_in;
use crate::nav::{Field, Graph, Node, RouteOptions, Search, sorted_by};
use crate::space::Budget;
use glam::Vec3;

/// People have reached a target when this little of their way is left, in metres.
const TARGET_RADIUS: f32 = 1.0;

#[derive(Clone, Debug)]
struct Goal {
    field: Field,
    /// The regions that hold a part of it, in rising order.
    regions: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Routes {
    /// Where the user put targets.
    placed: Vec<Vec3>,
    /// While there are any, they replace every trip's exits.
    targets: Option<Vec<Node>>,
    goals: Vec<Goal>,
}

impl Goal {
    fn new(graph: &Graph, nodes: Vec<Node>) -> Self {
        let mut regions = sorted_by(nodes.iter().map(|&node| graph.region(node)), f64::from);
        regions.dedup();
        Self { field: Field::new(graph, nodes), regions }
    }
}

impl Routes {
    pub fn new(floor: &Floor, placed: Vec<Vec3>) -> Self {
        let (graph, targets) = (floor.graph(), floor.targets(&placed));
        let goals = match &targets {
            Some(targets) => vec![Goal::new(graph, targets.clone())],
            None => floor
                .trips
                .iter()
                .map(|trip| Goal::new(graph, nodes_in(&trip.exits, graph).collect()))
                .collect(),
        };
        Self { placed, targets, goals }
    }

    /// Says whether the targets have moved.
    pub fn aim(&mut self, floor: &Floor, placed: Vec<Vec3>) -> bool {
        let have_moved = placed != self.placed;
        if have_moved {
            *self = Self::new(floor, placed);
        }
        have_moved
    }

    /// Works on the fields, and says whether they are ready to follow.
    pub fn prepare(&mut self, floor: &Floor, budget: &mut Budget) -> bool {
        self.goals.iter_mut().all(|goal| goal.field.march(floor.graph(), budget))
    }

    pub fn targets(&self) -> &[Node] {
        self.targets.as_deref().unwrap_or_default()
    }

    fn goal(&self, trip: u8) -> &Goal {
        self.goals.get(usize::from(trip)).unwrap_or(&self.goals[0])
    }

    pub fn field(&self, trip: u8) -> &Field {
        &self.goal(trip).field
    }

    /// Known from the regions, before any field is made.
    pub fn has_way(&self, graph: &Graph, trip: u8, node: Node) -> bool {
        self.goal(trip).regions.binary_search(&graph.region(node)).is_ok()
    }

    pub fn has_arrived(&self, trip: u8, node: Node) -> bool {
        self.field(trip).distance(node) <= if self.targets.is_some() { TARGET_RADIUS } else { 0.0 }
    }

    /// The A* route from `node` to the goal that the field leads to.
    pub fn route(
        &self,
        graph: &Graph,
        trip: u8,
        node: Node,
        options: RouteOptions,
        budget: &mut Budget,
    ) -> Option<Vec<Vec3>> {
        let goal = match self.targets() {
            &[only] => only,
            _ => self.field(trip).goal_from(graph, node)?,
        };
        budget.spend(graph.len());
        let mut search = Search::new(graph, [node, goal], options);
        search.run(graph, usize::MAX, budget).then(|| search.route(graph))
    }
}
