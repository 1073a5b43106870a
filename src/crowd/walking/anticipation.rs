//! The speed model of revision 2. As in the collision-free speed model, people walk as fast as the room ahead
//! allows. They also count on those ahead to move on, interleave, squeeze past the oncoming, and only slowly
//! let a gap grow. docs/walking.md has the equations.

use super::broad_phase::BroadPhase;
use super::collision_free_speed::{COMPANION_SPACE, CONTACT, PARTING, PUSHER_SPACE, SHOVE, slide};
use super::model::{Cursor, ModelInfo, Motion, WalkingModel};
use super::passing::{ONCOMING, Oncoming, SIGHT, SIGHT_TIME};
use super::simd::{all, clamped, in_registers, right_of, splat};
use crate::crowd::constants::{NEIGHBOUR_RANGE, TIME_STEP};
use crate::crowd::context::StepContext;
use crate::crowd::perception::{Block, Bodies, Body};
use crate::crowd::settings::Settings;
use crate::nav::SAME_FLOOR;
use crate::params::uses;
use crate::scene::Usage;
use crate::space::{Budget, Lanes, at_least, at_most};
use glam::Vec3Swizzles;
use std::ops::Range;
use wide::f32x4;

/// Stands for the room ahead of someone with nobody there.
const FAR: f32 = 1000.0;

/// People stop this far behind the middle of whoever is ahead, in metres.
const DEPTH: f32 = 0.264;
/// Someone goes the same way if the dot product of the two routes is more than this.
const SAME_WAY: f32 = 0.1;
/// People count on a leader to keep their speed for this many seconds.
const FORESIGHT: f32 = 0.65;
/// A leader who is less than this far to the side, in metres, is fully in the way.
const FOLLOWING_WIDTH: f32 = 0.168;
/// The same, where the walls allow only single file.
const FILE_WIDTH: f32 = 0.5;
/// The same, for anyone else, to whom people turn a shoulder.
const SQUEEZING_WIDTH: f32 = 0.21;
/// The metres of room that people count on such a one to make.
const GIVEN_ROOM: f32 = 0.28;
/// Each metre farther to the side is worth this many ahead.
const INTERLEAVING: f32 = 12.0;
/// The seconds of reserve that people keep, for each second of `time_gap`.
const RESERVE: f32 = 0.87;
/// The seconds over which their pace follows their speed.
const GAP_GROWTH: f32 = 5.5;
/// How readily they give up their reserve in a bend.
const BEND_CLOSING: f32 = 3.5;
/// They keep that of this pace, in m/s, even there.
const QUEUE_PACE: f32 = 0.18;

/// Neighbours add to the crowding by how far they are within this many metres.
const CROWDING_RANGE: f32 = 1.0;
/// People start to feel hemmed in at this crowding.
const HEMMING: f32 = 0.84;
/// They feel as in single file at this much more.
const HEMMING_SPAN: f32 = 0.19;
const MOST_HEMMING: f32 = 2.2;
/// The share of that feeling which is lost on those who face a stream of oncoming people.
const CLOSING_RANKS: f32 = 0.58;
/// From this crowding on, people let out first those of the oncoming who have less far to go.
const YIELDING_CROWDING: f32 = 3.6;
/// The speed at which they back away from them.
const YIELDING: f32 = 0.5;
/// From this crowding on it is a crush, and people slow down so as not to add to it.
const CRUSH: f32 = 4.4;
/// The share of their speed that they give up for each unit of crowding more; half that if they face the oncoming.
const RESTRAINT: f32 = 0.35;
/// At this crowding they wholly keep to their lane.
const LANE_CROWDING: f32 = 0.33;
/// The share of their route's pull towards a wall, or from it, that they then ignore.
const LANE_KEEPING: f32 = 0.82;

