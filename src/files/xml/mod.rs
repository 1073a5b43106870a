//! The walk graph as XML: a `NodeList` of `n` elements, each with its position and its neighbours.

mod assemble;
mod parse;

use super::error::FileError;
use super::text::decode;
use crate::nav::{Graph, Navigator, direction_of};
use glam::{DVec3, IVec2};
use parse::VERSION;
use std::io::{Result as IoResult, Write};

/// `n1` to `n8`: row by row, round the node.
const SLOTS: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// The graph, and the place of its origin.
pub(super) fn read(file: &str, bytes: &[u8]) -> Result<(Graph, DVec3), FileError> {
    let graph = parse::parse(&decode(file, bytes)?).and_then(assemble::assemble);
    graph.map_err(|(line, cause)| FileError::new(file, line, cause))
}

impl Navigator {
    /// Writes the graph as XML, in metres with y up.
    pub fn write_xml(&self, out: &mut impl Write) -> IoResult<()> {
        write(&self.terrain.graph, self.terrain.frame.origin, out)
    }
}

fn write(graph: &Graph, origin: DVec3, out: &mut impl Write) -> IoResult<()> {
    let (size, spacing) = (graph.size(), graph.spacing());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<NodeList version="{VERSION}" spacing="{spacing}" columns="{}" rows="{}" origin="{} {} {}">"#,
        size.x, size.y, origin.x, origin.y, origin.z
    )?;
    let indices = |node| {
        let cell = graph.cell(node);
        std::fmt::from_fn(move |f| write!(f, r#"x="{}" y="{}" z="{}""#, cell.x, graph.floor_of(node), cell.y))
    };
    let slots = SLOTS.map(|step| direction_of(step.into()).expect("each slot is a step"));
    for node in graph.nodes() {
        let middle = (graph.cell(node).as_dvec2() + 0.5) * f64::from(spacing);
        let point = origin + DVec3::new(middle.x, graph.height(node).into(), middle.y);
        let [x, y, z] = ((point * 1e4).round() / 1e4 + 0.0).to_array();
        write!(out, r#"<n {} i="{}"><x>{x}</x><y>{y}</y><z>{z}</z>"#, indices(node), graph.region(node))?;
        for (slot, (step, direction)) in (1..).zip(SLOTS.into_iter().zip(slots)) {
            let Some(next) = graph.neighbour(node, direction) else { continue };
            let distance = (IVec2::from(step).as_vec2() * spacing)
                .extend(graph.height(next) - graph.height(node))
                .length();
            write!(out, "<n{slot} {}>{distance}</n{slot}>", indices(next))?;
        }
        writeln!(out, "</n>")?;
    }
    writeln!(out, "</NodeList>")
}
