//! Confirming a challenge: by replaying the pupil's run, or by running an assignment's checks on their work.

use super::hand_in::Proof;
use crate::lesson::{Assessment, Goal, Step};
use crate::message::{Arg, Message, message};
use crate::run::{Origin, Run};
use serde::Serialize;

/// Operations in one replay: about half a minute's worth.
const MOST_WORK: u64 = 30_000_000_000;
const MOST_READINGS: usize = 20_000;
/// Simulated seconds past a replay's end and its goal's hold, for readings that fell at other moments.
const GRACE: f64 = 5.0;
/// Simulated seconds after its last change for a run that names no end, unless a solution takes longer.
const WITHOUT_END: f64 = 60.0;

/// One pupil's try at one challenge.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChallengeClaim {
    /// The index of its step.
    pub step: usize,
    pub proof: Proof,
    /// Whether the pupil's page said that it was met. An unfinished assignment is checked too.
    #[serde(skip)]
    pub is_claimed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ChallengeOutcome {
    Unmet,
    Unchecked,
    Confirmed,
    /// It is claimed, and the replay does not bear that out.
    Unconfirmed,
}

impl ChallengeClaim {
    pub(super) fn outcome(&self, checks: &[Assessment]) -> ChallengeOutcome {
        match checks.iter().all(|check| check.passed) {
            _ if checks.is_empty() => ChallengeOutcome::Unchecked,
            true => ChallengeOutcome::Confirmed,
            false if self.is_claimed => ChallengeOutcome::Unconfirmed,
            false => ChallengeOutcome::Unmet,
        }
    }

    /// The checks of a step's challenge. There are none if the run is too heavy to replay.
    pub(crate) fn confirm(
        step: &Step,
        settings: &[(&str, &str)],
        replay: &str,
        seen: &[f64],
    ) -> Vec<Assessment> {
        let Some(goal) = step.checks.goal.as_ref().filter(|_| !step.is_assignment()) else {
            return step.assess(settings);
        };
        let offered: Vec<_> = settings.iter().copied().filter(|(name, _)| step.offers(name)).collect();
        let run = if replay.is_empty() {
            step.run_with(0, &offered).map(|run| (run, 0))
        } else {
            open(step, replay)
        };
        let name = message!("claim-replay", "Replay");
        let check = |passed, found| Assessment { name, passed, found };
        let (run, last_change) = match run {
            Ok(opened) => opened,
            Err(fault) => return vec![check(false, fault)],
        };
        let time = |step: u64| step as f64 * run.time_step();
        let allowed = step.checks.solutions.iter().map(|own| own.seconds).fold(WITHOUT_END, f64::max);
        let end = run.replay_end().map_or(time(last_change) + allowed, time);
        let limit = (end + goal.hold + GRACE).ceil();
        let found = met(goal, run, seen, limit);
        found.map(|time| check(time.is_some(), crate::lesson::describe(time, limit))).into_iter().collect()
    }
}

/// The replay and the step of its last change, if it changes only what the lesson's step offers.
fn open(step: &Step, replay: &str) -> Result<(Run, u64), Message> {
    let (origin, warnings) = Origin::read(replay);
    if let Some(warning) = warnings.into_iter().find(|warning| warning.notice.is_serious()) {
        return Err(warning.message);
    }
    let has_tools = step.program.is_some() || step.controls.iter().any(|name| name.starts_with("tool:"));
    let is_offered = |name: &&str| step.offers(name) || *name == "layout" && has_tools;
    match origin.departures(&Origin::read(&step.start).0).into_iter().find(|name| !is_offered(name)) {
        Some(name) => Err(message!(
            "claim-other-run",
            "it changes {name}, which the step does not offer",
            name = Arg::param(name)
        )),
        None => Ok((Run::open_with(replay, Default::default()).0, origin.last_change())),
    }
}

/// When the goal is met, if it is. Nothing if the run is too heavy to tell.
///
/// The page reads the metrics when its frames allow, so a metric that hovers near its goal may pass at those
/// moments and fail at others. The very readings that the page took are therefore tried first.
fn met(goal: &Goal, mut run: Run, seen: &[f64], limit: f64) -> Option<Option<f64>> {
    let (mut fresh, time_step) = (run.clone(), run.time_step());
    let reach = |run: &mut Run, time: f64, work: u64| {
        let steps = ((time.min(limit) / time_step).round() as u64).saturating_sub(run.steps());
        (run.advance(steps, work) == steps).then(|| run.steps() as f64 * time_step)
    };
    let (mut since, mut now) = (None, 0.0);
    for (index, &time) in seen.iter().take(MOST_READINGS).enumerate() {
        now = reach(&mut run, time, if index == 0 { MOST_WORK } else { MOST_WORK / seen.len() as u64 })?;
        since = goal.holds(&run).then(|| since.unwrap_or(now));
    }
    if since.is_some_and(|since| now - since >= goal.hold - 1e-6) {
        return Some(Some(now));
    }
    reach(&mut run, limit, MOST_WORK)?;
    Some(goal.first_met(&mut fresh, limit))
}
