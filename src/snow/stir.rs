//! Stirring: each move of the pointer leaves a ring vortex in the air, which soon dies away.

use super::extent::Extent;
use crate::scene::{Layout, MarkKind, StateHash};
use crate::space::{Lanes, at_least};
use glam::Vec3;
use wide::f32x4;

/// A point, and the velocity at which the pointer passed it.
pub(super) const STIR: MarkKind = MarkKind { name: "stir", numbers: 6, lasting: false };

/// A drag leaves ten a second, so this many last out their lives.
const MOST_VORTICES: usize = 12;
const LIFE_STEPS: u32 = 72;
const FASTEST: f32 = 30.0;
/// A vortex's radius, as a share of the box's side in still air.
const REACH: f32 = 0.18;

#[derive(Clone, Copy, Debug, Default)]
struct RingVortex {
    centre: Vec3,
    velocity: Vec3,
    steps_left: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stirring {
    /// Newest first.
    vortices: [RingVortex; MOST_VORTICES],
    pointer: Option<[Vec3; 2]>,
    /// The pointer as the last step saw it.
    seen: Option<[Vec3; 2]>,
}

impl Stirring {
    pub fn follow(&mut self, layout: &Layout) {
        self.pointer = layout.of_kind(&STIR).last().map(|mark| [mark.point(0), mark.point(3)]);
    }

    pub fn step(&mut self) {
        self.vortices.iter_mut().for_each(|vortex| vortex.steps_left = vortex.steps_left.saturating_sub(1));
        if let Some([centre, velocity]) = self.pointer.filter(|_| self.pointer != self.seen) {
            self.vortices.rotate_right(1);
            self.vortices[0] =
                RingVortex { centre, velocity: velocity.clamp_length_max(FASTEST), steps_left: LIFE_STEPS };
        }
        self.seen = self.pointer;
    }

    fn living(&self) -> impl Iterator<Item = &RingVortex> {
        self.vortices.iter().take_while(|vortex| vortex.steps_left > 0)
    }

    pub fn count(&self) -> usize {
        self.living().count()
    }

    /// Adds the vortices' air at each point. Each is the curl of `(1 - r²/R²)³ v × r / 2`, so it has no
    /// divergence and leaves the snow as even as it found it.
    pub fn add(&self, extent: &Extent, points: impl Fn(usize) -> Lanes<3>, air: &mut [Lanes<3>]) {
        for vortex in self.living() {
            let centre = extent.wrap(Lanes::splat(vortex.centre));
            let velocity = Lanes::splat(vortex.velocity * (vortex.steps_left as f32 / LIFE_STEPS as f32));
            for (block, air) in air.iter_mut().enumerate() {
                let offset = (points(block) - centre).shortest(extent.sides) * (1.0 / (REACH * extent.tile));
                let squared = offset.dot(offset);
                let rest = at_least(f32x4::ONE - squared, f32x4::ZERO);
                *air += (velocity * (rest - squared * 3.0) + offset * (offset.dot(velocity) * 3.0))
                    * (rest * rest);
            }
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for vortex in self.living() {
            hash.add_floats([vortex.centre.to_array(), vortex.velocity.to_array()].as_flattened());
            hash.add(vortex.steps_left.into());
        }
    }
}
