//! The verification scenarios. Each test checks its rows of docs/verification.md, and with `UPDATE=1` writes them.

use super::*;
use crate::Run;

pub(super) fn report(scenario: &str, link: &str, expected: &str, measured: &str) {
    report_drawn(scenario, link, "", expected, measured);
}

/// Also checks that the link opens the run that the test measured.
pub(super) fn report_drawn(scenario: &str, link: &str, layout: &str, expected: &str, measured: &str) {
    let mut address = format!("scene=crowd&{link}&seed=1");
    if !layout.is_empty() {
        address += &format!("&layout={}", crate::run::pack(layout));
    }
    let ((mut run, notices), mut image, mut hash) =
        (Run::open(&address, None), open_drawn(link, layout, 1), StateHash::default());
    run.step(10);
    run_for(&mut image, 0.5);
    image.hash(&mut hash);
    assert_eq!((notices, run.hash()), (Vec::new(), hash.finish()));

    assert_row("verification.md", &[scenario, expected, measured, &format!("`#{address}`")]);
}

fn time_to_leave(link: &str, seed: u64) -> f64 {
    evacuate(&mut open(link, seed), 900.0, |_, _| {})
}

pub(super) fn mean_flow(link: &str, seeds: u64) -> f64 {
    mean((1..=seeds).map(|seed| {
        let mut crowd = open(link, seed);
        evacuate(&mut crowd, 300.0, |_, _| {});
        assert_eq!(measure(&crowd, "crossed"), crowd.settings.count as f64);
        measure(&crowd, "mean_flow")
    }))
}

/// The mean speed on an endless stretch from the 20th second to the 50th. As in the experiments, a
/// speed is the distance between two places about 0.6 s apart.
pub(super) fn lap_speed(link: &str, seeds: u64) -> f64 {
    mean((1..=seeds).map(|seed| {
        let (mut crowd, mut speeds) = (open(link, seed), Vec::new());
        run_for(&mut crowd, 20.0);
        assert_eq!(count(&crowd, PedestrianState::Outside), 0);
        let period = Vec2::X * crowd.environment.level.scenario.period.unwrap().length;
        for _ in 0..50 {
            let before = crowd.people.all.clone();
            run_for(&mut crowd, 0.6);
            for (was, now) in before.iter().zip(&crowd.people.all) {
                let ways = [-1.0, 0.0, 1.0].map(|laps| was.place.distance(now.place + period * laps));
                speeds.push(f64::from(ways.into_iter().fold(f32::MAX, f32::min)) / 0.6);
            }
        }
        mean(speeds)
    }))
}

#[test]
fn one_person_walks_40_m_in_the_expected_time() {
    let link =
        "preset=bottleneck&plan=corridor&width=40&depth=2&count=1&opposing=0&speed=1.33&speed_spread=0";
    let time = time_to_leave(link, 1);
    report("one person, a corridor of 40 x 2 m, 1.33 m/s", link, "26 to 34 s", &format!("{time:.1}"));
    assert!((26.0..34.0).contains(&time));
}

#[test]
fn stairs_are_taken_at_the_set_speeds() {
    let link = |down| format!("preset=bottleneck&plan=stairs&count=1&speed_spread=0&opposing={down}");
    let speeds = [0, 1].map(|down| {
        let mut steps = 0.0;
        evacuate(&mut open(&link(down), 1), 60.0, |_, now| {
            steps += f64::from((4.0..14.0).contains(&now.place.x))
        });
        10.0 / (steps / 20.0)
    });
    report("10 m of stairs, up and (`opposing=1`) down", &link(0), "0.60, 0.70 m/s", &list(&speeds, 2));
    assert!((speeds[0] - 0.6).abs() < 0.04 && (speeds[1] - 0.7).abs() < 0.04);
}

#[test]
fn speed_on_stairs_falls_with_density() {
    let link = |count| format!("preset=corridor&plan=endless-stairs&count={count}");
    let speeds = [10, 20, 30, 50].map(|count| lap_speed(&link(count), 3));
    report(
        "speed up stairs at 0.5, 1.0, 1.5, 2.5 people/m² (`count` 10, 20, 30, 50), 3 seeds",
        &link(30),
        "falls",
        &list(&speeds, 2),
    );
    assert!(speeds.windows(2).all(|pair| pair[1] < pair[0]));
}

