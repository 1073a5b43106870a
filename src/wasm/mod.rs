//! The only boundary with JavaScript.

mod class;
mod crowd;
mod description;
mod files;
mod flock;
mod formula;
mod gpu;
mod grid;
mod heap;
mod kept;
mod lab;
mod lesson;
mod names;
mod plan;
mod playground;
mod program;
mod retrace;
mod search;
mod snow;
mod terrain;
mod threads;
mod tracks;

use crate::message::Message;
use wasm_bindgen::prelude::*;

/// Without this a panic reaches the page as a bare "unreachable".
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

fn to_js<T: serde::Serialize + tsify::Tsify>(value: &T) -> Result<tsify::Ts<T>, JsError> {
    Ok(tsify::Ts::new_unchecked(serde_wasm_bindgen::to_value(value)?))
}

/// A thrown message is an `Error` in English, whose `cause` the page words in its own language.
impl From<Message> for JsValue {
    fn from(message: Message) -> Self {
        let error = js_sys::Error::new(&message.to_string());
        error.set_cause(&serde_wasm_bindgen::to_value(&message).unwrap_or_default());
        error.into()
    }
}
