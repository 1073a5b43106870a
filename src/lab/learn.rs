//! Q-learning. In each round some runs follow the policy so far, side by side; then the table learns from
//! what happened in them, in a fixed order. The reward knows only whether a prey is alive.

use super::plan::Plan;
use super::settings::{Learners, Settings};
use super::statistics::Estimate;
use super::study::{Report, Study, UNSEEN, row};
use super::trial::{Task, Trial};
use crate::scene::Policy;
use serde::Serialize;

const ALIVE: f64 = 1.0;
const CAUGHT: f64 = -1000.0;
/// A round learns from at most this many turns, which bounds its memory and its time.
const MOST_TURNS: usize = 1_000_000;
/// How prey behave in the runs that they are compared with, and then in their own.
const RIVALS: [&str; 4] = ["untrained", "straight", "scripted", "learned"];

/// The worth of each turn in each situation.
pub(super) struct Table {
    worth: Vec<[f64; Policy::TURNS]>,
    visits: Vec<[u32; Policy::TURNS]>,
    discount: f64,
    least_rate: f64,
}

impl Table {
    pub fn new(situations: usize, settings: &Settings) -> Self {
        let Settings { discount, least_rate, .. } = *settings;
        // As much as never being caught, so that a turn that is untried looks good.
        let worth = vec![[ALIVE / (1.0 - discount); Policy::TURNS]; situations];
        Self { worth, visits: vec![[0; Policy::TURNS]; situations], discount, least_rate }
    }

    /// `Q ← Q + α (r + γ max Q' − Q)`. There is no `next` situation for a prey that was caught.
    pub fn update(&mut self, situation: usize, turn: usize, next: Option<usize>) {
        let outcome = next.map_or(CAUGHT, |next| ALIVE + self.discount * self.best(next).1);
        let visits = &mut self.visits[situation][turn];
        *visits = visits.saturating_add(1);
        let rate = (1.0 / f64::from(*visits)).sqrt().sqrt();
        let rate = (rate * rate * rate).max(self.least_rate);
        self.worth[situation][turn] += rate * (outcome - self.worth[situation][turn]);
    }

    /// The best turn and its worth.
    pub fn best(&self, situation: usize) -> (usize, f64) {
        let turns = self.worth[situation].into_iter().enumerate();
        turns.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are turns")
    }

    /// `turns` holds, step after step, what each of `learners` did, as [`encode`] wrote it. Going backward
    /// lets a catch tell on the turns that led to it at once.
    fn learn(&mut self, turns: &[f64], learners: usize) {
        let decode = |number: f64| (number as usize / 16, number as usize / 2 % 8, number as usize % 2 == 1);
        for (&now, &next) in turns.iter().zip(turns.iter().skip(learners)).rev() {
            let (situation, turn, was_caught) = decode(now);
            self.update(situation, turn, (!was_caught).then_some(decode(next).0));
        }
    }

    fn policy(&self) -> Policy {
        let is_known = |situation: usize| self.visits[situation] != [0; Policy::TURNS];
        let turn = |situation| is_known(situation).then(|| self.best(situation).0 as u8);
        Policy::new((0..self.worth.len()).map(turn).collect())
    }
}

/// A situation, a turn and whether it ended in a catch, as one number.
pub(super) fn encode(&[situation, turn, was_caught]: &[f32; 3]) -> f64 {
    f64::from(16.0 * situation + 2.0 * turn + was_caught)
}

