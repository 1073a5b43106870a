//! Exact neighbour search: a counting sort of points into cells.
//!
//! Cells are numbered along x first, so the part of a row that lies near a point is one slice of
//! the sorted points. They are cut finer along x, which trims that slice at no cost in slices.

use super::{Budget, Columns, LANES, Lanes, World, at_least, at_most};
use glam::Vec3;
use std::ops::Range;
use wide::f32x4;

/// Cells along x for each search radius.
const FINE: f32 = 4.0;
/// A bound on cells for each point, which keeps a sparse world's memory and time in proportion.
const CELLS_PER_POINT: usize = 4;
const CELLS_ALWAYS_ALLOWED: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Count,
    Place,
    Sorted,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    world: World,
    cells: [i32; 3],
    cells_per_unit: Vec3,
    /// Once sorted, cell `c` holds the slots `starts[c]..starts[c + 1]`.
    starts: Vec<u32>,
    /// For each point, its cell while counting, and its slot once sorted.
    places: Vec<u32>,
    order: Vec<u32>,
    stage: Stage,
    cursor: usize,
}

/// How far one search looks, worked out once for all its points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    along_x: f32,
    rows: [i32; 2],
    /// The radius spans half the wrapping world, so a point could be met twice. The search then
    /// gives each point once, with no shift, and the caller must take the shortest offset itself.
    pub needs_shortest: bool,
}

/// A line of cells along x, by its place along y and z.
pub(crate) type Row = [i32; 2];

impl Reach {
    /// Also asks for each point once and unshifted, if `shortest`.
    pub fn with_shortest(self, shortest: bool) -> Self {
        Self { needs_shortest: self.needs_shortest || shortest, ..self }
    }
}

/// A row that is within reach of another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line {
    first_cell: usize,
    /// What carries its points across the wrapping edges.
    pub shift: Vec3,
    /// How many lines in a row have this shift, from this one on.
    alike: usize,
}

/// The rows next to one row, worked out once for all its points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines {
    pub reach: Reach,
    lines: [Line; 9],
    len: usize,
    is_unshifted: bool,
}

impl Lines {
    /// The lines, if there are just `N` and none lies across an edge.
    #[inline(always)]
    pub fn inner<const N: usize>(&self) -> Option<&[Line; N]> {
        self.lines.first_chunk().filter(|_| self.is_unshifted && self.len == N)
    }

    pub fn as_slice(&self) -> &[Line] {
        &self.lines[..self.len]
    }

    /// Runs of lines that have the same shift.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = &[Line]> {
        let mut rest = self.as_slice();
        std::iter::from_fn(move || rest.split_off(..rest.first()?.alike))
    }
}

impl Grid {
    /// Starts a sort of `count` points, into cells suited to searches of about `radius`.
    pub fn begin(&mut self, world: World, radius: f32, count: usize) {
        self.world = world;
        let most = CELLS_PER_POINT * count + CELLS_ALWAYS_ALLOWED;
        // A large flock in space leaves most of its box empty, and wide cells would hold far too many.
        let most =
            most + if world.dimensions() == 3 { 16 * count.saturating_sub(1000).min(12_000) } else { 0 };
        let mut side = self.with_margin(radius);
        self.cells = loop {
            let cells = (world.size / side * Vec3::new(FINE, 1.0, 1.0)).floor().max(Vec3::ONE);
            if cells.as_dvec3().element_product() <= most as f64 {
                break cells.as_ivec3().to_array();
            }
            side *= 1.1;
        };
        let cells = glam::IVec3::from(self.cells);
        self.cells_per_unit =
            Vec3::select(world.size.cmpgt(Vec3::ZERO), cells.as_vec3() / world.size, Vec3::ZERO);
        self.starts.clear();
        self.starts.reserve(most + 2);
        self.starts.resize(cells.element_product() as usize + 2, 0);
        self.places.resize(count + LANES, 0);
        self.order.resize(count, 0);
        (self.stage, self.cursor) = (Stage::Count, 0);
    }

    pub(super) fn longest_side(&self) -> f32 {
        self.world.size.max_element()
    }

    /// In space.
    pub(super) fn row_width(&self) -> f32 {
        1.0 / self.cells_per_unit.y.max(self.cells_per_unit.z)
    }

    /// Widens a radius by more than rounding can move a point, so that no neighbour is missed.
    pub(super) fn with_margin(&self, radius: f32) -> f32 {
        radius * 1.001 + self.longest_side() * 1e-6
    }

