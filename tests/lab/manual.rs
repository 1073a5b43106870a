//! The experiments whose results the manual gives. `UPDATE=1` writes their tables.

use crate::common::assert_tables;
use crate::table::{Table, measured, tuned};

const REPEATS: usize = 6;
/// Student's t for a 95% interval, with one degree of freedom fewer.
const STUDENT: f64 = 2.571;

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn interval(values: &[f64], decimals: usize) -> String {
    assert_eq!(values.len(), REPEATS);
    let (mean, count) = (mean(values), REPEATS as f64);
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
    format!("{mean:.decimals$} ± {:.decimals$}", STUDENT * (variance / count).sqrt())
}

#[test]
fn ramping_couzin_s_zone_shows_hysteresis() {
    let table = measured(&format!(
        "lab=ramp&lab_vary=orientation_width:0:4:17&lab_measure=polarity&lab_steps=600&lab_seeds={REPEATS}&\
         lab_average=on&lab_warmup=300&scene=flock&preset=couzin&seed=1"
    ));
    let polarity =
        |leg: &str, width: f64| table.only("leg", leg).only("orientation_width", width).numbers("polarity");
    let gaps = [1.75, 2.0, 2.25].map(|width| mean(&polarity("back", width)) - mean(&polarity("out", width)));
    assert!(gaps.iter().sum::<f64>() > 0.75, "{gaps:?}");
    assert!(
        ["out", "back"].iter().all(|leg| mean(&polarity(leg, 0.0)) < 0.3 && mean(&polarity(leg, 4.0)) > 0.8)
    );

    let mut text = String::from("| zone of orientation (u) | widening | narrowing |\n|--:|--:|--:|\n");
    for width in [0.0, 0.5, 1.0, 2.0, 2.5, 3.0, 3.5] {
        let [out, back] = ["out", "back"].map(|leg| interval(&polarity(leg, width), 2));
        text += &format!("| {width} | {out} | {back} |\n");
    }
    assert_tables("docs/lab.md", &[("hysteresis", text)]);
}

#[test]
fn prey_learn_to_escape_and_group_only_while_they_flee() {
    const METRICS: [&str; 3] = ["lifetime", "nearest_neighbour", "polarity"];
    let train = |more: &str| -> (Vec<Table>, Vec<String>) {
        let link = |trial| {
            format!(
                "lab=learn&lab_rounds=20&lab_unseen_seeds=4&scene=flock&preset=prey&seed={trial}000{more}"
            )
        };
        (1..=REPEATS).map(|trial| tuned(&link(trial))).unzip()
    };
    let of = |tables: &[Table], prey: &str| -> [Vec<f64>; 3] {
        METRICS.map(|metric| tables.iter().map(|table| table.only("prey", prey).mean(metric)).collect())
    };
    let [(all, links), (blind, _), (one, _)] = ["", "&vision_angle=0", "&lab_learners=one"].map(train);
    let alone = format!(
        "lab_vary=predators:0:0&lab_seeds=4&lab_average=on&lab_warmup=200&lab_measure={}",
        METRICS.join(",")
    );
    let alone: Vec<Table> = links.iter().map(|link| measured(&format!("{alone}&{link}"))).collect();
    let mut alone: [Vec<f64>; 3] =
        METRICS.map(|metric| alone.iter().map(|table| table.mean(metric)).collect());
    // With no predator, nothing ends a life.
    alone[0].clear();
    let rows = [
        ("untrained", of(&all, "untrained")),
        ("straight on", of(&all, "straight")),
        ("scripted fleeing", of(&all, "scripted")),
        ("trained, all at once", of(&all, "learned")),
        ("the same prey, with the predator taken away", alone),
        ("trained, all at once, blind to each other (`vision_angle=0`)", of(&blind, "learned")),
        ("trained, one learner", of(&one, "learned")),
    ];
    let mut text =
        String::from("| prey | lifetime (s) | nearest neighbour (u) | polarity |\n|---|--:|--:|--:|\n");
    for (name, values) in &rows {
        let cell = |metric: usize, decimals| {
            if values[metric].is_empty() { String::new() } else { interval(&values[metric], decimals) }
        };
        text += &format!("| {name} | {} | {} | {} |\n", cell(0, 0), cell(1, 2), cell(2, 2));
    }
    assert_tables("docs/learning.md", &[("prey", text)]);

    let [untrained, _, scripted, trained, alone, blind, one] = rows.map(|(_, values)| values);
    assert!(trained[0].iter().zip(&untrained[0]).all(|(trained, untrained)| trained > untrained));
    assert!(mean(&one[0]) < mean(&trained[0]) && mean(&trained[0]) < mean(&scripted[0]));
    let [untrained, scripted, trained, alone, blind] =
        [untrained, scripted, trained, alone, blind].map(|own| mean(&own[2]));
    assert!(untrained < trained && trained < blind && trained < scripted);
    assert!(alone - untrained < (trained - untrained) / 2.0);
}
