//! The long measurements behind the manual's tables: `cargo test --test lab -- --ignored --nocapture NAME`.

use crate::table::{Table, measured, tuned};

pub const HYSTERESIS: &str = "lab=ramp&lab_vary=orientation_width:0:4:17&lab_measure=polarity,milling&lab_steps=600&\
                              lab_seeds=20&lab_average=on&lab_warmup=300&scene=flock&preset=couzin&seed=1";
const WOOD: &str = "scene=flock&preset=troop-wood";
const TERRAINS: [&str; 3] = ["wood", "block", "moving"];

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
fn tuning_and_speed_matching() {
    let row = |name: &str, link: &str| {
        let table = on_unseen_maps(link, 20);
        let stragglers =
            TERRAINS.map(|terrain| interval(&table.only("terrain", terrain).numbers("stragglers"), 1));
        let others = ["collisions", "arrival_time"]
            .map(|name| interval(&table.only("terrain", "wood").numbers(name), 1));
        let (open, lost) = (table.only("terrain", "open").mean("stragglers"), table.mean("not_arrived"));
        println!(
            "| {name} | {} | {} | open {open}, not arrived {lost}, {link}",
            stragglers.join(" | "),
            others.join(" | ")
        );
    };
    for speeds in ["equal", "matching"] {
        let untuned = format!("{WOOD}&seed=1&speeds={speeds}");
        row(&format!("all 0.5 | {speeds}"), &untuned);
        row(
            &format!("all 1 | {speeds}"),
            &format!("{untuned}&separation=1&alignment=1&cohesion=1&avoidance=1"),
        );
        let best = tuned(&format!("lab=tune&{untuned}")).1;
        row(&format!("tuned | {speeds}"), &best);
        for distance in [6, 9].into_iter().filter(|_| speeds == "equal") {
            for link in [&untuned, &best] {
                row("another distance", &format!("{link}&straggle_distance={distance}"));
            }
        }
    }
}

#[test]
#[ignore = "a measurement"]
fn optimisers_on_a_troop() {
    const NAMES: [&str; 5] = ["pso", "ga", "abc", "random", "paper"];
    const AIMS: [(&str, f64); 7] = [
        ("stragglers", 2.0),
        ("collisions", 0.5),
        ("arrival_time", 1.0),
        ("not_arrived", 2.0),
        ("overlap", 2.0),
        ("disorder", 0.5),
        ("effort", 0.25),
    ];
    let metrics = AIMS.map(|aim| aim.0).join(",");
    let check = |link: &str| {
        measured(&format!("{link}&lab_vary=terrain:wood:wood&lab_measure={metrics}&lab_seeds=20&seed=500000"))
    };
    let untuned = check(WOOD);
    let cost = |table: &Table| {
        AIMS.iter().map(|(name, weight)| weight * table.mean(name) / untuned.mean(name).max(1.0)).sum::<f64>()
    };
    println!("untuned: cost {:.2}, stragglers {:.2}", cost(&untuned), untuned.mean("stragglers"));

    let search = "lab=tune&lab_optimiser=all&lab_evaluations=200&lab_seeds=2&lab_unseen_seeds=2";
    let searches: Vec<Table> =
        (1..=20).map(|trial| measured(&format!("{search}&{WOOD}&seed={trial}00"))).collect();
    for name in NAMES {
        let after = |evaluations| {
            searches.iter().map(move |search| search.only("optimiser", name).only("evaluation", evaluations))
        };
        let cells = [100, 200].map(|evaluations| {
            let checks: Vec<Table> =
                after(evaluations).map(|row| check(&row.column("best_link")[0])).collect();
            let stragglers: Vec<f64> = checks.iter().map(|table| table.mean("stragglers")).collect();
            let halved = stragglers.iter().filter(|&&own| own <= untuned.mean("stragglers") / 2.0).count();
            let seen: Vec<f64> = after(evaluations).map(|row| row.mean("best_cost")).collect();
            let unseen: Vec<f64> = checks.iter().map(cost).collect();
            format!(
                "| {name} | {evaluations} | {} | {} | {} | {halved} |",
                interval(&seen, 2),
                interval(&unseen, 2),
                interval(&stragglers, 1)
            )
        });
        println!("{}", cells.join("\n"));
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
