//! Leaders that are planted are found, and roles do what they say.

use super::*;
use crate::flock::metrics::{History, SightGraph};
use crate::flock::steering::Role;
use crate::space::unit_at;

#[test]
fn a_planted_leader_emerges_from_the_graph() {
    for seed in 0..10 {
        // A file of boids that look ahead, shuffled, and a loner whom nobody sees.
        let place =
            |id: usize| flat(36.0 + 2.0 * ((id * 3 + seed) % 10) as f32, 20.0 + 0.3 * (id % 2) as f32);
        let boids: Vec<_> =
            (0..10).map(place).chain([flat(20.0, 5.0)]).map(|place| (place, Vec3::X)).collect();
        let roles = arranged("vision_angle=120", "", &boids).roles(true, &mut unlimited()).unwrap();
        let leaders: Vec<usize> = (0..11).filter(|&id| roles[id] == Role::Emergent).collect();
        assert_eq!(leaders, [(0..10).find(|id| (id * 3 + seed) % 10 == 9).unwrap()]);
    }
}

#[test]
fn a_planted_delay_is_found() {
    for seed in 0..5 {
        let delays = [0, 7, 19, 3];
        let course = |step: i32| {
            let time = (step + 100 * seed) as f32 / 60.0;
            libm::sinf(time * 2.0) + 0.6 * libm::sinf(time * 5.3)
        };
        let (mut flock, mut history) = (flock_with("count=5", "", 1), History::new());
        for step in 0..700 {
            for id in 0..5 {
                let jitter =
                    (crate::space::mix((step * 5 + id as i32 + seed * 9999) as u64) % 100) as f32 / 2000.0;
                let angle = delays.get(id).map_or(step as f32 * 0.2, |delay| course(step - delay) + jitter);
                flock.state.boids.velocity.set(id, unit_at(angle).extend(0.0));
            }
            history.record(&flock.state.boids);
        }
        for (first, second) in (0..4).flat_map(|first| (0..4).map(move |second| (first, second))) {
            assert_eq!(history.delay(first, second), Some(delays[second] - delays[first]));
        }
        assert_eq!(history.delay(0, 4), None, "a boid that circles on its own follows nobody");
    }
}

#[test]
fn the_informed_pigeon_nearly_always_tops_the_hierarchy() {
    let preset = INFO.presets.iter().find(|preset| preset.name == "pigeons").unwrap();
    let tops = |&seed: &u64| {
        let mut flock = flock_with(preset.values, preset.layout, seed);
        run_steps(&mut flock, 0..900);
        matches!(&flock.hierarchy()[..], [first, second, ..] if first.id == 0 && first.lead > second.lead)
    };
    // By chance it would be first in one run of eight.
    assert!((1..=20).filter(tops).count() >= 17);
}

#[test]
fn an_informed_boid_blends_the_target_into_its_heading() {
    let mind =
        arranged("model=vicsek&eta=0", "place 0 target 10 20 0", &[(flat(10.0, 10.0), Vec3::X)]).shown(0);
    assert!(mind.next_velocity.normalize().distance(flat(1.0, 0.5).normalize()) < 1e-5);
}

#[test]
fn followers_weigh_a_leader_more() {
    let boids = [(flat(12.0, 11.0), Vec3::Y), (flat(10.0, 10.0), Vec3::X), (flat(12.0, 9.0), Vec3::NEG_Y)];
    let alignment =
        arranged("informed=0.3&leader_weight=3", "place 0 target 30 30 0", &boids).shown(1).forces[1];
    assert!(alignment.distance(Vec3::Y * (3.0 - 1.0) / 4.0 / 3.0) < 1e-6);
}

