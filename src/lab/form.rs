//! What the page builds the lab's controls from.

use super::aim::Aim;
use super::axis::AxisForm;
use super::design::Design;
use super::settings::Method;
use crate::params::{Param, Value};
use crate::scene::{Example, Metric};
use crate::scenes::SCENES;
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
    fields: Vec<FormField>,
    axes: Vec<AxisForm>,
    most_axes: usize,
    /// The parameters that this method can vary, and that have an effect.
    variable: Vec<Param>,
    aims: Vec<Aim>,
    /// The aims' metrics come first.
    measured: Vec<&'static str>,
    /// Those that can have a value in this experiment.
    metrics: Vec<Metric>,
    agents: usize,
    /// In training, the run's parameters that say what is learned, and the behaviours that are watched.
    choices: &'static [&'static str],
    watched: &'static [&'static str],
    examples: Vec<&'static Example>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct FormField {
    param: Param,
    value: Value,
}

impl Form {
    pub(super) fn of(design: &Design) -> Self {
        let Design { origin, axes, aims, metrics, .. } = design;
        let learns = design.settings.method == Method::Learn;
        Self {
            link: design.link(),
            pairs: design.pairs(),
            origin: origin.link(0, []),
            scene: origin.scene().name,
            preset: origin.preset(),
            seed: origin.seed(0).to_string(),
            method: design.method(),
            methods: Method::NAMES,
            fields: design.fields().map(|(param, value)| FormField { param, value }).collect(),
            axes: axes.iter().map(|axis| axis.form(design.can_keep_density(axis))).collect(),
            most_axes: design.most_axes(),
            variable: design.variable().map(|(_, param)| param).collect(),
            aims: aims.clone(),
            measured: metrics.clone(),
            metrics: design.offered_metrics(),
            agents: origin.agents(),
            choices: if learns { design.learning().choices } else { &[] },
            watched: if learns { design.problem().watched } else { &[] },
            examples: SCENES.iter().flat_map(|scene| scene.lab.examples).collect(),
        }
    }
}
