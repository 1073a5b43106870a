//! Geometry, neighbour search, SIMD and noise, shared by the scenes.

mod budget;
mod grid;
mod hull;
mod lanes;
mod noise;
mod world;

pub(crate) use budget::Budget;
pub(crate) use grid::{Grid, Reach, Row};
pub(crate) use hull::hull_2d;
pub(crate) use hull::polygon_area;
pub(crate) use lanes::{Columns, LANES, Lanes, at_least, at_most, load, store};
pub(crate) use noise::{Noise, mix, normal};
pub(crate) use world::World;

/// The unit vector at an angle in radians, the same on every target.
pub(crate) fn unit_at(angle: f32) -> glam::Vec2 {
    glam::Vec2::new(libm::cosf(angle), libm::sinf(angle))
}
