//! A spatial hash: cells of the size that a search wants, folded into a table of the size that the population allows.
//!
//! A flock that fills little of a large world so keeps its small cells. Places that fold onto each other only
//! add candidates, which the exact test then drops.

use crate::space::{World, at_least, at_most};
use bytemuck::cast;
use glam::Vec3;
use std::ops::Range;
use wide::{f32x4, u32x4};

/// Cells are cut this much finer along x, where those of a row are one slice of slots.
const FINE: f32 = 4.0;
/// So few animals share one cell.
pub(super) const FEW: usize = 16;
/// Keeps a cell's number exact in the arithmetic below.
const MOST_ALONG_AXIS: f32 = 16_384.0;
const MOST_CELLS: usize = 1 << 22;
/// Adding this rounds to a whole number, which then stands in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// The cells of one species. Its vectors have a lane for each axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    /// The index of its first cell, among those of all species.
    first: usize,
    counts: [usize; 3],
    per_unit: f32x4,
    period: f32x4,
    inverse_period: f32x4,
    /// These spare a hot loop the building of constants.
    half: f32x4,
    rounder: f32x4,
}

/// A box of cells, with a lane for each axis. It starts inside the table, and may end past it.
#[derive(Clone, Copy)]
pub(super) struct Region {
    start: f32x4,
    end: f32x4,
}

/// The cells of a region along one axis: those before `wrapped`, and then those of `rest`.
#[derive(Clone)]
struct Stretch {
    wrapped: usize,
    rest: Range<usize>,
}

impl Cells {
    /// The most cells that so many animals get.
    pub fn most(count: usize, dimensions: usize) -> usize {
        if count <= FEW { 1 } else { (count * if dimensions == 2 { 4 } else { 12 }).min(MOST_CELLS) }
    }

    /// For searches of about `radius`.
    pub fn new(world: World, radius: f32, count: usize, first: usize) -> Self {
        let side = radius.max(world.size.max_element() / MOST_ALONG_AXIS);
        let whole = (world.size / side * Vec3::new(FINE, 1.0, 1.0)).floor().max(Vec3::ONE);
        let mut longest = whole.max_element();
        let (folds, period) = loop {
            let folds = (whole / (Vec3::new(FINE, 1.0, 1.0) * longest).max(Vec3::ONE)).ceil();
            let period = (whole / folds).floor().max(Vec3::ONE);
            if period.as_dvec3().element_product() <= Self::most(count, world.dimensions()) as f64 {
                break (folds, period);
            }
            longest *= 0.9;
        };
        // A whole number of periods spans the world, so its wrapping edges fold onto each other too.
        let per_unit = Vec3::select(world.size.cmpgt(Vec3::ZERO), folds * period / world.size, Vec3::ZERO);
        let lanes = |vector: Vec3, last| f32x4::from([vector.x, vector.y, vector.z, last]);
        Self {
            first,
            counts: period.to_array().map(|count| count as usize),
            per_unit: lanes(per_unit, 0.0),
            period: lanes(period, 1.0),
            inverse_period: lanes(Vec3::ONE / period, 1.0),
            half: 0.5.into(),
            rounder: ROUNDER.into(),
        }
    }

    /// Its cells in a unit of length, and along each axis of its table.
    pub fn shape(&self) -> [Vec3; 2] {
        [self.per_unit, self.period].map(|lanes| Vec3::from_slice(lanes.as_array()))
    }

    pub fn end(&self) -> usize {
        self.first + self.counts.iter().product::<usize>()
    }

    /// Rounds down, except that a whole number may go down too.
    #[inline(always)]
    fn floor(&self, numbers: f32x4) -> f32x4 {
        (numbers - self.half + self.rounder) - self.rounder
    }

    #[inline(always)]
    fn fold(&self, cells: f32x4, period: f32x4, inverse_period: f32x4) -> f32x4 {
        cells - period * self.floor((cells + self.half) * inverse_period)
    }

    #[inline(always)]
    fn integers(&self, numbers: f32x4) -> [u32; 4] {
        (cast::<_, u32x4>(numbers + self.rounder) - cast::<_, u32x4>(self.rounder)).to_array()
    }

    /// The cells of four points.
    #[inline(always)]
    pub fn of<const D: usize>(&self, points: [f32x4; D]) -> [u32; 4] {
        let cell = (0..D).rev().fold(f32x4::ZERO, |cell, axis| {
            let [per_unit, period, inverse] = [self.per_unit, self.period, self.inverse_period]
                .map(|lanes| f32x4::splat(lanes.to_array()[axis]));
            cell * period + self.fold(self.floor(points[axis] * per_unit), period, inverse)
        });
        self.integers(cell).map(|cell| cell.wrapping_add(self.first as u32))
    }

    /// The cells that cover a box. The lanes of a corner are its axes.
    #[inline(always)]
    pub fn region(&self, low: f32x4, high: f32x4) -> Region {
        let (low, high) = (self.floor(low * self.per_unit), self.floor(high * self.per_unit));
        let start = self.fold(low, self.period, self.inverse_period);
        Region { start, end: start + (high - low) + (self.half + self.half) }
    }

    #[inline(always)]
    fn lengths(&self, region: Region) -> f32x4 {
        at_most(region.end - region.start, self.period)
    }

    /// In proportion to the work of going through a region.
    #[inline(always)]
    pub fn cost(&self, region: Region) -> f32 {
        let [x, y, z, _] = self.lengths(region).to_array();
        (x + 3.0 * FINE) * y * z
    }

    /// Visits the runs of cells in a region, in ascending order.
    #[inline(always)]
    pub fn runs<const D: usize>(&self, region: Region, mut visit: impl FnMut(usize, usize)) {
        let (start, length) = (self.integers(region.start), self.integers(self.lengths(region)));
        let stretch = |axis: usize| {
            let (start, end) = (start[axis] as usize, (start[axis] + length[axis]) as usize);
            Stretch {
                wrapped: end.saturating_sub(self.counts[axis]),
                rest: start..end.min(self.counts[axis]),
            }
        };
        let (xs, ys, zs) =
            (stretch(0), stretch(1), if D == 3 { stretch(2) } else { Stretch { wrapped: 0, rest: 0..1 } });
        for z in zs.cells() {
            for y in ys.cells() {
                let row = self.first + (z * self.counts[1] + y) * self.counts[0];
                let mut run = if xs.wrapped > 0 { 0..xs.wrapped } else { xs.rest.clone() };
                loop {
                    visit(row + run.start, row + run.end);
                    if run.end == xs.rest.end {
                        break;
                    }
                    run = xs.rest.clone();
                }
            }
        }
    }
}

impl Region {
    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self { start: at_most(self.start, other.start), end: at_least(self.end, other.end) }
    }
}

impl Stretch {
    #[inline(always)]
    fn cells(&self) -> impl Iterator<Item = usize> {
        let skipped = self.rest.start - self.wrapped;
        (0..self.rest.end - skipped).map(move |index| index + if index < self.wrapped { 0 } else { skipped })
    }
}
