//! The time step and the sizes that levels, routes and walking models must agree on.

pub(crate) const STEPS_PER_SECOND: f32 = 20.0;
pub(crate) const TIME_STEP: f32 = 1.0 / STEPS_PER_SECOND;
/// `r`: of a body, in metres.
pub(crate) const RADIUS: f32 = 0.18;
/// How far people take note of each other.
pub(crate) const NEIGHBOUR_RANGE: f32 = 2.0;
/// At this speed a step is still shorter than a body's radius, which keeps people from crossing walls.
pub(crate) const FASTEST: f32 = 3.0;