    /// Goes on with the sort, and says whether it is done. Points of one cell keep their order.
    pub fn sort(&mut self, points: &Columns, budget: &mut Budget) -> bool {
        let count = self.order.len();
        if self.stage == Stage::Count {
            let blocks = budget.take(&mut self.cursor, count.div_ceil(LANES), 16);
            match self.world.dimensions() {
                2 => self.find_cells::<2>(points, blocks.clone()),
                _ => self.find_cells::<3>(points, blocks.clone()),
            }
            for &cell in &self.places[(blocks.start * LANES).min(count)..(blocks.end * LANES).min(count)] {
                self.starts[cell as usize + 2] += 1;
            }
            if blocks.end * LANES < count {
                return false;
            }
            // The counts sit two places up: summing makes `starts[c + 1]` the start of cell `c`,
            // and placing the points then moves it on to that cell's end.
            let mut total = 0;
            for start in &mut self.starts {
                total += *start;
                *start = total;
            }
            budget.spend(self.starts.len());
            (self.stage, self.cursor) = (Stage::Place, 0);
        }
        if self.stage == Stage::Place {
            let points = budget.take(&mut self.cursor, count, 4);
            for (point, place) in points.clone().zip(&mut self.places[points]) {
                let slot = &mut self.starts[*place as usize + 1];
                self.order[*slot as usize] = point as u32;
                (*place, *slot) = (*slot, *slot + 1);
            }
            if self.cursor == count {
                self.stage = Stage::Sorted;
            }
        }
        self.stage == Stage::Sorted
    }

    #[inline(never)]
    fn find_cells<const D: usize>(&mut self, points: &Columns, blocks: Range<usize>) {
        let cells = glam::IVec3::from(self.cells).as_vec3();
        // Cell numbers stay under 2²³, so adding that leaves one in the low bits.
        let [scale, cells, last, rounder] = std::hint::black_box(
            [self.cells_per_unit, cells, cells - 1.0, Vec3::splat(8_388_608.0)].map(Lanes::<D>::splat),
        );
        let points = points.strip::<D>(&blocks);
        for (index, places) in
            self.places.as_chunks_mut().0[blocks.start..][..blocks.len()].iter_mut().enumerate()
        {
            let at = points.get(index);
            let along = |axis: usize| {
                at_most(at_least((at.0[axis] * scale.0[axis]).floor(), f32x4::ZERO), last.0[axis])
            };
            let cell = (0..D - 1).rev().fold(along(D - 1), |cell, axis| cell * cells.0[axis] + along(axis));
            *places = bytemuck::cast::<_, [u32; LANES]>((cell + rounder.0[0]) ^ rounder.0[0]);
        }
    }

    /// For each slot in cell order, the point that belongs there.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// For each point, its slot in cell order.
    pub fn slots_of_points(&self) -> &[u32] {
        &self.places[..self.order.len()]
    }

    pub fn row_count(&self) -> usize {
        (self.cells[1] * self.cells[2]) as usize
    }

    /// The row with this number, and the slots that it holds.
    pub fn row(&self, number: usize) -> (Row, Range<usize>) {
        let width = self.cells[0] as usize;
        let slots = self.starts[number * width] as usize..self.starts[(number + 1) * width] as usize;
        ([number as i32 % self.cells[1], number as i32 / self.cells[1]], slots)
    }

    pub fn row_at(&self, point: Vec3) -> Row {
        [1, 2].map(|axis| ((point[axis] * self.cells_per_unit[axis]) as i32).clamp(0, self.cells[axis] - 1))
    }

    pub fn reach(&self, radius: f32) -> Reach {
        let rows = [1, 2].map(|axis| {
            // Cells were cut to the full margin; asking for a little less keeps one row enough.
            let rows = self.with_margin(radius) * 0.9999 * self.cells_per_unit[axis];
            (rows.ceil() as i32).min(self.cells[axis])
        });
        let along_x = self.with_margin(radius).min(self.world.size.x);
        let needs_shortest = self.world.wraps && 2.0 * self.with_margin(radius) >= self.world.shortest_side();
        Reach { along_x, rows, needs_shortest }
    }

    /// Visits slices that hold every point within reach of the part of `row` from `x[0]` to `x[1]`.
    /// Each comes with the shift that carries its points across the wrapping edges, if any.
    #[inline(always)]
    pub fn slices(&self, row: Row, x: [f32; 2], reach: Reach, mut visit: impl FnMut(Range<usize>, Vec3)) {
        let parts = self.parts(x, reach);
        self.rows_in_reach(
            row,
            reach,
            #[inline(always)]
            |base, shift| {
                for (cells, shift_x) in parts.clone() {
                    let [start, end] = cells.map(|cell| self.starts[base as usize + cell] as usize);
                    visit(start..end, if reach.needs_shortest { Vec3::ZERO } else { shift.with_x(shift_x) });
                }
            },
        );
    }