#[test]
fn leaders_by_chance_arise_at_the_set_rate_feel_only_separation_and_then_rest() {
    let mut flock =
        flock_with("count=200&lead_chance=0.001&lead_time=0.5&lead_rest=1&lead_distance=20", "", 1);
    let (mut began, mut chances, mut since) = (0.0, 0.0, vec![None; 200]);
    for step in 0..2000 {
        let before = flock.behaviours.leaders.timers.clone();
        run_steps(&mut flock, step..step + 1);
        for id in (0..200).filter(|&id| before[id] == 0) {
            chances += 1.0;
            if flock.behaviours.leaders.timers[id] > 0 {
                began += 1.0;
                assert!(since[id].replace(step).is_none_or(|last| step - last > 90));
                assert_eq!(flock.shown(id).forces[1..3], [Vec3::ZERO; 2]);
            }
        }
    }
    assert!(f64::abs(began / chances / 0.001 - 1.0) < 0.15, "{began} of {chances}");
}

#[test]
fn a_leader_by_chance_gives_up_once_alone() {
    let mut flock = arranged(
        "lead_chance=0.000001&lead_time=30&noise=0",
        "",
        &[(flat(20.0, 20.0), Vec3::X), (flat(18.0, 20.0), Vec3::NEG_X)],
    );
    flock.behaviours.leaders.timers[0] = 1000;
    run_steps(&mut flock, 0..20);
    assert!(flock.behaviours.leaders.timers[0] < 0);
}

/// A predator in the middle, with a pair close on its left and a loner farther off on its right.
fn hunted(pairs: &str, marks: &str) -> Flock {
    let boids = [flat(20.0, 25.0), flat(20.0, 26.0), flat(20.0, 10.0)].map(|place| (place, Vec3::X));
    let mut flock = arranged(&format!("predators=1&{pairs}"), marks, &boids);
    (flock.state.predators[0].position, flock.state.predators[0].heading) = (flat(20.0, 20.0), Vec3::X);
    flock
}

#[test]
fn a_predator_turns_to_the_nearest_or_the_most_isolated_or_where_it_is_steered() {
    for (pairs, marks, side) in [
        ("strategy=nearest", "", 1.0),
        ("strategy=isolated", "", -1.0),
        ("strategy=nearest", "place 0 helm 20 5 0", -1.0),
    ] {
        let mut flock = hunted(pairs, marks);
        run_steps(&mut flock, 0..1);
        assert!(flock.state.predators[0].heading.y * side > 0.05, "{pairs} {marks}");
    }
}

#[test]
fn a_predator_turns_round_for_a_place_straight_behind_it_and_stays_there() {
    let mut flock = hunted("catch_radius=0", "place 0 helm 12 20 0");
    run_steps(&mut flock, 0..300);
    for step in 300..900 {
        run_steps(&mut flock, step..step + 1);
        assert!(flock.state.predators[0].position.distance(flat(12.0, 20.0)) < 1.0);
    }
}

#[test]
fn fleeing_overrides_the_rules_and_the_pointer() {
    let flock = hunted("noise=0", "place 0 lure 20 20 0 30 2");
    assert_eq!(flock.shown(0).steering, flock.shown(0).force("fleeing"));
    assert!(flock.shown(0).steering.y > 1.0 && flock.shown(2).force("pointer").y > 1.0);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn emergent_leaders_equal_their_definition(arrows in prop::collection::vec(prop::collection::vec(0..12u32, 0..3), 12)) {
        let mut reaches: Vec<Vec<bool>> = (0..12).map(|a| (0..12).map(|b| a == b as usize || arrows[a].contains(&b)).collect()).collect();
        for (via, a, b) in (0..12 * 12 * 12).map(|i| (i / 144, i / 12 % 12, i % 12)) {
            reaches[a][b] |= reaches[a][via] && reaches[via][b];
        }
        let leads = |&a: &usize| (0..12).all(|b| !reaches[a][b] || reaches[b][a]) && (0..12).any(|b| reaches[b][a] && !reaches[a][b]);
        let expected: Vec<u32> = (0..12).filter(leads).map(|id| id as u32).collect();
        prop_assert_eq!(SightGraph { arrows }.leaders(), expected);
    }
}
