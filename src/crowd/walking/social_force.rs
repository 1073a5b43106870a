//! The social force model of Helbing, Farkas and Vicsek (2000), in which bodies press and rub.

use super::making_way::{TURNED_SHOULDER, make_way};
use super::model::{Cursor, ModelInfo, Motion, WalkingModel};
use super::simd::{Exp, right_of, splat};
use crate::crowd::constants::{FASTEST, TIME_STEP};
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

/// Bodies are stiff, so a step is cut into this many.
const SUBSTEPS: usize = 10;
const SUBSTEP: f32 = TIME_STEP / SUBSTEPS as f32;

const MASS: f32 = 80.0;
/// `τ`, in seconds. Those who push take half as long, and so drive twice as hard.
pub(crate) const RELAXATION: f32 = 0.5;
/// `A` in newtons and `B` in metres.
const REPULSION: (f32, f32) = (2000.0, 0.08);
/// `k`, in N/m.
const STIFFNESS: f32 = 1.2e5;
/// `κ`, in kg/(m·s).
const FRICTION: f32 = 2.4e5;
/// Shoulders touch at this distance, in metres.
pub(crate) const SHOULDERS: f32 = 0.46;
/// Beyond this the repulsion is under a newton.
const RANGE: f32 = 1.1;
/// The newtons, from all sides together, under which someone may fall.
const CRUSH: f32 = 2300.0;

pub(crate) const MODEL: ModelInfo =
    ModelInfo { uses: |_| Usage::default(), create: |_| Box::new(SocialForce { is_revised: false }) };

/// As `MODEL`, with people who make way for the oncoming, and bodies of their own sizes.
pub(crate) const PASSING_MODEL: ModelInfo =
    ModelInfo { uses: |_| uses![keep_right], create: |_| Box::new(SocialForce { is_revised: true }) };

#[derive(Clone, Debug)]
struct SocialForce {
    is_revised: bool,
}

impl WalkingModel for SocialForce {
    fn walk(
        &mut self,
        now: &StepContext,
        bodies: &mut Bodies,
        motions: &mut [Motion],
        cursor: &mut Cursor,
        budget: &mut Budget,
    ) -> bool {
        let (cost, mut pass) = (200 + 40 * now.environment.obstacle_count(), cursor.pass);
        while bodies.sweep(&mut cursor.item, cost, budget, |block, slices| {
            if self.is_revised && pass == 0 {
                make_way(block, slices, &bodies.all, motions, now.settings.keep_right);
            }
            push(block, slices, &bodies.all, motions, now.environment, f32::from(self.is_revised))
        }) {
            pass += 1;
            if pass == SUBSTEPS {
                return true;
            }
            let moved = bodies.all.iter_mut().zip(&motions[..cursor.item]);
            for (body, motion) in moved.filter(|(_, motion)| motion.desired_speed > 0.0) {
                (body.place, body.velocity) = (motion.place, motion.velocity);
            }
            *cursor = Cursor { pass, item: 0 };
        }
        false
    }

    fn boxed_clone(&self) -> Box<dyn WalkingModel> {
        Box::new(self.clone())
    }
}

/// Moves a block's people on by one sub-step. `sizing` is the share of their extra radii that counts.
fn push(
    block: &Block,
    slices: &[Range<usize>],
    bodies: &[Body],
    motions: &mut [Motion],
    environment: &Environment,
    sizing: f32,
) {
    let zero = f32x4::ZERO;
    let (place, velocity) =
        (block.vectors(bodies, |body| body.place), block.vectors(bodies, |body| body.velocity));
    let (height, route) =
        (block.numbers(bodies, |body| body.height), block.vectors(bodies, |body| body.route));
    let extra_radius = |body: &Body| sizing * (body.extra_radius - TURNED_SHOULDER * body.wariness);
    let shoulders = block.numbers(bodies, |body| SHOULDERS + extra_radius(body));
    let (mut force, mut pressure, exp) = (Lanes::ZERO, zero, Exp::new());
    for slots in slices {
        for other in &bodies[slots.clone()] {
            let offset = splat(other.place) - place;
            let squared = offset.dot(offset);
            let is_level = (height - other.height).abs().simd_lt(f32x4::splat(SAME_FLOOR));
            let near = squared.simd_gt(zero) & squared.simd_le(f32x4::splat(RANGE * RANGE)) & is_level;
            if near.none() {
                continue;
            }
            let distance = squared.sqrt();
            let (toward, overlap) =
                (offset * (f32x4::ONE / distance), shoulders + extra_radius(other) - distance);
            let (touch, eighth) = (at_least(overlap, zero), exp.of(overlap * (0.125 / REPULSION.1)));
            let half = eighth * eighth * eighth * eighth;
            let apart = half * half * REPULSION.0 + touch * STIFFNESS;
            // More friction than this would overshoot within a sub-step.
            let friction = at_most(touch * FRICTION, f32x4::splat(0.15 * MASS / SUBSTEP));
            let along = right_of(toward);
            force += (along * (friction * (splat(other.velocity) - velocity).dot(along)) - toward * apart)
                .only(near);
            pressure += apart & near;
        }
    }
    let (desired_speed, sway) =
        (block.numbers(motions, |motion| motion.desired_speed), block.numbers(motions, |motion| motion.sway));
    let wanted = (route + right_of(route) * sway).normalize_or(Lanes::ZERO) * desired_speed;
    let drive = block.numbers(bodies, |body| if body.pushes { 2.0 } else { 1.0 }) * (1.0 / RELAXATION);
    let velocity = (velocity + ((wanted - velocity) * drive + force * (1.0 / MASS)) * SUBSTEP)
        .only(desired_speed.simd_gt(zero));
    for (lane, motion) in motions[block.slots.clone()].iter_mut().enumerate() {
        let (from, tried) = (motion.place, velocity.lane(lane).xy().clamp_length_max(FASTEST));
        (motion.place, motion.node) = environment.step(motion.node, from, from + tried * SUBSTEP);
        // A wall takes the speed that runs into it, and rubs as a body pressed that hard would.
        let stopped = (motion.place - (from + tried * SUBSTEP)) / SUBSTEP;
        let normal = stopped.normalize_or_zero();
        let lost = (-tried.dot(normal)).max(0.0);
        motion.velocity = (tried + normal * lost) * (1.0 - lost * FRICTION / STIFFNESS).max(0.0);
        motion.heading +=
            (wanted.lane(lane).xy().normalize_or(motion.heading) - motion.heading) * (SUBSTEP / 0.2);
        motion.may_fall = pressure.as_array()[lane] > CRUSH;
    }
}
