//! What only the page asks of a run.

use super::Run;
use crate::run::controls::Controls;
use crate::scene::{Layout, Usage};

impl Run {
    /// The same run at step 0, with its whole recording.
    pub(crate) fn replay(&self) -> Self {
        let mut replay = Self::begin(self.recipe.clone(), self.assets.clone());
        replay.finish_making();
        replay
    }

    /// The present values and marks, with those that exist only under a finger.
    pub(crate) fn values_and_marks(&self) -> (Vec<f64>, String) {
        (self.now.values.clone(), self.now.layout.to_string())
    }

    /// Whether it has started from step 0 since this was last called.
    pub(crate) fn take_restarted(&mut self) -> bool {
        std::mem::take(&mut self.is_new)
    }

    /// The step at which a replay that nobody has changed ends. Without a check, that of its last change.
    pub(crate) fn watched_until(&self) -> Option<u64> {
        self.replay_end().or(self.recipe.events.last().filter(|_| !self.touched).map(|event| event.step))
    }

    /// At step 0, makes the scene again for a graphics card whose buffers may have so many bytes.
    pub(crate) fn hand_over(&mut self, bytes: usize) {
        self.release();
        self.assets.gpu_bytes = Some(bytes);
        (self.scene, self.now, self.played) =
            (self.recipe.create(&self.assets), self.recipe.start.clone(), 0);
        self.play_due_events();
    }

    pub(crate) fn count_outside_step(&mut self) {
        self.steps += 1;
    }

    /// The hash of the file that the run needs.
    pub(crate) fn file_id(&self) -> Option<&str> {
        self.now.file().filter(|_| self.now.needs_file()).map(|file| &*file.text)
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

    /// Whether the link asks to open at step 0 and wait.
    pub(crate) fn opens_paused(&self) -> bool {
        self.recipe.paused
    }

    pub(crate) fn set_opens_paused(&mut self, paused: bool) {
        self.recipe.paused = paused;
    }
}
