//! The gusts, in time and in space.

use super::*;
use crate::scene::Layout;
use crate::snow::oscillator::Transition;
use glam::{DMat3, DVec3};
use std::f64::consts::TAU;

/// λ and h, then A by rows, then Σ11, Σ12 and Σ22, for ω = 2 and σ = 1.
#[rustfmt::skip]
const REFERENCE: [(f64, f64, [f64; 7]); 4] = [
    (0.5, 1.0 / 60.0, [0.999447569, 0.0165254855, -0.0661019421, 0.982922084, 1.52373072e-6, 1.36545836e-4, 0.0163859054]),
    (0.5, 0.5, [0.607054849, 0.331345794, -1.32538318, 0.275709055, 0.0240405337, 0.0548950176, 0.242412188]),
    (2.0, 0.5, [0.735758882, 0.183939721, -0.735758882, 0.0, 0.0101038620, 0.0169169104, 0.108083090]),
    (3.0, 0.5, [0.786645599, 0.136304469, -0.545217875, -0.0311812137, 0.00639318892, 0.00928945411, 0.0770593416]),
];

#[test]
fn the_oscillator_matches_the_reference_table() {
    for (damping, span, expected) in REFERENCE {
        let Transition { carried, added } = Transition::new(2.0, damping, span);
        for (got, expected) in carried.into_iter().chain(added).zip(expected) {
            assert_within("entry", got, expected, 1e-8 * expected.abs() + 1e-15);
        }
    }
}

/// The gusts at a point, summed mode by mode in double precision.
fn exact_gust(snow: &Snow, point: DVec3) -> DVec3 {
    let mode = |(wave, [a, b]): (glam::IVec3, [Vec3; 2])| {
        let (sin, cos) = libm::sincos(TAU * wave.as_dvec3().dot(point) / 12.0);
        a.as_dvec3() * cos + b.as_dvec3() * sin
    };
    snow.air.gusts.modes().map(mode).sum()
}

/// The gust along x at the origin, at each of many steps.
fn record(pairs: &str, steps: u64) -> Vec<f32> {
    let mut snow = snow(&format!("count=1&{pairs}"));
    let sample = |clock| {
        snow.air.gusts.step(clock);
        match snow.settings.storm {
            Storm::Vortices => snow.air.gusts.modes().map(|(_, [a, _])| a.x).sum(),
            _ => snow.air.gusts.uniform().x,
        }
    };
    (0..steps).map(sample).collect()
}

/// The slope of the spectrum between two angular frequencies. The record is differenced, which keeps
/// slow changes from leaking, and that filter's gain is then divided out.
fn spectral_slope(record: &[f32], from: f32, to: f32) -> f64 {
    let changes: Vec<f32> = record.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let point = |index: u8| {
        let turn = from * libm::powf(to / from, f32::from(index) / 15.0) / 60.0;
        let length = (60.0 / turn) as usize;
        let taper = |step: usize| libm::sinf(std::f32::consts::PI * step as f32 / length as f32);
        let waves: Vec<_> =
            (0..length).map(|step| crate::space::unit_at(turn * step as f32) * taper(step)).collect();
        let power = |part: &[f32]| {
            part.iter().zip(&waves).map(|(&one, &wave)| wave * one).sum::<glam::Vec2>().length_squared()
        };
        (
            turn,
            mean(changes.chunks_exact(length).map(power)) as f32
                / length as f32
                / (2.0 - 2.0 * libm::cosf(turn)),
        )
    };
    log_slope((0..16).map(point))
}

#[test]
fn kolmogorov_gusts_fall_with_slope_five_thirds_and_have_variance_one() {
    for (storm, steps) in [("varying", 600_000), ("vortices", 60_000)] {
        let record = record(&format!("storm={storm}"), steps);
        let slope = spectral_slope(&record, 1.5, 24.0);
        assert_within(storm, slope, -5.0 / 3.0, 0.1);
        report(
            &format!("slope of the spectrum from 1.5 to 24 rad/s, `storm={storm}`"),
            &[-5.0 / 3.0],
            &[slope],
            3,
        );
        assert_near("variance", covariance(&record, &record), 1.0, 0.1);
    }
}

