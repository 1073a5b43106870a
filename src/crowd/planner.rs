//! Keeps one distance field for each goal and each state of knowledge, shared by all who have both.
//!
//! A new field is made over several steps, with a fixed amount of work in each, so closing a door on
//! thousands stalls nothing. Until theirs is ready, people go on with the one that they had.

use super::barriers::Memory;
use super::goals::Goals;
use super::ground::Ground;
use super::people::Person;
use super::tolls::Tolls;
use crate::nav::{FlowField, Front, Graph};
use crate::space::Budget;
use std::sync::Arc;

const MOST_PLANS: usize = 24;
/// Fewer plans are kept on a graph so large that they would hold more distances than this.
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
struct Plan {
    goal: u8,
    known: Memory,
    status: Status,
    /// Shared with copies of the run.
    field: Arc<FlowField>,
    /// Whether the field holds the cost of queues or carts, which move on.
    ages: bool,
    /// The last round in which someone followed or wanted it.
    used: u64,
}

#[derive(Clone, Copy, Debug)]
struct Job {
    plan: usize,
    /// People whose share of the queues is counted so far. `None` once the tolls are whole.
    counted: Option<usize>,
    crowd_cost: f32,
    ages: bool,
}

/// Its work in a step depends only on what the last step left, so no change of settings disturbs it.
#[derive(Clone, Debug)]
pub(super) struct Planner {
    pub goals: Arc<Goals>,
    /// The first, one for each trip, know of no barrier and are never given up.
    plans: Vec<Plan>,
    plain: usize,
    job: Option<Job>,
    draft: Arc<FlowField>,
    front: Front,
    tolls: Tolls,
    crowd_cost: f32,
    quota: usize,
    round: u64,
    last_renewed: usize,
    rests_until: u64,
}

impl Planner {
    /// `spare` fields are set aside now, so that steps need not allocate them.
    pub fn new(ground: &Ground, goals: Arc<Goals>, spare: usize) -> Self {
        let (graph, plain) = (ground.graph(), ground.floor.course.trips.len());
        let count = (MOST_DISTANCES / graph.len().max(1)).clamp(2 * plain + 1, MOST_PLANS);
        let field =
            |is_needed| Arc::new(if is_needed { FlowField::blank(graph) } else { FlowField::default() });
        let plan = |index| Plan { field: field(index < plain + spare), ..Plan::default() };
        let mut planner = Self {
            goals: goals.clone(),
            plans: (0..count).map(plan).collect(),
            plain,
            job: None,
            draft: field(true),
            front: Front::new(graph),
            tolls: Tolls::default(),
            crowd_cost: 0.0,
            quota: 0,
            round: 2,
            last_renewed: 0,
            rests_until: 0,
        };
        planner.tolls.reserve(graph);
        planner.aim(goals);
        planner
    }

    /// Has every field that is in use made again, before the next step.
    pub fn aim(&mut self, goals: Arc<Goals>) {
        for (index, plan) in self.plans.iter_mut().enumerate() {
            let is_plain = index < self.plain;
            if is_plain {
                plan.goal = index as u8;
            }
            let is_needed = is_plain || plan.status != Status::Free && plan.used == self.round;
            let stays = is_needed && usize::from(plan.goal) < goals.nodes.len();
            plan.status = if stays { Status::Urgent } else { Status::Free };
        }
        (self.goals, self.job) = (goals, None);
    }

    /// Drops the fields that go round barriers which are gone.
    pub fn forget(&mut self, gone: Memory) {
        self.plans
            .iter_mut()
            .filter(|plan| plan.known & gone != 0)
            .for_each(|plan| plan.status = Status::Free);
        self.job.take_if(|job| self.plans[job.plan].status == Status::Free);
    }

    /// Starts the next step's work. Everyone must then be [assigned](Self::assign).
    pub fn renew(&mut self, graph: &Graph, crowd_cost: f32) {
        let is_awaited = self.plans.iter().any(|plan| plan.status == Status::Wanted);
        self.quota = QUOTA.max(if is_awaited { 2 * graph.len() / LONGEST_WAIT } else { 0 });
        (self.crowd_cost, self.round) = (crowd_cost, self.round + 1);
    }

    /// Gives someone the field for what they know, or asks for it. If no more fields can be kept, they
    /// are told of `every` barrier, since one field then serves all such people.
    pub fn assign(&mut self, person: &mut Person, every: Memory) {
        let goal = self.goals.of(person.trip);
        let wanted = match person.known {
            0 => usize::from(goal),
            _ if self.matches(person.plan.into(), goal, person.known) => person.plan.into(),
            known => self.find(goal, known, None).unwrap_or_else(|| {
                person.known = every;
                self.find(goal, every, Some(every)).expect("there are more plans than goals")
            }),
        };
        if self.plans[wanted].status != Status::Wanted {
            person.plan = wanted as u8;
        }
        for index in [wanted, self.index(person)] {
            self.plans[index].used = self.round;
        }
    }

