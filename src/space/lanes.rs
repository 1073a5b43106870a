//! Four agents at a time: vectors whose components are SIMD registers.
//!
//! Only plain arithmetic, square roots, comparisons and masks are used, because those give the same
//! bits with wasm SIMD, SSE and NEON.

use glam::Vec3;
use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul, Range, Sub};
use wide::f32x4;

pub(crate) const LANES: usize = 4;

#[inline(always)]
pub(crate) fn load<T: Copy, V: From<[T; LANES]>>(column: &[T], first: usize) -> V {
    V::from(*column[first..].first_chunk().expect("columns are padded"))
}

#[inline(always)]
pub(crate) fn store<T: Copy>(column: &mut [T], first: usize, lanes: [T; LANES]) {
    column[first..first + LANES].copy_from_slice(&lanes);
}

/// Constants for a hot loop, each in every lane. V8 would build a literal anew in each round, with three
/// or four instructions. Hidden from the compiler, it takes one load.
macro_rules! constants {
    ($type:ty: $($value:expr),+) => {
        *std::hint::black_box(&const { [$(<$type>::splat($value)),+] })
    };
}
pub(crate) use constants;

/// Each of four numbers in every lane.
#[inline(always)]
pub(crate) fn spread(four: f32x4) -> [f32x4; LANES] {
    [
        four.shuffle_consts::<0, 0, 0, 0>(),
        four.shuffle_consts::<1, 1, 1, 1>(),
        four.shuffle_consts::<2, 2, 2, 2>(),
        four.shuffle_consts::<3, 3, 3, 3>(),
    ]
}

/// A mask that is set in the first `count` lanes.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> f32x4 {
    f32x4::from_array([0.0, 1.0, 2.0, 3.0]).simd_lt(f32x4::splat(count as i32 as f32))
}

/// The larger of each pair, without the slow care that `max` takes over NaN in wasm. The one instruction
/// of wasm, and that of SSE, are defined as exactly this comparison and choice.
#[inline(always)]
#[allow(clippy::disallowed_methods, reason = "only where its meaning is known")]
pub(crate) fn at_least(value: f32x4, floor: f32x4) -> f32x4 {
    #[cfg(target_feature = "simd128")]
    return std::arch::wasm32::f32x4_pmax(value.into(), floor.into()).into();
    #[cfg(target_feature = "sse")]
    return floor.fast_max(value);
    #[cfg(not(any(target_feature = "simd128", target_feature = "sse")))]
    value.simd_lt(floor).select(floor, value)
}

/// The smaller of each pair; see [`at_least`].
#[inline(always)]
#[allow(clippy::disallowed_methods, reason = "only where its meaning is known")]
pub(crate) fn at_most(value: f32x4, ceiling: f32x4) -> f32x4 {
    #[cfg(target_feature = "simd128")]
    return std::arch::wasm32::f32x4_pmin(value.into(), ceiling.into()).into();
    #[cfg(target_feature = "sse")]
    return ceiling.fast_min(value);
    #[cfg(not(any(target_feature = "simd128", target_feature = "sse")))]
    ceiling.simd_lt(value).select(ceiling, value)
}

/// One vector for each agent, stored as one array a component.
///
/// Each array is padded, so that four lanes can be loaded or stored from any agent on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    axes: [Vec<f32>; 3],
    len: usize,
}

impl Columns {
    pub fn zeros(len: usize, dimensions: usize) -> Self {
        Self { axes: from_fn(|axis| vec![0.0; if axis < dimensions { len + LANES } else { 0 }]), len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Vectors that this adds have any value.
    pub fn resize(&mut self, len: usize, dimensions: usize) {
        self.axes[..dimensions].iter_mut().for_each(|axis| axis.resize(len + LANES, 0.0));
        self.len = len;
    }

    pub fn axis_mut(&mut self, axis: usize) -> &mut [f32] {
        &mut self.axes[axis][..self.len]
    }

    /// Forgets the vectors from `len` on.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn load_axis(&self, axis: usize, first: usize) -> f32x4 {
        load(&self.axes[axis], first)
    }

    /// One component of every vector; empty for an axis that the world lacks.
    pub fn axis(&self, axis: usize) -> &[f32] {
        self.axes[axis].get(..self.len).unwrap_or(&[])
    }

    pub fn get(&self, index: usize) -> Vec3 {
        Vec3::new(self.axes[0][index], self.axes[1][index], self.axes[2].get(index).copied().unwrap_or(0.0))
    }

    pub fn set(&mut self, index: usize, vector: Vec3) {
        for (column, component) in self.axes.iter_mut().zip(vector.to_array()) {
            if let Some(slot) = column.get_mut(index) {
                *slot = component;
            }
        }
    }

    #[inline(always)]
    pub fn load<const D: usize>(&self, first: usize) -> Lanes<D> {
        Lanes::from_fn(|axis| load(&self.axes[axis], first))
    }

    #[inline(always)]
    pub fn store<const D: usize>(&mut self, first: usize, lanes: Lanes<D>) {
        for axis in 0..D {
            store(&mut self.axes[axis], first, lanes.0[axis].to_array());
        }
    }
}

/// A run of whole blocks of some columns. All its arrays have one length, so a loop over it checks no bounds.
pub(crate) struct Strip<A, const D: usize>([A; D]);

impl Columns {
    #[inline(always)]
    pub fn strip<const D: usize>(&self, blocks: &Range<usize>) -> Strip<&[[f32; LANES]], D> {
        Strip(from_fn(|axis| &self.axes[axis].as_chunks().0[blocks.start..][..blocks.len()]))
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, blocks: &Range<usize>) -> Strip<&mut [[f32; LANES]], 3> {
        Strip(self.axes.each_mut().map(|axis| &mut axis.as_chunks_mut().0[blocks.start..][..blocks.len()]))
    }
}

impl<A: AsRef<[[f32; LANES]]>, const D: usize> Strip<A, D> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Lanes<D> {
        Lanes::from_fn(|axis| self.0[axis].as_ref()[index].into())
    }
}

