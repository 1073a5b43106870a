//! A run as a value: everything needed to make it again.

use super::framing::Framing;
use super::link;
use crate::files::AssetStore;
use crate::notice::Notice;
use crate::params::Param;
use crate::scene::{Action, Layout, Preset, Scene, SceneInfo, Setup};
use std::sync::Arc;

/// Every scene, in the order of the page's tabs.
pub static SCENES: [&SceneInfo; 3] = [&crate::flock::INFO, &crate::crowd::INFO, &crate::snow::INFO];

/// Everything that the user can change while a run goes on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Controls {
    /// In the order of the scene's table.
    pub values: Vec<f64>,
    pub layout: Layout,
    /// The user's own rule, or nothing.
    pub formula: Arc<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Set { row: usize, value: f64 },
    Act(Action),
    Formula(Arc<str>),
}

/// A change, made when `step` steps were done.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Event {
    pub step: u64,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub scene: &'static SceneInfo,
    pub preset: &'static Preset,
    pub seed: u64,
    pub start: Controls,
    /// In order of step.
    pub events: Vec<Event>,
    /// The content hash of the map file that the run needs.
    pub map: Option<u64>,
    /// What prey have learned.
    pub policy: Option<Arc<crate::scene::Policy>>,
    pub paused: bool,
    pub framing: Framing,
}

impl Controls {
    pub fn of(scene: &SceneInfo, preset: &Preset) -> Self {
        let layout = Layout::read(preset.layout, scene.marks).expect("a test reads every preset");
        Self { values: values_from_pairs(scene, preset.values), layout, formula: "".into() }
    }

    /// Without the marks that exist only under a finger.
    pub fn lasting(&self) -> Self {
        Self { values: self.values.clone(), layout: self.layout.lasting(), formula: self.formula.clone() }
    }

    pub fn apply(&mut self, change: &Change) -> Result<(), String> {
        match *change {
            Change::Set { row, value } => self.values[row] = value,
            Change::Act(action) => self.layout.apply(action)?,
            Change::Formula(ref text) => self.formula.clone_from(text),
        }
        Ok(())
    }
}

impl SceneInfo {
    /// The scene with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        SCENES.into_iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
    }

    /// A parameter and its place in the table. `Vision-Radius` finds `vision_radius`.
    pub(crate) fn row(&self, name: &str) -> Option<(usize, &'static Param)> {
        let name = name.trim().to_ascii_lowercase().replace('-', "_");
        self.params.iter().enumerate().find(|(_, param)| param.name == name)
    }

    pub(super) fn unknown_name(&self, name: &str, given: &str) -> Notice {
        let [name, given] = [name, given].map(crate::notice::excerpt);
        Notice::UnknownName { scene: self.name, name, given }
    }
}

/// A scene's defaults, changed by pairs that are part of the program and so must be right.
pub(crate) fn values_from_pairs(scene: &SceneInfo, pairs: &str) -> Vec<f64> {
    let mut values: Vec<f64> = scene.params.iter().map(|param| param.default).collect();
    for (name, text) in pairs.split('&').filter_map(|pair| pair.split_once('=')) {
        let notice = link::assign(scene, &mut values, name, text);
        assert_eq!(notice, None);
    }
    values
}

/// A short seed, which keeps links easy to read out.
pub(super) fn fresh_seed() -> u64 {
    // A system with no source of randomness still gets a run.
    getrandom::u64().map_or(1, |random| random % 1_000_000)
}

impl Recipe {
    /// The scene at step 0, before any event.
    pub fn create(&self, assets: &AssetStore) -> Box<dyn Scene> {
        let Controls { values, layout, formula } = &self.start;
        let mut scene = (self.scene.create)(&Setup { values, layout, seed: self.seed, map: Some(assets) });
        scene.set_formula(formula);
        scene.set_policy(self.policy.clone());
        scene
    }

    /// The row of `plan` and its value `map`, where the scene can walk on a map file.
    pub fn map_choice(&self) -> Option<(usize, f64)> {
        let (row, plan) = self.scene.row("plan")?;
        Some((row, plan.options.iter().position(|option| *option == "map")? as f64))
    }

    pub fn wants_map(&self, controls: &Controls) -> bool {
        self.map_choice().is_some_and(|(row, map)| controls.values[row] == map)
    }

    pub fn map_in_use(&self, controls: &Controls) -> Option<u64> {
        self.map.filter(|_| self.wants_map(controls))
    }
}
