//! Prey that choose one of five turns in each step, and the predators that hunt them. See docs/learning.md.

use super::model::Model;
use crate::flock::behaviours::Kind;
use crate::flock::neighbours::{Falloff, Radii};
use crate::flock::policy::Policy;
use crate::flock::prelude::*;
use crate::flock::senses::{DISTANCES, Percept};
use crate::flock::settings::{Edges, MOST_PREDATORS, PreyBehaviour, Reward};
use crate::scene::{Dial, Experience, StateHash};
use crate::space::{LANES, unit_at};
use glam::Vec2;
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
/// The most that a predator turns in a step, in radians. It is less nimble than its prey.
const SHARPEST: f32 = 0.35;
/// A predator picks at random among the prey that are at most this much farther than the nearest.
const CLOSE_TOGETHER: f32 = 3.0;
/// Steps for which a predator keeps to the prey that it picked, and for which it rests after a strike.
const ATTENTION: u64 = 3;
const RECOVERY: u32 = 10;
/// Others this close to the prey that is struck at, in units, confuse the predator.
const CONFUSING_RANGE: f32 = 5.0;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Prey {
    policy: Option<Arc<Policy>>,
    /// In training, the prey with ids below `explorers` take this share of their turns at random.
    pub exploration: f32,
    pub explorers: usize,
    /// By id: the last step, and the one in progress.
    last: Vec<Choice>,
    next: Vec<Choice>,
    /// The id that each predator is after.
    quarries: [u32; MOST_PREDATORS],
}

/// What one prey met and did in a step, and how many others it saw then.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::flock) struct Choice {
    experience: Experience,
    seen: u32,
}

/// The neighbours that one prey sees.
#[derive(Clone, Copy, Default)]
struct Company {
    count: u32,
    /// The offset to the nearest and its velocity, and the sums of those over all.
    nearest: Option<[Vec3; 2]>,
    sums: [Vec3; 2],
}

impl Company {
    fn add(&mut self, offset: Vec3, velocity: Vec3) {
        if self.nearest.is_none_or(|[best, _]| offset.length_squared() < best.length_squared()) {
            self.nearest = Some([offset, velocity]);
        }
        self.sums = [self.sums[0] + offset, self.sums[1] + velocity];
        self.count += 1;
    }
}

/// A vector as seen along `heading`: how far ahead, and how far to the left.
fn seen_along(heading: Vec2, vector: Vec3) -> Vec2 {
    Vec2::new(heading.dot(vector.truncate()), heading.perp_dot(vector.truncate()))
}

impl Model for Prey {
    type Note = [Choice; LANES];
    const STEERS_BY_FORCE: bool = false;
    const PLANE: Option<Edges> = Some(Edges::Wrap);

    fn uses(&self, s: &Settings) -> Usage {
        uses![
            behaviour, senses, reward, start_spread, start_order, predators, predator_speed if s.is_hunted(),
            catch_radius if s.is_hunted(), prey_confusion if s.is_hunted(); "lifetime"
        ]
    }

    /// Prey heed nothing but their own choice of a turn.
    fn heeds(&self, _: Kind) -> bool {
        false
    }

    fn start(&mut self, _: &Setup, state: &mut State) {
        self.last = vec![Choice::default(); state.boids.len()];
        self.next = self.last.clone();
    }

    fn configure(&mut self, setup: &Setup, _: &mut State) {
        self.policy = Policy::of(setup);
    }

    fn radii(&self, settings: &Settings) -> Radii {
        Radii::nested([0.0, 0.0, settings.vision_radius], None)
    }

    fn falloff(&self, _: &Settings) -> Option<Falloff> {
        None
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) -> Self::Note {
        let four = decision.four;
        let Context { state, all, vision, .. } = context;
        let mut company = [Company::default(); LANES];
        let tested = vision.scan(four, all, |other| {
            for lane in other.lanes(four) {
                company[lane].add(other.offset.lane(lane), all.velocity(other.slot));
            }
        });
        let (mut choices, mut headings) = (Self::Note::default(), Lanes::ZERO);
        for (lane, choice) in choices.iter_mut().enumerate().take(four.live) {
            let heading = four.heading.lane(lane).truncate();
            *choice = self.choose(state, four.id(lane), four.position.lane(lane), heading, company[lane]);
            headings.set_lane(lane, TURNS[choice.experience.action].rotate(heading).extend(0.0));
        }
        decision.follow([Lanes::ZERO; 3]);
        decision.add("fleeing", headings);
        // A sum would lose the sign of a zero, which is part of a run's hash.
        decision.steering = headings;
        decision.seen.tested += 3 * tested + 8 * state.settings.predators;
        choices
    }

    fn velocity<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) -> Lanes<D> {
        let four = decision.four;
        context.flight.limit(four, decision.steering)
    }

    fn record<const D: usize>(&mut self, _: &State, decision: &Decision<D>, choices: Self::Note) {
        let four = decision.four;
        (0..four.live).for_each(|lane| self.next[four.id(lane)] = choices[lane]);
    }

    fn finish(&mut self, state: &mut State) {
        std::mem::swap(&mut self.last, &mut self.next);
        (0..state.settings.predators).for_each(|index| self.chase(state, index));
    }

    fn hash(&self, hash: &mut StateHash) {
        self.quarries.iter().for_each(|&id| hash.add(id.into()));
    }

    fn metric(&self, state: &State, name: &str) -> Option<f64> {
        (name == "lifetime").then(|| state.lifetime())
    }
}

impl Prey {
    /// What each of the first `count` met and did in the last step.
    pub fn experience(&self, count: usize) -> Vec<Experience> {
        self.last.iter().take(count).map(|choice| choice.experience).collect()
    }

