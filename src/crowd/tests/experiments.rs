//! The experiments with real people. Each test checks its rows of docs/verification.md, and with `UPDATE=1` writes them.

use super::verification::{lap_speed, mean_flow, report, report_drawn};
use super::*;

/// Within 15%, or within `slack`.
#[track_caller]
fn assert_near(simulated: &[f64], measured: &[f64], slack: f64) {
    let is_near = |(own, real): (&f64, &f64)| (own - real).abs() <= slack.max(0.15 * real);
    assert!(simulated.iter().zip(measured).all(is_near), "{simulated:?} against {measured:?}");
}

fn drawing(marks: &[String]) -> String {
    (1..).zip(marks).map(|(id, mark)| format!("place {id} {mark}\n")).collect()
}

/// The flow between the 10th and the 90th percentile of crossings, and the mean density at the line
/// between the 20th and the 80th.
fn flow_and_density(link: &str, layout: &str, seed: u64) -> [f64; 2] {
    let (mut crowd, mut times, mut densities) = (open_drawn(link, layout, seed), Vec::new(), Vec::new());
    let (solids, tenth) = (Solids::of(&crowd), crowd.settings.count / 10);
    while times.len() <= 9 * tenth {
        assert!(crowd.time() < 300.0, "{}", stragglers(&crowd));
        watch_step(&mut crowd, |was, now| solids.check(was, now));
        times.resize(measure(&crowd, "crossed") as usize, f64::from(crowd.time()));
        if (2 * tenth..8 * tenth).contains(&times.len()) {
            densities.push(measure(&crowd, "density"));
        }
    }
    [(8 * tenth) as f64 / (times[9 * tenth] - times[tenth]), mean(densities)]
}

/// A waiting room, and a way out of it of this clear width and length.
fn bottleneck(width: f32, length: f32) -> String {
    let (end, mut marks) = (9.9 + length, Vec::new());
    for (side, edge) in [(7.9 - width / 2.0, 0), (8.1 + width / 2.0, 16)] {
        marks.extend([
            format!("wall 10.1 {edge} 10.1 {side:.2}"),
            format!("wall 10.1 {side:.2} {end:.1} {side:.2}"),
        ]);
    }
    marks.extend(["start 2 1 9.8 15 0", "exit 17 0 18 16 0", "line 10.5 5 10.5 11 0"].map(String::from));
    drawing(&marks)
}

fn check_bottlenecks(scenario: &str, count: usize, length: f32, widths: &[f32], measured: &[f64]) {
    let link = format!("preset=bottleneck&plan=drawn&width=18&depth=16&count={count}");
    let flow =
        |&width: &f32| mean((1..=2).map(|seed| flow_and_density(&link, &bottleneck(width, length), seed)[0]));
    let flows: Vec<f64> = widths.iter().map(flow).collect();
    let people = format!("{} people/s", list(measured, 2));
    report_drawn(scenario, &link, &bottleneck(widths[0], length), &people, &list(&flows, 2));
    assert_near(&flows, measured, 0.0);
}

/// The mean speed along an endless corridor, between two times.
fn speed_along(mut crowd: Crowd, [from, to]: [f32; 2]) -> f64 {
    run_for(&mut crowd, from);
    assert_eq!(count(&crowd, PedestrianState::Outside), 0);
    let mut speeds = Vec::new();
    while crowd.time() < to {
        run_for(&mut crowd, 0.25);
        let along =
            |one: &Pedestrian| f64::from(if one.trip == 0 { one.velocity.x } else { -one.velocity.x });
        speeds.push(mean(crowd.people.all.iter().map(along)));
    }
    mean(speeds)
}

#[test]
fn the_gate_flows_at_the_measured_rate() {
    let flow = mean_flow("preset=bottleneck", 10);
    report(
        "75 people through a 0.5 m gate, 10 seeds",
        "preset=bottleneck",
        "1.15 people/s",
        &format!("{flow:.2}"),
    );
    assert_near(&[flow], &[1.15], 0.0);
}

#[test]
fn corridor_speeds_are_near_the_measured_ones() {
    let runs = [0, 3, 5, 6, 8].map(|run| metrics::MEASURED[run]);
    let speeds =
        runs.map(|run| lap_speed(&format!("preset=corridor&count={}", (run.density * 36.0).round()), 10));
    let measured = runs.map(|run| f64::from(run.speed));
    let scenario =
        "corridor speed at 0.50, 1.14, 1.68, 2.06, 3.06 people/m² (`count` 18, 41, 60, 74, 110), 10 seeds";
    report(scenario, "preset=corridor", &format!("{} m/s", list(&measured, 2)), &list(&speeds, 2));
    assert_near(&speeds, &measured, 0.08);
}

#[test]
fn wider_doors_pass_more() {
    let link = |width| format!("preset=bottleneck&plan=room&count=150&door_width={width}");
    let flows = [0.8, 1.0, 1.2].map(|width| mean_flow(&link(width), 2));
    let scenario = "doors of 0.8, 1.0, **1.2** m, 2 seeds";
    report(scenario, &link(1.0), "about 1.29, 1.90, 2.36 people/s", &list(&flows, 2));
    assert!(flows.is_sorted() && (flows[1] / 1.9 - 1.0).abs() < 0.2);
}

