//! The lines of a step's `checks` block, read and written. verify.rs and assignment.rs run them.

use super::margin::split_margin;
use super::steering::SteeringCheck;
use crate::message::{Message, message};
use crate::notice::excerpt;
use crate::params::parse_number;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Simulated seconds in any one time of a check.
const LONGEST_TIME: f64 = 3600.0;
pub(super) const MOST_SEEDS: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Checks {
    /// The metrics on show.
    pub plotted: Vec<String>,
    /// Whether they do not change with time, so that there is nothing to play or plot.
    pub still: bool,
    pub goal: Option<Goal>,
    #[serde(default)]
    pub pool: Option<Pool>,
    /// Words that a pupil's program or formula may not use.
    pub forbidden: Vec<String>,
    pub layouts: Vec<SteeringCheck>,
    /// Each meets the challenge.
    pub solutions: Vec<Attempt>,
    /// None meets the challenge.
    pub wrong: Vec<Attempt>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Comparison {
    #[serde(rename = "<")]
    Less,
    #[serde(rename = ">")]
    More,
    #[serde(rename = "=")]
    Equal,
}

/// Such as `polarity > 0.9` or `fall_speed = 1.04 ± 0.02`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Condition {
    /// A metric's name, or `time`. In a claim, `NAME.sd` is the metric's standard deviation.
    pub metric: String,
    pub sign: Comparison,
    pub value: f64,
    pub margin: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Goal {
    pub conditions: Vec<Condition>,
    /// Simulated seconds for which they must all hold.
    pub hold: f64,
    /// With these, it is met in fresh runs of the pupil's settings, and not in the run on show.
    pub trials: Option<Trials>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Trials {
    pub seeds: u32,
    /// Simulated seconds that each run may take.
    pub within: f64,
}

/// What a pupil might do, and for how long they would then play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Attempt {
    /// Each is `name=value`, `wait 5 s`, `train` or an action.
    pub changes: Vec<String>,
    pub seconds: f64,
}

/// A fact about the mean from one time to another, after some changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Claim {
    pub changes: Vec<String>,
    pub from: f64,
    pub to: f64,
    pub conditions: Vec<Condition>,
}

impl Checks {
    /// Adds what one line says.
    pub(super) fn read_line(&mut self, line: &str) -> Result<(), Message> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match &*word.to_lowercase() {
            "" => {}
            word @ ("plot" | "read") => (self.plotted, self.still) = (names(rest), word == "read"),
            "goal" if self.goal.is_some() => {
                return Err(message!("lesson-two-goals", "a step has one goal; join conditions with “and”"));
            }
            "goal" => self.goal = Some(Goal::read(rest)?),
            "pool" => self.pool = Some(Pool::read(rest)?),
            "forbid" => self.forbidden.extend(names(rest)),
            "layout" => self.layouts.push(SteeringCheck::read(rest)?),
            "solution" => self.solutions.push(Attempt::read(rest)?),
            "wrong" => self.wrong.push(Attempt::read(rest)?),
            "claim" => self.claims.push(Claim::read(rest)?),
            _ => return Err(none_of(word, "plot, read, goal, pool, forbid, layout, solution, wrong, claim")),
        }
        Ok(())
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let list =
            |word, names: &[String]| (!names.is_empty()).then(|| format!("{word} {}", names.join(", ")));
        (list(if self.still { "read" } else { "plot" }, &self.plotted).into_iter())
            .chain(self.goal.iter().map(|goal| format!("goal {goal}")))
            .chain(self.pool.iter().map(|pool| format!("pool {pool}")))
            .chain(list("forbid", &self.forbidden))
            .chain(self.layouts.iter().map(|layout| format!("layout {layout}")))
            .chain(self.solutions.iter().map(|attempt| format!("solution {attempt}")))
            .chain(self.wrong.iter().map(|attempt| format!("wrong {attempt}")))
            .chain(self.claims.iter().map(|claim| format!("claim {claim}")))
            .collect()
    }

    pub(super) fn forget_answers(&mut self) {
        (self.solutions, self.wrong, self.claims) = Default::default();
    }

    /// Whether there is anything for a pupil to meet.
    pub fn has_challenge(&self) -> bool {
        self.goal.is_some() || !self.layouts.is_empty()
    }
}

pub(super) fn none_of(given: &str, known: &str) -> Message {
    message!("lesson-none-of", "“{given}” is none of {known}", given = excerpt(given), known)
}

fn not_like(given: &str, example: &str) -> Message {
    message!(
        "lesson-not-like",
        "“{given}” should be like “{example}”",
        given = excerpt(given.trim()),
        example
    )
}

pub(super) fn names(list: &str) -> Vec<String> {
    list.split([',', ' ']).filter(|name| !name.is_empty()).map(Into::into).collect()
}

pub(super) fn seconds(text: &str) -> Result<f64, Message> {
    let time = parse_number(text.trim().trim_end_matches('s')).ok_or_else(|| not_like(text, "20 s"))?;
    if !(0.0..=LONGEST_TIME).contains(&time) {
        return Err(message!("lesson-long-time", "a time goes from 0 to {most} s", most = LONGEST_TIME));
    }
    Ok(time)
}

fn changes(text: &str) -> Result<Vec<String>, Message> {
    let all = text.split('&').map(str::trim).filter(|change| !["", "-"].contains(change));
    all.map(|change| change.strip_prefix("wait ").map(seconds).transpose().map(|_| change.into())).collect()
}

fn write_changes(changes: &[String]) -> String {
    if changes.is_empty() { "-".into() } else { changes.join(" & ") }
}

