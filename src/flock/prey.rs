//! Prey that choose one of five turns in each step, and the predators that hunt them. See docs/learning.md.

use super::boids::{Four, Sorted};
use super::policy::Policy;
use super::settings::{Behaviour, MOST_PREDATORS, Model, Settings};
use super::state::{Draw, State};
use super::vision::Vision;
use crate::scene::{Experience, StateHash};
use crate::space::{LANES, unit_at};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// Cosine and sine of each turn: 60° and 30° to the right, none, then 30° and 60° to the left.
const TURNS: [Vec2; Policy::TURNS] = [
    Vec2::new(0.5, -0.866_025_4),
    Vec2::new(0.866_025_4, -0.5),
    Vec2::X,
    Vec2::new(0.866_025_4, 0.5),
    Vec2::new(0.5, 0.866_025_4),
];
const STRAIGHT: usize = 2;
/// A predator is near within the first of these, in units, and far beyond the second.
const DISTANCES: [f32; 2] = [5.0, 10.0];
/// The most that a predator turns in a step, in radians. It is less nimble than its prey.
const SHARPEST: f32 = 0.35;
/// A predator picks at random among the prey that are at most this much farther than the nearest.
const CLOSE_TOGETHER: f32 = 3.0;
/// Steps for which a predator keeps to the prey that it picked, and for which it feeds after a catch.
const ATTENTION: u64 = 3;
const FEEDING: u32 = 10;

/// What one prey met in a step, and what it did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    situation: u16,
    turn: u8,
    was_caught: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Prey {
    pub policy: Option<Arc<Policy>>,
    /// By id, from the last step.
    pub choices: Vec<Choice>,
    /// The id that each predator is after.
    quarries: [u32; MOST_PREDATORS],
}

impl Prey {
    pub fn new(settings: &Settings) -> Self {
        let count = if settings.model == Model::Prey { settings.count } else { 0 };
        Self { choices: vec![Choice::default(); count], ..Self::default() }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.quarries.iter().filter(|_| !self.choices.is_empty()).for_each(|&id| hash.add(id.into()));
    }

    /// What each of the first `count` prey met and did in the last step.
    pub fn experience(&self, count: usize) -> Vec<Experience> {
        let of = |own: &Choice| Experience {
            situation: own.situation.into(),
            action: own.turn.into(),
            was_caught: own.was_caught,
        };
        self.choices.iter().take(count).map(of).collect()
    }
}

/// A vector as seen along `heading`: how far ahead, and how far to the left.
fn seen_along(heading: Vec2, vector: Vec3) -> Vec2 {
    Vec2::new(heading.dot(vector.truncate()), heading.perp_dot(vector.truncate()))
}

/// Ahead, left, behind or right.
fn quarter(Vec2 { x, y }: Vec2) -> usize {
    if x.abs() >= y.abs() { 2 * usize::from(x < 0.0) } else { 1 + 2 * usize::from(y < 0.0) }
}

/// Eighths of a turn to the left, counted from straight ahead. Dead ahead and dead behind are borders,
/// since those are where the better way to turn changes.
fn eighth(Vec2 { x, y }: Vec2) -> usize {
    let within_half = if x > 0.0 { usize::from(y.abs() > x) } else { 2 + usize::from(y.abs() < -x) };
    if y >= 0.0 { within_half } else { 7 - within_half }
}

impl State {
    /// What four prey choose, their new headings, and the number of boids tested.
    pub fn choose<const D: usize>(
        &self,
        four: &Four<D>,
        all: &Sorted,
        vision: &Vision,
    ) -> ([(Choice, Vec3); LANES], usize) {
        let mut nearest: [Option<(Vec3, usize)>; LANES] = [None; LANES];
        let tested = vision.scan(four, all, |other| {
            for lane in other.lanes(four) {
                let offset = other.offset.lane(lane);
                if nearest[lane].is_none_or(|(best, _)| offset.length_squared() < best.length_squared()) {
                    nearest[lane] = Some((offset, other.slot));
                }
            }
        });
        let mut choices = [(Choice::default(), Vec3::X); LANES];
        for (lane, choice) in choices.iter_mut().enumerate().take(four.live) {
            let neighbour = nearest[lane].map(|(offset, slot)| [offset, all.velocity(slot)]);
            let heading = four.heading.lane(lane).truncate();
            *choice = self.choose_one(four.id(lane), four.position.lane(lane), heading, neighbour);
        }
        (choices, 3 * tested + 20 + 8 * self.settings.predators)
    }

