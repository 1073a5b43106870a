//! The flock's probes. Each gives nothing in another scene, or if it would cost more than `operations`.

use super::playground::Playground;
use super::to_js;
use crate::flock::{Flock, Line, Mind, PredatorPose, Rank, SurveyProgress, TroopField, Voice};
use crate::scene::Dial;
use crate::space::Budget;
use js_sys::{Float32Array, Uint32Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct FlockLines {
    /// The id of the bird that each line starts from.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    starts: Uint32Array,
    /// The x, y and z of the offset to each line's other end.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    offsets: Float32Array,
}

impl FlockLines {
    fn of(lines: Vec<Line>) -> Self {
        let (starts, offsets): (Vec<u32>, Vec<[f32; 3]>) =
            lines.into_iter().map(|(id, offset)| (id, offset.to_array())).unzip();
        Self { starts: starts[..].into(), offsets: offsets.as_flattened().into() }
    }
}

pub(super) fn answer<T: Serialize + Tsify>(value: Option<T>) -> Result<Option<Ts<T>>, JsError> {
    value.as_ref().map(to_js).transpose()
}

pub(super) fn list<T: Serialize + Tsify>(values: Option<Vec<T>>) -> Result<Vec<Ts<T>>, JsError> {
    values.iter().flatten().map(to_js).collect()
}

impl Playground {
    pub(super) fn flock(&self) -> Option<&Flock> {
        self.run.scene_as()
    }

    pub(super) fn ask_flock<T>(
        &self,
        operations: f64,
        probe: impl FnOnce(&Flock, &mut Budget) -> Option<T>,
    ) -> Option<T> {
        probe(self.flock()?, &mut Budget::new(operations as u64))
    }
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(js_name = flockMind)]
    pub fn flock_mind(&self, id: u32, operations: f64) -> Result<Option<Ts<Mind>>, JsError> {
        answer(self.ask_flock(operations, |flock, budget| flock.mind(id, budget)))
    }

    #[wasm_bindgen(js_name = flockCentre)]
    pub fn flock_centre(&self) -> Option<Vec<f32>> {
        Some(self.flock()?.centre()?.to_array().into())
    }

    #[wasm_bindgen(js_name = flockPredators)]
    pub fn flock_predators(&self) -> Result<Vec<Ts<PredatorPose>>, JsError> {
        list(self.flock().map(Flock::predators))
    }

    #[wasm_bindgen(js_name = flockSurvey)]
    pub fn flock_survey(&self) -> Result<Option<Ts<SurveyProgress>>, JsError> {
        answer(self.flock().and_then(Flock::survey))
    }

    #[wasm_bindgen(js_name = flockField)]
    pub fn flock_field(&self) -> Result<Option<Ts<TroopField>>, JsError> {
        answer(self.flock().and_then(Flock::field))
    }

    #[wasm_bindgen(js_name = flockDial)]
    pub fn flock_dial(&self) -> Result<Option<Ts<Dial>>, JsError> {
        answer(self.flock().and_then(Flock::dial))
    }

    /// By id: a number for the bird's group, or -1 if it is alone.
    #[wasm_bindgen(js_name = flockGroups)]
    pub fn flock_groups(&self, operations: f64) -> Option<Vec<i32>> {
        self.ask_flock(operations, Flock::group_numbers)
    }

    /// By id: how many others are near.
    #[wasm_bindgen(js_name = flockCrowding)]
    pub fn flock_crowding(&self, operations: f64) -> Option<Vec<u32>> {
        self.ask_flock(operations, Flock::crowding)
    }

    /// By id: a `FlockRole`.
    #[wasm_bindgen(js_name = flockRoles)]
    pub fn flock_roles(&self, emergent: bool, operations: f64) -> Option<Vec<u8>> {
        let roles = self.ask_flock(operations, |flock, budget| flock.roles(emergent, budget))?;
        Some(roles.into_iter().map(|role| role as u8).collect())
    }

    #[wasm_bindgen(js_name = flockHulls)]
    pub fn flock_hulls(&self, operations: f64) -> Result<Option<Ts<FlockLines>>, JsError> {
        answer(self.ask_flock(operations, Flock::hulls).map(FlockLines::of))
    }

    #[wasm_bindgen(js_name = flockSightLines)]
    pub fn flock_sight_lines(&self, operations: f64) -> Result<Option<Ts<FlockLines>>, JsError> {
        answer(self.ask_flock(operations, Flock::sight_lines).map(FlockLines::of))
    }

    #[wasm_bindgen(js_name = flockHierarchy)]
    pub fn flock_hierarchy(&self) -> Result<Vec<Ts<Rank>>, JsError> {
        list(self.flock().map(Flock::hierarchy))
    }

    #[wasm_bindgen(js_name = flockVoices)]
    pub fn flock_voices(&self, operations: f64) -> Result<Vec<Ts<Voice>>, JsError> {
        list(self.ask_flock(operations, Flock::voices))
    }
}
