//! The crowd against geometry, and against measurements of real people.

use super::*;
use crate::nav::GridMap;
use crate::testing::{run_steps, seeded, values};
use proptest::prelude::*;

fn crowd_on(map: Option<GridMap>, pairs: &str, layout: &str, seed: u64) -> Crowd {
    let (values, layout) = (values(&INFO, pairs), Layout::read(layout, INFO.marks).unwrap());
    Crowd::new(&Setup { values: &values, layout: &layout, seed, map: map.map(Arc::new).as_ref() })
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
        let solids = plans::Drawing::of(Settings::read(&values(&INFO, pairs)).plan).plan.solids;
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
    let map = GridMap::read("split.map", b"type octile\nheight 2\nwidth 12\nmap\n..........@.\n..........@.")
        .unwrap();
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
        let map = GridMap::read("random.map", text.as_bytes()).unwrap();
        evacuate(&mut crowd_on(Some(map), "plan=map&count=20", "", seed), 200.0, |_, _, to| {
            for turn in 0..16 {
                let cell = ((to + crate::space::unit_at(turn as f32 * 0.3927) * 0.17) / 0.5).floor();
                assert!(cell.min_element() >= 0.0 && rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.');
            }
        });
    }
}
