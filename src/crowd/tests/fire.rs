//! Fires, their smoke, and what people do about it.

use super::*;
use crate::crowd::perception::field_of_view;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A corridor 30 m long. Its people start 10 m from the left exit, and twice as far from the right.
const CORRIDOR: &str = "plan=drawn&width=30&depth=3&speed_spread=0&detection=300";
const ENDS: &str = "place 1 start 10 0 12 3 0\nplace 2 exit 0 0 0.5 3 0\nplace 3 exit 29.5 0 30 3 0";

fn density(crowd: &Crowd, x: f32, z: f32) -> f32 {
    crowd.environment.smoke.density(crowd.environment.level.locate(Vec3::new(x, 0.0, z)).unwrap())
}

/// The second at which smoke reaches each place.
fn arrivals<const N: usize>(crowd: &mut Crowd, places: [[f32; 2]; N], longest: f32) -> [f32; N] {
    let mut seconds = [f32::INFINITY; N];
    while crowd.time() < longest {
        run_for(crowd, 0.05);
        for (second, _) in seconds.iter_mut().zip(places).filter(|(_, [x, z])| density(crowd, *x, *z) > 0.0) {
            *second = second.min(crowd.time());
        }
    }
    seconds
}

#[test]
fn smoke_comes_by_the_shortest_way_round_walls_at_its_speed() {
    let marks = "place 1 fire 2 2 0 3\nplace 2 wall 10 0 10 8";
    let mut crowd = crowd_on(None, "plan=drawn&width=20&depth=12&count=1&smoke_speed=2", marks, 1);
    let seconds = arrivals(&mut crowd, [[8.0, 2.0], [7.0, 7.0], [12.0, 2.0]], 15.0);
    let tip = Vec2::new(10.0, 8.3);
    let round_the_wall = tip.distance(Vec2::new(2.0, 2.0)) + tip.distance(Vec2::new(12.0, 2.0));
    for (second, metres) in seconds.into_iter().zip([6.0, 50f32.sqrt(), round_the_wall]) {
        // It starts at the edge of the flames. A way along eight directions is up to 8.3% longer than the straight one.
        let ratio = (2.0 * (second - 3.0) + 0.7) / metres;
        assert!((0.98..1.1).contains(&ratio), "{ratio} for {metres} m");
    }
}

#[test]
fn a_closed_door_holds_smoke_back_until_it_opens_and_a_fire_that_is_put_out_is_forgotten() {
    let (pairs, fire) = (format!("{CORRIDOR}&count=1&delay=300&smoke_speed=1"), "place 4 fire 5 1.5 0 0");
    let mut crowd = crowd_on(None, &pairs, &format!("{ENDS}\n{fire}\nplace 5 barrier 8 0 8 3 0 0"), 1);
    assert_eq!(arrivals(&mut crowd, [[8.5, 1.5]], 10.0), [f32::INFINITY]);
    assert_eq!(crowd.events().fires[0].known_to, 0);
    change(&mut crowd, &pairs, &format!("{ENDS}\n{fire}"));
    let [second] = arrivals(&mut crowd, [[12.0, 1.5]], 15.0);
    assert!((second - 14.0).abs() < 0.3, "{second}");
    assert_eq!(crowd.events().fires[0].known_to, 1);
    change(&mut crowd, &pairs, ENDS);
    run_for(&mut crowd, 0.05);
    assert_eq!((density(&crowd, 5.0, 1.5), crowd.people.all[0].known), (0.0, 0));
}

