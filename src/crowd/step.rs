//! One step of the crowd: see who is where, let each decide, then move all at once.

use super::floor::Floor;
use super::people::{People, State};
use super::routes::Routes;
use super::settings::Settings;
use super::walk::{Gait, NEIGHBOUR_RANGE, Outline, TIME_STEP};
use crate::nav::Node;
use crate::space::{Budget, Columns, Grid, Noise, World};
use glam::Vec2;

/// Someone who waits enters only where nobody is this close, in metres.
const ROOM_TO_ENTER: f32 = 0.8;
const TRIES_TO_ENTER: u32 = 8;
/// People take no note of those who are this much higher or lower, in metres.
const SAME_FLOOR: f32 = 1.5;
/// The share of the way to their node's height that people rise or sink in a step, which smooths stairs.
const SETTLING: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
struct Move {
    id: usize,
    gait: Gait,
    position: Vec2,
    node: Node,
}

/// The scratch space of a step.
#[derive(Clone, Debug)]
pub(super) struct Step {
    present: Vec<usize>,
    places: Columns,
    grid: Grid,
    /// Those present, in cell order.
    outlines: Vec<Outline>,
    near: Vec<Outline>,
    moves: Vec<Move>,
}

impl Step {
    pub fn new(count: usize) -> Self {
        // Sized for everyone now, so that it need not grow as those who wait come in.
        let mut grid = Grid::default();
        grid.begin(World { size: Vec2::ONE.extend(0.0), wraps: false }, NEIGHBOUR_RANGE, count);
        Self {
            present: Vec::with_capacity(count),
            places: Columns::zeros(count, 2),
            grid,
            outlines: Vec::with_capacity(count),
            // More bodies than fit within the neighbour range.
            near: Vec::with_capacity(256),
            moves: Vec::with_capacity(count),
        }
    }

    pub fn look(&mut self, people: &People, floor: &Floor, routes: &Routes, budget: &mut Budget) {
        self.present.clear();
        self.present.extend(people.on_floor());
        for (index, &id) in self.present.iter().enumerate() {
            self.places.set(index, people.position.get(id));
        }
        let world = World { size: floor.terrain.extent.extend(0.0), wraps: false };
        self.grid.begin(world, NEIGHBOUR_RANGE, self.present.len());
        self.grid.sort(&self.places, &mut Budget::unlimited());
        self.outlines.clear();
        self.outlines.extend(self.grid.order().iter().map(|&index| {
            let id = self.present[index as usize];
            let route = routes.field(people.trip[id]).direction(floor.graph(), people.node[id]);
            Outline {
                position: people.place(id),
                height: people.position.get(id).z,
                route,
                speed: people.speed(id),
            }
        }));
        self.moves.clear();
        budget.spend(5000 + people.state.len() + 60 * self.present.len());
    }

    /// Goes on deciding, and says whether everyone has.
    pub fn decide(
        &mut self,
        people: &People,
        floor: &Floor,
        settings: &Settings,
        noise: &Noise,
        budget: &mut Budget,
    ) -> bool {
        while let Some(&me) = self.outlines.get(self.moves.len()) {
            if budget.is_spent() {
                return false;
            }
            let slot = self.moves.len();
            let id = self.present[self.grid.order()[slot] as usize];
            let mut next = Move { id, gait: people.gait[id], position: me.position, node: people.node[id] };
            if me.route != Vec2::ZERO {
                self.find_near(me.position, me.height, NEIGHBOUR_RANGE, Some(slot));
                let velocity = next.gait.decide(&me, &self.near, noise.signed_one(id as u32), settings);
                (next.position, next.node) =
                    floor.step(next.node, me.position, me.position + velocity * TIME_STEP);
            }
            self.moves.push(next);
            budget.spend(200 + 25 * self.near.len());
        }
        true
    }

    fn find_near(&mut self, point: Vec2, height: f32, radius: f32, except: Option<usize>) {
        self.near.clear();
        self.grid.around(point.extend(0.0), self.grid.reach(radius), |slots, _| {
            let others = slots.filter(|&slot| Some(slot) != except).map(|slot| self.outlines[slot]);
            self.near.extend(others.filter(|other| {
                other.position.distance_squared(point) <= radius * radius
                    && (other.height - height).abs() < SAME_FLOOR
            }));
        });
    }

    pub fn commit(&self, people: &mut People, floor: &Floor, routes: &Routes) {
        for &Move { id, gait, position, node } in &self.moves {
            let before = people.position.get(id);
            let floor_height = floor.graph().height(node);
            let left = (before.z - floor_height) * (1.0 - SETTLING);
            let position =
                position.extend(if left.abs() < 0.001 { floor_height } else { floor_height + left });
            people.velocity.set(id, (position - before) / TIME_STEP);
            people.position.set(id, position);
            people.facing.set(id, gait.heading.extend(0.0));
            (people.gait[id], people.node[id]) = (gait, node);
            people.state[id] = if routes.has_arrived(people.trip[id], node) {
                State::Arrived
            } else if routes.field(people.trip[id]).distance(node).is_finite() {
                State::Walking
            } else {
                State::NoWay
            };
        }
    }

    /// Lets in the first who waits, if a few random places hold one with room.
    pub fn admit(&mut self, people: &mut People, floor: &Floor, noise: &Noise) {
        let Some(id) = people.state.iter().position(|&state| state == State::Waiting) else { return };
        for attempt in 0..TRIES_TO_ENTER {
            let starts = &people.starts[usize::from(people.trip[id])];
            let pick = (noise.signed_one(attempt).abs() * starts.len() as f32) as usize;
            let Some(&node) = starts.get(pick).or(starts.first()) else { return };
            self.find_near(floor.graph().position(node), floor.graph().height(node), ROOM_TO_ENTER, None);
            if self.near.is_empty() {
                return people.enter(id, node, floor);
            }
        }
    }
}
