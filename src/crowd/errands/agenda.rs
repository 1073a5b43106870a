//! Each person's list of errands: choosing a stop, queueing, being served, and dropping it all at an alarm.

use super::stops::Stop;
use crate::crowd::constants::{STEPS_PER_SECOND, TIME_STEP};
use crate::crowd::levels::Environment;
use crate::crowd::pedestrians::{Pedestrian, PedestrianState, Pedestrians};
use crate::crowd::routing::FlowFields;
use crate::crowd::settings::Settings;
use crate::nav::Node;
use crate::scene::StateHash;
use crate::space::Noise;
use glam::Vec2;
use std::sync::Arc;

/// People take a spot with this many metres of their way left, or when the end of the queue is in view
/// and this near. They walk into a waiting area first, if they can, and so see all of it.
const NEAR_STOP: f32 = 3.0;
const IN_AREA: f32 = 1.0;
const NEAR_QUEUE: f32 = 8.0;
/// They stop within the first distance of their spot, and go back to it from beyond the second, in metres.
const ON_SPOT: [f32; 2] = [0.15, 0.4];
/// Within this many metres of their spot they count as queueing, and are served if they can get no nearer.
const BY_SPOT: f32 = 1.2;
/// Whoever is nearer a spot of the queue, by this many metres, than the one it was meant for, takes it.
const HEAD_START: f32 = 0.5;
/// The share of the way to the front that someone who stands in a queue turns in a step.
const TURNING: f32 = 0.2;
/// The spots of a waiting area that someone considers.
const SPOTS_TRIED: usize = 8;
/// The speed by which people set the way to a counter against its queue, in m/s.
const RECKONED_SPEED: f32 = 1.3;
/// The first of the noise's channels that say who has which errand.
const CHANNEL: u64 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stage {
    /// Off the floor.
    #[default]
    Away,
    /// On the way to a stop or, with none left, to their goal.
    Going,
    /// They have a spot, in a queue or in a waiting area.
    Placed,
    /// At the counter, or waiting out their time.
    Served,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Task {
    pub stage: Stage,
    /// Their place in the queue, from 0.
    pub rank: u8,
    /// One bit for each stop that was full, or that they found no way to.
    tried: u16,
    spot: Node,
    /// Steps spent on their spot in this stage.
    steps: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Queue {
    /// In order, from the one who is served. A waiting area keeps none.
    pub ids: Vec<u32>,
    /// Those who have chosen this stop, wherever they are.
    bound: u32,
    /// The spots that a waiting area has handed out.
    handed: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub done: u32,
    /// Errands whose every stop was full or out of reach.
    pub given_up: u32,
    /// Those who have reached a counter, and the steps that they queued for.
    pub served: u32,
    pub queued_steps: u64,
}

/// What errands depend on.
pub(crate) struct Surroundings<'a> {
    pub environment: &'a Environment,
    pub flow_fields: &'a FlowFields,
    pub settings: &'a Settings,
    pub seed: u64,
    /// Those that have been made.
    pub steps: u64,
}

/// How someone gets to their spot.
pub(crate) enum Approach {
    Walk { direction: Vec2, most_speed: f32 },
    Stand { heading: Vec2 },
}

#[derive(Clone, Debug)]
pub(crate) struct Errands {
    pub stops: Arc<Vec<Stop>>,
    pub queues: Vec<Queue>,
    /// One for each person, or none if there are no stops.
    pub tasks: Vec<Task>,
    pub totals: Totals,
}

/// Whether someone can go straight to a node.
fn is_in_reach(person: &Pedestrian, node: Node, environment: &Environment) -> bool {
    let (graph, point) = (environment.graph(), environment.graph().position(node));
    graph.sees(person.node, node)
        && !environment.barriers.cut(person.height, person.place, point)
        && (!person.is_step_free || environment.step_free.is_open_to(graph, person.node, point))
}

fn distance(person: &Pedestrian, node: Node, environment: &Environment) -> f32 {
    environment.graph().point(node).distance(person.point())
}

impl Errands {
    pub fn new(stops: Vec<Stop>, count: usize) -> Self {
        let queue = |stop: &Stop| Queue { ids: Vec::with_capacity(stop.spots.len()), bound: 0, handed: 0 };
        Self {
            queues: stops.iter().map(queue).collect(),
            tasks: vec![Task::default(); if stops.is_empty() { 0 } else { count }],
            stops: Arc::new(stops),
            totals: Totals::default(),
        }
    }

    /// Moves everyone's errands on, at the end of a step.
    pub fn update(&mut self, people: &mut Pedestrians, around: &Surroundings) {
        for (id, person) in people.all.iter_mut().enumerate().take(self.tasks.len()) {
            let party = (id / people.group) as u32;
            if !person.state.is_on_floor() {
                self.tasks[id] = Task::default();
            } else if around.environment.alarm.is_some() || around.environment.smoke.is_known(person.known) {
                self.leave(id, person);
            } else if self.tasks[id].stage == Stage::Away {
                self.choose(id, party, person, 0, around);
            } else if let Some(stop) = person.stop.map(usize::from) {
                let errand = self.stops[stop].mark.errand;
                let onwards = match self.attend(id, person, stop, around) {
                    None => continue,
                    Some(true) => self.stops.partition_point(|stop| stop.mark.errand <= errand),
                    Some(false) => self.stops.partition_point(|stop| stop.mark.errand < errand),
                };
                self.leave(id, person);
                self.choose(id, party, person, onwards, around);
            }
        }
        self.close_ranks(&people.all, around.environment);
    }

    /// Gives someone the best stop for their next errand, among the stops from `first` on.
    fn choose(
        &mut self,
        id: usize,
        party: u32,
        person: &mut Pedestrian,
        first: usize,
        around: &Surroundings,
    ) {
        let (environment, mut first) = (around.environment, first);
        self.tasks[id].stage = Stage::Going;
        for stops in self.stops[first..].chunk_by(|a, b| a.mark.errand == b.mark.errand) {
            let numbers = first..first + stops.len();
            let draw = Noise::new(around.seed, person.laps.into(), CHANNEL + first as u64).signed_one(party);
            first = numbers.end;
            if person.trip > 0 || draw.abs().min(0.999) >= stops[0].mark.share {
                continue;
            }
            let seconds = |number: usize| {
                let Stop { mark, spots } = &self.stops[number];
                // Before the first step there are no fields yet.
                let metres = match around.steps {
                    0 => distance(person, spots[0], environment),
                    _ => around.flow_fields.stop_field(number as u8, person).distance(person.node),
                };
                let ahead = if mark.is_counter { self.queues[number].bound as f32 } else { 0.0 };
                metres / RECKONED_SPEED + ahead * mark.seconds * around.settings.stop_time
            };
            let untried = numbers.filter(|&number| self.tasks[id].tried >> number & 1 == 0);
            let in_reach = untried.filter(|&number| seconds(number).is_finite());
            if let Some(number) = in_reach.min_by_key(|&number| seconds(number).to_bits()) {
                person.stop = Some(number as u8);
                self.queues[number].bound += 1;
                return;
            }
            self.totals.given_up += 1;
        }
    }

    fn leave(&mut self, id: usize, person: &mut Pedestrian) {
        if let Some(stop) = person.stop.take() {
            let queue = &mut self.queues[usize::from(stop)];
            queue.ids.retain(|&other| other != id as u32);
            queue.bound -= 1;
        }
        self.tasks[id] = Task { stage: Stage::Going, tried: self.tasks[id].tried, ..Task::default() };
    }

    /// One step at a stop, or on the way to it. Once that is over, says whether the errand was done.
    fn attend(&mut self, id: usize, person: &Pedestrian, stop: usize, around: &Surroundings) -> Option<bool> {
        let (Stop { mark, spots }, environment) = (&self.stops[stop], around.environment);
        let (queue, task) = (&mut self.queues[stop], &mut self.tasks[id]);
        let is_blocked = person.state == PedestrianState::Blocked;
        let is_walking = is_blocked || person.state == PedestrianState::Walking;
        let end = spots[queue.ids.len().min(spots.len() - 1)];
        let sees_end =
            || distance(person, end, environment) < NEAR_QUEUE && is_in_reach(person, end, environment);
        let near = if mark.is_counter || is_blocked { NEAR_STOP } else { IN_AREA };
        let has_come = task.stage == Stage::Going
            && is_walking
            && (person.cost_to_go < near || mark.is_counter && sees_end());
        if person.state == PedestrianState::NoWay || has_come && queue.ids.len() == spots.len() {
            task.tried |= 1 << stop;
            return Some(false);
        }
        match task.stage {
            Stage::Going if has_come && mark.is_counter => {
                queue.ids.push(id as u32);
                task.stage = Stage::Placed;
            }
            Stage::Going if has_come => {
                let mut offered = spots.iter().cycle().skip(queue.handed % spots.len()).take(SPOTS_TRIED);
                let spot = offered.find(|&&spot| {
                    queue.handed += 1;
                    is_in_reach(person, spot, environment)
                });
                // With none in view they walk on, and are offered others.
                if let Some(spot) = spot.copied().or(is_blocked.then_some(person.node)) {
                    (task.stage, task.spot) = (Stage::Placed, spot);
                }
            }
            Stage::Placed => {
                let metres = distance(person, task.spot, environment);
                let is_held_up = is_blocked && (metres < BY_SPOT || !mark.is_counter);
                if task.rank == 0 && (metres < ON_SPOT[1] || is_held_up) {
                    if mark.is_counter {
                        self.totals.served += 1;
                        self.totals.queued_steps += u64::from(task.steps);
                    } else if is_held_up {
                        task.spot = person.node;
                    }
                    (task.stage, task.steps) = (Stage::Served, 0);
                } else if task.rank > 0 && (task.steps > 0 || metres < BY_SPOT) {
                    task.steps += 1;
                }
            }
            Stage::Served => {
                task.steps += 1;
                if task.steps as f32 >= (mark.seconds * around.settings.stop_time * STEPS_PER_SECOND).round()
                {
                    self.totals.done += 1;
                    return Some(true);
                }
            }
            _ => {}
        }
        None
    }

    /// Gives everyone in a queue their spot. First come is first served, whoever saw the queue first.
    fn close_ranks(&mut self, people: &[Pedestrian], environment: &Environment) {
        for (Queue { ids, .. }, stop) in self.queues.iter_mut().zip(self.stops.iter()) {
            for (rank, &spot) in stop.spots.iter().enumerate().take(ids.len()) {
                let metres = |id: u32| distance(&people[id as usize], spot, environment);
                if let Some(&[meant, next]) = ids.get(rank..rank + 2)
                    && self.tasks[meant as usize].stage == Stage::Placed
                    && metres(next) + HEAD_START < metres(meant)
                {
                    ids.swap(rank, rank + 1);
                }
                let task = &mut self.tasks[ids[rank] as usize];
                (task.rank, task.spot) = (rank as u8, spot);
            }
        }
    }

    /// `None` for those who have no spot, or none in view, and so follow their flow field.
    pub fn approach(&self, id: usize, person: &Pedestrian, environment: &Environment) -> Option<Approach> {
        let (stop, graph) = (&self.stops[usize::from(person.stop?)], environment.graph());
        let Task { stage: Stage::Placed | Stage::Served, rank, spot, .. } = self.tasks[id] else {
            return None;
        };
        let stays = person.state == PedestrianState::Waiting || person.progress_speed < 0.3;
        if distance(person, spot, environment) < ON_SPOT[usize::from(stays)] {
            let facing = if stop.mark.is_counter { stop.facing(graph, rank.into()) } else { person.heading };
            return Some(Approach::Stand { heading: person.heading.lerp(facing, TURNING) });
        }
        // Round a corner, they walk back along the queue to its end.
        let mut marks = [spot].into_iter().chain(stop.spots[..rank.into()].iter().rev().copied());
        let offset =
            graph.position(marks.find(|&node| is_in_reach(person, node, environment))?) - person.place;
        Some(Approach::Walk { direction: offset.normalize_or_zero(), most_speed: 0.4 + offset.length() })
    }

    /// Those who stand in a queue, and are not yet served.
    pub fn queueing(&self) -> usize {
        self.tasks.iter().filter(|task| task.stage == Stage::Placed && task.steps > 0).count()
    }

    /// The mean seconds that those who have reached a counter queued for it.
    pub fn queue_time(&self) -> Option<f64> {
        let Totals { served, queued_steps, .. } = self.totals;
        (served > 0).then(|| queued_steps as f64 / f64::from(served) / f64::from(STEPS_PER_SECOND))
    }

    /// The seconds that someone who is served has yet to stay.
    pub fn seconds_left(&self, id: usize, stop: u8, settings: &Settings) -> f32 {
        self.stops[usize::from(stop)].mark.seconds * settings.stop_time
            - self.tasks[id].steps as f32 * TIME_STEP
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for task in &self.tasks {
            hash.add(u64::from(task.spot) << 32 | u64::from(task.steps));
            hash.add(u64::from(task.tried) << 8 | task.stage as u64);
        }
    }
}
