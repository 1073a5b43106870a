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
}
