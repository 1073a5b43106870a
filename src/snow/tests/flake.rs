//! One flake's motion: drag, noise, size and orientation.

use super::*;
use crate::snow::flake::Flake;

const CRYSTAL: &str = "mass=0.02&linear_drag=0.4&quadratic_drag=0.6&noise=0.002";

/// Settings, then terminal speed, Γ across and Γ along the fall.
const REFERENCE: [(&str, [f64; 3]); 4] = [
    ("noise=0.3", [1.03791775, 0.00971651143, 0.00512961765]),
    ("mass=1&linear_drag=9.81&drag=constant&noise=1", [1.0, 0.0509683996, 0.0509683996]),
    // The linearisation behind Γ is 7% off here at full noise; a tenth of it divides Γ by 100.
    ("mass=1&linear_drag=0&quadratic_drag=9.81&noise=0.1", [1.0, 0.000509683996, 0.000254841998]),
    (CRYSTAL, [0.328566290, 1.67464980e-4, 1.25900258e-4]),
];

/// Checks the first frame, and then flakes that have fallen for two seconds from rest, which it gives.
fn at_start_and_settled(pairs: &str, check: impl Fn(&Snow)) -> Snow {
    check(&snow(&format!("count=100000&{pairs}")));
    let mut dropped = snow(&format!("count=100000&start=rest&{pairs}"));
    run(&mut dropped, 120);
    check(&dropped);
    dropped
}

#[test]
fn the_closed_forms_give_the_reference_values() {
    for (pairs, [speed, across, along]) in REFERENCE {
        let flake = Flake::new(&snow(pairs).settings);
        let variance = |axis| flake.variance(&flake.coefficients, 9.81, axis).to_array()[0];
        assert_near("terminal speed", flake.terminal_speed, speed, 1e-5);
        assert_near("Γ across", variance(0), across, 1e-5);
        assert_near("Γ along", variance(1), along, 1e-5);
    }
}

#[test]
fn calm_air_matches_the_reference_mean_and_covariance() {
    let claims = [
        "default flake: fall speed, 100 Γ across, 100 Γ along",
        "the same under constant drag",
        "the same under quadratic drag, at a tenth of the noise",
        "the same for a 0.02 mg crystal",
    ];
    for ((pairs, [speed, across, along]), claim) in REFERENCE.into_iter().zip(claims) {
        let snow = at_start_and_settled(pairs, |snow| {
            assert_near("fall speed", metric(snow, "fall_speed"), speed, 0.03);
            assert_near("Γxx", gamma(snow, 0, 0), across, 0.03);
            assert_near("Γzz", gamma(snow, 2, 2), across, 0.03);
            assert_near("Γyy", gamma(snow, 1, 1), along, 0.03);
            assert!(gamma(snow, 0, 1).abs() < 0.03 * along);
        });
        let measured = [metric(&snow, "fall_speed"), 100.0 * gamma(&snow, 0, 0), 100.0 * gamma(&snow, 1, 1)];
        report(claim, &[speed, 100.0 * across, 100.0 * along], &measured, 4);
    }
}

#[test]
fn a_steady_wind_matches_the_reference_mean_and_covariance() {
    let expected = [0.0265672884, 0.00971651143, 0.0209447210, -0.0155260302];
    let entries = |snow: &Snow| [(0, 0), (2, 2), (1, 1), (0, 1)].map(|(a, b)| 100.0 * gamma(snow, a, b));
    let snow = at_start_and_settled("wind_x=3&wind_down=4&noise=0.03", |snow| {
        assert_near("drift", metric(snow, "drift_speed"), 3.0, 0.001);
        assert_near("fall speed", metric(snow, "fall_speed"), 4.0 + 1.03791775, 0.001);
        entries(snow)
            .into_iter()
            .zip(expected)
            .for_each(|(got, expected)| assert_near("100 Γ", got, expected, 0.03));
    });
    report(
        "wind of 3 m/s across and 4 down, at a tenth of the noise: 100 × Γxx, Γzz, Γyy, Γxy",
        &expected,
        &entries(&snow),
        4,
    );
}

#[test]
fn a_flake_dropped_under_quadratic_drag_follows_the_hyperbolic_tangent() {
    let mut snow = snow("count=1&mass=1&linear_drag=0&quadratic_drag=9.81&noise=0&start=rest");
    for step in 1..=30 {
        run(&mut snow, 1);
        assert_near("speed", metric(&snow, "fall_speed"), libm::tanh(9.81 * f64::from(step) / 60.0), 0.01);
    }
}

