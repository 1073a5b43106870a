//! Triangles as a file gives them.

use crate::space::mix;
use glam::DVec3;

#[derive(Debug, Default)]
pub(crate) struct Mesh {
    pub points: Vec<DVec3>,
    /// Anticlockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A hash of the shape, whatever way the file was written.
    pub fn id(&self) -> u64 {
        let numbers =
            self.triangles.iter().flatten().flat_map(|&index| self.points[index as usize].to_array());
        numbers.fold(1, |id, number| mix(id ^ (number + 0.0).to_bits()))
    }
}
