//! What an experiment has found so far, for the page's charts.

use super::statistics::Estimate;
use crate::scene::Dial;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Report {
    Sweep(SweepReport),
    Tune(TuneReport),
    Learn(LearnReport),
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SweepReport {
    /// The values along each axis. An option is its index.
    pub levels: Vec<Vec<f64>>,
    /// The last axis changes fastest. A ramp goes out and then back.
    pub points: Vec<Point>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Point {
    pub at: Vec<f64>,
    /// By seed; NaN until it is known.
    pub values: Vec<f64>,
    pub estimate: Estimate,
}

/// All that one optimiser has tried.
#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Trace {
    pub optimiser: &'static str,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Candidate {
    pub generation: usize,
    pub values: Vec<f64>,
    /// Infinite where a metric had no value.
    pub cost: f64,
    /// The candidate of least cost up to this one.
    pub best: usize,
}

/// On unseen seeds: the cost, then each metric.
#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Check {
    pub untuned: Vec<Estimate>,
    pub tuned: Vec<Estimate>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TuneReport {
    pub traces: Vec<Trace>,
    pub untuned_values: Vec<f64>,
    pub untuned_cost: f64,
    pub best: Option<Candidate>,
    pub check: Option<Check>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LearnReport {
    /// For each round, each metric.
    pub rounds: Vec<Vec<Estimate>>,
    /// For each behaviour, each metric on unseen seeds.
    pub checks: Vec<(&'static str, Vec<Estimate>)>,
    pub dial: Dial,
}
