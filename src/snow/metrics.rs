//! What can be measured of the snow.

use super::flake::Flake;
use super::state::Snow;
use crate::scene::Metric;
use std::cell::LazyCell;

pub(super) const METRICS: &[Metric] = &[
    Metric::live("fall_speed", "m/s"),
    Metric::live("terminal_speed", "m/s"),
    Metric::on_demand("spread_x", "m/s"),
    Metric::on_demand("spread_y", "m/s"),
    Metric::on_demand("drift_speed", "m/s"),
    Metric::on_demand("visible", ""),
    Metric::on_demand("landed", ""),
    Metric::on_demand("box_length", "m"),
];

/// The mean and the standard deviation.
pub(super) fn moments(all: &[f32]) -> (f64, f64) {
    // Summing differences from one sample keeps the variance from cancelling in a strong wind.
    let origin = f64::from(all[0]);
    let (sum, squares) = all
        .iter()
        .map(|&v| f64::from(v) - origin)
        .fold((0.0, 0.0), |(sum, squares), v| (sum + v, squares + v * v));
    let mean = sum / all.len() as f64;
    (origin + mean, (squares / all.len() as f64 - mean * mean).max(0.0).sqrt())
}

/// In a loop, how many flakes of the new and of the old sequence show. A faded one counts in part.
pub(super) fn shown(snow: &Snow) -> [f64; 2] {
    let (new, old) = snow.flakes.shown.split_at(snow.flakes.shown.len() / 2);
    [new, old].map(|sequence| sequence.iter().copied().map(f64::from).sum())
}

pub(super) fn measure(snow: &Snow, names: &[&str]) -> Vec<Option<f64>> {
    let [sideways, vertical] =
        [0, 1].map(|axis| LazyCell::new(move || moments(snow.flakes.velocity.axis(axis))));
    let measure = |name: &&str| {
        Some(match *name {
            "fall_speed" => 0.0 - vertical.0,
            "terminal_speed" => Flake::new(&snow.settings).terminal_speed.into(),
            "spread_x" => sideways.1,
            "spread_y" => vertical.1,
            "drift_speed" => sideways.0,
            "visible" if snow.settings.looping => shown(snow).iter().sum(),
            "visible" => snow.flakes.len() as f64,
            "landed" => snow.ground.total(),
            "box_length" => snow.extent.size().max_element().into(),
            _ => return None,
        })
    };
    names.iter().map(measure).collect()
}
