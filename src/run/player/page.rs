//! What only the page asks of a run.

use super::{Run, Share};
use crate::run::controls::Controls;
use crate::run::link;
use crate::scene::{Layout, SceneInfo, Usage};

impl Run {
    pub(crate) fn scene_of(link: &str) -> &'static SceneInfo {
        link::read(link).0.start.scene
    }

    /// The same run at step 0, with its whole recording.
    pub(crate) fn replay(&self) -> Self {
        Self::begin(self.recipe.clone(), self.assets.clone())
    }

    pub(crate) fn revision(&self) -> u64 {
        self.recipe.revision
    }

    /// Whether the run met its link's check. Nothing until it has come that far.
    pub(crate) fn agrees(&self) -> Option<bool> {
        self.agrees
    }

    pub(crate) fn usage(&self) -> Usage {
        self.recipe.usage(&self.now, Some(&self.assets))
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.now.layout
    }

    pub(crate) fn values(&self) -> &[f64] {
        &self.now.values
    }

    pub(crate) fn preset_values(&self) -> Vec<f64> {
        Controls::of(self.info(), self.recipe.preset).with_attachments(&self.now.attachments).values
    }

    /// Events played so far, and in all.
    pub(crate) fn progress(&self) -> (usize, usize) {
        (self.played, self.recipe.events.len())
    }

    /// The link that reopens what the user is looking at. It takes no hash, so it is quick for any count.
    pub(crate) fn address(&self) -> String {
        match (self.touched, &self.recipe) {
            (true, _) => self.link(Share::Settings),
            (false, recipe) => link::write(recipe, &recipe.start, &recipe.events, recipe.check.as_ref()),
        }
    }

    /// Whether the link asks to open at step 0 and wait.
    pub(crate) fn opens_paused(&self) -> bool {
        self.recipe.paused
    }

    pub(crate) fn set_opens_paused(&mut self, paused: bool) {
        self.recipe.paused = paused;
    }
}
