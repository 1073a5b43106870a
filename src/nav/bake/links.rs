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

/// What the graph needs of a span, in a third of the room.
struct Kept {
    /// [`Node::MAX`] for a span with a flaw.
    node: Node,
    /// As in [`Span`], with 255 for none.
    next: [u8; 2],
    square_is_clear: bool,
}

/// The heightfield and the graph are each hundreds of megabytes at the limit, so one goes before the other comes.
pub(super) fn build_graph(spans: Heightfield) -> Graph {
    let Heightfield { raster, first, all, .. } = spans;
    let mut heights = Vec::with_capacity(all.len());
    let keep = |span: Span| {
        let node = if span.flaw.is_some() { Node::MAX } else { heights.len() as Node };
        heights.extend(span.flaw.is_none().then(|| to_millimetre(span.height.into())));
        Kept {
            node,
            next: span.next.map(|floor| floor.unwrap_or(u8::MAX)),
            square_is_clear: span.square_is_clear,
        }
    };
    // This reuses the spans' memory.
    let mut kept: Vec<Kept> = all.into_iter().map(keep).collect();
    kept.shrink_to_fit();
    let sound = || {
        let columns = (0u32..).zip(first.windows(2));
        let all = columns.flat_map(|(column, ends)| {
            kept[ends[0] as usize..ends[1] as usize].iter().map(move |span| (column, span))
        });
        all.filter(|(_, span)| span.node != Node::MAX)
    };
    let (mut columns, mut is_clear) = (Vec::with_capacity(heights.len()), Vec::with_capacity(heights.len()));
    sound().for_each(|(column, span)| {
        columns.push(column);
        is_clear.push(span.square_is_clear);
    });
    let mut graph = Graph::unlinked(raster.size, raster.spacing, (columns, heights));
    sound().for_each(|(column, span)| {
        for (axis, stride) in [1, raster.size.x as u32].into_iter().enumerate() {
            let next = (span.next[axis] != u8::MAX)
                .then(|| first[(column + stride) as usize] + u32::from(span.next[axis]));
            if let Some(next) = next.map(|next| kept[next as usize].node).filter(|&next| next != Node::MAX) {
                graph.link(span.node, 2 * axis, next);
            }
        }
    });
    drop((first, kept));
    graph.link_squares(|node| is_clear[node as usize]);
    graph.finish(BODY_ROOM)
}
