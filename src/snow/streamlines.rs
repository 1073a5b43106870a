//! Short streamlines in an upright slice through the air, for the picture of the wind.

use super::settings::{Settings, Storm};
use super::state::Snow;
use crate::space::{LANES, Lanes};
use glam::Vec3;
use wide::f32x4;

/// Lines along each side of the slice.
const ACROSS: usize = 24;
const POINTS: usize = 7;

/// A square, one period of the field wide, halfway through the box as it is in still air.
#[derive(Debug, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WindSlice {
    /// In metres.
    pub width: f32,
    /// Metres between the starts of two lines.
    pub spacing: f32,
    /// Of flow, in a line.
    pub seconds: f32,
    /// In a line.
    pub points: usize,
}

impl WindSlice {
    pub(super) fn new(settings: &Settings) -> Self {
        let width = settings.box_size / if settings.storm == Storm::Vortices { settings.eddies } else { 1.0 };
        let spacing = width / ACROSS as f32;
        let gusts = if settings.storm == Storm::Steady { 0.0 } else { 1.3 * settings.gust_strength };
        let seconds = spacing / (settings.wind().length() + gusts).max(0.5);
        Self { width, spacing, seconds, points: POINTS }
    }
}

/// The x and y of each point of each line.
pub(super) fn streamlines(snow: &Snow) -> Vec<f32> {
    let (settings, mut numbers) = (&snow.settings, Vec::new());
    let WindSlice { spacing, seconds, .. } = WindSlice::new(settings);
    for first in (0..ACROSS * ACROSS).step_by(LANES) {
        let (column, row) = (first % ACROSS, first / ACROSS);
        let corner = Vec3::new(
            column as f32 + 0.25 + 0.5 * (row % 2) as f32,
            row as f32 + 0.5,
            settings.box_size / 2.0 / spacing,
        );
        let mut line = [Lanes::<3>::splat(corner * spacing); POINTS];
        line[0].0[0] += f32x4::from_array([0.0, 1.0, 2.0, 3.0]) * spacing;
        for point in 1..POINTS {
            let mut flow = snow.air.at(&snow.extent, snow.extent.wrap(line[point - 1]));
            flow.0[2] = f32x4::ZERO;
            // Stirring can be far faster than the wind that the lines are scaled for.
            let stride = (f32x4::splat(3.0 * spacing) / (flow.length() + 1e-9)).min(seconds.into());
            line[point] = line[point - 1] + flow * (stride / (POINTS - 1) as f32);
        }
        numbers.extend(
            (0..LANES).flat_map(|lane| line.map(|point| point.lane(lane).truncate().to_array())).flatten(),
        );
    }
    numbers
}