/// For each unit of `personal_space`: how far people steer to the less crowded side.
const SPREADING: f32 = 0.22;
/// People edge away from anyone within this many metres.
const PERSONAL_RANGE: f32 = 0.53;
/// For each unit of `personal_space`: their speed in doing so, over the square of the intrusion.
const EDGING: f32 = 2.4;
/// How far a push of 1 m/s turns them.
const DEFLECTION: f32 = 1.4;
/// For each unit of `overtaking`: the weight of someone who stands dead ahead, and very near.
const OVERTAKING: f32 = 4.2;
/// Those farther to the side than this, in metres, are overtaken without a change of course.
const OVERTAKING_WIDTH: f32 = 0.64;
/// The most that people steer aside for others, for each metre onwards.
const MOST_STEERING: f32 = 0.56;
/// In seconds.
const TURN_TIME: f32 = 0.4;
/// The speed at which someone who is held up, and faces across their route, steps that way.
const SIDESTEP: f32 = 0.17;

pub(crate) const MODEL: ModelInfo = ModelInfo {
    uses: |_| uses![time_gap, personal_space, keep_right, overtaking],
    create: |most| Box::new(Anticipation { broad_phase: BroadPhase::new(most) }),
};

#[derive(Clone, Debug)]
struct Anticipation {
    broad_phase: BroadPhase,
}

impl WalkingModel for Anticipation {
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
        let cost = 300 + 60 * now.environment.obstacle_count();
        bodies.sweep(&mut cursor.item, cost, budget, |block, slices| {
            self.steer(block, slices, &bodies.all, motions, now.settings);
            slide(&mut motions[block.slots.clone()], now.environment);
        })
    }

    fn boxed_clone(&self) -> Box<dyn WalkingModel> {
        Box::new(self.clone())
    }
}

/// Four people, as they are at the start of the step.
struct Own {
    place: Lanes<2>,
    height: f32x4,
    route: Lanes<2>,
    /// Their heading, as a unit vector.
    facing: Lanes<2>,
    desired_speed: f32x4,
    sight: f32x4,
    following_width: f32x4,
    extra_radius: f32x4,
    cost_to_go: f32x4,
    group: f32x4,
}

/// What four people make of their neighbours.
struct Sensed {
    /// `s`, before `DEPTH` is taken from it.
    room: f32x4,
    /// `c`
    crowding: f32x4,
    /// `S` and `O`, before their weights.
    spreading: f32x4,
    overtaking: f32x4,
    oncoming: Oncoming,
    /// Points away from the oncoming who go first.
    yielding: Lanes<2>,
    /// `P`: the velocity that personal space, overlaps and shoves add.
    push: Lanes<2>,
    is_shoved: f32x4,
}

