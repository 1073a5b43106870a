//! Exact neighbour lists: everyone in view within a radius, in slot order, or the k nearest of them.

use super::cells::{Cells, FEW};
use super::herd::Spacing;
use super::setting::Uniforms;
use super::sorted::{Sorted, WIDTH};
use crate::program::code::{Code, Search};
use crate::program::graph::Fields;
use crate::space::{Budget, LANES, Lanes, World, at_most, places_of_bits, spread};
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x4, i32x4, u32x4};

/// The most animals that go through a kernel together.
pub(super) const BATCH: usize = 128;
/// A batch ends early once a search has listed so many neighbours.
const MOST_LISTED: usize = 1 << 14;
/// Up to this many candidates for the nearest are ranked by comparing each with all.
const MOST_RANKED: usize = 32;

/// One search, as it is in this step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    pub among: usize,
    world: World,
    radius: f32,
    /// How many there are to be found.
    population: usize,
    /// `c|c|`, for the cosine of half the angle of view. `None` all round.
    cone: Option<f32>,
    nearest: Option<Nearest>,
}

#[derive(Clone, Copy, Debug)]
struct Nearest {
    count: usize,
    /// A guess at the distance to the last of them, and how much farther a search first looks. These decide
    /// only how fast they are found.
    spacing: f32,
    slack: f32,
}

/// The neighbours of a batch's animals, from one search.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// Animal `a` has `slots[starts[a]..starts[a + 1]]`. Reading on past a list is safe.
    pub slots: Vec<u32>,
    pub starts: [u32; BATCH + 1],
    /// Whether an offset may cross a wrapping edge.
    pub wraps: bool,
    /// For the nearest few, how far each animal's search had to go.
    pub reached: [f32; BATCH],
    /// Squared distance and id as one key, and slot.
    ranked: Vec<(u64, u32)>,
}

/// One animal that looks round, in every lane.
struct Eye<const D: usize> {
    slot: usize,
    /// Its first quad, whose lanes are the axes.
    corner: f32x4,
    position: Lanes<D>,
    forward: Lanes<D>,
}

/// What stays the same for all the animals of a search.
struct Scanner<'a, const D: usize> {
    sorted: &'a Sorted,
    cells: Cells,
    coordinates: [&'a [f32]; D],
    wraps: bool,
    /// The world's size: with a lane for each axis, and with each axis in every lane.
    extent: f32x4,
    size: Lanes<D>,
    has_cone: bool,
    cone: f32x4,
    /// All bits but the sign. As a constant, V8 would build it anew for every candidate.
    magnitude: f32x4,
    work: usize,
    crossed: bool,
}

/// Widens a radius by more than rounding can move a point.
fn with_margin(radius: f32, world: World) -> f32 {
    radius * 1.001 + world.size.max_element() * 2e-6
}

impl Query {
    pub fn new(
        code: &Code,
        index: usize,
        uniforms: &Uniforms,
        world: World,
        counts: &[usize],
        last: Option<&Spacing>,
    ) -> Self {
        let Search { asker, among, radius, most } = code.searches[index];
        let (view, population) = (uniforms.number(code.rules[asker].view), counts[among]);
        let cosine = libm::cosf((view / 2.0).to_radians());
        let nearest = most.map(|most| {
            let count = uniforms.whole(most).min(population);
            let (k, root) = (count.max(1) as f32, 1.0 / world.dimensions() as f32);
            let room =
                world.size.max(glam::Vec3::ONE).element_product() * k / (4.0 * population.max(1) as f32);
            let spacing = last.and_then(Spacing::mean).unwrap_or_else(|| libm::powf(room, root));
            // The number within a distance is about Poisson, and this looks two deviations farther.
            Nearest { count, spacing, slack: libm::powf(1.0 + (2.0 * k.sqrt() + 0.5) / k, root) }
        });
        let cone = (view < 360.0).then_some(cosine * cosine.abs());
        Self { among, world, radius: uniforms.number(radius), population, cone, nearest }
    }

    /// The width of cell that suits it.
    pub fn cell_width(&self) -> f32 {
        let usual = self
            .nearest
            .map_or(self.radius, |nearest| self.radius.min(1.1 * nearest.spacing * nearest.slack));
        with_margin(usual, self.world)
    }

    pub fn is_for_nearest(&self) -> bool {
        self.nearest.is_some()
    }
}

impl Lists {
    pub fn new() -> Self {
        Self { slots: Vec::new(), starts: [0; _], wraps: false, reached: [0.0; _], ranked: Vec::new() }
    }

    /// Makes room, and forgets the slots of an earlier step, which may be too large now.
    pub fn prepare(&mut self, query: &Query) {
        self.slots.clear();
        self.slots.resize(MOST_LISTED.min(BATCH * query.population) + query.population + WIDTH, 0);
        self.ranked.clear();
        self.ranked.reserve(if query.is_for_nearest() { query.population } else { 0 });
    }

    pub fn of(&self, animal: usize) -> &[u32] {
        &self.slots[self.starts[animal] as usize..self.starts[animal + 1] as usize]
    }

