//! From steering to a new velocity and place.

use super::boids::BoidX4;
use super::settings::Settings;
use crate::space::{Lanes, World, at_least, at_most};
use wide::f32x4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    time_step: f32x4,
    gain: f32x4,
    slowest: f32x4,
    fastest: f32x4,
    wraps: bool,
    size: Lanes<3>,
    inverse_size: Lanes<3>,
}

impl Flight {
    pub fn new(settings: &Settings) -> Self {
        // A boid's heading is that of its velocity, so it must never quite stop.
        let least = if settings.varies_speed() { settings.min_speed.max(1e-3) } else { 1.0 };
        let World { size, wraps } = settings.world();
        Self {
            time_step: settings.time_step().into(),
            gain: (settings.responsiveness * settings.time_step() * settings.speed).into(),
            slowest: (least * settings.speed).into(),
            fastest: settings.speed.into(),
            wraps,
            size: Lanes::splat(size),
            inverse_size: Lanes::splat(size.recip()),
        }
    }

    /// The same for boids whose speeds are all `pace` times the usual.
    pub fn at_pace(&self, pace: f32x4) -> Self {
        Self { slowest: self.slowest * pace, fastest: self.fastest * pace, ..*self }
    }

    /// The velocity after steering.
    #[inline(always)]
    pub fn accelerate<const D: usize>(&self, four: &BoidX4<D>, steering: Lanes<D>) -> Lanes<D> {
        self.limit(four, four.velocity + steering * self.gain)
    }

    /// The nearest velocity that a boid can have.
    #[inline(always)]
    pub fn limit<const D: usize>(&self, four: &BoidX4<D>, wanted: Lanes<D>) -> Lanes<D> {
        let length = wanted.length();
        let speed = at_most(at_least(length, self.slowest), self.fastest);
        Lanes::select(length.simd_gt(1e-12), wanted * (speed / length), four.heading * speed)
    }

    /// Moves with this velocity, round the world or off its walls.
    #[inline(always)]
    pub fn fly<const D: usize>(&self, four: &BoidX4<D>, velocity: Lanes<D>) -> BoidX4<D> {
        let size = Lanes::from_fn(|axis| self.size.0[axis]);
        let inverse_size = Lanes::from_fn(|axis| self.inverse_size.0[axis]);
        let free = four.position + velocity * self.time_step;
        let (position, velocity) = free.kept_inside(velocity, self.wraps, size, inverse_size);
        BoidX4 { position, velocity, ..*four }
    }
}
