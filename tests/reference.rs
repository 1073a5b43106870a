//! The words and the reference pages follow the tables.

mod common;

use common::{assert_current, flurry};
use flurry::SCENES;
use serde_json::Value;
use std::collections::BTreeSet;

fn words(scene: &str) -> Value {
    let path = format!("{}/www/strings/en/{scene}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[track_caller]
fn assert_keys<'a>(object: &Value, expected: impl IntoIterator<Item = &'a str>) {
    let keys: BTreeSet<&str> =
        object.as_object().into_iter().flat_map(|object| object.keys()).map(String::as_str).collect();
    assert_eq!(keys, expected.into_iter().collect());
}

#[test]
fn everything_in_a_table_has_its_words_and_no_words_are_left_over() {
    for scene in SCENES {
        let words = words(scene.name);
        assert_keys(&words["params"], scene.params.iter().map(|param| param.name));
        assert_keys(&words["presets"], scene.presets.iter().map(|preset| preset.name));
        assert_keys(&words["metrics"], scene.metrics.iter().map(|metric| metric.name));
        let sliders = (scene.name == "flock").then_some("program");
        assert_keys(
            &words["groups"],
            scene.params.iter().map(|param| param.group).filter(|&group| group != "playback").chain(sliders),
        );
        for param in scene.params.iter().filter(|param| param.options != ["off", "on"]) {
            assert_keys(&words["params"][param.name]["options"], param.options.iter().copied());
        }
        for (name, entry) in
            ["params", "presets", "metrics"].iter().flat_map(|part| words[part].as_object().unwrap())
        {
            assert!(
                entry["label"].is_string() && entry["help"].as_str().unwrap().ends_with(['.', '?']),
                "{name}"
            );
        }
    }
}

#[test]
fn the_parameter_reference_is_current() {
    for scene in SCENES {
        let (name, words) = (scene.name, words(scene.name));
        let metrics = scene.metrics.iter().map(|metric| {
            let help = words["metrics"][metric.name]["help"].as_str().unwrap();
            format!(
                "| {} | {} | {} | {help} |\n",
                metric.name,
                metric.unit,
                if metric.live { "yes" } else { "" }
            )
        });
        let page = format!(
            "# Reference: {name}\n\nGenerated from the scene's table by `UPDATE=1 cargo test --test reference`.\n\n\
             ## Parameters\n\nA `live` change applies from the next step, a `restart` change starts the run again, \
             and a `display` change alters only the picture.\n\n{}\n## Presets\n\n{}\n## Metrics\n\n\
             | name | unit | measured by default | help |\n| --- | --- | --- | --- |\n{}",
            flurry(&["params", name]).out,
            flurry(&["presets", name]).out,
            metrics.collect::<String>(),
        );
        assert_current(&format!("docs/parameters/{name}.md"), &page);
    }
}
