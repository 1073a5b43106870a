//! What only the page asks of a run.

use super::{Run, Share};
use crate::run::link;
use crate::run::recipe::Controls;
use crate::scene::{Layout, Scene, SceneInfo};

impl Run {
    pub(crate) fn scene_of(link: &str) -> &'static SceneInfo {
        link::read(link).0.scene
    }

    pub(crate) fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.now.layout
    }

    pub(crate) fn values(&self) -> &[f64] {
        &self.now.values
    }

    pub(crate) fn preset_values(&self) -> Vec<f64> {
        Controls::of(self.recipe.scene, self.recipe.preset).values
    }

    /// Events played so far, and in all.
    pub(crate) fn progress(&self) -> (usize, usize) {
        (self.played, self.recipe.events.len())
    }

    /// The link that reopens what the user is looking at.
    pub(crate) fn address(&self) -> String {
        self.link(if self.touched { Share::Settings } else { Share::Replay })
    }

    /// Whether the link asks to open at step 0 and wait.
    pub(crate) fn opens_paused(&self) -> bool {
        self.recipe.paused
    }

    pub(crate) fn set_opens_paused(&mut self, paused: bool) {
        self.recipe.paused = paused;
    }
}
