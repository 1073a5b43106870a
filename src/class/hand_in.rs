//! What a pupil hands in: JSON, packed into a link's `handin`.

use crate::message::{Message, message};
use serde::{Deserialize, Serialize};

pub(super) const FORMAT: u32 = 1;

/// One pupil's work on one lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HandIn {
    pub version: u32,
    /// The lesson's id.
    pub lesson: String,
    pub edition: String,
    pub title: String,
    pub name: String,
    /// Random, and kept with the answers. It tells two pupils of one name from one who hands in twice.
    pub author: String,
    /// By the pupil's clock, as in `2026-01-31T09:30:00Z`.
    pub time: String,
    pub steps: Vec<StepWork>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StepWork {
    pub id: String,
    pub answers: Vec<Reply>,
    /// The run in which the pupil's page saw the challenge met.
    pub solved: Option<Proof>,
    /// The pairs of the settings that a program, a formula or an assignment was left in.
    pub left: Option<String>,
    pub plots: Vec<CapturedPlot>,
    pub points: Vec<RecordedPoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reply {
    /// The block's key.
    pub key: String,
    /// What was written, or a choice's index. It is empty for a prediction that was not made in time.
    pub given: String,
    /// What the pupil came to think after a prediction had locked.
    pub later: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Proof {
    /// The step's controls, with `program` or `formula`.
    pub settings: Vec<(String, String)>,
    /// The pairs of a link that replays the run; empty if that would be too long.
    pub replay: String,
    /// The times, in seconds, of the readings through which the goal held.
    pub seen: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CapturedPlot {
    pub metric: String,
    pub unit: String,
    pub settings: Vec<(String, String)>,
    pub replay: String,
    /// Seconds, and the value then.
    pub points: Vec<(f64, f64)>,
}

/// A mean of the pooled metric, at one value of the pooled parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RecordedPoint {
    pub value: f64,
    pub mean: f64,
    /// The seat whose value and seed it has.
    pub seat: Option<u32>,
}

impl HandIn {
    pub(crate) fn read(json: &str) -> Result<Self, Message> {
        // The version is written first, so it can be read where the rest has another shape.
        let digits = json.trim_start_matches(|c: char| "{\"version: \r\n".contains(c));
        let version = digits.split(|c: char| !c.is_ascii_digit()).next().and_then(|own| own.parse().ok());
        if version.is_some_and(|version: u32| version > FORMAT) {
            return Err(message!(
                "hand-in-newer",
                "it was made by a newer Flurry; update Flurry, or reload the page"
            ));
        }
        let is_whole = |own: &Self| {
            own.version == FORMAT
                && own.steps.iter().flat_map(|step| &step.plots).all(|plot| plot.points.len() > 1)
        };
        serde_json::from_str(json)
            .ok()
            .filter(is_whole)
            .ok_or_else(|| message!("hand-in-unreadable", "the link holds something other than a hand-in"))
    }

    pub(super) fn step(&self, id: &str) -> Option<&StepWork> {
        self.steps.iter().find(|step| step.id == id)
    }
}
