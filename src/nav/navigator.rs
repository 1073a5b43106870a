//! Routes, in the coordinates of the file that a scene came from.

use super::graph::{Graph, Node};
use super::route::{RouteOptions, Search};
use super::terrain::Terrain;
use crate::space::Budget;
use glam::{DVec3, Vec3};
use std::borrow::Cow;
use std::sync::Arc;

/// A point belongs to a node this near it, in metres, or within a cell if that is more.
const REACH: f32 = 1.0;

/// A run's walk graph, with its settings for searches. See [`crate::Run::navigator`].
#[derive(Clone, Debug)]
pub struct Navigator {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) options: RouteOptions,
    /// Where the user has put the start and the goal of the search on show.
    pub(crate) ends: [Option<Vec3>; 2],
    /// The nodes that closed doors and dropped walls stand on.
    pub(crate) shut: Vec<Node>,
}

/// A route, in the file's own coordinates and units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Way {
    pub length: f64,
    pub waypoints: Vec<[f64; 3]>,
    /// How many nodes the search expanded.
    pub expanded: usize,
}

/// Why there is no route. It is known without a search.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWay {
    #[error("there is no walkable floor within 1 m of the start")]
    Start,
    #[error("there is no walkable floor within 1 m of the goal")]
    Goal,
    #[error("the start and the goal are in regions that do not connect")]
    Apart,
}

pub(super) fn nodes_at(graph: &Graph, [from, to]: [Vec3; 2]) -> Result<[Node; 2], NoWay> {
    let locate = |point| graph.locate(point, REACH.max(graph.spacing()));
    let ends = [locate(from).ok_or(NoWay::Start)?, locate(to).ok_or(NoWay::Goal)?];
    if graph.connected(ends[0], ends[1]) { Ok(ends) } else { Err(NoWay::Apart) }
}

impl Navigator {
    pub fn nodes(&self) -> usize {
        self.terrain.graph.len()
    }

    pub fn regions(&self) -> usize {
        self.terrain.graph.region_sizes().len()
    }

    /// In metres.
    pub fn spacing(&self) -> f32 {
        self.terrain.graph.spacing()
    }

    /// The graph that searches run on.
    pub(crate) fn open_graph(&self) -> Cow<'_, Graph> {
        let graph = &self.terrain.graph;
        if self.shut.is_empty() { Cow::Borrowed(graph) } else { Cow::Owned(graph.isolating(&self.shut)) }
    }

    /// The route between the nodes nearest to two points. On a grid or a picture, y is 0 and z is the row.
    pub fn find(&self, from: [f64; 3], to: [f64; 3]) -> Result<Way, NoWay> {
        let (graph, frame) = (&*self.open_graph(), &self.terrain.frame);
        let ends = nodes_at(graph, [from, to].map(|point| frame.file_to_world(point.into())))?;
        let mut search = Search::new(graph, ends, self.options);
        search.run(graph, usize::MAX, &mut Budget::unlimited());
        let points: Vec<DVec3> =
            search.route(graph).into_iter().map(|point| frame.world_to_file(point)).collect();
        Ok(Way {
            length: points.windows(2).fold(0.0, |length, leg| length + leg[0].distance(leg[1])),
            waypoints: points.into_iter().map(DVec3::into).collect(),
            expanded: search.expanded(),
        })
    }
}
