//! What each kind of experiment provides.

use super::design::Design;
use super::report::Report;
use super::trial::Trial;

/// Unseen seeds start this far after the link's own, beyond any that a search or training uses.
pub(super) const UNSEEN: usize = 1_000_000;

/// Trials come in batches. Those of one batch can be done side by side, in any order.
pub(super) trait Study: Send {
    /// The trials of the whole experiment, and the most steps that they take together.
    fn size(&self, design: &Design) -> (usize, f64);

    /// The trials of the present batch. None are left when this is zero.
    fn batch(&self, design: &Design) -> usize;

    fn trial(&self, design: &Design, index: usize) -> Trial;

    /// Takes the numbers of a whole batch, and goes on to the next.
    fn digest(&mut self, design: &Design, outcomes: Vec<Vec<f64>>);

    /// What it has gathered besides each trial's metrics. A study that has any needs no more of past trials.
    fn memory(&self) -> Vec<f64> {
        Vec::new()
    }

    /// Takes back what [`Self::memory`] gave.
    fn recollect(&mut self, _design: &Design, _memory: &[f64]) {}

    /// `pending` holds what the present batch has given so far. `metric` is the one on show.
    fn report(&self, design: &Design, pending: &[Vec<f64>], metric: usize) -> Report;

    /// The header, then the rows. One that is still to come is `None`, or is past the end.
    fn table(&self, design: &Design, pending: &[Vec<f64>]) -> Vec<Option<String>>;

    /// Runs to be watched side by side.
    fn rivals(&self, design: &Design) -> Vec<String>;

    /// The run behind a point of the report.
    fn link_of(&self, _design: &Design, _point: usize, _repeat: usize) -> Option<String> {
        None
    }

    /// The link's own run, with what has been found.
    fn result(&self, _design: &Design) -> Option<String> {
        None
    }
}

/// A row of CSV: names and options, which need no quoting, then numbers. One that is missing is blank.
pub(super) fn row(words: impl IntoIterator<Item = String>, numbers: &[f64]) -> String {
    let cell = |number: &f64| if number.is_finite() { number.to_string() } else { String::new() };
    words.into_iter().chain(numbers.iter().map(cell)).collect::<Vec<_>>().join(",")
}
