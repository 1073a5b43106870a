//! The two walking models, against their equations and in each kind of meeting.

use super::*;

const HALLWAY: &str = "plan=corridor&width=16&depth=4&count=2&speed_spread=0";

/// The model as docs/walking.md states it, for one person against all the others, with no grid or lanes.
/// `me` and the routes are those that the step chose. Gives the heading and the velocity.
fn by_the_equations(id: usize, before: &[Pedestrian], after: &[Pedestrian]) -> (Vec2, Vec2) {
    let (was, me, positive) = (&before[id], &after[id], |x: f32| x.max(0.0));
    let (e, h, n, v0) = (me.route, was.heading.normalize(), me.passage.from_wall, me.desired_speed);
    let sight = (1.4 + 0.52 * was.velocity.length()).min(2.0);
    let (mut room, mut crowding, mut met, mut steering, mut push) =
        (f32::MAX, 0.0f32, 0.0f32, 0.0f32, Vec2::ZERO);
    let mut yielding = Vec2::ZERO;
    for (other, intent) in before.iter().zip(after).filter(|(other, _)| other.state.is_on_floor()) {
        let offset = other.place - was.place;
        let (d, f, q, u) =
            (offset.length(), offset.dot(h), offset.dot(h.perp()), positive(other.velocity.dot(h)));
        if d == 0.0 || d >= sight {
            continue;
        }
        crowding += positive(1.0 - d);
        steering -= 0.22 * 3.0 * positive(1.0 - d) * q / d;
        push -= offset / d * (2.4 * 3.0 * positive(0.53 - d) * positive(0.53 - d) + 8.0 * positive(0.34 - d));
        if e.dot(intent.route) < -0.25 && intent.cost_to_go < me.cost_to_go {
            yielding -= offset / d * positive(1.0 - d);
        }
        if f <= 0.0 {
            continue;
        }
        let (nearness, side) = (1.0 - d / sight, |limit: f32| if q > limit { -1.0 } else { 1.0 });
        room = room.min(if e.dot(intent.route) > 0.1 && offset.dot(h + intent.route) > 0.0 {
            f + 12.0 * positive(q.abs() - 0.168) + 0.65 * u
        } else {
            f + 12.0 * positive(q.abs() - 0.21) + 0.28
        });
        if e.dot(intent.route) < -0.25 {
            met += nearness;
            steering += nearness * (0.4 * 0.7 + side(1.4 * 0.7 * f) * 2.0 * positive(1.0 - q.abs() / 1.5));
        } else {
            steering +=
                4.2 * 0.2 * side(0.0) * nearness * positive(1.0 - q.abs() / 0.64) * positive(1.0 - u / v0);
        }
    }
    push += yielding / yielding.length().max(0.5) * 0.5 * f32::clamp(crowding - 3.6, 0.0, 1.0);
    let (s, pace) = (room - 0.264, was.pace.min((was.pace * (1.0 - 3.5 * e.dot(n) * e.dot(n))).max(0.18)));
    let speed = ((s - 0.87 * 0.6 * pace) / (0.6 + 0.65)).max(s / (2.91 * 0.6 + 0.65)).clamp(0.0, v0)
        * positive(1.0 - 0.35 * positive(crowding - 4.4) * (1.0 - met.min(1.0) / 2.0));
    let k = f32::min(crowding / 0.33, 1.0);
    let way = (e - 0.82 * k * e.dot(n) * n).normalize();
    let right = way.perp();
    let sideways = f32::clamp(steering, -0.56, 0.56) + (0.71 * met).min(0.66) * k * n.dot(right) + me.sway;
    let heading = was.heading.lerp((way + right * sideways + 1.4 * push).normalize(), 0.05 / 0.4);
    (heading, heading * speed + push + right * 0.17 * heading.dot(right) * (1.0 - speed / v0))
}

