//! What the models are known for, and what each preset says of itself, over several seeds.

mod common;

use common::open;
use flock::{by_seed, means};

#[path = "common/flock.rs"]
mod flock;

/// The table of results in docs/flock.md has a row that ends with these figures.
#[track_caller]
fn assert_stated(figures: &[f64], digits: usize) {
    let cell: Vec<String> = figures.iter().map(|figure| format!("{figure:.digits$}")).collect();
    let cell = format!("| {} |", cell.join(", "));
    assert!(
        include_str!("../docs/flock.md").lines().any(|row| row.ends_with(&cell)),
        "the manual lacks {cell}"
    );
}

fn mean(seeds: &[[f64; 1]]) -> f64 {
    seeds.as_flattened().iter().sum::<f64>() / seeds.len() as f64
}

#[test]
fn vicsek_s_order_falls_with_noise_along_the_reference_curve() {
    let reference = [(0.5, 0.99), (1.0, 0.95), (2.0, 0.82), (3.0, 0.63), (4.0, 0.33), (5.0, 0.13)];
    let measured = reference.map(|(eta, expected)| {
        let [polarity] =
            means(&format!("preset=vicsek&count=100&width=5&height=5&eta={eta}"), 5, 500..1500, ["polarity"]);
        assert!((polarity - expected).abs() < 0.1, "{polarity} at eta {eta}");
        polarity
    });
    assert_stated(&measured, 2);
}

#[test]
fn couzin_s_zones_give_a_swarm_a_mill_and_parallel_flight() {
    for (width, polarity, milling) in [
        (0.0, 0.0..0.3, 0.0..0.35),
        (1.5, 0.0..0.25, 0.7..1.0),
        (4.0, 0.8..1.0, 0.0..0.2),
        (10.0, 0.95..1.0, 0.0..0.1),
    ] {
        let [p, m] = means(
            &format!("preset=couzin&orientation_width={width}"),
            5,
            1000..2000,
            ["polarity", "milling"],
        );
        assert_stated(&[p, m], 2);
        assert!(polarity.contains(&p) && milling.contains(&m), "width {width}: polarity {p}, milling {m}");
    }
}

#[test]
fn ideal_distances_align_a_flock_with_no_rule_of_alignment() {
    let groups_order = |pairs| means(pairs, 4, 600..1200, ["order"])[0];
    let (foreseeing, blind) =
        (groups_order("preset=ideal-distances"), groups_order("preset=ideal-distances&foresight=0"));
    assert_stated(&[foreseeing, blind], 2);
    assert!(foreseeing > 0.8 && blind < foreseeing - 0.3);
}

#[test]
fn accuracy_rises_with_the_informed_share() {
    let far_target = |informed: f64| {
        let accuracies = (1..=40).map(|seed| {
            let mut run = open(&format!("scene=flock&seed={seed}&count=60&width=2000&height=2000&start_spread=0.004&informed={informed}"));
            run.act("place 0 target 1900 1000 0");
            run.step(600);
            run.measure(&["accuracy"])[0].unwrap()
        });
        accuracies.sum::<f64>() / 40.0
    };
    let accuracy = [0.0, 0.05, 0.1, 0.5].map(far_target);
    assert_stated(&accuracy, 2);
    assert!(accuracy.is_sorted() && accuracy[0] < 0.5 && accuracy[3] > 0.95, "{accuracy:?}");
}

#[test]
fn a_leader_that_is_too_fast_loses_its_flock() {
    let groups = |speed: f64| {
        means(
            &format!("preset=leaders&leader_speed={speed}&width=1000&start_spread=0.01"),
            6,
            400..600,
            ["groups"],
        )
    };
    assert!(groups(3.0)[0] > groups(1.0)[0] + 0.5, "{:?} {:?}", groups(3.0), groups(1.0));
}

#[test]
fn fleeing_and_confusion_each_lower_the_catches() {
    let catches = |pairs: &str| {
        by_seed(&format!("preset=hunt&count=200&width=60&height=50&{pairs}"), 5, 3000..3010, ["catches"])
    };
    let (passive, fleeing, confusing) =
        (catches("flee=off&confusion=0"), catches("confusion=0"), catches("flee=off&confusion=1"));
    assert_stated(&[mean(&passive), mean(&fleeing), mean(&confusing)], 0);
    assert!((0..5).all(|seed| fleeing[seed] < passive[seed] && confusing[seed] < passive[seed]));
}

/// The longest wait for a catch in five minutes, in seconds.
fn longest_wait(link: &str, policy: &str) -> usize {
    let mut run = open(link);
    assert_eq!(run.set("policy", policy), None);
    let second = (1.0 / run.time_step()).round() as u64;
    let catches = [(); 300].map(|()| {
        run.step(second);
        run.measure(&["catches"])[0]
    });
    catches.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap()
}

#[test]
fn predators_that_circled_a_bird_in_revision_1_go_on_catching() {
    let spinning = format!("flurry-policy 1\n{}", "44444444444444444\n".repeat(96));
    for (link, policy) in [
        ("preset=hunt&confusion=0&count=20&seed=4", ""),
        ("preset=hunt&confusion=0&count=20&strategy=nearest&predators=3&seed=3", ""),
        ("preset=hunt&count=5&dimensions=3d&seed=4", ""),
        ("preset=hunt&count=5&predators=4&catch_radius=0.3&seed=1", ""),
        ("preset=hunt&count=5&step_rate=10&seed=2", ""),
        ("preset=prey&count=3&seed=3", &spinning),
    ] {
        let [then, now] = [1, 2].map(|revision| longest_wait(&format!("{link}&rev={revision}"), policy));
        assert!(then > 100 && now < 60, "{link}: {then} s, and now {now} s");
    }
}

#[test]
fn drones_explore_wide_then_migrate_close_and_stay_apart() {
    for seed in 1..=4 {
        let mut run = open(&format!("scene=flock&preset=drones&seed={seed}"));
        let measure = |run: &flurry::Run| {
            run.measure(&["coverage", "area", "polarity", "safety"])
                .into_iter()
                .flatten()
                .collect::<Vec<f64>>()
        };
        let (mut exploring, mut least_safe) = (measure(&run), 1.0);
        while exploring[0] < 0.8 {
            run.step(10);
            exploring = measure(&run);
            assert!(run.steps() < 3000);
        }
        let mut best_polarity = 0.0;
        for _ in 0..150 {
            run.step(10);
            (best_polarity, least_safe) =
                (f64::max(best_polarity, measure(&run)[2]), f64::min(least_safe, measure(&run)[3]));
        }
        assert!(
            exploring[2] < 0.4
                && best_polarity > 0.8
                && measure(&run)[1] < exploring[1] / 4.0
                && least_safe > 0.99
        );
    }
}

#[test]
fn searchers_find_the_hidden_exit_and_leave() {
    let escaped = ["", "&alignment_on=off&cohesion_on=off"]
        .map(|pairs| mean(&by_seed(&format!("preset=search{pairs}"), 6, 3600..3610, ["escaped"])));
    assert!(escaped.iter().all(|&out| out > 50.0));
    assert_stated(&escaped, 0);
    let mut run = open("scene=flock&preset=search&seed=1&count=5&vision_radius=100");
    run.step(3000);
    assert!(run.is_finished() && run.measure(&["polarity", "escaped"]) == [None, Some(5.0)]);
}
