//! The table in docs/flock.md of what each parameter is said to do, beside what it does.

mod common;
#[path = "common/flock.rs"]
mod flock;

use common::{assert_current, open};
use flock::by_seed;

const SEEDS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trend {
    Rises,
    Falls,
    Same,
    Unsaid,
}
use Trend::*;

/// What is varied, the pairs that go with it, its values, and what is claimed of polarity and area.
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

fn verdict(claimed: Trend, found: Trend) -> String {
    let word = |trend| ["rises", "falls", "no effect", ""][trend as usize];
    match claimed {
        Unsaid => "none".into(),
        Same if found == Same => "no effect: not refuted".into(),
        _ if claimed == found => format!("{}: holds", word(claimed)),
        _ => format!("{}: **{}**", word(claimed), if found == Same { "not shown" } else { "does not hold" }),
    }
}

#[test]
fn the_table_of_claims_is_current() {
    let mut table = String::from(
        "| parameter | values | polarity | claim | area | claim |\n| --- | --- | --- | --- | --- | --- |\n",
    );
    for &(name, with, values, claimed) in CLAIMS {
        let values: Vec<&str> = values.into_iter().filter(|value| !value.is_empty()).collect();
        let runs: Vec<_> = values
            .iter()
            .map(|value| by_seed(&format!("{with}&{name}={value}"), SEEDS, 1000..1500, ["polarity", "area"]))
            .collect();
        let with = if with.is_empty() { String::new() } else { format!(", with `{with}`") };
        table += &format!("| `{name}`{with} | {} |", values.join(", "));
        for (metric, digits) in [(0, 2), (1, 0)] {
            let medians: Vec<String> =
                runs.iter().map(|samples| format!("{:.digits$}", median(samples, metric))).collect();
            let found = trend(&runs[0], &runs[runs.len() - 1], metric);
            table += &format!(" {} | {} |", medians.join(", "), verdict(claimed[metric], found));
        }
        table += "\n";
    }
    let doc = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/flock.md"))
        .unwrap()
        .replace("\r\n", "\n");
    let (before, rest) = doc.split_once("<!-- claims -->\n").unwrap();
    let (_, after) = rest.split_once("<!-- /claims -->").unwrap();
    assert_current("docs/flock.md", &format!("{before}<!-- claims -->\n{table}<!-- /claims -->{after}"));
}

#[test]
fn alignment_raises_polarity_and_cohesion_shrinks_the_area() {
    let measure = |pairs| flock::means(pairs, 5, 1000..1500, ["polarity", "area"]);
    let [classic, unaligned, loose, inertialess] =
        ["", "alignment=0", "cohesion=0", "inertia=off"].map(measure);
    assert!(classic[0] > 0.9 && unaligned[0] < 0.2 && inertialess[0] < 0.2);
    assert!(loose[1] > 2.0 * classic[1]);
}
