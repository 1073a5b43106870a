//! The usual walking model: a collision-free speed model with personal space, keeping right,
//! overtaking and sway. People choose a heading, then walk as fast as the gap ahead allows.

use super::bodies::{Block, Body, Mover, exp, is_near, right_of, splat};
use super::settings::Settings;
use crate::space::{Lanes, at_least, at_most};
use glam::Vec3Swizzles;
use std::ops::Range;
use wide::f32x4;

pub(super) const STEPS_PER_SECOND: f32 = 20.0;
pub(super) const TIME_STEP: f32 = 1.0 / STEPS_PER_SECOND;
pub(super) const RADIUS: f32 = 0.18;
/// How far people take note of each other.
pub(super) const NEIGHBOUR_RANGE: f32 = 2.0;
/// At this speed a step is still shorter than a body's radius, which keeps people from crossing walls.
pub(super) const FASTEST: f32 = 3.0;

/// `l`: the distance at which two people touch.
pub(super) const CONTACT: f32 = 2.0 * RADIUS;
const PERSONAL_RANGE: f32 = 1.06;
/// Oncoming people farther to the side than this pass without any change of course.
pub(super) const PASSING_WIDTH: f32 = 0.74;
const TURN_TIME: f32 = 0.2;
/// The share of their personal space that companions keep from each other.
const FAMILIARITY: f32 = 0.3;
/// The share that two who stand keep.
const STANDING_SPACE: f32 = 0.3;
/// The share of the usual time gap and personal space that those who push keep.
const RUDENESS: f32 = 0.4;
/// They shove those ahead of them within this many metres, at this speed.
const SHOVE: (f32, f32) = (0.5, 0.4);
/// Bodies that overlap by more than this many metres part, at this many m/s for each metre more.
const PARTING: (f32, f32) = (0.02, 8.0);

const fn all(number: f32) -> f32x4 {
    f32x4::from_array([number; 4])
}

/// Four people, as they are at the start of the step.
struct Own {
    place: Lanes<2>,
    height: f32x4,
    route: Lanes<2>,
    group: f32x4,
}

/// What four people make of their neighbours.
struct Sensed {
    /// `P`, before its weight.
    space: Lanes<2>,
    /// `K`, before it is clamped.
    keep_right: f32x4,
    /// Of the nearest person in the way who is not oncoming: the distance, their speed, and `q`.
    leader: [f32x4; 3],
    /// The velocity that shoves and overlaps add.
    contact: Lanes<2>,
    is_shoved: f32x4,
}

impl Own {
    #[inline(always)]
    fn sense(&self, bodies: &[Body], slices: &[Range<usize>]) -> Sensed {
        let zero = f32x4::ZERO;
        let (right, own_intent) =
            (right_of(self.route), at_least(self.route.dot(self.route), all(STANDING_SPACE)));
        let (space, contact) = (Lanes::ZERO, Lanes::ZERO);
        let mut sensed =
            Sensed { space, keep_right: zero, leader: [all(f32::MAX), zero, zero], contact, is_shoved: zero };
        for slots in slices {
            for other in &bodies[slots.clone()] {
                let offset = splat(other.place) - self.place;
                let squared = offset.dot(offset);
                let near = is_near(other, self.height, squared, NEIGHBOUR_RANGE);
                if near.none() {
                    continue;
                }
                let length = squared.sqrt();
                let (inverse, distance) = (f32x4::ONE / length, length - other.bulk);
                let (toward, ahead, aside) = (offset * inverse, offset.dot(self.route), offset.dot(right));
                let closeness = exp(all(CONTACT) - distance);

                // The tenth power of `closeness` falls off in 0.1 m. Those who stand yield most to walkers.
                let (second, intent) =
                    (closeness * closeness, at_least(own_intent, all(other.route.length_squared())));
                let fourth = second * second;
                let manners = self.group.simd_eq(all(other.group)).select(all(0.5 * FAMILIARITY), all(0.5));
                let weight = fourth * fourth * second * (intent + ahead * inverse) * manners;
                sensed.space =
                    sensed.space - (toward * weight).only(near & distance.simd_lt(all(PERSONAL_RANGE)));

                let (in_front, oncoming) =
                    (near & ahead.simd_gt(zero), self.route.dot(splat(other.route)).simd_lt(all(-0.5)));
                let side = aside.simd_gt(all(0.2)).select(-closeness, closeness);
                sensed.keep_right += side & in_front & oncoming & aside.abs().simd_lt(all(PASSING_WIDTH));

                let in_the_way = in_front & !oncoming & aside.abs().simd_lt(all(CONTACT + other.bulk));
                let leads = in_the_way & distance.simd_lt(sensed.leader[0]);
                for (kept, new) in sensed.leader.iter_mut().zip([distance, all(other.speed), aside]) {
                    *kept = leads.select(new, *kept);
                }

                let overlap = all(CONTACT - PARTING.0) - distance;
                let overlaps = near & overlap.simd_gt(zero);
                if other.pushes || overlaps.any() {
                    let is_faced =
                        toward.dot(splat(other.route * f32::from(other.pushes))).simd_lt(all(-0.5));
                    let is_shoved = near & is_faced & distance.simd_lt(all(SHOVE.0));
                    let speed = ((overlap * PARTING.1) & overlaps) + (all(SHOVE.1) & is_shoved);
                    sensed.contact = sensed.contact - (toward * speed).only(near);
                    sensed.is_shoved |= is_shoved;
                }
            }
        }
        sensed
    }

