//! Turns a chain of nodes into a walk: off the walls, straight where there is sight, round at corners.
//!
//! Walkable space is the links, and the squares that have their diagonals. Places are in cells here,
//! with the nodes at whole numbers.

use crate::nav::graph::{Graph, Node, direction_of};
use glam::{DVec2, IVec2, Vec3};

/// How far before a corner its curve may begin, in metres.
const LONGEST_CURVE: f64 = 1.0;
const CURVE_PIECES: usize = 4;
/// How far a straight piece may stray from the ground, up or down, in metres.
const SAG: f32 = 0.2;
const TINY: f64 = 1e-7;

/// A place, and the node nearest to it, which says what floor it is on.
#[derive(Clone, Copy, Debug)]
struct Place {
    at: DVec2,
    node: Node,
}

impl Place {
    fn of(graph: &Graph, node: Node) -> Self {
        Self { at: graph.cell(node).as_dvec2(), node }
    }

    /// The ground's, going evenly from node to node.
    fn height(self, graph: &Graph) -> f32 {
        let (offset, own) = ((self.at - graph.cell(self.node).as_dvec2()).as_vec2(), graph.height(self.node));
        let climb = |axis: usize| {
            let next = graph.neighbour(self.node, 2 * axis + usize::from(offset[axis] < 0.0));
            next.map_or(0.0, |next| (graph.height(next) - own) * offset[axis].abs())
        };
        own + climb(0) + climb(1)
    }
}

/// The ends of a chain, and each node where it turns or its slope changes.
pub(super) fn corners(graph: &Graph, nodes: &[Node]) -> Vec<Vec3> {
    let leg = |i: usize| {
        (graph.cell(nodes[i + 1]) - graph.cell(nodes[i]), graph.height(nodes[i + 1]) - graph.height(nodes[i]))
    };
    let bends = |&i: &usize| {
        i == 0 || i + 1 == nodes.len() || leg(i - 1).0 != leg(i).0 || (leg(i - 1).1 - leg(i).1).abs() > 0.0015
    };
    (0..nodes.len()).filter(bends).map(|i| graph.point(nodes[i])).collect()
}

/// `room` is the distance in metres to keep from the rim of the walkable space, where there is that much.
pub(super) fn smooth(graph: &Graph, nodes: &[Node], room: f32) -> Vec<Vec3> {
    if nodes.len() < 3 {
        return corners(graph, nodes);
    }
    let room = (room * 100.0).round() as u8;
    let mut places: Vec<Place> =
        stand_off(graph, nodes, room).into_iter().map(|node| Place::of(graph, node)).collect();
    for _ in 0..2 {
        places = straighten(graph, &places, room);
    }
    drape(graph, &round_corners(graph, &places, room))
}

/// Follows a straight line for as long as it is walkable, and tells `visit` of each stretch of it.
fn follow(graph: &Graph, from: Place, to: DVec2, mut visit: impl FnMut(Place)) -> Option<Place> {
    let (along, mut node, mut done) = (to - from.at, from.node, 0.0);
    // Between two lines at half cells, a point keeps its nearest node and its side of that node.
    let next_line = |axis: usize, done: f64| {
        if along[axis].abs() < TINY {
            return 1.0;
        }
        let sign = along[axis].signum();
        let line = ((from.at[axis] + along[axis] * done) * 2.0 * sign + TINY).floor() + 1.0;
        (line * sign / 2.0 - from.at[axis]) / along[axis]
    };
    while done < 1.0 {
        let end = next_line(0, done).min(next_line(1, done)).clamp((done + 1e-12).min(1.0), 1.0);
        let at = from.at + along * ((done + end) / 2.0);
        let step_to = |node, step: IVec2| {
            if step == IVec2::ZERO { Some(node) } else { graph.neighbour(node, direction_of(step)?) }
        };
        node = step_to(node, at.round().as_ivec2() - graph.cell(node))?;
        step_to(
            node,
            (at - at.round()).map(|off| if off.abs() < TINY { 0.0 } else { off.signum() }).as_ivec2(),
        )?;
        visit(Place { at, node });
        done = end;
    }
    Some(Place { at: to, node })
}

/// The least spare room on the straight line between two places, if it can be walked.
fn sight(graph: &Graph, from: Place, to: Place) -> Option<u8> {
    let mut least = u8::MAX;
    let end = follow(graph, from, to.at, |place| least = least.min(graph.spare_room(place.node)))?;
    // A place on the border of two cells belongs to both.
    let on_border = to.at.fract() != DVec2::ZERO && graph.neighbours(end.node).any(|next| next == to.node);
    (end.node == to.node || on_border).then_some(least)
}

