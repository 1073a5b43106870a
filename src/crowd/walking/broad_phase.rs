//! The broad phase: picks out, four at a time, the bodies that can matter to a block of people.
//!
//! The test is against the box round the block, so it keeps a few too many, and never too few.

use crate::crowd::constants::NEIGHBOUR_RANGE;
use crate::crowd::perception::{Block, Body};
use crate::nav::SAME_FLOOR;
use crate::space::{LANES, Lanes, at_least, first_lanes, load, store};
use std::ops::Range;
use wide::{f32x4, u32x4};

/// Someone is oncoming if the dot product of the two routes is less than this.
pub(crate) const ONCOMING: f32 = -0.5;
/// More than rounding can move a distance or a dot product.
const MARGIN: f32 = 0.001;

/// For each mask of four bits, the lanes that are set.
static SET_LANES: [[u32; LANES]; 16] = {
    let (mut table, mut index) = ([[0; LANES]; 16], 0);
    while index < 16 * LANES {
        let (mask, lane) = (index / LANES, index % LANES);
        if mask >> lane & 1 == 1 {
            table[mask][(mask % (1 << lane)).count_ones() as usize] = lane as u32;
        }
        index += 1;
    }
    table
};

#[derive(Clone, Debug)]
pub(crate) struct BroadPhase {
    /// In the order of the slots: x, z, the height, and the route's x and z.
    columns: [Vec<f32>; 5],
    kept: Vec<u32>,
    /// The greatest extra radius of any body.
    extra_radius: f32,
    is_plain: bool,
}

/// The greatest of four, in every lane.
#[inline(always)]
fn greatest(four: f32x4) -> f32x4 {
    let pairs = at_least(four, four.shuffle_consts::<1, 0, 3, 2>());
    at_least(pairs, pairs.shuffle_consts::<2, 3, 0, 1>())
}

#[inline(always)]
fn first(four: f32x4) -> f32x4 {
    four.shuffle_consts::<0, 0, 0, 0>()
}

impl BroadPhase {
    pub fn new(most: usize) -> Self {
        Self {
            columns: [(); 5].map(|()| vec![0.0; most + LANES]),
            kept: vec![0; most + LANES],
            extra_radius: 0.0,
            is_plain: false,
        }
    }

    pub fn fill(&mut self, bodies: &[Body]) {
        let [x, z, height, route_x, route_z] =
            self.columns.each_mut().map(|column| &mut column[..bodies.len()]);
        let (mut widest, floor) = (0.0, bodies.first().map_or(0.0, |body| body.height));
        self.is_plain = true;
        for (slot, body) in bodies.iter().enumerate() {
            (x[slot], z[slot], height[slot]) = (body.place.x, body.place.y, body.height);
            (route_x[slot], route_z[slot]) = body.route.into();
            // Less than half a floor from the first body, so that any two are on the same floor.
            self.is_plain &= (body.extra_radius == 0.0) & ((body.height - floor).abs() < 0.4 * SAME_FLOOR);
            if body.extra_radius > widest {
                widest = body.extra_radius;
            }
        }
        self.extra_radius = widest;
    }

    /// Whether all bodies are of the usual size, and on one floor.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The greatest of any body, or zero.
    pub fn extra_radius(&self) -> f32 {
        self.extra_radius
    }

    /// A block's places, heights and routes.
    #[inline(always)]
    pub fn own(&self, block: &Block) -> (Lanes<2>, f32x4, Lanes<2>) {
        let is_own = first_lanes(block.slots.len());
        let own = |column: usize| {
            let four = load(&self.columns[column], block.slots.start);
            is_own.select(four, first(four))
        };
        (Lanes([own(0), own(1)]), own(2), Lanes([own(3), own(4)]))
    }

    /// The slots of those whose bodies are within `reach` of someone in the block. With `SEES_ONCOMING`, also
    /// of those in the whole neighbour range who may be oncoming.
    #[inline(never)]
    pub fn candidates<const SEES_ONCOMING: bool>(
        &mut self,
        block: &Block,
        slices: &[Range<usize>],
        reach: f32x4,
    ) -> &[u32] {
        let (Lanes([x, z]), height, routes) = self.own(block);
        let high = Lanes([greatest(x), greatest(z), greatest(height)]);
        let low = Lanes([-greatest(-x), -greatest(-z), -greatest(-height)]);
        let (Lanes(middle), Lanes(half)) = ((high + low) * 0.5, (high - low) * 0.5);
        // Whoever is oncoming to any of the four is nearly so to the first.
        let route = Lanes([first(routes.0[0]), first(routes.0[1])]);
        let oncoming = greatest((routes - route).length()) + (ONCOMING + MARGIN);
        let near = greatest(reach) + (self.extra_radius + MARGIN);
        let (near, storey) = (near * near, half[2] + (SAME_FLOOR + MARGIN));
        let far = std::hint::black_box(f32x4::splat((NEIGHBOUR_RANGE + MARGIN) * (NEIGHBOUR_RANGE + MARGIN)));

        let mut count = 0;
        for slots in slices {
            let fours = |column: usize| {
                &self.columns[column][slots.start..].as_chunks().0[..slots.len().div_ceil(LANES)]
            };
            let (xs, zs, heights, route_xs, route_zs) = (fours(0), fours(1), fours(2), fours(3), fours(4));
            for four in 0..xs.len() {
                let outside = |along: [f32; LANES], axis: usize| {
                    at_least((f32x4::from(along) - middle[axis]).abs(), half[axis]) - half[axis]
                };
                let offset = Lanes([outside(xs[four], 0), outside(zs[four], 1)]);
                let (squared, theirs) =
                    (offset.dot(offset), Lanes([route_xs[four].into(), route_zs[four].into()]));
                let mut matters = squared.simd_le(near);
                if SEES_ONCOMING {
                    matters |= theirs.dot(route).simd_lt(oncoming) & squared.simd_le(far);
                }
                matters &= (f32x4::from(heights[four]) - middle[2]).abs().simd_lt(storey);
                let start = slots.start + LANES * four;
                let mask = matters.to_bitmask() as usize & ((1 << (slots.end - start).min(LANES)) - 1);
                let slots = u32x4::from(SET_LANES[mask % 16]) + u32x4::splat(start as u32);
                store(&mut self.kept, count, slots.to_array());
                count += mask.count_ones() as usize;
            }
        }
        &self.kept[..count]
    }
}
