//! Whether what a lesson says is true, and what it asks can be done.

use super::checks::{Attempt, Claim, Condition, Goal, seconds};
use super::model::{Lesson, Step};
use crate::lab::trained;
use crate::message::{Arg, Message, message};
use crate::notice::excerpt;
use crate::run::{Run, Share};
use serde::{Deserialize, Serialize};

/// A pupil may press New seed, or move a slider at any moment, so no result may rest on one lucky run.
/// A check must hold for the step's own seed, and for all but one of so many others.
const OTHER_SEEDS: u32 = 4;
/// Simulated seconds between samples, as in the page.
const INTERVAL: f64 = 0.2;
/// The change that gives a run's agents the lab's usual training.
const TRAIN: &str = "train";

/// One thing to verify.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LessonCheck {
    /// The index of its step.
    pub step: usize,
    pub kind: CheckKind,
    /// Its place among the step's checks of this kind.
    pub index: usize,
    /// What its line says.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CheckKind {
    /// The link opens cleanly, the controls and metrics exist, and a challenge has a solution.
    Scene,
    /// It meets the challenge with the step's controls, and changing nothing does not.
    Solution,
    Wrong,
    Claim,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Verdict {
    /// Why the check fails, if it does.
    pub fault: Option<Message>,
    /// What each seed gave, the step's own first.
    pub found: Vec<Message>,
}

impl Lesson {
    /// Everything that can be verified, in the order of the file.
    pub fn checks(&self) -> Vec<LessonCheck> {
        let mut all = Vec::new();
        for (step, Step { checks, .. }) in self.steps.iter().enumerate() {
            let texts = [
                (CheckKind::Scene, vec![String::new()]),
                (CheckKind::Solution, checks.solutions.iter().map(Attempt::to_string).collect()),
                (CheckKind::Wrong, checks.wrong.iter().map(Attempt::to_string).collect()),
                (CheckKind::Claim, checks.claims.iter().map(Claim::to_string).collect()),
            ];
            for (kind, texts) in texts {
                all.extend(texts.into_iter().enumerate().map(|(index, text)| LessonCheck {
                    step,
                    kind,
                    index,
                    text,
                }));
            }
        }
        all
    }

    /// Runs one of this lesson's [`checks`](Self::checks).
    pub fn verify(&self, check: &LessonCheck) -> Verdict {
        let step = &self.steps[check.step];
        let verdict = match check.kind {
            CheckKind::Scene => step.verify_scene().map(|()| Verdict::default()),
            CheckKind::Solution => step.verify_attempt(&step.checks.solutions[check.index], true),
            CheckKind::Wrong => step.verify_attempt(&step.checks.wrong[check.index], false),
            CheckKind::Claim => step.verify_claim(&step.checks.claims[check.index]),
        };
        verdict.unwrap_or_else(|fault| Verdict { fault: Some(fault), found: Vec::new() })
    }
}

/// One seed's part in a verdict: what it gave, as an error if that fails the check.
type Trial = Result<Message, Message>;

fn on_seeds(trial: impl Fn(u32) -> Result<Trial, Message>) -> Result<Verdict, Message> {
    let trials = (0..=OTHER_SEEDS).map(trial).collect::<Result<Vec<_>, _>>()?;
    let failures: Vec<&Message> = trials.iter().filter_map(|trial| trial.as_ref().err()).collect();
    let fault = (trials[0].is_err() || failures.len() > 1).then(|| {
        let (count, all, found) = (failures.len(), trials.len(), failures[0].clone());
        message!("lesson-fails", "It fails on {count} of {all} seeds: {found}.", count, all, found)
    });
    Ok(Verdict { fault, found: trials.into_iter().map(|(Ok(found) | Err(found))| found).collect() })
}

impl Step {
    /// The step's run on its own seed (0) or another, after changes.
    pub(super) fn run(&self, seed: u32, changes: &[String]) -> Result<Run, Message> {
        let other = if seed == 0 { String::new() } else { format!("&seed={}", 100 + seed) };
        let (mut run, warnings) = Run::open_with(&format!("{}{other}", self.start), Default::default());
        warnings.into_iter().next().map_or(Ok(()), |warning| Err(warning.message))?;
        for change in changes {
            if change == TRAIN {
                run = Run::open_with(&trained(&run.link(Share::Settings))?, Default::default()).0;
                continue;
            }
            let warning = match (change.strip_prefix("wait "), self.setting(change)?) {
                (Some(time), _) => {
                    play(&mut run, seconds(time)?);
                    None
                }
                (_, Some((name, value))) => run.set_text(name, value),
                _ => run.act_on_marks(change),
            };
            warning.map_or(Ok(()), |warning| Err(warning.message))?;
        }
        Ok(run)
    }

