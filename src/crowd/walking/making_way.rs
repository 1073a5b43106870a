//! What revision 2 adds to social forces. Two crowds that only drive on lock each other in a corridor, so people
//! who meet another stream steer round it and grow wary: they keep a gap, and turn a shoulder. Wariness passes
//! back along a queue. A crowd that all goes to one place stays as Helbing, Farkas and Vicsek have it.

use super::model::Motion;
use super::passing::{ONCOMING, Oncoming};
use super::simd::{all, right_of, splat};
use crate::crowd::constants::NEIGHBOUR_RANGE;
use crate::crowd::perception::{Block, Body};
use crate::nav::SAME_FLOOR;
use crate::space::{at_least, at_most};
use std::ops::Range;
use wide::f32x4;

/// The metres that a wary person takes off their radius.
pub(super) const TURNED_SHOULDER: f32 = 0.05;
/// They stop driving this far behind whoever is in their way, in metres.
const HELD_BACK: f32 = 0.65;
/// Beyond that they keep this many seconds.
const WARY_GAP: f32 = 0.6;
/// Someone is in their way who is less than this far to the side, in metres.
const IN_THE_WAY: f32 = 0.4;
/// The share of the wariness of those ahead that people take on.
const CATCHING: f32 = 0.97;
/// The wariness that someone oncoming causes, for each unit of nearness.
const ALERTING: f32 = 3.0;
/// They never wholly stop driving, since a desired speed of zero would root them. In m/s.
const LEAST_SPEED: f32 = 0.01;

/// Changes the sway, desired speed and wariness of a block's people.
pub(super) fn make_way(
    block: &Block,
    slices: &[Range<usize>],
    bodies: &[Body],
    motions: &mut [Motion],
    keep_right: f32,
) {
    let (zero, one) = (f32x4::ZERO, f32x4::ONE);
    let (place, route) = (block.vectors(bodies, |body| body.place), block.vectors(bodies, |body| body.route));
    let (height, extra_radius) =
        (block.numbers(bodies, |body| body.height), block.numbers(bodies, |body| body.extra_radius));
    let (right, flow_field) = (right_of(route), block.numbers(bodies, |body| body.flow_field.into()));
    let (mut oncoming, mut caught, mut room) = (Oncoming::none(keep_right), zero, all(NEIGHBOUR_RANGE));
    for other in slices.iter().flat_map(|slots| &bodies[slots.clone()]) {
        let (offset, extra_radii) = (splat(other.place) - place, extra_radius + other.extra_radius);
        let (length, ahead, aside) = (offset.length(), offset.dot(route), offset.dot(right));
        let in_front = ahead.simd_gt(zero)
            & length.simd_lt(all(NEIGHBOUR_RANGE))
            & (height - other.height).abs().simd_lt(all(SAME_FLOOR));
        let agreement = route.dot(splat(other.route));
        let is_oncoming =
            in_front & agreement.simd_lt(all(ONCOMING)) & flow_field.simd_ne(all(other.flow_field.into()));
        oncoming.add((one - length * (1.0 / NEIGHBOUR_RANGE)) & is_oncoming, ahead, aside, extra_radii);

        let leads = in_front & agreement.simd_gt(zero);
        caught = at_least(caught, all(other.wariness) & leads);
        let is_in_the_way = leads & aside.abs().simd_lt(extra_radii + IN_THE_WAY);
        room = is_in_the_way.select(at_most(room, length - extra_radii), room);
    }
    let from_wall = block.vectors(motions, |motion| motion.passage.from_wall).dot(right);
    let sideways = oncoming.steering(zero, 1.0) + oncoming.holding() * from_wall;
    let wariness = at_least(at_most(oncoming.nearness * ALERTING, one), caught * CATCHING);
    let wariness = wariness & wariness.simd_gt(all(0.001));
    let desired = block.numbers(motions, |motion| motion.desired_speed);
    let held = at_most(at_least((room - HELD_BACK) * (1.0 / WARY_GAP), all(LEAST_SPEED)), desired);
    let desired = desired + (held - desired) * wariness;
    for (lane, motion) in motions[block.slots.clone()].iter_mut().enumerate() {
        motion.sway += sideways.as_array()[lane];
        (motion.desired_speed, motion.wariness) = (desired.as_array()[lane], wariness.as_array()[lane]);
    }
}
