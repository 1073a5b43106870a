//! The command line, as other tools use it.

mod common;

use common::{flurry, open, scratch};
use serde_json::{Value, json};

const MAP: &str = "type octile\nheight 3\nwidth 6\nmap\n....@.\n.@@.@.\n....@.\n";

fn json(arguments: &[&str]) -> Value {
    let outcome = flurry(arguments);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    serde_json::from_str(&outcome.out).unwrap()
}

#[test]
fn the_lists_hold_the_names_that_tools_rely_on() {
    let row = |list: &str, scene: &str, name: &str| {
        json(&[list, scene, "--json"])
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["name"] == name)
            .cloned()
            .unwrap()
    };
    for (scene, most) in [("flock", 2_000_000), ("crowd", 100_000), ("snow", 2_000_000)] {
        assert_eq!(row("params", scene, "count")["max"], most);
    }
    for name in ["separation", "alignment", "cohesion"] {
        assert_eq!(row("params", "flock", name)["default"], 1.0);
    }
    for (scene, name) in
        [("flock", "classic"), ("crowd", "bottleneck"), ("crowd", "counterflow"), ("snow", "still-air")]
    {
        assert_eq!(row("presets", scene, name)["link"], format!("scene={scene}&preset={name}"));
    }
}

#[test]
fn run_prints_the_library_s_result_and_a_link_that_repeats_it() {
    let printed = json(&["run", "https://example.org/#scene=flock&count=40", "--steps", "30", "--json"]);
    let mut run = open(printed["link"].as_str().unwrap());
    run.step(30);
    assert_eq!((&printed["steps"], &printed["hash"]), (&json!(30), &json!(run.hash())));
    assert!(
        (printed["metrics"]["polarity"].as_f64().unwrap() - run.measure(&["polarity"])[0].unwrap()).abs()
            < 1e-12
    );
}

#[test]
fn every_gives_rows_at_the_start_at_each_multiple_and_at_the_end() {
    let link = "scene=crowd&preset=bottleneck&seed=1&count=5";
    let out =
        flurry(&["run", link, "--steps", "1000", "--every", "400", "--metrics", "arrived,remaining"]).out;
    assert_eq!(out, "step,time,arrived,remaining\n0,0,0,5\n400,20,5,0\n800,40,5,0\n1000,50,5,0\n");
}

#[test]
fn a_lesser_fault_is_a_warning_and_the_run_goes_on() {
    let outcome = flurry(&["run", "scene=snow&count=5&mass=heavy", "--steps", "1"]);
    assert_eq!((outcome.code, outcome.out.lines().count()), (0, 2));
    assert!(outcome.err.contains("warning: “heavy” does not suit mass"));
}

#[test]
fn a_crowd_walks_on_a_map_file() {
    let map = scratch("RUN.MAP", MAP);
    let printed = json(&["run", "scene=crowd&count=3", "--map", &map, "--steps", "300", "--json"]);
    assert_eq!(printed["metrics"]["arrived"], 3);
    let link = printed["link"].as_str().unwrap();
    assert_eq!(json(&["run", link, "--map", &map, "--steps", "300", "--json"]), printed);
    assert!(flurry(&["run", link, "--steps", "1"]).err.contains("--map"));
}

#[test]
fn path_prints_the_length_and_the_corners_or_unreachable() {
    let map = scratch("path.map", MAP);
    let found = flurry(&["path", &map, "--from", "0,0", "--to", "3,1"]);
    assert_eq!((found.code, found.out.as_str()), (0, "4.000000\n0,0\n3,0\n3,1\n"));
    for (to, why) in [("5,0", "do not connect"), ("1,1", "1,1 is blocked")] {
        let lost = flurry(&["path", &map, "--from", "0,0", "--to", to]);
        assert_eq!((lost.code, lost.out.as_str()), (1, "unreachable\n"));
        assert!(lost.err.contains(why));
    }
}

#[test]
fn bad_input_exits_2_with_its_cause_and_no_results() {
    let (map, scen) = (scratch("bad.map", MAP), scratch("bad.scen", "version 1\n\n0 a.map 6 3 0 0 6 0 1\n"));
    for (arguments, said) in [
        (&["params", "rain"][..], "flock, crowd, snow"),
        (&["run", "scene=rain", "--steps", "1"], "no scene “rain”"),
        (&["run", "scene=flock&v=9", "--steps", "1"], "newer format"),
        (&["run", "scene=flock&actions=pdnd", "--steps", "1"], "cut off"),
        (&["run", "scene=flock", "--steps", "1", "--every", "0"], "--every"),
        (&["run", "scene=flock", "--steps", "1", "--metrics", "joy"], "no metric “joy”"),
        (&["run", "scene=flock", "--steps", "1", "--map", &map], "scene=crowd"),
        (&["path", "missing.map", "--from", "0,0", "--to", "1,1"], "cannot read missing.map"),
        (&["path", &map, "--from", "0,0", "--to", "6,0"], "outside the map"),
        (&["path", &map, "--scen", &scen], "bad.scen, line 3: cell 6,0 is outside"),
        (&["path", &map], "--scen"),
    ] {
        let outcome = flurry(arguments);
        assert_eq!((outcome.code, outcome.out.as_str()), (2, ""), "{arguments:?}");
        assert!(outcome.err.contains(said), "{}", outcome.err);
    }
}

