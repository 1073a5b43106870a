//! Tracks of animals: read in every form, measured by the flock's code, and written by the flock.

#[path = "../common/mod.rs"]
mod common;
mod reading;
mod statistics;

use common::{data, fixture, flurry, open, scratch};
use flurry::{Asset, FileError, Notice, Run, Share};
use serde_json::Value;
use std::sync::Arc;

fn read(files: &[(&str, &[u8])]) -> Result<Arc<Asset>, FileError> {
    let files = files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect();
    Ok(Asset::open(files)?.asset.unwrap())
}

#[track_caller]
fn play(table: &str, pairs: &str) -> Run {
    let asset = read(&[("a.csv", table.as_bytes())]).unwrap();
    let (run, notices) = Run::open(&format!("scene=flock&model=tracks&seed=1&{pairs}"), Some(asset));
    assert_eq!(notices, []);
    run
}

#[track_caller]
fn output(arguments: &[&str]) -> String {
    let outcome = flurry(arguments);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    outcome.out
}

/// The numbers below a header. An empty cell is NaN.
fn rows(csv: &str) -> Vec<Vec<f64>> {
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap_or(f64::NAN)).collect();
    csv.lines().skip(1).map(row).collect()
}

fn means(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(&[&["measure", "--json"], arguments].concat())).unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn the_fish_have_their_known_polarity() {
    let measured = means(&[data("tracks/fish.npy").to_str().unwrap()]);
    assert_eq!(measured["frames"], 300);
    assert!((measured["metrics"]["polarity"].as_f64().unwrap() - 0.679).abs() < 0.0005, "{measured}");
}

#[test]
#[ignore = "needs the public data"]
fn the_mosquitoes_measure_as_by_brute_force() {
    let path = data("tracks/mosquitoes.csv");
    let file = rows(&std::fs::read_to_string(&path).unwrap().replace(';', ","));
    let measured =
        rows(&output(&["measure", path.to_str().unwrap(), "--metrics", "polarity,nearest_neighbour"]));
    assert_eq!(measured.iter().map(|row| row[2]).fold(0.0, f64::max), 14.0);
    assert_eq!(measured.iter().map(|row| row[2]).sum::<f64>(), file.len() as f64);
    // Each track has 50 places a second, by a clock of its own.
    assert!((measured.len() as f64 / 50.0 - 79.3).abs() < 0.1);
    for [frame, next] in measured.array_windows().step_by(37).filter(|[frame, _]| frame[2] > 1.0) {
        let seen: Vec<_> = file.iter().filter(|row| (frame[1]..next[1]).contains(&row[2])).collect();
        let vector = |row: &[f64], first: usize| glam::DVec3::from_slice(&row[first..]);
        let heading: glam::DVec3 = seen.iter().map(|row| vector(row, 6).normalize()).sum();
        let nearest = seen.iter().map(|own| {
            let others = seen.iter().filter(|other| other[0] != own[0]);
            others.map(|other| vector(own, 3).distance(vector(other, 3))).fold(f64::MAX, f64::min)
        });
        assert!((heading.length() / frame[2] - frame[3]).abs() < 1e-5, "{frame:?}");
        assert!((nearest.sum::<f64>() / frame[2] - frame[4]).abs() < 1e-5, "{frame:?}");
    }
}

#[test]
fn a_flock_s_own_tracks_read_back_with_the_same_metrics() {
    const ANY_WORLD: &str = "polarity,milling,nearest_neighbour,span,correlation_length";
    const ALL: &str =
        "polarity,area,order,milling,groups,safety,nearest_neighbour,neighbours,correlation_length";
    for (index, (pairs, every, names, tells_link)) in [
        ("preset=classic", "7", ALL, false),
        ("preset=vicsek&count=300", "10", ANY_WORLD, false),
        ("preset=classic&edges=walls", "5", ALL, false),
        ("preset=murmuration&count=200", "20", ANY_WORLD, false),
        ("preset=starlings&count=200", "60", "polarity,nearest_neighbour,elongation,anisotropy", false),
        ("preset=hunt&count=80", "120", ALL, true),
        ("preset=fish-and-sharks&count=60", "30", ANY_WORLD, true),
    ]
    .into_iter()
    .enumerate()
    {
        let (link, file) =
            (&format!("scene=flock&seed=1&{pairs}"), &scratch(&format!("own-{index}.csv"), ""));
        let ran = output(&[
            "run",
            link,
            "--steps",
            "240",
            "--every",
            every,
            "--metrics",
            names,
            "--trajectories",
            file,
        ]);
        let again =
            output(&["measure", file, "--metrics", names, "--link", if tells_link { link } else { "" }]);
        let (ran, again) = (rows(&ran), rows(&again));
        assert_eq!(ran.len(), again.len(), "{pairs}");
        for (ran, again) in ran.iter().zip(again) {
            assert_eq!(ran[1], again[1], "{pairs}");
            for (a, b) in ran[2..].iter().zip(&again[3..]) {
                assert!((a - b).abs() <= 1e-4 * a.abs().max(1.0), "{pairs}\n{ran:?}\n{again:?}");
            }
        }
    }
}

