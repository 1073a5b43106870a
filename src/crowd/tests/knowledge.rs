//! Barriers, memory, teams, carts and targets that move.

use super::*;

const CORRIDOR: &str = "plan=corridor&width=30&depth=4&opposing=0&count=1&speed_spread=0";

#[test]
fn a_team_walks_less_than_loners_and_a_loners_second_trip_is_shorter() {
    let walks = [1, 2, 3].map(|seed| {
        let mut crowd = open("preset=collapsed-passage", seed);
        let (solids, mut loners) = (Solids::of(&crowd), [Vec::new(), Vec::new()]);
        evacuate(&mut crowd, 400.0, |was, now| {
            solids.check(was, now);
            if now.laps > was.laps && now.trip == 0 {
                loners[was.laps as usize].push(f64::from(now.walked));
            }
        });
        let ([first, second], team) = (loners.map(mean), measure(&crowd, "team_trip"));
        assert!((first - measure(&crowd, "loner_trip")).abs() < 1e-3);
        assert!(team < 0.85 * first && second < 0.7 * first);
        [first, second, team]
    });
    let means = list(&[0, 1, 2].map(|kind| mean(walks.map(|walk| walk[kind]))), 0);
    let scenario = "a collapsed passage: a loner's first trip and second, and a team member's first, 3 seeds";
    verification::report(
        scenario,
        "preset=collapsed-passage",
        "the first is the longest",
        &format!("{means} m"),
    );
}

#[test]
fn nobody_knows_of_a_barrier_until_it_is_in_sight() {
    for sight in [0.0, 3.0, 8.0] {
        let mut crowd =
            crowd_on(None, &format!("{CORRIDOR}&sight={sight}"), "place 1 barrier 20 0 20 3.5 0 0", 1);
        while crowd.people.all[0].known == 0 {
            run_for(&mut crowd, 0.05);
        }
        let distance = 20.0 - crowd.people.all[0].place.x;
        assert!((-0.5..0.6).contains(&(distance - sight)), "{distance} with a sight of {sight}");
        let solids = Solids::of(&crowd);
        evacuate(&mut crowd, 60.0, |was, now| solids.check(was, now));
    }
}

#[test]
fn what_is_behind_or_hidden_or_on_another_floor_goes_unseen() {
    let knows = |pairs: &str, start: [f32; 3], barrier: &str| {
        let mut crowd = crowd_on(None, pairs, &format!("place 1 barrier {barrier} 0"), 1);
        put(&mut crowd, 0, start);
        run_for(&mut crowd, 0.5);
        crowd.people.all[0].known != 0
    };
    assert!(knows(CORRIDOR, [10.0, 0.0, 2.0], "13 0 13 3 0"));
    assert!(!knows(CORRIDOR, [10.0, 0.0, 2.0], "8 0 8 3 0"));
    assert!(!knows(CORRIDOR, [10.0, 0.0, 2.0], "13 0 13 3 3"));
    assert!(!knows("plan=passages&count=1&opposing=0&sight=20", [12.0, 0.0, 2.0], "18 8.2 18 10.8 0"));
}

#[test]
fn those_who_are_walled_in_find_out_and_go_on_when_the_wall_is_gone() {
    let mut crowd = crowd_on(None, CORRIDOR, "place 1 barrier 12 0 12 5 0 0", 1);
    run_for(&mut crowd, 1.0);
    assert_eq!(crowd.buffers.state, [PedestrianState::Walking]);
    run_for(&mut crowd, 10.0);
    assert_eq!(crowd.buffers.state, [PedestrianState::NoWay]);
    change(&mut crowd, CORRIDOR, "");
    evacuate(&mut crowd, 60.0, |_, _| {});
}

#[test]
fn a_barrier_that_lands_on_someone_moves_them_to_one_side() {
    for offset in [-0.1, 0.0, 0.1] {
        let mut crowd = crowd(CORRIDOR, 1);
        run_for(&mut crowd, 5.0);
        let x = crowd.people.all[0].place.x + 0.067 + offset;
        change(&mut crowd, CORRIDOR, &format!("place 1 barrier {x} 0 {x} 3.6 0 0"));
        evacuate(&mut crowd, 60.0, |_, _| {});
    }
}

#[test]
fn a_barrier_that_lands_in_a_queue_presses_nobody_into_another() {
    let mut crowd = crowd("plan=room&count=150", 1);
    run_for(&mut crowd, 15.0);
    change(&mut crowd, "plan=room&count=150", "place 1 barrier 13 6 14.5 10 0 0");
    for _ in 0..60 {
        run_for(&mut crowd, 0.05);
        assert!(overlap(&crowd) < 0.1);
    }
}

