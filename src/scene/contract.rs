//! What a scene does once it runs.

use super::setup::Setup;
use super::stage::{Stage, View};
use crate::message::Message;
use crate::nav::Navigator;
use crate::space::{Budget, Columns, mix};
use std::any::Any;

/// A simulation with a fixed, resumable step.
///
/// A step writes only to scratch space until its last moment. So whatever reads the scene sees the
/// last whole step, and a step in progress can be dropped without trace.
pub(crate) trait Scene: Any + Send + Sync {
    /// Works on step number `step` until it is done (`true`) or the budget is spent.
    fn advance(&mut self, step: u64, budget: &mut Budget) -> bool;

    /// Takes new live values, marks and attachments, and drops any step in progress. The outcome must not
    /// depend on how many calls it took to reach these values and marks. A recording that was written by
    /// hand may bring a change that [`Self::needs_restart`] would have refused.
    fn configure(&mut self, setup: &Setup);

    /// Whether these marks or attachments change what the run was made from, so that it must start again.
    fn needs_restart(&self, _setup: &Setup) -> bool {
        false
    }

    /// The walk graph, if it has one.
    fn navigator(&self) -> Option<Navigator> {
        None
    }

    /// What stands in the run's way at present, each with what to do about it.
    fn advice(&self) -> Vec<Message> {
        Vec::new()
    }

    /// Simulated seconds in a step.
    fn time_step(&self) -> f64;

    /// Whether nothing is left to happen.
    fn is_finished(&self) -> bool {
        false
    }

    /// The named metrics. One is `None` where it has no meaning, or would cost more than the budget.
    fn measure(&self, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>>;

    /// The rows that a trajectory file has for this step, after its header at step 0.
    fn trajectory(&self, _step: u64) -> Option<String> {
        None
    }

    /// In training, has the agents with ids below `explorers` take a share of their actions at random.
    fn explore(&mut self, _explorers: usize, _share: f32) {}

    /// In training, what each of the first `count` agents met and did in the last step.
    fn experience(&self, _count: usize) -> Vec<Experience> {
        Vec::new()
    }

    /// Adds every bit of the state to `hash`.
    fn hash(&self, hash: &mut StateHash);

    /// What stands still in the picture.
    fn stage(&self) -> Stage;

    /// One of the arrays that the page draws from.
    fn view(&self, name: &str) -> Option<View<'_>>;

    fn boxed_clone(&self) -> Box<dyn Scene>;

    /// Frees its large arrays, so that the scene that replaces it can have their memory. It is not used again.
    fn release(&mut self) {}
}

/// One step in the life of an agent that learns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Experience {
    pub situation: usize,
    pub action: usize,
    /// It was caught after this action, and is penalised for that.
    pub was_caught: bool,
    /// It came to this situation in a way that is penalised. That tells on the action before.
    pub was_penalised: bool,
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
