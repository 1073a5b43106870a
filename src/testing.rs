//! Helpers for the unit tests.

use crate::scene::{Scene, SceneInfo};
use crate::space::Budget;
use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A scene's defaults, changed by a link's pairs.
pub(crate) fn values(scene: &SceneInfo, pairs: &str) -> Vec<f64> {
    crate::run::values_from_pairs(scene, pairs)
}

pub(crate) fn run_steps(scene: &mut dyn Scene, steps: std::ops::Range<u64>) {
    for step in steps {
        assert!(scene.advance(step, &mut Budget::unlimited()));
    }
}