impl Own {
    /// With `IS_PLAIN`, nobody has an extra radius, a companion or another floor.
    #[inline(never)]
    fn sense<const IS_PLAIN: bool>(
        &self,
        bodies: &[Body],
        slots: &[u32],
        edging: f32x4,
        settings: &Settings,
    ) -> Sensed {
        let (zero, right, has_groups) = (f32x4::ZERO, right_of(self.facing), !IS_PLAIN && settings.group > 1);
        let [one, far, sign, storey, same_way, oncoming_limit, crowding_range, close] =
            in_registers([1.0, FAR, -0.0, SAME_FLOOR, SAME_WAY, ONCOMING, CROWDING_RANGE, PERSONAL_RANGE]);
        let [foresight, given_room, squeezing_width, interleaving, overtaking_width, touching, parting] =
            in_registers([
                FORESIGHT,
                GIVEN_ROOM,
                SQUEEZING_WIDTH,
                INTERLEAVING,
                OVERTAKING_WIDTH,
                CONTACT - PARTING.0,
                PARTING.1,
            ]);
        let (fading, intent) = (one / self.sight, self.route.dot(self.route));
        let mut sensed = Sensed {
            room: far,
            crowding: zero,
            spreading: zero,
            overtaking: zero,
            oncoming: Oncoming::none(settings.keep_right),
            yielding: Lanes::ZERO,
            push: Lanes::ZERO,
            is_shoved: zero,
        };
        for &slot in slots {
            let other = &bodies[slot as usize];
            let offset = splat(other.place) - self.place;
            let extra_radii = if IS_PLAIN { zero } else { self.extra_radius + other.extra_radius };
            let length = offset.length();
            let distance = length - extra_radii;
            let mut is_seen = length.simd_gt(zero) & distance.simd_lt(self.sight);
            if !IS_PLAIN {
                is_seen &= (self.height - other.height).abs().simd_lt(storey);
            }
            let (inverse, ahead, aside) =
                ((one / length) & is_seen, offset.dot(self.facing), offset.dot(right));
            let (in_front, off_line) = (is_seen & ahead.simd_gt(zero), aside.abs() - extra_radii);

            // Of two who converge, only one can be the other's leader, so they never wait for each other.
            let (route, onward) =
                (splat(other.route), at_least(self.facing.dot(splat(other.velocity)), zero));
            let agreement = self.route.dot(route);
            let leads = agreement.simd_gt(same_way) & (ahead + offset.dot(route)).simd_gt(zero);
            let beside = at_least(off_line - leads.select(self.following_width, squeezing_width), zero);
            let room =
                ahead - extra_radii + beside * interleaving + leads.select(onward * foresight, given_room);
            sensed.room = at_most(sensed.room, at_least(room, !in_front & far));

            let (nearness, is_oncoming) =
                ((one - distance * fading) & in_front, agreement.simd_lt(oncoming_limit));
            let hindrance =
                at_least(overtaking_width - off_line, zero) * at_least(self.desired_speed - onward, zero);
            sensed.overtaking += ((nearness * hindrance) & !is_oncoming) ^ (aside.simd_gt(zero) & sign);
            let closeness = at_least(crowding_range - distance, zero) & is_seen;
            if is_oncoming.any() {
                let goes_first = is_oncoming & self.cost_to_go.simd_gt(all(other.cost_to_go));
                sensed.yielding = sensed.yielding - offset * ((closeness * inverse) & goes_first);
                sensed.oncoming.add(nearness & is_oncoming, ahead, aside, extra_radii);
            }

            let mut space = inverse;
            if has_groups {
                space *= self.group.simd_eq(all(other.group)).select(all(COMPANION_SPACE), one);
            }
            sensed.crowding += closeness;
            sensed.spreading -= aside * space * closeness;

            // Two who stand keep no personal space from each other.
            let intrusion = at_least(close - distance, zero);
            let mut push = intrusion * intrusion * edging * space * at_least(intent, all(other.intent))
                + at_least(touching - distance, zero) * parting * inverse;
            if other.pushes {
                let is_shoved =
                    (offset.dot(route) * inverse).simd_lt(all(-0.5)) & distance.simd_lt(all(SHOVE.0));
                push += (inverse * SHOVE.1) & is_shoved;
                sensed.is_shoved |= is_shoved;
            }
            sensed.push = sensed.push - offset * push;
        }
        sensed
    }
}

/// `H`: 0 for someone with room to step aside, 1 in single file, and more in a dense crowd.
#[inline(always)]
fn hemming(crowding: f32x4, confinement: f32x4, oncoming: &Oncoming) -> f32x4 {
    let by_people = clamped((crowding - HEMMING) * (1.0 / HEMMING_SPAN), 0.0, MOST_HEMMING);
    at_least(confinement, by_people * (f32x4::ONE - at_most(oncoming.nearness, f32x4::ONE) * CLOSING_RANKS))
}

/// Beyond their time gap, people keep a reserve that goes with their pace and not with their speed. So they leave
/// a queue closer together than they walk in a steady stream. `across` is `e·n`, which is 0 except in a bend.
#[inline(always)]
fn allowed_speed(gap: f32x4, time_gap: f32x4, pace: f32x4, across: f32x4) -> f32x4 {
    let in_bend = at_least(pace * (f32x4::ONE - across * across * BEND_CLOSING), all(QUEUE_PACE));
    let (reserve, time) = (time_gap * RESERVE, time_gap + FORESIGHT);
    let usual = (gap - reserve * at_most(pace, in_bend)) / time;
    // Whoever comes up to a queue at speed does not stop short of it.
    at_least(at_least(usual, gap / (time + reserve * MOST_HEMMING)), f32x4::ZERO)
}