#[test]
fn smoke_stays_indoors_and_climbs_stairs_sooner_than_it_comes_down_them() {
    let mut school = open("preset=fire&count=1&smoke_speed=2", 1);
    let [inside, outside] = arrivals(&mut school, [[38.8, 12.3], [40.0, 12.3]], 6.0);
    assert!(inside < 3.0 && outside.is_infinite());
    let reached = |from: &str, to| {
        let mut crowd =
            crowd_on(None, "plan=terrace&count=1&smoke_speed=2", &format!("place 1 fire 5.5 {from} 0"), 1);
        let node = crowd.environment.level.locate(to).unwrap();
        (0..200).position(|_| {
            run_for(&mut crowd, 0.05);
            crowd.environment.smoke.density(node) > 0.0
        })
    };
    let (up, down) = (reached("9 0", Vec3::new(5.5, 0.9, 5.5)), reached("5.5 0.9", Vec3::new(5.5, 0.0, 9.0)));
    // Coming down 0.9 m counts as 3.6 m more, which is 36 steps.
    assert!((33..=39).contains(&(down.unwrap() - up.unwrap())), "{up:?} {down:?}");
}

#[test]
fn in_an_opened_house_smoke_fills_the_rooms_and_not_the_ground_round_them() {
    let lawn = "\nv -4 0 -4\nv -4 0 12\nv 12 0 12\nv 12 0 -4\nf -4 -3 -2 -1";
    let house = include_str!("../../../tests/fixtures/roofed.obj").to_owned() + lawn;
    let opened = |marks: &str| crowd_on(Some(&house), "plan=map&count=1&smoke_speed=2", marks, 1);
    let Vec3 { x, y, z } = opened("").people.all[0].point();
    let mut crowd = opened(&format!("place 1 fire {x} {z} {y} 0"));
    run_for(&mut crowd, 30.0);
    let (level, smoke) = (&crowd.environment.level, &crowd.environment.smoke);
    let joined =
        level.graph().nodes().filter(|&node| level.graph().connected(node, crowd.people.all[0].node));
    let (inside, outside): (Vec<_>, Vec<_>) = joined.partition(|&node| level.is_indoors(node));
    assert!(!inside.is_empty() && inside.iter().all(|&node| smoke.density(node) > 0.0));
    assert!(!outside.is_empty() && outside.iter().all(|&node| smoke.density(node) == 0.0));
}

#[test]
fn in_the_densest_smoke_people_see_a_fifth_as_far_and_walk_half_as_fast() {
    let marks = "place 1 start 10 0 12 3 0\nplace 3 exit 29.5 0 30 3 0\nplace 4 fire 1 1.5 0 0\nplace 5 fire 14 0.1 0 0\nplace 6 fire 24 0.1 0 0";
    let mut crowd = crowd_on(None, &format!("{CORRIDOR}&count=1&sight=10&smoke_speed=2&trips=9"), marks, 1);
    run_for(&mut crowd, 10.0);
    put(&mut crowd, 0, [5.0, 0.0, 1.5]);
    run_for(&mut crowd, 2.0);
    let person = crowd.people.all[0];
    let farthest = field_of_view(&person, &crowd.environment, &crowd.settings).into_iter();
    let farthest = farthest.map(|point| point.distance(person.point())).fold(0.0, f32::max);
    assert!((farthest - 2.0).abs() < 0.05, "{farthest}");
    assert!((person.velocity.length() - 0.67).abs() < 0.04 && person.is_caught, "{person:?}");
}

#[test]
fn people_turn_back_when_they_see_smoke_and_a_team_is_told() {
    let turned_at = |pairs: &str| {
        let marks = format!("{ENDS}\nplace 4 fire 2 1.5 0 0");
        let mut crowd =
            crowd_on(None, &format!("{CORRIDOR}&count=6&delay=0&smoke_speed=1.2&{pairs}"), &marks, 1);
        put(&mut crowd, 0, [14.0, 0.0, 1.5]);
        let mut leftmost = f32::MAX;
        while !crowd.is_finished() && crowd.time() < 60.0 {
            run_for(&mut crowd, 0.05);
            leftmost = leftmost.min(crowd.people.all[0].place.x);
        }
        assert!(crowd.is_finished() && crowd.people.all[0].place.x > 29.0, "{pairs}: {}", stragglers(&crowd));
        leftmost
    };
    let [short, far, told] = ["sight=1", "sight=4", "sight=1&members=1"].map(turned_at);
    // They and the front close in at 1.34 and 1.2 m/s, from 14 and 2.7 m, until they are a sight apart.
    let seen_at = |sight: f32| 14.0 - 1.34 * (11.3 - sight) / 2.54;
    for (turned, sight) in [(short, 1.0), (far, 4.0)] {
        assert!((0.0..1.5).contains(&(seen_at(sight) - turned)), "{turned} for {}", seen_at(sight));
    }
    assert!(told > short + 1.0, "{told} against {short}");
}

