//! The building in a user's picture or model: its rooms, where people start, and its doors, where they leave.

use super::scenario::Zone;
use crate::nav::{DisjointSets, Enclosure, Graph, GridMap, Node, Rect, Terrain};
use glam::Vec2;

/// Doors are looked for on this many storeys, from the lowest up.
const MOST_STOREYS: usize = 3;
const MOST_DOORS: usize = 200;
/// A smaller building, in square metres, is a cupboard or a nook.
const LEAST_AREA: f32 = 4.0;
/// An exit reaches this many metres round its doorway.
const PORCH: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Room,
    Outdoors,
    /// Such as a roof, a shaft or a niche in the outer wall.
    Other,
}

#[derive(Debug)]
pub(crate) struct Building {
    /// For each node.
    places: Vec<Place>,
    /// Outside each door.
    pub exits: Vec<Zone>,
    /// The regions of its rooms.
    pub regions: Vec<u32>,
    /// Whether there is ground to stand on outside it.
    pub has_outdoors: bool,
}

impl Building {
    /// `None` for open ground, however many walls stand on it.
    pub fn find(terrain: &Terrain, picture: Option<&GridMap>) -> Option<Self> {
        let graph = &terrain.graph;
        if let Some(picture) = picture {
            return Self::on(graph, &Enclosure::of_picture(graph, picture, terrain.frame.scale as f32)?, 0.0);
        }
        let (model, mut sealed) = (terrain.model.as_ref()?, None);
        for &floor in terrain.storeys.iter().take(MOST_STOREYS) {
            match Enclosure::of_model(graph, model, floor)
                .and_then(|enclosure| Self::on(graph, &enclosure, floor))
            {
                Some(building) if !building.exits.is_empty() => return Some(building),
                building => sealed = sealed.or(building),
            }
        }
        sealed
    }

    fn on(graph: &Graph, enclosure: &Enclosure, floor: f32) -> Option<Self> {
        let is_level = |node: Node| (-0.5..=1.0).contains(&(graph.height(node) - floor));
        let is_out = |node: Node| enclosure.is_outdoors(graph, node);
        let is_outdoors: Vec<bool> = graph.nodes().map(|node| is_level(node) && is_out(node)).collect();
        let leads_out =
            |node: Node| !is_out(node) && graph.neighbours(node).any(|next| is_outdoors[next as usize]);

        // A suite is all that can be walked without going outdoors.
        let mut suites = DisjointSets::new(graph.len());
        for node in graph.nodes().filter(|&node| !is_outdoors[node as usize]) {
            let sides = [1, 3].into_iter().filter_map(|side| graph.neighbour(node, side));
            sides.filter(|&next| !is_outdoors[next as usize]).for_each(|next| suites.join(node, next));
        }
        let mut areas = vec![0u32; graph.len()];
        for node in graph.nodes().filter(|&node| is_level(node) && enclosure.is_indoors(graph, node)) {
            areas[suites.root(node) as usize] += 1;
        }
        let largest = areas.iter().copied().max()?;
        let (all, cell) = (areas.iter().sum::<u32>() as usize, graph.spacing() * graph.spacing());
        // The pockets between scattered crates or trees are enclosed too, but are small and fill little.
        let fills = largest as usize >= enclosure.footprint / 8 || all >= enclosure.footprint / 3;
        if largest as f32 * cell < LEAST_AREA || !fills {
            return None;
        }
        let thresholds: Vec<Node> = graph.nodes().filter(|&node| leads_out(node)).collect();
        let mut is_used: Vec<bool> = areas.iter().map(|&area| area >= largest.div_ceil(3)).collect();
        for suite in thresholds.iter().map(|&node| suites.root(node) as usize) {
            is_used[suite] |= areas[suite] >= largest.div_ceil(10);
        }

        let mut exits: Vec<Zone> = Vec::new();
        for node in thresholds.into_iter().filter(|&node| is_used[suites.root(node) as usize]) {
            let (place, reach) = (graph.position(node), PORCH.max(1.5 * graph.spacing()));
            let mut rect = Rect { min: (place - reach).max(Vec2::ZERO), max: place + reach };
            let touches =
                |other: &Rect, own: Rect| other.min.cmple(own.max).all() && own.min.cmple(other.max).all();
            while let Some(index) = exits.iter().position(|exit| touches(&exit.rect, rect)) {
                let other = exits.remove(index).rect;
                rect = Rect { min: rect.min.min(other.min), max: rect.max.max(other.max) };
            }
            exits.extend((exits.len() < MOST_DOORS).then_some(Zone::new(rect, graph.height(node))));
        }
        let place = |node: Node| match is_outdoors[node as usize] {
            true => Place::Outdoors,
            false if is_used[suites.root(node) as usize] && enclosure.is_indoors(graph, node) => Place::Room,
            false => Place::Other,
        };
        let places = graph.nodes().map(place).collect();
        let mut regions: Vec<u32> = Vec::new();
        for region in graph.nodes().filter(|&node| is_used[node as usize]).map(|node| graph.region(node)) {
            if !regions.contains(&region) {
                regions.push(region);
            }
        }
        Some(Self { places, exits, regions, has_outdoors: is_outdoors.contains(&true) })
    }

    pub fn is_in_a_room(&self, node: Node) -> bool {
        self.places[node as usize] == Place::Room
    }

    pub fn is_outdoors(&self, node: Node) -> bool {
        self.places[node as usize] == Place::Outdoors
    }
}
