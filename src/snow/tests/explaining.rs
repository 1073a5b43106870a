//! The numbers behind the explaining views and the plots.

use super::*;

/// Each as x, measured and predicted.
fn rows(snow: &Snow, plot: &str) -> Vec<Vec3> {
    let rows = match plot {
        "velocities" => snow.speed_histogram(),
        "fall" => snow.fall_from_rest(),
        _ => snow.gust_spectrum(&mut Budget::unlimited()),
    };
    rows.iter().map(|row| Vec3::new(row.x, row.measured, row.predicted)).collect()
}

#[test]
fn the_histogram_lies_under_its_predicted_curve() {
    for pairs in ["noise=0.1", "size_spread=0.6&wind_x=3", "flutter=filtered&noise=0.1"] {
        let mut snow = snow(&format!("count=50000&{pairs}"));
        run(&mut snow, 60);
        let rows = rows(&snow, "velocities");
        let width = rows[1].x - rows[0].x;
        assert_near("area", rows.iter().map(|row| row.y * width).sum::<f32>(), 1.0, 0.01);
        assert_near(
            "mean",
            rows.iter().map(|row| row.x * row.y * width).sum::<f32>(),
            metric(&snow, "fall_speed"),
            0.01,
        );
        assert_within(
            "area between",
            rows.iter().map(|row| (row.y - row.z).abs() * width).sum::<f32>(),
            0.0,
            0.1,
        );
    }
}

#[test]
fn the_fall_from_rest_follows_the_exponential_of_constant_drag() {
    let rows = rows(&snow("drag=constant&mass=1&linear_drag=2"), "fall");
    for row in &rows {
        assert!(
            (row.y - 4.905 * (1.0 - libm::expf(-2.0 * row.x))).abs() < 0.001 && (row.z - 4.905).abs() < 0.001
        );
    }
    assert!(rows.last().unwrap().y > 4.85);
}

#[test]
fn the_plotted_spectrum_follows_its_line_and_holds_the_gusts_variance() {
    assert_eq!(rows(&snow("count=1"), "spectrum"), []);
    for storm in ["varying", "vortices"] {
        let rows = rows(&snow(&format!("count=1&storm={storm}&gust_strength=2")), "spectrum");
        let range = rows.iter().filter(|row| (0.25..4.0).contains(&row.x));
        assert_within(storm, log_slope(range.clone().map(|row| (row.x, row.y))), -5.0 / 3.0, 0.1);
        assert!(range.clone().all(|row| (0.7..1.4).contains(&(row.y / row.z))));
        let area: f32 =
            rows.windows(2).map(|pair| (pair[1].x - pair[0].x) * (pair[0].y + pair[1].y) / 2.0).sum();
        assert_near("variance", area + rows[0].x * rows[0].y, 4.0, 0.25);
    }
}

#[test]
fn the_forces_on_any_flake_are_its_mass_times_the_next_steps_acceleration() {
    for (flutter, slot) in [("white", 0), ("white", 6), ("filtered", 133)] {
        let pairs = format!("count=200&size_spread=0.5&integrator=euler&storm=vortices&flutter={flutter}");
        let mut snow = snow(&preset("one-flake", &pairs));
        snow.follow(slot);
        for _ in 0..50 {
            let flake = snow.followed();
            run(&mut snow, 1);
            let acceleration = (snow.flakes.velocity.get(slot) - Vec3::from(flake.velocity)) * 60.0;
            let sum: Vec3 = [flake.weight, flake.drag, flake.kick].map(Vec3::from).iter().sum();
            assert!(acceleration.distance(sum / flake.mass) < 0.001 && sum.distance(flake.net.into()) < 1e-4);
            assert_near("mass", flake.mass, 0.7 * libm::pow(snow.params.size[slot].into(), 1.4), 1e-5);
        }
    }
}

#[test]
fn the_trail_passes_through_where_the_followed_flake_has_been_and_following_changes_nothing() {
    let [mut snow, mut unwatched] = [(); 2].map(|()| snow("count=9&wind_x=3&box_size=2&crossing_time=0"));
    run(&mut snow, 400);
    snow.follow(5);
    let earlier = snow.flakes.position.get(5);
    run(&mut snow, 100);
    let back = Vec3::from_slice(&snow.trail()[3 * 99..]);
    let gap = snow.flakes.position.get(5) + back - earlier;
    assert!(back.x < -4.0 && (gap - (gap / 2.0).round() * 2.0).length() < 0.001);
    run(&mut unwatched, 500);
    assert_eq!(hash(&snow), hash(&unwatched));
    snow.follow(1_000_000);
    assert_eq!(snow.followed().number, 9);
}

#[test]
fn streamlines_run_along_the_air() {
    let snow = snow("count=1&storm=vortices");
    let numbers = snow.streamlines();
    let streamlines::WindSlice { seconds, points, .. } = snow.wind_slice();
    assert!(numbers.len() > 1000);
    for line in numbers.chunks_exact(2 * points) {
        let air = air_at(&snow, Vec3::new(line[0], line[1], 6.0)).truncate();
        let stride = glam::Vec2::new(line[2] - line[0], line[3] - line[1]);
        assert!(air.length() > 3.0 || stride.distance(air * seconds / (points - 1) as f32) < 1e-4);
    }
}
