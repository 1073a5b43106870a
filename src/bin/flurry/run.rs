//! `flurry run`.

use crate::failure::Failure;
use crate::input;
use crate::statistics::{self, Statistics};
use crate::stepper::Stepper;
use flurry::{Asset, Notice, Run, Share};
use serde_json::{Map, Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Options {
    /// A whole address, or only its pairs, such as 'scene=flock&seed=7', or a .flurry run file
    link: String,
    /// How many steps to take [default: to the end of a replay]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Print a row at the start and every K steps, not only at the end
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "json")]
    every: Option<u64>,
    /// Measure these and not the scene's usual ones; `all` names every metric
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    metrics: Vec<String>,
    /// A file for the crowd to walk on: .map, .obj, .glb, .gltf, .png, .jpg, or a graph's .xml
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The flock's rules, as a program in a small Python; implies model=program
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// A policy for prey to follow, as `flurry learn` saves it
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Write where everyone is: a crowd at each step, for PedPy; a flock as CSV, at the rows that --every picks
    #[arg(long, value_name = "FILE")]
    trajectories: Option<PathBuf>,
    /// How many threads share the steps of a program, which changes no bit [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    statistics: statistics::Options,
    /// Print one object with link, steps, hash and metrics
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(threads) = options.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| Failure::Input(format!("{threads} threads could not be started: {error}")))?;
    }
    let (mut run, _) = open(&options.link, options.map.as_deref(), options.program.as_deref())?;
    if let Some((name, bytes)) = options.policy.as_deref().map(input::read).transpose()? {
        run.open_policy(&name, &bytes)?;
    }
    let no_end = || Failure::Input("this link does not say where it ends, so it needs --steps N".into());
    let steps = options.steps.or(run.replay_end()).ok_or_else(no_end)?;
    run.advice().iter().for_each(|advice| eprintln!("warning: {advice}"));
    let mut statistics = Statistics::new(&options.statistics, &run)?;
    print(&mut run, steps, options, &mut statistics, out)?;
    statistics.save()?;
    run.divergence().map_or(Ok(()), |notice| Err(Failure::Diverged(notice)))
}

fn print(
    run: &mut Run,
    steps: u64,
    options: &Options,
    statistics: &mut Statistics,
    out: &mut impl Write,
) -> Result<(), Failure> {
    // The link holds the seed, which may be a fresh one.
    let link = format!("#{}", run.link(Share::Replay));
    let names = metric_names(run, &options.metrics)?;
    let mut stepper = Stepper::new(run, options.trajectories.as_deref(), options.every.is_some())?;
    if options.json {
        stepper.step(run, steps)?;
        statistics.add(run);
        let values = run.measure(&names).into_iter().map(number);
        let metrics: Map<String, Value> = names.iter().map(|name| name.to_string()).zip(values).collect();
        return Ok(writeln!(
            out,
            "{}",
            json!({ "link": link, "steps": run.steps(), "hash": run.hash(), "metrics": metrics })
        )?);
    }
    eprintln!("link: {link}");
    writeln!(out, "step,time,{}", names.join(","))?;
    if options.every.is_none() {
        stepper.step(run, steps)?;
    }
    loop {
        statistics.add(run);
        let time = (run.steps() as f64 * run.time_step() * 1e6).round() / 1e6;
        writeln!(out, "{},{time},{}", run.steps(), cells(&run.measure(&names)))?;
        match steps - run.steps() {
            0 => return Ok(()),
            left => stepper.step(run, left.min(options.every.unwrap_or(left)))?,
        }
    }
}

/// A metric with no value leaves its cell empty.
pub fn cells(values: &[Option<f64>]) -> String {
    values
        .iter()
        .map(|value| value.map_or(String::new(), |own| own.to_string()))
        .collect::<Vec<_>>()
        .join(",")
}

/// Counts print as whole numbers.
pub fn number(value: Option<f64>) -> Value {
    match value {
        Some(value) if value == (value as i64) as f64 => json!(value as i64),
        other => json!(other),
    }
}

/// Refuses a link that would give another run altogether, and warns of lesser faults.
pub fn open(
    link: &str,
    map_file: Option<&Path>,
    program: Option<&Path>,
) -> Result<(Run, Option<Arc<Asset>>), Failure> {
    let (mut link, mut map) = (link.to_owned(), None);
    if link.to_ascii_lowercase().ends_with(".flurry") || !link.contains('=') && Path::new(&link).is_file() {
        let opened = input::open(Path::new(&link))?;
        let no_run =
            || Failure::Input(format!("{link} is no run file; try: flurry run scene=crowd --map {link}"));
        (link, map) = (opened.link.ok_or_else(no_run)?, opened.asset);
    }
    if let Some((name, bytes)) = program.map(input::read).transpose()? {
        link = Run::link_with_program(&link, &name, &bytes)?;
    }
    let given = map_file.map(input::open).transpose()?.and_then(|opened| opened.asset);
    let map = given.clone().or(map);
    let (mut run, notices) = Run::open(&link, map.clone());
    if program.is_some() && run.info().name != "flock" {
        return Err(Failure::Input(format!(
            "--program is for scene=flock, and this link is for {}",
            run.info().name
        )));
    }
    for notice in notices {
        match notice {
            Notice::MissingMap if map.is_some() => {
                return Err(Failure::Input(
                    "the link was made with another map than the one given with --map".into(),
                ));
            }
            Notice::MissingMap => {
                return Err(Failure::Input("this run needs its map file; name it with --map".into()));
            }
            Notice::MissingTracks => {
                return Err(Failure::Input(
                    "this link plays tracks; try: flurry measure FILE --link LINK".into(),
                ));
            }
            _ if notice.is_serious() => return Err(Failure::Input(notice.to_string())),
            _ => eprintln!("warning: {notice}"),
        }
    }
    if given.is_some_and(|map| !run.use_map(map)) {
        return Err(Failure::Input(format!(
            "--map is for scene=crowd, and this link is for {}",
            run.info().name
        )));
    }
    run.navigator().transpose()?;
    if run.get("engine").is_some_and(|engine| engine.to_string() == "gpu") {
        eprintln!(
            "warning: only the page can use a graphics card, so engine=gpu runs here as it does on a device with none: \
             on the processor, with about 10,000 animals at most. Add engine=cpu to run them all"
        );
    }
    Ok((run, map))
}

pub fn metric_names(run: &Run, asked: &[String]) -> Result<Vec<&'static str>, Failure> {
    let (metrics, everything) = (run.metrics(), asked == ["all"]);
    if asked.is_empty() || everything {
        return Ok(metrics
            .iter()
            .filter(|metric| metric.live || everything)
            .map(|metric| metric.name)
            .collect());
    }
    let known: Vec<&str> = metrics.iter().map(|metric| metric.name).collect();
    let find = |name: &String| {
        let unknown =
            || Failure::Input(format!("there is no metric “{name}”; the choices are {}", known.join(", ")));
        known.iter().copied().find(|known| known == name).ok_or_else(unknown)
    };
    asked.iter().map(find).collect()
}
