//! Nothing gets into an obstacle, through one, or out of the world.

use super::*;

fn assert_all_free(flock: &Flock) {
    let (state, size) = (&flock.state, flock.state.settings.world().size);
    for place in (0..state.boids.len()).map(|slot| state.boids.position.get(slot)) {
        assert!(place.cmpge(Vec3::ZERO).all() && place.cmple(size).all(), "{place} is outside");
        assert!(
            state.marks.obstacles.all.iter().all(|obstacle| obstacle.surface(place).1 > 0.0),
            "{place} is inside"
        );
    }
}

#[test]
fn at_top_speed_no_boid_crosses_the_thinnest_wall() {
    let fastest = "speed=200&step_rate=10&leader_speed=3&avoidance=0&edges=walls&width=200&height=200";
    for pairs in [
        fastest,
        "speed=200&edges=walls&width=200&height=200",
        "edges=walls&width=200&height=200&avoidance=0&target_weight=5",
    ] {
        let mut flock =
            flock_with(pairs, "place 1 obstacle 90 -5 0 110 205 0 0\nplace 0 target 101 100 0", 1);
        let sides = |flock: &Flock| {
            (0..100)
                .map(|id| (flock.boid(id).0 - flat(90.0, -5.0)).cross(flat(20.0, 210.0)).z > 0.0)
                .collect::<Vec<_>>()
        };
        let (before, start) = (sides(&flock), flock.boid(0).0);
        for step in 0..1200 {
            run_steps(&mut flock, step..step + 1);
            assert_all_free(&flock);
            assert_eq!(sides(&flock), before);
        }
        assert!(flock.boid(0).0.distance(start) > 1.0);
    }
}

#[test]
fn avoidance_follows_the_formula_and_ignores_what_a_boid_is_leaving() {
    let disc = "place 1 obstacle 20 20 0 20 20 0 2";
    let avoidance = |heading| {
        arranged("avoidance=1&opposite=3&tangent=5", disc, &[(flat(16.0, 20.0), heading)])
            .shown(0)
            .force("avoidance")
    };
    let heading = flat(24.0, 7.0) / 25.0;
    assert!(avoidance(heading).distance((-heading * 3.0 / 4.0 + Vec3::Y * 5.0 / 2.0) / 2.0) < 1e-5);
    assert_eq!([avoidance(-heading), avoidance(flat(1.0, 3.0))], [Vec3::ZERO; 2]);
}

#[test]
fn steering_spares_most_collisions() {
    let touches = |avoidance: u32| {
        let mut flock = flock_with(
            &format!("edges=walls&avoidance={avoidance}"),
            "place 1 obstacle 20 20 0 20 20 0 5",
            1,
        );
        run_steps(&mut flock, 0..100);
        let count = |step| {
            run_steps(&mut flock, step..step + 1);
            let offsets = (0..100).map(|id| flock.boid(id).0 - flat(20.0, 20.0));
            offsets.filter(|offset| offset.length() < 5.15 || offset.abs().max_element() > 19.85).count()
        };
        (100..700).map(count).sum::<usize>()
    };
    assert!(touches(2) * 20 < touches(0));
}

#[test]
fn an_obstacle_that_comes_and_goes_between_two_steps_leaves_no_trace() {
    let (mut flock, settings) = (flock_with("", "", 1), values(&INFO, ""));
    let before: Vec<_> = (0..100).map(|id| flock.boid(id)).collect();
    flock.configure(&Setup::new(&INFO, &settings, &layout("place 1 obstacle 20 20 0 20 20 0 15"), 1));
    assert!((0..100).any(|id| flock.boid(id) != before[id]));
    flock.configure(&Setup::new(&INFO, &settings, &layout(""), 1));
    assert!((0..100).all(|id| flock.boid(id) == before[id]));
}

#[test]
fn an_obstacle_over_the_whole_world_does_not_hang() {
    let mut flock = flock_with("count=5000&predators=1", "place 1 obstacle 20 20 0 20 20 0 1000", 1);
    run_steps(&mut flock, 0..2);
    assert!(flock.metric("polarity").is_finite());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn obstacles_drawn_on_top_of_boids_never_hold_one(
        obstacles in prop::collection::vec(([-5..45, -5..45, -5..45, -5..45, -5..45, -5..45], 0.0..7.0f32), 1..10),
        world in prop::sample::select(&["", "edges=walls", "dimensions=3d", "dimensions=3d&edges=walls"][..]),
        model in prop::sample::select(&["", "speed=200", "speed=200&step_rate=10", "model=vicsek", "predators=3&catch_radius=5"][..]),
    ) {
        let pairs = format!("count=150&{world}&{model}");
        let (mut flock, mut marks) = (flock_with(&pairs, "", 1), String::new());
        for (id, ([a, b, c, d, e, f], radius)) in (0..).zip(obstacles) {
            marks += &format!("place {id} obstacle {a} {b} {c} {d} {e} {f} {radius}\n");
            flock.configure(&Setup::new(&INFO, &values(&INFO, &pairs), &layout(&marks), 1));
            for step in 0..20 {
                assert_all_free(&flock);
                run_steps(&mut flock, step..step + 1);
            }
        }
    }
}
