//! Where people are going: one shared distance field for each goal.

use super::floor::Floor;
use crate::nav::{Field, Node, Search};
use crate::space::Budget;
use glam::Vec2;

/// People have reached a target when this little of their way is left, in metres.
const TARGET_RADIUS: f32 = 1.0;

#[derive(Clone, Debug)]
pub(super) struct Routes {
    /// Where the user put the target.
    placed: Option<Vec2>,
    /// While there is one, it replaces every trip's exits.
    target: Option<Node>,
    fields: Vec<Field>,
}

impl Routes {
    pub fn new(floor: &Floor, placed: Option<Vec2>) -> Self {
        let target = floor.target(placed);
        let goals = match target {
            Some(target) => vec![vec![target]],
            None => (0..floor.trips()).map(|trip| floor.exits(trip)).collect(),
        };
        Self {
            placed,
            target,
            fields: goals.into_iter().map(|goals| Field::new(&floor.graph, goals)).collect(),
        }
    }

    pub fn aim(&mut self, floor: &Floor, placed: Option<Vec2>) {
        if placed != self.placed {
            *self = Self::new(floor, placed);
        }
    }

    /// Works on the fields, and says whether they are ready to follow.
    pub fn prepare(&mut self, floor: &Floor, budget: &mut Budget) -> bool {
        self.fields.iter_mut().all(|field| field.march(&floor.graph, budget))
    }

    pub fn target(&self) -> Option<Node> {
        self.target
    }

    pub fn field(&self, trip: u8) -> &Field {
        self.fields.get(usize::from(trip)).unwrap_or(&self.fields[0])
    }

    pub fn has_arrived(&self, trip: u8, node: Node) -> bool {
        self.field(trip).distance(node) <= if self.target.is_some() { TARGET_RADIUS } else { 0.0 }
    }

    /// The shortest way over the graph from `node` to the goal that the field leads to, by A*.
    pub fn shortest_way(
        &self,
        floor: &Floor,
        trip: u8,
        node: Node,
        budget: &mut Budget,
    ) -> Option<Vec<Node>> {
        let goal = self.target.or_else(|| self.field(trip).goal_from(&floor.graph, node))?;
        Some(Search::default().find(&floor.graph, node, goal, budget)?.0)
    }
}
