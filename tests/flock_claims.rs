//! The tables in docs/flock.md and docs/troops.md of what the parameters do.

mod common;
#[path = "common/flock.rs"]
mod flock;

use common::{assert_tables, open};
use flock::by_seed;
use rayon::prelude::*;

const SEEDS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trend {
    Rises,
    Falls,
    Same,
    Unsaid,
}
use Trend::*;

/// What is varied, the pairs that go with it, its values, and what Nollet (2023) expects of polarity and area.
const CLAIMS: &[(&str, &str, [&str; 3], [Trend; 2])] = &[
    ("alignment", "", ["0.25", "1", "4"], [Rises, Same]),
    ("alignment_radius", "", ["1.5", "3", "5"], [Rises, Same]),
    ("separation", "", ["0.25", "1", "4"], [Falls, Rises]),
    ("separation_radius", "", ["0.5", "1", "2"], [Falls, Rises]),
    ("cohesion", "", ["0.25", "1", "4"], [Same, Falls]),
    ("cohesion_radius", "vision_radius=10", ["3", "5", "10"], [Same, Falls]),
    ("count", "", ["30", "100", "200"], [Rises, Rises]),
    ("speed", "", ["1.5", "6", "96"], [Falls, Rises]),
    ("vision_angle", "", ["60", "120", "360"], [Rises, Falls]),
    ("vision_radius", "", ["1.5", "3", "5"], [Rises, Falls]),
    ("opposite", "edges=walls", ["0.25", "1", "4"], [Same, Same]),
    ("tangent", "edges=walls", ["0.25", "1", "4"], [Same, Same]),
    ("zones", "", ["nested", "", "banded"], [Unsaid, Unsaid]),
    ("inertia", "", ["on", "", "off"], [Unsaid, Unsaid]),
];

/// A flock now and then mills, or closes round the world, so means would follow the odd seed.
fn median(samples: &[[f64; 2]], metric: usize) -> f64 {
    let mut values: Vec<f64> = samples.iter().map(|own| own[metric]).collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// Mann and Whitney's test: a change counts if it is over three standard deviations from chance.
fn trend(first: &[[f64; 2]], last: &[[f64; 2]], metric: usize) -> Trend {
    let wins = last.iter().map(|b| first.iter().filter(|a| b[metric] > a[metric]).count()).sum::<usize>();
    let seeds = SEEDS as f64;
    match (wins as f64 - seeds * seeds / 2.0) / (seeds * ((2.0 * seeds + 1.0) / 12.0).sqrt()) {
        3.0.. => Rises,
        ..-3.0 => Falls,
        _ => Same,
    }
}

fn aligned(samples: &[[f64; 2]]) -> usize {
    samples.iter().filter(|own| own[0] > 0.8).count()
}

/// What a class that tries these values will find.
fn finding(runs: &[Vec<[f64; 2]>], metric: usize) -> &'static str {
    let (first, middle, last) = (&runs[0], &runs[runs.len() / 2], &runs[runs.len() - 1]);
    let medians = || runs.iter().map(|samples| median(samples, metric));
    match (trend(first, middle, metric), trend(middle, last, metric), trend(first, last, metric)) {
        (Rises, Falls, _) => "is highest in the middle",
        (Falls, Rises, _) => "is lowest in the middle",
        (.., Rises) => "rises",
        (.., Falls) => "falls",
        _ if metric == 0 && aligned(first) >= aligned(last) + SEEDS as usize / 2 => "falls in most runs",
        _ if medians().fold(f64::MAX, f64::min) > 0.9 * medians().fold(0.0, f64::max) => "hardly changes",
        _ => "depends on the seed",
    }
}

