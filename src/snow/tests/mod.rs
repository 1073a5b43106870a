//! The snow's claims, each against reference values or an independent calculation.
//!
//! They check the table in docs/snow.md, and with `UPDATE=1` write it.

mod endless;
mod explaining;
mod flake;
mod gusts;
mod robustness;

use super::settings::Storm;
use super::*;
use crate::testing::{assert_row, list, run_steps, values};
use glam::Vec3;

fn seeded_snow(pairs: &str, seed: u64) -> Snow {
    Snow::new(Settings::read(&values(&INFO, pairs)), &Layout::default(), seed)
}

fn snow(pairs: &str) -> Snow {
    seeded_snow(pairs, 1)
}

/// A preset's pairs, changed by some more.
fn preset(name: &str, pairs: &str) -> String {
    let own = INFO.presets.iter().find(|preset| preset.name == name).unwrap().values;
    let changed =
        |pair: &&str| pairs.split('&').any(|other| other.split('=').next() == pair.split('=').next());
    own.split('&').filter(|pair| !changed(pair)).chain([pairs]).collect::<Vec<_>>().join("&")
}

fn run(snow: &mut Snow, steps: u64) {
    run_steps(snow, 0..steps);
}

fn metric(snow: &Snow, name: &str) -> f64 {
    snow.measure(&[name], &mut Budget::unlimited())[0].unwrap()
}

fn hash(snow: &Snow) -> String {
    let mut hash = StateHash::default();
    snow.hash(&mut hash);
    hash.finish()
}

fn air_at(snow: &Snow, point: Vec3) -> Vec3 {
    snow.air.at(&snow.extent, snow.extent.wrap(crate::space::Lanes::splat(point))).lane(0)
}

fn mean(all: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    let (sum, count) = all.into_iter().fold((0.0, 0.0), |(sum, count), one| (sum + one.into(), count + 1.0));
    sum / count
}

fn covariance(a: &[f32], b: &[f32]) -> f64 {
    let [mean_a, mean_b] = [a, b].map(|all| mean(all.iter().copied()));
    mean(a.iter().zip(b).map(|(&a, &b)| (f64::from(a) - mean_a) * (f64::from(b) - mean_b)))
}

/// An entry of Γ.
fn gamma(snow: &Snow, a: usize, b: usize) -> f64 {
    covariance(snow.flakes.velocity.axis(a), snow.flakes.velocity.axis(b))
}

/// The least-squares slope on logarithmic axes.
fn log_slope(points: impl IntoIterator<Item = (f32, f32)>) -> f64 {
    let (x, y): (Vec<f32>, Vec<f32>) =
        points.into_iter().map(|(x, y)| (libm::logf(x), libm::logf(y))).unzip();
    covariance(&x, &y) / covariance(&x, &x)
}

#[track_caller]
fn report(claim: &str, expected: &[f64], measured: &[f64], digits: usize) {
    assert_row("snow.md", &[claim, &list(expected, digits), &list(measured, digits)]);
}

#[track_caller]
fn assert_within(what: &str, got: impl Into<f64>, expected: f64, slack: f64) {
    let got = got.into();
    assert!((got - expected).abs() <= slack, "{what}: {got} is not within {slack} of {expected}");
}

#[track_caller]
fn assert_near(what: &str, got: impl Into<f64>, expected: f64, share: f64) {
    assert_within(what, got, expected, share * expected.abs());
}