#[test]
fn the_lanes_agree_with_the_equations() {
    let mut crowd = crowd("plan=corridor&width=20&depth=8&count=400", 1);
    run_for(&mut crowd, 4.0);
    let (mut compared, mut differ) = (0, 0);
    for _ in 0..40 {
        let before = crowd.people.all.clone();
        run_for(&mut crowd, 0.05);
        for (id, now) in crowd.people.on_floor().filter(|(_, now)| (1.0..8.0).contains(&now.place.y)) {
            let (heading, velocity) = by_the_equations(id, &before, &crowd.people.all);
            // Someone at the very edge of a line can fall on either side of it.
            let agrees = heading.distance(now.heading) < 0.001 && velocity.distance(now.velocity) < 0.005;
            (compared, differ) = (compared + 1, differ + usize::from(!agrees));
        }
    }
    assert!(compared > 1000 && differ * 500 < compared, "{differ} of {compared}");
}

#[test]
fn two_people_exactly_head_on_pass_on_the_side_that_is_set() {
    for (keep_right, side) in [(0.7, 1.0), (-0.7, -1.0)] {
        let mut crowd = crowd(&format!("{HALLWAY}&sway=0&keep_right={keep_right}"), 1);
        let eastward = usize::from(crowd.people.all[0].trip);
        put(&mut crowd, eastward, [4.05, 0.0, 2.55]);
        put(&mut crowd, 1 - eastward, [14.05, 0.0, 2.55]);
        while crowd.people.all[eastward].place.x < crowd.people.all[1 - eastward].place.x {
            run_for(&mut crowd, 0.05);
            assert!(overlap(&crowd) == 0.0 && crowd.time() < 5.0);
        }
        assert!((crowd.people.all[eastward].place.y - 2.55) * side > 0.15);
    }
}

#[test]
fn two_people_head_on_pass_with_no_sway_and_no_side_to_keep() {
    for model in settings::ModelName::NAMES {
        for width in [1.0, 1.3, 4.0] {
            // Beside the wall, and in the middle.
            for z in [0.75, 0.55 + width / 2.0] {
                let mut crowd =
                    crowd(&format!("{HALLWAY}&depth={width}&sway=0&keep_right=0&model={model}"), 1);
                let eastward = usize::from(crowd.people.all[0].trip);
                put(&mut crowd, eastward, [4.05, 0.0, z]);
                put(&mut crowd, 1 - eastward, [14.05, 0.0, z]);
                evacuate(&mut crowd, 60.0, |_, _| {});
            }
        }
    }
}

#[test]
fn under_social_forces_two_crowds_get_past_each_other() {
    for seed in 1..=2 {
        let mut crowd = open("preset=counterflow&model=forces", seed);
        let solids = Solids::of(&crowd);
        evacuate(&mut crowd, 260.0, |was, now| solids.check(was, now));
    }
}

#[test]
fn a_runner_overtakes_and_a_walker_goes_round_someone_who_stands() {
    for pairs in ["runners=0.5", "delay=300"] {
        let is_mixed = |crowd: &Crowd| {
            let [first, second] = [0, 1].map(|id| crowd.people.params[id]);
            first.runs(&crowd.settings) && !second.runs(&crowd.settings) || first.delay + 30.0 < second.delay
        };
        let mut crowd = (1..)
            .map(|seed| crowd(&format!("{HALLWAY}&opposing=0&sway=0&{pairs}"), seed))
            .find(is_mixed)
            .unwrap();
        put(&mut crowd, 0, [1.55, 0.0, 2.55]);
        put(&mut crowd, 1, [3.55, 0.0, 2.55]);
        while crowd.people.all[0].state != PedestrianState::Arrived {
            run_for(&mut crowd, 0.05);
            assert!(
                overlap(&crowd) == 0.0 && crowd.people.all[1].state != PedestrianState::Arrived,
                "{pairs}"
            );
        }
    }
}

#[test]
fn two_people_who_meet_from_the_side_both_get_through() {
    let mut crowd = crowd("plan=crossing&count=2&speed_spread=0&sway=0", 1);
    let eastward = usize::from(crowd.people.all[0].trip);
    put(&mut crowd, eastward, [12.05, 0.0, 16.05]);
    put(&mut crowd, 1 - eastward, [16.05, 0.0, 12.05]);
    while !crowd.is_finished() {
        run_for(&mut crowd, 0.05);
        // They may brush shoulders.
        assert!(overlap(&crowd) < 0.1 && crowd.time() < 22.0, "{}", stragglers(&crowd));
    }
}