#[test]
fn without_every_a_flock_writes_each_step() {
    let file = &scratch("each-step.csv", "");
    output(&["run", "seed=1&count=3&predators=1", "--steps", "4", "--json", "--trajectories", file]);
    let text = std::fs::read_to_string(file).unwrap();
    assert_eq!(text.lines().next(), Some("time,id,species,x,y,z,vx,vy,vz"));
    assert_eq!((text.matches(",boid,").count(), text.matches(",predator,").count()), (15, 5));
}

#[test]
fn the_released_format_is_measured_without_its_predator() {
    let measured = rows(&output(&["measure", &fixture("tracks-v1.csv"), "--metrics", "polarity,span"]));
    let expected = [[0.0, 0.0, 3.0, 0.9f64.sqrt(), 2.0], [1.0, 0.5, 3.0, 1.0, 0.5f64.sqrt()]];
    assert_eq!(measured.len(), 2);
    assert!(
        measured.concat().iter().zip(expected.concat()).all(|(a, b)| (a - b).abs() < 1e-6),
        "{measured:?}"
    );
}

const WITH_A_GAP: &str = "frame,id,x,y\n0,a,0,0\n1,a,1,0\n5,b,3,3\n6,b,3,4\n";

#[test]
fn a_run_plays_through_frames_with_nobody_in_them_and_ends_at_the_last() {
    let mut run = play(WITH_A_GAP, "frame_rate=4");
    let story = (0..8).map(|_| (run.measure(&["polarity"])[0].is_some(), run.is_finished(), run.step(1)));
    let (seen, ended): (Vec<_>, Vec<_>) =
        story.map(|(seen, ended, ())| (u8::from(seen), u8::from(ended))).unzip();
    assert_eq!((seen, ended), (vec![1, 1, 0, 0, 0, 1, 1, 1], vec![0, 0, 0, 0, 0, 0, 1, 1]));
    assert_eq!(run.time_step(), 0.25);
}

#[test]
fn tracks_travel_in_a_run_file_and_a_link_only_names_them() {
    let mut run = play(WITH_A_GAP, "track_scale=2");
    run.step(5);
    let saved = Asset::open(vec![("a.flurry".into(), run.run_file(Share::Replay).into())]).unwrap();
    let (mut again, notices) = Run::open(&saved.link.unwrap(), saved.asset);
    again.step(5);
    assert_eq!((again.hash(), notices), (run.hash(), vec![]));
    assert_eq!(Run::open(&run.link(Share::Settings), None).1, [Notice::MissingTracks]);
    assert!(open("model=tracks").is_finished());
}

#[test]
fn a_scene_takes_only_its_own_kind_of_file_and_a_flock_keeps_its_marks() {
    let tracks = read(&[("a.csv", WITH_A_GAP.as_bytes())]).unwrap();
    let map = read(&[("a.map", b"type octile\nheight 1\nwidth 2\nmap\n..\n")]).unwrap();
    assert!(!open("scene=crowd&count=1").use_map(tracks.clone()) && !open("count=1").use_map(map));
    let link = play(WITH_A_GAP, "").link(Share::Settings);
    let forged = format!("scene=crowd&count=1&plan=map&map={}", link.split_once("tracks=").unwrap().1);
    assert_eq!(Run::open(&forged, Some(tracks.clone())).1, [Notice::MissingMap]);

    let mut run = open("preset=obstacles&seed=1&count=5");
    let before = run.link(Share::Settings);
    assert!(run.use_map(tracks));
    assert_eq!(run.set("model", "reynolds"), None);
    assert_eq!(run.link(Share::Settings), before);
}

#[test]
fn the_commands_name_what_is_wrong() {
    let (unclear, clear) =
        (&scratch("unclear.csv", "a,b,c,d\n1,0,0,0\n1,1,2,0\n"), &fixture("tracks-v1.csv"));
    for (arguments, cause) in [
        (&["measure", unclear][..], "unclear which columns hold id, time, x, y"),
        (&["measure", unclear, "--columns", "id=e"], "no column “e”"),
        (&["measure", clear, "--metrics", "beauty"], "no metric “beauty”"),
        (&["measure", clear, "--link", "scene=snow&count=1"], "must be a flock's"),
        (&["measure", clear, "--correlation", "no/such/folder.csv"], "cannot write"),
        (&["measure", "no-such.csv"], "cannot read"),
        (&["run", "scene=crowd", "--steps", "1", "--map", clear], "flurry measure"),
        (&["run", "scene=snow&count=1", "--steps", "1", "--neighbour-map", unclear], "scene=flock"),
        (&["bake", clear], "flurry measure"),
    ] {
        let outcome = flurry(arguments);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{arguments:?}: {}", outcome.err);
    }
    assert_eq!(means(&[unclear, "--columns", "id=a,frame=2,x=c,y=d"])["metrics"]["polarity"], 1);
}
