//! The snow against reference values for its stationary motion.

use super::*;
use crate::testing::{run_steps, seeded, values};
use proptest::prelude::*;

fn snow(pairs: &str) -> Snow {
    Snow::new(Settings::read(&values(&INFO, pairs)), 1)
}

/// Settings, then terminal speed, Γ across and Γ along the fall.
const REFERENCE: [(&str, [f64; 3]); 4] = [
    ("", [1.03791775, 0.00971651143, 0.00512961765]),
    ("mass=1&linear_drag=9.81&quadratic_drag=0&noise=1", [1.0, 0.0509683996, 0.0509683996]),
    // The linearisation behind Γ is 7% off here at full noise; a tenth of it divides Γ by 100.
    ("mass=1&linear_drag=0&quadratic_drag=9.81&noise=0.1", [1.0, 0.000509683996, 0.000254841998]),
    ("mass=0.02&linear_drag=0.4&quadratic_drag=0.6&noise=0.002", [0.328566290, 1.67464980e-4, 1.25900258e-4]),
];

fn covariance(snow: &Snow, a: usize, b: usize) -> f64 {
    let (mean_a, mean_b) = (snow.velocity_moments(a).0, snow.velocity_moments(b).0);
    let pairs = snow.flakes.velocity.axis(a).iter().zip(snow.flakes.velocity.axis(b));
    pairs.map(|(&a, &b)| (f64::from(a) - mean_a) * (f64::from(b) - mean_b)).sum::<f64>()
        / snow.settings.count as f64
}

#[track_caller]
fn assert_near(got: impl Into<f64>, expected: f64, share: f64) {
    let got = got.into();
    assert!((got / expected - 1.0).abs() < share, "{got} is not within {share} of {expected}");
}

/// Checks the first frame, then again after falling for two seconds from rest.
fn at_start_and_settled(pairs: &str, check: impl Fn(&Snow)) {
    let mut snow = snow(&format!("count=200000&{pairs}"));
    check(&snow);
    snow.flakes.velocity = Columns::zeros(200_000, 3);
    run_steps(&mut snow, 0..120);
    check(&snow);
}

#[test]
fn the_closed_forms_give_the_reference_values() {
    for (pairs, [speed, across, along]) in REFERENCE {
        let flake = Flake::new(&snow(pairs).settings);
        assert_near(flake.terminal_speed, speed, 1e-5);
        assert_near(flake.covariance().x_axis.x, across, 1e-5);
        assert_near(flake.covariance().y_axis.y, along, 1e-5);
    }
}

#[test]
fn calm_air_matches_the_reference_mean_and_covariance() {
    for (pairs, [speed, across, along]) in REFERENCE {
        at_start_and_settled(pairs, |snow| {
            assert_near(-snow.velocity_moments(1).0, speed, 0.03);
            assert_near(covariance(snow, 0, 0), across, 0.03);
            assert_near(covariance(snow, 2, 2), across, 0.03);
            assert_near(covariance(snow, 1, 1), along, 0.03);
            assert!(covariance(snow, 0, 1).abs() < 0.03 * along);
        });
    }
}

#[test]
fn a_steady_wind_matches_the_reference_mean_and_covariance() {
    at_start_and_settled("wind_x=3&wind_down=4&noise=0.03", |snow| {
        assert_near(snow.velocity_moments(0).0, 3.0, 0.001);
        assert_near(-snow.velocity_moments(1).0, 4.0 + 1.03791775, 0.001);
        assert_near(covariance(snow, 0, 0), 0.0265672884 / 100.0, 0.03);
        assert_near(covariance(snow, 2, 2), 0.00971651143 / 100.0, 0.03);
        assert_near(covariance(snow, 1, 1), 0.0209447210 / 100.0, 0.03);
        assert_near(-covariance(snow, 0, 1), 0.0155260302 / 100.0, 0.03);
    });
}

#[test]
fn a_flake_dropped_under_quadratic_drag_follows_the_hyperbolic_tangent() {
    let mut snow = snow("count=1&mass=1&linear_drag=0&quadratic_drag=9.81&noise=0");
    snow.flakes.velocity.set(0, Vec3::ZERO);
    for step in 0..30 {
        run_steps(&mut snow, step..step + 1);
        assert_near(-snow.flakes.velocity.get(0).y, libm::tanh(9.81 * (step + 1) as f64 / 60.0), 0.01);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn flakes_stay_finite_and_in_the_box_when_extreme_settings_swap(ends in any::<[[bool; 16]; 2]>()) {
        let [before, after] = ends.map(|ends| {
            let rows = Settings::TABLE.iter().zip(ends);
            let end = |(row, high): (&crate::Param, bool)| match row.name {
                "count" => 13.0,
                "box_size" => 1.0,
                _ if high => row.max,
                _ => row.min,
            };
            rows.map(end).collect::<Vec<f64>>()
        });
        let mut snow = Snow::new(Settings::read(&before), 1);
        run_steps(&mut snow, 0..20);
        snow.configure(&after, &Layout::default());
        run_steps(&mut snow, 20..60);
        for index in 0..13 {
            let at = snow.flakes.position.get(index);
            prop_assert!(snow.flakes.velocity.get(index).is_finite());
            prop_assert!(at.min_element() >= 0.0 && at.max_element() < 1.0);
        }
    }
}
