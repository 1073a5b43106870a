//! The crowd against the geometry of plans, maps and models.

use super::*;
use crate::nav::nearest_on;
use proptest::prelude::{prop, proptest};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[test]
fn alone_a_person_walks_at_the_set_speed() {
    let mut walked = 0.0;
    let mut alone = crowd("plan=corridor&opposing=0&count=1&speed=1.1&speed_spread=0&sway=0", 1);
    let time = evacuate(&mut alone, 60.0, |was, now| walked += f64::from(was.place.distance(now.place)));
    assert!(walked > 20.0 && (walked / time / 1.1 - 1.0).abs() < 0.01, "{walked} m in {time} s");
}

#[test]
fn people_who_do_not_fit_wait_and_then_enter() {
    let mut packed = crowd("plan=gate&count=260", 1);
    assert!(count(&packed, PedestrianState::Outside) > 50);
    evacuate(&mut packed, 400.0, |_, _| {});
}

#[test]
fn a_target_that_cannot_be_reached_leaves_people_standing_until_it_moves() {
    let map = "type octile\nheight 2\nwidth 12\nmap\n..........@.\n..........@.";
    let mut crowd = crowd_on(Some(map), "plan=map&count=3", "place 0 target 5.8 0.2 0", 1);
    let start = crowd.people.all[0].place;
    run_steps(&mut crowd, 0..10);
    assert_eq!((count(&crowd, PedestrianState::NoWay), crowd.people.all[0].place), (3, start));
    change(&mut crowd, "plan=map&count=3", "place 0 target 0 0 0");
    evacuate(&mut crowd, 30.0, |_, _| {});
}

