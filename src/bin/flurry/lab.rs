//! `flurry sweep`, `flurry tune` and `flurry learn`. Each flag sets the link's pair `lab_NAME`.

use crate::failure::Failure;
use flurry::{Experiment, Notice, Run, Share};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Rows are written as they come, but no more often than this.
const WRITING_INTERVAL: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
struct Shared {
    /// The link of a run or of an experiment, or a .flurry run file
    link: String,
    /// Runs for each point, candidate or round, from the link's seed up
    #[arg(long, value_name = "K")]
    seeds: Option<String>,
    /// Steps in each run, or at each level of a ramp
    #[arg(long, value_name = "N")]
    steps: Option<String>,
    /// Record these metrics; `duration` is the time that a run lasted. A sweep also takes NAME.sd,
    /// NAME.susceptibility and NAME.binder
    #[arg(long, value_name = "NAME,...")]
    metrics: Option<String>,
    /// A file for the crowd to walk on
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// How many runs go on at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(clap::Args)]
struct Varied {
    /// A parameter and its range; may be repeated. Add :log for even ratios, and :density to a count for a
    /// world that grows with it
    #[arg(long, value_name = "NAME=FROM:TO:COUNT")]
    vary: Vec<String>,
    /// Average each metric over the steps after these, and not only measure it at the end
    #[arg(long, value_name = "N")]
    warmup: Option<String>,
    /// The flock's rules, as a program in a small Python; implies model=program
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Sweep {
    #[command(flatten)]
    varied: Varied,
    /// Take the parameter out and back within one run
    #[arg(long)]
    ramp: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
pub struct Tune {
    /// pso, ga, abc, random, paper (the swarm of one of Mu'min and others, 2015), or all of them
    #[arg(long, value_name = "NAME", alias = "optimizer")]
    optimiser: Option<String>,
    /// Candidates that each optimiser may try
    #[arg(long, value_name = "N")]
    evaluations: Option<String>,
    /// A term of the cost; may be repeated. GOAL is low, high or a number
    #[arg(long, value_name = "METRIC=GOAL[:WEIGHT]")]
    aim: Vec<String>,
    #[command(flatten)]
    varied: Varied,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
pub struct Learn {
    /// all, or one whose policy the rest copy
    #[arg(long, value_name = "all|one")]
    learners: Option<String>,
    /// Rounds of training
    #[arg(long, value_name = "N")]
    rounds: Option<String>,
    /// Save the policy in this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

type Flags = Vec<(&'static str, Option<String>)>;

fn list(items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| items.join(";").replace('=', ":"))
}

impl Varied {
    fn flags(&self) -> Flags {
        let average = self.warmup.as_ref().map(|_| "on".into());
        vec![("lab_vary", list(&self.vary)), ("lab_warmup", self.warmup.clone()), ("lab_average", average)]
    }
}

pub fn sweep(options: &Sweep, out: &mut impl Write) -> Result<(), Failure> {
    let methods: &[&str] = if options.ramp { &["ramp"] } else { &["sweep", "ramp"] };
    carry_out(&options.shared, options.varied.program.as_deref(), methods, options.varied.flags(), out)
        .map(drop)
}

pub fn tune(options: &Tune, out: &mut impl Write) -> Result<(), Failure> {
    let Tune { optimiser, evaluations, aim, varied, shared } = options;
    let own = vec![
        ("lab_optimiser", optimiser.clone()),
        ("lab_evaluations", evaluations.clone()),
        ("lab_aim", list(aim)),
    ];
    let experiment =
        carry_out(shared, varied.program.as_deref(), &["tune"], [own, varied.flags()].concat(), out)?;
    let no_cost =
        || Failure::Input("no candidate had a cost, because an aim's metric has no value in this run".into());
    eprintln!("best: #{}", experiment.result().ok_or_else(no_cost)?);
    Ok(())
}

pub fn learn(options: &Learn, out: &mut impl Write) -> Result<(), Failure> {
    let flags = vec![("lab_learners", options.learners.clone()), ("lab_rounds", options.rounds.clone())];
    let link = carry_out(&options.shared, None, &["learn"], flags, out)?.result().unwrap_or_default();
    // The link holds the policy, so nothing is lost if the file cannot be written.
    eprintln!("trained: #{link}");
    if let Some((path, text)) = options.output.as_ref().zip(Run::open(&link, None).0.policy_file()) {
        let named = |error| std::io::Error::other(format!("{}: {error}", path.display()));
        std::fs::write(path, text).map_err(named)?;
    }
    Ok(())
}

/// A fault in the link is dealt with as `flurry run` does. Any fault in a flag is refused.
fn prepare(link: &str, methods: &[&str], flags: &Flags) -> Result<Experiment, Failure> {
    let own = methods.iter().find(|&&own| link.split('&').any(|pair| pair == format!("lab={own}")));
    let method = ("lab", *own.unwrap_or(&methods[0]));
    let given = flags.iter().filter_map(|(name, text)| Some((*name, text.as_deref()?)));
    let (experiment, notices) = Experiment::open(link, &given.chain([method]).collect::<Vec<_>>());
    let in_link = Experiment::open(link, &[method]).1;
    let (lesser, refused): (Vec<_>, Vec<_>) =
        notices.into_iter().partition(|notice| in_link.contains(notice) && !notice.is_serious());
    lesser.iter().for_each(|notice| eprintln!("warning: {notice}"));
    Err(Failure::Input(match refused.into_iter().next() {
        None => return Ok(experiment),
        Some(Notice::BadValue { name, given, expected, .. }) => {
            format!("“{given}” does not suit {name}, which takes {expected}")
        }
        Some(Notice::UnknownChoice { what, given, known, .. }) => {
            format!("there is no {what} “{given}”; the choices are {known}")
        }
        Some(Notice::Unreadable { cause, .. }) => cause,
        Some(other) => other.to_string(),
    }))
}

fn carry_out(
    shared: &Shared,
    program: Option<&Path>,
    methods: &[&str],
    mut flags: Flags,
    out: &mut impl Write,
) -> Result<Experiment, Failure> {
    let (run, map) = crate::run::open(&shared.link, shared.map.as_deref(), program)?;
    flags.extend(
        [("lab_seeds", &shared.seeds), ("lab_steps", &shared.steps), ("lab_measure", &shared.metrics)]
            .map(|(name, text)| (name, text.clone())),
    );
    let mut experiment = prepare(&run.link(Share::Replay), methods, &flags)?;
    drop(run);
    eprintln!("link: #{}", experiment.link());

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left")
        .expect("the template is valid");
    let bar = ProgressBar::new(experiment.progress().1 as u64).with_style(style);
    let (mut written, mut last) = (0, Instant::now());
    let mut write_rows = |experiment: &Experiment| {
        let rows = experiment.table().split_off(written);
        written += rows.len();
        bar.suspend(|| rows.iter().try_for_each(|row| writeln!(out, "{row}")))
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut output = Ok(());
    let outcome = experiment.run(shared.threads.map_or(cores, usize::from), map, |experiment| {
        bar.set_position(experiment.progress().0 as u64);
        if output.is_ok() && last.elapsed() > WRITING_INTERVAL {
            (output, last) = (write_rows(experiment), Instant::now());
        }
        output.is_ok()
    });
    bar.finish_and_clear();
    output.and_then(|()| write_rows(&experiment))?;
    outcome.map_err(Failure::Input)?;
    Ok(experiment)
}
