//! Means and their confidence intervals.

use serde::Serialize;

/// What some repeats say of a mean. Repeats that gave no number are left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimate {
    pub count: usize,
    /// NaN with no repeats.
    pub mean: f64,
    /// Half the width of the 95% interval. NaN with fewer than two repeats.
    pub margin: f64,
}

impl Estimate {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().filter(|value| value.is_finite()).collect();
        let (count, n) = (values.len(), values.len() as f64);
        let mean = values.iter().sum::<f64>() / n;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let margin = if count < 2 { f64::NAN } else { student(count - 1) * (squares / (n - 1.0) / n).sqrt() };
        Self { count, mean, margin }
    }

    /// One for each of the first `metrics` numbers of some runs.
    pub fn of_each(runs: &[Vec<f64>], metrics: usize) -> Vec<Self> {
        (0..metrics).map(|metric| Self::of(runs.iter().map(|own| own[metric]))).collect()
    }
}

/// The 97.5th percentile of Student's t, to three decimals.
pub(super) fn student(freedom: usize) -> f64 {
    const FIRST: [f64; 6] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];
    /// Fisher's series about the normal percentile, in powers of one over the degrees of freedom.
    const SERIES: [f64; 5] = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    let series = || SERIES.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term);
    FIRST.get(freedom - 1).copied().unwrap_or_else(series)
}

/// To this many significant digits, so that a link holds 0.3 and not 0.30000000000000004.
pub(super) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value) + 0.0
}