#[test]
fn with_no_other_way_people_go_through_smoke_but_never_through_flames() {
    let room = "plan=drawn&width=16&depth=8&count=20&await_alarm=on&detection=12&smoke_speed=1&sight=0";
    let marks =
        "place 1 start 1 1 3 7 0\nplace 2 exit 15 0 16 8 0\nplace 3 wall 12 0 12 8\nplace 4 door 12 4 1";
    let mut smoky = crowd_on(None, room, &format!("{marks}\nplace 5 fire 9.05 4.05 0 0"), 1);
    evacuate(&mut smoky, 100.0, |_, now| assert!(now.place.distance(Vec2::new(9.05, 4.05)) > 0.6, "{now:?}"));
    assert!(measure(&smoky, "caught") > 10.0);
    let mut trapped = crowd_on(None, room, &format!("{marks}\nplace 5 fire 12 4 0 0"), 1);
    run_for(&mut trapped, 30.0);
    assert_eq!(count(&trapped, PedestrianState::NoWay), 20);
}

#[test]
fn people_wait_for_the_alarm_and_a_later_one_lets_smoke_catch_more() {
    let caught = |detection: f32| {
        let mut crowd = open(&format!("preset=fire&count=80&detection={detection}"), 1);
        while crowd.time() < detection - 0.1 {
            watch_step(&mut crowd, |was, now| {
                assert!(was.known != 0 || now.known != 0 || was.place == now.place)
            });
        }
        evacuate(&mut crowd, 250.0, |_, _| {});
        measure(&crowd, "caught")
    };
    let [early, late] = [2.0, 60.0].map(caught);
    assert!(late > early, "{early} and {late}");
}

#[test]
fn any_mix_of_bodies_stops_and_fires_ends_alike_however_its_steps_are_cut() {
    for seed in 0..6 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut mark = |id: u32| {
            let [a, b, c, d] = [(); 4].map(|()| rng.random_range(-2.0..16.0f32));
            match id % 4 {
                0 => format!("place {id} fire {a} {b} 0 {}\n", 20.0 + c),
                1 => format!("place {id} wait {a} {b} {c} {d} 0 {} {} 0.7\n", id % 3, c / 4.0),
                _ => format!("place {id} counter {a} {b} {c} {d} 0 {} {} 0.5\n", id % 3, d / 4.0),
            }
        };
        let marks: String = (1..=3 * seed as u32 + 2).map(&mut mark).collect();
        let pairs = format!(
            "plan=two-exits&count=20&children=0.3&wheelchairs=0.2&members=0.5&group={}&arrivals={}",
            1 + seed % 3,
            seed % 2 * 90
        );
        let [mut whole, mut cut] = [(); 2].map(|()| crowd_on(None, &pairs, &marks, seed));
        run_for(&mut whole, 40.0);
        (0..800).for_each(|step| while !cut.advance(step, &mut Budget::new(3000)) {});
        assert_eq!(format!("{:?}", whole.people.all), format!("{:?}", cut.people.all));
        run_for(&mut whole, 100.0);
        let ended = count(&whole, PedestrianState::Arrived) + count(&whole, PedestrianState::NoWay);
        assert_eq!(ended, 20, "{marks}{}", stragglers(&whole));
    }
}
