//! The pedestrians, in the order of their ids.

use super::body_types::BodyType;
use super::constants::FASTEST;
use super::levels::{BarrierSet, Environment, LineSet};
use super::perception::Passage;
use super::settings::{MOST_TEAMS, Settings};
use super::starts::Starts;
use crate::nav::{Graph, Node};
use crate::scene::StateHash;
use crate::space::{Noise, normal};
use glam::{Vec2, Vec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

/// Of the noise. A step uses the lowest, and errands those from 16 on.
const ARRIVALS_CHANNEL: u64 = 15;

/// The codes of the view `state`.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::NoUninit)]
#[repr(u8)]
pub enum PedestrianState {
    /// Off the floor, until there is room at the start.
    #[default]
    Outside = 0,
    Walking = 1,
    /// Off the floor again.
    Arrived = 2,
    /// Standing, since they know of no way to the goal.
    NoWay = 3,
    /// Standing, until their delay is over or the target that they follow moves.
    Waiting = 4,
    /// Wanting to walk, and getting nowhere.
    Blocked = 5,
    Fallen = 6,
}

impl PedestrianState {
    pub fn is_on_floor(self) -> bool {
        !matches!(self, Self::Outside | Self::Arrived)
    }
}

/// A pedestrian's own parameters, drawn at the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AgentParams {
    /// How much faster than most they like to go, in standard deviations.
    speed_score: f32,
    /// From 0 to 1. They run, or push, if the share of those who do is higher than this.
    run_rank: f32,
    push_rank: f32,
    /// The second at which they set off.
    pub delay: f32,
    /// The second from which they come in. 0 for those who are there at the start.
    pub comes: f32,
    /// 0 for a loner.
    pub team: u8,
    pub body: BodyType,
}

impl AgentParams {
    pub fn runs(&self, settings: &Settings) -> bool {
        self.run_rank < settings.runners
    }

    pub fn pushes(&self, settings: &Settings) -> bool {
        self.push_rank < settings.pushers
    }

    /// `v0`. With the default settings the cuts keep a walker's from 0.7 to 2.0 m/s.
    pub fn free_speed(&self, settings: &Settings) -> f32 {
        let mean = if self.runs(settings) { settings.run_speed } else { settings.speed };
        let adult = mean + settings.speed_spread * self.speed_score.clamp(-2.46, 2.54);
        (adult * self.body.speed()).clamp(0.2, FASTEST)
    }
}

/// What changes from one step to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pedestrian {
    pub known: BarrierSet,
    pub place: Vec2,
    pub height: f32,
    pub node: Node,
    pub velocity: Vec2,
    pub climb: f32,
    /// `e`: the unit direction of their route, or zero.
    pub route: Vec2,
    /// `h`, which is shorter than 1 while they turn. Zero until they set off.
    pub heading: Vec2,
    /// `z`
    pub sway: f32,
    /// The speed that they would go at alone, which eases towards `speed_limit`.
    pub desired_speed: f32,
    /// What the way ahead allows. Zero until they have looked.
    pub speed_limit: f32,
    /// How narrow the way just ahead is, from 0 to 1.
    pub narrowness: f32,
    pub passage: Passage,
    /// `p`: the speed that they have lately kept while hemmed in.
    pub pace: f32,
    /// Under social forces: how far they hold back for two-way traffic, from 0 to 1.
    pub wariness: f32,
    /// Their speed along the route.
    pub route_speed: f32,
    /// The cost of the way that is left; for a follower who has caught up, as it was then.
    pub cost_to_go: f32,
    /// Metres walked on this trip.
    pub walked: f32,
    /// Trips that they have ended, or laps.
    pub laps: u32,
    /// `route_speed`, smoothed over a second.
    pub progress_speed: f32,
    /// Steps until they are up again or, if negative, until they can fall again.
    pub down: i16,
    pub state: PedestrianState,
    pub trip: u8,
    /// Which of the flow fields they follow.
    pub flow_field: u8,
    /// The lines that have counted them on this trip.
    pub counted_by: LineSet,
    /// The stop that they are making for, or are at.
    pub stop: Option<u8>,
    /// Whether they, or a companion, use a wheelchair.
    pub is_step_free: bool,
    /// Whether they have been in thick smoke.
    pub is_caught: bool,
}

impl Pedestrian {
    /// With y up.
    pub fn point(&self) -> Vec3 {
        Vec3::new(self.place.x, self.height, self.place.y)
    }

