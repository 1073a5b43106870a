//! Helpers for the unit tests.

use crate::run::Controls;
use crate::scene::{Attachments, Layout, Scene, SceneInfo, Setup};
use crate::space::Budget;
use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A scene's defaults, changed by a link's pairs.
pub(crate) fn values(scene: &'static SceneInfo, pairs: &str) -> Vec<f64> {
    let mut controls = Controls::new(scene);
    controls.assign_all(pairs);
    controls.values
}

impl<'a> Setup<'a> {
    /// The present revision, with no attachments.
    pub(crate) fn new(scene: &SceneInfo, values: &'a [f64], layout: &'a Layout, seed: u64) -> Self {
        static NONE: Attachments = Attachments::new();
        Self { values, layout, seed, revision: scene.revision, attachments: &NONE, assets: None }
    }
}

pub(crate) fn run_steps(scene: &mut dyn Scene, steps: std::ops::Range<u64>) {
    for step in steps {
        assert!(scene.advance(step, &mut Budget::unlimited()));
    }
}

/// Checks the row of a table in docs/ that starts with the first of these cells. With `UPDATE=1`, writes it.
#[track_caller]
pub(crate) fn assert_row(page: &str, cells: &[&str]) {
    static WRITING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _alone = WRITING.lock();
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let (text, start) = (std::fs::read_to_string(&path).unwrap(), format!("| {} |", cells[0]));
    let old = text.lines().find(|line| line.starts_with(&start)).expect("the page has a row for each claim");
    let row = format!("| {} |", cells.join(" | "));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, text.replace(old, &row)).unwrap();
    } else {
        assert_eq!(old, row, "run with UPDATE=1");
    }
}

/// Numbers for a cell of such a row.
pub(crate) fn list(numbers: &[f64], digits: usize) -> String {
    numbers.iter().map(|number| format!("{number:.digits$}")).collect::<Vec<_>>().join(", ")
}
