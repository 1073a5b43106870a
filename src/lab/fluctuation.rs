//! How a metric fluctuates over time. A name such as `polarity.binder` asks for one of these and not the mean.

use crate::params::intern;
use crate::scene::Metric;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fluctuation {
    /// The standard deviation.
    Spread,
    /// `N (⟨m²⟩ − ⟨m⟩²)`, for N agents.
    Susceptibility,
    /// Binder's cumulant, `1 − ⟨m⁴⟩ / 3⟨m²⟩²`.
    Binder,
}

const ALL: [(&str, Fluctuation); 3] = [
    ("sd", Fluctuation::Spread),
    ("susceptibility", Fluctuation::Susceptibility),
    ("binder", Fluctuation::Binder),
];

/// The metric that a name is of, and the fluctuation that it asks for.
pub(super) fn split(name: &str) -> (&str, Option<Fluctuation>) {
    let parts = name.rsplit_once('.');
    let known = parts.and_then(|(metric, suffix)| Some((metric, ALL.iter().find(|own| own.0 == suffix)?.1)));
    known.map_or((name, None), |(metric, fluctuation)| (metric, Some(fluctuation)))
}

/// A metric's fluctuations, as metrics.
pub(super) fn of(metric: &Metric) -> [Metric; 3] {
    ALL.map(|(suffix, fluctuation)| {
        let unit = if fluctuation == Fluctuation::Spread { metric.unit } else { "" };
        Metric::on_demand(intern(&format!("{}.{suffix}", metric.name)), unit)
    })
}

/// The mean of a function of the samples. NaN if there are none.
pub(super) fn mean(samples: &[f64], function: &dyn Fn(f64) -> f64) -> f64 {
    samples.iter().fold(0.0, |sum, &sample| sum + function(sample)) / samples.len() as f64
}

impl Fluctuation {
    /// NaN with fewer than two samples.
    pub fn among(self, samples: &[f64], agents: f64) -> f64 {
        let middle = mean(samples, &|m| m);
        let (variance, square) = (mean(samples, &|m| (m - middle) * (m - middle)), mean(samples, &|m| m * m));
        match self {
            _ if samples.len() < 2 => f64::NAN,
            Self::Spread => variance.sqrt(),
            Self::Susceptibility => agents * variance,
            Self::Binder => 1.0 - mean(samples, &|m| m * m * m * m) / (3.0 * square * square),
        }
    }
}
