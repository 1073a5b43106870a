//! The contract between a run and the scene that it plays.

mod layout;
mod policy;
mod stage;

pub(crate) use layout::{Action, Layout, MarkKind};
pub(crate) use policy::Policy;
pub(crate) use stage::{Shape, Stage, View};

use crate::files::AssetStore;
use crate::nav::Navigator;
use crate::params::Param;
use crate::space::{Budget, Columns, mix};
use serde::Serialize;

/// Everything that is known of a scene before it runs.
#[derive(Debug)]
#[non_exhaustive]
pub struct SceneInfo {
    pub name: &'static str,
    pub params: &'static [Param],
    /// The page opens the scene on the first of these.
    pub presets: &'static [Preset],
    pub metrics: &'static [Metric],
    pub(crate) marks: &'static [MarkKind],
    /// The preset of a link that names none. Changing it would change such links.
    pub(crate) plain_preset: &'static str,
    /// Goes up whenever a release changes the arithmetic, and with it the run behind a link.
    pub(crate) revision: u64,
    pub(crate) relevant: fn(&[f64]) -> Vec<bool>,
    pub(crate) create: fn(&Setup) -> Box<dyn Scene>,
}

/// A named starting point, shared by the page, the tests and the benchmarks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preset {
    pub name: &'static str,
    /// What differs from the table's defaults, as a link's pairs.
    pub values: &'static str,
    /// The marks that it starts with, one a line.
    pub(crate) layout: &'static str,
}

impl Preset {
    pub(crate) const fn new(name: &'static str, values: &'static str) -> Self {
        Self { name, values, layout: "" }
    }
}

/// Something that can be measured of a scene.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Metric {
    pub name: &'static str,
    pub unit: &'static str,
    /// Whether the page follows it from the start; the others are measured when asked for.
    pub live: bool,
    /// Whether it sums up the run so far. The lab then records its last value, and never a mean of it.
    #[serde(skip)]
    pub(crate) is_total: bool,
}

impl Metric {
    pub(crate) const fn live(name: &'static str, unit: &'static str) -> Self {
        Self { name, unit, live: true, is_total: false }
    }

    pub(crate) const fn on_demand(name: &'static str, unit: &'static str) -> Self {
        Self { name, unit, live: false, is_total: false }
    }

    pub(crate) const fn total(name: &'static str, unit: &'static str) -> Self {
        Self { is_total: true, ..Self::on_demand(name, unit) }
    }
}

/// What a scene is made from.
pub(crate) struct Setup<'a> {
    pub values: &'a [f64],
    pub layout: &'a Layout,
    pub seed: u64,
    /// The file to walk on, and the graph that was last made.
    pub map: Option<&'a AssetStore>,
}

/// A simulation with a fixed, resumable step.
///
/// A step writes only to scratch space until its last moment. So whatever reads the scene sees the
/// last whole step, and a step in progress can be dropped without trace.
pub(crate) trait Scene: Send + Sync {
    /// Works on step number `step` until it is done (`true`) or the budget is spent.
    fn advance(&mut self, step: u64, budget: &mut Budget) -> bool;

    /// Takes new live values and marks, and drops any step in progress.
    fn configure(&mut self, values: &[f64], layout: &Layout);

    /// Takes the user's own rule, which has been checked, and drops any step in progress.
    fn set_formula(&mut self, _text: &str) {}

    /// Takes what prey have learned, before the first step.
    fn set_policy(&mut self, _policy: Option<std::sync::Arc<Policy>>) {}

    /// Whether these marks would change what the run was made from, so that it must start again.
    fn needs_restart(&self, _layout: &Layout) -> bool {
        false
    }

    /// Parameters that have no effect at present, for a reason that the values alone do not show.
    fn unused_params(&self) -> &'static [&'static str] {
        &[]
    }

    /// Metrics that have no meaning with the present settings, which the page does not offer.
    fn unused_metrics(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The walk graph, if it has one.
    fn navigator(&self) -> Option<Navigator> {
        None
    }

    /// Simulated seconds in a step.
    fn time_step(&self) -> f64;

    /// Whether nothing is left to happen.
    fn is_finished(&self) -> bool {
        false
    }

    /// The named metrics. One is `None` where it has no meaning, or would cost more than the budget.
    fn measure(&self, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>>;

    /// Adds every bit of the state to `hash`.
    fn hash(&self, hash: &mut StateHash);

    /// What stands still in the picture.
    fn stage(&self) -> Stage;

    /// One of the arrays that the page draws from.
    fn view(&self, name: &str) -> Option<View<'_>>;

    /// Numbers worked out on request to explain the scene, such as the points of a route. Empty
    /// where there is nothing to show, or where it would cost more than the budget.
    fn probe(&self, _name: &str, _arguments: &[f32], _budget: &mut Budget) -> Vec<f32> {
        Vec::new()
    }

    fn boxed_clone(&self) -> Box<dyn Scene>;

    /// Frees its large arrays, so that the scene that replaces it can have their memory. It is not used again.
    fn release(&mut self) {}
}

/// A 64-bit digest that tells runs apart. It is not cryptographic.
#[derive(Debug, Default)]
pub(crate) struct StateHash(u64);

impl StateHash {
    pub fn add(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    pub fn add_floats(&mut self, floats: &[f32]) {
        floats.iter().for_each(|float| self.add(float.to_bits().into()));
    }

    pub fn add_columns(&mut self, columns: &Columns) {
        (0..3).for_each(|axis| self.add_floats(columns.axis(axis)));
    }

    pub fn finish(&self) -> String {
        format!("{:016x}", self.0)
    }
}

impl Clone for Box<dyn Scene> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
