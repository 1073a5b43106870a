//! From the nodes that a file lists to a graph. Distances and regions are worked out afresh.

use super::parse::{Entry, Fault, Grid, Listing};
use crate::message::message;
use crate::nav::{BODY_ROOM, Graph, MOST_CELLS, MOST_FLOORS, Node, direction_of, to_millimetre};
use glam::{DVec3, IVec2, IVec3, Vec3Swizzles};

/// No node is farther above or below the origin, in metres.
const HIGHEST: f64 = 1e6;

fn name(indices: IVec3) -> String {
    format!("x={} y={} z={}", indices.x, indices.y, indices.z)
}

pub(super) fn assemble(Listing { grid, entries, links }: Listing) -> Result<(Graph, DVec3), Fault> {
    if let Some(entry) = entries.iter().find(|entry| entry.point.is_nan()) {
        return Err((
            entry.line,
            message!("xml-no-position", "this node needs a number in each of <x>, <y> and <z>"),
        ));
    }
    let (Grid { size, spacing, origin }, corner) =
        grid.map_or_else(|| fit_grid(&entries), |grid| (grid, IVec2::ZERO));
    if size.min_element() < 1 || size.as_i64vec2().element_product() > MOST_CELLS as i64 {
        return Err((
            1,
            message!(
                "xml-grid",
                "its grid of {columns} x {rows} is empty, or past the limit of 16 million cells",
                columns = size.x,
                rows = size.y
            ),
        ));
    }
    if !(0.01..=100.0).contains(&spacing) {
        return Err((
            1,
            message!(
                "xml-spacing",
                "its nodes are {spacing} apart, and must be 0.01 to 100 m apart, in the order of their indices",
                spacing
            ),
        ));
    }

    let mut sorted = Vec::with_capacity(entries.len());
    for (index, Entry { line, indices, point }) in entries.iter().enumerate() {
        let (cell, place) = (indices.xz() - corner, *point - origin);
        let is_on_grid = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all() && place.y.abs() <= HIGHEST;
        if !is_on_grid || (place.xz() / f64::from(spacing) - 0.5).distance(cell.as_dvec2()) > 0.4 {
            return Err((
                *line,
                message!(
                    "xml-off-grid",
                    "node {node} is not where a grid with a spacing of {spacing} puts it",
                    node = name(*indices),
                    spacing
                ),
            ));
        }
        sorted.push(((cell.y * size.x + cell.x) as u32, to_millimetre(place.y), index));
    }
    sorted.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    if let Some(column) = sorted.chunk_by(|a, b| a.0 == b.0).find(|column| column.len() > MOST_FLOORS) {
        return Err((
            entries[column[0].2].line,
            message!("xml-floors", "this column is past the limit of {most} floors", most = MOST_FLOORS),
        ));
    }
    let mut graph =
        Graph::unlinked(size, spacing, sorted.iter().map(|&(column, height, _)| (column, height)).unzip());
    let entry_of = |node: Node| &entries[sorted[node as usize].2];
    let find = |graph: &Graph, indices: IVec3| {
        graph.floors(indices.xz() - corner).find(|&node| entry_of(node).indices == indices)
    };
    let mut node_of = vec![0; entries.len()];
    for node in graph.nodes() {
        let Entry { line, indices, .. } = *entry_of(node);
        if find(&graph, indices) != Some(node) {
            return Err((line, message!("xml-twice", "node {node} is listed twice", node = name(indices))));
        }
        node_of[sorted[node as usize].2] = node;
    }
    for link in links {
        let node = || name(link.to);
        let direction = direction_of((link.to - entries[link.from].indices).xz());
        let cause = match (find(&graph, link.to), direction) {
            (Some(to), Some(direction)) if graph.link(node_of[link.from], direction, to) => continue,
            (None, _) => {
                message!("xml-no-neighbour", "the neighbour {node} is not among the nodes", node = node())
            }
            (_, None) => message!(
                "xml-far-neighbour",
                "the neighbour {node} is not in one of the eight columns around",
                node = node()
            ),
            _ => message!(
                "xml-second-link",
                "the neighbour {node} makes a second link in one direction",
                node = node()
            ),
        };
        return Err((link.line, cause));
    }
    Ok((graph.finish(BODY_ROOM), origin))
}

/// The grid that the positions imply, and the indices of its first cell.
fn fit_grid(entries: &[Entry]) -> (Grid, IVec2) {
    let ends = |axis: usize| {
        let along = |entry: &&Entry| entry.indices[axis];
        [entries.iter().min_by_key(along), entries.iter().max_by_key(along)]
            .map(|end| end.unwrap_or(&entries[0]))
    };
    let ([left, right], [near, far]) = (ends(0), ends(2));
    let corner = IVec2::new(left.indices.x, near.indices.z);
    let span = IVec2::new(right.indices.x, far.indices.z) - corner;
    let length = right.point.x - left.point.x + far.point.z - near.point.z;
    let spacing = if span == IVec2::ZERO { 0.5 } else { length / f64::from(span.element_sum()) };
    let level = if left.point.y.abs() < 1000.0 { 0.0 } else { left.point.y.round() };
    let origin = DVec3::new(left.point.x - spacing / 2.0, level, near.point.z - spacing / 2.0);
    (Grid { size: span + 1, spacing: spacing as f32, origin }, corner)
}
