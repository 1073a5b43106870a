//! The speed model of revision 1: the collision-free speed model of Tordeux, Chraibi and Seyfried (2016), with
//! keeping right, overtaking and sway added. People choose a heading, then walk as fast as the gap ahead allows.

use super::broad_phase::{BroadPhase, ONCOMING};
use super::model::{Cursor, ModelInfo, Motion, WalkingModel};
use super::simd::{Exp, all, in_registers, right_of, splat};
use crate::crowd::constants::{NEIGHBOUR_RANGE, RADIUS, STEPS_PER_SECOND, TIME_STEP};
use crate::crowd::context::StepContext;
use crate::crowd::levels::Environment;
use crate::crowd::perception::{Block, Bodies, Body};
use crate::crowd::settings::Settings;
use crate::nav::SAME_FLOOR;
use crate::params::uses;
use crate::scene::Usage;
use crate::space::{Budget, Lanes, at_least, at_most};
use glam::Vec3Swizzles;
use std::ops::Range;
use wide::f32x4;

/// `l`: the distance at which two people touch.
pub(crate) const CONTACT: f32 = 2.0 * RADIUS;
const PERSONAL_RANGE: f32 = 1.06;
/// Oncoming people farther to the side than this pass without any change of course.
pub(crate) const PASSING_WIDTH: f32 = 0.74;
/// Stands for the distance to nobody.
const FAR: f32 = 1000.0;
const TURN_TIME: f32 = 0.2;
/// The share of their personal space that companions keep from each other.
pub(super) const COMPANION_SPACE: f32 = 0.3;
/// The share that two who stand keep.
const STANDING_SPACE: f32 = 0.3;
/// The share of the usual time gap and personal space that those who push keep.
pub(super) const PUSHER_SPACE: f32 = 0.4;
/// They shove those ahead of them within this many metres, at this speed.
pub(super) const SHOVE: (f32, f32) = (0.5, 0.4);
/// Bodies that overlap by more than this many metres part, at this many m/s for each metre more.
pub(super) const PARTING: (f32, f32) = (0.02, 8.0);

/// The share of their time gap that people give up in a narrow, as they close up at a gate.
pub(crate) const NARROW_GAP_LOSS: f32 = 0.3;

pub(crate) const MODEL: ModelInfo = ModelInfo {
    uses: |_| uses![time_gap, personal_space, keep_right, overtaking],
    // There is no room round a block for this many neighbours.
    create: |most| {
        Box::new(CollisionFreeSpeed { broad_phase: BroadPhase::new(most), seen: Vec::with_capacity(512) })
    },
};

#[derive(Clone, Debug)]
struct CollisionFreeSpeed {
    broad_phase: BroadPhase,
    seen: Vec<Neighbour>,
}

impl WalkingModel for CollisionFreeSpeed {
    fn walk(
        &mut self,
        now: &StepContext,
        bodies: &mut Bodies,
        motions: &mut [Motion],
        cursor: &mut Cursor,
        budget: &mut Budget,
    ) -> bool {
        if cursor.pass == 0 {
            self.broad_phase.fill(&bodies.all[..bodies.len()]);
            budget.spend(4 * bodies.len());
            cursor.pass = 1;
        }
        bodies.sweep(
            &mut cursor.item,
            300 + 60 * now.environment.obstacle_count(),
            budget,
            |block, slices| {
                self.steer(block, slices, &bodies.all, motions, now.settings);
                slide(&mut motions[block.slots.clone()], now.environment);
            },
        )
    }

    fn boxed_clone(&self) -> Box<dyn WalkingModel> {
        Box::new(self.clone())
    }
}

