//! Tracing a picture of a plan, for the view that shows what will be wall.

use super::playground::Playground;
use crate::files::{Asset, Content, Opened, Picture, Traced, Tracing};
use crate::message::Message;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Tracer {
    asset: Arc<Asset>,
    /// The last tracing without its strokes, which are quick to draw again.
    base: Option<(Tracing, Traced)>,
}

#[wasm_bindgen]
impl Tracer {
    /// From what `readFiles` gave, if that is a picture. Within a run file it is not one.
    pub fn of(bytes: &[u8]) -> Option<Tracer> {
        let asset = Opened::is_picture(bytes).then(|| Opened::from_bytes(bytes).asset)??;
        Some(Self { asset, base: None })
    }

    /// The least, the greatest and the usual value of one of the crowd's parameters, whatever scene is open.
    pub fn range(name: &str) -> Vec<f64> {
        let named = crate::crowd::INFO.params.iter().filter(|param| param.name == name);
        named.flat_map(|param| [param.min, param.max, param.default]).collect()
    }

    /// The hash by which a link names it.
    #[wasm_bindgen(getter)]
    pub fn id(&self) -> String {
        format!("{:016x}", self.asset.id)
    }

    #[wasm_bindgen(getter)]
    pub fn size(&self) -> Vec<u32> {
        picture(&self.asset).size.into()
    }

    pub fn greys(&self) -> Vec<u8> {
        picture(&self.asset).greys.clone()
    }

    /// A `PlanPixel` for each pixel. Throws if the tracing is faulty.
    pub fn trace(&mut self, text: &str) -> Result<Vec<u8>, Message> {
        let (picture, mut tracing) = (picture(&self.asset), Tracing::read(text)?);
        let strokes = std::mem::take(&mut tracing.strokes);
        self.base.take_if(|(own, _)| *own != tracing);
        let mut traced =
            self.base.get_or_insert_with(|| (tracing.clone(), picture.trace(&tracing))).1.clone();
        traced.draw(picture.size[0] as usize, &strokes);
        Ok(traced.pixels.into_iter().map(|pixel| pixel as u8).collect())
    }

    /// The `threshold`, `invert` and `thin` of the last tracing, whether given or chosen.
    pub fn choices(&self) -> Vec<u8> {
        self.base.iter().flat_map(|(_, own)| [own.threshold, own.invert.into(), own.thin]).collect()
    }
}

#[wasm_bindgen]
impl Playground {
    /// The file at hand as `readFiles` would give it alone, though it may have come in a run file.
    #[wasm_bindgen(js_name = ownAsset)]
    pub fn own_asset(&self) -> Vec<u8> {
        Opened { link: None, asset: self.assets.asset.clone(), warnings: Vec::new() }.to_bytes()
    }
}

fn picture(asset: &Asset) -> &Picture {
    let Content::Picture(picture) = &asset.content else { unreachable!("a tracer is made of a picture") };
    picture
}
