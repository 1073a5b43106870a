//! The walk graph, for the page: what to say of it, how to draw it, and baking it in a worker.

use super::playground::Playground;
use crate::files::{FileError, check_file_size};
use crate::message::{Message, message};
use crate::nav::{Graph, Status, Terrain};
use crate::run::Run;
use glam::Vec3;
use js_sys::{Function, Uint32Array};
use serde::Serialize;
use std::sync::Arc;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// No node takes fewer bytes of XML than this on average, unless it has hardly any links.
const XML_BYTES_A_NODE: u64 = 250;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(super) struct TerrainInfo {
    serial: u32,
    /// The name of the file that it came from.
    file: Option<String>,
    /// The key of the bake that the run is waiting for.
    waits_for: Option<String>,
    /// Why there is no graph.
    problem: Option<Message>,
    has_model: bool,
    heights: [f32; 2],
    /// For each storey, the heights between which it is shown.
    cuts: Vec<[f32; 2]>,
    nodes: usize,
    regions: usize,
    /// How many spans were turned down for each `Flaw`.
    flaws: [usize; 4],
    spacing: f32,
    columns: i32,
    rows: i32,
}

impl TerrainInfo {
    pub fn of(run: &Run) -> Option<Self> {
        let terrain = run.scene().navigator()?.terrain;
        let (graph, mut flaws) = (&terrain.graph, [0; 4]);
        terrain.flaws.iter().for_each(|span| flaws[span[3] as usize] += 1);
        Some(Self {
            serial: terrain.serial,
            file: run.asset().map(|asset| asset.name().into()),
            waits_for: if let Status::Waiting(key) = terrain.status { Some(key.to_string()) } else { None },
            problem: match &terrain.status {
                Status::Failed { file, cause } => Some(FileError::new(file, None, cause.clone()).into()),
                _ => None,
            },
            has_model: terrain.model.is_some(),
            heights: terrain.heights,
            cuts: terrain.cuts(),
            nodes: graph.len(),
            regions: graph.region_sizes().len(),
            flaws,
            spacing: graph.spacing(),
            columns: graph.size().x,
            rows: graph.size().y,
        })
    }
}

impl Playground {
    fn terrain(&self) -> Option<Arc<Terrain>> {
        Some(self.run.scene().navigator()?.terrain)
    }

    fn of_graph<T>(&self, list: impl Fn(&Graph) -> Vec<T>) -> Vec<T> {
        self.terrain().map(|terrain| list(&terrain.graph)).unwrap_or_default()
    }
}

#[wasm_bindgen]
impl Playground {
    /// Does the bake that the run is waiting for, and gives the graph or says why there is none.
    #[wasm_bindgen(unchecked_return_type = "Uint32Array | Message")]
    pub fn bake(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] progress: &Function,
    ) -> JsValue {
        match self.assets.bakes.work(&mut |share| drop(progress.call1(&JsValue::NULL, &share.into()))) {
            Ok(words) => Uint32Array::from(&words[..]).into(),
            Err(cause) => serde_wasm_bindgen::to_value(&cause).unwrap_or_default(),
        }
    }

    /// Takes the outcome of `bake`, or the text of what stopped it, and starts the run that was waiting.
    pub fn deliver(
        &mut self,
        key: &str,
        #[wasm_bindgen(unchecked_param_type = "Uint32Array | Message | string")] outcome: JsValue,
    ) {
        let words = outcome.dyn_ref().map(Uint32Array::to_vec);
        let cause = || {
            let cause = outcome.as_string().unwrap_or_default();
            let stopped = message!("bake-stopped", "the bake stopped: {cause}", cause);
            serde_wasm_bindgen::from_value(outcome.clone()).unwrap_or(stopped)
        };
        if key.parse().is_ok_and(|key| self.assets.bakes.deliver(key, words.as_deref().ok_or_else(cause))) {
            self.run.restart();
        }
    }

    /// For each node: x, y, z, and one bit for each link.
    #[wasm_bindgen(js_name = nodePlaces)]
    pub fn node_places(&self) -> Vec<f32> {
        self.of_graph(|graph| {
            let links =
                |node| (0..8).map(|side| u8::from(graph.neighbour(node, side).is_some()) << side).sum::<u8>();
            let place = |node| (graph.point(node), f32::from(links(node)));
            graph.nodes().map(place).flat_map(|(point, links)| [point.x, point.y, point.z, links]).collect()
        })
    }

    /// For each node: the rise of the ground over the run, along x and along z.
    #[wasm_bindgen(js_name = nodeSlopes)]
    pub fn node_slopes(&self) -> Vec<f32> {
        self.of_graph(|graph| {
            let slope = |node, axis: usize| {
                let [ahead, behind] =
                    [0, 1].map(|side| graph.point(graph.neighbour(node, 2 * axis + side).unwrap_or(node)));
                (ahead.y - behind.y) / (ahead - behind)[2 * axis].max(graph.spacing())
            };
            graph.nodes().flat_map(|node| [slope(node, 0), slope(node, 1)]).collect()
        })
    }

    #[wasm_bindgen(js_name = nodeRegions)]
    pub fn node_regions(&self) -> Vec<u32> {
        self.of_graph(|graph| graph.nodes().map(|node| graph.region(node)).collect())
    }

    /// Throws if the file would be too large to be opened again.
    #[wasm_bindgen(js_name = graphXml)]
    pub fn graph_xml(&self) -> Result<Vec<u8>, Message> {
        let mut xml = Vec::new();
        let Some(navigator) = self.run.scene().navigator() else { return Ok(xml) };
        let too_large = |_| {
            message!(
                "xml-too-large",
                "The graph's XML would be past the limit of 64 MB. A wider spacing makes it smaller.",
            )
        };
        check_file_size("", navigator.nodes() as u64 * XML_BYTES_A_NODE).map_err(too_large)?;
        navigator.write_xml(&mut xml).expect("a Vec takes every write");
        check_file_size("", xml.len() as u64).map_err(too_large)?;
        Ok(xml)
    }

    /// Where a ray, given as a point and a direction, first meets the model between two heights.
    pub fn pick(&self, ray: &[f32], low: f32, high: f32) -> Vec<f32> {
        let (&[from, along], _) = ray.as_chunks() else { return Vec::new() };
        let point = self
            .terrain()
            .and_then(|terrain| terrain.model.as_ref()?.pick(from.into(), along.into(), [low, high]));
        point.iter().flat_map(Vec3::to_array).collect()
    }
}
