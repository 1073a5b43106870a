//! The flags that save a flock's correlation function and its map of neighbours.

use crate::failure::Failure;
use crate::stepper::unwritable;
use flurry::{FlockStatistic, Run};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Write the flock's correlation function as CSV, pooled over the rows that are measured
    #[arg(long, value_name = "FILE")]
    correlation: Option<PathBuf>,
    /// Write where nearest neighbours lie as CSV, pooled over the rows that are measured
    #[arg(long, value_name = "FILE")]
    neighbour_map: Option<PathBuf>,
}

pub struct Statistics<'a>(Vec<(&'a Path, FlockStatistic)>);

impl<'a> Statistics<'a> {
    pub fn new(options: &'a Options, run: &Run) -> Result<Self, Failure> {
        let all = [
            (&options.correlation, FlockStatistic::correlation()),
            (&options.neighbour_map, FlockStatistic::neighbour_map()),
        ];
        let own = Self(all.into_iter().filter_map(|(path, own)| Some((path.as_deref()?, own))).collect());
        if !own.0.is_empty() && run.info().name != "flock" {
            return Err(Failure::Input(format!(
                "--correlation and --neighbour-map are for scene=flock, and this link is for {}",
                run.info().name
            )));
        }
        // A file that cannot be written is better found before a long run.
        own.save().map(|()| own)
    }

    pub fn add(&mut self, run: &Run) {
        self.0.iter_mut().for_each(|(_, statistic)| statistic.add(run));
    }

    pub fn save(&self) -> Result<(), Failure> {
        (self.0.iter()).try_for_each(|(path, own)| {
            std::fs::write(path, own.csv()).map_err(|error| unwritable(path, &error))
        })
    }
}
