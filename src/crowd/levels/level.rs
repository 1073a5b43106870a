//! The level that the crowd walks in: a plan, a built-in model, or a file.

use super::building::Building;
use super::marks::DrawnMarks;
use super::plans::{Fixture, PlanBuilder};
use super::scenario::{Scenario, Segment, Trip, Zone, nodes_in};
use super::{meshes, plans};
use crate::crowd::constants::RADIUS;
use crate::crowd::settings::Settings;
use crate::files::{Asset, AssetStore, Content, Tracing, check_detail};
use crate::nav::{BakeOptions, Frame, Graph, GridMap, Model, Node, Rect, Terrain, Walls};
use crate::scene::{Shape, Stage};
use crate::space::{mix, unit_at};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::PI;
use std::sync::Arc;

/// A target looks this far for a node on its own floor, in metres.
const TARGET_REACH: f32 = 2.0;
/// A passage's walls are looked for this far to each side, in metres.
const WIDEST_PASSAGE: f32 = 12.0;
const MOST_START_REGIONS: usize = 8;
/// How far someone's middle may leave the nodes and links of a baked graph, in metres.
const SLACK: f32 = 0.04;

/// What keeps people out of the walls.
#[derive(Debug)]
pub(crate) enum Bounds {
    Walls(Walls),
    /// A map's cells are open from edge to edge, and a body fits in one.
    Cells,
    /// A baked node already has room for a body.
    Links,
}

#[derive(Debug)]
pub(crate) struct Level {
    pub terrain: Arc<Terrain>,
    pub scenario: Scenario,
    pub drawn: DrawnMarks,
    pub asset: Option<Arc<Asset>>,
    /// The regions that people start in, where nothing else is said.
    start_regions: Vec<u32>,
    /// In a picture or a model, from revision 2 on.
    building: Option<Building>,
    /// The cells of a picture, as traced.
    traced: Option<Arc<GridMap>>,
    pub bounds: Bounds,
    /// What is left of a built-in plan.
    pub fixtures: Vec<Fixture>,
    /// Of the arithmetic that the link asks for.
    pub revision: u64,
    shapes: Vec<Shape>,
}

/// Stands for all that a terrain is made from.
fn key(source: u64, numbers: &[f64]) -> u64 {
    numbers.iter().fold(mix(source), |key, number| mix(key ^ number.to_bits()))
}

fn bake_key(source: u64, numbers: &[f64], options: &BakeOptions) -> u64 {
    let BakeOptions { spacing, body_height, body_width, step_height, slope, revision } = *options;
    key(
        key(mix(source) ^ revision, numbers),
        &[spacing, body_height, body_width, step_height, slope].map(f64::from),
    )
}

fn terrain_of(
    asset: &Asset,
    tracing: Option<&Tracing>,
    settings: &Settings,
    assets: &AssetStore,
    revision: u64,
) -> Arc<Terrain> {
    let (bakes, options) = (&assets.bakes, BakeOptions { revision, ..settings.bake_options() });
    match &asset.content {
        Content::Map(map) => {
            let side = settings.cell_size;
            bakes.keep(key(asset.id, &[side.into()]), || {
                Terrain::flat(Graph::from_map(map, side), Frame::of_cells(side))
            })
        }
        Content::Graph(graph, origin) => {
            let key = key(asset.id, &origin.to_array());
            bakes.keep(key, || Terrain::loaded(graph.clone(), Frame { origin: *origin, ..Frame::default() }))
        }
        Content::Picture(picture) => {
            let (walls, side) = (picture.walls(tracing), settings.picture_width / picture.size[0] as f32);
            let key = bake_key(mix(walls.id()), &[side.into()], &options);
            match check_detail(&walls) {
                Ok(()) => bakes.bake(key, asset.name(), options, true, || Model::from_picture(&walls, side)),
                Err(cause) => bakes.keep(key, || Terrain::failed(asset.name(), cause)),
            }
        }
        Content::Tracks(_) => unreachable!("a run lets go of a file of another kind"),
        Content::Mesh(mesh) => {
            let key = bake_key(asset.bake_id(), &[settings.scale, f64::from(settings.up as u8)], &options);
            bakes.bake(key, asset.name(), options, false, || {
                let model = Model::from_mesh(mesh, settings.scale, settings.up);
                if revision >= 2 { model.with_floors_righted(mesh) } else { model }
            })
        }
    }
}