#[test]
fn each_starts_at_their_own_time() {
    let link = "preset=bottleneck&plan=room&count=10&delay=100";
    let mut crowd = open(link, 1);
    let (starts, mut times) = (crowd.people.all.clone(), [f32::NAN; 10]);
    while !crowd.is_finished() {
        run_for(&mut crowd, 0.05);
        for (id, time) in times.iter_mut().enumerate().filter(|(_, time)| time.is_nan()) {
            if crowd.people.all[id].place != starts[id].place {
                *time = crowd.time();
            }
        }
    }
    let errors: Vec<f32> =
        times.iter().zip(crowd.people.params.iter()).map(|(time, one)| (time - one.delay).abs()).collect();
    let worst = errors.iter().copied().fold(0.0, f32::max);
    report(
        "10 people with delays of up to 100 s",
        link,
        "each starts within 0.5 s of their time",
        &format!("within {worst:.2} s"),
    );
    assert!(errors.iter().all(|&error| error < 0.5) && times.iter().any(|&time| time > 50.0));
}

#[test]
fn nobody_cuts_the_corner() {
    let link = "preset=bottleneck&plan=corner&count=20";
    let (mut crowd, mut nearest) = (open(link, 1), f32::MAX);
    let solids = Solids::of(&crowd);
    evacuate(&mut crowd, 60.0, |was, now| {
        solids.check(was, now);
        nearest = nearest.min((now.place - 11.0).max(Vec2::ZERO).length());
    });
    report(
        "20 people round a 2 m corner",
        link,
        "nobody crosses a wall",
        &format!("no middle within {nearest:.2} m of the inner walls"),
    );
    assert!(nearest > 0.16);
}

#[test]
fn free_speeds_follow_the_set_distribution() {
    // Spread over a wide floor, so that nobody is in another's way.
    let link = "preset=bottleneck&plan=corridor&width=100&depth=100&count=1000&opposing=0&delay=300";
    let (mut crowd, mut speeds) = (open(link, 1), Vec::new());
    while speeds.len() < 500 {
        let passes = |was: &Pedestrian, now: &Pedestrian| was.walked < 20.0 && now.walked >= 20.0;
        watch_step(&mut crowd, |was, now| {
            speeds.extend(passes(was, now).then(|| f64::from(now.velocity.length())))
        });
    }
    let average = mean(speeds.iter().copied());
    let spread = mean(speeds.iter().map(|speed| (speed - average) * (speed - average))).sqrt();
    report(
        "the speeds of 500 people who walk freely",
        link,
        "1.34 ± 0.26 m/s",
        &format!("{average:.2} ± {spread:.2}"),
    );
    assert!((average - 1.34).abs() < 0.05 && (spread - 0.26).abs() < 0.03);
}

#[test]
fn three_storeys_empty_and_do_not_disturb_each_other() {
    let time = time_to_leave("preset=storeys", 1);
    let walk = |count: usize| {
        let mut crowd = crowd(&format!("plan=storeys&count={count}&spacing=0.25"), 1);
        // The second stands one storey under the first, and just ahead.
        [[18.0, 6.4, 8.2], [17.5, 3.2, 8.2]]
            .into_iter()
            .take(count)
            .enumerate()
            .for_each(|(id, point)| put(&mut crowd, id, point));
        run_for(&mut crowd, 2.0);
        crowd.people.all[0].place
    };
    assert_eq!(walk(1), walk(2));
    let measured = format!("all 400 in {time:.0} s; a walk is the same with someone underneath");
    report(
        "three storeys joined by stairs",
        "preset=storeys",
        "all get out; floors do not disturb each other",
        &measured,
    );
}

