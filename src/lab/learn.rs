//! Training. In each round some runs follow the policy so far, side by side; then the table learns from
//! what happened in them, in a fixed order.

use super::design::Design;
use super::q_table::Table;
use super::report::{LearnReport, Report};
use super::settings::Learners;
use super::statistics::Estimate;
use super::study::{Study, UNSEEN, row};
use super::trial::{Bench, Task, Trial};
use crate::message::Message;
use crate::scene::Dial;

/// A round learns from at most this many actions, which bounds its memory and its time.
const MOST_TURNS: usize = 1_000_000;
/// A dial's sector fills with the rounds. It lags if it is met in less than this part of an even share of the turns.
const FULL: f64 = 0.5;

/// The link of a run once its agents have had the usual training, which is done on this thread.
pub(crate) fn trained(link: &str) -> Result<String, Message> {
    let (design, warnings) = Design::read(link, &[("lab", "learn")]);
    warnings.into_iter().next().map_or(Ok(()), |warning| Err(warning.message))?;
    let (mut training, bench) = (Training::new(&design), Bench::default());
    // Nobody looks at the runs that it would be compared with.
    training.checks.resize(training.behaviours.len() - 1, Vec::new());
    while training.is_training(&design) {
        let work = |index| bench.work(&training.trial(&design, index), &mut |_, _| {});
        let outcomes = (0..training.batch(&design)).map(work).collect::<Result<_, _>>()?;
        training.digest(&design, outcomes);
    }
    Ok(training.result(&design).unwrap_or_default())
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
        let problem = design.problem();
        let (behaviours, table) = (problem.compared, Table::new(problem, &design.settings));
        Self {
            learned: Self::write(&table, design),
            behaviours,
            table,
            rounds: Vec::new(),
            checks: Vec::new(),
        }
    }

    /// The text of the attachment that holds the table's policy.
    fn write(table: &Table, design: &Design) -> String {
        (design.learning().write)(&design.origin.setup(), &table.policy())
    }

    fn dial(&self, design: &Design) -> Dial {
        let (s, policy) = (&design.settings, self.table.policy());
        let each_round = (s.seeds * s.steps * Self::learners(design)).min(MOST_TURNS);
        let full = FULL * s.rounds as f64 * each_round as f64 / policy.len() as f64;
        let done = self.rounds.len() as f64 / s.rounds as f64;
        let filled: Vec<f32> =
            (0..policy.len()).map(|own| (self.table.met(own) / full).min(done) as f32).collect();
        (design.learning().dial)(&design.origin.setup(), &policy, &filled)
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
        self.learned = Self::write(&self.table, design);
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
        self.learned = Self::write(&self.table, design);
    }

    fn report(&self, design: &Design, _pending: &[Vec<f64>], _metric: usize) -> Report {
        let estimates = |runs: &Vec<Vec<f64>>| Estimate::of_each(runs, design.metrics.len());
        Report::Learn(LearnReport {
            rounds: self.rounds.iter().map(estimates).collect(),
            checks: self.behaviours.iter().copied().zip(self.checks.iter().map(estimates)).collect(),
            dial: self.dial(design),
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
        let (origin, learning) = (&design.origin, design.learning());
        let brought = origin.start().attachments.get(learning.attachment).map(|own| &own.text);
        let brought = brought.filter(|_| (learning.is_trained)(&origin.setup()));
        let Some(learned) = (if self.rounds.is_empty() { brought } else { Some(&self.learned) }) else {
            return Vec::new();
        };
        design
            .problem()
            .watched
            .iter()
            .map(|behaviour| self.link(design, UNSEEN, behaviour, learned))
            .collect()
    }

    fn result(&self, design: &Design) -> Option<String> {
        (!self.rounds.is_empty()).then(|| self.link(design, 0, self.own_behaviour(), &self.learned))
    }
}
