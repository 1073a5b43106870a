//! Released links keep their settings and their runs. No command rewrites these fixtures.

mod common;

use common::{fixture, open};
use flurry::{Asset, Run, SCENES};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A line of `golden-*.jsonl`: what `flurry run LINK --steps N --json --metrics all` printed in a release.
#[derive(Deserialize)]
struct Golden {
    link: String,
    steps: u64,
    hash: String,
    /// What a person can judge. A hash alone would not say how a run has changed.
    metrics: BTreeMap<String, Option<f64>>,
    /// The fixture that was given as `--map`.
    file: Option<String>,
}

fn golden_runs() -> Vec<Golden> {
    let paths = std::fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().path());
    let texts = paths.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    let text: String = texts.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// How the run now differs, if it does.
fn departure(Golden { link, steps, hash, metrics, file }: &Golden) -> Option<String> {
    let read = |name: &String| Asset::open(vec![(name.clone(), std::fs::read(fixture(name)).unwrap())]);
    let (mut run, notices) = Run::open(link, file.as_ref().and_then(|name| read(name).unwrap().asset));
    assert_eq!(notices, [], "{link}");
    run.step(*steps);
    let names: Vec<&str> = metrics.keys().map(String::as_str).collect();
    let agree = |then: Option<f64>, now: Option<f64>| match then.zip(now) {
        Some((then, now)) => (then - now).abs() <= 1e-9 * then.abs(),
        None => then == now,
    };
    let changed = metrics.iter().zip(run.measure(&names)).filter(|&((_, &then), now)| !agree(then, now));
    let changed: Vec<_> = changed.map(|((name, then), now)| format!("{name} {then:?} is {now:?}")).collect();
    (run.hash() != *hash || !changed.is_empty())
        .then(|| format!("{link}\n  hash {hash} is {}; {}", run.hash(), changed.join(", ")))
}

fn check_scene(scene: &str) {
    let is_own = |link: &str| link.contains(&format!("scene={scene}&"));
    let runs: Vec<_> = golden_runs().into_iter().filter(|run| is_own(&run.link)).collect();
    assert!(!runs.is_empty());
    let departures: Vec<_> = runs.iter().filter_map(departure).collect();
    assert!(departures.is_empty(), "new arithmetic needs a new revision:\n{}", departures.join("\n"));

    // Each of these has a link, its hash at step 60, and every value that it then has.
    for line in std::fs::read_to_string(fixture("links-v1.txt")).unwrap().lines().filter(|line| is_own(line))
    {
        let [link, hash, values] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut run = open(link);
        run.step(60);
        for (name, value) in values.split('&').filter_map(|pair| pair.split_once('=')) {
            assert_eq!(run.get(name).unwrap().to_string(), value, "{name} in {link}");
        }
        assert_eq!(run.hash(), hash, "{link}");
    }
}

#[test]
fn released_flocks_run_as_they_did() {
    check_scene("flock");
}

#[test]
fn released_crowds_run_as_they_did() {
    check_scene("crowd");
}

#[test]
fn released_snow_falls_as_it_did() {
    check_scene("snow");
}

#[test]
fn every_preset_has_a_golden_run() {
    let runs = golden_runs();
    for scene in SCENES {
        for preset in scene.presets {
            let link = format!("scene={}&preset={}&seed=1", scene.name, preset.name);
            let [start, end] = [format!("#scene={}&", scene.name), format!("&preset={}&seed=1", preset.name)];
            let is_pinned = |run: &Golden| run.link.starts_with(&start) && run.link.ends_with(&end);
            assert!(
                runs.iter().any(is_pinned),
                "add what `flurry run '{link}' --steps N --json --metrics all` prints to the next release's golden-*.jsonl"
            );
        }
    }
}
