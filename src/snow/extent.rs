//! The wrapping box, which grows along the wind so that the same flakes do not soon come round.
//!
//! It grows by whole copies of its size in still air. The gusts and the ground, which repeat with
//! that size, then still join up at its edges, and a flake can be moved to another copy without
//! feeling any change.

use super::random::Random;
use super::settings::Settings;
use crate::space::Lanes;
use glam::Vec3;
use wide::u32x4;

const MOST_TILES: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// The side of the box in still air.
    pub tile: f32,
    /// How many of those fit along each axis.
    pub tiles: Vec3,
    pub sides: Lanes<3>,
    inverse_sides: Lanes<3>,
}

impl Extent {
    fn of(tile: f32, tiles: Vec3) -> Self {
        Self {
            tile,
            tiles,
            sides: Lanes::splat(tiles * tile),
            inverse_sides: Lanes::splat((tiles * tile).recip()),
        }
    }

    /// Large enough that the steady wind needs `crossing_time` to cross it.
    pub fn new(settings: &Settings) -> Self {
        let needed = settings.wind().abs() * settings.crossing_time / settings.box_size;
        Self::of(settings.box_size, needed.ceil().clamp(Vec3::ONE, Vec3::splat(MOST_TILES)))
    }

    pub fn size(&self) -> Vec3 {
        self.tiles * self.tile
    }

    #[inline(always)]
    pub fn wrap(&self, point: Lanes<3>) -> Lanes<3> {
        point.wrapped(self.sides, self.inverse_sides)
    }

    /// Scatters points evenly among the copies, along each axis that has changed from `tiles`.
    pub fn scatter(&self, point: Lanes<3>, tiles: Vec3, random: &Random, ids: u32x4) -> Lanes<3> {
        let (within, share) = (Self::of(self.tile, Vec3::ONE).wrap(point), random.share(ids));
        self.wrap(Lanes::from_fn(|axis| match tiles[axis] == self.tiles[axis] {
            true => point.0[axis],
            false => within.0[axis] + (share.0[axis] * self.tiles[axis]).floor() * self.tile,
        }))
    }
}
