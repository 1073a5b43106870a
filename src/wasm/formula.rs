//! Checking a formula while it is being written.

use super::playground::Playground;
use super::to_js;
use crate::flock::Formula;
use crate::message::Message;
use crate::notice::{Notice, Warning};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// `from` and `to` count characters, from zero.
#[derive(Serialize, Tsify)]
pub struct FormulaFault {
    from: usize,
    to: usize,
    message: Message,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(js_name = checkFormula)]
    pub fn check_formula(text: &str) -> Result<Option<Ts<FormulaFault>>, JsError> {
        let Err(Warning { notice, message }) = Formula::read(text) else { return Ok(None) };
        let Notice::BadFormula { at, length, .. } = *notice else { return Ok(None) };
        to_js(&FormulaFault { from: at - 1, to: at - 1 + length, message }).map(Some)
    }
}