#[test]
fn there_is_no_start_up_transient() {
    let kinds = [
        "wind_x=5",
        "size_spread=1",
        "flutter=filtered&wind_x=2",
        "drag=orientation&orientation=edge-on",
        "drag=orientation&orientation=tumbling&spin=6",
        "drag=random&drag_variation=0.1",
        "wind_x=15&noise=0.6",
        "storm=vortices&spectrum=resonance&gust_strength=0.5&gust_frequency=0.1",
    ];
    let mut worst = 0.0_f64;
    for pairs in kinds {
        let mut snow = snow(&format!("count=20000&{pairs}"));
        let look = |snow: &Snow| ["fall_speed", "spread_x", "spread_y"].map(|name| metric(snow, name));
        let first = look(&snow);
        // The flakes forget their start within a third of a second.
        for steps in [2, 4, 8, 16] {
            run(&mut snow, steps);
            for (first, later) in first.into_iter().zip(look(&snow)) {
                assert_near(pairs, later, first, 0.04);
                worst = worst.max((later / first - 1.0).abs());
            }
        }
    }
    report(
        "largest change of mean or spread over the first half second, in eight kinds of snow, in %",
        &[0.0],
        &[100.0 * worst],
        1,
    );
}

#[test]
fn a_blizzard_falls_slower_than_still_air_from_its_first_frame_on() {
    let fall_speeds = |seed| {
        let mut snow = seeded_snow(&preset("blizzard", "count=3000"), seed);
        [0, 60].map(|steps| (run(&mut snow, steps), metric(&snow, "fall_speed")).1)
    };
    let runs: Vec<[f64; 2]> = (0..12).map(fall_speeds).collect();
    let [first, later] = [0, 1].map(|moment| mean(runs.iter().map(|run| run[moment])));
    assert_within("first frame", first, later, 0.06);
    assert!(later < 0.8);
    report(
        "blizzard's fall speed in the first frame, against that a second later, over 12 seeds",
        &[later],
        &[first],
        2,
    );
}

#[test]
fn with_the_noise_held_fixed_a_steady_wind_only_shifts_the_motion() {
    let wind = Vec3::new(7.0, -2.0, -3.0);
    let farthest = |pairs: &str| {
        let [mut calm, mut windy] = ["count=500", "count=500&wind_x=7&wind_down=2&wind_z=-3"]
            .map(|air| snow(&format!("{air}&{pairs}")));
        let ahead = wind * (calm.clock + 90) as f32 / 60.0;
        run(&mut calm, 90);
        run(&mut windy, 90);
        let gap = |index| {
            let shift = windy.flakes.position.get(index) - calm.flakes.position.get(index) - ahead;
            let speed = windy.flakes.velocity.get(index) - calm.flakes.velocity.get(index) - wind;
            (shift - (shift / 12.0).round() * 12.0).length().max(speed.length())
        };
        (0..500).map(gap).fold(0.0, f32::max)
    };
    for pairs in [
        "storm=steady",
        "storm=varying&size_spread=0.5",
        "storm=vortices&drag=orientation&orientation=tumbling",
    ] {
        assert_within(pairs, farthest(&format!("wind_adds_noise=off&{pairs}")), 0.0, 0.002);
    }
    assert!(farthest("wind_adds_noise=on") > 0.2);
}

#[test]
fn eulers_step_inflates_the_variances_as_its_linear_theory_says() {
    let mut snow = snow("count=200000&integrator=euler&noise=0.03");
    run(&mut snow, 60);
    // The factor is 1 / (1 - kh/2).
    let ratios = [gamma(&snow, 0, 0) / 0.0000971651143, gamma(&snow, 1, 1) / 0.0000512961765];
    assert_near("across", ratios[0], 1.085, 0.012);
    assert_near("along", ratios[1], 1.175, 0.012);
    report("Euler's Γ over the true one, across and along", &[1.085, 1.175], &ratios, 3);
}

#[test]
fn eulers_step_diverges_past_its_limit_and_the_stable_one_does_not() {
    let airspeed = |pairs: &str, wind: f32| {
        let mut snow = snow(&format!("count=1&start=rest&wind_x={wind}&wind_adds_noise=off&{pairs}"));
        run(&mut snow, 300);
        (snow.flakes.velocity.get(0) - Vec3::X * wind).length()
    };
    for (flake, below, above) in [("noise=0", 14.4, 14.8), (CRYSTAL, 3.2, 3.4)] {
        let euler = format!("{flake}&integrator=euler");
        assert!(airspeed(&euler, below) < 1.1, "{flake}");
        assert!((100.0..400.0).contains(&airspeed(&euler, above)), "{flake}");
        assert!(airspeed(flake, 30.0) < 1.1, "{flake}");
    }
}