    /// The policy that they follow, if they follow one.
    pub fn dial(&self, settings: &Settings) -> Option<Dial> {
        let policy = self.policy.as_deref().filter(|_| settings.behaviour == PreyBehaviour::Learned)?;
        let known: Vec<f32> = policy.turns.iter().map(|turn| f32::from(u8::from(turn.is_some()))).collect();
        Some(policy.senses.dial(&policy.turns, &known))
    }

    fn choose(&self, state: &State, id: usize, position: Vec3, heading: Vec2, company: Company) -> Choice {
        let (world, seen) = (state.settings.world(), |vector| seen_along(heading, vector));
        let threats =
            state.hunters().iter().map(|own| [world.offset(position, own.position), own.heading].map(seen));
        let nearest = threats.min_by(|a, b| a[0].length_squared().total_cmp(&b[0].length_squared()));
        // With no predator, all is as if one were far behind and going away.
        let [threat, its_heading] = nearest.unwrap_or([Vec2::NEG_X * 2.0 * DISTANCES[1], Vec2::NEG_X]);
        let situation = state.settings.senses.situation(&Percept {
            threat: [threat, its_heading],
            nearest: company.nearest.map(|nearest| nearest.map(seen)),
            sums: company.sums.map(seen),
        });

        let luck = |draw| state.noise(draw).signed_one(id as u32).abs();
        let turn = match (state.settings.behaviour, self.policy.as_deref()) {
            (PreyBehaviour::Straight, _) => Some(STRAIGHT),
            (PreyBehaviour::Scripted, _) => {
                (0..TURNS.len()).min_by(|&a, &b| TURNS[a].dot(threat).total_cmp(&TURNS[b].dot(threat)))
            }
            (PreyBehaviour::Learned, Some(policy)) => {
                let explores = id < self.explorers && luck(Draw::Lead) < self.exploration;
                let turn = policy.turns.get(situation).map_or(Some(STRAIGHT), |turn| turn.map(usize::from));
                turn.filter(|_| !explores)
            }
            (PreyBehaviour::Learned | PreyBehaviour::Untrained, _) => None,
        };
        let turn =
            turn.unwrap_or_else(|| ((luck(Draw::Swerve) * TURNS.len() as f32) as usize).min(TURNS.len() - 1));
        let was_penalised = match state.settings.reward {
            Reward::Survival => false,
            Reward::Company => company.count < self.last[id].seen,
            Reward::Solitude => company.count > 0,
        };
        let experience = Experience { situation, action: turn, was_caught: false, was_penalised };
        Choice { experience, seen: company.count }
    }

    /// The slot of the prey that a predator is after. Now and then it picks anew.
    fn quarry(&mut self, state: &State, index: usize) -> Option<usize> {
        let (world, from, boids) = (state.settings.world(), state.predators[index].position, &state.boids);
        let distance = |slot: usize| world.offset(from, boids.position.get(slot)).length();
        if !state.steps.is_multiple_of(ATTENTION) {
            return boids.ids().iter().position(|&id| id == self.quarries[index]);
        }
        let reach = (0..boids.len()).map(distance).reduce(f32::min)? + CLOSE_TOGETHER;
        let noise = state.noise(Draw::Strike);
        let lot = |slot: usize| noise.signed_one(boids.id[slot] * MOST_PREDATORS as u32 + index as u32);
        let close = (0..boids.len()).filter(|&slot| distance(slot) <= reach);
        let slot = close.min_by(|&a, &b| lot(a).total_cmp(&lot(b)))?;
        self.quarries[index] = boids.id[slot];
        Some(slot)
    }

    /// A predator moves, and strikes at the prey that it is after if that is in reach.
    fn chase(&mut self, state: &mut State, index: usize) {
        let (quarry, predator) = (self.quarry(state, index), state.predators[index]);
        let (world, settings) = (state.settings.world(), &state.settings);
        let chased = quarry.filter(|_| predator.resting == 0).map(|slot| state.boids.position.get(slot));
        let goal = state.marks.helm.filter(|_| index == 0).or(chased);
        let heading = predator.heading.truncate();
        let way = goal.map_or(Vec2::X, |goal| seen_along(heading, world.offset(predator.position, goal)));
        let turn = unit_at(libm::atan2f(way.y, way.x).clamp(-SHARPEST, SHARPEST));
        let velocity = turn.rotate(heading).extend(0.0) * settings.speed * settings.predator_speed;
        state.move_predator(index, velocity, predator.heading);

        let position = state.predators[index].position;
        let in_reach = |place| world.offset(position, place).length() < state.settings.catch_radius;
        if let Some(slot) = quarry.filter(|_| chased.is_some_and(in_reach)) {
            state.predators[index].resting = RECOVERY;
            if !is_confused(state, index, slot) {
                // The newcomer that takes its id has lost nobody.
                let last = &mut self.last[state.boids.id[slot] as usize];
                (last.experience.was_caught, last.seen) = (state.settings.reward == Reward::Survival, 0);
                state.catch(index, slot);
            }
        }
    }
}

/// Whether the others round the prey in `slot` make a predator's strike miss.
fn is_confused(state: &State, predator: usize, slot: usize) -> bool {
    let (world, places) = (state.settings.world(), &state.boids.position);
    let is_close =
        |&other: &usize| world.offset(places.get(slot), places.get(other)).length() < CONFUSING_RANGE;
    let others = (0..places.len()).filter(|&other| other != slot).filter(is_close).count();
    // Prey swerve by draws that go by their ids, so these come from the far end.
    let luck = state.noise(Draw::Swerve).signed_one(u32::MAX - predator as u32).abs();
    luck * (1.0 + state.settings.prey_confusion * others as f32) > 1.0
}