    /// `neighbour` is the offset to the nearest in sight, and its velocity.
    fn choose_one(
        &self,
        id: usize,
        position: Vec3,
        heading: Vec2,
        neighbour: Option<[Vec3; 2]>,
    ) -> (Choice, Vec3) {
        let (world, seen) = (self.settings.world(), |vector| seen_along(heading, vector));
        let threats =
            self.hunters().iter().map(|own| [world.offset(position, own.position), own.heading].map(seen));
        let nearest = threats.min_by(|a, b| a[0].length_squared().total_cmp(&b[0].length_squared()));
        // With no predator, all is as if one were far behind and going away.
        let [threat, its_heading] = nearest.unwrap_or([Vec2::NEG_X * 2.0 * DISTANCES[1], Vec2::NEG_X]);
        let distance = DISTANCES.iter().filter(|&&bound| threat.length() > bound).count();
        let company =
            neighbour.map_or(0, |[offset, velocity]| 1 + 4 * quarter(seen(offset)) + quarter(seen(velocity)));
        let situation =
            ((distance * 8 + eighth(threat)) * 4 + quarter(its_heading)) * Policy::COMPANY + company;

        let luck = |draw| self.noise(draw).signed_one(id as u32).abs();
        let turn = match (self.settings.behaviour, self.prey.policy.as_deref()) {
            (Behaviour::Straight, _) => Some(STRAIGHT),
            (Behaviour::Scripted, _) => {
                (0..TURNS.len()).min_by(|&a, &b| TURNS[a].dot(threat).total_cmp(&TURNS[b].dot(threat)))
            }
            (Behaviour::Learned, Some(policy)) => {
                let explores = id < policy.explorers && luck(Draw::Lead) < policy.exploration;
                policy.turns[situation].map(usize::from).filter(|_| !explores)
            }
            (Behaviour::Learned | Behaviour::Untrained, _) => None,
        };
        let turn =
            turn.unwrap_or_else(|| ((luck(Draw::Swerve) * TURNS.len() as f32) as usize).min(TURNS.len() - 1));
        let choice = Choice { situation: situation as u16, turn: turn as u8, was_caught: false };
        (choice, TURNS[turn].rotate(heading).extend(0.0))
    }

    /// The slot of the prey that a predator is after. Now and then it picks anew.
    fn quarry(&mut self, index: usize) -> Option<usize> {
        let (world, from, boids) = (self.settings.world(), self.predators[index].position, &self.boids);
        let distance = |slot: usize| world.offset(from, boids.position.get(slot)).length();
        if !self.steps.is_multiple_of(ATTENTION) {
            return boids.ids().iter().position(|&id| id == self.prey.quarries[index]);
        }
        let reach = (0..boids.len()).map(distance).reduce(f32::min)? + CLOSE_TOGETHER;
        let noise = self.noise(Draw::Strike);
        let lot = |slot: usize| noise.signed_one(boids.id[slot] * MOST_PREDATORS as u32 + index as u32);
        let close = (0..boids.len()).filter(|&slot| distance(slot) <= reach);
        let slot = close.min_by(|&a, &b| lot(a).total_cmp(&lot(b)))?;
        self.prey.quarries[index] = boids.id[slot];
        Some(slot)
    }

    /// Ends a step: each predator moves, and catches the prey that it is after if that is in reach.
    /// `choices` are by id.
    pub fn chase(&mut self, choices: &[Choice]) {
        self.prey.choices.copy_from_slice(choices);
        let (world, time_step) = (self.settings.world(), self.settings.time_step());
        for index in 0..self.settings.predators {
            let (quarry, predator) = (self.quarry(index), self.predators[index]);
            let chased = quarry.filter(|_| predator.resting == 0).map(|slot| self.boids.position.get(slot));
            let goal = self.marks.helm.filter(|_| index == 0).or(chased);
            let heading = predator.heading.truncate();
            let way = goal.map_or(Vec2::X, |goal| seen_along(heading, world.offset(predator.position, goal)));
            let turn = unit_at(libm::atan2f(way.y, way.x).clamp(-SHARPEST, SHARPEST));
            let velocity =
                turn.rotate(heading).extend(0.0) * self.settings.speed * self.settings.predator_speed;
            let obstacles = &self.marks.obstacles;
            let from = obstacles.way_out(predator.position, index as u64).unwrap_or(predator.position);
            let (position, velocity) = obstacles.travel(from, velocity, time_step);
            let own = &mut self.predators[index];
            (own.position, own.heading) = (position, velocity.normalize_or(predator.heading));
            own.resting = own.resting.saturating_sub(1);

            let in_reach = |place| world.offset(position, place).length() < self.settings.catch_radius;
            let Some(slot) = quarry.filter(|_| chased.is_some_and(in_reach)) else { continue };
            own.resting = FEEDING;
            // A newcomer takes its place, so that the count holds.
            let [x, y] =
                [Draw::BirthX, Draw::BirthY].map(|draw| self.noise(draw).signed_one(index as u32).abs());
            let place = obstacles.way_out(Vec3::new(x, y, 0.0) * world.size, slot as u64);
            self.boids.position.set(slot, place.unwrap_or(self.boids.position.get(slot)));
            self.prey.choices[self.boids.id[slot] as usize].was_caught = true;
            self.catches += 1;
        }
    }

    /// The seconds that all have lived, over the catches. Before the first catch it is a lower bound.
    pub fn lifetime(&self) -> Option<f64> {
        let lived = self.steps as f64 * self.settings.count as f64 / f64::from(self.settings.step_rate);
        (self.settings.model == Model::Prey || self.settings.is_hunted())
            .then(|| lived / self.catches.max(1) as f64)
    }
}
