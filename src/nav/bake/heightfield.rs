//! The heightfield. Its spans are the places where a probe down a column meets a surface.
//! Those without a flaw become nodes.

use super::facet::Facet;
use super::options::BakeOptions;
use super::passes::Passes;
use crate::nav::graph::{MOST_CELLS, MOST_FLOORS};
use crate::nav::raster::{NOTHING, Raster, widen};
use glam::IVec2;
use std::ops::Range;

/// Surfaces closer together than this are one, in metres.
const THICKNESS: f32 = 0.02;
/// The side of a patch, in columns.
const PATCH: i32 = 8;

/// Why a span holds no node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum Flaw {
    TooSteep = 0,
    NoHeadroom = 1,
    /// The body would touch a wall.
    NoRoom = 2,
    NoSupport = 3,
}

/// Where a column meets one triangle: the height, and the rise, which is negative if it faces down.
type Hit = [f32; 2];

/// Hits that lie on each other.
#[derive(Clone, Copy)]
struct Surface {
    height: f32,
    rise: f32,
    faces_up: bool,
    faces_down: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub height: f32,
    pub rise: f32,
    pub flaw: Option<Flaw>,
    /// Whether its own column settles the flaw, whatever stands around it.
    pub is_settled: bool,
    /// One bit for each support probe that has met something.
    pub support: u8,
    /// The height of the ground half-way to the next column, along x and along z.
    pub midway: [f32; 2],
    /// The floor that it is linked to in each of those columns.
    pub next: [Option<u8>; 2],
    /// Whether nothing stands in the square between those two links.
    pub square_is_clear: bool,
}

pub(super) struct Heightfield {
    pub raster: Raster,
    /// Column `c` holds the spans `first[c]..first[c + 1]`.
    pub first: Vec<u32>,
    pub all: Vec<Span>,
    /// The lowest and highest unsettled span in each square patch of columns.
    patches: Vec<[f32; 2]>,
}

impl Heightfield {
    /// `None` if there are too many.
    pub fn find(raster: Raster, options: &BakeOptions, passes: &mut Passes) -> Option<Self> {
        // A counting sort, which leaves column `c` in `ends[c - 1]..ends[c]`.
        let (mut ends, overhang) =
            (vec![0u32; raster.size.element_product() as usize + 1], options.overhang());
        passes.run(0.1, |facet| facet.cover(raster, overhang, |column, _| ends[column as usize + 1] += 1));
        let count = ends.iter().map(|&count| u64::from(count)).sum::<u64>();
        if count > 3 * MOST_CELLS {
            return None;
        }
        let covered = ends.iter().filter(|&&count| count > 0).count();
        (1..ends.len()).for_each(|column| ends[column] += ends[column - 1]);
        let mut hits = vec![Hit::default(); count as usize];
        passes.run(0.15, |facet| {
            let rise = if facet.normal.y > 0.0 { facet.rise } else { -facet.rise };
            facet.cover(raster, overhang, |column, height| {
                let end = &mut ends[column as usize];
                hits[*end as usize] = [height, rise];
                *end += 1;
            });
        });

        // Each column's end among the hits gives way to its start among the spans.
        let room = covered.max(hits.len() / 2).min(MOST_CELLS as usize);
        let mut spans = Self { raster, first: ends, all: Vec::with_capacity(room), patches: Vec::new() };
        let patches_across = spans.patch_size().x;
        spans.patches = vec![NOTHING; spans.patch_size().element_product() as usize];
        let (mut start, mut merged, steepest) = (0, Vec::new(), options.steepest());
        for column in 0..raster.size.element_product() {
            let before = spans.all.len();
            let end = std::mem::replace(&mut spans.first[column as usize], before as u32) as usize;
            if start == end {
                continue;
            }
            merge(&mut hits[start..end], &mut merged);
            start = end;
            let (x, z) = (column % raster.size.x / PATCH, column / raster.size.x / PATCH);
            let patch = &mut spans.patches[(z * patches_across + x) as usize];
            let floors = (0..merged.len()).filter_map(|index| span_on(&merged, index, options, steepest));
            for span in floors.take(MOST_FLOORS) {
                if spans.all.len() as u64 == MOST_CELLS {
                    return None;
                }
                if !span.is_settled {
                    *patch = widen(*patch, span.height);
                }
                spans.all.push(span);
            }
        }
        *spans.first.last_mut()? = spans.all.len() as u32;
        Some(spans)
    }