/// Moves people by their velocities, less what walls and obstacles take from them.
#[inline(never)]
pub(super) fn slide(motions: &mut [Motion], environment: &Environment) {
    for motion in motions {
        let from = motion.place;
        (motion.place, motion.node) = environment.step(motion.node, from, from + motion.velocity * TIME_STEP);
        motion.velocity = (motion.place - from) * STEPS_PER_SECOND;
    }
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
    /// Twice `P`, before its weight.
    space: Lanes<2>,
    /// `K`, before it is clamped.
    keep_right: f32x4,
    /// Of the nearest person in the way who is not oncoming: the distance, their speed, and `q`.
    leader: [f32x4; 3],
    /// The velocity that shoves and overlaps add.
    contact: Lanes<2>,
    is_shoved: f32x4,
}

/// One neighbour, as four people see them.
#[derive(Clone, Copy, Debug)]
struct Neighbour {
    offset: Lanes<2>,
    /// Less their extra radius; very large where they are out of range.
    distance: f32x4,
    /// How far to the side of a line they are still in the way.
    width: f32x4,
}

impl Own {
    #[inline(never)]
    fn sense(&self, bodies: &[Body], slots: &[u32], has_groups: bool, seen: &mut Vec<Neighbour>) -> Sensed {
        let (zero, right) = (f32x4::ZERO, right_of(self.route));
        let own_intent = at_least(self.route.dot(self.route), all(STANDING_SPACE));
        let (space, contact, leader) = (Lanes::ZERO, Lanes::ZERO, [all(FAR), zero, zero]);
        let mut sensed = Sensed { space, keep_right: zero, leader, contact, is_shoved: zero };
        let [far, contact, falloff_range, oncoming_limit, rightmost, passing, touching, sign, range, storey] =
            in_registers([
                FAR,
                CONTACT,
                PERSONAL_RANGE,
                ONCOMING,
                0.2,
                PASSING_WIDTH,
                CONTACT - PARTING.0,
                -0.0,
                NEIGHBOUR_RANGE,
                SAME_FLOOR,
            ]);
        let (exp, one) = (Exp::new(), in_registers([1.0])[0]);
        seen.clear();
        seen.extend(slots.iter().map(|&slot| {
            let other = &bodies[slot as usize];
            let offset = splat(other.place) - self.place;
            let length = offset.length();
            let near = length.simd_gt(zero)
                & length.simd_le(range)
                & (self.height - other.height).abs().simd_lt(storey);
            let (inverse, distance) = (one / length, at_least(length - other.extra_radius, !near & far));
            let (ahead, aside, width) =
                (offset.dot(self.route), offset.dot(right), contact + other.extra_radius);
            let closeness = exp.of(contact - distance);

            // The tenth power of `closeness` falls off in 0.1 m. Those who stand yield most to walkers.
            let (second, intent) = (closeness * closeness, at_least(own_intent, all(other.intent)));
            let fourth = second * second;
            let mut weight = fourth * fourth * second * (intent + ahead * inverse) * inverse;
            if has_groups {
                weight *= self.group.simd_eq(all(other.group)).select(all(COMPANION_SPACE), one);
            }
            sensed.space = sensed.space - offset * (weight & distance.simd_lt(falloff_range));

            let (in_front, oncoming) =
                (ahead.simd_gt(zero), self.route.dot(splat(other.route)).simd_lt(oncoming_limit));
            if oncoming.any() {
                let side = closeness ^ (aside.simd_gt(rightmost) & sign);
                sensed.keep_right += side & near & in_front & oncoming & aside.abs().simd_lt(passing);
            }

            let leads =
                in_front & !oncoming & aside.abs().simd_lt(width) & distance.simd_lt(sensed.leader[0]);
            for (kept, new) in sensed.leader.iter_mut().zip([distance, all(other.speed), aside]) {
                *kept = leads.select(new, *kept);
            }

            let overlaps = distance.simd_lt(touching);
            if other.pushes || overlaps.any() {
                let toward = (offset * inverse).only(near);
                let is_faced = toward.dot(splat(other.route * f32::from(other.pushes))).simd_lt(all(-0.5));
                let is_shoved = is_faced & distance.simd_lt(all(SHOVE.0));
                let parting = (touching - distance) * PARTING.1;
                sensed.contact =
                    sensed.contact - toward * ((parting & overlaps) + (all(SHOVE.1) & is_shoved));
                sensed.is_shoved |= is_shoved;
            }
            Neighbour { offset, distance, width }
        }));
        sensed
    }
}

