//! What each kind of experiment provides.

use super::learn::{LearnReport, Training};
use super::plan::Plan;
use super::settings::Method;
use super::sweep::{Sweep, SweepReport};
use super::trial::Trial;
use super::tune::{TuneReport, Tuning};
use serde::Serialize;

/// Unseen seeds start this far after the link's own, beyond any that a search or training uses.
pub(super) const UNSEEN: usize = 1_000_000;

/// Trials come in batches. Those of one batch can be done side by side, in any order.
pub(super) trait Study: Send {
    /// The trials of the whole experiment, and the most steps that they take together.
    fn size(&self, plan: &Plan) -> (usize, f64);

    /// The trials of the present batch. None are left when this is zero.
    fn batch(&self, plan: &Plan) -> usize;

    fn trial(&self, plan: &Plan, index: usize) -> Trial;

    /// Takes the numbers of a whole batch, and goes on to the next.
    fn digest(&mut self, plan: &Plan, outcomes: Vec<Vec<f64>>);

    /// `pending` holds what the present batch has given so far. `metric` is the one on show.
    fn report(&self, plan: &Plan, pending: &[Vec<f64>], metric: usize) -> Report;

    /// The header, then the rows. One that is still to come is `None`, or is past the end.
    fn table(&self, plan: &Plan, pending: &[Vec<f64>]) -> Vec<Option<String>>;

    /// Runs to be watched side by side.
    fn rivals(&self, plan: &Plan) -> Vec<String>;

    /// The run behind a point of the report.
    fn link_of(&self, _plan: &Plan, _point: usize, _repeat: usize) -> Option<String> {
        None
    }

    /// The link's own run, with what has been found.
    fn result(&self, _plan: &Plan) -> Option<String> {
        None
    }
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Report {
    Sweep(SweepReport),
    Tune(TuneReport),
    Learn(LearnReport),
}

pub(super) fn begin(plan: &Plan) -> Box<dyn Study> {
    match plan.settings.method {
        Method::Sweep | Method::Ramp | Method::Compare => Box::new(Sweep::new(plan)),
        Method::Learn => Box::new(Training::new(plan)),
        Method::Tune => Box::new(Tuning::new(plan)),
    }
}

/// A row of CSV: names and options, which need no quoting, then numbers. One that is missing is blank.
pub(super) fn row(words: impl IntoIterator<Item = String>, numbers: &[f64]) -> String {
    let cell = |number: &f64| if number.is_finite() { number.to_string() } else { String::new() };
    words.into_iter().chain(numbers.iter().map(cell)).collect::<Vec<_>>().join(",")
}
