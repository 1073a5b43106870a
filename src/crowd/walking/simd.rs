//! Arithmetic on four pedestrians at once, which the walking models share.

use crate::space::{Lanes, at_least, at_most};
use glam::Vec2;
use wide::f32x4;

pub(crate) const fn all(number: f32) -> f32x4 {
    f32x4::from_array([number; 4])
}

#[inline(always)]
pub(crate) fn clamped(four: f32x4, least: f32, most: f32) -> f32x4 {
    at_most(at_least(four, all(least)), all(most))
}

#[inline(always)]
pub(crate) fn splat(vector: Vec2) -> Lanes<2> {
    Lanes([f32x4::splat(vector.x), f32x4::splat(vector.y)])
}

/// A quarter turn to the right.
#[inline(always)]
pub(crate) fn right_of(Lanes([x, z]): Lanes<2>) -> Lanes<2> {
    Lanes([-z, x])
}

/// Constants for a hot loop. V8 would build each one afresh on every turn, if it could see its value.
#[inline(always)]
pub(crate) fn in_registers<const N: usize>(numbers: [f32; N]) -> [f32x4; N] {
    std::hint::black_box(numbers).map(f32x4::splat)
}

/// eˣ within 2% for x from -1.7 to 0.5, and far closer near 0.
pub(crate) struct Exp([f32x4; 5]);

impl Exp {
    #[inline(always)]
    pub fn new() -> Self {
        Self(in_registers([1.0, 0.5, 0.125, 1.0 / 48.0, 1.0 / 384.0]))
    }

    #[inline(always)]
    pub fn of(&self, x: f32x4) -> f32x4 {
        let ([a, b, c, d, e], squared) = (self.0, x * x);
        let root = (a + b * x) + (c + d * x + e * squared) * squared;
        root * root
    }
}
