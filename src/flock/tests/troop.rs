//! Troops and prey, against tallies kept from outside and positions with known answers.

use super::*;

fn preset(name: &str) -> &'static str {
    INFO.presets.iter().find(|preset| preset.name == name).unwrap().values
}

fn places(flock: &Flock) -> Vec<(usize, Vec3)> {
    let boids = &flock.state.boids;
    boids.ids().iter().enumerate().map(|(slot, &id)| (id as usize, boids.position.get(slot))).collect()
}

#[test]
fn every_troop_arrives_and_never_stands_in_an_obstacle() {
    for name in ["troop-block", "troop-wood", "troop-moving", "troop-swarm"] {
        for more in ["speeds=equal", "speeds=matching&destination=top", "guidance=target"] {
            let mut flock = flock_with(&format!("{}&{more}", preset(name)), "", 3);
            for step in 0..1500 {
                run_steps(&mut flock, step..step + 1);
                for obstacle in &flock.state.marks.obstacles.all {
                    assert!(
                        places(&flock).iter().all(|&(_, place)| obstacle.surface(place).1 >= 0.0),
                        "{name}"
                    );
                }
            }
            assert!(flock.is_finished() && flock.metric("not_arrived") == 0.0, "{name} {more}");
        }
    }
}

#[test]
fn a_lone_unit_arrives_after_the_distance_over_its_speed() {
    let pairs = format!("{}&terrain=open&count=1&noise=0", preset("troop-block"));
    let mut flock = flock_with(&pairs, "place 0 target 80 36 0", 1);
    let distance = flock.boid(0).0.distance(flat(80.0, 36.0)) - 4.0;
    run_steps(&mut flock, 0..600);
    assert!((flock.metric("arrival_time") - f64::from(distance) / 7.0).abs() < 0.06);
    assert_eq!(["stragglers", "collisions", "overlap"].map(|name| flock.metric(name)), [0.0; 3]);
}

#[test]
fn stragglers_and_arrivals_agree_with_a_tally_kept_from_outside() {
    let target = flat(108.0, 30.0);
    let mut flock = flock_with(preset("troop-moving"), "place 0 target 108 30 0", 2);
    let (mut straggled, mut marched) = ([false; 40], 0);
    for step in 0..900 {
        marched += places(&flock).len();
        run_steps(&mut flock, step..step + 1);
        let places = places(&flock);
        let centre =
            (places.iter().map(|own| own.1).sum::<Vec3>() + target * (40 - places.len()) as f32) / 40.0;
        places.iter().for_each(|&(id, place)| straggled[id] |= place.distance(centre) > 7.0);
    }
    let stragglers = straggled.iter().filter(|&&own| own).count() as f64;
    // In the step in which a unit arrives, the model still has it where it is.
    assert!(stragglers > 5.0 && (flock.metric("stragglers") - stragglers).abs() <= 1.0, "{stragglers}");
    assert!((flock.metric("arrival_time") - marched as f64 / 40.0 / 30.0).abs() < 1e-9);
}

#[test]
fn units_that_meet_collide_once_each() {
    let pairs = format!("{}&terrain=open&responsiveness=0", preset("troop-block"));
    let mut flock = arranged(&pairs, "", &[(flat(20.0, 30.0), Vec3::X), (flat(30.0, 30.3), -Vec3::X)]);
    run_steps(&mut flock, 0..60);
    assert_eq!(flock.metric("collisions"), 2.0);
}

#[test]
fn a_follower_steps_out_of_the_leader_s_way_and_equal_speeds_stay_equal() {
    let pairs = format!("{}&terrain=open&destination=middle", preset("troop-block"));
    let mut flock = arranged(&pairs, "", &[(flat(20.0, 36.0), Vec3::X), (flat(23.0, 36.3), Vec3::X)]);
    run_steps(&mut flock, 0..1);
    assert!(flock.shown(1).force("target").y > 0.5);

    let spread = |speeds: &str| {
        let mut flock = flock_with(&format!("{}&speeds={speeds}", preset("troop-wood")), "", 1);
        run_steps(&mut flock, 0..150);
        (0..40).map(|id| (flock.boid(id).1.length() - 7.0).abs()).fold(0.0, f32::max)
    };
    assert!(spread("equal") < 1e-4 && spread("matching") > 0.5);
}

/// One prey at the middle that heads along x, with a predator at an offset from it.
fn hunted(behaviour: &str, offset: Vec3) -> Flock {
    let mut flock =
        arranged(&format!("{}&behaviour={behaviour}", preset("prey")), "", &[(flat(20.0, 20.0), Vec3::X)]);
    flock.state.predators[0].position = flat(20.0, 20.0) + offset;
    flock.state.predators[0].heading = -offset.normalize();
    flock
}

#[test]
fn scripted_prey_turn_away_and_prey_that_fly_into_a_predator_are_caught() {
    for side in [-1.0, 1.0] {
        let turned = hunted("scripted", flat(0.0, 6.0 * side)).shown(0).next_velocity;
        assert!(turned.distance(flat(5.0, -8.66 * side)) < 0.01, "{turned}");
    }
    // They close at 22 u/s from 6 u, and a catch is within 2.
    let mut flock = hunted("straight", flat(6.0, 0.0));
    run_steps(&mut flock, 0..1);
    assert_eq!(flock.metric("catches"), 0.0);
    run_steps(&mut flock, 1..2);
    assert_eq!((flock.metric("catches"), flock.metric("lifetime")), (1.0, 0.2));
}

#[test]
fn prey_look_their_turn_up_in_the_row_that_the_manual_gives() {
    // Between 5 and 10 away, 45° to 90° to the left, and heading to the prey's right. It has no neighbour.
    let mut turns = vec![Some(2); 96 * 17];
    turns[(32 + 4 + 3) * 17] = Some(3);
    let mut flock = hunted("learned", flat(1.0, 7.0));
    let policy = Policy { senses: settings::Senses::Predator, reward: settings::Reward::Survival, turns };
    flock.attach(&format!("{}&behaviour=learned", preset("prey")), "", "policy", &policy.text());
    assert!(flock.shown(0).next_velocity.distance(flat(8.66, 5.0)) < 0.01);
}
