//! A link that is read but not started, from which the lab makes the links of its runs.

use super::controls::{Change, Controls};
use super::link;
use super::pairs::pairs;
use super::recipe::{Event, Recipe};
use crate::notice::Warning;
use crate::params::{Param, Value};
use crate::scene::{SceneInfo, Setup, Usage};

/// The pairs of a link that describe an experiment, in order.
pub(crate) fn lab_pairs(link: &str) -> Vec<(String, String)> {
    let own = pairs(link).into_iter().filter(|pair| pair.name == "lab" || pair.name.starts_with("lab_"));
    own.map(|pair| (pair.name, pair.value.unwrap_or_default())).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Origin(Recipe);

impl Origin {
    pub fn read(link: &str) -> (Self, Vec<Warning>) {
        let (recipe, warnings) = link::read(link);
        (Self(Recipe { paused: false, page_options: Default::default(), ..recipe }), warnings)
    }

    pub fn scene(&self) -> &'static SceneInfo {
        self.0.start.scene
    }

    pub fn preset(&self) -> &'static str {
        self.0.preset.name
    }

    /// What the run starts with.
    pub fn start(&self) -> &Controls {
        &self.0.start
    }

    pub fn setup(&self) -> Setup<'_> {
        self.0.setup(self.start(), None)
    }

    /// What is in use with these rows changed.
    pub fn usage(&self, changes: impl IntoIterator<Item = (usize, f64)>) -> Usage {
        self.0.usage(&self.changed(changes), None)
    }

    fn changed(&self, changes: impl IntoIterator<Item = (usize, f64)>) -> Controls {
        let mut start = self.0.start.clone();
        changes.into_iter().for_each(|(row, value)| start.values[row] = value);
        start
    }

    /// Every scene's table has a `count`.
    pub fn agents(&self) -> usize {
        if let Some(Value::Number(count)) = self.start().get("count") { count as usize } else { 0 }
    }

    /// The same with a parameter or an attachment set to a text that is known to be sound.
    pub fn with(mut self, name: &str, text: &str) -> Self {
        match self.scene().attachment(name) {
            Some(kind) => self.0.start.attach(kind.name, kind.read(text).expect("the lab wrote it")),
            None => assert_eq!(self.0.start.assign(name, text), None),
        }
        self
    }

    /// The seed that comes `repeat` after the link's own.
    pub fn seed(&self, repeat: usize) -> u64 {
        self.0.seed.wrapping_add(repeat as u64)
    }

    /// The link of a run from that seed, with these rows changed.
    pub fn link(&self, repeat: usize, changes: impl IntoIterator<Item = (usize, f64)>) -> String {
        let recipe = Recipe { seed: self.seed(repeat), ..self.0.clone() };
        link::write(&recipe, &self.changed(changes), &recipe.events, None)
    }

    /// The link of a run in which a live parameter is set to each value at its step.
    pub fn replay(&self, repeat: usize, param: Param, values: impl Iterator<Item = (u64, f64)>) -> String {
        let mut origin = self.clone();
        for (step, value) in values {
            let change = Change::Set { param, value };
            match step {
                0 => drop(origin.0.start.apply(&change)),
                _ => origin.0.events.push(Event { step, change }),
            }
        }
        origin.0.events.sort_by_key(|event| event.step);
        origin.link(repeat, [])
    }
}