#[test]
fn half_the_exits_take_twice_as_long() {
    let [four, two] = ["preset=full-hall", "preset=full-hall&exits=2"].map(|link| time_to_leave(link, 1));
    let measured = format!("{four:.0} s and {two:.0} s: {:.2}", two / four);
    report(
        "1,000 people, four exits and (`exits=2`) two",
        "preset=full-hall",
        "a ratio of 1.5 to 2.5",
        &measured,
    );
    assert!((1.5..2.5).contains(&(two / four)));
}

#[test]
fn each_uses_their_own_exit() {
    let link = "preset=bottleneck&plan=assigned&count=48";
    let mut crowd = open(link, 1);
    let upper: Vec<bool> = crowd.people.all.iter().map(|person| person.place.y < 6.5).collect();
    evacuate(&mut crowd, 120.0, |_, _| {});
    let right = crowd
        .people
        .all
        .iter()
        .zip(upper)
        .filter(|(person, is_upper)| (person.place.x > 27.0) == *is_upper)
        .count();
    report("assigned exits", link, "each uses their own", &format!("{right} of 48"));
    assert_eq!(right, 48);
}

#[test]
fn some_take_the_far_exit_when_the_near_one_is_crowded() {
    let [(far, time), (far_if_blind, time_if_blind)] = ["preset=two-exits", "preset=two-exits&crowd_cost=0"]
        .map(|link| {
            let mut crowd = open(link, 1);
            let time = evacuate(&mut crowd, 300.0, |_, _| {});
            (crowd.people.all.iter().filter(|person| person.place.x > 16.0).count(), time)
        });
    let measured =
        format!("{far} of 220, in {time:.0} s; with `crowd_cost=0`, {far_if_blind}, in {time_if_blind:.0} s");
    report(
        "a near exit that is crowded, and a far one",
        "preset=two-exits",
        "some take the far one",
        &measured,
    );
    assert!((20..110).contains(&far) && far_if_blind == 0 && time < time_if_blind);
}

#[test]
fn the_queue_forms_at_the_first_of_two_bottlenecks() {
    let link = "preset=bottleneck&plan=two-gates&count=150";
    let (mut crowd, mut most) = (open(link, 1), [0; 2]);
    while !crowd.is_finished() {
        assert!(crowd.time() < 300.0);
        run_for(&mut crowd, 1.0);
        for (most, x) in most.iter_mut().zip([10.5, 25.5]) {
            let waits = |(_, one): &(usize, &Pedestrian)| {
                one.place.x < x && one.place.distance(Vec2::new(x, 5.5)) < 3.0
            };
            *most = crowd.people.on_floor().filter(waits).count().max(*most);
        }
    }
    let measured = format!("at most {} and {} people within 3 m before them", most[0], most[1]);
    report("two bottlenecks in a row", link, "the queue forms at the first", &measured);
    assert!(most[0] > 3 * most[1]);
}

#[test]
fn counterflow_ends_and_takes_longer_against_more() {
    let link = |against: u32| {
        format!(
            "preset=counterflow&count={}&opposing={:.4}",
            100 + against,
            against as f32 / (100 + against) as f32
        )
    };
    let times = [0, 10, 50, 100].map(|against| mean((1..=2).map(|seed| time_to_leave(&link(against), seed))));
    report(
        "counterflow: 100 people against 0, 10, 50, 100, 2 seeds",
        &link(50),
        "always ends; time rises",
        &format!("{} s", list(&times, 0)),
    );
    assert!(times.is_sorted());
}

#[test]
fn people_turn_to_another_exit_when_theirs_closes() {
    let (mut crowd, mut late) = (open("preset=closing-exit", 1), 0);
    run_for(&mut crowd, 15.05);
    let (inside, before) =
        (crowd.people.on_floor().filter(|(_, one)| one.place.y > 3.4).count(), measure(&crowd, "crossed"));
    evacuate(&mut crowd, 200.0, |was, now| {
        late += usize::from(was.place.y > 3.4 && now.place.y <= 3.4 && now.place.x < 16.0)
    });
    let far = measure(&crowd, "crossed");
    let measured = format!("of the {inside} still inside, {far} left by the far exit");
    report("an exit closes after 15 s", "preset=closing-exit", "people turn to another", &measured);
    assert_eq!((late, before, far), (0, 0.0, inside as f64));
}
