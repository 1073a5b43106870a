//! A hedge maze. It has a few loops, so there is more than one way through.

use super::builder::{MeshBuilder, around};
use crate::crowd::levels::scenario::{Trip, Zone};
use crate::nav::{Finish, Rect, sorted_by};
use crate::space::mix;

const COLUMNS: usize = 13;
const ROWS: usize = 10;
const CELL: f32 = 2.4;
const MARGIN: f32 = 2.4;
const HEDGE: f32 = 0.2;
/// One in this many of the hedges that a perfect maze would keep is left out.
const LOOPS: u64 = 12;

/// The middle of a cell. Halves give the lines between cells.
fn middle(column: f32, row: f32) -> (f32, f32) {
    (MARGIN + (column + 0.5) * CELL, MARGIN + (row + 0.5) * CELL)
}

pub(crate) fn build() -> MeshBuilder {
    let mut mesh = MeshBuilder::default();
    let (width, depth) = (COLUMNS as f32 * CELL, ROWS as f32 * CELL);
    mesh.block(Rect::new(0.0, 0.0, width + 2.0 * MARGIN, depth + 2.0 * MARGIN), -0.5, 0.0, Finish::Paving);
    let mut hedge = |column: f32, row: f32, runs_down: bool| {
        let ((x, z), long) = (middle(column, row), CELL + HEDGE);
        // The two directions differ a little in height, so that no two faces flicker where they cross.
        let (rect, top) = if runs_down {
            (around(x, z, HEDGE, long - 0.02), 1.0)
        } else {
            (around(x, z, long - 0.02, HEDGE), 1.01)
        };
        mesh.block(rect, 0.0, top, Finish::Green);
    };
    for row in (0..ROWS).map(|row| row as f32) {
        hedge(-0.5, row, true);
        if row > 0.0 {
            hedge(COLUMNS as f32 - 0.5, row, true);
        }
    }
    for column in (0..COLUMNS).map(|column| column as f32) {
        hedge(column, -0.5, false);
        hedge(column, ROWS as f32 - 0.5, false);
    }

    // Kruskal's method: in a shuffled order, open each hedge that parts two separate sets of cells.
    let inner = (0..COLUMNS * ROWS).flat_map(|cell| [(cell, cell + 1), (cell, cell + COLUMNS)]);
    let inner = inner.filter(|&(a, b)| b < COLUMNS * ROWS && (b > a + 1 || b % COLUMNS > 0));
    let chance = |&(a, b): &(usize, usize)| mix((a * 1000 + b) as u64);
    let mut set: Vec<usize> = (0..COLUMNS * ROWS).collect();
    for (a, b) in sorted_by(inner, |hedge| chance(&hedge) as f64) {
        let (kept, joined) = (set[a], set[b]);
        if kept != joined {
            set.iter_mut().filter(|own| **own == joined).for_each(|own| *own = kept);
        } else if !chance(&(a, b)).is_multiple_of(LOOPS) {
            let between = |part: fn(usize) -> usize| (part(a) + part(b)) as f32 / 2.0;
            hedge(between(|cell| cell % COLUMNS), between(|cell| cell / COLUMNS), b == a + 1);
        }
    }
    let (x, z) = middle(COLUMNS as f32, 0.0);
    let starts =
        vec![Zone::new(Rect::new(MARGIN, MARGIN + depth / 2.0, MARGIN + width / 2.0, MARGIN + depth), 0.0)];
    mesh.scenario.trips.push(Trip { starts, exits: vec![Zone::new(around(x, z, 1.4, 2.2), 0.0)] });
    mesh
}
