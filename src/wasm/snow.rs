//! The snow's probes. In another scene each gives nothing.

use super::playground::Playground;
use super::to_js;
use crate::snow::{ChartRow, FlakeReport, LapReport, Snow, WindSlice};
use crate::space::Budget;
use tsify::Ts;
use wasm_bindgen::prelude::*;

impl Playground {
    fn snow(&self) -> Option<&Snow> {
        self.run.scene_as()
    }
}

#[wasm_bindgen]
impl Playground {
    /// Follows the flake in this slot from now on, and reports on it.
    #[wasm_bindgen(js_name = snowFollow)]
    pub fn snow_follow(&mut self, slot: usize) -> Result<Option<Ts<FlakeReport>>, JsError> {
        let Some(snow) = self.run.scene_as_mut::<Snow>() else { return Ok(None) };
        snow.follow(slot);
        to_js(&snow.followed()).map(Some)
    }

    /// The x, y and z of where the followed flake was at each earlier step, measured from where it is.
    #[wasm_bindgen(js_name = snowTrail)]
    pub fn snow_trail(&self) -> Vec<f32> {
        self.snow().map(Snow::trail).unwrap_or_default()
    }

    /// The sides of the box that the flakes are in now.
    #[wasm_bindgen(js_name = snowBox)]
    pub fn snow_box(&self) -> Vec<f32> {
        self.snow().map(|snow| snow.box_size().into()).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = snowClock)]
    pub fn snow_clock(&self) -> Option<f64> {
        self.snow().map(|snow| snow.clock() as f64)
    }

    #[wasm_bindgen(js_name = snowLap)]
    pub fn snow_lap(&self) -> Result<Option<Ts<LapReport>>, JsError> {
        self.snow().and_then(Snow::lap).as_ref().map(to_js).transpose()
    }

    #[wasm_bindgen(js_name = snowSlice)]
    pub fn snow_slice(&self) -> Result<Option<Ts<WindSlice>>, JsError> {
        self.snow().map(Snow::wind_slice).as_ref().map(to_js).transpose()
    }

    /// The x and y of each point of each line in the slice.
    #[wasm_bindgen(js_name = snowStreamlines)]
    pub fn snow_streamlines(&self) -> Vec<f32> {
        self.snow().map(Snow::streamlines).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = snowSpeeds)]
    pub fn snow_speeds(&self) -> Result<Vec<Ts<ChartRow>>, JsError> {
        self.snow().map(Snow::speed_histogram).iter().flatten().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = snowFall)]
    pub fn snow_fall(&self) -> Result<Vec<Ts<ChartRow>>, JsError> {
        self.snow().map(Snow::fall_from_rest).iter().flatten().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = snowSpectrum)]
    pub fn snow_spectrum(&self, operations: f64) -> Result<Vec<Ts<ChartRow>>, JsError> {
        let rows = self.snow().map(|snow| snow.gust_spectrum(&mut Budget::new(operations as u64)));
        rows.iter().flatten().map(to_js).collect()
    }
}