    fn matches(&self, index: usize, goal: u8, known: Memory) -> bool {
        let plan = &self.plans[index];
        plan.status != Status::Free && (plan.goal, plan.known) == (goal, known)
    }

    /// The plan for a goal and a memory, in a place that nobody uses if it is new. With `spared`, it
    /// may take the place of any plan for another memory than that.
    fn find(&mut self, goal: u8, known: Memory, spared: Option<Memory>) -> Option<usize> {
        let mut others = self.plain..self.plans.len();
        if let Some(found) = others.clone().find(|&index| self.matches(index, goal, known)) {
            return Some(found);
        }
        let plans = &self.plans;
        let index = (others.clone().find(|&index| plans[index].status == Status::Free))
            .or_else(|| others.clone().find(|&index| plans[index].used + 1 < self.round))
            .or_else(|| others.find(|&index| spared.is_some_and(|spared| plans[index].known != spared)))?;
        let plan = &mut self.plans[index];
        (plan.goal, plan.known, plan.status, plan.used) = (goal, known, Status::Wanted, self.round);
        self.job.take_if(|job| job.plan == index);
        Some(index)
    }

    fn index(&self, person: &Person) -> usize {
        let (goal, plan) = (self.goals.of(person.trip), &self.plans[usize::from(person.plan)]);
        let can_be_followed = matches!(plan.status, Status::Ready | Status::Urgent) && plan.goal == goal;
        usize::from(if can_be_followed { person.plan } else { goal })
    }

    /// The field that someone follows.
    pub fn field(&self, person: &Person) -> &FlowField {
        &self.plans[self.index(person)].field
    }

    /// The field of a trip for those who know of no barrier.
    pub fn plain_field(&self, trip: u8) -> &FlowField {
        &self.plans[usize::from(self.goals.of(trip))].field
    }

    fn next_job(&mut self, ground: &Ground) -> Option<Job> {
        let ages = self.crowd_cost > 0.0 || !ground.carts.all.is_empty();
        let in_turn = || (1..=self.plans.len()).map(|offset| (self.last_renewed + offset) % self.plans.len());
        let is_old =
            |plan: &Plan| plan.status == Status::Ready && plan.used == self.round && (ages || plan.ages);
        let plan = in_turn().find(|&index| self.plans[index].status == Status::Urgent).or_else(|| {
            (in_turn().find(|&index| self.plans[index].status == Status::Wanted))
                .or_else(|| {
                    in_turn().find(|&index| is_old(&self.plans[index]) && self.round >= self.rests_until)
                })
                .filter(|_| self.quota > 0)
        })?;
        self.last_renewed = plan;
        self.tolls.begin(ground.graph(), self.crowd_cost > 0.0);
        Some(Job { plan, counted: Some(0), crowd_cost: self.crowd_cost, ages: false })
    }

    /// Does this step's work, and says whether it is done.
    pub fn work(&mut self, ground: &Ground, people: &[Person], budget: &mut Budget) -> bool {
        let graph = ground.graph();
        while let Some(mut job) = self.job.or_else(|| self.next_job(ground)) {
            let (plan, mut no_quota) = (&mut self.plans[job.plan], usize::MAX);
            let quota = if plan.status == Status::Urgent { &mut no_quota } else { &mut self.quota };
            while let Some(counted) = job.counted.filter(|_| *quota > 0 && !budget.is_spent()) {
                let person = people.get(counted).filter(|_| job.crowd_cost > 0.0);
                job.counted = person.map(|_| counted + 1);
                let touched = match person {
                    Some(person) => self.tolls.add_person(graph, person, job.crowd_cost),
                    None => {
                        job.ages = self.tolls.has_queues() || !ground.carts.all.is_empty();
                        if plan.status == Status::Ready && !plan.ages && !job.ages {
                            (self.job, self.quota, self.rests_until) = (None, 0, self.round + REST);
                            return true;
                        }
                        let goals = &self.goals.nodes[usize::from(plan.goal)];
                        self.front.begin(Arc::make_mut(&mut self.draft), graph, goals);
                        self.tolls.finish(ground, plan.known) + graph.len() / 16
                    }
                };
                *quota = quota.saturating_sub(1 + touched / 8);
                budget.spend(10 + 10 * touched);
            }
            let is_done = job.counted.is_none()
                && self.front.march(Arc::make_mut(&mut self.draft), graph, &self.tolls.all, quota, budget);
            if !is_done {
                self.job = Some(job);
                return *quota == 0;
            }
            std::mem::swap(&mut plan.field, &mut self.draft);
            (plan.status, plan.ages, self.job) = (Status::Ready, job.ages, None);
            // A small graph's fields are not made over and over within one step.
            self.quota = 0;
        }
        true
    }
}
