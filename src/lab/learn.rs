//! Q-learning. In each round some runs follow the policy so far, side by side; then the table learns from
//! what happened in them, in a fixed order. The reward knows only whether an agent is alive.

use super::design::Design;
use super::report::{LearnReport, Report};
use super::settings::{Learners, Settings};
use super::statistics::Estimate;
use super::study::{Study, UNSEEN, row};
use super::trial::{Task, Trial, decode};
use crate::scene::{Experience, Learning};

const ALIVE: f64 = 1.0;
const CAUGHT: f64 = -1000.0;
/// A round learns from at most this many actions, which bounds its memory and its time.
const MOST_TURNS: usize = 1_000_000;

/// The worth of each action in each situation.
pub(super) struct Table {
    worth: Vec<Vec<f64>>,
    visits: Vec<Vec<u32>>,
    discount: f64,
    least_rate: f64,
}

impl Table {
    pub fn new(situations: usize, actions: usize, settings: &Settings) -> Self {
        let Settings { discount, least_rate, .. } = *settings;
        // As much as never being caught, so that an action that is untried looks good.
        let worth = vec![vec![ALIVE / (1.0 - discount); actions]; situations];
        Self { worth, visits: vec![vec![0; actions]; situations], discount, least_rate }
    }

    /// `Q ← Q + α (r + γ max Q' − Q)`. There is no `next` situation for an agent that was caught.
    pub fn update(&mut self, situation: usize, action: usize, next: Option<usize>) {
        let outcome = next.map_or(CAUGHT, |next| ALIVE + self.discount * self.best(next).1);
        let visits = &mut self.visits[situation][action];
        *visits = visits.saturating_add(1);
        let rate = (1.0 / f64::from(*visits)).sqrt().sqrt();
        let rate = (rate * rate * rate).max(self.least_rate);
        self.worth[situation][action] += rate * (outcome - self.worth[situation][action]);
    }

    /// The best action and its worth.
    pub fn best(&self, situation: usize) -> (usize, f64) {
        let actions = self.worth[situation].iter().copied().enumerate();
        actions.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are actions")
    }

    /// `turns` holds, step after step, what each of `learners` did. Going backward lets a catch tell on the
    /// actions that led to it at once.
    fn learn(&mut self, turns: &[f64], learners: usize) {
        for (&now, &next) in turns.iter().zip(turns.iter().skip(learners)).rev() {
            let Experience { situation, action, was_caught } = decode(now);
            self.update(situation, action, (!was_caught).then_some(decode(next).situation));
        }
    }

    /// The text of the attachment that holds the best action in each situation that was met.
    fn learned(&self, learning: &Learning) -> String {
        let is_known = |situation: usize| self.visits[situation].iter().any(|&visits| visits > 0);
        let action = |situation| is_known(situation).then(|| self.best(situation).0 as u8);
        (learning.write)(&(0..self.worth.len()).map(action).collect::<Vec<_>>())
    }
}

pub(super) struct Training {
    table: Table,
    learned: String,
    /// How the agents behave in the runs that they are compared with, and then in their own.
    behaviours: &'static [&'static str],
    /// For each round, each run's metrics.
    rounds: Vec<Vec<Vec<f64>>>,
    /// The same on unseen seeds, for as many of the behaviours as are done.
    checks: Vec<Vec<Vec<f64>>>,
}

impl Training {
    pub fn new(design: &Design) -> Self {
        let learning = design.learning();
        let table = Table::new(learning.situations, learning.actions, &design.settings);
        let (_, behaviour) =
            design.origin.start().row(learning.behaviour).expect("it is in the scene's table");
        Self {
            learned: table.learned(learning),
            behaviours: behaviour.options,
            table,
            rounds: Vec::new(),
            checks: Vec::new(),
        }
    }

    fn is_training(&self, design: &Design) -> bool {
        self.checks.len() == self.behaviours.len() - 1 && self.rounds.len() < design.settings.rounds
    }

    fn learners(design: &Design) -> usize {
        let most = if design.settings.learners == Learners::One { 1 } else { design.origin.agents() };
        most.min(MOST_TURNS / design.settings.seeds / design.settings.steps).max(1)
    }

    fn own_behaviour(&self) -> &'static str {
        self.behaviours[self.behaviours.len() - 1]
    }

    fn link(&self, design: &Design, repeat: usize, behaviour: &str, learned: &str) -> String {
        let (learning, learned) =
            (design.learning(), if behaviour == self.own_behaviour() { learned } else { "" });
        design
            .origin
            .clone()
            .with(learning.behaviour, behaviour)
            .with(learning.attachment, learned)
            .link(repeat, [])
    }
}

