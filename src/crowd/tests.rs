//! The crowd against geometry, and against measurements of real people.

use super::*;
use crate::nav::Asset;
use crate::testing::{run_steps, seeded, values};
use glam::Vec2;
use proptest::prelude::*;

fn crowd_on(map: Option<&str>, pairs: &str, layout: &str, seed: u64) -> Crowd {
    let (values, layout) = (values(&INFO, pairs), Layout::read(layout, INFO.marks).unwrap());
    let asset = map.and_then(|text| Asset::open(vec![("scene".into(), text.into())]).unwrap().asset);
    Crowd::new(&Setup {
        values: &values,
        layout: &layout,
        seed,
        map: Some(&Shelf { asset, ..Shelf::default() }),
    })
}

fn crowd(pairs: &str, seed: u64) -> Crowd {
    crowd_on(None, pairs, "", seed)
}

/// Runs until all have arrived, and gives the seconds that took. `watch` sees each move.
fn evacuate(crowd: &mut Crowd, longest: f64, mut watch: impl FnMut(f64, Vec2, Vec2)) -> f64 {
    for step in 0..(longest * 20.0) as u64 {
        let before: Vec<_> = crowd.people.on_floor().map(|id| (id, crowd.people.place(id))).collect();
        run_steps(crowd, step..step + 1);
        let time = (step + 1) as f64 / 20.0;
        before.into_iter().for_each(|(id, from)| watch(time, from, crowd.people.place(id)));
        if crowd.is_finished() {
            return time;
        }
    }
    let left: Vec<_> = crowd.people.on_floor().map(|id| crowd.people.place(id)).collect();
    panic!("{} are left after {longest} s, at {:?}", left.len(), &left[..left.len().min(8)]);
}

#[test]
fn everyone_leaves_each_plan_and_no_move_crosses_a_wall() {
    for pairs in [
        "plan=school",
        "plan=gate&count=75",
        "plan=two-rooms&count=200",
        "plan=hall&speed=2.5&speed_spread=0.6",
    ] {
        let solids = plans::Drawing::of(&Settings::read(&values(&INFO, pairs))).plan.solids;
        let edges: Vec<_> =
            solids.iter().flat_map(|s| (0..s.len()).map(|i| (s[i], s[(i + 1) % s.len()]))).collect();
        evacuate(&mut crowd(pairs, 1), 300.0, |_, from, to| {
            let side = |a: Vec2, b: Vec2, point: Vec2| (b - a).perp_dot(point - a) > 0.0;
            let crosses = |&(a, b): &(Vec2, Vec2)| {
                side(a, b, from) != side(a, b, to) && side(from, to, a) != side(from, to, b)
            };
            assert!(!edges.iter().any(crosses), "{pairs}: {from} to {to}");
        });
    }
}

#[test]
fn the_gate_flows_within_a_fifth_of_the_measured_rate() {
    let flows = (1..=5).map(|seed| {
        let mut times = Vec::new();
        evacuate(&mut crowd("plan=gate&count=75", seed), 200.0, |time, from, to| {
            if from.y < 8.5 && to.y >= 8.5 {
                times.push(time);
            }
        });
        74.0 / (times[times.len() - 1] - times[0])
    });
    let flow = flows.sum::<f64>() / 5.0;
    println!("gate flow: {flow:.2} persons/s");
    assert!((flow / 1.15 - 1.0).abs() < 0.2, "{flow} persons/s");
}

#[test]
fn alone_a_person_walks_at_the_set_speed() {
    let mut walked = 0.0;
    let mut alone = crowd("plan=two-rooms&opposing=0&count=1&speed=1.1&speed_spread=0&sway=0", 1);
    let time = evacuate(&mut alone, 60.0, |_, from, to| walked += f64::from(from.distance(to)));
    assert!(walked > 20.0 && (walked / time / 1.1 - 1.0).abs() < 0.01, "{walked} m in {time} s");
}

#[test]
fn opposing_people_slow_the_crossing() {
    let time = |pairs| evacuate(&mut crowd(pairs, 2), 300.0, |_, _, _| {});
    assert!(time("plan=two-rooms&count=200") > 1.5 * time("plan=two-rooms&count=100&opposing=0"));
}

#[test]
fn people_who_do_not_fit_wait_and_then_enter() {
    let mut packed = crowd("plan=gate&count=260", 1);
    assert!(packed.people.count(State::Waiting) > 50);
    evacuate(&mut packed, 400.0, |_, _, _| {});
}

