//! The one object that the page talks to.

use super::description::Description;
use super::search::Watch;
use super::to_js;
use crate::files::{AssetStore, Opened, check_file_size};
use crate::message::Message;
use crate::nav::BakeCache;
use crate::notice::Warning;
use crate::run::{Run, Share};
use crate::scene::View;
use crate::space::Budget;
use js_sys::{Float32Array, Uint8Array, Uint32Array};
use std::sync::Arc;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Playground {
    pub(super) run: Run,
    /// The last file that was opened, kept for links that name it.
    pub(super) assets: AssetStore,
    pub(super) watch: Watch,
    notices: Vec<Warning>,
    /// Notices that only the page can cause.
    pub(super) messages: Vec<Message>,
}

#[wasm_bindgen]
impl Playground {
    /// With `defers`, a scene that needs a bake waits for `deliver`, and does not bake by itself. After this
    /// first run, a heavy scene then also waits for `make`.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str, defers: Option<bool>) -> Self {
        let bakes = if defers == Some(true) { BakeCache::deferring() } else { BakeCache::default() };
        let assets = AssetStore { bakes: Arc::new(bakes), ..AssetStore::default() };
        let (mut run, notices) = Run::open_with(link, assets.clone());
        run.finish_making();
        Self { run, assets, watch: Watch::default(), notices, messages: Vec::new() }
    }

    pub fn open(&mut self, link: &str) {
        let notices;
        self.run.release();
        (self.run, notices) = Run::open_with(link, self.assets.clone());
        self.notices.extend(notices);
    }

    /// This run again from step 0, with its recording and its file. It costs as much memory as this one.
    pub fn replay(&self) -> Self {
        self.with_run(self.run.replay())
    }

    /// Another run, which has this one's file at hand.
    pub fn beside(&self, link: &str) -> Self {
        let mut run = Run::open_with(link, self.assets.clone()).0;
        run.finish_making();
        self.with_run(run)
    }

    fn with_run(&self, run: Run) -> Self {
        Self {
            run,
            assets: self.assets.clone(),
            watch: Watch::default(),
            notices: Vec::new(),
            messages: Vec::new(),
        }
    }

    /// Has the file that `readFiles` gave at hand for links that name it, and opens nothing.
    #[wasm_bindgen(js_name = holdAsset)]
    pub fn hold_asset(&mut self, bytes: &[u8]) {
        self.assets.asset = Opened::from_bytes(bytes).asset;
    }

    #[wasm_bindgen(js_name = dropAsset)]
    pub fn drop_asset(&mut self) {
        self.assets.asset = None;
    }

    /// Opens a link, and keeps the page's names that it does not set.
    #[wasm_bindgen(js_name = openScene)]
    pub fn open_scene(&mut self, link: &str) {
        let options = self.run.page_options().clone();
        self.open(link);
        self.run.page_options_mut().fill_from(&options);
    }

    /// Sets one of the link's names for the page. Empty text takes it out.
    pub fn frame(&mut self, name: &str, text: &str) {
        self.notices.extend(self.run.page_options_mut().set(name, text));
    }

    /// Throws if a file of this size would be refused, so that the page need not load it.
    #[wasm_bindgen(js_name = checkFileSize)]
    pub fn check_file_size(name: &str, bytes: f64) -> Result<(), Message> {
        Ok(check_file_size(name, bytes as u64)?)
    }

    /// Opens a run file, puts the crowd on a scene or plays tracks, from what `readFiles` gave. Says whether there
    /// was a scene, which is then kept.
    #[wasm_bindgen(js_name = openAsset)]
    pub fn open_asset(&mut self, bytes: &[u8]) -> bool {
        let opened = Opened::from_bytes(bytes);
        self.assets.asset = opened.asset.clone().or(self.assets.asset.take());
        match (&opened.link, &opened.asset) {
            (Some(link), _) => self.open(link),
            (None, Some(asset)) if !self.run.use_map(asset.clone()) => {
                self.open_scene(if asset.tracks().is_some() {
                    "scene=flock&model=tracks"
                } else {
                    "scene=crowd&plan=map"
                })
            }
            _ => {}
        }
        self.messages.extend(opened.warnings.into_iter().map(Message::from));
        opened.asset.is_some()
    }

    #[wasm_bindgen(js_name = runFile)]
    pub fn run_file(&self, replay: bool) -> String {
        self.run.run_file(if replay { Share::Replay } else { Share::Settings })
    }

    /// What the user should be told since this was last called.
    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices(&mut self) -> Result<Vec<Ts<Message>>, JsError> {
        let notices = self.notices.drain(..).map(|warning| warning.message);
        notices.chain(self.messages.drain(..)).map(|message| to_js(&message)).collect()
    }

    /// A message as the command line and the scripting interfaces give it.
    pub fn english(message: Ts<Message>) -> Result<String, JsError> {
        Ok(serde_wasm_bindgen::from_value::<Message>(message.into())?.to_string())
    }

    /// Whether the run has started from step 0 since this was last called.
    #[wasm_bindgen(js_name = takeRestarted)]
    pub fn take_restarted(&mut self) -> bool {
        self.run.take_restarted()
    }

    #[wasm_bindgen(js_name = lockStopsSet)]
    pub fn lock_stops_set(&self, name: &str, value: &str) -> bool {
        self.run.lock_stops_set(name, value)
    }

    #[wasm_bindgen(js_name = lockStopsScene)]
    pub fn lock_stops_scene(&self, link: &str) -> bool {
        self.run.lock_stops_link(link)
    }

    /// A run file is another link altogether, with locks of its own.
    #[wasm_bindgen(js_name = lockStopsAsset)]
    pub fn lock_stops_asset(&self, bytes: &[u8]) -> bool {
        let opened = (!self.run.locked().is_empty()).then(|| Opened::from_bytes(bytes));
        matches!(opened, Some(Opened { link: None, asset: Some(asset), .. }) if self.run.lock_stops_file(&asset))
    }

    pub fn describe(&self) -> Result<Ts<Description>, JsError> {
        to_js(&Description::of(&self.run))
    }

    /// The setter for every parameter and attachment.
    pub fn set(&mut self, name: &str, value: &str) {
        self.notices.extend(self.run.set_text(name, value));
    }

    #[wasm_bindgen(unchecked_return_type = "Value | undefined")]
    pub fn get(&self, name: &str) -> Result<JsValue, JsError> {
        if self.run.info().text_kind(name).is_some() {
            return Ok(self.run.attachment(name).unwrap_or_default().into());
        }
        Ok(serde_wasm_bindgen::to_value(&self.run.get(name))?)
    }

    pub fn act(&mut self, action: &str) {
        self.notices.extend(self.run.act_on_marks(action));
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

    /// Whether the scene is still being made, and so has nothing to show or measure.
    #[wasm_bindgen(getter, js_name = isMaking)]
    pub fn is_making(&self) -> bool {
        self.run.is_making()
    }

    /// Goes on making it for about `operations` of work, and says whether it is made. `advance` does so too.
    pub fn make(&mut self, operations: f64) -> bool {
        self.run.make(&mut Budget::new(operations as u64))
    }

    /// Takes up to `steps` steps within about `operations` of work, and gives the number completed.
    pub fn advance(&mut self, steps: f64, operations: f64) -> f64 {
        let was_open = self.run.agrees().is_none();
        let done = self.run.advance(steps as u64, operations as u64);
        self.notices.extend(self.run.divergence().filter(|_| was_open).map(Warning::from));
        done as f64
    }

    /// Call often while playing. It makes going back quick, within a bound on memory.
    #[wasm_bindgen(js_name = keepSnapshot)]
    pub fn keep_snapshot(&mut self) {
        self.run.keep_snapshot(super::heap::bytes_in_use);
    }

    /// Jumps to `step` or to one before it, from which `advance` gets there.
    pub fn seek(&mut self, step: f64) {
        self.run.seek(step as u64);
    }

    /// The last step that was reached. It lies ahead after a rewind, until something is changed.
    #[wasm_bindgen(getter)]
    pub fn farthest(&self) -> f64 {
        self.run.farthest() as f64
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

    /// An array of the scene, with no copy. It holds only until the next call that is not a view.
    #[allow(unsafe_code)]
    #[wasm_bindgen(unchecked_return_type = "Float32Array | Uint32Array | Uint8Array | undefined")]
    pub fn view(&self, #[wasm_bindgen(unchecked_param_type = "ViewName")] name: &str) -> JsValue {
        // SAFETY: making a view allocates nothing, and the page only reads views, and takes them
        // afresh for each frame.
        unsafe {
            match self.watch.view(name).or_else(|| self.run.scene().view(name)) {
                Some(View::Floats(floats)) => Float32Array::view(floats).into(),
                Some(View::Words(words)) => Uint32Array::view(words).into(),
                Some(View::Bytes(bytes)) => Uint8Array::view(bytes).into(),
                None => JsValue::UNDEFINED,
            }
        }
    }
}
