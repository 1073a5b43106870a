//! The constants of a flake's equation of motion, and the motion that it settles into.

use super::settings::{DragLaw, Flutter, Settings};
use crate::space::{Lanes, at_least};
use glam::Vec3;
use wide::f32x4;

/// With no drag a flake would never stop gaining speed, and there would be no stationary start. So
/// linear drag is raised as far as it takes to hold the terminal speed to this, in m/s.
const FASTEST_FALL: f32 = 100.0;

/// The drag and noise coefficients of four flakes, each divided by the mass.
#[derive(Clone, Copy, Debug)]
pub(super) struct DragCoefficients {
    /// λ/m
    pub linear: f32x4,
    /// μ/m
    pub quadratic: f32x4,
    /// σ/m
    pub noise: f32x4,
}

impl DragCoefficients {
    /// `v_l`
    pub fn terminal_speed(&self, gravity: f32) -> f32x4 {
        let root = (self.linear * self.linear + self.quadratic * (4.0 * gravity)).sqrt();
        f32x4::splat(2.0 * gravity) / (self.linear + root)
    }

    /// The rates at which a small change of velocity dies away, across the fall and along it.
    pub fn rates(&self, gravity: f32) -> [f32x4; 2] {
        let by_speed = self.quadratic * self.terminal_speed(gravity);
        [self.linear + by_speed, self.linear + by_speed * 2.0]
    }
}

/// The flake of middle size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flake {
    pub coefficients: DragCoefficients,
    pub terminal_speed: f32,
    /// A vector `d` along the wind, such that `I + d dᵀ` is the square root of `G/σ²`.
    pub downwind: Vec3,
    /// ω and λ of the noise's filter, unless the noise is white.
    filter: Option<(f32, f32)>,
}

impl Flake {
    pub fn new(settings: &Settings) -> Self {
        let (gravity, wind) = (settings.gravity, settings.wind());
        let quadratic =
            if settings.drag == DragLaw::Constant { 0.0 } else { settings.quadratic_drag / settings.mass };
        let linear =
            (settings.linear_drag / settings.mass).max(gravity / FASTEST_FALL - quadratic * FASTEST_FALL);
        let filter = (settings.flutter == Flutter::Filtered)
            .then_some((settings.flutter_frequency, settings.flutter_damping));
        // Filtered noise is as strong as white noise at low frequencies, so it spreads flakes as far.
        let gain = filter.map_or(1.0, |(omega, damping)| (omega / (2.0 * damping)).sqrt());
        let noise = gain * settings.noise / settings.mass;
        let coefficients =
            DragCoefficients { linear: linear.into(), quadratic: quadratic.into(), noise: noise.into() };
        let terminal_speed = coefficients.terminal_speed(gravity).to_array()[0];
        // G = σ² (I + v vᵀ / (|v| v_l)) stretches the noise along the wind and leaves the rest.
        let stretch =
            if settings.wind_adds_noise { (1.0 + wind.length() / terminal_speed).sqrt() - 1.0 } else { 0.0 };
        Self { coefficients, terminal_speed, downwind: wind.normalize_or_zero() * stretch.sqrt(), filter }
    }

    /// Turns standard noise into noise of covariance `G/σ²`.
    #[inline(always)]
    pub fn stretched(&self, noise: Lanes<3>) -> Lanes<3> {
        let downwind = Lanes::splat(self.downwind);
        noise + downwind * noise.dot(downwind)
    }

    /// Where `v' = -rate v + noise` has settled, `v` is a sum of three independent standard numbers:
    /// the filter's output, its rate of change, and what is left of its past. These are their weights.
    pub fn settled_weights(&self, rate: f32x4) -> [f32x4; 3] {
        let Some((omega, damping)) = self.filter else {
            return [f32x4::ZERO, f32x4::ZERO, (f32x4::HALF / rate).sqrt()];
        };
        let lagged = rate + damping * omega;
        let output = lagged / (rate * lagged + omega * omega);
        let change = -output * omega / lagged;
        [output, change, at_least(output / rate - output * output - change * change, f32x4::ZERO).sqrt()]
    }

    /// A diagonal entry of Γ, the velocity's covariance, from the motion linearised about its mean.
    pub fn variance(&self, coefficients: &DragCoefficients, gravity: f32, axis: usize) -> f32x4 {
        let weights = Lanes(self.settled_weights(coefficients.rates(gravity)[usize::from(axis == 1)]));
        let row = self.stretched(Lanes::splat(Vec3::AXES[axis]));
        weights.dot(weights) * row.dot(row) * coefficients.noise * coefficients.noise
    }
}