#[test]
fn a_target_that_cannot_be_reached_leaves_people_standing_until_it_moves() {
    let map = "type octile\nheight 2\nwidth 12\nmap\n..........@.\n..........@.";
    let mut crowd = crowd_on(Some(map), "plan=map&count=3", "place 0 target 5.8 0.2 0", 1);
    let start = crowd.people.place(0);
    run_steps(&mut crowd, 0..10);
    assert_eq!((crowd.people.count(State::NoWay), crowd.people.place(0)), (3, start));
    crowd.configure(
        &values(&INFO, "plan=map&count=3"),
        &Layout::read("place 0 target 0 0 0", INFO.marks).unwrap(),
    );
    evacuate(&mut crowd, 30.0, |_, _, _| {});
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_random_maps_all_arrive_and_no_body_enters_a_blocked_cell(
        rows in prop::collection::vec("(\\.|\\.|\\.|\\.|@){24}", 16),
        seed in 0..1000u64,
    ) {
        let text = format!("type octile\nheight 16\nwidth 24\nmap\n{}", rows.join("\n"));
        evacuate(&mut crowd_on(Some(&text), "plan=map&count=20", "", seed), 200.0, |_, _, to| {
            for turn in 0..16 {
                let cell = ((to + crate::space::unit_at(turn as f32 * std::f32::consts::FRAC_PI_8) * 0.17) / 0.5).floor();
                assert!(cell.min_element() >= 0.0 && rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.');
            }
        });
    }
}

/// Whether a line passes through any triangle.
fn pierces(triangles: &[[Vec3; 3]], from: Vec3, to: Vec3) -> bool {
    let side = |a: Vec3, b: Vec3, c: Vec3, d: Vec3| (b - a).cross(c - a).dot(d - a) > 0.0;
    let is_near = |&&[a, b, c]: &&[Vec3; 3]| {
        a.min(b).min(c).cmple(from.max(to)).all() && a.max(b).max(c).cmpge(from.min(to)).all()
    };
    triangles.iter().filter(is_near).any(|&[a, b, c]| {
        let round = [(a, b), (b, c), (c, a)].map(|(p, q)| side(from, to, p, q));
        side(a, b, c, from) != side(a, b, c, to) && round.iter().all(|&turn| turn == round[0])
    })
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
        let triangles: Vec<_> = crowd.floor.terrain.model.as_ref().unwrap().corners().collect();
        let (mut visited, up) = ([false; 2], Vec3::Y);
        let place = |crowd: &Crowd, id| glam::Vec3Swizzles::xzy(crowd.people.position.get(id));
        for step in (0..6000).step_by(4) {
            let before: Vec<_> = crowd.people.on_floor().map(|id| (id, place(&crowd, id))).collect();
            run_steps(&mut crowd, step..step + 4);
            for (from, to) in before.into_iter().map(|(id, from)| (from, place(&crowd, id))) {
                assert!(!pierces(&triangles, from + 0.7 * up, to + 0.7 * up), "{pairs}: {from} to {to}");
                assert!(
                    pierces(&triangles, to + 0.45 * up, to - 0.45 * up + 0.003),
                    "{pairs}: no floor at {to}"
                );
                (0..2).for_each(|i| visited[i] |= (to.y - levels[i]).abs() < 0.01);
            }
        }
        assert_eq!(
            (crowd.people.count(State::Arrived), visited),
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
        evacuate(&mut crowd, 120.0, |_, _, _| {});
        assert!(
            crowd.people.position.axis(2).iter().all(|arrived| (arrived - height).abs() < 0.01),
            "{height}"
        );
    }
}

#[test]
fn people_know_before_any_step_that_a_target_cannot_be_reached() {
    let (pairs, on_the_tracks) = ("plan=station&count=20&spacing=0.25", "place 0 target 40 15 -1");
    assert_eq!(crowd_on(None, pairs, on_the_tracks, 1).people.count(State::NoWay), 20);
    let mut walking = crowd(pairs, 1);
    run_steps(&mut walking, 0..5);
    assert_eq!(walking.people.count(State::NoWay), 0);
    walking.configure(&values(&INFO, pairs), &Layout::read(on_the_tracks, INFO.marks).unwrap());
    assert_eq!(walking.people.count(State::NoWay), 20);
}

#[test]
fn people_on_one_storey_take_no_note_of_those_on_another() {
    let walk = |count: usize| {
        let mut crowd = crowd(&format!("plan=storeys&count={count}&spacing=0.25"), 1);
        // The second stands one storey under the first.
        for (id, y) in [6.4, 3.2].into_iter().take(count).enumerate() {
            let node = crowd.floor.graph().locate(Vec3::new(18.0 - 0.5 * id as f32, y, 8.2), 1.0).unwrap();
            crowd.people.enter(id, node, &crowd.floor);
        }
        run_steps(&mut crowd, 0..40);
        crowd.people.place(0)
    };
    assert_eq!(walk(1), walk(2));
}

#[test]
fn a_drawn_room_holds_people_in_until_it_has_a_door() {
    let room = "place 1 wall 2 2 8 2\nplace 2 wall 8 2 9 8\nplace 3 wall 9 8 2 8\nplace 4 wall 2 8 2 2\n\
                place 5 start 3 3 7 7 0\nplace 6 exit 12 4 13 6 0\n";
    assert_eq!(crowd_on(None, "plan=drawn&count=20", room, 1).people.count(State::NoWay), 20);
    let mut crossings = Vec::new();
    evacuate(
        &mut crowd_on(None, "plan=drawn&count=20", &format!("{room}place 7 door 4 2 1"), 1),
        120.0,
        |_, from, to| {
            crossings.extend((from.y >= 2.0 && to.y < 2.0 && from.x < 8.0).then_some(to.x));
        },
    );
    assert!(crossings.len() >= 20 && crossings.iter().all(|x| (x - 4.0).abs() <= 0.33), "{crossings:?}");
}
