//! The lab's parts against closed forms, and its bookkeeping against itself in another order.

use super::experiment::Experiment;
use super::optimise;
use super::q_table::Table;
use super::report::Report;
use super::settings::{Search, Settings};
use super::statistics::{Estimate, student};
use super::trial::Bench;
use crate::notice::Notice;
use crate::scene::Problem;
use proptest::prelude::*;
use std::f64::consts::TAU;

fn defaults() -> Settings {
    Settings::read(&Settings::TABLE.iter().map(|param| param.default).collect::<Vec<_>>())
}

fn examples() -> impl Iterator<Item = &'static crate::scene::Example> {
    crate::SCENES.iter().flat_map(|scene| scene.lab.examples)
}

fn sphere(point: &[f64]) -> f64 {
    point.iter().map(|x| x * x).sum()
}

fn rastrigin(point: &[f64]) -> f64 {
    point.iter().map(|x| x * x + 10.0 - 10.0 * libm::cos(TAU * x)).sum()
}

/// Over 101 seeds, in four dimensions of ±5.12.
fn median_best(search: Search, function: fn(&[f64]) -> f64, evaluations: usize) -> f64 {
    let best = |seed| {
        let (mut optimiser, mut costs) = (optimise::create(search, &defaults(), 4, seed), Vec::new());
        while costs.len() < evaluations {
            let places = optimiser.ask();
            assert!(places.iter().flatten().all(|share| (0.0..=1.0).contains(share)));
            let first = costs.len();
            costs.extend(
                places
                    .iter()
                    .map(|place| function(&place.iter().map(|x| 10.24 * x - 5.12).collect::<Vec<_>>())),
            );
            optimiser.tell(&costs[first..]);
        }
        costs[..evaluations].iter().copied().fold(f64::INFINITY, f64::min)
    };
    let mut bests: Vec<f64> = (0..101).map(best).collect();
    bests.sort_by(f64::total_cmp);
    bests[50]
}

#[test]
fn the_optimisers_find_the_minima_of_the_sphere_and_of_rastrigin() {
    let table: [[(f64, f64); 5]; 2] = [100, 2000].map(|evaluations| {
        [Search::Swarm, Search::Genetic, Search::Bees, Search::Random, Search::Paper].map(|search| {
            [sphere, rastrigin].map(|function| median_best(search, function, evaluations)).into()
        })
    });
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/lab.md")).unwrap();
    let cell = |value: f64| match value {
        ..0.1 => format!("{value:.1e}"),
        ..10.0 => format!("{value:.2}"),
        _ => format!("{value:.1}"),
    };
    for (name, ((a, b), (c, d))) in Search::NAMES.iter().zip(table[0].into_iter().zip(table[1])) {
        let row = format!("| `{name}` | {} |", [a, b, c, d].map(cell).join(" | "));
        assert!(manual.contains(&row), "docs/lab.md lacks {row}");
    }
    let [[.., few_guesses, few_paper], [swarm, genetic, bees, guesses, _]] = table;
    for (smooth, rugged) in [swarm, genetic, bees] {
        assert!(smooth < 1e-4 && rugged < 3.0, "{smooth}, {rugged}");
    }
    // The best of n guesses lies in a ball of volume π²r⁴/2 with a chance of one half.
    let expected = (2.0 * (1.0 - libm::pow(0.5, 1.0 / 2000.0))).sqrt() * 10.24 * 10.24 / (TAU / 2.0);
    assert!((guesses.0 / expected - 1.0).abs() < 0.2, "{} against {expected}", guesses.0);
    assert!(guesses.1 > 10.0 && few_paper.0 > few_guesses.0);
}

#[test]
fn an_optimiser_goes_on_when_nothing_has_a_cost() {
    for search in [Search::Swarm, Search::Genetic, Search::Bees] {
        let mut optimiser = optimise::create(search, &Settings { population: 2, ..defaults() }, 1, 1);
        for _ in 0..30 {
            let places = optimiser.ask();
            assert!(!places.is_empty() && places.iter().all(|place| (0.0..=1.0).contains(&place[0])));
            optimiser.tell(&vec![f64::INFINITY; places.len()]);
        }
    }
}

#[test]
fn intervals_follow_student_s_table() {
    for (freedom, percentile) in [(1, 12.706), (4, 2.776), (7, 2.365), (10, 2.228), (30, 2.042), (99, 1.984)]
    {
        assert!((student(freedom) - percentile).abs() < 1e-3, "{freedom}");
    }
    let Estimate { count, mean, margin } = Estimate::of([1.0, 2.0, f64::NAN, 3.0]);
    assert!((count, mean) == (3, 2.0) && (margin - 4.3027 / 3f64.sqrt()).abs() < 1e-9);
    assert!(Estimate::of([1.0]).margin.is_nan());
}

fn table(mirrors: Option<Vec<usize>>) -> Table {
    let problem = Problem { situations: 3, actions: 5, mirrors, compared: &[], watched: &[] };
    Table::new(problem, &Settings { discount: 0.5, ..defaults() })
}

