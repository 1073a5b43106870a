//! One kind of flake in a steady wind: its constants, and the motion that it settles into.

use super::settings::Settings;
use glam::{Mat3, Vec3};

/// With no drag a flake would never stop gaining speed, and there would be no stationary start. So
/// linear drag is raised as far as it takes to hold the terminal speed to this, in m/s.
const FASTEST_FALL: f32 = 100.0;

/// The model's constants, each divided by the mass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flake {
    pub gravity: f32,
    /// λ/m
    pub linear: f32,
    /// μ/m
    pub quadratic: f32,
    pub wind: Vec3,
    /// `v_l`
    pub terminal_speed: f32,
    /// The symmetric square root of `G/m²`, which turns standard noise into the air's kicks.
    pub kicks: Mat3,
}

impl Flake {
    pub fn new(settings: &Settings) -> Self {
        let (gravity, wind) = (settings.gravity, settings.wind());
        let quadratic = settings.quadratic_drag / settings.mass;
        let linear =
            (settings.linear_drag / settings.mass).max(gravity / FASTEST_FALL - quadratic * FASTEST_FALL);
        let terminal_speed = 2.0 * gravity / (linear + (linear * linear + 4.0 * quadratic * gravity).sqrt());
        // G = σ² (I + v vᵀ / (|v| v_l)) stretches the noise along the wind and leaves the rest.
        let along = wind.normalize_or_zero();
        let stretch = (1.0 + wind.length() / terminal_speed).sqrt() - 1.0;
        let outer = Mat3::from_cols(along * along.x, along * along.y, along * along.z);
        let kicks = (Mat3::IDENTITY + outer * stretch) * (settings.noise / settings.mass);
        Self { gravity, linear, quadratic, wind, terminal_speed, kicks }
    }

    pub fn mean_velocity(&self) -> Vec3 {
        self.wind - Vec3::Y * self.terminal_speed
    }

    /// Γ: the covariance of the velocity, from the motion linearised about the mean.
    pub fn covariance(&self) -> Mat3 {
        let across = self.linear + self.quadratic * self.terminal_speed;
        let rates = Vec3::new(across, across + self.quadratic * self.terminal_speed, across);
        let noise = self.kicks * self.kicks;
        let column = |axis: usize| noise.col(axis) / (rates + rates[axis]);
        Mat3::from_cols(column(0), column(1), column(2))
    }

    /// The lower triangle `L` with `L Lᵀ = Γ` (Cholesky), which turns standard noise into velocities.
    pub fn spread(&self) -> Mat3 {
        let mut rest = self.covariance().to_cols_array_2d().map(Vec3::from);
        let columns = [0, 1, 2].map(|axis| {
            let pivot = rest[axis][axis];
            let column = if pivot > 1e-20 { rest[axis] / pivot.sqrt() } else { Vec3::ZERO };
            (0..3).for_each(|other| rest[other] -= column * column[other]);
            column
        });
        Mat3::from_cols(columns[0], columns[1], columns[2])
    }
}