#[test]
fn one_resonance_falls_with_slope_four_and_no_filter_is_flat() {
    let slope = spectral_slope(&record("storm=varying&spectrum=resonance", 200_000), 3.0, 24.0);
    assert_within("resonance", slope, -4.0, 0.1);
    report("slope with one resonance", &[-4.0], &[slope], 3);
    let white = record("storm=vortices&spectrum=unfiltered", 20_000);
    assert_within("correlation a step later", covariance(&white, &white[1..]), 0.0, 0.03);
    assert_near("variance", covariance(&white, &white), 1.0, 0.04);
}

#[test]
fn a_varying_wind_carries_all_flakes_alike() {
    let mut snow = snow("count=100&storm=varying&spectrum=resonance&gust_strength=2&wind_x=1&noise=0");
    let (mut winds, mut drifts) = (Vec::new(), Vec::new());
    for _ in 0..3000 {
        run(&mut snow, 30);
        assert!(metric(&snow, "spread_x") < 1e-6);
        winds.push(air_at(&snow, Vec3::ONE).x);
        drifts.push(metric(&snow, "drift_speed") as f32);
    }
    assert_within("mean wind", mean(winds.iter().copied()), 1.0, 0.3);
    assert_near("strength", covariance(&winds, &winds).sqrt(), 2.0, 0.1);
    assert!(covariance(&winds, &drifts) > 0.98 * covariance(&winds, &winds));
}

fn scattered(count: u32) -> impl Iterator<Item = DVec3> {
    (1..=count).map(|index| {
        (DVec3::new(0.819_172_513, 0.671_043_607, 0.549_700_478) * f64::from(index)).fract() * 12.0
    })
}

/// The root mean square of the divergence, over that of the three derivatives that it sums.
fn divergence(points: impl Iterator<Item = DVec3>, step: f64, air: impl Fn(DVec3) -> DVec3) -> f64 {
    let slopes = |point: DVec3| {
        DVec3::from(DVec3::AXES.map(|axis| (air(point + axis * step) - air(point - axis * step)).dot(axis)))
    };
    let all: Vec<DVec3> = points.map(slopes).collect();
    let sums = all.iter().map(|slopes| slopes.element_sum() * slopes.element_sum());
    (mean(sums) / mean(all.iter().map(|slopes| slopes.length_squared()))).sqrt()
}

#[test]
fn the_field_has_no_divergence_and_the_grid_follows_it() {
    let mut snow = snow("count=1&storm=vortices");
    run(&mut snow, 30);
    let on_grid = |point: DVec3| air_at(&snow, point.as_vec3()).as_dvec3();
    assert_within(
        "divergence of the modes",
        divergence(scattered(500), 1e-4, |at| exact_gust(&snow, at)),
        0.0,
        1e-5,
    );
    let across_a_cell = divergence(scattered(500), 12.0 / 32.0, on_grid);
    assert_within("divergence on the grid", across_a_cell, 0.0, 0.03);
    report("the grid's divergence across one cell, over the size of its terms", &[0.0], &[across_a_cell], 3);
    for node in scattered(200).map(|point| (point / 0.375).round() * 0.375) {
        assert!(on_grid(node).distance(exact_gust(&snow, node)) < 1e-4);
    }
    let power = |air: &dyn Fn(DVec3) -> DVec3| mean(scattered(3000).map(|point| air(point).length_squared()));
    let exact = power(&|point| exact_gust(&snow, point));
    let kept = power(&on_grid) / exact;
    assert_within("variance kept by the grid", kept, 0.98, 0.01);
    report("share of the field's variance that the grid keeps", &[0.98], &[kept], 3);
    assert!(power(&|point| on_grid(point) - exact_gust(&snow, point)) < 0.001 * exact);
}

