//! The places where errands are done, and the spots on which people stand there.

use crate::crowd::levels::{Level, StopMark, WHEELCHAIR_ROOM, Zone};
use crate::nav::{Graph, Node, Rect, sorted_by};
use crate::space::{mix, unit_at};
use glam::{Vec2, Vec3Swizzles};
use std::f32::consts::FRAC_PI_4;

const MOST_STOPS: usize = 12;
/// Each stop needs a flow field or two, so a large graph takes fewer: this many nodes over all its stops.
const MOST_NODES: usize = 24_000_000;
/// The most people in one queue.
const LONGEST_QUEUE: usize = 40;
/// A queue keeps this many metres from walls, and so out of doorways, once it has room for `SHORT_QUEUE`.
const QUEUE_CLEARANCE: f32 = 0.55;
const SHORT_QUEUE: usize = 8;
const MOST_WAITING_SPOTS: usize = 400;
/// Metres between the spots of a queue, and of a waiting area.
const QUEUE_GAP: f32 = 0.7;
const WAITING_GAP: f32 = 1.0;

#[derive(Debug)]
pub(crate) struct Stop {
    pub mark: StopMark,
    /// A counter's, from the one who is served to the end of the queue. A waiting area's, shuffled.
    pub spots: Vec<Node>,
}

impl Stop {
    /// In the order of their errands. Those that are off the floor, or past the limit, are left out.
    pub fn lay_out(level: &Level) -> Vec<Self> {
        let graph = level.graph();
        let stop = |mark: StopMark| {
            let [from, to] = mark.segment.ends;
            let place = if mark.is_counter { from } else { from.midpoint(to) };
            let node = level.locate(place.extend(mark.segment.height).xzy())?;
            let mut spots = if mark.is_counter { Vec::new() } else { waiting_spots(graph, &mark) };
            if spots.is_empty() {
                spots.push(roomy_spot(graph, node));
            }
            Some(Self { mark, spots })
        };
        let most = MOST_STOPS.min(MOST_NODES / graph.len().max(1));
        let in_order = sorted_by(level.drawn.stops.iter().copied().take(most), |mark| mark.errand.into());
        let mut stops: Vec<Self> = in_order.into_iter().filter_map(stop).collect();
        grow_queues(graph, &mut stops);
        stops
    }

    /// The nodes that its flow field leads to.
    pub fn goal(&self) -> Vec<Node> {
        if self.mark.is_counter { self.spots[..1].into() } else { self.spots.clone() }
    }

    /// The way that someone on a spot of the queue faces.
    pub fn facing(&self, graph: &Graph, rank: usize) -> Vec2 {
        let Some(&[ahead, behind]) = self.spots.windows(2).nth(rank.saturating_sub(1)) else {
            return Vec2::NEG_Y;
        };
        (graph.position(ahead) - graph.position(behind)).normalize_or_zero()
    }
}

fn has_room(graph: &Graph, node: Node) -> bool {
    graph.clearance(node) > WHEELCHAIR_ROOM
}

/// The nearest node in view with room for anyone, or else the node itself.
fn roomy_spot(graph: &Graph, node: Node) -> Node {
    let mut best = (f32::INFINITY, node);
    graph.visit_around(graph.point(node), 1.0, |other, distance| {
        if distance < best.0 && has_room(graph, other) && graph.sees(node, other) {
            best = (distance, other);
        }
    });
    best.1
}

/// The fewest cells that span some metres.
fn cells(graph: &Graph, metres: f32) -> f32 {
    (metres / graph.spacing() - 0.001).ceil()
}

fn waiting_spots(graph: &Graph, mark: &StopMark) -> Vec<Node> {
    let ([a, b], apart) = (mark.segment.ends, cells(graph, WAITING_GAP) as i32);
    let zone = Zone::new(Rect { min: a.min(b), max: a.max(b) }, mark.segment.height);
    let on_lattice = |&node: &Node| {
        let cell = graph.cell(node);
        cell.y % apart == 0 && (cell.x + cell.y / apart % 2 * (apart / 2)) % apart == 0
    };
    let spots = zone.nodes(graph).filter(on_lattice).filter(|&node| has_room(graph, node));
    let mut spots = sorted_by(spots, |node| mix(node.into()) as f64);
    spots.truncate(MOST_WAITING_SPOTS);
    spots
}

/// The way that a queue sets off: as it was drawn, or else along the axis with most room.
fn first_direction(graph: &Graph, stop: &Stop) -> Vec2 {
    let ([from, to], head) = (stop.mark.segment.ends, graph.position(stop.spots[0]));
    let room = |axis: &Vec2| {
        graph.position(graph.trace(stop.spots[0], head + *axis * 12.0).0).distance(head).to_bits()
    };
    let roomiest = || [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y].into_iter().max_by_key(room);
    (to - from).try_normalize().or_else(roomiest).unwrap_or(Vec2::Y)
}

/// All queues grow together, a spot at a time. Each goes straight on if it can, and otherwise turns.
fn grow_queues(graph: &Graph, stops: &mut [Stop]) {
    let gap = cells(graph, QUEUE_GAP) * graph.spacing();
    let mut directions: Vec<Vec2> = stops.iter().map(|stop| first_direction(graph, stop)).collect();
    for length in 1..LONGEST_QUEUE {
        for (index, direction) in directions.iter_mut().enumerate() {
            let Stop { mark, spots } = &stops[index];
            if !mark.is_counter || spots.len() < length {
                continue;
            }
            let (last, clearance) =
                (spots[length - 1], if length < SHORT_QUEUE { 0.0 } else { QUEUE_CLEARANCE });
            let is_taken = |node: Node| {
                let mut queues =
                    stops.iter().filter(|stop| stop.mark.is_counter).flat_map(|stop| &stop.spots);
                queues.any(|&spot| graph.point(spot).distance(graph.point(node)) < 0.85 * gap)
            };
            let next = |(turn, clearance): (f32, f32)| {
                let onwards = unit_at(turn * FRAC_PI_4).rotate(*direction);
                let (node, is_open) = graph.trace(last, graph.position(last) + onwards * gap);
                let is_level = (graph.height(node) - graph.height(last)).abs() < 0.2;
                (is_open && is_level && graph.clearance(node) >= clearance && !is_taken(node))
                    .then_some((node, onwards))
            };
            let turns = |clearance: f32| [0.0, 2.0, -2.0, 1.0, -1.0].map(|turn| (turn, clearance));
            let found = [QUEUE_CLEARANCE, clearance].into_iter().flat_map(turns).find_map(next);
            if let Some((node, onwards)) = found {
                stops[index].spots.push(node);
                *direction = onwards;
            }
        }
    }
}
