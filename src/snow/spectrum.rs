//! The gusts' spectrum at a point that drifts with the steady wind.
//!
//! A run would take minutes to give a clear one. So the same filters are run ahead on their own,
//! and the record that they make is measured.

use super::charts::ChartRow;
use super::filter::{self, Filter};
use super::gusts::{MODES, SHELLS};
use super::random::{Channel, Random};
use super::settings::{STEPS_PER_SECOND, Settings, Storm};
use crate::space::{LANES, unit_at};
use glam::Vec2;
use std::f32::consts::TAU;
use wide::f32x4;

const RECORD_STEPS: usize = 12_000;
const FREQUENCIES: usize = 32;
/// Each frequency is measured over stretches of this many of its cycles.
const CYCLES: f32 = 5.0;
const HIGHEST_HERTZ: f32 = 15.0;
/// In the budget's operations, at most.
pub(super) const SPECTRUM_COST: usize = 20_000_000;

/// Four records of one horizontal component. Modes of one shell share a filter, so one signal with
/// all their variance stands for them.
fn record(settings: &Settings, seed: u64) -> Vec<f32x4> {
    let share = |shell: usize| match settings.storm {
        Storm::Vortices => MODES
            .iter()
            .filter(|mode| mode.shell == shell)
            .map(|mode| mode.amplitude * mode.amplitude / 1.5)
            .sum(),
        _ => f32::from(shell == 1),
    };
    let mut shells: Vec<_> = (1..=SHELLS)
        .filter(|&shell| share(shell) > 0.0)
        .map(|shell| (Filter::new(settings, shell), filter::settled(seed, shell), share(shell).sqrt()))
        .collect();
    let sample = |step: usize| {
        let (random, mut sum) = (Random::new(seed, step as u64, Channel::Gust), f32x4::ZERO);
        for (bank, (filter, state, weight)) in shells.iter_mut().enumerate() {
            filter.step(state, &random, bank);
            sum += filter.output(state) * *weight;
        }
        sum * settings.gust_strength
    };
    (0..RECORD_STEPS).map(sample).collect()
}

/// The one-sided power density at a frequency: the mean over overlapping stretches, each under a
/// Hann window (Welch's method).
fn power(record: &[f32x4], hertz: f32) -> f32 {
    let length = ((CYCLES * STEPS_PER_SECOND / hertz) as usize).min(record.len());
    let window = |step: usize| 0.5 - 0.5 * unit_at(TAU * step as f32 / length as f32).x;
    let kernel: Vec<Vec2> = (0..length)
        .map(|step| unit_at(TAU * hertz * step as f32 / STEPS_PER_SECOND) * window(step))
        .collect();
    let (mut total, mut stretches) = (0.0, 0);
    for stretch in record.windows(length).step_by(length / 2) {
        let [cos, sin] = stretch.iter().zip(&kernel).fold([f32x4::ZERO; 2], |[cos, sin], (&sample, wave)| {
            [cos + sample * wave.x, sin + sample * wave.y]
        });
        total += (cos * cos + sin * sin).to_array().iter().sum::<f32>();
        stretches += LANES;
    }
    // The mean of the window's square is 3/8.
    2.0 * total / (stretches as f32 * 0.375 * length as f32 * STEPS_PER_SECOND)
}

/// Rows of a frequency in Hz, the power there in m²/s²/Hz, and a line of slope -5/3 through the
/// middle of the range. Empty where there are no gusts.
pub(super) fn gust_spectrum(settings: &Settings, seed: u64) -> Vec<ChartRow> {
    if settings.storm == Storm::Steady || settings.gust_strength < 1e-6 {
        return Vec::new();
    }
    let (record, lowest) = (record(settings, seed), (settings.gust_frequency as f32 / TAU / 2.0).max(0.025));
    let ratio = libm::powf(HIGHEST_HERTZ / lowest, 1.0 / (FREQUENCIES - 1) as f32);
    let hertz = (0..FREQUENCIES).map(|index| lowest * libm::powf(ratio, index as f32));
    let rows: Vec<[f32; 3]> =
        hertz.map(|hertz| [hertz, power(&record, hertz), libm::powf(hertz, -5.0 / 3.0)]).collect();
    let middle = &rows[FREQUENCIES / 4..FREQUENCIES * 3 / 4];
    let level =
        middle.iter().map(|[_, power, line]| libm::logf(power / line)).sum::<f32>() / middle.len() as f32;
    rows.iter()
        .map(|&[hertz, power, line]| ChartRow {
            x: hertz,
            measured: power,
            predicted: line * libm::expf(level),
        })
        .collect()
}
