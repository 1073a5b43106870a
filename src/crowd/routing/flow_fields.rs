//! Keeps one flow field for each goal and each state of knowledge, shared by all who have both.
//!
//! A new field is made over several steps, with a fixed amount of work in each, so closing a door on
//! thousands stalls nothing. Until theirs is ready, people go on with the one that they had.

use super::cost_map::CostMap;
use super::goals::Goals;
use crate::crowd::levels::{BarrierSet, Environment};
use crate::crowd::pedestrians::Pedestrian;
use crate::nav::{FlowField, Front, Graph, Node};
use crate::space::Budget;
use std::sync::Arc;

const MOST_FIELDS: usize = 24;
/// Fewer fields are kept on a graph so large that they would hold more distances than this.
const MOST_DISTANCES: usize = 48_000_000;
/// The work of a step, in entries taken off the front. A field takes about two for each node.
const QUOTA: usize = 6000;
/// On a large graph the quota grows, so that nobody waits many more steps than this for a field.
const LONGEST_WAIT: usize = 40;
/// Steps before queues are looked for again, after none was found.
const REST: u64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Status {
    #[default]
    Free,
    /// Its goal has moved, and the step waits for it.
    Urgent,
    Wanted,
    Ready,
}

#[derive(Clone, Debug, Default)]
struct CachedField {
    /// The trips' goals, then the stops; and then all again, for those who take no stairs.
    goal: u8,
    known: BarrierSet,
    status: Status,
    /// Shared with copies of the run.
    field: Arc<FlowField>,
    /// Whether the field holds the cost of queues, carts or smoke, which move on.
    ages: bool,
    /// The last round in which someone followed or wanted it.
    used: u64,
}

#[derive(Clone, Copy, Debug)]
struct Job {
    entry: usize,
    /// People whose share of the queues is counted so far. `None` once the cost map is whole.
    counted: Option<usize>,
    crowd_cost: f32,
    ages: bool,
}

/// Its work in a step depends only on what the last step left, so no change of settings disturbs it.
#[derive(Clone, Debug)]
pub(crate) struct FlowFields {
    pub goals: Arc<Goals>,
    trips: u8,
    /// The nodes of each stop.
    stops: Arc<Vec<Vec<Node>>>,
    /// Whether any exit will do, whatever the trip.
    is_evacuating: bool,
    /// The first, one for each goal, know of no barrier and are never given up.
    cache: Vec<CachedField>,
    plain: usize,
    job: Option<Job>,
    draft: Arc<FlowField>,
    front: Front,
    cost_map: CostMap,
    crowd_cost: f32,
    quota: usize,
    round: u64,
    last_renewed: usize,
    rests_until: u64,
}

impl FlowFields {
    /// `spare` fields are set aside now, so that steps need not allocate them.
    pub fn new(environment: &Environment, goals: Arc<Goals>, stops: Vec<Vec<Node>>, spare: usize) -> Self {
        let (graph, trips) = (environment.graph(), environment.level.scenario.trips.len());
        let plain = (trips + stops.len()) * if environment.step_free.costs.is_empty() { 1 } else { 2 };
        let count =
            (MOST_DISTANCES / graph.len().max(1)).clamp(2 * plain + 1, MOST_FIELDS + 2 * (plain - trips));
        let field =
            |is_needed| Arc::new(if is_needed { FlowField::blank(graph) } else { FlowField::default() });
        let entry = |index| CachedField { field: field(index < plain + spare), ..CachedField::default() };
        let mut flow_fields = Self {
            goals: goals.clone(),
            trips: trips as u8,
            stops: Arc::new(stops),
            is_evacuating: false,
            cache: (0..count).map(entry).collect(),
            plain,
            job: None,
            draft: field(true),
            front: Front::new(graph),
            cost_map: CostMap::default(),
            crowd_cost: 0.0,
            quota: 0,
            round: 2,
            last_renewed: 0,
            rests_until: 0,
        };
        flow_fields.cost_map.reserve(graph);
        flow_fields.aim(goals);
        flow_fields
    }

