//! `flurry params` and `flurry presets`.

use crate::failure::Failure;
use flurry::{Kind, Param, SCENES, SceneInfo};
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
pub struct Options {
    /// flock, crowd or snow
    #[arg(value_parser = scene)]
    scene: &'static SceneInfo,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

fn scene(name: &str) -> Result<&'static SceneInfo, String> {
    SceneInfo::named(name)
        .ok_or_else(|| format!("the scenes are {}", SCENES.map(|scene| scene.name).join(", ")))
}

/// The page's English labels and help.
fn words(scene: &SceneInfo) -> Value {
    let text = match scene.name {
        "flock" => include_str!("../../../www/strings/en/flock.json"),
        "crowd" => include_str!("../../../www/strings/en/crowd.json"),
        _ => include_str!("../../../www/strings/en/snow.json"),
    };
    serde_json::from_str(text).expect("the strings files are JSON")
}

fn describe(param: &Param, words: &Value) -> Value {
    let stored = |value: f64| match param.kind {
        Kind::Integer => json!(value as u64),
        _ => json!(param.value(value)),
    };
    let mut row = json!({
        "name": param.name, "type": param.kind, "unit": param.unit, "default": stored(param.default),
        "group": param.group, "applies": param.applies, "label": words["label"], "help": words["help"],
    });
    if param.kind == Kind::Choice {
        row["options"] = json!(param.options);
    } else {
        (row["min"], row["max"]) = (stored(param.min), stored(param.max));
    }
    row
}

pub fn params(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let words = words(options.scene);
    let rows = options.scene.params.iter().map(|param| {
        let mut row = describe(param, &words["params"][param.name]);
        if !options.json {
            row["default"] = param.value(param.default).to_string().into();
            row["values"] = match param.kind {
                Kind::Choice => param.options.join(", ").into(),
                _ => format!("{} to {}", param.min, param.max).into(),
            };
        }
        row
    });
    print(rows.collect(), &["name", "default", "values", "unit", "applies", "help"], options.json, out)
}

pub fn presets(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (scene, words) = (options.scene, words(options.scene));
    let rows = scene.presets.iter().map(|preset| {
        let (words, link) = (&words["presets"][preset.name], format!("scene={}&preset={}", scene.name, preset.name));
        json!({ "name": preset.name, "label": words["label"], "help": words["help"], "link": link, "values": preset.values })
    });
    print(rows.collect(), &["name", "help"], options.json, out)
}

/// As JSON, or as a table that is also Markdown.
fn print(rows: Vec<Value>, columns: &[&str], json: bool, out: &mut impl Write) -> Result<(), Failure> {
    if json {
        return Ok(writeln!(out, "{:#}", Value::Array(rows))?);
    }
    let cells =
        rows.iter().map(|row| columns.iter().map(|&column| row[column].as_str().unwrap_or("")).collect());
    let mut table: Vec<Vec<&str>> =
        [columns.to_vec(), vec!["---"; columns.len()]].into_iter().chain(cells).collect();
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    // The last column is prose, and padding it would only make lines wrap.
    let widths: Vec<usize> = (0..columns.len() - 1).map(width).chain([0]).collect();
    for row in table.drain(..) {
        let padded: Vec<String> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        writeln!(out, "| {} |", padded.join(" | "))?;
    }
    Ok(())
}
