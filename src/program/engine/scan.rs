//! The exact test of who is in view within a radius: up to four animals in the lanes, against each candidate in turn.

use super::cells::{Cells, Region};
use super::sorted::Sorted;
use crate::space::{LANES, Lanes, World, at_most, load, places_of_bits, spread};
use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

/// The candidates of one [`Chunk`].
pub(super) const CHUNK: usize = 16;

/// Consecutive candidates, with a bit for each that an animal sees.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chunk {
    first: u32x4,
    seen: [u32; LANES],
}

/// Animals in consecutive slots that look round together. The last of them fills the spare lanes.
pub(super) struct Eyes<const D: usize> {
    pub first: usize,
    pub count: usize,
    pub position: Lanes<D>,
    forward: Lanes<D>,
    /// The cells that hold all within their radius.
    pub region: Region,
    /// A bit for each axis along which they look across a wrapping edge.
    pub crosses: u32,
}

/// What stays the same for all the animals of a search.
pub(super) struct Scanner<'a, const D: usize> {
    pub sorted: &'a Sorted,
    pub cells: Cells,
    world: World,
    /// The world's size: with a lane for each axis, and with each axis in every lane.
    extent: f32x4,
    pub size: Lanes<D>,
    cone: Option<f32x4>,
    /// All bits but the sign. As a constant, V8 would build it anew for every candidate.
    magnitude: f32x4,
    /// What the last scan found is in the first `len`.
    chunks: &'a mut Vec<Chunk>,
    len: usize,
    pub work: usize,
    /// Whether any scan has crossed a wrapping edge.
    pub crossed: bool,
}

/// Widens a radius by more than rounding can move a point.
pub(super) fn with_margin(radius: f32, world: World) -> f32 {
    radius * 1.001 + world.size.max_element() * 2e-6
}

impl<const D: usize> Eyes<D> {
    /// For four candidates from `first` on: the squared distance to each, and how far ahead it is.
    #[inline(always)]
    fn measure(
        &self,
        coordinates: &[&[f32]; D],
        first: usize,
        size: &Lanes<D>,
    ) -> ([f32x4; LANES], [f32x4; LANES]) {
        let x = self.offsets(coordinates, 0, first, size);
        let mut sums = (Lanes::from_fn(|other| x.0[other] * x.0[other]), x * self.forward.0[0]);
        self.add_axis(&mut sums, self.offsets(coordinates, 1, first, size), 1);
        if D == 3 {
            self.add_axis(&mut sums, self.offsets(coordinates, D - 1, first, size), D - 1);
        }
        (sums.0.0, sums.1.0)
    }

    #[inline(always)]
    fn offsets(&self, coordinates: &[&[f32]; D], axis: usize, first: usize, size: &Lanes<D>) -> Lanes<LANES> {
        let offsets = Lanes(spread(load(coordinates[axis], first))) - Lanes([self.position.0[axis]; LANES]);
        if self.crosses >> axis & 1 == 1 { offsets.shortest(Lanes([size.0[axis]; LANES])) } else { offsets }
    }

    #[inline(always)]
    fn add_axis(
        &self,
        (squared, ahead): &mut (Lanes<LANES>, Lanes<LANES>),
        offsets: Lanes<LANES>,
        axis: usize,
    ) {
        *squared += Lanes::from_fn(|other| offsets.0[other] * offsets.0[other]);
        *ahead += offsets * self.forward.0[axis];
    }
}

impl<'a, const D: usize> Scanner<'a, D> {
    /// `cone` is `c|c|`, for the cosine of half the angle of view.
    pub fn new(
        sorted: &'a Sorted,
        among: usize,
        world: World,
        cone: Option<f32>,
        chunks: &'a mut Vec<Chunk>,
    ) -> Self {
        Self {
            sorted,
            cells: sorted.cells[among],
            world,
            extent: [world.size.x, world.size.y, world.size.z, 0.0].into(),
            size: Lanes::splat(world.size),
            cone: cone.map(f32x4::splat),
            magnitude: std::hint::black_box(cast(i32x4::splat(i32::MAX))),
            chunks,
            len: 0,
            work: 0,
            crossed: false,
        }
    }