impl Condition {
    fn read(text: &str) -> Option<Self> {
        let signs = [('<', Comparison::Less), ('>', Comparison::More), ('=', Comparison::Equal)];
        let ((metric, rest), sign) = signs.iter().find_map(|&(c, sign)| Some((text.split_once(c)?, sign)))?;
        let (value, margin) = split_margin(rest).filter(|_| sign == Comparison::Equal).unwrap_or((rest, "0"));
        let metric = metric.trim();
        let is_name = !metric.is_empty() && metric.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        let (value, margin) = (parse_number(value)?, parse_number(margin)?.abs());
        is_name.then(|| Self { metric: metric.into(), sign, value, margin })
    }

    fn read_all(text: &str) -> Result<Vec<Self>, Message> {
        text.split(" and ")
            .map(|one| Self::read(one).ok_or_else(|| not_like(one, "polarity > 0.9")))
            .collect()
    }

    fn write_all(all: &[Self]) -> String {
        all.iter().map(Self::to_string).collect::<Vec<_>>().join(" and ")
    }

    pub fn accepts(&self, found: f64) -> bool {
        match self.sign {
            Comparison::Less => found < self.value,
            Comparison::More => found > self.value,
            Comparison::Equal => (found - self.value).abs() <= self.margin,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { metric, value, margin, .. } = self;
        match self.sign {
            Comparison::Less => write!(f, "{metric} < {value}"),
            Comparison::More => write!(f, "{metric} > {value}"),
            Comparison::Equal if *margin == 0.0 => write!(f, "{metric} = {value}"),
            Comparison::Equal => write!(f, "{metric} = {value} ± {margin}"),
        }
    }
}

impl Goal {
    fn read(text: &str) -> Result<Self, Message> {
        let (rest, trials) = match text.split_once(" within ") {
            Some((rest, trials)) => (rest, Some(Trials::read(trials)?)),
            None => (text, None),
        };
        let (conditions, hold) = rest.split_once(" for ").unwrap_or((rest, "0"));
        Ok(Self { conditions: Condition::read_all(conditions)?, hold: seconds(hold)?, trials })
    }
}

impl Trials {
    fn read(text: &str) -> Result<Self, Message> {
        let (within, seeds) = text.split_once(" on ").unwrap_or((text, "1"));
        let seeds = seeds.trim_end_matches('s').trim_end_matches("seed").trim().parse().ok();
        let seeds = seeds.filter(|seeds| (1..=MOST_SEEDS).contains(seeds)).ok_or_else(|| {
            message!("lesson-seeds", "a goal is tried on 1 to {most} seeds", most = MOST_SEEDS)
        })?;
        Ok(Self { seeds, within: seconds(within)? })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Condition::write_all(&self.conditions))?;
        if self.hold > 0.0 {
            write!(f, " for {} s", self.hold)?;
        }
        self.trials
            .iter()
            .try_for_each(|Trials { seeds, within }| write!(f, " within {within} s on {seeds} seeds"))
    }
}

impl Attempt {
    fn read(text: &str) -> Result<Self, Message> {
        let (before, time) = text.rsplit_once('|').ok_or_else(|| not_like(text, "alignment=1 | 40 s"))?;
        Ok(Self { changes: changes(before)?, seconds: seconds(time)? })
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} s", write_changes(&self.changes), self.seconds)
    }
}

impl Claim {
    fn read(text: &str) -> Result<Self, Message> {
        let [conditions, when, before] = text.rsplitn(3, '|').collect::<Vec<_>>()[..] else {
            return Err(not_like(text, "alignment=1 | 20 to 30 s | polarity > 0.9"));
        };
        let (from, to) = when.split_once(" to ").unwrap_or((when, when));
        let (from, to) = (seconds(from)?, seconds(to)?);
        if from > to {
            return Err(not_like(when, "20 to 30 s"));
        }
        Ok(Self { changes: changes(before)?, from, to, conditions: Condition::read_all(conditions)? })
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = if self.from < self.to { format!("{} to ", self.from) } else { String::new() };
        let (changes, conditions) = (write_changes(&self.changes), Condition::write_all(&self.conditions));
        write!(f, "{changes} | {from}{} s | {conditions}", self.to)
    }
}

/// A curve that a class measures together, such as `polarity against eta from 1 to 6 | 8 to 20 s`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Pool {
    pub metric: String,
    pub param: String,
    pub low: f64,
    pub high: f64,
    /// Simulated seconds in which the run settles. The mean is from then until `end`.
    pub settle: f64,
    pub end: f64,
}

impl Pool {
    fn read(text: &str) -> Result<Self, Message> {
        let unlike = || not_like(text, "polarity against eta from 1 to 6 | 8 to 20 s");
        let (what, when) = text.split_once('|').ok_or_else(unlike)?;
        let [metric, "against", param, "from", low, "to", high] =
            what.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err(unlike());
        };
        let (settle, end) = when.split_once(" to ").ok_or_else(unlike)?;
        let (settle, end) = (seconds(settle)?, seconds(end)?);
        let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        match (parse_number(low), parse_number(high)) {
            (Some(low), Some(high)) if low < high && settle < end && is_name(metric) && is_name(param) => {
                Ok(Self { metric: metric.into(), param: param.into(), low, high, settle, end })
            }
            _ => Err(unlike()),
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { metric, param, low, high, settle, end } = self;
        write!(f, "{metric} against {param} from {low} to {high} | {settle} to {end} s")
    }
}