    /// Lists the neighbours of the first of `animals`, and of as many more as room and budget allow. Gives their number.
    #[inline(never)]
    pub fn find<const D: usize>(
        &mut self,
        query: &mut Query,
        sorted: &Sorted,
        animals: Range<usize>,
        budget: &mut Budget,
    ) -> usize {
        let (mut scanner, mut listed, mut done) = (Scanner::<D>::new(query, sorted), 0, 0);
        let reach = with_margin(query.radius, query.world);
        for slot in animals {
            let eye = scanner.eye(slot);
            listed += match query.nearest {
                None => scanner.scan(&eye, query.radius, reach, &mut self.slots[listed..]),
                Some(_) => {
                    let found;
                    (found, self.reached[done]) = self.nearest(query, &mut scanner, &eye, listed);
                    found
                }
            };
            done += 1;
            self.starts[done] = listed as u32;
            budget.spend(30 + std::mem::take(&mut scanner.work));
            if listed > MOST_LISTED || budget.is_spent() {
                break;
            }
        }
        self.wraps = scanner.crossed;
        done
    }

    /// Widens the search until it holds enough. Gives the number found, and how far it had to go.
    #[inline(never)]
    fn nearest<const D: usize>(
        &mut self,
        query: &mut Query,
        scanner: &mut Scanner<D>,
        eye: &Eye<D>,
        listed: usize,
    ) -> (usize, f32) {
        let Some(nearest) = query.nearest.as_mut().filter(|nearest| nearest.count > 0) else {
            return (0, 1.0);
        };
        let (slots, farthest) = (&mut self.slots[listed..], query.radius.min(query.world.size.element_sum()));
        let mut radius = if query.population <= FEW { farthest } else { nearest.spacing * nearest.slack };
        let found = loop {
            radius = radius.min(farthest);
            let found = scanner.scan(eye, radius, with_margin(radius, query.world), slots);
            if found >= nearest.count || radius == farthest {
                break found;
            }
            radius = radius * 1.5 + 1e-3;
        };
        let kept = found.min(nearest.count);
        scanner.work += 12 * found;
        let last = scanner
            .rank(eye, &mut slots[..found], kept)
            .unwrap_or_else(|| scanner.sort(eye, &mut slots[..found], kept, &mut self.ranked));
        let reached = if kept == nearest.count { last.sqrt() } else { farthest }.max(1e-3);
        nearest.spacing = 0.8 * nearest.spacing + 0.2 * reached.min(2.0 * nearest.spacing);
        (kept, reached)
    }
}

impl<'a, const D: usize> Scanner<'a, D> {
    fn new(query: &Query, sorted: &'a Sorted) -> Self {
        let (size, length) = (query.world.size, sorted.coordinates[0].len());
        Self {
            sorted,
            cells: sorted.cells[query.among],
            coordinates: std::array::from_fn(|axis| &sorted.coordinates[axis][..length]),
            wraps: query.world.wraps,
            extent: [size.x, size.y, size.z, 0.0].into(),
            size: Lanes::splat(size),
            has_cone: query.cone.is_some(),
            cone: query.cone.unwrap_or(0.0).into(),
            magnitude: std::hint::black_box(cast(i32x4::splat(i32::MAX))),
            work: 0,
            crossed: false,
        }
    }

    #[inline(always)]
    fn eye(&self, slot: usize) -> Eye<D> {
        let row = &self.sorted.rows[slot * self.sorted.quads..][..2];
        let fields = [spread(row[0]), spread(row[1])];
        let velocity = Lanes::<D>::from_fn(|axis| fields.as_flattened()[D + axis]);
        let forward = if self.has_cone { velocity * (f32x4::ONE / velocity.length()) } else { velocity };
        Eye { slot, corner: row[0], position: Lanes::from_fn(|axis| fields[0][axis]), forward }
    }

    /// Lists those in view within `radius`, and gives their number. `reach` is the radius with its margin.
    #[inline(always)]
    fn scan(&mut self, eye: &Eye<D>, radius: f32, reach: f32, slots: &mut [u32]) -> usize {
        let reach = at_most(reach.into(), self.extent);
        let corners = [eye.corner - reach, eye.corner + reach];
        let outside = corners[0].simd_lt(f32x4::ZERO) | self.extent.simd_lt(corners[1]);
        let crosses = self.wraps && outside.to_bitmask() & ((1 << D) - 1) != 0;
        self.crossed |= crosses;
        match (crosses, self.has_cone) {
            (true, _) => self.scan_box::<true, true>(eye, corners, radius, slots),
            (false, true) => self.scan_box::<false, true>(eye, corners, radius, slots),
            (false, false) => self.scan_box::<false, false>(eye, corners, radius, slots),
        }
    }

