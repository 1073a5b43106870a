//! Marking one step of one hand-in.

use super::claim::ChallengeClaim;
use super::hand_in::{Proof, StepWork};
use crate::lesson::{Answer, Step};
use crate::params::parse_number;
use crate::run::Origin;
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StepMarks {
    /// One for each of the step's questions, in order.
    pub answers: Vec<AnswerMark>,
    /// The place of its challenge among the class's claims.
    pub claim: Option<usize>,
    /// The program or formula that met the challenge, or else the last one.
    pub program: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct AnswerMark {
    /// As in the hand-in; empty where there is no answer.
    pub given: String,
    pub later: String,
    /// Nothing where the lesson names no right answer. A prediction is marked as it was when it locked.
    pub is_right: Option<bool>,
}

impl Answer {
    /// The number that a pupil wrote, with or without its unit.
    pub(super) fn number_in(&self, given: &str) -> Option<f64> {
        let Self::Number { unit, .. } = self else { return None };
        let given = given.trim().trim_start_matches(['=', '≈', '~']);
        parse_number(given.strip_suffix(&**unit).unwrap_or(given))
    }

    pub(super) fn is_right(&self, given: &str) -> Option<bool> {
        match *self {
            Self::Text => None,
            Self::Choice { right, .. } => right.map(|right| given.parse() == Ok(right)),
            // The slack keeps an answer on the very edge of the margin from failing by rounding.
            Self::Number { right, margin, .. } => right.map(|right| {
                let slack = 1e-9 * (right.abs() + margin);
                self.number_in(given).is_some_and(|number| (number - right).abs() <= margin + slack)
            }),
        }
    }
}

/// The marks of a step, and what remains to be confirmed.
pub(super) fn mark(index: usize, step: &Step, work: &StepWork) -> (StepMarks, Option<ChallengeClaim>) {
    let answers = step.blocks.iter().filter_map(|block| {
        let reply = work.answers.iter().find(|reply| reply.key == block.key).cloned().unwrap_or_default();
        let is_right = block.answer.as_ref()?.is_right(&reply.given);
        Some(AnswerMark { given: reply.given, later: reply.later.unwrap_or_default(), is_right })
    });
    let left = work.left.as_ref().map(|pairs| Proof { settings: settings(step, pairs), ..Proof::default() });
    let solved =
        work.solved.clone().map(|proof| match proof.settings.is_empty() && !proof.replay.is_empty() {
            true => Proof { settings: settings(step, &proof.replay), ..proof },
            false => proof,
        });
    let program = (solved.iter().chain(&left).flat_map(|proof| &proof.settings))
        .find(|(name, _)| name == "program" || name == "formula")
        .map(|(_, text)| text.clone());
    let is_claimed = solved.is_some();
    let proof = match step.is_assignment() {
        true => solved.or(left).map(|proof| Proof { settings: proof.settings, ..Proof::default() }),
        false => solved.filter(|_| step.checks.has_challenge()),
    };
    let claim = proof.map(|proof| ChallengeClaim { step: index, proof, is_claimed });
    (StepMarks { answers: answers.collect(), claim: None, program }, claim)
}

/// What a link's run ends with, of all that the step offers.
fn settings(step: &Step, pairs: &str) -> Vec<(String, String)> {
    let all = Origin::read(pairs).0.last_settings().into_iter();
    all.filter(|(name, _)| step.offers(name)).map(|(name, text)| (name.into(), text)).collect()
}
