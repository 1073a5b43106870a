//! The names that the page may use, from which scripts/names.js writes their types.

use crate::scene::View;
use crate::scenes::SCENES;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = viewNames)]
pub fn view_names() -> Vec<String> {
    let own = SCENES.iter().flat_map(|scene| scene.views.iter().copied());
    own.chain(View::MOTION).chain([super::search::VIEW]).map(String::from).collect()
}

#[wasm_bindgen(js_name = attachmentNames)]
pub fn attachment_names() -> Vec<String> {
    SCENES.iter().flat_map(|scene| scene.attachments).map(|kind| kind.name.into()).collect()
}