#[test]
fn the_tables_of_what_the_parameters_do_are_current() {
    let mut tables = [
        "| parameter | values | polarity | runs of 20 that align | so polarity | Nollet expects |\n|---|---|---|---|---|---|\n",
        "| parameter | values | area | so the area | Nollet expects |\n|---|---|---|---|---|\n",
    ]
    .map(String::from);
    for &(name, with, values, expected) in CLAIMS {
        let values: Vec<&str> = values.into_iter().filter(|value| !value.is_empty()).collect();
        let runs: Vec<_> = values
            .iter()
            .map(|value| by_seed(&format!("{with}&{name}={value}"), SEEDS, 1000..1500, ["polarity", "area"]))
            .collect();
        let each = |cell: &dyn Fn(&[[f64; 2]]) -> String| {
            runs.iter().map(|own| cell(own)).collect::<Vec<_>>().join(", ")
        };
        let aligned = each(&|samples| aligned(samples).to_string());
        let figures = [
            format!("{} | {aligned}", each(&|samples| format!("{:.2}", median(samples, 0)))),
            each(&|samples| format!("{:.0}", median(samples, 1))),
        ];
        let with = if with.is_empty() { String::new() } else { format!(", with `{with}`") };
        for (metric, table) in tables.iter_mut().enumerate() {
            let (found, expected) =
                (finding(&runs, metric), ["a rise", "a fall", "no change", ""][expected[metric] as usize]);
            *table += &format!(
                "| `{name}`{with} | {} | {} | {found} | {expected} |\n",
                values.join(", "),
                figures[metric]
            );
        }
    }
    let [polarity, area] = tables;
    assert_tables("docs/flock.md", &[("polarity", polarity), ("area", area)]);
}

#[test]
fn the_table_of_tuning_and_speed_matching_is_current() {
    let on_unseen_maps = |pairs: String| -> Vec<Vec<Option<f64>>> {
        let march = |seed| {
            let mut run = open(&format!("scene=flock&preset=troop-wood&seed={seed}&{pairs}"));
            run.step(1200);
            run.measure(&["stragglers", "collisions", "arrival_time"])
        };
        (500_000..500_000 + SEEDS).into_par_iter().map(march).collect()
    };
    // The mean and its 95% interval, by Student's t for 19 degrees of freedom.
    let interval = |runs: &[Vec<Option<f64>>], metric: usize, digits: usize| {
        let values = || runs.iter().map(|run| run[metric].unwrap());
        let mean = values().sum::<f64>() / 20.0;
        let variance = values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / 19.0;
        format!("{mean:.digits$} ± {:.digits$}", 2.093 * (variance / 20.0).sqrt())
    };
    let mut table = String::from(
        "| weights | speeds | stragglers: wood | block | moving | collisions: wood | arrival (s): wood |\n|---|---|--:|--:|--:|--:|--:|\n",
    );
    for (speeds, tuned) in [("equal", [0.282, 0.924, 1.0, 0.474]), ("matching", [0.344, 0.732, 1.0, 0.351])] {
        for (name, [a, b, c, d]) in [("the presets'", [0.5; 4]), ("the largest", [1.0; 4]), ("tuned", tuned)]
        {
            let pairs = format!("speeds={speeds}&separation={a}&alignment={b}&cohesion={c}&avoidance={d}");
            let runs = ["wood", "block", "moving"]
                .map(|terrain| on_unseen_maps(format!("{pairs}&terrain={terrain}")));
            let stragglers = runs.each_ref().map(|runs| interval(runs, 0, 1)).join(" | ");
            let (collisions, arrival) = (interval(&runs[0], 1, 0), interval(&runs[0], 2, 1));
            table += &format!(
                "| {name}: {a}, {b}, {c}, {d} | {speeds} | {stragglers} | {collisions} | {arrival} |\n"
            );
        }
    }
    assert_tables("docs/troops.md", &[("tuning", table)]);
}

#[test]
fn alignment_raises_polarity_and_cohesion_shrinks_the_area() {
    let measure = |pairs| flock::means(pairs, 5, 1000..1500, ["polarity", "area"]);
    let [classic, unaligned, loose, inertialess] =
        ["", "alignment=0", "cohesion=0", "inertia=off"].map(measure);
    assert!(classic[0] > 0.9 && unaligned[0] < 0.2 && inertialess[0] < 0.2);
    assert!(loose[1] > 2.0 * classic[1]);
}
