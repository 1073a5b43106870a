//! What the page asks for to show why the boids move. An answer is `None` where there is nothing to show,
//! or where it would cost more than the budget.

use super::behaviours::Kind;
use super::decide::{Decider, vision};
use super::metrics::{Groups, TRACKED, centre, emergent_leaders};
use super::models::{AnyModel, Model, TroopField, as_program, with_model};
use super::neighbours::{CandidateBuffer, Sorted};
use super::scene::Flock;
use super::steering::{Decision, Role};
use crate::program::{Population, ProgramTrace};
use crate::scene::Dial;
use crate::space::{Budget, Hull};
use glam::Vec3;
use serde::Serialize;

/// More lines than this cannot be told apart, and are slow to draw.
const MOST_LINES: usize = 20_000;
const MOST_NEIGHBOURS: usize = 1000;
/// The largest groups each get a voice in the music.
const VOICES: usize = 4;

/// What one boid does in the coming step, from the code and the random draws that will take it.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Mind {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "FlockRole"))]
    pub role: u8,
    /// In degrees from the heading: what it sees lies between these.
    pub angles: [f32; 2],
    /// How far each rule looks, and how many neighbours it counts.
    pub radii: [f32; 3],
    pub counted: [u32; 3],
    pub velocity: [f32; 3],
    pub next_velocity: [f32; 3],
    /// The sum of the forces, of which the three rules come first.
    pub steering: [f32; 3],
    pub forces: Vec<SteeringForce>,
    /// No more than can be drawn.
    pub neighbours: Vec<Neighbour>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SteeringForce {
    pub name: String,
    pub vector: [f32; 3],
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Neighbour {
    pub offset: [f32; 3],
    /// Whether each rule counts it.
    pub rules: [bool; 3],
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PredatorPose {
    position: [f32; 3],
    heading: [f32; 3],
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SurveyProgress {
    /// From 0 while exploring to 1 when migrating.
    migration: f32,
    coverage: f32,
    /// Of the three rules, as they are now.
    weights: [f32; 3],
}

/// A tracked boid that flies with others, and the mean seconds by which it is ahead of them.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rank {
    pub id: usize,
    pub lead: f32,
}

/// One of the largest groups. Each number is from 0 to 1.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Voice {
    /// Of the flock.
    share: f32,
    polarity: f32,
    /// Where its middle is in the world.
    across: f32,
    up: f32,
}

/// The id of the boid that it starts from, and the offset to its other end.
pub(crate) type Line = (u32, Vec3);

impl Flock {
    pub fn mind(&self, id: u32, budget: &mut Budget) -> Option<Mind> {
        with_model!(&self.model, model => match self.state.settings.world().dimensions() {
            2 => self.mind_in::<_, 2>(model, id, budget),
            _ => self.mind_in::<_, 3>(model, id, budget),
        })
    }

    fn mind_in<M: Model, const D: usize>(&self, model: &M, id: u32, budget: &mut Budget) -> Option<Mind> {
        if M::TAKES_WHOLE_STEP {
            return None;
        }
        let (state, behaviours) = (&self.state, &self.behaviours);
        let vision = vision(model, behaviours, state);
        let all = Sorted::of(&state.boids, vision.world, vision.radius, budget)?;
        let slot = all.id[..state.boids.len()].iter().position(|&own| own == id)?;
        let four = &all.fours::<D>().find(|four| slot < four.slot + four.live)?;
        let (lane, decider) = (slot - four.slot, Decider::new(model, behaviours, state, &all));
        let mut decision = Decision { forces: Some(Vec::new()), ..Decision::new(four) };
        let (lines, buffer) = (&decider.lines(four.row), &mut CandidateBuffer::new());
        decider.decide(model, behaviours, lines, buffer, &mut decision);

        let (mut neighbours, mut counted, mut farthest) = (Vec::new(), [0; 3], 0.0f32);
        let note: &mut dyn FnMut(Vec3, [bool; 3]) = &mut |offset, rules| {
            if rules.contains(&true) {
                farthest = farthest.max(offset.length());
                (0..3).for_each(|rule| counted[rule] += u32::from(rules[rule]));
                neighbours.extend(
                    (neighbours.len() < MOST_NEIGHBOURS).then(|| Neighbour { offset: offset.into(), rules }),
                );
            }
        };
        vision.seen_by(four, lane, &all, note);
        let forces = decision.forces?.into_iter();
        Some(Mind {
            role: decision.roles[lane] as u8,
            angles: vision.view.angles,
            radii: vision.bands.map(|[_, outer]| if outer.is_finite() { outer } else { farthest }),
            counted,
            velocity: four.velocity.lane(lane).into(),
            next_velocity: decision.next.velocity.lane(lane).into(),
            steering: decision.steering.lane(lane).into(),
            forces: forces
                .map(|(name, force)| SteeringForce { name: name.into(), vector: force.lane(lane).into() })
                .collect(),
            neighbours,
        })
    }

    pub fn population(&self) -> Option<&Population> {
        let AnyModel::Program(program) = &self.model else { return None };
        program.population.as_ref()
    }

    /// What [`Self::mind`] is to the built-in models.
    pub fn trace(&self, id: u32, budget: &mut Budget) -> Option<ProgramTrace> {
        let AnyModel::Program(program) = &self.model else { return None };
        program.trace(&self.state, id, budget)
    }

    /// How the program steers the first of these positions and velocities, alone with the rest in open space.
    pub fn steering_among(&self, animals: &[(Vec3, Vec3)]) -> Option<Vec3> {
        let AnyModel::Program(program) = &self.model else { return None };
        program.steering_among(&self.state, animals)
    }

    /// The rules of a textbook model at the present settings, or the program that is running.
    pub fn as_program(&self) -> Option<String> {
        let running = self.population().map(|population| population.program().text().into());
        running.or_else(|| as_program(&self.given))
    }

    /// An array with a place for every id. Births can take those far beyond the number of animals.
    fn by_id<T: Clone>(&self, blank: T, budget: &mut Budget) -> Option<Vec<T>> {
        let len = self
            .state
            .boids
            .ids()
            .iter()
            .fold(self.state.settings.count, |len, &id| len.max(id as usize + 1));
        budget.spend(5 * len);
        (!budget.is_spent()).then(|| vec![blank; len])
    }

    pub fn centre(&self) -> Option<Vec3> {
        let sample = self.sample();
        (sample.boids.len() > 0).then(|| centre(sample.boids, sample.world))
    }

    pub fn predators(&self) -> Vec<PredatorPose> {
        let hunters = self.state.hunters().iter();
        hunters
            .map(|own| PredatorPose { position: own.position.into(), heading: own.heading.into() })
            .collect()
    }

    pub fn survey(&self) -> Option<SurveyProgress> {
        let (survey, weights) = (&self.behaviours.survey, self.state.settings.weights());
        let progress = SurveyProgress { migration: survey.migration, coverage: survey.coverage(), weights };
        self.behaviours.is_active(Kind::Survey).then_some(progress)
    }

    pub fn dial(&self) -> Option<Dial> {
        let AnyModel::Prey(prey) = &self.model else { return None };
        prey.dial(&self.state.settings)
    }

    pub fn field(&self) -> Option<TroopField> {
        let AnyModel::Troop(troop) = &self.model else { return None };
        Some(troop.field(&self.state))
    }

    /// By id: the lowest id in the boid's group, which changes only when that boid leaves it; -1 if alone.
    pub fn group_numbers(&self, budget: &mut Budget) -> Option<Vec<i32>> {
        let sample = &self.sample();
        let (groups, mut numbers) = (Groups::of(sample, budget)?, self.by_id(-1, budget)?);
        for group in groups.iter().filter(|group| group.slots.len() > 1) {
            let ids = group.slots.iter().map(|&slot| sample.boids.id[slot as usize]);
            let lowest = ids.clone().min()?;
            ids.for_each(|id| numbers[id as usize] = lowest as i32);
        }
        Some(numbers)
    }

    /// By id: how many others are within the vision radius.
    pub fn crowding(&self, budget: &mut Budget) -> Option<Vec<u32>> {
        let sample = self.sample();
        let mut counts = self.by_id(0, budget)?;
        sample.pairs(sample.links(), budget, |boids, own, _, _| counts[boids.id[own] as usize] += 1)?;
        Some(counts)
    }

    /// By id. Emergent leaders are marked if asked for, and if finding them does not cost too much.
    pub fn roles(&self, emergent: bool, budget: &mut Budget) -> Option<Vec<Role>> {
        let (state, sample) = (&self.state, &self.sample());
        let mut roles = self.by_id(Role::Follower, budget)?;
        for id in emergent.then(|| emergent_leaders(sample, budget)).flatten().unwrap_or_default() {
            roles[id as usize] = Role::Emergent;
        }
        for (slot, id) in sample.boids.ids().iter().map(|&id| id as usize).enumerate() {
            let role = self.behaviours.role(state, id, sample.boids.position.get(slot));
            match role.unwrap_or_else(|| with_model!(&self.model, model => model.role(state, id))) {
                Role::Follower => {}
                role => roles[id] = role,
            }
        }
        Some(roles)
    }

    pub fn hulls(&self, budget: &mut Budget) -> Option<Vec<Line>> {
        let (sample, mut lines) = (&self.sample(), Vec::new());
        for group in Groups::of(sample, budget)?.iter() {
            for [a, b] in Hull::of(group.places, sample.world.dimensions(), budget)?.edges {
                lines.push((sample.boids.id[group.slots[a] as usize], group.places[b] - group.places[a]));
            }
        }
        (lines.len() <= MOST_LINES).then_some(lines)
    }

    /// From each boid to each that it sees.
    pub fn sight_lines(&self, budget: &mut Budget) -> Option<Vec<Line>> {
        let (sample, mut lines) = (self.sample(), Vec::new());
        sample.pairs(sample.vision, budget, |boids, own, _, offset| {
            lines.extend((lines.len() <= MOST_LINES).then(|| (boids.id[own], offset)));
        })?;
        (lines.len() <= MOST_LINES).then_some(lines)
    }

    /// The leader comes first.
    pub fn hierarchy(&self) -> Vec<Rank> {
        let mut sums = [(0, 0); TRACKED];
        for (first, second) in (0..TRACKED).flat_map(|first| (0..first).map(move |second| (first, second))) {
            if let Some(steps) = self.history.delay(first, second) {
                sums[first] = (sums[first].0 + steps, sums[first].1 + 1);
                sums[second] = (sums[second].0 - steps, sums[second].1 + 1);
            }
        }
        let known = sums.into_iter().enumerate().filter(|(_, (_, count))| *count > 0);
        let lead = |sum: i32, count: i32| sum as f32 / count as f32 * self.state.settings.time_step();
        let mut ranks: Vec<Rank> =
            known.map(|(id, (sum, count))| Rank { id, lead: lead(sum, count) }).collect();
        ranks.sort_by(|a, b| b.lead.total_cmp(&a.lead));
        ranks
    }

    pub fn voices(&self, budget: &mut Budget) -> Option<Vec<Voice>> {
        let sample = &self.sample();
        let (groups, boids, world) = (Groups::of(sample, budget)?, sample.boids, sample.world);
        let mut largest: Vec<_> = groups.iter().collect();
        largest.sort_by_key(|group| std::cmp::Reverse(group.slots.len()));
        let voices = largest.iter().take(VOICES).map(|group| {
            let count = group.slots.len() as f32;
            let heading = group.slots.iter().map(|&slot| boids.heading(slot as usize)).sum::<Vec3>() / count;
            let middle = world.wrap(group.places.iter().sum::<Vec3>() / count) / world.size;
            Voice {
                share: count / boids.len() as f32,
                polarity: heading.length(),
                across: middle.x,
                up: middle.y,
            }
        });
        Some(voices.collect())
    }
}
