//! Geometry, neighbour search, SIMD and noise, shared by the scenes.

mod boids;
mod budget;
mod capsule;
mod grid;
mod hull;
mod lanes;
mod noise;
mod prefilter;
mod slicer;
mod solid_hull;
mod world;

pub(crate) use boids::Boids;
pub(crate) use budget::Budget;
pub(crate) use capsule::Capsule;
pub(crate) use grid::{Grid, Line, Lines, Reach, Row};
pub(crate) use hull::Hull;
pub(crate) use lanes::{
    Columns, LANES, Lanes, at_least, at_most, constants, first_lanes, load, spread, store,
};
pub(crate) use noise::{Noise, mix, normal, sin_cos};
pub(crate) use prefilter::{Blocks, Passed, Prefilter, Thresholds, places_of_bits};
pub(crate) use slicer::{Sliced, Slicer, at_once, next_slice};
pub(crate) use world::World;

/// The unit vector at an angle in radians, the same on every target.
pub(crate) fn unit_at(angle: f32) -> glam::Vec2 {
    glam::Vec2::new(libm::cosf(angle), libm::sinf(angle))
}
