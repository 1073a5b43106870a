//! Which spots can be stepped between, and the graph that they make.

use super::BakeOptions;
use super::spots::{Spot, Spots};
use crate::nav::graph::{BODY_ROOM, Graph, Node, to_millimetre};

/// Links each sound spot to the next columns, where neither half of the way is too high a step.
pub(super) fn join(spots: &mut Spots, options: &BakeOptions) {
    let half = spots.raster.spacing / 2.0;
    for column in spots.columns() {
        for index in spots.of(column) {
            let from = spots.all[index];
            for axis in (0..2).filter(|_| from.flaw.is_none()) {
                let Some(next) = spots.after(column, axis) else { continue };
                let in_reach = |to: &Spot| {
                    let most = options.step() + half * if from.rise > to.rise { from.rise } else { to.rise };
                    let low_enough = |height: f32| (height - from.midway[axis]).abs() <= most;
                    to.flaw.is_none() && low_enough(from.height) && low_enough(to.height)
                };
                let floor = spots.all[spots.of(next)].iter().rposition(in_reach);
                spots.all[index].next[axis] = floor.map(|floor| floor as u8);
            }
        }
    }
}

pub(super) fn build_graph(spots: &Spots) -> Graph {
    let all = spots.columns().flat_map(|column| spots.of(column).map(move |index| (column, index)));
    let mut sound = Vec::with_capacity(spots.all.len());
    all.filter(|&(_, index)| spots.all[index].flaw.is_none()).for_each(|place| sound.push(place));
    let mut node_of = vec![Node::MAX; spots.all.len()];
    (0..).zip(&sound).for_each(|(node, &(_, index))| node_of[index] = node);

    let nodes = sound.iter().map(|&(column, index)| (column, to_millimetre(spots.all[index].height.into())));
    let mut graph = Graph::unlinked(spots.raster.size, spots.raster.spacing, nodes);
    for (node, &(column, index)) in (0..).zip(&sound) {
        for axis in 0..2 {
            if let Some(next) = spots.linked(column, index, axis).filter(|&next| node_of[next] != Node::MAX) {
                graph.link(node, 2 * axis, node_of[next]);
            }
        }
    }
    graph.link_squares(|node| spots.all[sound[node as usize].1].square_is_clear);
    graph.finish(BODY_ROOM)
}
