//! Metrics: what can be measured of a scene.

use serde::Serialize;

/// Something that can be measured of a scene.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Metric {
    pub name: &'static str,
    pub unit: &'static str,
    /// Whether the page follows it from the start; the others are measured when asked for.
    pub live: bool,
    /// The least and the most that it can be, where it has both. A plot's axis then stays fixed.
    pub(crate) bounds: Option<[f64; 2]>,
    /// Whether it sums up the run so far. The lab then records its last value, and never a mean of it.
    #[serde(skip)]
    pub(crate) is_total: bool,
}

impl Metric {
    pub(crate) const fn live(name: &'static str, unit: &'static str) -> Self {
        Self { name, unit, live: true, bounds: None, is_total: false }
    }

    pub(crate) const fn on_demand(name: &'static str, unit: &'static str) -> Self {
        Self { live: false, ..Self::live(name, unit) }
    }

    pub(crate) const fn total(name: &'static str, unit: &'static str) -> Self {
        Self { is_total: true, ..Self::on_demand(name, unit) }
    }

    pub(crate) const fn within(self, least: f64, most: f64) -> Self {
        Self { bounds: Some([least, most]), ..self }
    }
}
