//! A run depends on its link alone: not on slicing, measuring, or whether it is live or replayed.

mod common;

use common::{open, seeded};
use flurry::{Applies, Kind, Notice, Run, SCENES, Share, Value};
use proptest::prelude::*;

/// Every preset, with few enough agents to be quick.
fn small_presets() -> Vec<String> {
    let links = SCENES.map(|scene| {
        scene
            .presets
            .iter()
            .map(|preset| format!("scene={}&preset={}&seed=5&count=61", scene.name, preset.name))
    });
    links.into_iter().flatten().collect()
}

fn all_metrics(run: &Run) -> Vec<Option<f64>> {
    run.measure(&run.info().metrics.iter().map(|metric| metric.name).collect::<Vec<_>>())
}

#[test]
fn slicing_and_measuring_never_change_a_run() {
    for link in small_presets() {
        let mut whole = open(&link);
        let (mut sliced, start) = (whole.clone(), whole.hash());
        whole.step(20);
        let mut calls = 0;
        while sliced.steps() < 20 {
            calls += 1;
            if sliced.advance(20 - sliced.steps(), 1 + calls % 700) > 0 {
                all_metrics(&sliced);
            }
        }
        assert!(calls > 20, "{link} was never sliced");
        assert_eq!(sliced.hash(), whole.hash(), "{link}");
        assert_ne!(start, whole.hash(), "{link}");
    }
}

#[test]
fn a_step_in_progress_cannot_be_seen() {
    for scene in SCENES {
        let mut run = open(&format!("scene={}&count=300", scene.name));
        run.step(3);
        let before = run.hash();
        while run.advance(1, 500) == 0 {
            assert_eq!(run.hash(), before);
        }
    }
}

#[test]
fn the_heaviest_flock_gives_control_back_and_takes_a_change_at_once() {
    let mut run =
        open("scene=flock&count=2000000&width=2000&height=2000&vision_radius=100&cohesion_radius=100");
    assert_eq!((0..200).map(|_| run.advance(1, 1_000_000)).sum::<u64>(), 0);
    run.set("vision_radius", "0.5");
    assert_eq!(run.advance(1, 1_000_000_000), 1);
}

#[test]
fn seeds_differ_and_a_restart_repeats() {
    for scene in SCENES {
        let mut run = open(&format!("scene={}&count=50&seed=1", scene.name));
        assert_ne!(open(&format!("scene={}&count=50&seed=2", scene.name)).hash(), run.hash());
        run.step(10);
        let first = run.hash();
        run.restart();
        run.step(10);
        assert_eq!(run.hash(), first);
    }
}

#[test]
fn a_change_before_the_first_step_is_a_setting() {
    let mut run = open("scene=flock&seed=1");
    run.set("speed", "12");
    assert_eq!(run.link(Share::Replay), run.link(Share::Settings));
    assert_eq!(run.hash(), open("scene=flock&seed=1&speed=12").hash());
}

#[test]
fn a_pointer_pressed_before_the_first_step_acts_and_replays() {
    for (scene, mark) in [("flock", "lure 20 20 0 30 2"), ("snow", "stir 6 6 6 3 0 0")] {
        let mut untouched = open(&format!("scene={scene}&seed=1&count=2000"));
        let mut run = untouched.clone();
        assert_eq!(run.act(&format!("place 9 {mark}")), None);
        let mut replay = open(&run.link(Share::Replay));
        assert_eq!(run.link(Share::Settings), untouched.link(Share::Settings));
        [&mut untouched, &mut run, &mut replay].into_iter().for_each(|run| run.step(5));
        assert!(run.hash() != untouched.hash() && run.hash() == replay.hash(), "{scene}");
    }
}

#[test]
fn the_two_kinds_of_link_differ_once_something_has_changed() {
    let mut run = open("scene=flock&seed=1");
    run.step(10);
    run.set("cohesion", "4");
    assert!(run.link(Share::Settings).ends_with("seed=1&cohesion=4"));
    let mut replay = open(&run.link(Share::Replay));
    replay.step(9);
    assert_eq!(replay.get("cohesion"), Some(Value::Number(1.0)));
    replay.step(1);
    assert_eq!(replay.get("cohesion"), Some(Value::Number(4.0)));

    replay.restart();
    assert_eq!(
        replay.link(Share::Replay),
        run.link(Share::Replay),
        "a replay that was only watched plays again"
    );
    run.restart();
    assert_eq!(
        run.link(Share::Replay),
        run.link(Share::Settings),
        "the maker's restart keeps the new settings"
    );
}

#[test]
fn a_replay_knows_its_end_and_says_if_it_went_another_way() {
    for scene in SCENES {
        let mut made = open(&format!("scene={}&seed=1&count=20", scene.name));
        made.step(30);
        let (link, check) = (made.link(Share::Replay), format!("&check=30-{}", &made.hash()[..8]));
        assert!(link.ends_with(&check) && !made.link(Share::Settings).contains("check"), "{link}");

        let altered = link.replace("seed=1", "seed=2");
        for (link, expected) in [
            (&link, None),
            (&altered, Some(Notice::Diverged { step: 30 })),
            (&altered.replace(&check, ""), None),
        ] {
            let mut replay = open(link);
            replay.step(29);
            assert_eq!(replay.divergence(), None);
            replay.step(9);
            assert_eq!(replay.divergence(), expected, "{link}");
        }

        // Whoever changes a replay has a run of their own, which the check says nothing of.
        let mut changed = open(&link);
        changed.step(5);
        assert_eq!((changed.replay_end(), changed.link(Share::Replay)), (Some(30), link.clone()));
        let live =
            scene.params.iter().find(|param| param.applies == Applies::Live && param.kind == Kind::Number);
        changed.set(live.unwrap().name, &live.unwrap().max.to_string());
        changed.step(40);
        assert_eq!((changed.replay_end(), changed.divergence()), (None, None));
        assert_eq!(Run::open(&link[..link.len() - 1], None).1, [Notice::Damaged { name: "check" }]);
    }
}