    /// The name and the value that a change sets, with a program's text in place of its name.
    fn setting<'a>(&'a self, change: &'a str) -> Result<Option<(&'a str, &'a str)>, Message> {
        let Some((name, value)) = change.split_once('=') else {
            return Ok((change == TRAIN).then_some(("policy", "")));
        };
        let (name, value) = (name.trim(), value.trim());
        if name != "program" {
            return Ok(Some((name, value)));
        }
        let program = self.programs.iter().find(|program| program.name.eq_ignore_ascii_case(value));
        let missing =
            || message!("lesson-no-program", "This step has no program “{name}”.", name = excerpt(value));
        Ok(Some((name, &program.ok_or_else(missing)?.source)))
    }

    /// Whether a pupil can change this in the step.
    pub(crate) fn offers(&self, name: &str) -> bool {
        let control = match name {
            "formula" => "formula_weight",
            "policy" => "tool:lab",
            _ => name,
        };
        let is_of_program = name == "program" || name.starts_with("my_");
        self.controls.iter().any(|shown| shown == control) || is_of_program && self.program.is_some()
    }

    fn verify_scene(&self) -> Result<(), Message> {
        let run = self.run(0, &[])?;
        // A pupil's program may bring sliders and measures that the starting one lacks.
        let is_to_come = |name: &str| self.program.is_some() && name.starts_with("my_");
        let is_control =
            |name: &&String| name.starts_with("tool:") || is_to_come(name) || run.get(name).is_some();
        if let Some(name) = self.controls.iter().find(|name| !is_control(name)) {
            return Err(message!(
                "lesson-no-control",
                "The scene has no control “{name}”.",
                name = excerpt(name)
            ));
        }
        let goals = self.checks.goal.iter().flat_map(|goal| &goal.conditions).map(|own| &own.metric);
        let mut metrics = self.checks.plotted.iter().chain(goals).filter(|name| !is_to_come(name));
        metrics.try_for_each(|name| known_metric(&run, name))?;
        if let Some(pool) = &self.checks.pool {
            known_metric(&run, &pool.metric)?;
            for value in [pool.low, pool.high] {
                self.run(0, &[format!("{}={value}", pool.param)])?;
            }
        }
        if self.checks.has_challenge() && self.checks.solutions.is_empty() {
            return Err(message!(
                "lesson-no-solution",
                "The challenge has no solution, so it may be impossible."
            ));
        }
        Ok(())
    }

    fn verify_attempt(&self, attempt: &Attempt, is_solution: bool) -> Result<Verdict, Message> {
        let settings = attempt.changes.iter().filter_map(|change| self.setting(change).transpose());
        let settings = settings.collect::<Result<Vec<_>, _>>()?;
        if let Some((name, _)) = settings.iter().find(|(name, _)| !self.offers(name)) {
            let name = Arg::param(name);
            return Err(message!(
                "lesson-hidden-control",
                "It changes {name}, which the step does not show.",
                name
            ));
        }
        let Some(goal) = self.checks.goal.as_ref().filter(|_| !self.is_assignment()) else {
            return Ok(self.verify_assignment(&settings, is_solution));
        };
        on_seeds(|seed| {
            let met = goal.first_met(&mut self.run(seed, &attempt.changes)?, attempt.seconds);
            let found = describe(met, attempt.seconds);
            if is_solution && goal.first_met(&mut self.run(seed, &[])?, attempt.seconds).is_some() {
                return Ok(Err(idle_passes()));
            }
            Ok(if met.is_some() == is_solution { Ok(found) } else { Err(found) })
        })
    }

    fn verify_assignment(&self, settings: &[(&str, &str)], is_solution: bool) -> Verdict {
        let outcomes = self.assess(settings);
        let failure = outcomes.iter().find(|outcome| !outcome.passed).map(|outcome| outcome.found.clone());
        let found = match (failure, is_solution) {
            (None, true) => self.assess(&[]).iter().all(|outcome| outcome.passed).then(idle_passes),
            (None, false) => Some(message!("lesson-wrong-passes", "it passes every check")),
            (failure, _) => failure.filter(|_| is_solution),
        };
        Verdict {
            fault: found.map(|found| message!("lesson-assignment-fails", "It fails: {found}.", found)),
            found: outcomes.into_iter().map(|outcome| outcome.found).collect(),
        }
    }

    fn verify_claim(&self, claim: &Claim) -> Result<Verdict, Message> {
        on_seeds(|seed| {
            let mut run = self.run(seed, &claim.changes)?;
            claim.conditions.iter().try_for_each(|own| known_metric(&run, own.measured()))?;
            let wait = claim.from - time(&run);
            play(&mut run, wait);
            let mut samples: Vec<Vec<f64>> = Vec::new();
            while samples.is_empty() || time(&run) < claim.to - 1e-6 && play(&mut run, INTERVAL) {
                samples.push(claim.conditions.iter().map(|own| own.measure(&run)).collect());
            }
            let (mut holds, mut found) = (true, Vec::new());
            for (index, condition) in claim.conditions.iter().enumerate() {
                let value = condition.summary(samples.iter().map(|sample| sample[index]));
                holds &= condition.accepts(value);
                let (metric, value) = (&condition.metric, Arg::rounded(value, 3));
                found.push(message!("lesson-found", "{metric} is {value}", metric, value).into());
            }
            let found = message!("lesson-found-all", "{all}", all = Arg::List(found));
            Ok(if holds { Ok(found) } else { Err(found) })
        })
    }
}