impl Anticipation {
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
        let (zero, one) = (f32x4::ZERO, f32x4::ONE);
        let (place, height, route) = self.broad_phase.own(block);
        let (before, from_wall) =
            (block.vectors(motions, |own| own.heading), block.vectors(motions, |own| own.passage.from_wall));
        let (desired_speed, confinement) = (
            block.numbers(motions, |own| own.desired_speed),
            block.numbers(motions, |own| own.passage.confinement),
        );
        let extra_radius = block.numbers(bodies, |body| body.extra_radius);
        // Whoever is seen must be in a neighbouring cell, however wide the two are.
        let farthest = all(NEIGHBOUR_RANGE - self.broad_phase.extra_radius()) - extra_radius;
        let own = Own {
            place,
            height,
            route,
            facing: before.normalize_or(Lanes::ZERO),
            desired_speed,
            sight: at_most(block.numbers(bodies, |body| body.speed) * SIGHT_TIME + SIGHT, farthest),
            following_width: confinement * (FILE_WIDTH - FOLLOWING_WIDTH) + FOLLOWING_WIDTH,
            extra_radius,
            cost_to_go: block.numbers(bodies, |body| body.cost_to_go),
            group: block.numbers(bodies, |body| body.group),
        };
        let space_kept = block.numbers(bodies, |body| if body.pushes { PUSHER_SPACE } else { 1.0 });
        let space = space_kept * settings.personal_space;
        let is_plain = self.broad_phase.is_plain() && settings.group <= 1;
        let sense = if is_plain { Own::sense::<true> } else { Own::sense::<false> };
        let slots = self.broad_phase.candidates::<false>(block, slices, own.sight + extra_radius);
        let Sensed { room, crowding, spreading, overtaking, oncoming, yielding, push, is_shoved } =
            sense(&own, bodies, slots, space * EDGING, settings);

        let (walks, across) = (route.dot(route).simd_gt(zero), route.dot(from_wall));
        let pace = block.numbers(motions, |own| own.pace);
        let restraint =
            at_least(crowding - CRUSH, zero) * RESTRAINT * at_least(one - oncoming.nearness * 0.5, all(0.5));
        let allowed = allowed_speed(room - DEPTH, space_kept * settings.time_gap, pace, across);
        let speed = (at_most(allowed, desired_speed) * at_least(one - restraint, zero)) & walks;
        let pace =
            pace + (speed * hemming(crowding, confinement, &oncoming) - pace) * (TIME_STEP / GAP_GROWTH);

        // In a crowd they keep their distance from the wall, and so do not all make for the inside of a corner.
        let crowded = at_most(crowding * (1.0 / LANE_CROWDING), one);
        let way = (route - from_wall * (across * crowded * LANE_KEEPING)).normalize_or(Lanes::ZERO);
        let (right, per_speed) = (right_of(way), one / at_least(desired_speed, all(0.1)));
        let round_others = spreading * space * SPREADING
            + overtaking * per_speed * (settings.overtaking * OVERTAKING / OVERTAKING_WIDTH);
        let sideways = oncoming.steering(round_others, MOST_STEERING)
            + oncoming.holding() * crowded * from_wall.dot(right)
            + block.numbers(motions, |own| own.sway);
        let backing = clamped(crowding - YIELDING_CROWDING, 0.0, 1.0) * YIELDING;
        let push = push + yielding * (backing / at_least(yielding.length(), all(0.5)));
        let wanted = way + right * sideways + push * DEFLECTION;
        // Beside a wall they steer no more into it than their route does, or the row there would be pressed together.
        let off_wall = block.vectors(motions, |own| own.passage.off_wall);
        let into_wall = at_most(wanted.dot(off_wall) - at_most(route.dot(off_wall), zero), zero);
        let wanted = (wanted - off_wall * (into_wall * (one - confinement))).normalize_or(Lanes::ZERO);
        let heading = Lanes::select(walks, before + (wanted - before) * (TIME_STEP / TURN_TIME), before);

        let sidestep = heading.dot(right) * (one - speed * per_speed) * at_most(desired_speed, all(SIDESTEP));
        let velocity = (heading * speed + right * sidestep + push).only(desired_speed.simd_gt(zero));
        for (lane, motion) in motions[block.slots.clone()].iter_mut().enumerate() {
            (motion.heading, motion.velocity) = (heading.lane(lane).xy(), velocity.lane(lane).xy());
            (motion.pace, motion.may_fall) = (pace.as_array()[lane], is_shoved.to_bitmask() >> lane & 1 == 1);
        }
    }
}
