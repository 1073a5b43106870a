//! The box that a scene lives in.

use glam::Vec3;

/// A box from the origin to `size`, flat or solid, whose edges wrap or do not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct World {
    /// In two dimensions, `size.z` is zero.
    pub size: Vec3,
    pub wraps: bool,
}

impl World {
    pub fn dimensions(&self) -> usize {
        if self.size.z > 0.0 { 3 } else { 2 }
    }

    pub fn shortest_side(&self) -> f32 {
        (0..self.dimensions()).map(|axis| self.size[axis]).fold(f32::INFINITY, f32::min)
    }

    /// The shortest way from one point to another, which may cross a wrapping edge.
    pub fn offset(&self, from: Vec3, to: Vec3) -> Vec3 {
        let offset = to - from;
        if !self.wraps {
            return offset;
        }
        let half = self.size * 0.5;
        offset - Vec3::select(offset.cmpgt(half), self.size, Vec3::ZERO)
            + Vec3::select(offset.cmplt(-half), self.size, Vec3::ZERO)
    }

    /// The point of the box that `point` stands for, if the edges wrap.
    pub fn wrap(&self, point: Vec3) -> Vec3 {
        let turns = (point / self.size.max(Vec3::ONE)).floor();
        (point - turns * self.size).clamp(Vec3::ZERO, self.size)
    }
}
