//! The one object that the page talks to.

use super::description::Description;
use super::to_js;
use crate::nav::{GridMap, check_file_size};
use crate::notice::Notice;
use crate::run::{Run, Share};
use crate::scene::View;
use crate::space::Budget;
use js_sys::{Float32Array, Uint8Array, Uint32Array};
use std::sync::Arc;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Playground {
    run: Run,
    /// The last map that was opened, kept for links that name it.
    map: Option<Arc<GridMap>>,
    notices: Vec<Notice>,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Self {
        let (run, notices) = Run::open(link, None);
        Self { run, map: None, notices }
    }

    pub fn open(&mut self, link: &str) {
        let notices;
        (self.run, notices) = Run::open(link, self.map.clone());
        self.notices.extend(notices);
    }

    /// Throws if a file of this size would be refused, so that the page need not load it.
    #[wasm_bindgen(js_name = checkFileSize)]
    pub fn check_file_size(name: &str, bytes: f64) -> Result<(), JsError> {
        Ok(check_file_size(name, bytes as u64)?)
    }

    /// Puts the crowd on a map. If the file is broken this throws, and the run is as it was.
    #[wasm_bindgen(js_name = openMap)]
    pub fn open_map(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        let map = Arc::new(GridMap::read(name, bytes)?);
        self.map = Some(map.clone());
        if !self.run.use_map(map) {
            self.open("scene=crowd&plan=map");
        }
        Ok(())
    }

    /// What the user should be told since this was last called.
    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).map(|notice| notice.to_string()).collect()
    }

    pub fn describe(&self) -> Result<Ts<Description>, JsError> {
        to_js(&Description::of(&self.run))
    }

    /// The setter for every parameter.
    pub fn set(&mut self, name: &str, value: &str) {
        self.notices.extend(self.run.set(name, value));
    }

    #[wasm_bindgen(unchecked_return_type = "Value | undefined")]
    pub fn get(&self, name: &str) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&self.run.get(name))?)
    }

    pub fn act(&mut self, action: &str) {
        self.notices.extend(self.run.act(action));
    }

    pub fn restart(&mut self) {
        self.run.restart();
    }

    pub fn reseed(&mut self) {
        self.run.reseed();
    }

    #[wasm_bindgen(js_name = setOpensPaused)]
    pub fn set_opens_paused(&mut self, paused: bool) {
        self.run.set_opens_paused(paused);
    }

    /// Takes up to `steps` steps within about `operations` of work, and gives the number completed.
    pub fn advance(&mut self, steps: f64, operations: f64) -> f64 {
        self.run.advance(steps as u64, operations as u64) as f64
    }

    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> f64 {
        self.run.steps() as f64
    }

    /// Recorded changes applied so far. When this moves during a replay, so has a control.
    #[wasm_bindgen(getter)]
    pub fn played(&self) -> usize {
        self.run.progress().0
    }

    #[wasm_bindgen(getter)]
    pub fn finished(&self) -> bool {
        self.run.is_finished()
    }

    pub fn link(&self, replay: bool) -> String {
        self.run.link(if replay { Share::Replay } else { Share::Settings })
    }

    pub fn address(&self) -> String {
        self.run.address()
    }

    pub fn hash(&self) -> String {
        self.run.hash()
    }

    /// NaN stands for a metric that has no meaning now, or would cost more than `operations`.
    pub fn measure(&self, names: Vec<String>, operations: f64) -> Vec<f64> {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let values = self.run.scene().measure(&names, &mut Budget::new(operations as u64));
        values.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect()
    }

    pub fn probe(&self, name: &str, numbers: &[f32], operations: f64) -> Vec<f32> {
        self.run.scene().probe(name, numbers, &mut Budget::new(operations as u64))
    }

    /// An array of the scene, with no copy. It holds only until the next call that is not a view.
    #[allow(unsafe_code)]
    #[wasm_bindgen(unchecked_return_type = "Float32Array | Uint32Array | Uint8Array | undefined")]
    pub fn view(&self, name: &str) -> JsValue {
        // SAFETY: making a view allocates nothing, and the page only reads views, and takes them
        // afresh for each frame.
        unsafe {
            match self.run.scene().view(name) {
                Some(View::Floats(floats)) => Float32Array::view(floats).into(),
                Some(View::Words(words)) => Uint32Array::view(words).into(),
                Some(View::Bytes(bytes)) => Uint8Array::view(bytes).into(),
                None => JsValue::UNDEFINED,
            }
        }
    }
}