    /// Has every field that is in use made again, before the next step.
    pub fn aim(&mut self, goals: Arc<Goals>) {
        let places = self.places();
        for (index, entry) in self.cache.iter_mut().enumerate() {
            let is_plain = index < self.plain;
            if is_plain {
                entry.goal = index as u8;
            }
            let is_needed = is_plain || entry.status != Status::Free && entry.used == self.round;
            let place = entry.goal % places;
            let stays = is_needed && (place >= self.trips || usize::from(place) < goals.nodes.len());
            entry.status = if stays { Status::Urgent } else { Status::Free };
        }
        (self.goals, self.job) = (goals, None);
    }

    /// While the alarm sounds, everyone makes for the nearest exit of any trip.
    pub fn evacuate(&mut self, is_alarm: bool) {
        if is_alarm != self.is_evacuating {
            self.is_evacuating = is_alarm;
            if self.goals.any_exit.is_some() {
                self.aim(self.goals.clone());
            }
        }
    }

    /// The trips and the stops.
    fn places(&self) -> u8 {
        self.trips + self.stops.len() as u8
    }

    fn goal(&self, stop: Option<u8>, person: &Pedestrian) -> u8 {
        let place = stop.map_or(self.goals.of(person.trip), |stop| self.trips + stop);
        if person.is_step_free { place + self.places() } else { place }
    }

    /// Drops the fields that go round barriers which are gone.
    pub fn forget(&mut self, gone: BarrierSet) {
        self.cache
            .iter_mut()
            .filter(|entry| entry.known & gone != 0)
            .for_each(|entry| entry.status = Status::Free);
        self.job.take_if(|job| self.cache[job.entry].status == Status::Free);
    }

    /// Starts the next step's work. Everyone must then be [assigned](Self::assign).
    pub fn renew(&mut self, graph: &Graph, crowd_cost: f32) {
        let is_awaited = self.cache.iter().any(|entry| entry.status == Status::Wanted);
        self.quota = QUOTA.max(if is_awaited { 2 * graph.len() / LONGEST_WAIT } else { 0 });
        (self.crowd_cost, self.round) = (crowd_cost, self.round + 1);
    }

    /// Gives someone the field for what they know, or asks for it. If no more fields can be kept, they
    /// are told of `every` barrier, since one field then serves all such people.
    pub fn assign(&mut self, person: &mut Pedestrian, every: BarrierSet) {
        let goal = self.goal(person.stop, person);
        let wanted = match person.known {
            0 => usize::from(goal),
            _ if self.matches(person.flow_field.into(), goal, person.known) => person.flow_field.into(),
            known => self.find(goal, known, None).unwrap_or_else(|| {
                person.known = every;
                self.find(goal, every, Some(every)).expect("there are more entries than goals")
            }),
        };
        if self.cache[wanted].status != Status::Wanted {
            person.flow_field = wanted as u8;
        }
        for index in [wanted, self.index(person)] {
            self.cache[index].used = self.round;
        }
    }

    fn matches(&self, index: usize, goal: u8, known: BarrierSet) -> bool {
        let entry = &self.cache[index];
        entry.status != Status::Free && (entry.goal, entry.known) == (goal, known)
    }

    /// The entry for a goal and a memory, in a place that nobody uses if it is new. With `spared`, it
    /// may take the place of any entry for another memory than that.
    fn find(&mut self, goal: u8, known: BarrierSet, spared: Option<BarrierSet>) -> Option<usize> {
        let mut others = self.plain..self.cache.len();
        if let Some(found) = others.clone().find(|&index| self.matches(index, goal, known)) {
            return Some(found);
        }
        let cache = &self.cache;
        let index = (others.clone().find(|&index| cache[index].status == Status::Free))
            .or_else(|| others.clone().find(|&index| cache[index].used + 1 < self.round))
            .or_else(|| others.find(|&index| spared.is_some_and(|spared| cache[index].known != spared)))?;
        let entry = &mut self.cache[index];
        (entry.goal, entry.known, entry.status, entry.used) = (goal, known, Status::Wanted, self.round);
        self.job.take_if(|job| job.entry == index);
        Some(index)
    }

    fn index(&self, person: &Pedestrian) -> usize {
        let (goal, entry) = (self.goal(person.stop, person), &self.cache[usize::from(person.flow_field)]);
        let can_be_followed = matches!(entry.status, Status::Ready | Status::Urgent) && entry.goal == goal;
        usize::from(if can_be_followed { person.flow_field } else { goal })
    }