/// Birds that turn at a rate which a slider sets, and count their steps in `memory`.
fn program(start: f64, memory: &str) -> String {
    format!(
        "# Été, 100% \"Mine\" & yours\nturn = slider({start}, 0, 5)\n\n@species(count=12)\ndef fish(me):\n    \
         me.{memory} += 1\n    steer(left(me.forward) * turn * me.{memory} / 50)\n    \
         measure(\"turn\", turn)\n    measure(\"steps\", me.{memory})\n"
    )
}

#[test]
fn a_program_and_its_sliders_travel_in_links_and_replay() {
    let mut live = open("scene=flock&seed=1");
    assert_eq!(live.set("program", &program(1.0, "a")), None);
    assert_eq!(
        (live.get("model"), live.params().last().unwrap().name),
        (Some(Value::Choice("program")), "my_turn")
    );
    live.step(5);
    assert_eq!(live.set("my_turn", "3"), None);
    live.step(5);
    assert_eq!(live.measure(&["my_turn", "my_steps", "count_fish"]), [3.0, 10.0, 12.0].map(Some));
    let settings = open(&live.link(Share::Settings).to_uppercase());
    assert_eq!(
        (settings.attachment("program"), settings.get("my_turn")),
        (Some(&*program(1.0, "a")), Some(Value::Number(3.0)))
    );

    // A fault changes nothing. A slider keeps its value until its start is rewritten.
    assert!(matches!(live.set("program", "x = 1\ndef"), Some(Notice::BadText { line: 2, .. })));
    for (start, memory, value) in [(1.0, "b", 3.0), (1.0, "a", 3.0), (2.0, "a", 2.0)] {
        assert_eq!(live.set("program", &program(start, memory)), None);
        assert_eq!((live.steps(), live.get("my_turn")), (10, Some(Value::Number(value))));
    }
    live.step(5);
    assert_eq!(live.measure(&["my_steps"]), [Some(15.0)], "a program that took no step cost no memory");
    let mut replay = open(&live.link(Share::Replay));
    replay.step(15);
    assert_eq!((replay.hash(), replay.attachment("program")), (live.hash(), live.attachment("program")));
}

#[test]
fn the_lab_sweeps_and_tunes_a_program_s_slider() {
    let mut run = open("scene=flock&seed=1");
    run.set("program", &program(1.0, "a"));
    let done = |pairs: &str| {
        let link = format!("{pairs}&lab_seeds=1&lab_steps=3&{}", run.link(Share::Settings));
        let (mut experiment, notices) = flurry::Experiment::open(&link, &[]);
        assert_eq!((notices, experiment.run(1, None, |_| true)), (vec![], Ok(())));
        experiment
    };
    let sweep = done("lab=sweep&lab_vary=my_turn:0:4:3&lab_measure=my_turn,count_fish");
    assert_eq!(sweep.table(), ["my_turn,seed,my_turn,count_fish", "0,1,0,12", "2,1,2,12", "4,1,4,12"]);
    let best = done("lab=tune&lab_vary=my_turn&lab_aim=my_turn:3.5&lab_unseen_seeds=2").result().unwrap();
    assert!(
        matches!(open(&best).get("my_turn"), Some(Value::Number(turn)) if (turn - 3.5).abs() < 0.05),
        "{best}"
    );
}

#[test]
fn a_full_recording_says_so_once_and_its_link_still_opens() {
    let mut run = open("scene=flock&seed=1&count=1&width=5&height=5");
    let mut notices = Vec::new();
    for change in 0..40_000 {
        run.step(1);
        notices.extend(run.set("cohesion", &format!("{}", 1.0 + f64::from(change) / 7001.0)));
    }
    assert!(matches!(notices[..], [Notice::RecordingFull { .. }]), "{notices:?}");
    assert_eq!(run.get("cohesion"), Some(Value::Number(1.0 + 39_999.0 / 7001.0)));
    assert_eq!(open(&run.link(Share::Replay)).replay_end(), None);
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Changes come at any moment, in the middle of a step too, and often at the ends of their ranges.
    #[test]
    fn a_replay_equals_the_live_run_and_stays_finite(
        link in prop::sample::select(small_presets()),
        changes in prop::collection::vec((0..200usize, -0.3..1.3f64, 0..30_000u64), 1..25),
    ) {
        let mut live = open(&link);
        live.step(1);
        let params: Vec<_> = live.info().params.iter().filter(|param| param.applies != Applies::Restart).collect();
        for (row, share, work) in changes {
            live.advance(3, work);
            let param = params[row % params.len()];
            let value = param.min + (param.max - param.min) * share.clamp(0.0, 1.0);
            let value = param.value(if param.kind == Kind::Number { value.min(param.max) } else { value.round() });
            prop_assert_eq!(live.set(param.name, &value.to_string()), None);
            if row % 7 == 0 && live.info().name != "snow" {
                live.act(&format!("place 0 target {} 3.333 0", share * 9.0));
            }
        }
        live.step(5);
        let mut replay = open(&live.link(Share::Replay));
        replay.step(live.steps());
        prop_assert_eq!(replay.hash(), live.hash());
        prop_assert_eq!((replay.replay_end(), replay.divergence()), (Some(live.steps()), None));
        prop_assert!(all_metrics(&live).into_iter().flatten().all(f64::is_finite));
    }
}