#[test]
fn what_is_learned_on_one_side_is_known_on_the_other_and_ties_go_to_the_gentlest_turn() {
    let mut table = table(Some(vec![1, 0, 2]));
    for turn in [1, 2, 3] {
        table.update(0, turn, Some((2, true)));
        table.update(2, 2, Some((2, true)));
        let expected = [[2, 2, 2], [3, 1, 2], [4, 0, 2]][turn - 1];
        assert_eq!(table.policy(), expected.map(Some));
    }
}

#[test]
fn the_dial_starts_empty_and_fills_round_by_round() {
    let link = "lab=learn&lab_rounds=4&lab_steps=50&lab_unseen_seeds=2&preset=learn-company&seed=1";
    let (mut training, mut fills) = (Experiment::open(link, &[]).0, Vec::new());
    let note = |own: &Experiment| {
        let Report::Learn(report) = own.report(0) else { panic!() };
        fills.push(report.dial.faces[0].sectors.iter().map(|sector| sector.filled).sum::<f32>());
        true
    };
    training.run(1, None, note).unwrap();
    fills.dedup();
    assert!(fills[0] == 0.0 && fills.len() == 5 && fills.is_sorted(), "{fills:?}");
}

#[test]
fn q_learning_converges_on_bellman_s_solution() {
    // From 0, turn 3 stays and the others lead to 1. From 1 all lead to 2, where any turn is fatal.
    let mut table = table(None);
    for turn in (0..5).cycle().take(20_000) {
        table.update(0, turn, Some((usize::from(turn != 3), false)));
        table.update(1, turn, Some((2, false)));
        table.update(2, turn, None);
    }
    assert_eq!(table.best(0).0, 3);
    for (situation, worth) in [1.0 / (1.0 - 0.5), 1.0 - 0.5 * 1000.0, -1000.0].into_iter().enumerate() {
        assert!((table.best(situation).1 - worth).abs() < 1e-3, "{situation}: {:?}", table.best(situation));
    }
}

const SMALL: [&str; 5] = [
    "lab=sweep&lab_vary=alignment:0:1:3;count:5:20:2:log&lab_seeds=2&lab_steps=20&scene=flock&seed=1",
    "lab=ramp&lab_vary=noise:0:1:3&lab_seeds=3&lab_steps=15&scene=flock&count=9&seed=1",
    "lab=tune&lab_optimiser=all&lab_evaluations=7&lab_population=4&lab_steps=30&lab_average=off&lab_unseen_seeds=2&scene=flock&count=9&seed=1",
    "lab=learn&lab_rounds=3&lab_steps=60&lab_unseen_seeds=2&scene=flock&preset=prey&seed=1",
    "lab=learn&lab_rounds=3&lab_steps=60&lab_unseen_seeds=2&scene=flock&preset=learn-company&seed=1",
];

#[test]
fn results_do_not_depend_on_the_order_of_trials_or_on_lost_ones() {
    for link in SMALL {
        let [mut orderly, mut chaotic] = [(); 2].map(|()| Experiment::open(link, &[]).0);
        orderly.run(1, None, |_| true).unwrap();
        let mut count = 0;
        while let batch @ [_, ..] = &std::iter::from_fn(|| chaotic.ask()).collect::<Vec<_>>()[..] {
            for (id, trial) in batch.iter().rev() {
                count += 1;
                let values = Bench::default().work(trial, &mut |_, _| {}).unwrap();
                if count % 3 == 0 {
                    chaotic.recall(*id);
                } else {
                    chaotic.tell(*id, values, true);
                    chaotic.tell(*id, vec![7.0; 999], true);
                }
            }
        }
        assert_eq!((chaotic.csv(), chaotic.result()), (orderly.csv(), orderly.result()), "{link}");
        assert_eq!(chaotic.progress().0, chaotic.progress().1, "{link}");
    }
}

#[test]
fn a_stopped_experiment_keeps_its_runs_and_can_go_on() {
    let [mut whole, mut stopped] = [(); 2].map(|()| Experiment::open(SMALL[0], &[]).0);
    whole.run(2, None, |_| true).unwrap();
    stopped.run(1, None, |own| own.progress().0 < 3).unwrap();
    let kept = stopped.table();
    assert!((4..whole.table().len()).contains(&kept.len()) && whole.table().starts_with(&kept));
    stopped.run(3, None, |_| true).unwrap();
    assert_eq!(stopped.table(), whole.table());
}

#[test]
fn an_experiment_that_is_saved_at_any_point_resumes_to_the_same_results() {
    for link in SMALL {
        let open = || Experiment::open(link, &[]).0;
        let (mut whole, mut saves) = (open(), Vec::new());
        whole
            .run(1, None, |own| {
                saves.push(own.save());
                true
            })
            .unwrap();
        for saved in [&saves[saves.len() / 2], &saves[saves.len() * 3 / 4], &saves[saves.len() - 1]] {
            let mut resumed = open();
            assert!(resumed.resume(saved).is_some() && resumed.progress().0 > 0, "{link}");
            resumed.run(1, None, |_| true).unwrap();
            assert_eq!((resumed.csv(), resumed.result()), (whole.csv(), whole.result()), "{link}");
            assert_eq!(open().resume(&saved[..saved.len() - 1]), None, "{link}");
        }
    }
}