    /// Starts a trip. Only their memory comes with them.
    pub fn enter(&mut self, graph: &Graph, node: Node) {
        let Self { known, laps, trip, flow_field, is_step_free, is_caught, .. } = *self;
        let (place, height, state) = (graph.position(node), graph.height(node), PedestrianState::Walking);
        *self = Self {
            known,
            laps,
            trip,
            flow_field,
            is_step_free,
            is_caught,
            place,
            height,
            node,
            state,
            progress_speed: 1.0,
            ..Self::default()
        };
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pedestrians {
    pub all: Vec<Pedestrian>,
    pub params: Arc<Vec<AgentParams>>,
    pub starts: Arc<Starts>,
    /// People with consecutive ids walk in groups of this many.
    pub group: usize,
    /// What each team has been told. The first stands for the loners, and stays empty.
    pub teams: [BarrierSet; MOST_TEAMS + 1],
}

/// Picks a share of a list, evenly through it. Gives the pick's number, from 1, or 0.
fn picked(index: usize, share: f32) -> usize {
    let so_far = |length: usize| (length as f64 * f64::from(share)).round() as usize;
    if so_far(index + 1) > so_far(index) { so_far(index + 1) } else { 0 }
}

/// The seconds between one group and the next in a Poisson process of `settings.arrivals` people a minute.
fn arrival_gap(group: usize, settings: &Settings, seed: u64) -> f32 {
    if settings.arrivals == 0.0 {
        return 0.0;
    }
    let draw = Noise::new(seed, 0, ARRIVALS_CHANNEL).signed_one(group as u32).abs().max(1e-9);
    -libm::logf(draw) * 60.0 * settings.group as f32 / settings.arrivals
}

impl Pedestrians {
    /// Those who do not fit on the floor wait their turn.
    pub fn new(environment: &Environment, settings: &Settings, seed: u64) -> Self {
        let level = &*environment.level;
        let (count, group) = (settings.count, settings.group);
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut params: Vec<AgentParams> = Vec::with_capacity(count);
        for id in 0..count {
            let team =
                picked(id / group, settings.members).checked_sub(1).map_or(0, |n| 1 + n % settings.teams);
            let (speed_score, [run_rank, push_rank, lateness]) =
                (normal(rng), [(); 3].map(|()| rng.random::<f32>()));
            let own = AgentParams {
                speed_score,
                run_rank,
                push_rank,
                delay: lateness * settings.delay,
                comes: params.last().map_or(0.0, |last| last.comes + arrival_gap(id / group, settings, seed)),
                team: team as u8,
                body: BodyType::Adult,
            };
            let first = params.get(id - id % group).unwrap_or(&own);
            params.push(AgentParams {
                delay: first.delay,
                comes: first.comes,
                run_rank: first.run_rank,
                ..own
            });
        }
        let opposing = if level.scenario.trips.len() > 1 { settings.opposing } else { 0.0 };
        let trips: Vec<u8> = (0..count).map(|id| u8::from(picked(id / group, opposing) > 0)).collect();
        let (starts, places) = Starts::new(level, &trips, group, rng);
        let mut all: Vec<Pedestrian> =
            trips.iter().map(|&trip| Pedestrian { trip, ..Pedestrian::default() }).collect();
        let is_open = |&node: &Node| environment.step_free.is_open(node);
        let has_open_place: Vec<bool> =
            starts.places.iter().map(|places| places.iter().any(is_open)).collect();
        let fits = |id: usize| {
            let mut company = (id - id % group..count).take(group);
            company.all(|id| places[id].as_ref().map_or(has_open_place[usize::from(trips[id])], is_open))
        };
        let bodies = BodyType::deal(count, [settings.children, settings.wheelchairs], seed, fits);
        for (id, (person, params)) in all.iter_mut().zip(&mut params).enumerate() {
            person.is_step_free =
                bodies[id - id % group..].iter().take(group).any(|&body| body == BodyType::Wheelchair);
            params.body = bodies[id];
            let Some(node) = places[id].filter(|_| params.comes == 0.0) else { continue };
            person.enter(level.graph(), node);
            if params.delay > 0.0 || settings.await_alarm {
                person.state = PedestrianState::Waiting;
            }
        }
        Self { all, params: Arc::new(params), starts: Arc::new(starts), group, teams: Default::default() }
    }

    pub fn on_floor(&self) -> impl Iterator<Item = (usize, &Pedestrian)> {
        self.all.iter().enumerate().filter(|(_, person)| person.state.is_on_floor())
    }

    /// The ids of someone's group, their own among them.
    pub fn company(&self, id: usize) -> std::ops::Range<usize> {
        let first = id - id % self.group;
        first..(first + self.group).min(self.all.len())
    }

    /// Companions and team mates tell each other what they know, less what is `gone`.
    pub fn share_knowledge(&mut self, gone: BarrierSet) {
        for (person, params) in self.all.iter().zip(self.params.iter()).filter(|(_, params)| params.team > 0)
        {
            self.teams[usize::from(params.team)] |= person.known;
        }
        self.teams.iter_mut().for_each(|known| *known &= !gone);
        for (company, params) in self.all.chunks_mut(self.group).zip(self.params.iter().step_by(self.group)) {
            let known = company.iter().fold(self.teams[usize::from(params.team)], |all, one| all | one.known);
            company.iter_mut().for_each(|person| person.known = known & !gone);
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for person in &self.all {
            let Pedestrian { place, velocity, heading, height, sway, desired_speed, .. } = *person;
            hash.add_floats(&[place, velocity, heading].map(<[f32; 2]>::from).concat());
            hash.add_floats(&[height, sway, desired_speed]);
            hash.add(person.known);
            hash.add(u64::from(person.laps) << 8 | person.state as u64);
        }
    }
}
