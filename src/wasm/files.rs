//! Reading files, which the page leaves to a worker.

use crate::files::Asset;
use crate::message::Message;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// Gives what `Playground.openAsset` takes. Throws if a file is broken.
#[wasm_bindgen(js_name = readFiles)]
pub fn read_files(names: Vec<String>, contents: Vec<Uint8Array>) -> Result<Vec<u8>, Message> {
    Ok(Asset::open(names.into_iter().zip(contents.iter().map(Uint8Array::to_vec)).collect())?.to_bytes())
}
