//! Released links keep their meaning: the same settings always, and the same run within a revision.

mod common;

use common::open;
use flurry::{Notice, Run, SCENES, Share};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/links-v1.txt");
const STEPS: u64 = 60;

/// A line of the fixture: a link, its hash after some steps, and every value that it then has.
fn describe(mut run: Run) -> String {
    let link = run.link(Share::Replay);
    run.step(STEPS);
    let values: Vec<String> = run
        .info()
        .params
        .iter()
        .map(|param| format!("{}={}", param.name, run.get(param.name).unwrap()))
        .collect();
    format!("{link} {} {}", run.hash(), values.join("&"))
}

/// Each preset, and for each scene one run with a layout and a recording.
fn todays_runs() -> Vec<Run> {
    let mut runs = Vec::new();
    for (scene, mark) in
        SCENES.into_iter().zip(["obstacle 5 5 0 9.5 9 0 1", "target 6 5 0", "stir 1 1 1 2 0 0"])
    {
        runs.extend(
            scene
                .presets
                .iter()
                .map(|preset| open(&format!("scene={}&preset={}&seed=1", scene.name, preset.name))),
        );
        let mut run = open(&format!("scene={}&seed=1&count=50", scene.name));
        assert_eq!(run.act(&format!("place 1 {mark}")), None);
        run.step(10);
        let live = scene
            .params
            .iter()
            .find(|param| param.applies == flurry::Applies::Live && param.kind == flurry::Kind::Number)
            .unwrap();
        assert_eq!(run.set(live.name, &live.max.to_string()), None);
        run.step(10);
        run.act("remove 1");
        runs.push(open(&run.link(Share::Replay)));
    }
    runs
}

#[test]
fn released_links_open_as_they_did() {
    let mut fixture = std::fs::read_to_string(FIXTURE).unwrap();
    for run in todays_runs() {
        let link = run.link(Share::Replay);
        if !fixture.lines().any(|line| line.split(' ').next() == Some(&link)) {
            assert!(
                std::env::var_os("UPDATE").is_some(),
                "{link} is not in the fixture; run this test with UPDATE=1"
            );
            fixture += &(describe(run) + "\n");
            std::fs::write(FIXTURE, &fixture).unwrap();
        }
    }
    for line in fixture.lines() {
        let [link, hash, values] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (mut run, notices) = Run::open(link, None);
        assert!(
            notices.iter().all(|notice| matches!(notice, Notice::OtherRevision { .. })),
            "{link}: {notices:?}"
        );
        run.step(STEPS);
        for (name, value) in values.split('&').filter_map(|pair| pair.split_once('=')) {
            assert_eq!(run.get(name).unwrap().to_string(), value, "{name} in {link}");
        }
        assert!(
            !notices.is_empty() || run.hash() == hash,
            "{link} now runs differently; raise the scene's revision"
        );
    }
}