#[test]
fn passages_flow_at_the_measured_rates() {
    let scenario = "180 people through a passage 4 m long and 1.2, **2.0**, 2.5 m wide, 2 seeds";
    check_bottlenecks(scenario, 180, 4.0, &[1.2, 2.0, 2.5], &[2.31, 3.55, 5.12]);
}

#[test]
fn wide_doors_flow_at_the_measured_rates() {
    let scenario = "350 people through a door 1 m long and **2.4**, 3.6 m wide, 2 seeds";
    check_bottlenecks(scenario, 350, 1.0, &[2.4, 3.6], &[5.8, 8.44]);
}

#[test]
fn single_file_is_as_slow_as_measured_in_any_lane_too_narrow_for_two() {
    let link = |count| format!("preset=corridor&width=26&depth=1&count={count}");
    let lane = |[near, far]: [f32; 2]| {
        let start = format!("start 2 {:.2} 28 {:.2} 0", near + 0.15, far - 0.15);
        drawing(&[format!("wall 0 {near} 30 {near}"), format!("wall 0 {far} 30 {far}"), start])
    };
    let speeds = |walls| {
        [26, 39, 52].map(|count| speed_along(open_drawn(&link(count), &lane(walls), 1), [60.0, 90.0]))
    };
    let (usual, measured) = (speeds([0.5, 1.5]), [0.61, 0.31, 0.22]);
    let scenario = "single file in a lane of 0.8 m, at 1.0, **1.5**, 2.0 people/m (`count` 26, 39, 52)";
    report_drawn(scenario, &link(39), &lane([0.5, 1.5]), "0.61, 0.31, 0.22 m/s", &list(&usual, 2));
    // The others are 0.7 and 0.5 m wide.
    for speeds in [usual, speeds([0.4, 1.3]), speeds([0.5, 1.2])] {
        assert_near(&speeds, &measured, 0.08);
    }
}

#[test]
fn counterflow_is_as_fast_as_measured_and_still_moves_at_the_highest_density() {
    let link = |count| format!("preset=lanes&width=30&depth=3.6&count={count}");
    let [speeds @ .., densest] =
        [108, 216, 324, 378].map(|count| speed_along(open(&link(count), 1), [90.0, 120.0]));
    report(
        "counterflow in 3.6 m, at 1, 2, 3, **3.5** people/m² (`count` 108, 216, 324, 378), from 90 to 120 s",
        &link(216),
        "1.16, 0.68, 0.43 m/s, and still moving",
        &format!("{}, {densest:.2}", list(&speeds, 2)),
    );
    assert_near(&speeds, &[1.16, 0.68, 0.43], 0.08);
    assert!(densest > 0.2);
}

#[test]
fn a_right_angle_flows_at_the_measured_rate_with_no_jam_before_it() {
    let link = "preset=bottleneck&plan=drawn&width=24&depth=16&count=250";
    let walls = [
        "12 5.7 22.5 5.7",
        "22.5 5.7 22.5 16",
        "12 8.3 19.9 8.3",
        "19.9 8.3 19.9 16",
        "12 0 12 5.7",
        "12 8.3 12 16",
    ];
    let areas = ["start 4.5 1 11.5 13 0", "exit 20 15 22.4 16 0", "line 18 5.8 18 8.2 0"].map(String::from);
    let layout = drawing(&[&walls.map(|ends| format!("wall {ends}"))[..], &areas].concat());
    let runs = [1, 2, 3].map(|seed| flow_and_density(link, &layout, seed));
    let [flow, density] = [0, 1].map(|part| mean(runs.map(|run| run[part])));
    report_drawn(
        "a right angle 2.4 m wide: the flow, and the density 1 to 3 m before it, 3 seeds",
        link,
        &layout,
        "3.4 to 3.6 people/s, at most 2.0 people/m²",
        &list(&[flow, density], 2),
    );
    assert_near(&[flow, density.max(2.0)], &[3.5, 2.0], 0.0);
}

#[test]
fn two_large_crowds_pass_each_other_at_the_rate_that_people_do() {
    let link = "preset=counterflow&count=1000";
    let mut crowd = open(link, 1);
    let solids = Solids::of(&crowd);
    let time = evacuate(&mut crowd, 300.0, |was, now| solids.check(was, now));
    let flow = measure(&crowd, "mean_flow") / 6.0;
    report(
        "500 people against 500, in a corridor of 6 m",
        link,
        "about 1.3 people/s for each metre",
        &format!("{flow:.2}; all arrive in {time:.0} s"),
    );
    assert_near(&[flow], &[1.3], 0.0);
}

/// The whole run takes too long for a test. The stream that leaves the corridor has the waiting crowd to get through.
#[test]
fn of_five_thousand_people_both_streams_get_out() {
    let mut crowd = open("preset=counterflow&count=5000", 1);
    let has_left = |crowd: &Crowd, trip| {
        let own = crowd.people.all.iter().filter(|one| one.trip == trip);
        own.filter(|one| one.state == PedestrianState::Arrived).count() >= 20
    };
    while !(has_left(&crowd, 0) && has_left(&crowd, 1)) {
        assert!(crowd.time() < 200.0);
        run_for(&mut crowd, 1.0);
    }
}