#[test]
fn each_size_falls_at_its_own_speed() {
    let mut snow = snow("count=20000&size_spread=0.8&noise=0&start=rest");
    run(&mut snow, 120);
    let sizes = &snow.params.size[..20_000];
    for (size, up) in sizes.iter().zip(snow.flakes.velocity.axis(1)) {
        assert!((-up / libm::powf(*size, 0.16) - 1.037_917_7).abs() < 1e-4);
    }
    let logarithms: Vec<f32> = sizes.iter().copied().map(libm::logf).collect();
    assert_near("spread of ln D", covariance(&logarithms, &logarithms).sqrt(), 0.8, 0.02);
}

#[test]
fn filtered_noise_gives_the_variance_of_its_spectrum() {
    let (omega, damping, rate) = (4.0, 0.7, 9.81);
    // White noise of strength 1 through the oscillator, scaled to pass slow changes whole, then through the drag.
    let density = |w: f64| {
        let resonance = (1.0 - w * w / (omega * omega), damping * w / omega);
        1.0 / ((resonance.0 * resonance.0 + resonance.1 * resonance.1) * (rate * rate + w * w))
    };
    let expected = (0..100_000).map(|i| density((f64::from(i) + 0.5) * 0.002) * 0.002).sum::<f64>()
        / std::f64::consts::PI;
    at_start_and_settled("flutter=filtered&mass=1&linear_drag=9.81&drag=constant&noise=1", |snow| {
        assert_near("Γxx", gamma(snow, 0, 0), expected, 0.02);
    });
}

/// How alike each flake's velocity along an axis is to itself some steps later.
fn persistence(pairs: &str, axis: usize, steps: u64) -> f64 {
    let mut snow = snow(&format!("count=20000&{pairs}"));
    run(&mut snow, 60);
    let before = snow.flakes.velocity.axis(axis).to_vec();
    run(&mut snow, steps);
    covariance(&before, snow.flakes.velocity.axis(axis)) / covariance(&before, &before)
}

#[test]
fn filtered_noise_makes_flakes_swing_and_white_noise_does_not() {
    let half_swing = 47;
    assert!(persistence("flutter=filtered&flutter_damping=0.2", 0, half_swing) < -0.6);
    assert!(persistence("flutter=white", 0, half_swing).abs() < 0.03);
}

#[test]
fn random_drag_makes_each_flake_speed_up_and_slow_down() {
    let pairs = "drag=random&noise=0";
    let mut snow = snow(&format!("count=20000&{pairs}"));
    run(&mut snow, 75);
    // Drag that is 60% off either way bounds the terminal speed.
    assert!(snow.flakes.velocity.axis(1).iter().all(|up| (0.8..1.68).contains(&-up)));
    assert!(metric(&snow, "spread_y") > 0.1);
    assert!(persistence(pairs, 1, 6) > 0.8 && persistence(pairs, 1, 120).abs() < 0.03);
}

#[test]
fn the_exposed_area_sets_the_fall_speed() {
    let quadratic = "count=2000&drag=orientation&mass=1&linear_drag=0&quadratic_drag=9.81&noise=0&start=rest";
    let mut snow = snow(quadratic);
    run(&mut snow, 120);
    for index in 0..2000 {
        let area = (0.3 + 0.7 * snow.flakes.normal.get(index).y.abs()) / 0.65;
        assert!((snow.flakes.velocity.get(index).y * area.sqrt() + 1.0).abs() < 1e-3);
    }
    snow.configure(&Setup::new(
        &INFO,
        &values(&INFO, &format!("{quadratic}&orientation=edge-on")),
        &Layout::default(),
        1,
    ));
    run(&mut snow, 180);
    assert!(snow.flakes.normal.axis(1).iter().all(|up| up.abs() < 0.01));
    assert_near("edge-on speed", metric(&snow, "fall_speed"), (0.65_f64 / 0.3).sqrt(), 0.001);
}

#[test]
fn a_tumbling_flake_turns_about_its_own_axis_at_its_own_rate() {
    let mut snow = snow("count=200&orientation=tumbling&spin=1");
    let before = snow.flakes.normal.clone();
    run(&mut snow, 90);
    for index in 0..200 {
        let (normal, (axis, rate)) = (before.get(index), snow.params.axis.get(index).normalize_and_length());
        let (sin, cos) = libm::sincosf(1.5 * rate);
        let by_rodrigues = normal * cos + axis.cross(normal) * sin + axis * axis.dot(normal) * (1.0 - cos);
        assert!(snow.flakes.normal.get(index).distance(by_rodrigues) < 0.02);
    }
}