#[test]
fn trajectories_hold_each_person_at_each_frame_until_they_leave() {
    let (link, file) =
        ("scene=crowd&preset=bottleneck&seed=1&count=3&trips=2", scratch("trajectories.txt", ""));
    let printed = json(&["run", link, "--steps", "600", "--json", "--trajectories", &file]);
    assert_eq!(printed["hash"], json(&["run", link, "--steps", "600", "--json"])["hash"]);
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("# framerate: 20 fps\n# id frame x/m y/m z/m\n"));
    let numbers = |line: &str| line.split('\t').map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = text.lines().skip(2).map(numbers).collect();
    for id in 1..=6 {
        let own: Vec<_> = rows.iter().filter(|row| row[0] == f64::from(id)).collect();
        assert!(
            own.windows(2).all(|two| two[1][1] == two[0][1] + 1.0 && (two[1][3] - two[0][3]).abs() < 0.11)
        );
        // From the pen, down the plan and through the gate.
        assert!(own[0][3] > 2.0 && own[own.len() - 1][3] < 0.6 && (own[0][1] == 0.0) == (id <= 3));
    }
    for (link, file, cause) in
        [("scene=snow&count=1", &file[..], "scene=crowd"), (link, "no/such/folder.txt", "cannot write")]
    {
        let outcome = flurry(&["run", link, "--steps", "1", "--trajectories", file]);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{}", outcome.err);
    }
}

#[test]
fn a_replay_runs_to_its_end_and_exits_1_if_it_went_another_way() {
    let mut made = open("scene=flock&seed=1&count=20");
    made.step(10);
    made.set("cohesion", "3");
    made.step(15);
    let link = made.link(flurry::Share::Replay);
    let printed = json(&["run", &link, "--json"]);
    assert_eq!((printed["steps"].as_u64(), printed["hash"].as_str()), (Some(25), Some(&*made.hash())));

    let altered = flurry(&["run", &link.replace("count=20", "count=21"), "--steps", "30"]);
    assert!(altered.code == 1 && altered.err.contains("went another way: at step 25"), "{}", altered.err);
    assert!(altered.out.contains("\n30,"));
    let endless = flurry(&["run", "scene=flock"]);
    assert!(endless.code == 2 && endless.err.contains("--steps"), "{}", endless.err);
}

#[test]
fn a_program_comes_from_a_file_with_its_sliders_and_measures() {
    let text = "pace = slider(1, 0, 5)\r\n@species(count=9)\r\ndef a(me):\r\n\tme.velocity = me.forward * pace\r\n\tmeasure('v', me.speed)\r\n";
    let file = &scratch("pace.py", format!("\u{feff}{text}"));
    let printed = json(&["run", "scene=flock&my_pace=3", "--program", file, "--steps", "2", "--json"]);
    assert!((printed["metrics"]["my_v"].as_f64().unwrap() - 3.0).abs() < 1e-5);
    assert_eq!(json(&["run", printed["link"].as_str().unwrap(), "--steps", "2", "--json"]), printed);

    let shared =
        ["scene=flock&seed=1", "--program", file, "--vary", "my_pace=1:4:2", "--steps", "2", "--seeds", "1"];
    let sweep = flurry(&[&["sweep", "--metrics", "my_v"][..], &shared].concat());
    assert_eq!((sweep.code, sweep.out.lines().count()), (0, 3), "{}", sweep.err);
    let tune = flurry(&[&["tune", "--aim", "my_v=high", "--evaluations", "30"][..], &shared].concat());
    let best = open(tune.err.rsplit("best: ").next().unwrap());
    assert!(matches!(best.get("my_pace"), Some(flurry::Value::Number(3.5..))), "{}", tune.err);

    let broken = &scratch("broken.py", text.replace("(me):", "(me)"));
    for (link, file, words) in [("scene=flock", broken, "line 3"), ("scene=snow", file, "is for scene=flock")]
    {
        let refused = flurry(&["run", link, "--program", file, "--steps", "1"]);
        assert!(refused.code == 2 && refused.err.contains(words), "{}", refused.err);
    }
}
