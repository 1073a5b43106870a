//! The crowd as the last step left it, which is all that a step or a metric reads.

use super::levels::Environment;
use super::pedestrians::Pedestrians;
use super::routing::FlowFields;
use super::settings::Settings;

#[derive(Clone, Copy)]
pub(crate) struct StepContext<'a> {
    pub environment: &'a Environment,
    pub flow_fields: &'a FlowFields,
    pub people: &'a Pedestrians,
    pub settings: &'a Settings,
    pub seed: u64,
    /// The number of the step being made, from 0.
    pub step: u64,
}

impl StepContext<'_> {
    /// Whether people stay with the target that they reach.
    pub fn follows(&self) -> bool {
        self.settings.follow && self.flow_fields.goals.are_targets
    }
}
