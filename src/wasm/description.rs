//! What the page builds its controls and its picture from.

use super::terrain::TerrainInfo;
use crate::params::{Param, Value};
use crate::run::{Run, SCENES};
use crate::scene::{Metric, Stage};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    scene: &'static str,
    preset: &'static str,
    /// As text, since it may be too large for a JavaScript number.
    seed: String,
    scenes: Vec<SceneEntry>,
    controls: Vec<Control>,
    metrics: Vec<Metric>,
    unused_metrics: Vec<&'static str>,
    marks: Vec<PlacedMark>,
    formula: String,
    stage: Stage,
    terrain: Option<TerrainInfo>,
    time_step: f64,
    /// Changes in the recording.
    recorded: usize,
    opens_paused: bool,
    /// The names in the link that are for the page, with their values.
    framing: Vec<(&'static str, String)>,
}

#[derive(Serialize, Tsify)]
struct SceneEntry {
    name: &'static str,
    presets: Vec<&'static str>,
}

#[derive(Serialize, Tsify)]
struct Control {
    param: Param,
    value: Value,
    /// The preset's value, which a reset goes back to.
    base: Value,
    relevant: bool,
}

#[derive(Serialize, Tsify)]
struct PlacedMark {
    id: u32,
    kind: &'static str,
    numbers: Vec<f32>,
}

impl Description {
    pub fn of(run: &Run) -> Self {
        let (info, values, base) = (run.info(), run.values(), run.preset_values());
        let relevant = (info.relevant)(values);
        let control = |(row, param): (usize, &Param)| Control {
            param: *param,
            value: param.value(values[row]),
            base: param.value(base[row]),
            relevant: relevant[row] && !run.scene().unused_params().contains(&param.name),
        };
        let scenes = SCENES.map(|scene| SceneEntry {
            name: scene.name,
            presets: scene.presets.iter().map(|preset| preset.name).collect(),
        });
        let marks = run.layout().marks().map(|(id, mark)| PlacedMark {
            id,
            kind: mark.kind.name,
            numbers: mark.numbers().to_vec(),
        });
        Self {
            scene: info.name,
            preset: run.preset().name,
            seed: run.seed().to_string(),
            scenes: scenes.into(),
            controls: info.params.iter().enumerate().map(control).collect(),
            metrics: info.metrics.to_vec(),
            unused_metrics: run.scene().unused_metrics(),
            marks: marks.collect(),
            formula: run.formula().into(),
            stage: run.scene().stage(),
            terrain: TerrainInfo::of(run),
            time_step: run.time_step(),
            recorded: run.progress().1,
            opens_paused: run.opens_paused(),
            framing: run.framing().entries().map(|(name, value)| (name, value.into())).collect(),
        }
    }
}
