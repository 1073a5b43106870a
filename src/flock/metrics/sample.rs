//! What the metrics are taken of.

use crate::flock::neighbours::{Sorted, Vision};
use crate::space::{Boids, Budget, World};
use glam::Vec3;

/// Positions and velocities at one moment, and the lengths that the metrics' definitions need.
#[derive(Clone, Copy)]
pub(in crate::flock) struct Sample<'a> {
    pub boids: &'a Boids,
    pub world: World,
    /// Two animals within this distance are linked, whatever their headings.
    pub radius: f32,
    pub safe_distance: f32,
    /// A guess at the distance to the nearest other. It decides only how fast that is found.
    pub spacing: f32,
    /// Whom an animal sees.
    pub vision: Vision,
    pub target: Option<Vec3>,
}

impl Sample<'_> {
    /// Shows `visit` the boids in cell order, the slots of each boid and of each that it sees, and the
    /// offset between them. `None` if the budget runs out.
    pub fn pairs(
        &self,
        vision: Vision,
        budget: &mut Budget,
        mut visit: impl FnMut(&Sorted, usize, usize, Vec3),
    ) -> Option<()> {
        let sorted = Sorted::of(self.boids, self.world, vision.radius, budget)?;
        vision.pairs(&sorted, budget, |own, other, offset| visit(&sorted, own, other, offset))
    }

    /// The vision of those that are linked.
    pub fn links(&self) -> Vision {
        Vision::all_round(self.world, self.radius)
    }
}