#[test]
fn the_replay_of_a_ramp_s_point_gives_that_point() {
    let (mut ramp, _) = Experiment::open(SMALL[1], &[]);
    ramp.run(2, None, |_| true).unwrap();
    let (mut run, _) = crate::Run::open(&ramp.link_of(4, 1).unwrap(), None);
    run.step(5 * 15);
    let [Some(polarity), Some(area)] = run.measure(&["polarity", "area"])[..] else { panic!() };
    assert_eq!(ramp.table()[1 + 6 + 4], format!("0.5,back,2,{polarity},{area}"));
}

#[test]
fn every_example_and_every_preset_gives_a_faultless_experiment() {
    let presets =
        crate::SCENES.iter().flat_map(|scene| scene.presets.iter().map(|preset| (scene.name, preset.name)));
    let usual = presets.flat_map(|(scene, preset)| {
        ["sweep", "ramp", "compare", "tune"]
            .map(|method| format!("lab={method}&scene={scene}&preset={preset}"))
    });
    for link in examples().map(|example| example.link.to_owned()).chain(usual) {
        assert_eq!(Experiment::open(&link, &[]).1, [], "{link}");
    }
}

#[test]
fn the_lab_s_table_and_examples_have_their_words() {
    let words: serde_json::Value =
        serde_json::from_str(include_str!("../../www/strings/en/lab.json")).unwrap();
    let has = |object: &serde_json::Value, names: Vec<&str>| {
        assert!(names.iter().all(|&name| !object[name].is_null()), "{names:?}");
        assert_eq!(object.as_object().unwrap().len(), names.len(), "{names:?}");
    };
    let (method, fields) = Settings::TABLE.split_first().unwrap();
    has(&words["methods"], method.options.into());
    has(&words["examples"], examples().map(|example| example.name).collect());
    has(&words["fields"], fields.iter().map(|param| param.name).collect());
    for param in fields.iter().filter(|param| !matches!(param.options, [] | ["off", "on"])) {
        has(&words["fields"][param.name]["options"], param.options.into());
    }
}

#[test]
fn only_the_metrics_that_can_have_a_value_are_offered() {
    let offers = |link: &str, name: &str| {
        let (design, _) = super::design::Design::read(link, &[]);
        design.offered_metrics().iter().any(|metric| metric.name == name)
    };
    assert!(offers("preset=troop-wood", "stragglers") && !offers("preset=classic", "stragglers"));
    assert!(
        offers("preset=classic&lab_vary=predators:0:2:3", "lifetime")
            && !offers("preset=classic", "lifetime")
    );
    assert!(offers("preset=classic&lab_measure=coverage", "coverage") && offers("scene=snow", "duration"));
    assert!(offers("lab_measure=area", "area.binder") && !offers("lab_measure=area", "polarity.binder"));
}

#[test]
fn an_experiment_past_the_limit_is_cut_down_and_says_so() {
    let (experiment, notices) =
        Experiment::open("lab_vary=noise:0:1:200;speed:1:9:200&lab_seeds=100&scene=flock", &[]);
    assert!(matches!(notices[..], [Notice::BadValue { name: "seeds", .. }]));
    assert_eq!(experiment.progress(), (0, 80_000));
}

fn wild_link() -> impl Strategy<Value = String> {
    let name =
        "lab|lab_(v|vary|vary|aim|measure|seeds|average|warmup|optimiser|population|inertia|learners|x)";
    let word = "sweep|ramp|compare|tune|learn|noise|count|model|trails|area|area.sd|catches.binder|duration|high|log|density|all|on|-1|0|0,5|2|3|1e999|nan|é|";
    let pair = (name, prop::collection::vec((word, "[:::;,]"), 1..6)).prop_map(|(name, parts)| {
        let text: String = parts.into_iter().map(|(word, mark)| mark + &word).collect();
        format!("{name}={}&", &text[1..])
    });
    ("sweep|ramp|compare|tune|learn", prop::collection::vec(pair, 0..6))
        .prop_map(|(method, pairs)| format!("lab={method}&{}scene=flock&seed=3&count=4", pairs.concat()))
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn any_link_gives_an_experiment_whose_own_link_is_faultless(link in wild_link()) {
        let (experiment, _) = Experiment::open(&link, &[]);
        let own = experiment.link();
        for mangled in [own.clone(), format!("(https://example.org/#{}).", own.to_uppercase().replace('&', "&amp;"))] {
            let (again, notices) = Experiment::open(&mangled, &[]);
            prop_assert_eq!((again.link(), notices), (own.clone(), vec![]));
        }
        // Nothing has run, and all that the page asks for is there.
        let _ = (experiment.form(), experiment.report(0), experiment.rivals(), experiment.csv());
    }
}
