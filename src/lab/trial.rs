//! One run of an experiment: all that a worker must be told, and the doing of it.

use super::fluctuation::{mean, split};
use crate::files::AssetStore;
use crate::message::Message;
use crate::run::Run;
use crate::scene::{Experience, Metric, View};
use serde::{Deserialize, Serialize};

/// What the lab can record of any scene: the simulated time until the run ended or was stopped.
pub(super) const DURATION: Metric = Metric::on_demand("duration", "s");
/// Steps between the samples of a mean.
const SPACING: u64 = 10;
/// Operations between reports of progress: some tens of milliseconds.
const SLICE: u64 = 20_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(super) link: String,
    pub(super) task: Task,
}

impl Trial {
    /// One metric's mean, from the end of the warm-up to the last of the steps.
    pub fn mean(link: &str, metric: &str, warmup: u64, steps: u64) -> Self {
        Self { link: link.into(), task: Task::Measure(Watch { metrics: vec![metric.into()], steps, warmup }) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    /// Gives one number a metric.
    Measure(Watch),
    /// Sets a parameter to each level in turn, and gives one number a metric for each.
    Ramp { watch: Watch, name: String, levels: Vec<String> },
    /// Agents that learn live for a while. Gives one number a metric, then what each learner did in each step.
    Live { watch: Watch, learners: usize, exploration: f32, most_turns: usize },
}

/// A stretch of a run, and what is recorded of it: the mean or a fluctuation of samples that come after the
/// warm-up, the last of them at the very end. NaN stands for a metric that never had a value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Watch {
    pub metrics: Vec<String>,
    pub steps: u64,
    pub warmup: u64,
}

/// An experience as one number. There are at most 8 actions.
fn encode(Experience { situation, action, was_caught, was_penalised }: Experience) -> f64 {
    (32 * situation + 4 * action + 2 * usize::from(was_penalised) + usize::from(was_caught)) as f64
}

pub(super) fn decode(number: f64) -> Experience {
    let number = number as usize;
    let (was_penalised, was_caught) = (number & 2 != 0, number & 1 != 0);
    Experience { situation: number / 32, action: number / 4 % 8, was_caught, was_penalised }
}

/// Hears the share of a trial that is done, and the numbers that it has given so far.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(f64, &[f64]);

/// Where trials are done. It keeps a crowd's walk graph from one to the next.
#[derive(Default)]
pub(crate) struct Bench(pub AssetStore);

impl Bench {
    pub fn work(&self, trial: &Trial, progress: Progress) -> Result<Vec<f64>, Message> {
        let (mut run, warnings) = Run::open_with(&trial.link, self.0.clone());
        if let Some(warning) = warnings.into_iter().find(|warning| warning.notice.is_serious()) {
            return Err(warning.message);
        }
        run.navigator().transpose()?;
        Ok(match &trial.task {
            Task::Measure(watch) => watch.follow(&mut run, &mut |share| progress(share, &[]), |_| {}),
            Task::Ramp { watch, name, levels } => {
                let mut values = Vec::new();
                for (done, level) in levels.iter().enumerate() {
                    run.set(name, level);
                    let report = &mut |share| progress((done as f64 + share) / levels.len() as f64, &values);
                    let own = watch.follow(&mut run, report, |_| {});
                    values.extend(own);
                }
                values
            }
            &Task::Live { ref watch, learners, exploration, most_turns } => {
                run.scene_mut().explore(learners, exploration);
                let mut turns = Vec::new();
                let note = |run: &Run| {
                    let experience = run.scene().experience(learners);
                    turns.extend(experience.into_iter().map(encode).take(most_turns - turns.len()));
                };
                [watch.follow(&mut run, &mut |share| progress(share, &[]), note), turns].concat()
            }
        })
    }
}

impl Watch {
    /// A run that ends by itself is sampled there for the last time. `note` sees it after each step.
    fn follow(&self, run: &mut Run, progress: &mut dyn FnMut(f64), mut note: impl FnMut(&Run)) -> Vec<f64> {
        // A metric is measured once, however many of its fluctuations are recorded.
        let mut names: Vec<&str> = Vec::new();
        for (name, _) in self.metrics.iter().map(|name| split(name)) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let (first, mut series, mut agents) = (run.steps(), vec![Vec::new(); names.len()], Vec::new());
        let metrics = run.metrics();
        let samples = (self.steps - self.warmup).div_ceil(SPACING).max(1);
        for due in (0..samples).rev().map(|left| first + self.steps - left * SPACING) {
            while run.steps() < due && !run.is_finished() {
                // Step by step, so that the end is found at the same step however the work is sliced.
                let is_whole = run.advance(1, SLICE) == 1;
                if is_whole {
                    note(run);
                }
                if !is_whole || run.steps().is_multiple_of(SPACING) {
                    progress((run.steps() - first) as f64 / self.steps as f64);
                }
            }
            for ((series, value), name) in series.iter_mut().zip(run.measure(&names)).zip(&names) {
                if value.is_some() && metrics.iter().any(|own| own.is_total && own.name == *name) {
                    series.clear();
                }
                series.extend(value);
            }
            if let Some(View::Floats(places)) = run.scene().view("x") {
                agents.push(places.len() as f64);
            }
            if run.is_finished() {
                break;
            }
        }
        let duration = (run.steps() as f64 * run.time_step() * 1e6).round() / 1e6;
        let recorded = |name: &String| {
            let (name, fluctuation) = split(name);
            let series = &series[names.iter().position(|own| *own == name).expect("it was measured")];
            match fluctuation {
                _ if name == DURATION.name => duration,
                Some(fluctuation) => fluctuation.among(series, mean(&agents, &|count| count)),
                None => mean(series, &|value| value),
            }
        };
        self.metrics.iter().map(recorded).collect()
    }
}