#[test]
fn opposing_streams_form_lanes_on_their_right() {
    let mut crowd = open("preset=lanes", 1);
    let sorted = |crowd: &Crowd| {
        mean(crowd.people.all.iter().map(|one| f64::from((one.place.y > 3.5) == (one.trip == 0))))
    };
    assert!(sorted(&crowd) < 0.65);
    run_for(&mut crowd, 90.0);
    assert!(sorted(&crowd) > 0.85, "{}", sorted(&crowd));
}

#[test]
fn people_ease_down_before_stairs_turns_and_narrows() {
    for (plan, is_just_before) in [
        ("stairs", (|place| (3.6..3.9).contains(&place.x)) as fn(Vec2) -> bool),
        ("corner", |place| place.x > 10.6 && place.y > 11.0),
        ("gate", |place| (7.9..8.15).contains(&place.y)),
    ] {
        let mut speeds = Vec::new();
        evacuate(
            &mut crowd(&format!("plan={plan}&count=1&opposing=0&speed_spread=0&sway=0"), 1),
            60.0,
            |_, now| {
                speeds.extend(is_just_before(now.place).then(|| f64::from(now.desired_speed)));
            },
        );
        assert!((0.6..1.28).contains(&mean(speeds.iter().copied())), "{plan}: {speeds:?}");
    }
}

#[test]
fn groups_stay_together() {
    let spread = |group: usize| {
        let mut crowd = crowd(&format!("plan=corridor&width=60&depth=8&count=48&group={group}"), 1);
        run_for(&mut crowd, 28.0);
        // Those with neighbouring ids who go the same way start close together in either case.
        let streams =
            [0, 1].map(|trip| crowd.people.all.iter().filter(|one| one.trip == trip).collect::<Vec<_>>());
        mean(
            streams
                .iter()
                .flat_map(|stream| stream.chunks(3))
                .map(|three| three[0].place.distance(three[2].place).into()),
        )
    };
    assert!(spread(3) < 1.8 && spread(1) > 5.0, "{} against {}", spread(3), spread(1));
}

#[test]
fn those_who_push_get_out_sooner() {
    let mut turns = [Vec::new(), Vec::new()];
    for seed in 1..=3 {
        let mut crowd = crowd("plan=room&count=120&pushers=0.25&door_width=0.8", seed);
        run_for(&mut crowd, 40.0);
        for (person, params) in crowd.people.all.iter().zip(crowd.people.params.iter()) {
            turns[usize::from(params.pushes(&crowd.settings))]
                .push(f64::from(person.state == PedestrianState::Arrived));
        }
    }
    let [polite, rude] = turns.map(mean);
    assert!(rude > polite + 0.15, "{rude} against {polite}");
}

#[test]
fn those_who_fall_lie_still_in_the_way_and_get_up() {
    for pairs in ["pushers=0.3&falls=0.05", "model=forces&runners=1&falls=0.05"] {
        let (mut falls, mut lain) = (0, 0);
        evacuate(&mut crowd(&format!("plan=room&count=100&get_up=3&{pairs}"), 1), 400.0, |was, now| {
            falls +=
                usize::from(was.state != PedestrianState::Fallen && now.state == PedestrianState::Fallen);
            lain += usize::from(now.state == PedestrianState::Fallen);
            assert!(was.down <= 0 || was.place == now.place);
        });
        assert!(falls > 0 && lain == 60 * falls, "{pairs}: {falls} falls, {lain} steps");
    }
}

#[test]
fn under_social_forces_speed_relaxes_and_a_push_is_balanced_as_the_equations_say() {
    let mut alone = crowd(&format!("{HALLWAY}&count=1&opposing=0&model=forces&sway=0"), 1);
    put(&mut alone, 0, [2.05, 0.0, 2.55]);
    run_for(&mut alone, 0.5);
    let expected = 1.34 * (1.0 - libm::expf(-0.5 / social_force::RELAXATION));
    assert!((alone.people.all[0].velocity.length() - expected).abs() < 0.01);

    // With no sway, they stop behind someone who has fallen where A·exp((l − d)/B) = m·v0/τ.
    let mut pair = crowd(&format!("{HALLWAY}&opposing=0&model=forces&sway=0"), 1);
    put(&mut pair, 0, [8.05, 0.0, 2.55]);
    put(&mut pair, 1, [9.05, 0.0, 2.55]);
    pair.people.all[1].down = 1000;
    run_for(&mut pair, 8.0);
    let expected = social_force::SHOULDERS + 0.12 + 0.08 * libm::logf(2000.0 / (80.0 * 1.34 / 0.5));
    assert!((pair.people.all[0].place.distance(pair.people.all[1].place) - expected).abs() < 0.005);
}