fn idle_passes() -> Message {
    message!("lesson-idle-passes", "the challenge is met without changing anything")
}

pub(crate) fn describe(met: Option<f64>, limit: f64) -> Message {
    match met {
        Some(time) => message!("lesson-met", "the goal is met after {time} s", time = Arg::rounded(time, 1)),
        None => message!("lesson-not-met", "the goal is not met within {limit} s", limit),
    }
}

fn known_metric(run: &Run, name: &str) -> Result<(), Message> {
    if name == "time" || run.metrics().iter().any(|metric| metric.name == name) {
        return Ok(());
    }
    Err(message!("lesson-no-metric", "The scene has no measure “{name}”.", name = excerpt(name)))
}

fn time(run: &Run) -> f64 {
    run.steps() as f64 * run.time_step()
}

/// Plays on, and says whether there was anything left to play.
fn play(run: &mut Run, seconds: f64) -> bool {
    let least = if seconds > 0.0 { 1.0 } else { 0.0 };
    let steps = (seconds / run.time_step()).round().max(least) as u64;
    (0..steps).take_while(|_| !run.is_finished() && run.advance(1, u64::MAX) == 1).count() > 0
}

impl Condition {
    fn measured(&self) -> &str {
        self.metric.trim_end_matches(".sd")
    }

    fn measure(&self, run: &Run) -> f64 {
        if self.metric == "time" { time(run) } else { run.measure(&[self.measured()])[0].unwrap_or(f64::NAN) }
    }

    fn summary(&self, samples: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
        let count = samples.len() as f64;
        let mean = samples.clone().sum::<f64>() / count;
        let variance = samples.map(|sample| (sample - mean) * (sample - mean)).sum::<f64>() / count;
        if self.metric.ends_with(".sd") { variance.sqrt() } else { mean }
    }
}

impl Goal {
    /// Whether all its conditions hold at this moment.
    pub(crate) fn holds(&self, run: &Run) -> bool {
        self.conditions.iter().all(|condition| condition.accepts(condition.measure(run)))
    }

    /// Plays until the goal is met, and gives the time then, if that is by `limit` seconds.
    pub fn first_met(&self, run: &mut Run, limit: f64) -> Option<f64> {
        let mut since = None;
        loop {
            since = self.holds(run).then(|| since.unwrap_or(time(run)));
            if since.is_some_and(|since| time(run) - since >= self.hold) {
                return Some(time(run));
            }
            if time(run) >= limit || !play(run, INTERVAL) {
                return None;
            }
        }
    }
}