/// Moves each node but the ends away from the rim, until it has the room or can get no more.
fn stand_off(graph: &Graph, nodes: &[Node], room: u8) -> Vec<Node> {
    let roomier = |&node: &Node| {
        let best =
            graph.neighbours(node).min_by_key(|&next| std::cmp::Reverse(graph.spare_room(next).min(room)))?;
        (graph.spare_room(best).min(room) > graph.spare_room(node)).then_some(best)
    };
    let (mut chain, mut last_climb) = (vec![nodes[0]], vec![nodes[0]]);
    for (index, &node) in nodes.iter().enumerate().skip(1) {
        let most = if index + 1 == nodes.len() { 1 } else { usize::MAX };
        let climb: Vec<Node> = std::iter::successors(Some(node), roomier).take(most).collect();
        let [from, to] = [&last_climb, &climb].map(|climb| Place::of(graph, climb[climb.len() - 1]));
        if sight(graph, from, to).is_some() {
            chain.push(to.node);
        } else {
            chain.extend(last_climb.iter().rev().chain(&climb));
        }
        last_climb = climb;
    }
    chain.dedup();
    chain
}

/// Skips every place that can be seen past, with no less room than the way round it has.
fn straighten(graph: &Graph, places: &[Place], room: u8) -> Vec<Place> {
    let rooms: Vec<u8> =
        places.windows(2).map(|leg| sight(graph, leg[0], leg[1]).unwrap_or(0).min(room)).collect();
    let (mut kept, mut from) = (vec![places[0]], 0);
    while from + 1 < places.len() {
        let sees = |to: usize| {
            // One tight spot must not excuse a whole line from keeping its room.
            let is_even = rooms[from..to].iter().all(|&own| (own < room) == (rooms[from] < room));
            let needed = if is_even { rooms[from..to].iter().copied().min() } else { Some(room) };
            sight(graph, places[from], places[to]) >= needed
        };
        // Strides double while they succeed and halve when they fail, so long lines cost little.
        let (mut to, mut stride) = (from + 1, 1);
        while stride > 0 {
            if to + stride < places.len() && sees(to + stride) {
                (to, stride) = (to + stride, stride * 2);
            } else {
                stride /= 2;
            }
        }
        kept.push(places[to]);
        from = to;
    }
    kept
}

/// Replaces each corner by the widest curve that loses no room, if there is one.
fn round_corners(graph: &Graph, places: &[Place], room: u8) -> Vec<Place> {
    let mut rounded = vec![places[0]];
    for window in places.windows(3) {
        let (corner, legs) = (window[1], [window[0].at - window[1].at, window[2].at - window[1].at]);
        let curve = |length: f64| {
            let [a, b] = legs.map(|leg| corner.at + leg.normalize_or_zero() * length);
            let mut curve = vec![follow(graph, corner, a, |_| {})?];
            let end = follow(graph, corner, b, |_| {})?;
            let needed = sight(graph, corner, curve[0]).min(sight(graph, corner, end)).min(Some(room));
            for piece in 1..=CURVE_PIECES {
                let (share, last) = (piece as f64 / CURVE_PIECES as f64, curve[piece - 1]);
                let next = follow(
                    graph,
                    last,
                    a.lerp(corner.at, share).lerp(corner.at.lerp(b, share), share),
                    |_| {},
                )?;
                curve.push((sight(graph, last, next) >= needed).then_some(next)?);
            }
            sight(graph, curve[CURVE_PIECES], window[2]).map(|_| curve)
        };
        let longest =
            (LONGEST_CURVE / f64::from(graph.spacing())).min(0.45 * legs[0].length().min(legs[1].length()));
        let is_turn = legs[0].normalize_or_zero().dot(legs[1].normalize_or_zero()) > -0.995;
        let widest =
            [1.0, 0.5, 0.25].into_iter().filter(|_| is_turn).find_map(|share| curve(longest * share));
        rounded.extend(widest.unwrap_or(vec![corner]));
    }
    rounded.extend(places.last());
    rounded
}

/// Lays the line on the ground, with a waypoint wherever the ground bends.
fn drape(graph: &Graph, places: &[Place]) -> Vec<Vec3> {
    let point = |place: Place| {
        let at = ((place.at + 0.5) * f64::from(graph.spacing())).as_vec2();
        Vec3::new(at.x, place.height(graph), at.y)
    };
    let mut points = vec![point(places[0])];
    for leg in places.windows(2) {
        let mut ground = vec![point(leg[0])];
        follow(graph, leg[0], leg[1].at, |place| ground.push(point(place)));
        ground.push(point(leg[1]));
        let (mut from, mut ends) = (0, vec![ground.len() - 1]);
        while let Some(&to) = ends.last() {
            let (a, b) = (ground[from], ground[to]);
            let run = |p: Vec3| (p - a).with_y(0.0).length();
            let sag = |i: usize| (a.y + (b.y - a.y) * run(ground[i]) / run(b).max(1e-6) - ground[i].y).abs();
            match (from + 1..to).max_by_key(|&i| sag(i).to_bits()).filter(|&i| sag(i) > SAG) {
                Some(bend) => ends.push(bend),
                None => {
                    points.push(b);
                    (from, _) = (to, ends.pop());
                }
            }
        }
    }
    points
}
