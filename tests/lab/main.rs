//! Experiments, as the command line runs them.

#[path = "../common/mod.rs"]
mod common;
mod learning;
mod manual;
mod sizes;
mod table;

use common::{fixture, flurry, open, scratch};
use flurry::{Experiment, Notice, Run, Share};
use table::{Table, measured, tuned};

/// Runs a command whose arguments are set apart by spaces.
fn command(line: &str) -> common::Outcome {
    flurry(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn each_row_of_a_sweep_is_what_its_run_gives_with_any_number_of_threads() {
    for (link, vary, metric) in [
        ("scene=flock&count=30", "cohesion=0:2:3", "polarity"),
        ("scene=crowd&preset=bottleneck", "count=10:30:3", "mean_speed"),
        ("scene=snow&preset=still-air", "count=10:30:3", "fall_speed"),
    ] {
        let sweep = format!("sweep {link}&seed=5 --vary {vary} --seeds 2 --steps 40 --metrics {metric}");
        let [one, many] = [1, 5].map(|threads| command(&format!("{sweep} --threads {threads}")));
        assert_eq!((one.code, &one.out), (0, &many.out), "{}", one.err);
        let name = vary.split('=').next().unwrap();
        let lines: Vec<&str> = one.out.lines().collect();
        assert_eq!((lines[0], lines.len()), (&*format!("{name},seed,{metric}"), 7));
        for line in &lines[1..] {
            let [value, seed, result] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let mut run = open(&format!("{link}&seed={seed}&{name}={value}"));
            run.step(40);
            assert_eq!(run.measure(&[metric])[0].unwrap().to_string(), result);
        }
        let own_link = one.err.trim().strip_prefix("link: ").unwrap();
        assert_eq!(flurry(&["sweep", own_link]).out, one.out);
    }
}

#[test]
fn a_warm_up_gives_the_mean_of_every_tenth_step_after_it() {
    let out = command("sweep seed=1&count=20 --vary noise=1:1:1 --seeds 1 --steps 50 --warmup 20").out;
    let mut run = open("seed=1&count=20&noise=1");
    let samples = [30, 10, 10].map(|steps| {
        run.step(steps);
        run.measure(&["polarity"])[0].unwrap()
    });
    assert_eq!(Table::read(out.lines()).mean("polarity"), samples.iter().sum::<f64>() / 3.0);
}

#[test]
fn bad_flags_exit_2_and_name_the_cause() {
    for (line, cause) in [
        ("sweep scene=flock --vary colision=0:1:3", "no parameter “colision”"),
        ("sweep scene=flock --vary noise=0:99:3", "a number from 0 to 5"),
        ("sweep scene=flock --vary noise=0:1:0", "from 1 to 200"),
        ("sweep scene=flock --vary noise=0:1:3:4", "name:from:to:count"),
        ("sweep scene=flock --vary noise --vary speed --vary cohesion", "the limit is 2"),
        ("sweep scene=flock --vary noise=0:1:200 --vary speed=1:9:200 --seeds 9", "100000 runs"),
        ("sweep scene=flock --vary count=1:9:3 --ramp", "cannot be ramped"),
        ("sweep scene=flock --steps 10 --warmup 20", "the number of steps"),
        ("sweep scene=flock --metrics beauty", "no metric “beauty”"),
        ("sweep scene=flock --metrics polarity.kurtosis", "takes .sd, .susceptibility or .binder"),
        ("sweep scene=flock --metrics catches.sd", "not a running total"),
        ("sweep scene=flock --vary noise=0:1:3:density", "only by a sweep of the count"),
        ("sweep scene=flock&width=3 --vary count=1:100:3:density", "stay in range"),
        ("sweep scene=flock --vary count=10:90:3:density --vary dimensions", "are not varied"),
        ("sweep scene=crowd --vary count=10:90:3:density", "whose sides are parameters"),
        ("sweep scene=flock&lab_v=2", "newer format"),
        ("sweep scene=crowd&plan=map&map=0123456789abcdef", "--map"),
        ("tune scene=flock --optimiser luck", "one of pso, ga, abc, random"),
        ("tune scene=flock&count=3 --aim coverage=high --evaluations 2 --steps 2", "has no value"),
        ("learn scene=snow", "only prey learn"),
    ] {
        let outcome = command(line);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{line}: {}", outcome.err);
    }
}

#[test]
fn sweeping_vicsek_s_noise_draws_the_phase_transition() {
    let table = measured(
        "lab_vary=eta:0:6:7&lab_average=on&scene=flock&preset=vicsek&seed=1&count=100&width=5&height=5",
    );
    let curve = [0, 1, 2, 3, 4, 5, 6].map(|eta| table.only("eta", eta).mean("polarity"));
    // With no order, the mean of 100 random unit vectors has a length of √π / 20.
    assert!(
        curve.is_sorted_by(|a, b| a > b) && curve[0] > 0.99 && (curve[6] - 0.0886).abs() < 0.02,
        "{curve:?}"
    );
}

#[test]
fn the_tuner_finds_a_value_that_is_known() {
    // A lone unit has 91.8 u to go, so it arrives after 10 s at 9.18 u/s.
    let link = "scene=flock&preset=troop-block&terrain=open&destination=middle&count=1&seed=1";
    for optimiser in ["pso", "ga", "abc", "random"] {
        let flags = "--vary speed=4:20 --aim arrival_time=10 --evaluations 110 --seeds 1";
        let outcome = command(&format!("tune {link} --optimiser {optimiser} {flags}"));
        let table = Table::read(outcome.out.lines());
        let costs = table.numbers("best_cost");
        assert!(costs.len() == 110 && costs.is_sorted_by(|a, b| a >= b), "{}", outcome.err);
        let best = table.column("best_link").pop().unwrap();
        assert!(outcome.err.ends_with(&format!("best: {best}\n")));
        let speed: f64 = open(&best).get("speed").unwrap().to_string().parse().unwrap();
        assert!((speed - 9.18).abs() < 0.25, "{optimiser}: {speed}");
    }
}

/// Runs of a troop on each terrain, from seeds that no tuning here uses.
fn on_unseen_maps(link: &str, seeds: usize) -> Table {
    let metrics = "stragglers,collisions,arrival_time,not_arrived,overlap,disorder,effort";
    measured(&format!("{link}&lab_vary=terrain&lab_measure={metrics}&lab_seeds={seeds}&seed=500000"))
}

#[test]
fn a_tuned_troop_has_under_half_the_stragglers_on_seeds_and_maps_that_it_never_saw() {
    let untuned = "scene=flock&preset=troop-wood&seed=1";
    // As in Mu'min, Hariadi and Nugroho (2015), the tuned troop also matches speeds. The manual tells the two effects apart.
    let best = tuned(&format!(
        "lab=tune&lab_evaluations=60&lab_seeds=3&lab_unseen_seeds=2&{untuned}&speeds=matching"
    ))
    .1;
    let tables = [untuned, &format!("{untuned}&speeds=matching"), &best].map(|link| on_unseen_maps(link, 8));
    for terrain in ["wood", "moving"] {
        let [plain, matching, tuned] =
            tables.each_ref().map(|table| table.only("terrain", terrain).mean("stragglers"));
        assert!(
            plain > 4.0 && tuned <= plain / 2.0 && tuned < matching,
            "{terrain}: {plain}, {matching}, {tuned}"
        );
    }
    // It has not simply collapsed into a point, or stayed at home.
    assert!(tables[2].mean("overlap") < 0.1 && tables[2].mean("not_arrived") == 0.0);
}

#[test]
fn trained_prey_outlive_untrained_ones_on_unseen_seeds_and_their_file_is_their_link() {
    for (learners, more) in [("all", "--rounds 20"), ("one", "--rounds 120 --seeds 4")] {
        let path = scratch(&format!("{learners}.policy"), "");
        let link = "scene=flock&preset=prey&seed=1&lab_unseen_seeds=6";
        let mut arguments = vec!["learn", link, "--learners", learners, "-o", &path];
        arguments.extend(more.split(' '));
        let outcome = flurry(&arguments);
        let table = Table::read(outcome.out.lines());
        let [untrained, learned] =
            ["untrained", "learned"].map(|prey| table.only("prey", prey).mean("lifetime"));
        assert!(learned > 1.3 * untrained, "{learners}: {learned} against {untrained}");

        let trained = outcome.err.lines().last().unwrap().strip_prefix("trained: ").unwrap();
        let from_file =
            flurry(&["run", "scene=flock&preset=prey&seed=1", "--policy", &path, "--steps", "99", "--json"]);
        assert_eq!(from_file.out, flurry(&["run", trained, "--steps", "99", "--json"]).out);
    }
}

fn with_policy(bytes: &[u8]) -> Result<Run, String> {
    let mut run = open("scene=snow&seed=1&count=1");
    let before = run.link(Share::Replay);
    let outcome = run.open_policy("a.policy", bytes).map_err(|error| error.to_string());
    assert_eq!(outcome.is_err(), run.link(Share::Replay) == before);
    outcome.map(|()| run)
}

#[test]
fn each_policy_format_reads_however_it_was_saved() {
    let [text, second] = ["prey-v1.policy", "prey-v2.policy"]
        .map(|name| std::fs::read_to_string(fixture(name)).unwrap().replace('\r', ""));
    for text in [&text, &second] {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let untidy = format!(
            "\u{feff}# Mine\r\n{}",
            text.to_uppercase().replace(' ', "\t").replace('\n', " \r\n\r\n")
        );
        for bytes in [text.as_bytes(), text.replace('\n', "\r").as_bytes(), untidy.as_bytes(), &utf16] {
            assert_eq!(&with_policy(bytes).unwrap().policy_file().unwrap(), text);
        }
    }
    let [mut trained, mut untrained] = [with_policy(text.as_bytes()).unwrap(), open("preset=prey&seed=1")];
    let link = trained.link(Share::Replay);
    assert!(link.len() < 1500, "{}", link.len());
    assert_eq!(Run::open(&link[..link.len() - 9], None).1, [Notice::Damaged { name: "policy" }]);
    trained.step(3000);
    untrained.step(3000);
    assert!(trained.measure(&["lifetime"])[0].unwrap() > 2.0 * untrained.measure(&["lifetime"])[0].unwrap());
}

#[test]
fn a_broken_policy_is_refused_with_its_line_and_cause() {
    let rows = |count: usize| format!("flurry-policy 1\n{}", "01234?01234?01234\n".repeat(count));
    for (text, message) in [
        (String::new(), "a.policy: a policy begins with the line “flurry-policy 2”."),
        ("\nflurry-policy 3".into(), "a.policy, line 2: it is a policy of version 3"),
        ("flurry-policy 2".into(), "a.policy: “senses” should come here, with one of predator, heading"),
        ("flurry-policy 2\nsenses both\nreward fame".into(), "a.policy, line 3: “reward” should come here"),
        ("flurry-policy 2\nsenses both\nreward company\n01234".into(), "a.policy, line 4: “01234” is not 12"),
        (rows(95), "a.policy: it is cut off after 95 of its 96 rows"),
        (rows(97), "a.policy, line 98: a policy ends after 96 rows"),
        (rows(3) + "01234?01234?01235", "a.policy, line 5: “01234?01234?01235” is not 17 turns"),
    ] {
        let error = with_policy(text.as_bytes()).err().unwrap();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_first_experiment_links_give_the_numbers_that_they_did() {
    for line in std::fs::read_to_string(fixture("experiments-v1.txt")).unwrap().lines() {
        let (mut experiment, notices) = Experiment::open(line.split(' ').next().unwrap(), &[]);
        experiment.run(2, None, |_| true).unwrap();
        let last = experiment.table().pop().unwrap();
        assert_eq!((format!("{} {last}", experiment.link()), notices), (line.into(), vec![]));
    }
}
