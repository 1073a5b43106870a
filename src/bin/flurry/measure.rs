//! `flurry measure`.

use crate::failure::Failure;
use crate::input;
use crate::run::{cells, metric_names, number};
use crate::statistics::{self, Statistics};
use flurry::{Asset, Notice, Run, TrackFrame, Value};
use serde_json::{Map, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Tracks of animals: a table, one table for each animal, or a NumPy array
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What to measure; `all` names every metric
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    #[arg(default_value = "polarity,area,milling,nearest_neighbour")]
    metrics: Vec<String>,
    /// Which column is which, by heading or number, where that is unclear: 'id=fish,time=2,x=3,y=4'
    #[arg(long, value_name = "ROLE=COLUMN,...")]
    columns: Option<String>,
    /// Frames a second, for a file that only counts its frames [default: 30]
    #[arg(long, value_name = "RATE")]
    frame_rate: Option<f64>,
    /// Settings for the metrics, such as 'vision_radius=40', or the link of the run that wrote the file
    #[arg(long, default_value = "", hide_default_value = true)]
    link: String,
    #[command(flatten)]
    statistics: statistics::Options,
    /// Print one object, whose `metrics` holds the means over the frames
    #[arg(long)]
    json: bool,
}

fn open(options: &Options) -> Result<(Run, Vec<TrackFrame>), Failure> {
    let mut files = options.files.iter().map(|path| input::read(path)).collect::<Result<Vec<_>, _>>()?;
    files.extend(options.columns.clone().map(|answers| ("given.columns".into(), answers.into())));
    let opened = Asset::open_tracks(files)?;
    opened.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let asset = opened.asset.expect("tracks are an asset");
    let frames = asset.track_frames();

    let (mut run, notices) = Run::open(&format!("{}&model=tracks", options.link), Some(asset.clone()));
    if !run.use_map(asset) {
        return Err(Failure::Input(format!("--link must be a flock's, and is for {}", run.info().name)));
    }
    let rate = options.frame_rate.and_then(|rate| run.set("frame_rate", &rate.to_string()));
    for notice in notices.into_iter().chain(rate) {
        match notice {
            Notice::MissingTracks => {}
            _ if notice.is_serious() => return Err(Failure::Input(notice.to_string())),
            _ => eprintln!("warning: {notice}"),
        }
    }
    Ok((run, frames))
}

pub fn measure(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (mut run, frames) = open(options)?;
    let names = metric_names(&run, &options.metrics)?;
    let mut statistics = Statistics::new(&options.statistics, &run)?;
    let Some(Value::Number(rate)) = run.get("frame_rate") else {
        unreachable!("the flock has this parameter")
    };
    if !options.json {
        if frames[0].seconds.is_none() && options.frame_rate.is_none() {
            eprintln!(
                "note: the file has no times, so these are for {rate} frames a second; see --frame-rate"
            );
        }
        writeln!(out, "frame,time,animals,{}", names.join(","))?;
    }
    // For each metric, its sum and the number of frames in which it has a meaning.
    let mut sums = vec![(0.0, 0.0); names.len()];
    for &TrackFrame { step, number, seconds, animals, .. } in &frames {
        run.step(step - run.steps());
        statistics.add(&run);
        let values = run.measure(&names);
        for (sum, value) in sums.iter_mut().zip(&values) {
            *sum = value.map_or(*sum, |value| (sum.0 + value, sum.1 + 1.0));
        }
        if !options.json {
            let time = seconds.unwrap_or(number / rate);
            writeln!(out, "{number},{},{animals},{}", (time * 1e6).round() / 1e6, cells(&values))?;
        }
    }
    if options.json {
        let means = sums.into_iter().map(|(sum, count)| number((count > 0.0).then(|| sum / count)));
        let metrics: Map<_, _> = names.iter().map(|name| name.to_string()).zip(means).collect();
        let most = frames.iter().map(|frame| frame.animals).max();
        writeln!(out, "{}", json!({ "frames": frames.len(), "most_animals": most, "metrics": metrics }))?;
    }
    statistics.save()
}