impl Level {
    pub fn new(
        settings: &Settings,
        drawn: DrawnMarks,
        targets: &[Vec3],
        assets: &AssetStore,
        revision: u64,
        tracing: Option<Arc<Tracing>>,
    ) -> Self {
        let tracing = tracing.or_else(|| (revision >= 2).then(Arc::default));
        let asset = assets.asset.clone().filter(|_| settings.uses_file());
        let mut fixtures = Vec::new();
        let (terrain, mut scenario, bounds, shapes) = if let Some(asset) = &asset {
            let bounds = if asset.grid().is_some() { Bounds::Cells } else { Bounds::Links };
            (
                terrain_of(asset, tracing.as_deref(), settings, assets, revision),
                Scenario { trips: vec![Trip::default()], ..Scenario::default() },
                bounds,
                Vec::new(),
            )
        } else if let Some(built) = meshes::build(settings.plan) {
            let (options, name) = (settings.bake_options(), settings.plan_name());
            let terrain = assets.bakes.bake(
                bake_key(settings.plan as u64, &[], &options),
                name,
                options,
                false,
                || built.model,
            );
            (terrain, built.scenario, Bounds::Links, Vec::new())
        } else {
            let PlanBuilder { plan, spacing, scenario, shapes, fixtures: left } =
                plans::build(settings).edited(&drawn, revision);
            fixtures = left;
            let walls = plan.walls();
            (
                Arc::new(Terrain::flat(plan.bake(&walls, RADIUS, spacing), Frame::default())),
                scenario,
                Bounds::Walls(walls),
                shapes,
            )
        };
        let (traced, building) = match asset.as_ref().map(|asset| &asset.content) {
            Some(Content::Picture(picture)) => {
                let walls = picture.walls(tracing.as_deref());
                let building = tracing.and_then(|_| Building::find(&terrain, Some(&walls)));
                (Some(walls), building)
            }
            Some(Content::Mesh(_)) if revision >= 2 => (None, Building::find(&terrain, None)),
            _ => (None, None),
        };
        for trip in &mut scenario.trips {
            trip.exits.extend(building.iter().filter(|_| drawn.exits.is_empty()).flat_map(|own| &own.exits));
            trip.exits.extend(&drawn.exits);
            if !drawn.starts.is_empty() {
                trip.starts.clone_from(&drawn.starts);
            }
        }
        let mut level = Self {
            terrain,
            scenario,
            drawn,
            asset,
            start_regions: Vec::new(),
            building,
            traced,
            bounds,
            fixtures,
            revision,
            shapes,
        };
        level.start_regions = level.choose_start_regions(targets);
        level
    }

