//! Runs that the page has left, and can come back to.

use super::playground::Playground;
use crate::run::Kept;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct KeptRun(Kept);

#[wasm_bindgen]
impl KeptRun {
    /// The link of its settings and marks.
    #[wasm_bindgen(getter)]
    pub fn address(&self) -> String {
        self.0.address.clone()
    }
}

#[wasm_bindgen]
impl Playground {
    pub fn keep(&mut self) -> KeptRun {
        KeptRun(self.run.keep())
    }

    /// The run as it was before a change took away some of its recording or its marks.
    #[wasm_bindgen(js_name = takeLost)]
    pub fn take_lost(&mut self) -> Option<KeptRun> {
        self.run.take_lost().map(KeptRun)
    }

    /// Goes on from where that run was, or else opens its address. This uses `kept` up.
    pub fn restore(&mut self, kept: KeptRun) {
        let KeptRun(kept) = kept;
        match kept.copy {
            Some(run) => self.run = *run,
            None => self.open(&kept.address),
        }
    }
}