#[test]
fn in_a_panic_arches_make_the_door_flow_in_bursts() {
    let unevenness = |link: &str| {
        let (mut crowd, mut times) = (open(link, 1), Vec::new());
        let solids = Solids::of(&crowd);
        while times.len() < 150 {
            assert!(crowd.time() < 400.0);
            watch_step(&mut crowd, |was, now| solids.check(was, now));
            times.resize(crowd.metrics.lines.newest().unwrap().crossed as usize, f64::from(crowd.time()));
        }
        let gaps = || times.windows(2).map(|pair| pair[1] - pair[0]);
        let usual = mean(gaps());
        println!("{link}: {:.2} people/s, longest gap {:.1} s", 1.0 / usual, gaps().fold(0.0, f64::max));
        mean(gaps().map(|gap| (gap - usual) * (gap - usual))).sqrt() / usual
    };
    let (panic, calm) = (
        unevenness("preset=panic&falls=0"),
        unevenness("preset=bottleneck&plan=room&count=200&door_width=0.7"),
    );
    assert!(panic > 1.3 * calm, "{panic} against {calm}");
}

#[test]
fn the_line_and_the_heat_map_find_the_density_that_is_set() {
    let mut crowd = open("preset=corridor&count=72", 1);
    run_for(&mut crowd, 120.0);
    let [density, speed] = [0, 1].map(|part| {
        mean(
            crowd
                .metrics
                .lines
                .newest()
                .unwrap()
                .samples
                .iter()
                .map(|sample| [sample.density, sample.speed][part].into()),
        )
    });
    assert!((density - 2.0).abs() < 0.1, "{density}");
    // Flow is density times speed times width.
    assert!((measure(&crowd, "mean_flow") / (density * speed * 1.8) - 1.0).abs() < 0.06);

    let mut open_floor = crowd_on(None, "plan=drawn&count=50", "place 1 start 5 5 25 15 0", 1);
    run_for(&mut open_floor, 1.0);
    let heads: f32 =
        open_floor.density(&mut Budget::unlimited()).unwrap().iter().map(|density| density * 0.01).sum();
    assert!((heads - measure(&open_floor, "remaining") as f32).abs() < 0.5, "{heads}");
}

#[test]
fn a_change_of_model_takes_effect_at_once_and_one_that_is_taken_back_leaves_no_trace() {
    let pairs = |model| format!("plan=endless&width=8&depth=3&count=40&model={model}");
    let places = |crowd: &Crowd| crowd.people.all.iter().map(|one| one.place).collect::<Vec<_>>();
    for (own, other) in [("speed", "forces"), ("forces", "speed")] {
        let (mut whole, mut sliced) = (crowd(&pairs(own), 1), crowd(&pairs(other), 1));
        run_for(&mut whole, 2.0);
        for step in 0..40 {
            change(&mut sliced, &pairs(other), "");
            // These stop in each phase in turn.
            assert!(!sliced.advance(step, &mut Budget::new(5000 + 300 * step)));
            change(&mut sliced, &pairs(own), "");
            while !sliced.advance(step, &mut Budget::new(97)) {}
        }
        assert_eq!(places(&whole), places(&sliced), "{own}");
    }
}

#[test]
fn a_parameter_is_offered_under_just_the_models_that_it_affects() {
    for model in settings::ModelName::NAMES {
        let run = |pairs: &str| {
            let mut crowd = crowd(&format!("plan=endless&width=8&depth=3&count=40&model={model}{pairs}"), 1);
            run_for(&mut crowd, 2.0);
            crowd.people.all.iter().map(|one| one.place).collect::<Vec<_>>()
        };
        let (values, layout) = (values(&INFO, &format!("model={model}")), Layout::default());
        let offered = (INFO.usage)(&Setup::new(&INFO, &values, &layout, 1)).params;
        for name in ["time_gap", "personal_space", "keep_right", "overtaking", "sway"] {
            assert_eq!(
                run(&format!("&{name}=1")) != run(""),
                offered.contains(&name),
                "{name} under {model}"
            );
        }
    }
}
