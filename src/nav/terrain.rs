//! A walk graph, together with the scene that it was made from.

use super::bake::{Baked, nothing_walkable};
use super::graph::Graph;
use super::model::{Frame, Model};
use super::sort::sorted_by;
use crate::message::Message;
use glam::{Vec2, Vec3Swizzles};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Storeys are at least this far apart, in metres.
const STOREY: f32 = 2.0;
const MOST_STOREYS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    Ready,
    /// The graph is empty until a worker delivers the bake that has this key.
    Waiting(u64),
    Failed {
        file: String,
        cause: Message,
    },
}

#[derive(Debug)]
pub(crate) struct Terrain {
    /// Tells the page that this is another terrain than the one it has drawn.
    pub serial: u32,
    pub graph: Graph,
    /// x, y, z and the reason, for each span that is not walkable.
    pub flaws: Vec<[f32; 4]>,
    /// `None` for a flat floor, which is drawn as a plan.
    pub model: Option<Arc<Model>>,
    pub frame: Frame,
    /// Width and depth.
    pub extent: Vec2,
    /// The lowest and highest point to be shown.
    pub heights: [f32; 2],
    /// The heights at which much of the floor lies, from the lowest up.
    pub storeys: Vec<f32>,
    pub status: Status,
}

impl Terrain {
    pub fn flat(graph: Graph, frame: Frame) -> Self {
        let extent = graph.size().as_vec2() * graph.spacing();
        let (flaws, storeys, status) = (Vec::new(), Vec::new(), Status::Ready);
        static MADE: AtomicU32 = AtomicU32::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Self { serial, graph, flaws, model: None, frame, extent, heights: [0.0; 2], storeys, status }
    }

    /// For a file that cannot be baked at all.
    pub fn failed(file: &str, cause: Message) -> Self {
        Self {
            status: Status::Failed { file: file.into(), cause },
            ..Self::flat(Graph::empty(), Frame::default())
        }
    }

    /// For a graph that came without its scene.
    pub fn loaded(graph: Graph, frame: Frame) -> Self {
        let model = Arc::new(Model::from_graph(&graph, frame));
        Self {
            storeys: storeys(&graph),
            heights: model.heights(),
            model: Some(model),
            ..Self::flat(graph, frame)
        }
    }

    pub(super) fn unbaked(model: Arc<Model>, status: Status) -> Self {
        // Bounded, so that a scene which is far too large can still be shown while its scale is put right.
        let extent = model.bounds()[1].xz().clamp(Vec2::splat(0.001), Vec2::splat(1e9));
        let empty = Self::flat(Graph::empty(), model.frame);
        Self { extent, heights: model.heights(), model: Some(model), status, ..empty }
    }

    pub(super) fn baked(
        name: &str,
        model: Arc<Model>,
        is_picture: bool,
        outcome: Result<Baked, Message>,
    ) -> Self {
        let failed = |cause| Status::Failed { file: name.into(), cause };
        let baked = match outcome {
            Ok(baked) => baked,
            Err(cause) => return Self::unbaked(model, failed(cause)),
        };
        let status = if baked.graph.len() == 0 {
            failed(nothing_walkable(&model, &baked.flaws, is_picture))
        } else {
            Status::Ready
        };
        let Baked { graph, flaws } = baked;
        Self { storeys: storeys(&graph), graph, flaws, ..Self::unbaked(model, status) }
    }

    /// For each storey, the heights between which the scene is cut to show it alone.
    pub fn cuts(&self) -> Vec<[f32; 2]> {
        let top = |index: usize| match self.storeys.get(index + 1) {
            Some(next) => next - 0.45,
            None => self.storeys[index] + STOREY,
        };
        let bottom = |index: usize| index.checked_sub(1).map_or(self.heights[0] - 1.0, top);
        (0..self.storeys.len()).map(|index| [bottom(index), top(index)]).collect()
    }
}

/// The commonest heights in the larger regions, which leaves out the tops of walls and tables.
fn storeys(graph: &Graph) -> Vec<f32> {
    let sizes = graph.region_sizes();
    // A prime stride keeps the sample out of step with the floors of a column.
    let sample = graph.nodes().step_by(if graph.len() > 50_000 { 13 } else { 1 });
    let sample = sample.filter(|&node| sizes[graph.region(node) as usize] >= sizes[0] / 8);
    let heights = sorted_by(sample.map(|node| (graph.height(node) * 5.0).round() / 5.0), f64::from);
    let bands =
        sorted_by(heights.chunk_by(f32::eq).map(|band| (band[0], band.len())), |(_, count)| -(count as f64));
    let mut storeys: Vec<f32> = Vec::new();
    for &(height, _) in bands.iter().take_while(|(_, count)| *count >= bands[0].1 / 25) {
        if storeys.len() < MOST_STOREYS && storeys.iter().all(|other| (other - height).abs() >= STOREY) {
            storeys.push(height);
        }
    }
    sorted_by(storeys, f64::from)
}
