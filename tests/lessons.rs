//! What the lessons say is true, and what they ask can be done. It reads the `checks` in each file of
//! www/lessons; docs/lessons.md describes them. `--nocapture` prints every measurement, and
//! `LESSON=name` keeps to the files whose paths contain that.

mod common;

use common::open;
use flurry::Run;
use rayon::prelude::*;
use std::path::Path;

/// A student may press New seed, or move a slider at any moment, so no result may rest on one lucky run.
/// A check must hold for the step's own seed, and for all but one of these.
const OTHER_SEEDS: [u64; 4] = [101, 102, 103, 104];
/// Simulated seconds between samples, as in the page.
const INTERVAL: f64 = 0.2;

struct Step {
    place: String,
    link: String,
    controls: Vec<String>,
    /// Each line of its checks, as the first word and the rest.
    checks: Vec<(String, String)>,
}

fn steps() -> Vec<Step> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("www/lessons");
    let inside = |folder: &Path| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let wanted = std::env::var("LESSON").unwrap_or_default();
    let mut files: Vec<_> = inside(&folder).flat_map(|language| inside(&language)).collect();
    files.sort();
    let mut steps = Vec::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|own| own.eq_ignore_ascii_case("md")))
    {
        let name = file.strip_prefix(&folder).unwrap().display().to_string();
        let text = std::fs::read_to_string(file).unwrap();
        for part in text.split("\n## ").skip(1).filter(|_| name.contains(&wanted)) {
            // A translation has no links or checks of its own.
            let is_link = |line: &&str| line.starts_with('[') && line.contains("](") && line.contains('#');
            let Some(link) = part.lines().find(is_link) else { continue };
            let link = link.split_once('#').unwrap().1.trim_end().strip_suffix(')').unwrap();
            let controls = link.split('&').filter_map(|pair| pair.strip_prefix("controls="));
            let checks =
                part.split("```checks").skip(1).flat_map(|rest| rest.split("```").next().unwrap().lines());
            steps.push(Step {
                place: format!("{name}, {}", part.lines().next().unwrap()),
                link: link.into(),
                controls: controls.flat_map(|list| list.split(',')).map(Into::into).collect(),
                checks: checks
                    .filter_map(|line| line.trim().split_once(' '))
                    .map(|(word, rest)| (word.into(), rest.trim().into()))
                    .collect(),
            });
        }
    }
    assert!(!steps.is_empty());
    steps
}

/// Such as `polarity > 0.9`, `fall_speed = 1.04 ± 0.02`, or `drift_speed.sd > 1` for how much it varies.
struct Term<'a> {
    metric: &'a str,
    sign: &'a str,
    value: f64,
    margin: f64,
}

impl<'a> Term<'a> {
    fn all(text: &'a str) -> Vec<Self> {
        let read = |term: &'a str| match term.split(' ').collect::<Vec<_>>()[..] {
            [metric, sign @ ("<" | ">" | "="), value] => (metric, sign, value, "0"),
            [metric, "=", value, "±", margin] => (metric, "=", value, margin),
            _ => panic!("“{term}” is no condition"),
        };
        let term = |(metric, sign, value, margin): (_, _, &str, &str)| Self {
            metric,
            sign,
            value: value.parse().unwrap(),
            margin: margin.parse().unwrap(),
        };
        text.split(" and ").map(read).map(term).collect()
    }

    fn measure(&self, run: &Run) -> f64 {
        if self.metric == "time" {
            time(run)
        } else {
            run.measure(&[self.metric.trim_end_matches(".sd")])[0].unwrap_or(f64::NAN)
        }
    }

    fn summary(&self, samples: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
        let count = samples.len() as f64;
        let mean = samples.clone().sum::<f64>() / count;
        let variance = samples.map(|sample| (sample - mean) * (sample - mean)).sum::<f64>() / count;
        if self.metric.ends_with(".sd") { variance.sqrt() } else { mean }
    }

    fn accepts(&self, found: f64) -> bool {
        match self.sign {
            "<" => found < self.value,
            ">" => found > self.value,
            _ => (found - self.value).abs() <= self.margin,
        }
    }
}

fn time(run: &Run) -> f64 {
    run.steps() as f64 * run.time_step()
}

/// Plays on, and says whether there was anything left to play.
fn play(run: &mut Run, seconds: f64) -> bool {
    let steps = (seconds / run.time_step()).round() as u64;
    let taken = (0..steps).take_while(|_| !run.is_finished() && run.advance(1, u64::MAX) == 1).count();
    taken > 0
}

fn seconds(text: &str) -> f64 {
    text.trim().trim_end_matches(" s").parse().unwrap_or_else(|_| panic!("“{text}” is no time"))
}

impl Step {
    fn lines(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.checks.iter().filter(move |(word, _)| word == wanted).map(|(_, rest)| rest.as_str())
    }

