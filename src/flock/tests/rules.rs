//! What a step does, and that the page's view of a mind is that very step.

use super::*;
use crate::space::unit_at;

#[test]
fn a_mind_shows_the_bits_that_the_step_then_uses() {
    // A program has a trace in place of a mind.
    for preset in INFO.presets.iter().filter(|preset| !preset.values.contains("model=program")) {
        let mut flock = flock_with(&format!("{}&count=70", preset.values), preset.layout, 2);
        run_steps(&mut flock, 0..40);
        let minds: Vec<_> =
            flock.state.boids.ids().iter().map(|&id| (id as usize, flock.shown(id as usize))).collect();
        run_steps(&mut flock, 40..41);
        for (id, mind) in minds.into_iter().filter(|(id, _)| flock.state.boids.ids().contains(&(*id as u32)))
        {
            assert_eq!(mind.next_velocity, flock.boid(id).1, "{}", preset.name);
            assert_eq!(mind.steering, mind.forces.iter().sum(), "{}", preset.name);
        }
    }
}

#[test]
fn steering_changes_the_velocity_by_the_stated_amount() {
    let flock = arranged("", "", &[(flat(10.0, 10.0), Vec3::X), (flat(10.5, 12.0), Vec3::Y)]);
    let mind = flock.shown(0);
    let expected = (Vec3::X * 6.0 + mind.steering * 0.15 * 6.0).normalize() * 6.0;
    assert!(mind.steering.length() > 0.2 && mind.next_velocity.distance(expected) < 1e-5);
}

#[test]
fn boids_that_share_one_position_stay_finite_and_part() {
    let variants = [
        "",
        "separation_form=inverse",
        "dimensions=3d",
        "neighbourhood=nearest",
        "inertia=off",
        "model=couzin&turn_error=0",
        "model=distances",
    ];
    for pairs in variants {
        let mut flock = arranged(&format!("noise=0&{pairs}"), "", &[(flat(20.0, 20.0), Vec3::X); 23]);
        run_steps(&mut flock, 0..200);
        let boids: Vec<_> = (0..23).map(|id| flock.boid(id)).collect();
        assert!(
            boids.iter().all(|(position, velocity)| position.is_finite() && velocity.is_finite()),
            "{pairs}"
        );
        assert!((0..23).all(|a| (0..a).all(|b| boids[a].0 != boids[b].0)), "{pairs}");
        assert!(flock.metric("nearest_neighbour") > 0.02, "{pairs}: {}", flock.metric("nearest_neighbour"));
    }
}

#[test]
fn flocks_have_no_preferred_direction() {
    // The flock starts small. One that reaches round a square world feels its shape.
    const SEEDS: u64 = 1000;
    let headings: Vec<f32> = (0..SEEDS)
        .map(|seed| {
            let mut flock = flock_with("count=24&start_spread=0.2", "", seed);
            run_steps(&mut flock, 0..300);
            let mean = crate::flock::metrics::mean_heading(&flock.state.boids, flock.state.settings.world());
            libm::atan2(mean.y, mean.x) as f32
        })
        .collect();
    // The second and fourth harmonics would show a liking for one axis, or for axes over diagonals.
    for harmonic in [1.0, 2.0, 4.0] {
        let sum: glam::Vec2 = headings.iter().map(|heading| unit_at(harmonic * heading)).sum();
        // Rayleigh's test: by chance this is over 7 once in a thousand times.
        assert!(sum.length_squared() / (SEEDS as f32) < 7.0, "harmonic {harmonic}");
    }
}

#[test]
fn with_no_rules_and_no_noise_a_boid_flies_straight_round_the_world() {
    let off = "noise=0&separation_on=off&alignment_on=off&cohesion_on=off";
    let mut flock = arranged(off, "", &[(flat(39.0, 1.0), flat(3.0, -4.0)), (flat(39.5, 1.0), Vec3::Y)]);
    run_steps(&mut flock, 0..100);
    assert!(flock.boid(0).0.distance(flat(5.0, 33.0)) < 1e-3);
}

#[test]
fn variable_speeds_stay_in_their_range() {
    let mut flock = flock_with("speed_mode=variable&min_speed=0.5&noise=2", "", 1);
    run_steps(&mut flock, 0..200);
    let speeds: Vec<f32> = (0..100).map(|id| flock.boid(id).1.length()).collect();
    assert!(
        speeds.iter().all(|speed| (2.999..6.001).contains(speed)) && speeds.iter().any(|&speed| speed < 5.0)
    );
}

#[test]
fn a_zone_boid_turns_no_faster_than_its_limit_and_repulsion_overrides_the_rest() {
    let others = [(flat(20.0, 20.0), Vec3::X), (flat(20.0, 20.5), Vec3::X), (flat(20.0, 28.0), Vec3::X)];
    let mind = arranged("model=couzin&step_rate=10&turn_error=0", "", &others).shown(0);
    assert_eq!(mind.forces[..3], [Vec3::NEG_Y, Vec3::ZERO, Vec3::ZERO]);
    assert!(mind.next_velocity.normalize().distance(unit_at(-4f32.to_radians()).extend(0.0)) < 1e-4);
}
