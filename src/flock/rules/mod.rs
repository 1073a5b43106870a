//! The models: each turns what a boid sees into separation, alignment and cohesion.

pub(super) mod distances;
pub(super) mod headings;
pub(super) mod reynolds;
