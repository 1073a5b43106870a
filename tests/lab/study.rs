//! The long measurements behind the manual's tables: `cargo test --test lab -- --ignored --nocapture NAME`.

use crate::table::{Table, measured, tuned};

pub const HYSTERESIS: &str = "lab=ramp&lab_vary=orientation_width:0:4:17&lab_measure=polarity,milling&lab_steps=600&\
                              lab_seeds=20&lab_average=on&lab_warmup=300&scene=flock&preset=couzin&seed=1";

/// The mean of 20 values and its 95% interval.
fn interval(values: &[f64], decimals: usize) -> String {
    assert_eq!(values.len(), 20);
    let mean = values.iter().sum::<f64>() / 20.0;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / 19.0;
    format!("{mean:.decimals$} ± {:.decimals$}", 2.093 * (variance / 20.0).sqrt())
}

/// Runs of a troop on each terrain, from seeds that no tuning here uses.
pub fn on_unseen_maps(link: &str, seeds: usize) -> Table {
    let metrics = "stragglers,collisions,arrival_time,not_arrived,overlap,disorder,effort";
    measured(&format!("{link}&lab_vary=terrain&lab_measure={metrics}&lab_seeds={seeds}&seed=500000"))
}

#[test]
#[ignore = "a measurement"]
fn hysteresis() {
    let table = measured(HYSTERESIS);
    for width in [0.0, 0.5, 1.0, 2.0, 2.5, 3.0, 3.5] {
        let cell =
            |leg| interval(&table.only("leg", leg).only("orientation_width", width).numbers("polarity"), 2);
        println!("| {width} | {} | {} |", cell("out"), cell("back"));
    }
}

#[test]
#[ignore = "a measurement"]
fn learning() {
    let metrics = ["lifetime", "nearest_neighbour", "polarity"];
    let print = |name: &str, values: [Vec<f64>; 3]| {
        let cells: Vec<String> =
            values.iter().zip([0, 2, 2]).map(|(values, decimals)| interval(values, decimals)).collect();
        println!("| {name} | {} |", cells.join(" | "));
    };
    for (name, more) in [("all", ""), ("one", "&lab_learners=one"), ("blind", "&vision_angle=0")] {
        let training = |trial| {
            tuned(&format!("lab=learn&lab_unseen_seeds=5&scene=flock&preset=prey&seed={trial}000{more}"))
        };
        let (tables, links): (Vec<Table>, Vec<String>) = (1..=20).map(training).unzip();
        let rivals: &[&str] =
            if name == "all" { &["untrained", "straight", "scripted", "learned"] } else { &["learned"] };
        for prey in rivals {
            let means = |metric| tables.iter().map(|table| table.only("prey", prey).mean(metric)).collect();
            print(&format!("{prey}, {name}"), metrics.map(means));
        }
        let lifetime = |table: &Table, prey| table.only("prey", prey).mean("lifetime");
        let mut lifetimes: Vec<f64> = tables.iter().map(|table| lifetime(table, "learned").round()).collect();
        lifetimes.sort_by(f64::total_cmp);
        let beats =
            |rival| tables.iter().filter(|own| lifetime(own, "learned") > lifetime(own, rival)).count();
        println!(
            "{lifetimes:?}: {} outlive untrained prey, {} scripted",
            beats("untrained"),
            beats("scripted")
        );
        if name == "all" {
            let alone = format!(
                "lab_vary=predators:0:0&lab_average=on&lab_warmup=200&lab_measure={}",
                metrics.join(",")
            );
            let tables: Vec<Table> = links.iter().map(|link| measured(&format!("{alone}&{link}"))).collect();
            print(
                "learned, predator gone",
                metrics.map(|metric| tables.iter().map(|table| table.mean(metric)).collect()),
            );
        }
    }
}