    /// The field that someone follows.
    pub fn field(&self, person: &Pedestrian) -> &FlowField {
        &self.cache[self.index(person)].field
    }

    /// The field of a trip for those who know of no barrier.
    pub fn plain_field(&self, trip: u8) -> &FlowField {
        &self.cache[usize::from(self.goals.of(trip))].field
    }

    /// The field of a stop for someone, if they knew of no barrier.
    pub fn stop_field(&self, stop: u8, person: &Pedestrian) -> &FlowField {
        &self.cache[usize::from(self.goal(Some(stop), person))].field
    }

    fn next_job(&mut self, environment: &Environment) -> Option<Job> {
        let ages = self.crowd_cost > 0.0 || !environment.carts.all.is_empty();
        let in_turn = || (1..=self.cache.len()).map(|offset| (self.last_renewed + offset) % self.cache.len());
        let is_old = |entry: &CachedField| {
            entry.status == Status::Ready && entry.used == self.round && (ages || entry.ages)
        };
        let entry = in_turn().find(|&index| self.cache[index].status == Status::Urgent).or_else(|| {
            (in_turn().find(|&index| self.cache[index].status == Status::Wanted))
                .or_else(|| {
                    in_turn().find(|&index| is_old(&self.cache[index]) && self.round >= self.rests_until)
                })
                .filter(|_| self.quota > 0)
        })?;
        self.last_renewed = entry;
        self.cost_map.begin(environment.graph(), self.crowd_cost > 0.0);
        Some(Job { entry, counted: Some(0), crowd_cost: self.crowd_cost, ages: false })
    }

    /// Does this step's work, and says whether it is done.
    pub fn work(&mut self, environment: &Environment, people: &[Pedestrian], budget: &mut Budget) -> bool {
        let (graph, places) = (environment.graph(), self.places());
        while let Some(mut job) = self.job.or_else(|| self.next_job(environment)) {
            let (entry, mut no_quota) = (&mut self.cache[job.entry], usize::MAX);
            let quota = if entry.status == Status::Urgent { &mut no_quota } else { &mut self.quota };
            while let Some(counted) = job.counted.filter(|_| *quota > 0 && !budget.is_spent()) {
                let person = people.get(counted).filter(|_| job.crowd_cost > 0.0);
                job.counted = person.map(|_| counted + 1);
                let touched = match person {
                    Some(person) => self.cost_map.add_person(graph, person, job.crowd_cost),
                    None => {
                        let knows_fire = environment.smoke.is_known(entry.known);
                        job.ages =
                            knows_fire || self.cost_map.has_queues() || !environment.carts.all.is_empty();
                        if entry.status == Status::Ready && !entry.ages && !job.ages {
                            (self.job, self.quota, self.rests_until) = (None, 0, self.round + REST);
                            return true;
                        }
                        let place = entry.goal % places;
                        let goals = match (place.checked_sub(self.trips), &self.goals.any_exit) {
                            (Some(stop), _) => &self.stops[usize::from(stop)],
                            (None, Some(exits)) if self.is_evacuating => exits,
                            (None, _) => &self.goals.nodes[usize::from(place)],
                        };
                        self.front.begin(Arc::make_mut(&mut self.draft), graph, goals);
                        self.cost_map.finish(environment, entry.known)
                            + graph.len() / 16
                            + if entry.goal >= places { self.cost_map.add_steps(environment) } else { 0 }
                            + if knows_fire { self.cost_map.add_smoke(environment, entry.known) } else { 0 }
                    }
                };
                *quota = quota.saturating_sub(1 + touched / 8);
                budget.spend(10 + 10 * touched);
            }
            let is_done = job.counted.is_none()
                && self.front.march(Arc::make_mut(&mut self.draft), graph, &self.cost_map.all, quota, budget);
            if !is_done {
                self.job = Some(job);
                return *quota == 0;
            }
            std::mem::swap(&mut entry.field, &mut self.draft);
            (entry.status, entry.ages, self.job) = (Status::Ready, job.ages, None);
            // A small graph's fields are not made over and over within one step.
            self.quota = 0;
        }
        true
    }
}
