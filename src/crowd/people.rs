//! The crowd's state, in the order of the people's ids.

use super::floor::Floor;
use super::routes::Routes;
use super::settings::Settings;
use super::walk::Gait;
use crate::nav::Node;
use crate::scene::{StateHash, View};
use crate::space::{Columns, normal};
use glam::{Vec2, Vec3Swizzles};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::NoUninit)]
#[repr(u8)]
pub(super) enum State {
    /// Off the floor, until there is room at the start.
    Waiting = 0,
    Walking = 1,
    /// Off the floor again.
    Arrived = 2,
    /// Standing, since the goal cannot be reached from here.
    NoWay = 3,
}

impl State {
    fn is_on_floor(self) -> bool {
        matches!(self, Self::Walking | Self::NoWay)
    }
}

#[derive(Clone, Debug)]
pub(super) struct People {
    /// Across the floor, down it, and the height.
    pub position: Columns,
    pub velocity: Columns,
    pub facing: Columns,
    pub gait: Vec<Gait>,
    pub node: Vec<Node>,
    pub trip: Vec<u8>,
    pub state: Vec<State>,
    /// For each trip, the places where people start.
    pub starts: Vec<Vec<Node>>,
}

impl People {
    /// Those who do not fit on the floor wait their turn.
    pub fn new(floor: &Floor, settings: &Settings, seed: u64) -> Self {
        let (count, rng) = (settings.count, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        // The second trip's people are spread evenly through the ids, so a queue holds both kinds.
        let share = if floor.trips.len() > 1 { f64::from(settings.opposing) } else { 0.0 };
        let second_trips = |people: usize| (people as f64 * share).round() as usize;
        let mut people = Self {
            position: Columns::zeros(count, 3),
            velocity: Columns::zeros(count, 3),
            facing: Columns::zeros(count, 2),
            gait: (0..count).map(|_| Gait { haste: normal(rng), ..Gait::default() }).collect(),
            node: vec![0; count],
            trip: (0..count).map(|id| (second_trips(id + 1) - second_trips(id)) as u8).collect(),
            state: vec![State::Waiting; count],
            starts: (0..floor.trips.len()).map(|trip| floor.starts(trip, count, rng)).collect(),
        };
        let mut taken = vec![0; floor.trips.len()];
        for id in 0..count {
            let trip = usize::from(people.trip[id]);
            if let Some(&node) = people.starts[trip].get(taken[trip]) {
                people.enter(id, node, floor);
                taken[trip] += 1;
            }
        }
        people
    }

    pub fn enter(&mut self, id: usize, node: Node, floor: &Floor) {
        self.position.set(id, floor.graph().point(node).xzy());
        (self.node[id], self.state[id]) = (node, State::Walking);
    }

    /// Tells each person on the floor whether their goal can be reached.
    pub fn check_ways(&mut self, floor: &Floor, routes: &Routes) {
        for (id, state) in self.state.iter_mut().enumerate().filter(|(_, state)| state.is_on_floor()) {
            let has_way = routes.has_way(floor.graph(), self.trip[id], self.node[id]);
            *state = if has_way { State::Walking } else { State::NoWay };
        }
    }

    /// Over the ground, which leaves out climbing.
    pub fn speed(&self, id: usize) -> f32 {
        self.velocity.get(id).xy().length()
    }

    pub fn place(&self, id: usize) -> Vec2 {
        self.position.get(id).xy()
    }

    pub fn on_floor(&self) -> impl Iterator<Item = usize> {
        (0..self.state.len()).filter(|&id| self.state[id].is_on_floor())
    }

    pub fn count(&self, state: State) -> usize {
        self.state.iter().filter(|&&own| own == state).count()
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.add_columns(&self.position);
        hash.add_columns(&self.velocity);
        for (gait, &state) in self.gait.iter().zip(&self.state) {
            hash.add_floats(&[gait.heading.x, gait.heading.y, gait.sway]);
            hash.add(state as u64);
        }
    }

    pub fn view(&self, name: &str) -> Option<View<'_>> {
        match name {
            "facing_x" => Some(View::Floats(self.facing.axis(0))),
            "facing_y" => Some(View::Floats(self.facing.axis(1))),
            "state" => Some(View::Bytes(bytemuck::cast_slice(&self.state))),
            "trip" => Some(View::Bytes(&self.trip)),
            _ => View::of_motion(name, &self.position, &self.velocity),
        }
    }
}
