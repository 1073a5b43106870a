//! `flurry path`.

use crate::failure::Failure;
use crate::ground::Ground;
use crate::input::{open, read};
use flurry::{GridMap, GridRouter, Opened};
use rayon::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A Moving AI .map, a mesh (.obj, .glb, .gltf), a graph (.xml), a plan (.png, .jpg) or a run file
    file: PathBuf,
    /// Print the optimal length of each query in this .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "Routing", "Ground"], required_unless_present = "from")]
    scen: Option<PathBuf>,
    /// The start: a column and row, or a point of a mesh or graph in the file's own coordinates
    #[arg(long, value_name = "X,Y[,Z]", value_parser = place, requires = "to", allow_hyphen_values = true)]
    from: Option<Place>,
    /// The goal
    #[arg(long, value_name = "X,Y[,Z]", value_parser = place, requires = "from", allow_hyphen_values = true)]
    to: Option<Place>,
    #[command(flatten)]
    routing: Routing,
    #[command(flatten)]
    ground: Ground,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Search")]
struct Routing {
    /// diagonal, euclidean, manhattan (whose routes may be longer) or none (Dijkstra)
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// The metres that each turn of 45° costs
    #[arg(long, value_name = "M")]
    turn_penalty: Option<String>,
    /// Straighten the route and round its corners; on, except for a .map
    #[arg(long, value_name = "on|off")]
    smoothing: Option<String>,
    /// The room that a smoothed route keeps, beyond what the body needs
    #[arg(long, value_name = "M")]
    clearance: Option<String>,
}

#[derive(Clone, Copy)]
enum Place {
    Cell([u32; 2]),
    Point([f64; 3]),
}

fn place(text: &str) -> Result<Place, &'static str> {
    fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
        text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
    }
    let point = numbers(text).filter(|point: &[f64; 3]| point.iter().all(|number| number.is_finite()));
    let place = numbers(text).map(Place::Cell).or(point.map(Place::Point));
    place.ok_or("a cell is two whole numbers from 0 up, such as 12,40, and a point is three numbers, such as 1.5,0,-4")
}

pub fn path(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let opened = open(&options.file)?;
    let asset = opened.asset.clone();
    let (map, is_flat) = asset.as_ref().map_or((None, false), |asset| (asset.grid(), asset.is_flat()));
    let refuse = |cause: &str| Err(Failure::Input(format!("{} {cause}", options.file.display())));
    let is_plain = options.routing == Routing::default() && options.ground == Ground::default();
    match (&options.scen, map, options.from.zip(options.to)) {
        (Some(scen), Some(map), _) => many(map, scen, out),
        (Some(_), None, _) => refuse("is not a Moving AI .map, which --scen needs"),
        (_, Some(map), Some((Place::Cell(from), Place::Cell(to)))) if is_plain => one(map, (from, to), out),
        (_, _, Some((Place::Cell(from), Place::Cell(to)))) if is_flat => {
            on_graph(options, opened, [from, to].map(|[x, y]| [x.into(), 0.0, y.into()]), out)
        }
        (_, _, Some((Place::Point(from), Place::Point(to)))) if !is_flat => {
            on_graph(options, opened, [from, to], out)
        }
        _ if is_flat => refuse("is flat, so --from and --to each take a column and a row, such as 12,40"),
        _ => refuse("has heights, so --from and --to each take three numbers, such as 1.5,0,-4"),
    }
}

fn on_graph(
    options: &Options,
    opened: Opened,
    [from, to]: [[f64; 3]; 2],
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (is_map, is_flat) =
        opened.asset.as_ref().map_or((false, false), |asset| (asset.grid().is_some(), asset.is_flat()));
    let Routing { heuristic, turn_penalty, smoothing, clearance } = &options.routing;
    let routing = [
        ("heuristic", heuristic.as_deref()),
        ("turn_penalty", turn_penalty.as_deref()),
        ("smoothing", smoothing.as_deref().or((is_map && clearance.is_none()).then_some("off"))),
        ("clearance", clearance.as_deref()),
    ];
    let way = match options.ground.navigator(opened, &routing)?.find(from, to) {
        Ok(way) => way,
        Err(cause) => {
            writeln!(out, "unreachable")?;
            return Err(Failure::NoWay(cause.to_string()));
        }
    };
    eprintln!("nodes expanded: {}", way.expanded);
    writeln!(out, "{:.6}", way.length)?;
    for point in way.waypoints {
        let [x, y, z] = point.map(|number| (number * 1e4).round() / 1e4 + 0.0);
        if is_flat { writeln!(out, "{x},{z}") } else { writeln!(out, "{x},{y},{z}") }?;
    }
    Ok(())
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
