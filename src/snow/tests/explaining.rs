//! The numbers behind the explaining views and the plots.

use super::*;

fn rows(snow: &Snow, name: &str) -> Vec<Vec3> {
    snow.probe(name, &[], &mut Budget::unlimited()).chunks_exact(3).map(Vec3::from_slice).collect()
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
fn the_force_arrows_add_up_to_the_next_steps_acceleration() {
    for flutter in ["white", "filtered"] {
        let mut snow =
            snow(&preset("one-flake", &format!("integrator=euler&storm=vortices&flutter={flutter}")));
        for _ in 0..50 {
            let [_, velocity, _, _, weight, drag, kick] = rows(&snow, "forces")[..] else { panic!() };
            run(&mut snow, 1);
            let acceleration = (snow.flakes.velocity.get(0) - velocity) * 60.0;
            assert!(acceleration.distance((weight + drag + kick) * 9.81) < 0.001);
        }
    }
}

#[test]
fn the_trail_passes_through_where_the_flake_has_been() {
    let mut snow = snow("count=1&wind_x=3&box_size=2&crossing_time=0");
    run(&mut snow, 400);
    let earlier = snow.flakes.position.get(0);
    run(&mut snow, 100);
    let back = rows(&snow, "trail")[99];
    let gap = snow.flakes.position.get(0) + back - earlier;
    assert!(back.x < -4.0 && (gap - (gap / 2.0).round() * 2.0).length() < 0.001);
}

#[test]
fn streamlines_run_along_the_air() {
    let snow = snow("count=1&storm=vortices");
    let numbers = snow.probe("streamlines", &[], &mut Budget::unlimited());
    let (seconds, points) = (numbers[0], numbers[1] as usize);
    assert!(numbers.len() > 1000);
    for line in numbers[3..].chunks_exact(2 * points) {
        let air = air_at(&snow, Vec3::new(line[0], line[1], 6.0)).truncate();
        let stride = glam::Vec2::new(line[2] - line[0], line[3] - line[1]);
        assert!(air.length() > 3.0 || stride.distance(air * seconds / (points - 1) as f32) < 1e-4);
    }
}