impl Study for Training {
    fn size(&self, design: &Design) -> (usize, f64) {
        let s = &design.settings;
        let trials = s.rounds * s.seeds + self.behaviours.len() * s.unseen_seeds;
        (trials, trials as f64 * s.steps as f64)
    }

    fn batch(&self, design: &Design) -> usize {
        match self.is_training(design) {
            true => design.settings.seeds,
            false if self.checks.len() < self.behaviours.len() => design.settings.unseen_seeds,
            false => 0,
        }
    }

    fn trial(&self, design: &Design, index: usize) -> Trial {
        let (s, round) = (&design.settings, self.rounds.len());
        let (link, learners) = match self.is_training(design) {
            true => (
                self.link(design, round * s.seeds + index, self.own_behaviour(), &self.learned),
                Self::learners(design),
            ),
            false => {
                (self.link(design, UNSEEN + index, self.behaviours[self.checks.len()], &self.learned), 0)
            }
        };
        let exploration = (s.exploration * (1.0 - round as f64 / s.rounds as f64)) as f32;
        Trial {
            link,
            task: Task::Live {
                watch: design.watch(),
                learners,
                exploration,
                most_turns: MOST_TURNS / s.seeds,
            },
        }
    }

    fn digest(&mut self, design: &Design, outcomes: Vec<Vec<f64>>) {
        let (metrics, turns): (Vec<_>, Vec<_>) =
            outcomes.iter().map(|outcome| outcome.split_at(design.metrics.len())).unzip();
        let metrics = metrics.into_iter().map(Vec::from).collect();
        if !self.is_training(design) {
            return self.checks.push(metrics);
        }
        turns.into_iter().for_each(|turns| self.table.learn(turns, Self::learners(design)));
        self.learned = self.table.learned(design.learning());
        self.rounds.push(metrics);
    }

    fn memory(&self) -> Vec<f64> {
        let (worth, visits) = (self.table.worth.iter().flatten(), self.table.visits.iter().flatten());
        worth.zip(visits).flat_map(|(&worth, &visits)| [worth, visits.into()]).collect()
    }

    fn recollect(&mut self, design: &Design, memory: &[f64]) {
        let cells = self.table.worth.iter_mut().flatten().zip(self.table.visits.iter_mut().flatten());
        for ((worth, visits), &[kept_worth, kept_visits]) in cells.zip(memory.as_chunks().0) {
            (*worth, *visits) = (kept_worth, kept_visits as u32);
        }
        self.learned = self.table.learned(design.learning());
    }

    fn report(&self, design: &Design, _pending: &[Vec<f64>], _metric: usize) -> Report {
        let estimates = |runs: &Vec<Vec<f64>>| Estimate::of_each(runs, design.metrics.len());
        Report::Learn(LearnReport {
            rounds: self.rounds.iter().map(estimates).collect(),
            checks: self.behaviours.iter().copied().zip(self.checks.iter().map(estimates)).collect(),
        })
    }

    fn table(&self, design: &Design, _pending: &[Vec<f64>]) -> Vec<Option<String>> {
        let names =
            [design.learning().learners, "round", "seed"].into_iter().chain(design.metrics.iter().copied());
        let checks = self
            .behaviours
            .iter()
            .copied()
            .zip(&self.checks)
            .map(|(name, runs)| (name, String::new(), UNSEEN, runs));
        let rounds = self.rounds.iter().enumerate();
        let rounds =
            rounds.map(|(round, runs)| ("training", (round + 1).to_string(), round * runs.len(), runs));
        let before = self.behaviours.len() - 1;
        let mut rows = vec![row(names.map(String::from), &[])];
        for (name, round, first, runs) in checks.clone().take(before).chain(rounds).chain(checks.skip(before))
        {
            let words = |repeat| [name.into(), round.clone(), design.origin.seed(repeat).to_string()];
            rows.extend((first..).zip(runs).map(|(repeat, values)| row(words(repeat), values)));
        }
        rows.into_iter().map(Some).collect()
    }

    fn rivals(&self, design: &Design) -> Vec<String> {
        // Before any training, what the run came with is shown.
        let brought =
            design.origin.start().attachments.get(design.learning().attachment).map(|own| &own.text);
        let Some(learned) = (if self.rounds.is_empty() { brought } else { Some(&self.learned) }) else {
            return Vec::new();
        };
        design
            .learning()
            .watched
            .iter()
            .map(|behaviour| self.link(design, UNSEEN, behaviour, learned))
            .collect()
    }

    fn result(&self, design: &Design) -> Option<String> {
        (!self.rounds.is_empty()).then(|| self.link(design, 0, self.own_behaviour(), &self.learned))
    }
}
