//! What the page builds its controls and its picture from.

use super::terrain::TerrainInfo;
use crate::params::{Param, Value};
use crate::run::Run;
use crate::scene::{Metric, Stage};
use crate::scenes::SCENES;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    scene: &'static str,
    preset: &'static str,
    /// As text, since it may be too large for a JavaScript number.
    seed: String,
    revision: u64,
    scenes: Vec<SceneEntry>,
    controls: Vec<Control>,
    metrics: Vec<Metric>,
    unused_metrics: Vec<&'static str>,
    marks: Vec<PlacedMark>,
    /// The texts that are attached, by name.
    attachments: Vec<(&'static str, String)>,
    stage: Stage,
    terrain: Option<TerrainInfo>,
    time_step: f64,
    /// Changes in the recording.
    recorded: usize,
    /// There is one while the run is a replay that nobody has changed.
    replay: Option<Replay>,
    /// False once a graphics card has had the run. There is then no replay or rewind.
    repeatable: bool,
    /// The hash of the file that the run needs, whether it is at hand or not.
    file_id: Option<String>,
    /// Its name, if it is at hand.
    file_name: Option<String>,
    /// All that the link's locks cover.
    locked: Vec<&'static str>,
    opens_paused: bool,
    /// The names in the link that are for the page, with their values.
    framing: Vec<(&'static str, String)>,
}

#[derive(Serialize, Tsify)]
struct Replay {
    /// The step at which it ends.
    end: u64,
    /// Links of release 1 have no check, and end with their last change.
    checked: bool,
    /// Whether it ended as the run that made its link did. Nothing until it has come that far.
    agrees: Option<bool>,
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
        let (usage, metrics) = (run.usage(), run.metrics());
        let attachments =
            info.attachments.iter().filter_map(|kind| Some((kind.name, run.attachment(kind.name)?.into())));
        let control = |(row, param): (usize, &Param)| Control {
            param: *param,
            value: param.value(values[row]),
            base: param.value(base[row]),
            relevant: usage.params.contains(&param.name),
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
            revision: run.revision(),
            scenes: scenes.into(),
            controls: run.params().iter().enumerate().map(control).collect(),
            unused_metrics: metrics
                .iter()
                .map(|metric| metric.name)
                .filter(|name| !usage.metrics.contains(name))
                .collect(),
            metrics,
            marks: marks.collect(),
            attachments: attachments.collect(),
            stage: run.scene().stage(),
            terrain: TerrainInfo::of(run),
            time_step: run.time_step(),
            recorded: run.progress().1,
            replay: run.watched_until().map(|end| Replay {
                end,
                checked: run.replay_end().is_some(),
                agrees: run.agrees(),
            }),
            repeatable: run.is_repeatable(),
            file_id: run.file_id().map(Into::into),
            file_name: run.asset().map(|asset| asset.name().into()),
            locked: run.locked(),
            opens_paused: run.opens_paused(),
            framing: run.page_options().entries().map(|(name, value)| (name, value.into())).collect(),
        }
    }
}
