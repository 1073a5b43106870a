//! A flake is a flat plate. Its normal tumbles, or turns until the plate is edge-on to the air.

use crate::space::Lanes;
use wide::f32x4;

/// The share of its tilt that a flake loses in a step when it turns edge-on: half in about 0.1 s.
const ALIGNMENT: f32 = 0.1;

#[inline(always)]
fn cross(Lanes([ax, ay, az]): Lanes<3>, Lanes([bx, by, bz]): Lanes<3>) -> Lanes<3> {
    Lanes([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
}

/// Zero for a vector of no length.
#[inline(always)]
fn unit(vector: Lanes<3>) -> Lanes<3> {
    vector * (f32x4::ONE / (vector.dot(vector) + 1e-20).sqrt())
}

/// The normal after a small rotation, whose axis and angle are the direction and length of `turn`.
#[inline(always)]
pub(super) fn tumble(normal: Lanes<3>, turn: Lanes<3>) -> Lanes<3> {
    unit(normal + cross(turn, normal))
}

/// The normal after twirling by `angle` about the airflow, and leaning towards lying across it.
#[inline(always)]
pub(super) fn turn_edge_on(normal: Lanes<3>, relative: Lanes<3>, angle: f32x4) -> Lanes<3> {
    let flow = unit(relative);
    tumble(normal - flow * (normal.dot(flow) * ALIGNMENT), flow * angle)
}

/// The area that meets the air, over its mean for all orientations. The edge has `edge` of the face's.
#[inline(always)]
pub(super) fn exposed_area(normal: Lanes<3>, relative: Lanes<3>, edge: f32) -> f32x4 {
    (normal.dot(unit(relative)).abs() * (1.0 - edge) + edge) * (2.0 / (1.0 + edge))
}
