//! From steering to a new velocity and place.

use super::boids::Four;
use super::settings::{Settings, SpeedMode};
use crate::space::{Lanes, World, at_least, at_most};
use glam::Vec3;
use wide::f32x4;

pub(super) const TIME_STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    gain: f32,
    slowest: f32,
    fastest: f32,
    world: World,
    inverse_size: Vec3,
}

impl Flight {
    pub fn new(settings: &Settings) -> Self {
        // A boid's heading is that of its velocity, so it must never quite stop.
        let least =
            if settings.speed_mode == SpeedMode::Variable { settings.min_speed.max(1e-3) } else { 1.0 };
        Self {
            gain: settings.responsiveness * TIME_STEP * settings.speed,
            slowest: least * settings.speed,
            fastest: settings.speed,
            world: settings.world(),
            inverse_size: settings.world().size.recip(),
        }
    }

    #[inline(always)]
    pub fn turn<const D: usize>(&self, four: &mut Four<D>, steering: Lanes<D>) {
        let wanted = four.velocity + steering * self.gain;
        let speed = at_most(at_least(wanted.length(), self.slowest.into()), self.fastest.into());
        four.velocity = wanted.normalize_or(four.heading) * speed;
    }

    #[inline(always)]
    pub fn fly<const D: usize>(&self, four: &mut Four<D>) {
        let (size, inverse_size) = (Lanes::splat(self.world.size), Lanes::splat(self.inverse_size));
        let free = four.position + four.velocity * TIME_STEP;
        if self.world.wraps {
            four.position = free.wrapped(size, inverse_size);
            return;
        }
        // Any number of bounces between two walls is one wrap round a box twice as long, folded in half.
        let unfolded = free.wrapped(size * 2.0, inverse_size * 0.5);
        for axis in 0..D {
            let (place, side) = (unfolded.0[axis], size.0[axis]);
            let mirrored = side.simd_lt(place);
            four.position.0[axis] = mirrored.select(side + side - place, place);
            four.velocity.0[axis] ^= mirrored & f32x4::splat(-0.0);
        }
    }
}