    pub fn columns(&self) -> Range<u32> {
        0..self.first.len() as u32 - 1
    }

    pub fn of(&self, column: u32) -> Range<usize> {
        self.first[column as usize] as usize..self.first[column as usize + 1] as usize
    }

    /// The column after this one, along x (0) or z (1).
    pub fn after(&self, column: u32, axis: usize) -> Option<u32> {
        let width = self.raster.size.x as u32;
        let next = column + [1, width][axis];
        (next < self.columns().end && (axis == 1 || !next.is_multiple_of(width))).then_some(next)
    }

    /// The span that span `index`, of `column`, is linked to along an axis.
    pub fn linked(&self, column: u32, index: usize, axis: usize) -> Option<usize> {
        let floor = self.all[index].next[axis]?;
        Some(self.of(column + [1, self.raster.size.x as u32][axis]).start + usize::from(floor))
    }

    /// A quick test of whether any span that is still open to doubt lies near a triangle, between
    /// two heights. It spares most ceilings the visit to each column.
    pub fn may_have(&self, facet: &Facet, reach: f32, [low, high]: [f32; 2]) -> bool {
        let (outline, size) = (facet.outline(), self.patch_size());
        let per_metre = (self.raster.spacing * PATCH as f32).recip();
        let [columns, mut rows] = [0, 1].map(|axis| {
            let [least, most] = outline.iter().fold(NOTHING, |span, corner| widen(span, corner[axis]));
            (((least - reach) * per_metre) as i32).max(0)
                ..(((most + reach) * per_metre) as i32).min(size[axis] - 1) + 1
        });
        rows.any(|z| {
            columns
                .clone()
                .map(|x| self.patches[(z * size.x + x) as usize])
                .any(|own| own[0] <= high && own[1] >= low)
        })
    }

    fn patch_size(&self) -> IVec2 {
        (self.raster.size + PATCH - 1) / PATCH
    }

    pub fn flaws(&self) -> Vec<[f32; 4]> {
        let flawed = |column| {
            self.all[self.of(column)].iter().filter_map(move |span| {
                let flaw = span.flaw?;
                let centre = self.raster.centre(column);
                Some([centre.x, span.height, centre.y, f32::from(flaw as u8)])
            })
        };
        self.columns().flat_map(flawed).collect()
    }
}

/// Sorts a column's hits upwards, and makes one surface of those that lie on each other.
fn merge(hits: &mut [Hit], merged: &mut Vec<Surface>) {
    hits.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    merged.clear();
    for &[height, rise] in &*hits {
        let faces_up = rise.is_sign_positive();
        let surface = Surface { height, rise: rise.abs(), faces_up, faces_down: !faces_up };
        match merged.last_mut().filter(|last| surface.height - last.height < THICKNESS) {
            Some(last) => {
                (last.height, last.rise) = (surface.height, last.rise.min(surface.rise));
                last.faces_up |= surface.faces_up;
                last.faces_down |= surface.faces_down;
            }
            None => merged.push(surface),
        }
    }
}

/// `None` for what is no floor at all: a ceiling, the inside of a solid, or the ground under a slab.
fn span_on(column: &[Surface], index: usize, options: &BakeOptions, steepest: f32) -> Option<Span> {
    let (surface, above) = (column[index], column.get(index + 1));
    let is_inside = surface.faces_down && above.is_some_and(|above| above.faces_up && !above.faces_down);
    // A face that looks down but has no floor next to it is a floor that was drawn back to front.
    let beside_a_floor = above.is_some_and(|above| above.faces_up) || index > 0 && column[index - 1].faces_up;
    let is_buried =
        above.is_some_and(|above| above.faces_up && above.height - surface.height <= options.step());
    if is_inside || is_buried || !surface.faces_up && beside_a_floor {
        return None;
    }
    let is_low = above.is_some_and(|above| above.height - surface.height < options.body_height - 0.001);
    let flaw =
        if surface.rise > steepest { Some(Flaw::TooSteep) } else { is_low.then_some(Flaw::NoHeadroom) };
    let Surface { height, rise, .. } = surface;
    Some(Span {
        height,
        rise,
        flaw,
        is_settled: flaw.is_some(),
        support: 0,
        midway: [f32::NEG_INFINITY; 2],
        next: [None; 2],
        square_is_clear: true,
    })
}