proptest! {
    #![proptest_config(crate::testing::seeded(4 * *seeds(10).end() as u32))]

    #[test]
    fn on_random_maps_all_arrive_and_no_body_enters_a_blocked_cell(
        rows in prop::collection::vec("(\\.|\\.|\\.|\\.|@){24}", 16),
        seed in 0..1000u64,
    ) {
        let text = format!("type octile\nheight 16\nwidth 24\nmap\n{}", rows.join("\n"));
        evacuate(&mut crowd_on(Some(&text), "plan=map&count=20", "", seed), 200.0, |_, &Pedestrian { place: to, .. }| {
            for turn in 0..16 {
                let cell = ((to + crate::space::unit_at(turn as f32 * std::f32::consts::FRAC_PI_8) * 0.17) / 0.5).floor();
                assert!(cell.min_element() >= 0.0 && rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.');
            }
        });
    }
}

#[test]
fn everyone_leaves_each_model_on_its_floors_and_through_no_wall() {
    for (pairs, levels) in [
        ("plan=storeys&count=150", [0.0, 6.4]),
        ("plan=station&count=80", [0.0, 4.0]),
        ("plan=station&count=40&spacing=0.5&body_width=0.5", [0.0, 4.0]),
        ("plan=town&count=80", [0.0, 2.2]),
        ("plan=maze&count=40", [0.0, 0.0]),
    ] {
        let mut crowd = crowd(pairs, 1);
        let (solids, mut visited) = (Solids::of(&crowd), [false; 2]);
        evacuate(&mut crowd, 400.0, |was, now| {
            solids.check(was, now);
            (0..2).for_each(|i| visited[i] |= (now.height - levels[i]).abs() < 0.01);
        });
        assert_eq!(
            (count(&crowd, PedestrianState::Arrived), visited),
            (crowd.settings.count, [true; 2]),
            "{pairs}"
        );
    }
}

#[test]
fn a_target_is_on_the_storey_that_it_was_placed_on() {
    for height in [0.0, 3.2, 6.4] {
        let mut crowd = crowd_on(
            None,
            "plan=storeys&count=12&spacing=0.25",
            &format!("place 0 target 19 8.2 {height}"),
            1,
        );
        evacuate(&mut crowd, 120.0, |_, _| {});
        assert!(crowd.people.all.iter().all(|arrived| (arrived.height - height).abs() < 0.01), "{height}");
    }
}

#[test]
fn people_know_before_any_step_that_a_target_cannot_be_reached() {
    let (pairs, on_the_tracks) = ("plan=station&count=20&spacing=0.25", "place 0 target 40 15 -1");
    assert_eq!(count(&crowd_on(None, pairs, on_the_tracks, 1), PedestrianState::NoWay), 20);
    let mut walking = crowd(pairs, 1);
    run_steps(&mut walking, 0..5);
    assert_eq!(count(&walking, PedestrianState::NoWay), 0);
    change(&mut walking, pairs, on_the_tracks);
    assert_eq!(count(&walking, PedestrianState::NoWay), 20);
}

#[test]
fn a_drawn_room_holds_people_in_until_it_has_a_door() {
    let room = "place 1 wall 2 2 8 2\nplace 2 wall 8 2 9 8\nplace 3 wall 9 8 2 8\nplace 4 wall 2 8 2 2\n\
                place 5 start 3 3 7 7 0\nplace 6 exit 12 4 13 6 0\n";
    assert_eq!(count(&crowd_on(None, "plan=drawn&count=20", room, 1), PedestrianState::NoWay), 20);
    let mut crossings = Vec::new();
    evacuate(
        &mut crowd_on(None, "plan=drawn&count=20", &format!("{room}place 7 door 4 2 1"), 1),
        120.0,
        |&Pedestrian { place: from, .. }, &Pedestrian { place: to, .. }| {
            crossings.extend((from.y >= 2.0 && to.y < 2.0 && from.x < 8.0).then_some(to.x));
        },
    );
    assert!(crossings.len() >= 20 && crossings.iter().all(|x| (x - 4.0).abs() <= 0.33), "{crossings:?}");
}

#[test]
fn those_who_wait_to_enter_a_sealed_start_area_have_no_way_either() {
    let three_walls = "place 1 wall 2 2 6 2\nplace 2 wall 6 6 2 6\nplace 3 wall 2 6 2 2\n\
                       place 4 start 2 2 6 6 0\nplace 5 exit 12 4 13 6 0\n";
    for (fourth, at_first) in [("wall 6 2 6 6", 120.0), ("barrier 6 1.5 6 6.5 0 0", 0.0)] {
        let mut crowd = crowd_on(None, "plan=drawn&count=120", &format!("{three_walls}place 6 {fourth}"), 1);
        assert_eq!(measure(&crowd, "no_way"), at_first, "{fourth}");
        run_for(&mut crowd, 20.0);
        assert!(count(&crowd, PedestrianState::Outside) > 0);
        assert_eq!(measure(&crowd, "no_way"), 120.0, "{fourth}");
        assert_eq!(crowd.pedestrian(119).unwrap().state, PedestrianState::NoWay as u8);
    }

    // Where a part of the start area is open, those who wait will have their turn.
    let layout = format!("{three_walls}place 6 wall 4 2 4 6");
    let mut crowd = crowd_on(None, "plan=drawn&count=120", &layout, 1);
    assert_eq!(measure(&crowd, "no_way"), count(&crowd, PedestrianState::NoWay) as f64);
    run_for(&mut crowd, 60.0);
    assert_eq!(measure(&crowd, "no_way") + measure(&crowd, "arrived"), 120.0);
}

/// `SEEDS=100` runs more.
fn seeds(usual: u64) -> std::ops::RangeInclusive<u64> {
    1..=std::env::var("SEEDS").map_or(usual, |seeds| seeds.parse().expect("SEEDS is a number"))
}

/// The page's figures are those of the usual seeds.
fn report_overlap(runs: &str, worst: f32) {
    if std::env::var_os("SEEDS").is_none() {
        assert_row("verification.md", &[runs, &format!("{worst:.3} m")]);
    }
}

/// Runs until everyone who has a way out is gone. Gives the worst overlap.
fn all_arrive_safely(crowd: &mut Crowd, name: &str, has_way: impl Fn(&Pedestrian) -> bool) -> f32 {
    let (solids, mut worst) = (Solids::of(crowd), 0.0f32);
    while crowd.people.all.iter().any(|person| person.state != PedestrianState::Arrived && has_way(person)) {
        assert!(crowd.time() < 500.0, "{name}: {}", stragglers(crowd));
        watch_step(crowd, |was, now| solids.check(was, now));
        worst = worst.max(overlap(crowd));
    }
    assert!(worst < 0.1, "{name}: an overlap of {worst} m");
    worst
}

#[test]
fn over_many_seeds_everyone_leaves_the_presets_with_little_overlap() {
    for preset in ["bottleneck", "counterflow", "storeys"] {
        let overlaps = seeds(1).map(|seed| {
            all_arrive_safely(
                &mut open(&format!("preset={preset}"), seed),
                &format!("{preset}, seed {seed}"),
                |_| true,
            )
        });
        report_overlap(&format!("`{preset}`, seed 1"), overlaps.fold(0.0, f32::max));
    }
}

#[test]
fn over_many_random_plans_everyone_with_a_way_out_arrives() {
    let (mut worst, mut arrived, mut stranded) = (0.0f32, 0, 0);
    for seed in seeds(10) {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut layout, mut barriers) = (String::from("place 0 exit 18 6 19.5 8 0\n"), Vec::new());
        let mut doors: Vec<Vec2> = Vec::new();
        for id in 1..=10 {
            let mut end = || Vec2::new(rng.random_range(0.0..17.0), rng.random_range(0.0..14.0));
            // A door would cut a wall that is drawn in a barrier's place, so none lies on a barrier.
            let is_clear =
                |ends: &[Vec2; 2]| doors.iter().all(|&door| nearest_on(*ends, door).distance(door) > 0.2);
            let [a, b] = std::iter::repeat_with(|| [end(), end()]).find(is_clear).unwrap();
            let (ends, middle) = (format!("{} {} {} {}", a.x, a.y, b.x, b.y), a.midpoint(b));
            if id > 8 {
                layout += &format!("place {id} barrier {ends} 0 0\n");
                barriers.push(format!("place {id} wall {ends}"));
                continue;
            }
            layout += &format!("place {id} wall {ends}\n");
            if id % 2 == 0 {
                layout += &format!("place {} door {} {} 1\n", id + 20, middle.x, middle.y);
                doors.push(middle);
            }
        }
        let pairs = format!("plan=drawn&width=20&depth=14&count=80&members=0.5&crowd_cost={}", seed % 2);
        let mut crowd = crowd_on(None, &pairs, &layout, seed);
        // With the barriers drawn as walls, the graph's own regions say who is cut off.
        let drawn = layout + &barriers.join("\n");
        let walled = crowd_on(None, &pairs, &drawn, seed);
        let has_way = |person: &Pedestrian| {
            let node = walled.environment.graph().locate(person.point(), 0.0);
            node.is_some_and(|node| walled.goals.can_be_reached(walled.environment.graph(), 0, node))
        };
        worst = worst.max(all_arrive_safely(&mut crowd, &format!("plan {seed}:\n{drawn}"), has_way));
        run_for(&mut crowd, 10.0);
        assert!(crowd.people.on_floor().all(|(_, person)| !has_way(person)), "plan {seed}");
        arrived += count(&crowd, PedestrianState::Arrived);
        stranded += crowd.people.on_floor().count();
    }
    report_overlap("10 random plans of walls, doors and barriers, with 80 people each", worst);
    assert!(arrived > stranded && stranded > 0);
}

#[test]
fn the_school_empties_when_people_weigh_the_queues() {
    all_arrive_safely(&mut open("preset=evacuation", 1), "evacuation", |_| true);
}

#[test]
fn a_start_area_inside_a_wall_starts_people_on_the_floor() {
    let mut crowd = crowd_on(None, "plan=passages&count=10", "place 1 start 12 5 20 6 0", 1);
    all_arrive_safely(&mut crowd, "inside the block", |_| true);
}

#[test]
fn the_way_across_a_door_runs_from_post_to_post() {
    for (pairs, point, width) in
        [("plan=room", [15.4, 8.1, 0.0], 1.0), ("plan=storeys", [19.2, 27.1, 0.0], 2.0)]
    {
        let ends = crowd(pairs, 1).across(probes::FloorPoint(point)).unwrap();
        let length = Vec3::from(ends[0].0).distance(ends[1].0.into());
        assert!((length - width).abs() < 0.2, "{pairs}: {ends:?}");
    }
}
