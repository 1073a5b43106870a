//! A link that is read but not started, from which the lab makes the links of its runs.

use super::link;
use super::pairs::pairs;
use super::recipe::{Change, Event, Recipe};
use crate::notice::Notice;
use crate::params::Value;
use crate::scene::Policy;
use crate::scene::SceneInfo;

/// The pairs of a link that describe an experiment, in order.
pub(crate) fn lab_pairs(link: &str) -> Vec<(String, String)> {
    let own = pairs(link).into_iter().filter(|(name, _)| name == "lab" || name.starts_with("lab_"));
    own.map(|(name, value)| (name, value.unwrap_or_default())).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Origin(Recipe);

impl Origin {
    pub fn read(link: &str) -> (Self, Vec<Notice>) {
        let (recipe, notices) = link::read(link);
        (Self(Recipe { paused: false, framing: Default::default(), ..recipe }), notices)
    }

    pub fn scene(&self) -> &'static SceneInfo {
        self.0.scene
    }

    pub fn preset(&self) -> &'static str {
        self.0.preset.name
    }

    /// The starting values, in the order of the scene's table.
    pub fn values(&self) -> &[f64] {
        &self.0.start.values
    }

    fn get(&self, name: &str) -> Option<Value> {
        self.scene().row(name).map(|(row, param)| param.value(self.values()[row]))
    }

    /// The flock's model; empty in another scene.
    pub fn model(&self) -> &'static str {
        match self.get("model") {
            Some(Value::Choice(model)) => model,
            _ => "",
        }
    }

    pub fn agents(&self) -> usize {
        self.scene().row("count").map_or(0, |(row, _)| self.values()[row] as usize)
    }

    pub fn policy(&self) -> Option<&Policy> {
        self.0.policy.as_deref()
    }

    /// The same with prey that behave in this way.
    pub fn with_prey(&self, behaviour: &str, policy: Option<Policy>) -> Self {
        let mut recipe = Recipe { policy: policy.map(Into::into), ..self.0.clone() };
        link::assign(recipe.scene, &mut recipe.start.values, "behaviour", behaviour);
        Self(recipe)
    }

    /// The seed that comes `repeat` after the link's own.
    pub fn seed(&self, repeat: usize) -> u64 {
        self.0.seed.wrapping_add(repeat as u64)
    }

    /// The link of a run from that seed, with these rows of the table changed.
    pub fn link(&self, repeat: usize, changes: impl IntoIterator<Item = (usize, f64)>) -> String {
        let mut recipe = Recipe { seed: self.seed(repeat), ..self.0.clone() };
        changes.into_iter().for_each(|(row, value)| recipe.start.values[row] = value);
        link::write(&recipe, &recipe.start, &recipe.events)
    }

    /// The link of a run in which a live parameter is set to each value at its step.
    pub fn replay(&self, repeat: usize, row: usize, values: impl Iterator<Item = (u64, f64)>) -> String {
        let mut origin = self.clone();
        for (step, value) in values {
            match step {
                0 => origin.0.start.values[row] = value,
                _ => origin.0.events.push(Event { step, change: Change::Set { row, value } }),
            }
        }
        origin.0.events.sort_by_key(|event| event.step);
        origin.link(repeat, [])
    }
}
