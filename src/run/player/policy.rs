//! The policy that a run's prey have learned.

use super::Run;
use crate::files::FileError;
use crate::params::Value;
use crate::run::link::assign;
use crate::scene::Policy;
use std::sync::Arc;

impl Run {
    /// Restarts with prey that follow the policy in a file. A run without prey gives way to the `prey`
    /// preset. If the file is broken, the run stays as it is.
    pub fn open_policy(&mut self, file: &str, bytes: &[u8]) -> Result<(), FileError> {
        let policy = Policy::read(file, bytes)?;
        if self.get("model") != Some(Value::Choice("prey")) {
            let link = format!("scene=flock&preset=prey&seed={}{}", self.seed(), self.recipe.framing.write());
            *self = Self::open_with(&link, self.assets.clone()).0;
        }
        assign(self.recipe.scene, &mut self.now.values, "behaviour", "learned");
        (self.recipe.policy, self.touched) = (Some(Arc::new(policy)), true);
        self.restart();
        Ok(())
    }

    /// The text of a policy file, if the run has a policy.
    pub fn policy_file(&self) -> Option<String> {
        self.recipe.policy.as_deref().map(Policy::text)
    }

    /// Has the first `explorers` take a share of their turns at random. No link records this.
    pub(crate) fn explore(&mut self, explorers: usize, exploration: f32) {
        let policy = self.recipe.policy.as_deref().cloned();
        self.scene.set_policy(policy.map(|policy| Arc::new(Policy { explorers, exploration, ..policy })));
    }

    /// For each of the first `count` prey: its last situation, its turn, and 1 if that got it caught.
    pub(crate) fn experience(&self, count: usize) -> Vec<f32> {
        self.scene.probe("experience", &[count as f32], &mut crate::space::Budget::unlimited())
    }
}
