//! What the plots of velocity show.

use super::fall::{euler, stable};
use super::flake::Flake;
use super::settings::{Integrator, STEPS_PER_SECOND, Settings, TIME_STEP};
use super::state::Snow;
use super::step::Step;
use crate::space::{LANES, Lanes};
use std::f32::consts::TAU;

const BINS: usize = 41;
const MOST_COUNTED: usize = 200_000;
/// The prediction is the mean of this many flakes' own bell curves.
const MOST_PREDICTED: usize = 1000;

/// A point of a plot that sets the snow beside its theory.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChartRow {
    pub x: f32,
    pub measured: f32,
    pub predicted: f32,
}

/// The probability density of the downward speed, in s/m.
pub(super) fn fall_speeds(snow: &Snow) -> Vec<ChartRow> {
    let (step, gravity) = (Step::new(snow), snow.settings.gravity);
    let mut forces = step.uniform_forces();
    let mut bells = Vec::new();
    for block in 0..snow.flakes.len().min(MOST_PREDICTED).div_ceil(LANES) {
        step.find_forces(&(block..block + 1), &mut forces);
        let mean = forces.coefficients[0].terminal_speed(gravity) - forces.air[0].0[1];
        let deviation = step.drag.flake.variance(&forces.coefficients[0], gravity, 1).sqrt();
        bells.extend(mean.to_array().into_iter().zip(deviation.to_array()));
    }
    bells.truncate(snow.flakes.len());

    // The axis is rounded outwards, so that it stays put from one moment to the next.
    let reach = |sign: f32| {
        bells.iter().map(|(mean, deviation)| sign * mean + 4.0 * deviation).fold(f32::MIN, f32::max)
    };
    let (low, high) = (-reach(-1.0), reach(1.0));
    let least_span = 0.01 * high.abs().max(1.0);
    let unit = libm::exp2f(libm::log2f((high - low).max(least_span) / 8.0).floor());
    let low = (low / unit - 0.01).floor() * unit;
    let width = ((high / unit + 0.01).ceil() * unit - low) / BINS as f32;

    let counted = &snow.flakes.velocity.axis(1)[..snow.flakes.len().min(MOST_COUNTED)];
    let mut counts = [0_u32; BINS];
    for place in
        counted.iter().map(|up| (-up - low) / width).filter(|place| (0.0..BINS as f32).contains(place))
    {
        counts[place as usize] += 1;
    }
    let row = |(bin, count): (usize, u32)| {
        let speed = low + (bin as f32 + 0.5) * width;
        let density = |&(mean, deviation): &(f32, f32)| {
            // A bell that is narrower than a bin would slip between them.
            let deviation = deviation.max(width / 2.0);
            let offset = (speed - mean) / deviation;
            libm::expf(-0.5 * offset * offset) / (deviation * TAU.sqrt())
        };
        let predicted = bells.iter().map(density).sum::<f32>() / bells.len() as f32;
        ChartRow { x: speed, measured: count as f32 / (counted.len() as f32 * width), predicted }
    };
    counts.into_iter().enumerate().map(row).collect()
}

/// The speed of the middle flake against time, dropped from rest in still air with no noise.
pub(super) fn fall_from_rest(settings: &Settings) -> Vec<ChartRow> {
    let (flake, gravity) = (Flake::new(settings), settings.gravity);
    let steps = (6.0 * flake.terminal_speed / gravity * STEPS_PER_SECOND).clamp(12.0, 1800.0) as usize;
    let change = if settings.integrator == Integrator::Euler { euler } else { stable };
    let mut velocity = Lanes::ZERO;
    let row = |step: usize| {
        let speed = 0.0 - velocity.lane(0).y;
        velocity += change(gravity, &flake.coefficients, velocity, Lanes::ZERO, true);
        ChartRow { x: step as f32 * TIME_STEP, measured: speed, predicted: flake.terminal_speed }
    };
    (0..=steps).map(row).collect()
}
