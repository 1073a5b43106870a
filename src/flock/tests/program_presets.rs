//! Each preset that is a program shows what it is named for.

use super::*;
use crate::{Run, Share};

pub(super) fn open(pairs: &str) -> Run {
    let (run, notices) = Run::open(&format!("scene=flock&seed=1&preset={pairs}"), None);
    assert_eq!(notices, []);
    run
}

/// Each metric, once a second.
pub(super) fn series<const N: usize>(pairs: &str, seconds: usize, names: [&str; N]) -> [Vec<f64>; N] {
    let (mut run, mut all) = (open(pairs), names.map(|_| Vec::new()));
    for _ in 0..seconds {
        run.step(run.time_step().recip().round() as u64);
        all.iter_mut().zip(run.measure(&names)).for_each(|(own, value)| own.push(value.unwrap()));
    }
    all
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub(super) fn peak(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}

#[test]
fn every_line_that_the_start_offers_works() {
    let mut run = open("program-start");
    let is_code = |line: &str| line.contains("steer(") || line.contains("for other");
    let lines = run.attachment("program").unwrap().lines();
    let tried = Vec::from_iter(lines.map(|line| line.replacen("# ", "", is_code(line).into())));
    assert_eq!(run.set("program", &tried.join("\n")), None);
    run.step(5);
    let mut idle = open("program-start");
    idle.step(5);
    assert_ne!(run.hash(), idle.hash());
}

#[test]
fn fish_school_and_fear_keeps_them_from_the_sharks() {
    let [danger, polarity] = series("fish-and-sharks", 20, ["my_in_danger", "polarity"]);
    let [fearless] = series("fish-and-sharks&my_fear=0", 20, ["my_in_danger"]);
    assert!(
        peak(&polarity) > 0.7 && mean(&fearless) > 3.0 * mean(&danger),
        "{polarity:?} {fearless:?} {danger:?}"
    );
}

#[test]
fn the_dog_brings_the_sheep_home() {
    let [home] = series("sheepdog", 70, ["my_home"]);
    assert!(home[5] == 0.0 && mean(&home[60..]) > 0.8, "{home:?}");
}

#[test]
fn an_illness_sweeps_through_unless_people_stay_home_or_are_vaccinated() {
    let [ill, immune] = series("illness", 45, ["count_ill", "count_immune"]);
    assert!(peak(&ill) > 120.0 && ill[44] < 10.0 && immune[44] > 350.0, "{ill:?}");
    for (remedy, share) in [("my_stay_home=0.6", 0.7), ("my_vaccinated=0.8", 0.1)] {
        let [fewer] = series(&format!("illness&{remedy}"), 30, ["count_ill"]);
        assert!(peak(&fewer) < share * peak(&ill), "{remedy}: {fewer:?}");
    }
}

#[test]
fn sharks_rise_and_fall_after_the_fish() {
    let [fish, sharks] = series("predators-and-prey", 90, ["count_fish", "count_sharks"]);
    let peaks = |counts: &[f64]| {
        Vec::from_iter((4..84).filter(|&at| {
            counts[at] == peak(&counts[at - 4..at + 7]) && counts[at] > 1.2 * mean(&counts[at - 4..at + 7])
        }))
    };
    let (first, second) = (peaks(&fish), peaks(&sharks));
    let followed = first.iter().filter(|&&at| second.iter().any(|later| (at + 2..at + 11).contains(later)));
    assert!(
        followed.count() >= 2 && peak(&fish) > 3.0 * fish.iter().copied().fold(f64::MAX, f64::min),
        "{fish:?} {sharks:?}"
    );
}

#[test]
fn flocking_evolves_only_where_a_crowd_confuses_the_hawks() {
    let [company, polarity] = series("evolution", 80, ["my_company", "polarity"]);
    let [alone] = series("evolution&my_confusion=0", 80, ["my_company"]);
    assert!(company[0] < 0.15 && company[79] > 0.35 && peak(&alone) < 0.22, "{company:?} {alone:?}");
    assert!(mean(&polarity[60..]) > 2.0 * mean(&polarity[..20]), "{polarity:?}");
}

#[test]
fn a_game_lasts_a_minute_rewards_play_and_its_replay_confirms_the_score() {
    type Player = fn(&[Vec3], Vec3) -> Vec3;
    let chase: Player =
        |birds, me| *birds.iter().min_by(|a, b| a.distance(me).total_cmp(&b.distance(me))).unwrap();
    let herd: Player = |sheep, _| {
        let pen = flat(56.0, 32.0);
        let last = *sheep.iter().max_by(|a, b| a.distance(pen).total_cmp(&b.distance(pen))).unwrap();
        last + 4.0 * (last - pen).normalize()
    };
    let result = |run: &Run| (run.is_finished(), run.steps(), run.measure(&["my_score", "my_time_left"]));
    for (game, player, good) in [("be-the-falcon", chase, 15.0), ("pen-the-sheep", herd, 150.0)] {
        let (mut played, mut idle) = (open(game), open(game));
        for _ in 0..1800 / 5 {
            assert!(!played.is_finished());
            let boids = &played.scene_as::<Flock>().unwrap().state.boids;
            let places = Vec::from_iter((0..boids.len()).map(|slot| boids.position.get(slot)));
            let aim = player(&places[..places.len() - 1], places[places.len() - 1]);
            assert_eq!(played.act(&format!("place 9 helm {} {} 0", aim.x, aim.y)), None);
            played.step(5);
        }
        idle.step(1800);
        let [score, left] = result(&played).2[..] else { unreachable!() };
        assert!(played.is_finished() && left < Some(0.01) && score > Some(good), "{game}: {score:?}");
        assert!(result(&idle).2[0] < Some(good / 2.0), "{game}: {:?}", result(&idle));

        let mut replay = Run::open(&played.link(Share::Replay), None).0;
        while replay.steps() < 1800 {
            replay.advance(1, 5000);
        }
        assert_eq!(
            (result(&replay), replay.hash(), replay.divergence()),
            (result(&played), played.hash(), None)
        );
    }
}
