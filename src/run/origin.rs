//! A link that is read but not started, from which the lab makes the links of its runs.

use super::controls::{Change, Controls};
use super::link;
use super::pairs::pairs;
use super::recipe::{Event, Recipe};
use crate::notice::Warning;
use crate::params::{Applies, Param, Value};
use crate::scene::{Layout, SceneInfo, Setup, Usage};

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

    /// What this run has otherwise than `other` starts with, at any time: parameters, attachments, `layout` for
    /// marks, or else `scene`. What changes only the picture is left out.
    pub fn departures(&self, other: &Self) -> Vec<&'static str> {
        let (own, other) = (self.start(), other.start());
        if own.scene.name != other.scene.name {
            return vec!["scene"];
        }
        let params = own.params().filter(|param| param.applies != Applies::Display).map(|param| param.name);
        let mut names: Vec<_> = params.filter(|name| own.get(name) != other.get(name)).collect();
        // Choosing another floor clears the marks.
        let is_cleared = own.layout == Layout::default() && !names.is_empty();
        names.extend((own.layout != other.layout && !is_cleared).then_some("layout"));
        let attachments = own.scene.attachments.iter().map(|kind| kind.name);
        names.extend(attachments.filter(|name| own.attachments.get(name) != other.attachments.get(name)));
        names.extend(self.0.events.iter().map(|event| match event.change {
            Change::Set { param, .. } => param.name,
            Change::Act(_) => "layout",
            Change::Attach { name, .. } => name,
        }));
        names
    }

    pub fn last_change(&self) -> u64 {
        self.0.events.last().map_or(0, |event| event.step)
    }

    /// The attachments' texts and the parameters' values, once every change has been made.
    pub fn last_settings(&self) -> Vec<(&'static str, String)> {
        let mut last = self.start().clone();
        self.0.events.iter().for_each(|event| drop(last.apply(&event.change)));
        let values = last
            .params()
            .zip(&last.values)
            .map(|(param, &value)| (param.name, param.value(value).to_string()));
        last.attachments
            .iter()
            .map(|(&name, attachment)| (name, attachment.text.to_string()))
            .chain(values)
            .collect()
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

    /// The same with one row changed.
    pub fn with_value(&self, row: usize, value: f64) -> Self {
        Self(Recipe { start: self.changed([(row, value)]), ..self.0.clone() })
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