#[test]
fn with_more_barriers_than_fields_or_bits_everyone_still_arrives() {
    let barrier = |id: u32| {
        let (x, z) = (4.0 + 2.4 * (id / 7) as f32, 1.0 + 2.0 * (id % 7) as f32 + (id / 7 % 2) as f32);
        format!("place {id} barrier {x} {z} {x} {} 0 0\n", z + 0.9)
    };
    let layout: String = (0..70).map(barrier).collect();
    let mut crowd = crowd_on(None, "plan=corridor&width=30&depth=15&count=60&sight=2", &layout, 1);
    let solids = Solids::of(&crowd);
    evacuate(&mut crowd, 200.0, |was, now| solids.check(was, now));
}

#[test]
fn people_give_a_cart_a_wide_berth_and_never_enter_it() {
    let (mut crowd, mut nearest) = (open("preset=carts", 1), f32::MAX);
    let mut reached = [f32::MAX, f32::MIN];
    for _ in 0..1200 {
        run_for(&mut crowd, 0.05);
        for cart in &crowd.environment.carts.all {
            nearest = crowd
                .people
                .on_floor()
                .map(|(_, one)| one.place.distance(cart.place))
                .fold(nearest, f32::min);
        }
        reached = [
            reached[0].min(crowd.environment.carts.all[0].place.y),
            reached[1].max(crowd.environment.carts.all[0].place.y),
        ];
    }
    assert!(nearest > levels::CART_CONTACT - 0.1 && reached[1] - reached[0] > 5.0, "{nearest}, {reached:?}");
    assert!(crowd.people.all.iter().all(|person| person.laps > 0), "{}", stragglers(&crowd));
}

#[test]
fn a_cart_raises_the_cost_more_ahead_of_it_than_behind() {
    let mut crowd = crowd_on(
        None,
        "plan=drawn&count=1&cart_speed=1",
        "place 1 cart 5 10 25 10 0\nplace 2 exit 0 0 1 1 0",
        1,
    );
    run_for(&mut crowd, 3.0);
    let mut cost_map = routing::cost_map::CostMap::default();
    cost_map.finish(&crowd.environment, 0);
    let cost = |ahead: f32| {
        let node =
            crowd.environment.graph().locate(crowd.environment.carts.all[0].point() + Vec3::X * ahead, 0.2);
        cost_map.all[node.unwrap() as usize]
    };
    assert!(cost(0.0) > cost(1.6) && cost(1.6) > cost(2.8) && cost(2.8) > 0 && cost(-1.6) == 0);
}

#[test]
fn followers_chase_a_target_once_it_has_moved_far_enough() {
    let pairs = "plan=drawn&count=15&follow=on";
    let mut crowd = crowd_on(None, pairs, "place 0 target 5 5 0", 1);
    let gathers_at = |crowd: &mut Crowd, target: Vec2| {
        run_for(crowd, 45.0);
        assert!(
            crowd.people.all.iter().all(|one| one.state.is_on_floor() && one.place.distance(target) < 3.0)
        );
        assert!(count(crowd, PedestrianState::Waiting) > 12);
    };
    gathers_at(&mut crowd, Vec2::splat(5.0));
    for (x, followed) in [(5.3, 5.0), (5.6, 5.6), (25.0, 25.0)] {
        change(&mut crowd, pairs, &format!("place 0 target {x} 5 0"));
        run_for(&mut crowd, 0.05);
        assert_eq!(crowd.flow_fields.goals.placed[0].x, followed);
    }
    gathers_at(&mut crowd, Vec2::new(25.0, 5.0));
}

#[test]
fn neither_slicing_nor_a_change_that_is_taken_back_alters_a_run() {
    let (pairs, layout) = (
        "plan=two-exits&count=60&crowd_cost=1",
        "place 1 barrier 11.4 3.4 12.6 3.4 0 1\nplace 2 cart 14 6 20 6 0",
    );
    let [mut whole, mut sliced] = [(); 2].map(|()| crowd_on(None, pairs, layout, 1));
    run_for(&mut whole, 6.0);
    for step in 0..120 {
        if !sliced.advance(step, &mut Budget::new(50_000 + 4000 * step)) {
            change(&mut sliced, "plan=two-exits&count=60", "place 0 target 3 9 0");
            change(&mut sliced, pairs, layout);
            while !sliced.advance(step, &mut Budget::new(777)) {}
        }
    }
    let places =
        |crowd: &Crowd| crowd.people.all.iter().map(|one| (one.place, one.known)).collect::<Vec<_>>();
    assert_eq!(places(&whole), places(&sliced));
    assert!(whole.people.all.iter().any(|person| person.known != 0));
}