    /// Those of a building's rooms. On open ground, the large regions that hold a goal; with no goal, the
    /// largest, and any large one that has more than one level, which leaves out flat roofs.
    fn choose_start_regions(&self, targets: &[Vec3]) -> Vec<u32> {
        if let Some(building) = &self.building {
            return building.regions.clone();
        }
        let (graph, sizes) = (self.graph(), self.graph().region_sizes());
        let large =
            sizes.iter().take_while(|&&size| size >= sizes[0].div_ceil(3)).count().min(MOST_START_REGIONS)
                as u32;
        let goals: Vec<Node> = match targets {
            [] => nodes_in(&self.drawn.exits, graph).collect(),
            _ => self.targets(targets).unwrap_or_default(),
        };
        let is_start = |&region: &u32| {
            if !goals.is_empty() {
                return goals.iter().any(|&goal| graph.region(goal) == region);
            }
            let heights =
                || graph.nodes().filter(|&node| graph.region(node) == region).map(|node| graph.height(node));
            region == 0 || heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min) > 1.0
        };
        let start_regions: Vec<u32> = (0..large).filter(|_| self.asset.is_some()).filter(is_start).collect();
        if start_regions.is_empty() { vec![0] } else { start_regions }
    }

    /// Whether people may start here, where no start area is given.
    pub fn is_start(&self, node: Node) -> bool {
        match &self.building {
            Some(building) if !building.exits.is_empty() => building.is_in_a_room(node),
            _ => self.start_regions.contains(&self.graph().region(node)),
        }
    }

    /// Whether it is a building in the open that has no way out.
    pub fn is_sealed(&self) -> bool {
        self.building.as_ref().is_some_and(|building| building.exits.is_empty() && building.has_outdoors)
    }

    /// Each exit that the user sees, once. An endless stretch has its own only to give it a direction.
    pub fn exits(&self) -> Vec<Zone> {
        let mut exits: Vec<Zone> = Vec::new();
        for exit in self.scenario.trips.iter().flat_map(|trip| &trip.exits) {
            if !exits.contains(exit) && (self.scenario.period.is_none() || self.drawn.exits.contains(exit)) {
                exits.push(*exit);
            }
        }
        exits
    }

    /// Where people leave by these exits. Of a building's own, only the part that is outdoors counts.
    pub fn exit_nodes(&self, exits: &[Zone]) -> Vec<Node> {
        let building = self.building.as_ref().filter(|_| self.drawn.exits.is_empty());
        nodes_in(exits, self.graph())
            .filter(|&node| building.is_none_or(|own| own.is_outdoors(node)))
            .collect()
    }

    pub fn graph(&self) -> &Graph {
        &self.terrain.graph
    }

    /// The nodes that everyone makes for in place of the exits: those of the user's targets or, on
    /// a floor with no exit, the middle of the top level of each region that people start in.
    pub fn targets(&self, placed: &[Vec3]) -> Option<Vec<Node>> {
        let graph = self.graph();
        if !placed.is_empty() {
            return Some(placed.iter().filter_map(|&point| self.locate(point)).collect());
        }
        let middle = |&region: &u32| {
            let own = || graph.nodes().filter(move |&node| graph.region(node) == region);
            let places = || own().map(|node| graph.position(node));
            let middle = (places().fold(Vec2::MAX, Vec2::min) + places().fold(Vec2::MIN, Vec2::max)) / 2.0;
            let has_room =
                |&node: &Node| matches!(self.bounds, Bounds::Cells) || graph.clearance(node) >= 1.0;
            let top = own().filter(has_room).map(|node| graph.height(node)).fold(f32::MIN, f32::max);
            let on_top = own().filter(has_room).filter(|&node| graph.height(node) > top - 0.3);
            graph.nearest_of(on_top, middle).or_else(|| graph.nearest_of(own(), middle))
        };
        self.scenario.trips[0]
            .exits
            .is_empty()
            .then(|| self.start_regions.iter().filter_map(middle).collect())
    }

    /// Where someone on `node` at `from` ends up when they try for `to`, and on which node.
    pub fn step(&self, node: Node, from: Vec2, to: Vec2) -> (Vec2, Node) {
        let graph = self.graph();
        if graph.open_reach(node) > from.distance(to) + graph.spacing() {
            return (to, graph.leap(node, to));
        }
        match &self.bounds {
            Bounds::Walls(walls) => {
                let place = walls.slide(from, to, RADIUS);
                let reached = [0.0, graph.spacing()]
                    .into_iter()
                    .find_map(|reach| graph.locate(place.extend(0.0).xzy(), reach));
                (place, reached.filter(|&reached| graph.connected(node, reached)).unwrap_or(node))
            }
            Bounds::Cells => graph.slide(node, from, to, RADIUS),
            Bounds::Links => {
                graph.slide(node, from, to, (graph.spacing() / 2.0 - SLACK).max(graph.spacing() / 8.0))
            }
        }
    }

    /// The shortest way across the passage that a point is in, from wall to wall.
    pub fn across(&self, point: Vec3) -> Option<Segment> {
        let graph = self.graph();
        let start = self.locate(point)?;
        let beyond = RADIUS + graph.spacing() / 2.0;
        let segment = |(turn, shift): (u8, f32)| {
            let along = unit_at(f32::from(turn) * PI / 12.0);
            let (middle, _) = graph.trace(start, graph.position(start) + along.perp() * shift);
            let place = graph.position(middle);
            let end = |side: f32| {
                let (last, is_open) = graph.trace(middle, place + along * side * WIDEST_PASSAGE);
                let reach = (graph.position(last) - place).dot(along) + side * beyond;
                (!is_open).then_some(place + along * reach)
            };
            Some(Segment { ends: [end(-1.0)?, end(1.0)?], height: graph.height(middle) })
        };
        // Walls mostly run along an axis, so a slanting way must be clearly shorter to win.
        let cost = |&((turn, shift), segment): &((u8, f32), Segment)| {
            (segment.length() * if turn % 6 == 0 { 1.0 } else { 1.15 } + 0.05 * shift.abs()).to_bits()
        };
        let tries = (0..12).flat_map(|turn| (-6..=6).map(move |shift| (turn, 0.1 * shift as f32)));
        tries.filter_map(|way| Some((way, segment(way)?))).min_by_key(cost).map(|(_, segment)| segment)
    }

    /// Whether a node is in a building. Where none can be told, no node is.
    pub fn is_indoors(&self, node: Node) -> bool {
        if let Some(building) = &self.building {
            return !building.is_outdoors(node);
        }
        let holds = |floor: &Shape| {
            Rect { min: floor.corners[0].into(), max: floor.corners[2].into() }
                .contains(self.graph().position(node))
        };
        self.shapes.iter().filter(|shape| shape.role == "floor").any(holds)
    }

    /// The node that a user's point stands for.
    pub fn locate(&self, point: Vec3) -> Option<Node> {
        let graph = self.graph();
        match self.terrain.model {
            Some(_) => graph.locate(point, TARGET_REACH.max(graph.spacing())),
            None => [graph.spacing(), TARGET_REACH, 1e6]
                .into_iter()
                .find_map(|reach| graph.locate(point.with_y(0.0), reach)),
        }
    }

    pub fn stage(&self) -> Stage {
        let cells = self.bitmap().map(GridMap::size);
        Stage {
            size: self.extent().extend(0.0).into(),
            shapes: self.shapes.clone(),
            cells,
            ..Stage::default()
        }
    }

    /// A picture's dark border belongs to it, though no triangle lies there.
    fn extent(&self) -> Vec2 {
        let whole =
            |bitmap: &GridMap| glam::UVec2::from(bitmap.size()).as_vec2() * self.terrain.frame.scale as f32;
        self.bitmap().map_or(self.terrain.extent, whole)
    }

    pub fn bitmap(&self) -> Option<&GridMap> {
        self.traced.as_deref().or(self.asset.as_ref()?.grid())
    }
}