    /// Takes the animal in slot `first`, and as many of the next `most - 1` as share enough cells with it.
    #[inline(never)]
    pub fn group(&mut self, first: usize, most: usize, radius: f32) -> Eyes<D> {
        let reach = at_most(with_margin(radius, self.world).into(), self.extent);
        let quads = |quad: usize, count: usize| {
            let rows = &self.sorted.quads[quad][first..first + count];
            [rows[0], rows[1.min(count - 1)], rows[2.min(count - 1)], rows[count - 1]]
        };
        let most = most.clamp(1, LANES);
        let [a, b, c, d] = quads(0, most);
        let own = |place: f32x4| self.cells.region(place - reach, place + reach);
        let (one, two) = (own(a), own(a).join(own(b)));
        let (four, alone) = (two.join(own(c)).join(own(d)), self.cells.cost(one));
        let (count, region) = match () {
            _ if self.cells.cost(four) <= 3.0 * alone => (most, four),
            _ if self.cells.cost(two) <= 2.0 * alone => (most.min(2), two),
            _ => (1, one),
        };

        let (places, mut outside) = (quads(0, count), f32x4::ZERO);
        for place in places {
            outside |= place.simd_lt(reach) | self.extent.simd_lt(place + reach);
        }
        let crosses = if self.world.wraps { outside.to_bitmask() & ((1 << D) - 1) } else { 0 };
        let fields =
            [f32x4::transpose(places), if D == 3 { f32x4::transpose(quads(1, count)) } else { places }];
        let velocity = Lanes::<D>::from_fn(|axis| fields.as_flattened()[D + axis]);
        let forward =
            if self.cone.is_some() { velocity * (f32x4::ONE / velocity.length()) } else { Lanes::ZERO };
        self.crossed |= crosses != 0;
        Eyes { first, count, position: Lanes::from_fn(|axis| fields[0][axis]), forward, region, crosses }
    }

    /// Finds whom they see, for [`Self::list`].
    pub fn scan(&mut self, eyes: &Eyes<D>, radius: f32) {
        match self.cone {
            Some(cone) => self.test::<true>(eyes, radius, cone),
            None => self.test::<false>(eyes, radius, f32x4::ZERO),
        }
    }

    /// Those `among` the lanes that have these offsets in view.
    #[inline(always)]
    pub fn in_view(&self, eyes: &Eyes<D>, offset: Lanes<D>, among: f32x4) -> f32x4 {
        let Some(cone) = self.cone else { return among };
        let ahead = offset.dot(eyes.forward);
        among & (cone * offset.dot(offset)).simd_le(ahead * (ahead & self.magnitude))
    }

    #[inline(never)]
    fn test<const CONE: bool>(&mut self, eyes: &Eyes<D>, radius: f32, cone: f32x4) {
        let (limit, starts, length) =
            (f32x4::splat(radius * radius), &self.sorted.starts[..], self.sorted.coordinates[0].len());
        let coordinates: [&[f32]; D] = std::array::from_fn(|axis| &self.sorted.coordinates[axis][..length]);
        let (size, magnitude) = (&self.size, self.magnitude);
        let (chunks, mut len, mut work) = (&mut *self.chunks, 0, 100);
        self.cells.runs::<D>(
            eyes.region,
            #[inline(always)]
            |first_cell, end_cell| {
                let (mut first, end) = (starts[first_cell] as usize, starts[end_cell] as usize);
                work += 10 + 3 * (end - first);
                while first < end {
                    let (count, mut seen) = ((end - first).min(CHUNK), i32x4::ZERO);
                    for block in (0..count.div_ceil(LANES)).rev() {
                        let (squared, ahead) = eyes.measure(&coordinates, first + LANES * block, size);
                        // The compiler does not see through a reversed zip of arrays.
                        for other in (0..LANES).rev() {
                            let (squared, ahead) = (squared[other], ahead[other]);
                            let in_view = (cone * squared).simd_le(ahead * (ahead & magnitude));
                            let sees =
                                if CONE { squared.simd_le(limit) & in_view } else { squared.simd_le(limit) };
                            // A set mask is -1 as an integer.
                            seen = seen + seen - cast::<_, i32x4>(sees);
                        }
                    }
                    let own = u32x4::from([1, 2, 4, 8])
                        << (eyes.first + 3).wrapping_sub(first).min(24) as u32
                        >> 3_u32;
                    let seen = cast::<_, u32x4>(seen) & !own & u32x4::splat((1 << count) - 1);
                    if len == chunks.len() {
                        grow(chunks);
                    }
                    chunks[len] = Chunk { first: u32x4::splat(first as u32), seen: seen.to_array() };
                    len += usize::from(cast::<_, u128>(seen) != 0);
                    first += CHUNK;
                }
            },
        );
        (self.len, self.work) = (len, self.work + work);
    }

    /// Writes the slots that one animal of the last scan sees, in ascending order, and gives their number. They are
    /// all there if `slots` has room for [`CHUNK`] more.
    #[inline(always)]
    pub fn list(&self, lane: usize, slots: &mut [u32]) -> usize {
        let (mut found, last) = (0, slots.len() - CHUNK);
        for &Chunk { first, ref seen } in &self.chunks[..self.len] {
            let (seen, room) = (seen[lane % LANES], &mut slots[found.min(last)..][..CHUNK]);
            let (low, high) = (places_of_bits(seen as u8), places_of_bits((seen >> 8) as u8));
            let (second, lows) = (first + u32x4::splat(8), (seen as u8).count_ones() as usize);
            room[..8].copy_from_slice(&cast::<_, [u32; 8]>([low[0] + first, low[1] + first]));
            room[lows..lows + 8].copy_from_slice(&cast::<_, [u32; 8]>([high[0] + second, high[1] + second]));
            found += seen.count_ones() as usize;
        }
        found
    }
}

#[cold]
fn grow(chunks: &mut Vec<Chunk>) {
    chunks.resize(2 * chunks.len() + 1, Chunk::default());
}
