//! How people pass the oncoming, in both models from revision 2 on.

use super::simd::{all, clamped, in_registers};
use crate::space::{at_least, at_most};
use wide::f32x4;

/// How far someone who stands takes note of others, in metres.
pub(super) const SIGHT: f32 = 1.4;
/// That grows by the way that they walk in this many seconds.
pub(super) const SIGHT_TIME: f32 = 0.52;
/// Someone is oncoming if the dot product of the two routes is less than this.
pub(super) const ONCOMING: f32 = -0.25;
/// Oncoming people farther to the side than this, in metres, are passed without a dodge.
pub(super) const DODGING_WIDTH: f32 = 1.5;
/// The weight of someone who is dead ahead, and very near.
const DODGE: f32 = 2.0;
/// For each unit of `keep_right`: people dodge to the right of whoever is less than this many metres to
/// their right, for each metre ahead.
const BIAS: f32 = 1.4;
/// For each unit of `keep_right`: the weight of anyone oncoming, however far to the side.
const DRIFT: f32 = 0.4;
/// The weight with which anyone oncoming draws a crowd towards the middle of the way.
const HOLDING: f32 = 0.71;
const MOST_HOLDING: f32 = 0.66;

/// What four people make of those who come towards them.
pub(super) struct Oncoming {
    dodge: f32x4,
    /// The sum of their nearness.
    pub nearness: f32x4,
    keep_right: f32,
    /// The bias, the width, and the bit of a sign.
    constants: [f32x4; 3],
}

impl Oncoming {
    #[inline(always)]
    pub fn none(keep_right: f32) -> Self {
        let constants = in_registers([BIAS * keep_right, DODGING_WIDTH, -0.0]);
        Self { dodge: f32x4::ZERO, nearness: f32x4::ZERO, keep_right, constants }
    }

    /// `nearness` falls from 1 to 0 at the end of sight, and is 0 for those to whom this one is not oncoming.
    /// With no bias, two who are exactly head-on both go right.
    #[inline(always)]
    pub fn add(&mut self, nearness: f32x4, ahead: f32x4, aside: f32x4, extra_radii: f32x4) {
        let [bias, width, sign] = self.constants;
        let weight = nearness * at_least(width + extra_radii - aside.abs(), f32x4::ZERO);
        self.dodge += weight ^ (aside.simd_gt(ahead * bias) & sign);
        self.nearness += nearness;
    }

    /// How far they steer to the right, for each metre onwards. `other` reasons to steer share the limit of `most`.
    #[inline(always)]
    pub fn steering(&self, other: f32x4, most: f32) -> f32x4 {
        let own = self.dodge * (DODGE / DODGING_WIDTH) + self.nearness * (DRIFT * self.keep_right);
        clamped(own + other, -most, most)
    }

    /// How far they steer away from the nearest wall. A stream that is pressed against its wall holds its ground,
    /// and one that has strayed over the middle gives way. Without this each takes the whole width where it comes in.
    #[inline(always)]
    pub fn holding(&self) -> f32x4 {
        at_most(self.nearness * HOLDING, all(MOST_HOLDING))
    }
}
