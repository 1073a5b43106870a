//! What the built-in lessons say is true, what they ask can be done, and their translations agree.
//! `--nocapture` prints every measurement, and `LESSON=name` keeps to the files whose names contain that.

use flurry::Lesson;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const GUIDE: [&str; 5] = ["Level", "Goals", "Timing", "Expected results", "Common misconceptions"];

fn inside(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("www/lessons").join(folder);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| !name(path).starts_with('.'));
    paths.sort();
    paths
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into()
}

#[track_caller]
fn read(path: &Path, original: Option<&Lesson>) -> Lesson {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let (lesson, faults) =
        original.map_or_else(|| Lesson::read(&text), |original| original.translated(&text));
    assert_none(faults.iter().map(|fault| format!("{}, {fault}", path.display())).collect());
    lesson
}

/// The English lessons, by the names of their files.
fn lessons() -> Vec<(String, Lesson)> {
    let wanted = std::env::var("LESSON").unwrap_or_default();
    let paths = inside("en").into_iter().filter(|path| name(path).contains(&wanted));
    let all: Vec<_> = paths.map(|path| (name(&path), read(&path, None))).collect();
    assert!(!all.is_empty());
    all
}

#[track_caller]
fn assert_none(failures: Vec<String>) {
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn verify_all(kinds: &[&str]) {
    let lessons = lessons();
    let checks = lessons.iter().flat_map(|own| own.1.checks().into_iter().map(move |check| (own, check)));
    let checks: Vec<_> = checks.filter(|(_, check)| kinds.contains(&&*format!("{:?}", check.kind))).collect();
    let failures = checks.par_iter().filter_map(|((name, lesson), check)| {
        let verdict = lesson.verify(check);
        let found: Vec<_> = verdict.found.iter().map(ToString::to_string).collect();
        let report = format!(
            "{name}, {}: {}\n      {}",
            lesson.steps[check.step].title,
            check.text,
            found.join(" | ")
        );
        println!("{report}");
        verdict.fault.map(|fault| format!("{report}\n      {fault}"))
    });
    assert_none(failures.collect());
}

#[test]
fn each_step_names_its_preset_and_only_controls_and_metrics_that_exist() {
    for (name, lesson) in lessons() {
        for step in &lesson.steps {
            let is_whole =
                ["scene=", "preset=", "seed=", "paused=1"].iter().all(|pair| step.link.contains(pair));
            assert!(is_whole, "{name}, {}", step.title);
        }
    }
    verify_all(&["Scene"]);
}

#[test]
fn each_challenge_can_be_met_with_its_controls_and_is_not_met_by_waiting() {
    verify_all(&["Solution", "Wrong"]);
}

#[test]
fn each_claim_holds() {
    verify_all(&["Claim"]);
}

#[test]
fn each_file_asks_for_predictions_explanations_and_a_challenge_and_has_a_whole_guide() {
    for (name, lesson) in lessons() {
        let text = lesson.markdown();
        assert!(
            ["[!predict]", "[!explain]", "[!challenge]"].iter().all(|mark| text.contains(mark)),
            "{name}"
        );
        let headings: Vec<_> = lesson.guide.lines().filter_map(|line| line.strip_prefix("## ")).collect();
        assert_eq!(headings, GUIDE, "{name}");
        let about = &lesson.about;
        assert!(about.age.is_some() && about.minutes.is_some() && !about.subject.is_empty(), "{name}");
        assert!(
            !["the paper", "the thesis"].iter().any(|words| text.to_lowercase().contains(words)),
            "{name}"
        );
    }
}

#[test]
fn each_file_is_written_back_as_the_same_lesson() {
    for (name, lesson) in lessons() {
        assert_eq!(Lesson::read(&lesson.markdown()), (lesson, vec![]), "{name}");
    }
}

/// The numbers outside equations, whatever their decimal mark.
fn figures(text: &str) -> Vec<String> {
    let prose: String = text.replace("$$", "$").split('$').step_by(2).collect::<Vec<_>>().join(" ");
    let runs = prose.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    let figures = runs.map(|run| run.trim_matches(['.', ',']).replace(',', "."));
    let mut figures: Vec<_> = figures.filter(|figure| !figure.is_empty()).collect();
    figures.sort();
    figures
}

/// All that a translation must keep of each block and of each part of the guide.
fn shape(lesson: &Lesson) -> Vec<(String, Vec<Vec<String>>)> {
    let blocks = lesson.steps.iter().flat_map(|step| &step.blocks).map(|block| {
        let answer = serde_json::to_value(&block.answer).unwrap();
        let choices = answer["choices"].as_array().into_iter().flatten().filter_map(|choice| choice.as_str());
        let texts = [&*block.text].into_iter().chain(choices);
        (format!("{} {}", block.key, answer["form"]), texts.map(figures).collect())
    });
    blocks.chain([("guide".into(), lesson.guide.split("\n## ").map(figures).collect())]).collect()
}

#[test]
fn each_file_is_in_each_language_with_the_same_questions_and_figures() {
    for folder in inside("").into_iter().filter(|folder| name(folder) != "en") {
        for (name, english) in lessons() {
            let (own, english) = (shape(&read(&folder.join(&name), Some(&english))), shape(&english));
            for (own, english) in own.iter().zip(&english) {
                assert_eq!(own, english, "{}", folder.join(&name).display());
            }
        }
    }
}
