//! The field of view: a cone round the heading, less a blind one in front for lateral eyes.

use crate::flock::boids::BoidX4;
use crate::space::Lanes;
use wide::f32x4;

/// A cone round the heading, tested with no square root.
///
/// With `t = -offset·heading / |cos a|`, an offset is within `a` of the heading when `t|t|` is at
/// most its squared length (for `a` over 90°) or minus that (for `a` under 90°).
#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct Cone {
    /// `-1/|cos a|`, or zero for a cone that takes in everything.
    pub scale: f32,
    pub sign: f32,
}

impl Cone {
    fn new(half_angle: f32) -> Self {
        let cos = libm::cosf(half_angle.to_radians());
        let scale = if half_angle >= 180.0 { 0.0 } else { -1.0 / cos.abs().max(1e-6) };
        Self { scale, sign: if half_angle >= 90.0 { 1.0 } else { -1.0 } }
    }

    /// The two sides of the test: inside, the first is at most the second.
    #[inline(always)]
    fn sides<const D: usize>(&self, four: &BoidX4<D>, offset: Lanes<D>, squared: f32x4) -> (f32x4, f32x4) {
        let behind = offset.dot(four.heading * self.scale);
        (behind * behind.abs(), squared * self.sign)
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct FieldOfView {
    /// In degrees from the heading: what is seen lies between these.
    pub angles: [f32; 2],
    pub cone: Cone,
    blind: Option<Cone>,
}

impl FieldOfView {
    pub fn new(angles: [f32; 2]) -> Self {
        Self { angles, cone: Cone::new(angles[1]), blind: (angles[0] > 0.0).then(|| Cone::new(angles[0])) }
    }

    pub fn is_one_cone(&self) -> bool {
        self.blind.is_none()
    }

    pub fn is_one_wide_cone(&self) -> bool {
        self.is_one_cone() && self.cone.sign > 0.0
    }

    /// Gives the squared lengths of the offsets to the boid in `slot`, which are infinite where it is the
    /// boid itself, and the lanes that have it in view.
    #[inline(always)]
    pub fn look<const D: usize>(&self, four: &BoidX4<D>, slot: usize, offset: Lanes<D>) -> (f32x4, f32x4) {
        let own_slots = f32x4::splat(four.slot as i32 as f32) + f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        let (squared, is_other) = (offset.dot(offset), own_slots.simd_ne(f32x4::splat(slot as i32 as f32)));
        let (left, right) = self.cone.sides(four, offset, squared);
        let in_view = match self.blind.map(|blind| blind.sides(four, offset, squared)) {
            None => left.simd_le(right),
            Some(blind) => left.simd_le(right) & blind.1.simd_le(blind.0),
        };
        (is_other.select(squared, f32x4::INFINITY), in_view & is_other)
    }
}
