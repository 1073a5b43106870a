//! Finding the few triangles that lie far from the rest of a scene.

use crate::nav::model::{Model, bounds, median};
use crate::nav::sort::sorted_by;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A stray is this many times farther from the middle than anything that belongs to the scene.
const FAR: f32 = 20.0;

pub(super) struct Strays {
    pub count: usize,
    pub farthest: Vec3,
    /// The box round the other triangles, which are more than half of all.
    pub rest: [Vec3; 2],
}

impl Strays {
    pub fn of(model: &Model) -> Option<Self> {
        let along =
            |axis: usize| median(model.corners().flatten().map(|corner| corner[axis].into()).collect());
        let middle = Vec2::new(along(0) as f32, along(2) as f32);
        let distance = |corner: Vec3| corner.xz().distance(middle);
        let reach = |corners: [Vec3; 3]| corners.map(distance).into_iter().fold(0.0, f32::max);
        let reaches = sorted_by(model.corners().map(reach), f64::from);
        let last = (reaches.len() / 2..reaches.len() - 1).find(|&at| reaches[at + 1] > FAR * reaches[at])?;
        Some(Self {
            count: reaches.len() - 1 - last,
            farthest: model.corners().flatten().max_by_key(|&corner| distance(corner).to_bits())?,
            rest: bounds(model.corners().filter(|&corners| reach(corners) <= reaches[last]).flatten()),
        })
    }
}
