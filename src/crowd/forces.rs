//! The social force model of Helbing, Farkas and Vicsek (2000), in which bodies press and rub.

use super::bodies::{Block, Body, Exp, Mover, right_of, splat};
use super::ground::Ground;
use super::walk::{FASTEST, TIME_STEP};
use crate::nav::SAME_FLOOR;
use crate::space::{Lanes, at_least, at_most};
use glam::Vec3Swizzles;
use std::ops::Range;
use wide::f32x4;

/// Bodies are stiff, so a step is cut into this many.
pub(super) const SUBSTEPS: usize = 10;
const SUBSTEP: f32 = TIME_STEP / SUBSTEPS as f32;

const MASS: f32 = 80.0;
/// `τ`, in seconds. Those who push take half as long, and so drive twice as hard.
pub(super) const RELAXATION: f32 = 0.5;
/// `A` in newtons and `B` in metres.
const REPULSION: (f32, f32) = (2000.0, 0.08);
/// `k`, in N/m.
const STIFFNESS: f32 = 1.2e5;
/// `κ`, in kg/(m·s).
const FRICTION: f32 = 2.4e5;
/// Shoulders touch at this distance, in metres.
pub(super) const SHOULDERS: f32 = 0.46;
/// Beyond this the repulsion is under a newton.
const RANGE: f32 = 1.1;
/// The newtons, from all sides together, under which someone may fall.
const CRUSH: f32 = 2300.0;

/// Moves a block's people on by one sub-step.
pub(super) fn push(
    block: &Block,
    slices: &[Range<usize>],
    bodies: &[Body],
    movers: &mut [Mover],
    ground: &Ground,
) {
    let zero = f32x4::ZERO;
    let (place, velocity) =
        (block.vectors(bodies, |body| body.place), block.vectors(bodies, |body| body.velocity));
    let (height, route) =
        (block.numbers(bodies, |body| body.height), block.vectors(bodies, |body| body.route));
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
            let (toward, overlap) = (offset * (f32x4::ONE / distance), f32x4::splat(SHOULDERS) - distance);
            let (touch, eighth) = (at_least(overlap, zero), exp.of(overlap * (0.125 / REPULSION.1)));
            let half = eighth * eighth * eighth * eighth;
            let apart = half * half * REPULSION.0 + touch * STIFFNESS;
            // More friction than this would overshoot within a sub-step.
            let grip = at_most(touch * FRICTION, f32x4::splat(0.15 * MASS / SUBSTEP));
            let along = right_of(toward);
            force +=
                (along * (grip * (splat(other.velocity) - velocity).dot(along)) - toward * apart).only(near);
            pressure += apart & near;
        }
    }
    let (pace, sway) = (block.numbers(movers, |mover| mover.pace), block.numbers(movers, |mover| mover.sway));
    let wanted = (route + right_of(route) * sway).normalize_or(Lanes::ZERO) * pace;
    let haste = block.numbers(bodies, |body| if body.pushes { 2.0 } else { 1.0 }) * (1.0 / RELAXATION);
    let velocity =
        (velocity + ((wanted - velocity) * haste + force * (1.0 / MASS)) * SUBSTEP).only(pace.simd_gt(zero));
    for (lane, mover) in movers[block.slots.clone()].iter_mut().enumerate() {
        let (from, tried) = (mover.place, velocity.lane(lane).xy().clamp_length_max(FASTEST));
        (mover.place, mover.node) = ground.step(mover.node, from, from + tried * SUBSTEP);
        // A wall takes the speed that runs into it, and rubs as a body pressed that hard would.
        let stopped = (mover.place - (from + tried * SUBSTEP)) / SUBSTEP;
        let normal = stopped.normalize_or_zero();
        let lost = (-tried.dot(normal)).max(0.0);
        mover.velocity = (tried + normal * lost) * (1.0 - lost * FRICTION / STIFFNESS).max(0.0);
        mover.heading +=
            (wanted.lane(lane).xy().normalize_or(mover.heading) - mover.heading) * (SUBSTEP / 0.2);
        mover.is_jolted = pressure.as_array()[lane] > CRUSH;
    }
}