pub(super) struct Training {
    table: Table,
    policy: Policy,
    /// For each round, each run's metrics.
    rounds: Vec<Vec<Vec<f64>>>,
    /// The same on unseen seeds, for as many of [`RIVALS`] as are done.
    checks: Vec<Vec<Vec<f64>>>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LearnReport {
    /// For each round, each metric.
    pub rounds: Vec<Vec<Estimate>>,
    /// For each behaviour, each metric on unseen seeds.
    pub checks: Vec<(&'static str, Vec<Estimate>)>,
}

impl Training {
    pub fn new(plan: &Plan) -> Self {
        let table = Table::new(Policy::SITUATIONS, &plan.settings);
        Self { policy: table.policy(), table, rounds: Vec::new(), checks: Vec::new() }
    }

    fn is_training(&self, plan: &Plan) -> bool {
        self.checks.len() == RIVALS.len() - 1 && self.rounds.len() < plan.settings.rounds
    }

    fn learners(plan: &Plan) -> usize {
        let most = if plan.settings.learners == Learners::One { 1 } else { plan.origin.agents() };
        most.min(MOST_TURNS / plan.settings.seeds / plan.settings.steps).max(1)
    }
}

fn link(plan: &Plan, repeat: usize, behaviour: &str, policy: &Policy) -> String {
    plan.origin.with_prey(behaviour, (behaviour == "learned").then(|| policy.clone())).link(repeat, [])
}

impl Study for Training {
    fn size(&self, plan: &Plan) -> (usize, f64) {
        let s = &plan.settings;
        let trials = s.rounds * s.seeds + RIVALS.len() * s.unseen_seeds;
        (trials, trials as f64 * s.steps as f64)
    }

    fn batch(&self, plan: &Plan) -> usize {
        match self.is_training(plan) {
            true => plan.settings.seeds,
            false if self.checks.len() < RIVALS.len() => plan.settings.unseen_seeds,
            false => 0,
        }
    }

    fn trial(&self, plan: &Plan, index: usize) -> Trial {
        let (s, round) = (&plan.settings, self.rounds.len());
        let (link, learners) = match self.is_training(plan) {
            true => (link(plan, round * s.seeds + index, "learned", &self.policy), Self::learners(plan)),
            false => (link(plan, UNSEEN + index, RIVALS[self.checks.len()], &self.policy), 0),
        };
        let exploration = (s.exploration * (1.0 - round as f64 / s.rounds as f64)) as f32;
        Trial {
            link,
            task: Task::Live { watch: plan.watch(), learners, exploration, most_turns: MOST_TURNS / s.seeds },
        }
    }

    fn digest(&mut self, plan: &Plan, outcomes: Vec<Vec<f64>>) {
        let (metrics, turns): (Vec<_>, Vec<_>) =
            outcomes.iter().map(|outcome| outcome.split_at(plan.metrics.len())).unzip();
        let metrics = metrics.into_iter().map(Vec::from).collect();
        if !self.is_training(plan) {
            return self.checks.push(metrics);
        }
        turns.into_iter().for_each(|turns| self.table.learn(turns, Self::learners(plan)));
        self.policy = self.table.policy();
        self.rounds.push(metrics);
    }

    fn report(&self, plan: &Plan, _pending: &[Vec<f64>], _metric: usize) -> Report {
        let estimates = |runs: &Vec<Vec<f64>>| Estimate::of_each(runs, plan.metrics.len());
        Report::Learn(LearnReport {
            rounds: self.rounds.iter().map(estimates).collect(),
            checks: RIVALS.into_iter().zip(self.checks.iter().map(estimates)).collect(),
        })
    }

    fn table(&self, plan: &Plan, _pending: &[Vec<f64>]) -> Vec<Option<String>> {
        let names = ["prey", "round", "seed"].into_iter().chain(plan.metrics.iter().copied());
        let checks =
            RIVALS.into_iter().zip(&self.checks).map(|(name, runs)| (name, String::new(), UNSEEN, runs));
        let rounds = self.rounds.iter().enumerate();
        let rounds =
            rounds.map(|(round, runs)| ("training", (round + 1).to_string(), round * runs.len(), runs));
        let before = RIVALS.len() - 1;
        let mut rows = vec![row(names.map(String::from), &[])];
        for (name, round, first, runs) in checks.clone().take(before).chain(rounds).chain(checks.skip(before))
        {
            let words = |repeat| [name.into(), round.clone(), plan.origin.seed(repeat).to_string()];
            rows.extend((first..).zip(runs).map(|(repeat, values)| row(words(repeat), values)));
        }
        rows.into_iter().map(Some).collect()
    }

    fn rivals(&self, plan: &Plan) -> Vec<String> {
        // Before any training, the policy that the run came with is shown.
        let policy = if self.rounds.is_empty() { plan.origin.policy() } else { Some(&self.policy) };
        let rivals = |policy| ["untrained", "scripted", "learned"].map(|own| link(plan, UNSEEN, own, policy));
        policy.map(rivals).into_iter().flatten().collect()
    }

    fn result(&self, plan: &Plan) -> Option<String> {
        (!self.rounds.is_empty()).then(|| link(plan, 0, "learned", &self.policy))
    }
}