/// `s`: the distance to the nearest person that a body would brush against on this line.
#[inline(always)]
fn gap_ahead(direction: Lanes<2>, seen: &[Neighbour]) -> f32x4 {
    let [far] = in_registers([FAR]);
    seen.iter().fold(far, |nearest, Neighbour { offset, distance, width }| {
        let is_clear = offset.dot(direction).simd_le(f32x4::ZERO)
            | offset.dot(right_of(direction)).abs().simd_ge(*width);
        at_most(nearest, at_least(*distance, is_clear & far))
    })
}

impl CollisionFreeSpeed {
    /// Turns a block's people, and sets their velocities for this step.
    #[inline(always)]
    fn steer(
        &mut self,
        block: &Block,
        slices: &[Range<usize>],
        bodies: &[Body],
        motions: &mut [Motion],
        settings: &Settings,
    ) {
        let (Self { broad_phase, seen }, zero) = (self, f32x4::ZERO);
        let (place, height, route) = broad_phase.own(block);
        let own = Own { place, height, route, group: block.numbers(bodies, |body| body.group) };
        let space_kept = block.numbers(bodies, |body| if body.pushes { PUSHER_SPACE } else { 1.0 });
        let desired_speed = block.numbers(motions, |motion| motion.desired_speed);
        let time_gap = (f32x4::ONE - block.numbers(motions, |motion| motion.narrowness) * NARROW_GAP_LOSS)
            * settings.time_gap;
        // Nobody is overtaken from farther than this, and nobody that far ahead slows anyone down.
        let range = desired_speed * time_gap * 1.2 + CONTACT;
        let slots = broad_phase.candidates::<true>(block, slices, at_least(range, all(PERSONAL_RANGE)));
        let Sensed { space, keep_right, leader: [distance, speed, aside], contact, is_shoved } =
            own.sense(bodies, slots, settings.group > 1, seen);

        let overtake = aside.simd_gt(zero).select(all(-1.0), all(1.0))
            & speed.simd_lt(desired_speed)
            & distance.simd_lt(range);
        let sideways = at_most(at_least(keep_right, all(-1.0)), all(1.0)) * settings.keep_right
            + overtake * settings.overtaking
            + block.numbers(motions, |motion| motion.sway);
        let space = space * (space_kept * (0.5 * settings.personal_space));
        let wanted = (own.route + space + right_of(own.route) * sideways).normalize_or(Lanes::ZERO);

        // Those who stand keep facing as they did, and shuffle aside when they are pressed.
        let (walks, before) =
            (own.route.dot(own.route).simd_gt(zero), block.vectors(motions, |motion| motion.heading));
        let heading = Lanes::select(walks, before + (wanted - before) * (TIME_STEP / TURN_TIME), before);
        let stride = Lanes::select(
            walks,
            heading,
            wanted * at_most(at_least(space.length() * 3.0 - 0.6, zero), all(1.0)),
        );
        let gap = gap_ahead(stride.normalize_or(Lanes::ZERO), seen);
        let velocity = stride
            * at_most(at_least((gap - CONTACT) / (time_gap * space_kept), zero), desired_speed)
            + contact.only(desired_speed.simd_gt(zero));
        for (lane, motion) in motions[block.slots.clone()].iter_mut().enumerate() {
            (motion.heading, motion.velocity) = (heading.lane(lane).xy(), velocity.lane(lane).xy());
            motion.may_fall = is_shoved.to_bitmask() >> lane & 1 == 1;
        }
    }
}
