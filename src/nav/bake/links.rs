//! Which spans can be stepped between, and the graph that they make.

use super::heightfield::{Heightfield, Span};
use super::options::BakeOptions;
use crate::nav::graph::{BODY_ROOM, Graph, Node, to_millimetre};

/// Links each sound span to the next columns, where neither half of the way is too high a step.
pub(super) fn join(spans: &mut Heightfield, options: &BakeOptions) {
    let half = spans.raster.spacing / 2.0;
    for column in spans.columns() {
        for index in spans.of(column) {
            let from = spans.all[index];
            for axis in (0..2).filter(|_| from.flaw.is_none()) {
                let Some(next) = spans.after(column, axis) else { continue };
                let in_reach = |to: &Span| {
                    let most = options.step() + half * if from.rise > to.rise { from.rise } else { to.rise };
                    let low_enough = |height: f32| (height - from.midway[axis]).abs() <= most;
                    to.flaw.is_none() && low_enough(from.height) && low_enough(to.height)
                };
                let floor = spans.all[spans.of(next)].iter().rposition(in_reach);
                spans.all[index].next[axis] = floor.map(|floor| floor as u8);
            }
        }
    }
}

pub(super) fn build_graph(spans: &Heightfield) -> Graph {
    let all = spans.columns().flat_map(|column| spans.of(column).map(move |index| (column, index)));
    let mut sound = Vec::with_capacity(spans.all.len());
    all.filter(|&(_, index)| spans.all[index].flaw.is_none()).for_each(|place| sound.push(place));
    let mut node_of = vec![Node::MAX; spans.all.len()];
    (0..).zip(&sound).for_each(|(node, &(_, index))| node_of[index] = node);

    let nodes = sound.iter().map(|&(column, index)| (column, to_millimetre(spans.all[index].height.into())));
    let mut graph = Graph::unlinked(spans.raster.size, spans.raster.spacing, nodes);
    for (node, &(column, index)) in (0..).zip(&sound) {
        for axis in 0..2 {
            if let Some(next) = spans.linked(column, index, axis).filter(|&next| node_of[next] != Node::MAX) {
                graph.link(node, 2 * axis, node_of[next]);
            }
        }
    }
    graph.link_squares(|node| spans.all[sound[node as usize].1].square_is_clear);
    graph.finish(BODY_ROOM)
}