    /// Whether those slices stop short of going round the world. Each point then comes once, and any two
    /// in the same order as with a smaller reach.
    pub fn is_local(&self, x: [f32; 2], reach: Reach) -> bool {
        let (left, right) = self.cells_in_reach(x, reach);
        let widths = [right - left, 2 * reach.rows[0], 2 * reach.rows[1]];
        let fits = |axis: usize| widths[axis] < self.cells[axis] - 1;
        !self.world.wraps || !reach.needs_shortest && (0..self.world.dimensions()).all(fits)
    }

    /// With [`Self::inner_cells`] and [`Self::slots`], a quicker way to the same slices as
    /// [`Self::slices`], for the radius that the grid was cut for.
    pub fn lines(&self, row: Row, radius: f32) -> Lines {
        let reach = self.reach(radius);
        let mut lines = Lines { reach, lines: Default::default(), len: 0, is_unshifted: false };
        self.rows_in_reach(row, reach, |first_cell, shift| {
            lines.lines[lines.len] = Line { first_cell: first_cell as usize, shift, alike: 1 };
            lines.len += 1;
        });
        for index in (1..lines.len).rev() {
            if lines.lines[index - 1].shift == lines.lines[index].shift {
                lines.lines[index - 1].alike += lines.lines[index].alike;
            }
        }
        lines.is_unshifted = lines.lines.iter().all(|line| line.shift == Vec3::ZERO);
        lines
    }

    /// The first cell along x that is within reach of a span, and one past the last. `None` where
    /// they touch an edge of the world.
    #[inline(always)]
    pub fn inner_cells(&self, x: [f32; 2], reach: Reach) -> Option<[usize; 2]> {
        let (left, right) = self.cells_in_reach(x, reach);
        (left >= 0 && right < self.cells[0]).then_some([left as usize, right as usize + 1])
    }

    /// The same for any span: the cells in up to three parts, each with its shift along x.
    #[inline(always)]
    pub fn parts(&self, x: [f32; 2], reach: Reach) -> impl Iterator<Item = ([usize; 2], f32)> + Clone {
        let (left, right) = self.cells_in_reach(x, reach);
        let (mut from, right) = self.window(0, left, right, reach);
        std::iter::from_fn(move || {
            let (first, shift) = (from <= right).then(|| self.fold(0, from))?;
            let cells = (right + 1 - from).min(self.cells[0] - first);
            from += cells;
            Some(([first as usize, (first + cells) as usize], shift))
        })
    }

    #[inline(always)]
    pub fn slots(&self, line: &Line, cells: [usize; 2]) -> Range<usize> {
        self.starts[line.first_cell + cells[0]] as usize..self.starts[line.first_cell + cells[1]] as usize
    }

    #[inline(always)]
    fn cells_in_reach(&self, x: [f32; 2], reach: Reach) -> (i32, i32) {
        let ends = f32x4::from_array([x[0] - reach.along_x, x[1] + reach.along_x, 0.0, 0.0]);
        let [left, right, ..] = (ends * self.cells_per_unit.x).floor().fast_trunc_int().to_array();
        (left, right)
    }

    /// Visits the first cell and the shift of each row within reach.
    #[inline(always)]
    fn rows_in_reach(&self, row: Row, reach: Reach, mut visit: impl FnMut(i32, Vec3)) {
        let (low, high) = self.window(1, row[0] - reach.rows[0], row[0] + reach.rows[0], reach);
        let (near, far) = self.window(2, row[1] - reach.rows[1], row[1] + reach.rows[1], reach);
        for z in near..far + 1 {
            let (z, shift_z) = self.fold(2, z);
            for y in low..high + 1 {
                let (y, shift_y) = self.fold(1, y);
                visit((z * self.cells[1] + y) * self.cells[0], Vec3::new(0.0, shift_y, shift_z));
            }
        }
    }

    /// [`Self::slices`] around one point.
    #[inline(always)]
    pub fn around(&self, point: Vec3, reach: Reach, visit: impl FnMut(Range<usize>, Vec3)) {
        self.slices(self.row_at(point), [point.x; 2], reach, visit);
    }

    /// Limits a span of cells to those worth visiting.
    #[inline(always)]
    fn window(&self, axis: usize, low: i32, high: i32, reach: Reach) -> (i32, i32) {
        let last = self.cells[axis] - 1;
        if !self.world.wraps {
            (low.clamp(0, last), high.clamp(0, last))
        } else if reach.needs_shortest && high - low >= last {
            (0, last)
        } else {
            (low, high)
        }
    }

    /// The cell that a place beyond an edge stands for, and the shift from that cell to the place.
    #[inline(always)]
    fn fold(&self, axis: usize, place: i32) -> (i32, f32) {
        let cells = self.cells[axis];
        if place < 0 {
            (place + cells, -self.world.size[axis])
        } else if place >= cells {
            (place - cells, self.world.size[axis])
        } else {
            (place, 0.0)
        }
    }
}