    #[inline(never)]
    fn scan_box<const WRAPS: bool, const CONE: bool>(
        &mut self,
        eye: &Eye<D>,
        [low, high]: [f32x4; 2],
        radius: f32,
        slots: &mut [u32],
    ) -> usize {
        let (limit, starts, mut found, mut work) =
            (f32x4::splat(radius * radius), &self.sorted.starts[..], 0, 0);
        let length = self.coordinates[0].len();
        let coordinates: [&[f32]; D] = std::array::from_fn(|axis| &self.coordinates[axis][..length]);
        let sees = |others: Lanes<D>| {
            let offset =
                if WRAPS { (others - eye.position).shortest(self.size) } else { others - eye.position };
            let (squared, ahead) = (offset.dot(offset), offset.dot(eye.forward));
            let is_hidden = (ahead * (ahead & self.magnitude)).simd_lt(self.cone * squared);
            if CONE && (!WRAPS || self.has_cone) {
                squared.simd_le(limit) & !is_hidden
            } else {
                squared.simd_le(limit)
            }
            .to_bitmask()
        };
        self.cells.covering::<D>(
            low,
            high,
            #[inline(always)]
            |first_cell, end_cell| {
                let (mut first, end) = (starts[first_cell] as usize, starts[end_cell] as usize);
                work += 8 + end - first;
                while first < end {
                    let others = coordinates.map(|axis| {
                        cast::<[f32; WIDTH], [f32x4; 2]>(
                            axis[first..first + WIDTH].try_into().expect("there are eight"),
                        )
                    });
                    let [front, back] = [0, 1].map(|half| sees(Lanes::from_fn(|axis| others[axis][half])));
                    let real = (1 << (end - first).min(WIDTH)) - 1;
                    let seen =
                        ((front | back << LANES) & real & !(1 << eye.slot.wrapping_sub(first).min(WIDTH)))
                            as u8;
                    let places: [u32; WIDTH] =
                        cast(places_of_bits(seen).map(|places| places + u32x4::splat(first as u32)));
                    slots[found..found + WIDTH].copy_from_slice(&places);
                    (found, first) = (found + seen.count_ones() as usize, first + WIDTH);
                }
            },
        );
        self.work += work;
        found
    }

    /// The squared distances to up to four others. The lanes past them are infinite.
    #[inline(always)]
    fn squared(&self, eye: &Eye<D>, slots: &[u32]) -> f32x4 {
        let row =
            |lane: usize| self.sorted.rows[slots[lane.min(slots.len() - 1)] as usize * self.sorted.quads];
        let others = f32x4::transpose([row(0), row(1), row(2), row(3)]);
        let offset = Lanes::<D>::from_fn(|axis| others[axis]) - eye.position;
        let offset = if self.crossed { offset.shortest(self.size) } else { offset };
        crate::space::first_lanes(slots.len()).select(offset.dot(offset), f32x4::INFINITY)
    }

    /// Puts the nearest first, with no branch on a distance, and gives the squared distance of the last that is kept.
    /// `None` if there are many, or two are equally far.
    #[inline(always)]
    fn rank(&self, eye: &Eye<D>, slots: &mut [u32], kept: usize) -> Option<f32> {
        if slots.len() > MOST_RANKED {
            return None;
        }
        let mut squares = [f32x4::ZERO; MOST_RANKED / LANES];
        let squares = &mut squares[..slots.len().div_ceil(LANES)];
        squares
            .iter_mut()
            .zip(slots.chunks(LANES))
            .for_each(|(squares, slots)| *squares = self.squared(eye, slots));
        let (mut order, mut taken) = ([(0, 0.0); MOST_RANKED], 0_u64);
        for (own, slots) in squares.iter().zip(slots.chunks(LANES)) {
            let nearer = squares
                .iter()
                .flat_map(|&others| spread(others))
                .map(|other| cast::<_, i32x4>(other.simd_lt(*own)));
            let ranks = nearer.fold(i32x4::ZERO, |count, is_nearer| count - is_nearer);
            for ((rank, squared), &slot) in ranks.to_array().into_iter().zip(own.to_array()).zip(slots) {
                order[rank as usize % MOST_RANKED] = (slot, squared);
                taken |= 1 << (rank % 64);
            }
        }
        (taken.count_ones() as usize == slots.len()).then(|| {
            slots.iter_mut().zip(&order[..kept]).for_each(|(slot, ranked)| *slot = ranked.0);
            order[kept.saturating_sub(1)].1
        })
    }

    /// The same for any number, with ties going by id.
    #[inline(never)]
    fn sort(&self, eye: &Eye<D>, slots: &mut [u32], kept: usize, ranked: &mut Vec<(u64, u32)>) -> f32 {
        let id = |slot: u32| self.sorted.fields(slot as usize)[Fields { dimensions: D }.id()].to_bits();
        ranked.clear();
        for four in slots.chunks(LANES) {
            let squares = self.squared(eye, four).to_array();
            ranked.extend(
                four.iter()
                    .zip(squares)
                    .map(|(&slot, squared)| (u64::from(squared.to_bits()) << 32 | u64::from(id(slot)), slot)),
            );
        }
        ranked.select_nth_unstable(kept - 1);
        ranked[..kept].sort_unstable();
        slots.iter_mut().zip(&ranked[..kept]).for_each(|(slot, ranked)| *slot = ranked.1);
        f32::from_bits((ranked[kept - 1].0 >> 32) as u32)
    }
}