/// `Σ s² (I - k kᵀ/|k|²) cos(k·r)` over the whole lattice, for a strength of 1.
fn stated_covariance(offset: DVec3) -> DMat3 {
    let lattice =
        (0..343).map(|index| DVec3::from([index % 7, index / 7 % 7, index / 49].map(f64::from)) - 3.0);
    let waves: Vec<DVec3> = lattice.filter(|wave| (0.5..9.5).contains(&wave.length_squared())).collect();
    let power = |wave: &DVec3| libm::pow(wave.length(), -11.0 / 3.0);
    let term = |wave: &DVec3| {
        let unit = wave.normalize();
        let across = DMat3::IDENTITY - DMat3::from_cols(unit * unit.x, unit * unit.y, unit * unit.z);
        across * power(wave) * libm::cos(TAU * wave.dot(offset) / 12.0)
    };
    waves.iter().map(term).sum::<DMat3>() * (1.5 / waves.iter().map(power).sum::<f64>())
}

#[test]
fn the_field_has_the_stated_covariance_in_space_and_time() {
    let offsets = [DVec3::ZERO, DVec3::X * 1.5, DVec3::new(2.25, 2.25, 0.0), DVec3::new(1.0, -4.0, 2.0)];
    // With ω = 2 and λ = 0.5, the reference table gives A11 after half a second.
    let lags = [(0, 1.0), (30, REFERENCE[1].2[0])];
    let (runs, points) = (600, scattered(40).collect::<Vec<_>>());
    let mut sums = [[DMat3::ZERO; 4]; 2];
    for seed in 0..runs {
        let pairs = "count=1&start=rest&storm=vortices&spectrum=resonance&gust_frequency=2&gust_damping=0.5&gust_strength=2";
        let mut snow = seeded_snow(pairs, seed);
        let first: Vec<DVec3> =
            points.iter().map(|point| air_at(&snow, point.as_vec3()).as_dvec3()).collect();
        for (sums, (steps, _)) in sums.iter_mut().zip(lags) {
            (0..steps).for_each(|clock| snow.air.gusts.step(clock));
            snow.air.configure(&snow.settings, &Layout::default());
            for (sum, offset) in sums.iter_mut().zip(offsets) {
                for (point, first) in points.iter().zip(&first) {
                    let later = air_at(&snow, (point + offset).as_vec3()).as_dvec3();
                    *sum += DMat3::from_cols(first * later.x, first * later.y, first * later.z);
                }
            }
        }
    }
    let mut worst_of_all = 0.0_f64;
    for (sums, (steps, kept)) in sums.iter().zip(lags) {
        for (sum, offset) in sums.iter().zip(offsets) {
            let error = *sum / (4.0 * runs as f64 * points.len() as f64) - stated_covariance(offset) * kept;
            let worst = error.to_cols_array().map(f64::abs).into_iter().fold(0.0, f64::max);
            assert_within(&format!("worst error at {offset} after {steps} steps"), worst, 0.0, 0.05);
            worst_of_all = worst_of_all.max(worst);
        }
    }
    report(
        "the field's covariance at four offsets and two lags: worst error, over the variance",
        &[0.0],
        &[worst_of_all],
        3,
    );
}

#[test]
fn stirring_pushes_the_flakes_near_it_without_divergence_and_dies_away() {
    let pairs = "count=20000&noise=0";
    let (mut stirred, mut calm) = (snow(pairs), snow(pairs));
    // The point is a whole box away from the middle, as it is for a viewer who has walked on.
    stirred.configure(&Setup::new(
        &INFO,
        &values(&INFO, pairs),
        &Layout::read("place 0 stir 18 6 -6 4 0 0", INFO.marks).unwrap(),
        1,
    ));
    run(&mut stirred, 20);
    run(&mut calm, 20);
    let middle = Vec3::splat(6.0);
    let within = |reach: std::ops::Range<f32>| {
        let places = &stirred.flakes.position;
        (0..20_000).filter(move |&index| reach.contains(&places.get(index).distance(middle)))
    };
    assert!(mean(within(0.0..0.6).map(|index| stirred.flakes.velocity.get(index).x)) > 1.5);
    assert!(
        within(2.8..20.0).all(|index| stirred.flakes.velocity.get(index) == calm.flakes.velocity.get(index))
    );
    let around = scattered(500).map(|point| point / 3.0 + 4.0);
    assert!(divergence(around, 0.01, |point| air_at(&stirred, point.as_vec3()).as_dvec3()) < 0.001);
    run(&mut stirred, 150);
    assert!(metric(&stirred, "spread_x") < 1e-4);
}
