//! `flurry path`.

use crate::failure::Failure;
use crate::input::{read, read_map};
use flurry::{GridMap, GridRouter};
use rayon::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A Moving AI .map file
    file: PathBuf,
    /// Print the optimal length of each query in this .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"], required_unless_present = "from")]
    scen: Option<PathBuf>,
    /// The start's column and row
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "to", allow_hyphen_values = true)]
    from: Option<[u32; 2]>,
    /// The goal's column and row
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "from", allow_hyphen_values = true)]
    to: Option<[u32; 2]>,
}

fn cell(text: &str) -> Result<[u32; 2], &'static str> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("a cell is two whole numbers from 0 up, such as 12,40")
}

pub fn path(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let map = read_map(&options.file)?;
    match (&options.scen, options.from.zip(options.to)) {
        (Some(scen), _) => many(&map, scen, out),
        (None, ends) => one(&map, ends.expect("the parser asks for --scen or both ends"), out),
    }
}

fn one(map: &GridMap, (from, to): ([u32; 2], [u32; 2]), out: &mut impl Write) -> Result<(), Failure> {
    let [width, height] = map.size();
    if let Some([x, y]) = [from, to].into_iter().find(|&[x, y]| x >= width || y >= height) {
        return Err(Failure::Input(format!("cell {x},{y} is outside the map, which is {width} x {height}")));
    }
    let mut router = GridRouter::new(map);
    let Some(path) = router.find(from, to) else {
        writeln!(out, "unreachable")?;
        return Err(Failure::NoWay(
            match [from, to].into_iter().find(|&end| router.find(end, end).is_none()) {
                Some([x, y]) => format!("cell {x},{y} is blocked"),
                None => "the two cells are in parts of the map that do not connect".into(),
            },
        ));
    };
    writeln!(out, "{:.6}", path.length)?;
    Ok(path.waypoints.iter().try_for_each(|[x, y]| writeln!(out, "{x},{y}"))?)
}

fn many(map: &GridMap, scen: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let (name, bytes) = read(scen)?;
    let queries = map.read_queries(&name, &bytes)?;
    let solve = |router: &mut GridRouter, query: &flurry::GridQuery| {
        router.find(query.from, query.to).map(|path| path.length)
    };
    let lengths: Vec<Option<f64>> = queries.par_iter().map_with(GridRouter::new(map), solve).collect();
    for length in &lengths {
        match length {
            Some(length) => writeln!(out, "{length:.6}")?,
            None => writeln!(out, "unreachable")?,
        }
    }
    match lengths.iter().filter(|length| length.is_none()).count() {
        0 => Ok(()),
        count => Err(Failure::NoWay(format!("{count} of the {} queries have no way", lengths.len()))),
    }
}
