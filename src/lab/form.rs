//! What the page builds the lab's controls from.

use super::aim::Aim;
use super::axis::{Axis, AxisForm};
use super::examples::{EXAMPLES, Example};
use super::plan::Plan;
use super::settings::Method;
use crate::params::{Param, Value};
use crate::scene::Metric;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Form {
    link: String,
    /// Those of the link that begin with `lab_`.
    pairs: String,
    /// The run that the experiment starts from.
    origin: String,
    scene: &'static str,
    preset: &'static str,
    seed: String,
    method: Value,
    methods: &'static [&'static str],
    fields: Vec<Field>,
    axes: Vec<AxisForm>,
    most_axes: usize,
    /// The parameters that this method can vary, and that have an effect.
    variable: Vec<Param>,
    aims: Vec<Aim>,
    /// The aims' metrics come first.
    measured: Vec<&'static str>,
    metrics: Vec<Metric>,
    agents: usize,
    examples: &'static [Example],
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(super) struct Field {
    pub param: Param,
    pub value: Value,
}

impl Plan {
    pub fn form(&self) -> Form {
        let Self { origin, axes, aims, metrics, .. } = self;
        Form {
            link: self.link(),
            pairs: self.pairs(),
            origin: origin.link(0, []),
            scene: origin.scene().name,
            preset: origin.preset(),
            seed: origin.seed(0).to_string(),
            method: self.method(),
            methods: Method::NAMES,
            fields: self.fields().collect(),
            axes: axes.iter().map(Axis::form).collect(),
            most_axes: self.most_axes(),
            variable: self.variable().map(|(_, param)| *param).collect(),
            aims: aims.clone(),
            measured: metrics.clone(),
            metrics: self.known_metrics().collect(),
            agents: origin.agents(),
            examples: EXAMPLES,
        }
    }
}