    /// `s`: the distance to the nearest person that a body would brush against on this line.
    #[inline(always)]
    fn gap_ahead(&self, direction: Lanes<2>, bodies: &[Body], slices: &[Range<usize>]) -> f32x4 {
        let (right, mut nearest, mut bulk) = (right_of(direction), all(1e6), f32x4::ZERO);
        for slots in slices {
            for other in &bodies[slots.clone()] {
                let offset = splat(other.place) - self.place;
                let squared = offset.dot(offset);
                let is_nearest = is_near(other, self.height, squared, NEIGHBOUR_RANGE)
                    & offset.dot(direction).simd_gt(f32x4::ZERO)
                    & offset.dot(right).abs().simd_lt(all(CONTACT + other.bulk))
                    & squared.simd_lt(nearest);
                (nearest, bulk) =
                    (is_nearest.select(squared, nearest), is_nearest.select(all(other.bulk), bulk));
            }
        }
        nearest.sqrt() - bulk
    }
}

/// How far ahead someone looks for a slower person to overtake.
fn overtaking_range(pace: f32, time_gap: f32) -> f32 {
    CONTACT + 1.2 * pace * time_gap
}

/// Turns a block's people, and sets their velocities for this step.
pub(super) fn decide(
    block: &Block,
    slices: &[Range<usize>],
    bodies: &[Body],
    movers: &mut [Mover],
    settings: &Settings,
) {
    let zero = f32x4::ZERO;
    let own = Own {
        place: block.vectors(bodies, |body| body.place),
        height: block.numbers(bodies, |body| body.height),
        route: block.vectors(bodies, |body| body.route),
        group: block.numbers(bodies, |body| body.group),
    };
    let Sensed { space, keep_right, leader: [distance, speed, aside], contact, is_shoved } =
        own.sense(bodies, slices);
    let manners = block.numbers(bodies, |body| if body.pushes { RUDENESS } else { 1.0 });
    let (pace, time_gap) =
        (block.numbers(movers, |mover| mover.pace), block.numbers(movers, |mover| mover.time_gap) * manners);

    let range = block.numbers(movers, |mover| overtaking_range(mover.pace, mover.time_gap));
    let overtake =
        aside.simd_gt(zero).select(all(-1.0), all(1.0)) & speed.simd_lt(pace) & distance.simd_lt(range);
    let sideways = at_most(at_least(keep_right, all(-1.0)), all(1.0)) * settings.keep_right
        + overtake * settings.overtaking
        + block.numbers(movers, |mover| mover.sway);
    let space = space * (manners * settings.personal_space);
    let wanted = (own.route + space + right_of(own.route) * sideways).normalize_or(Lanes::ZERO);

    // Those who stand keep facing as they did, and shuffle aside when they are pressed.
    let (walks, before) =
        (own.route.dot(own.route).simd_gt(zero), block.vectors(movers, |mover| mover.heading));
    let heading = Lanes::select(walks, before + (wanted - before) * (TIME_STEP / TURN_TIME), before);
    let stride =
        Lanes::select(walks, heading, wanted * at_most(at_least(space.length() * 3.0 - 0.6, zero), all(1.0)));
    let gap = own.gap_ahead(stride.normalize_or(Lanes::ZERO), bodies, slices);
    let velocity =
        stride * at_most(at_least((gap - CONTACT) / time_gap, zero), pace) + contact.only(pace.simd_gt(zero));
    for (lane, mover) in movers[block.slots.clone()].iter_mut().enumerate() {
        (mover.heading, mover.velocity) = (heading.lane(lane).xy(), velocity.lane(lane).xy());
        mover.is_jolted = is_shoved.to_bitmask() >> lane & 1 == 1;
    }
}