impl Strip<&mut [[f32; LANES]], 3> {
    #[inline(always)]
    pub fn set(&mut self, index: usize, lanes: Lanes<3>) {
        for axis in 0..3 {
            self.0[axis][index] = lanes.0[axis].to_array();
        }
    }
}

/// Four vectors of `D` components.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes<const D: usize>(pub [f32x4; D]);

impl<const D: usize> Lanes<D> {
    pub const ZERO: Self = Self([f32x4::ZERO; D]);

    #[inline(always)]
    pub fn from_fn(mut component: impl FnMut(usize) -> f32x4) -> Self {
        let mut lanes = Self::ZERO;
        for axis in 0..D {
            lanes.0[axis] = component(axis);
        }
        lanes
    }

    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self::from_fn(|axis| f32x4::splat(vector[axis]))
    }

    /// One agent's position and velocity, each in every lane. Loading four numbers at once and
    /// shuffling them takes half the instructions that single loads do.
    #[inline(always)]
    pub fn broadcast(agent: &[[f32; D]; 2]) -> [Self; 2] {
        let (front, back) =
            (spread(load(agent.as_flattened(), 0)), spread(load(agent.as_flattened(), 2 * D - 4)));
        [Self::from_fn(|axis| front[axis]), Self::from_fn(|axis| back[4 - D + axis])]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..D {
            sum += self.0[axis] * other.0[axis];
        }
        sum
    }

    #[inline(always)]
    pub fn length(self) -> f32x4 {
        self.dot(self).sqrt()
    }

    /// Unit vectors, with `fallback` in the lanes that are too short to have a direction.
    #[inline(always)]
    pub fn normalize_or(self, fallback: Self) -> Self {
        let length = self.length();
        Self::select(length.simd_gt(f32x4::splat(1e-12)), self * (f32x4::ONE / length), fallback)
    }

    /// These vectors where `mask` is set, and zero elsewhere.
    #[inline(always)]
    pub fn only(self, mask: f32x4) -> Self {
        Self::from_fn(|axis| self.0[axis] & mask)
    }

    #[inline(always)]
    pub fn select(mask: f32x4, set: Self, clear: Self) -> Self {
        Self::from_fn(|axis| mask.select(set.0[axis], clear.0[axis]))
    }

    /// Brings points back into a wrapping box, however far outside they are.
    #[inline(always)]
    pub fn wrapped(self, size: Self, inverse_size: Self) -> Self {
        Self::from_fn(|axis| {
            let inside = self.0[axis] - size.0[axis] * (self.0[axis] * inverse_size.0[axis]).floor();
            // Rounding can leave a point a hair outside, and there the edge is the right answer.
            inside & inside.simd_gt(f32x4::ZERO) & inside.simd_lt(size.0[axis])
        })
    }

    /// Where a free move to these points ends in a box, round its edges or off its walls, and with what velocity.
    #[inline(always)]
    pub fn kept_inside(
        self,
        mut velocity: Self,
        wraps: bool,
        size: Self,
        inverse_size: Self,
    ) -> (Self, Self) {
        if wraps {
            return (self.wrapped(size, inverse_size), velocity);
        }
        // Any number of bounces between two walls is one wrap round a box twice as long, folded in half.
        let mut position = self.wrapped(size * 2.0, inverse_size * 0.5);
        for axis in 0..D {
            let (place, side) = (position.0[axis], size.0[axis]);
            let mirrored = side.simd_lt(place);
            position.0[axis] = mirrored.select(side + side - place, place);
            velocity.0[axis] ^= mirrored & f32x4::splat(-0.0);
        }
        (position, velocity)
    }

    /// Turns offsets into the shortest ones across a wrapping box.
    #[inline(always)]
    pub fn shortest(self, size: Self) -> Self {
        Self::from_fn(|axis| {
            let (offset, side) = (self.0[axis], size.0[axis]);
            let half = side * 0.5;
            offset - (side & offset.simd_gt(half)) + (side & offset.simd_lt(-half))
        })
    }

    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::from_array(from_fn(|axis| if axis < D { self.0[axis].as_array()[lane] } else { 0.0 }))
    }

    pub fn set_lane(&mut self, lane: usize, vector: Vec3) {
        for axis in 0..D {
            self.0[axis].as_mut_array()[lane] = vector[axis];
        }
    }
}

impl<const D: usize> Add for Lanes<D> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_fn(|axis| self.0[axis] + other.0[axis])
    }
}

impl<const D: usize> AddAssign for Lanes<D> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const D: usize> Sub for Lanes<D> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|axis| self.0[axis] - other.0[axis])
    }
}

impl<const D: usize> Mul<f32x4> for Lanes<D> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self::from_fn(|axis| self.0[axis] * factor)
    }
}

impl<const D: usize> Mul<f32> for Lanes<D> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * f32x4::splat(factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_larger_and_the_smaller_are_a_plain_choice_even_of_zeros_and_nan() {
        let numbers = [0.0, -0.0, 1.0, -2.0, f32::NAN, f32::INFINITY, 1e-42];
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            let bits = |pick: fn(f32x4, f32x4) -> f32x4| pick(a.into(), b.into()).to_array()[0].to_bits();
            assert_eq!(bits(at_least), (if a < b { b } else { a }).to_bits(), "{a} {b}");
            assert_eq!(bits(at_most), (if b < a { b } else { a }).to_bits(), "{a} {b}");
        }
    }
}