    /// The step's run after changes such as `cohesion=0 & wait 5 s & place 0 target 4 9 0`.
    fn run(&self, seed: Option<u64>, changes: &str) -> Run {
        let mut run =
            open(&(self.link.clone() + &seed.map_or(String::new(), |seed| format!("&seed={seed}"))));
        for change in changes.split('&').map(str::trim).filter(|&change| change != "-") {
            if let Some(wait) = change.strip_prefix("wait ") {
                play(&mut run, seconds(wait));
                continue;
            }
            let notice = match change.split_once('=') {
                Some((name, value)) => run.set(name, value),
                None => run.act(change),
            };
            assert_eq!(notice, None, "{}", self.place);
        }
        run
    }

    /// Gives what went wrong, if `trial` fails for the step's seed or for two others.
    fn verify(&self, what: &str, trial: impl Fn(Option<u64>) -> (bool, String)) -> Option<String> {
        let seeds = [None].into_iter().chain(OTHER_SEEDS.map(Some));
        let (passed, found): (Vec<bool>, Vec<String>) = seeds.map(trial).unzip();
        let report = format!("{}: {what}\n      {}", self.place, found.join(" | "));
        println!("{report}");
        (!passed[0] || passed.iter().filter(|&&passed| !passed).count() > 1).then_some(report)
    }
}

/// When a goal is first met, if that is by `limit`.
fn first_met(mut run: Run, goal: &str, limit: f64) -> Option<f64> {
    let (terms, hold) = goal.split_once(" for ").map_or((goal, 0.0), |(terms, hold)| (terms, seconds(hold)));
    let (terms, mut since) = (Term::all(terms), None);
    loop {
        let holds = terms.iter().all(|term| term.accepts(term.measure(&run)));
        since = holds.then(|| since.unwrap_or(time(&run)));
        if since.is_some_and(|since| time(&run) - since >= hold) {
            return Some(time(&run));
        }
        if time(&run) >= limit || !play(&mut run, INTERVAL) {
            return None;
        }
    }
}

#[track_caller]
fn assert_none(failures: Vec<String>) {
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn each_step_opens_paused_and_names_only_controls_and_metrics_that_exist() {
    for step in steps() {
        let (run, place) = (open(&step.link), &step.place);
        assert!(
            ["scene=", "preset=", "seed=", "paused=1"].iter().all(|pair| step.link.contains(pair)),
            "{place}"
        );
        assert!(
            step.controls.iter().all(|name| name.starts_with("tool:") || run.get(name).is_some()),
            "{place}"
        );
        let exists = |name: &str| run.info().metrics.iter().any(|metric| metric.name == name);
        assert!(
            step.lines("plot")
                .chain(step.lines("read"))
                .flat_map(|list| list.split(','))
                .map(str::trim)
                .all(exists),
            "{place}"
        );
        assert_eq!(step.lines("goal").count(), step.lines("solution").count(), "{place}");
    }
}

#[test]
fn each_challenge_can_be_met_with_its_controls_and_is_not_met_by_waiting() {
    let check = |step: &Step| {
        let (goal, solution) = (step.lines("goal").next()?, step.lines("solution").next()?);
        let (changes, limit) = solution.split_once(" | ").expect("changes | time");
        for (name, _) in changes.split('&').filter_map(|change| change.trim().split_once('=')) {
            let control = if name == "formula" { "formula_weight" } else { name };
            assert!(step.controls.iter().any(|shown| shown == control), "{}: {name} is hidden", step.place);
        }
        step.verify(goal, |seed| {
            let solved = first_met(step.run(seed, changes), goal, seconds(limit));
            let idle = first_met(step.run(seed, "-"), goal, seconds(limit));
            (solved.is_some() && idle.is_none(), format!("met at {solved:.1?}, idle {idle:.1?}"))
        })
    };
    assert_none(steps().par_iter().filter_map(check).collect());
}

#[test]
fn each_claim_holds() {
    let check = |(step, claim): &(&Step, &str)| {
        let [changes, when, terms] = claim.split(" | ").collect::<Vec<_>>()[..] else { panic!("{claim}") };
        let (from, to) = when.split_once(" to ").unwrap_or((when, when));
        let terms = Term::all(terms);
        step.verify(claim, |seed| {
            let mut run = step.run(seed, changes);
            let wait = seconds(from) - time(&run);
            play(&mut run, wait);
            let mut samples: Vec<Vec<f64>> = Vec::new();
            while samples.is_empty() || time(&run) < seconds(to) - 1e-6 && play(&mut run, INTERVAL) {
                samples.push(terms.iter().map(|term| term.measure(&run)).collect());
            }
            let summary = |(index, term): (usize, &Term)| term.summary(samples.iter().map(|own| own[index]));
            let found: Vec<f64> = terms.iter().enumerate().map(summary).collect();
            (terms.iter().zip(&found).all(|(term, &found)| term.accepts(found)), format!("{found:.3?}"))
        })
    };
    let steps = steps();
    let claims: Vec<_> =
        steps.iter().flat_map(|step| step.lines("claim").map(move |claim| (step, claim))).collect();
    assert_none(claims.par_iter().filter_map(check).collect());
}
