//! The crowd as the last step left it, which is all that a step or a metric reads.

use super::constants::TIME_STEP;
use super::errands::Errands;
use super::levels::Environment;
use super::pedestrians::{Pedestrian, Pedestrians};
use super::routing::FlowFields;
use super::settings::Settings;

#[derive(Clone, Copy)]
pub(crate) struct StepContext<'a> {
    pub environment: &'a Environment,
    pub flow_fields: &'a FlowFields,
    pub people: &'a Pedestrians,
    pub errands: &'a Errands,
    pub settings: &'a Settings,
    pub seed: u64,
    /// The number of the step being made, from 0.
    pub step: u64,
}

impl StepContext<'_> {
    /// Whether someone has yet to set off. Whoever knows of a fire waits no longer.
    pub fn is_delayed(&self, id: usize, person: &Pedestrian) -> bool {
        let start =
            if self.settings.await_alarm { self.environment.alarm.unwrap_or(f32::INFINITY) } else { 0.0 };
        (self.step as f32) * TIME_STEP < start + self.people.params[id].delay
            && !self.environment.smoke.is_known(person.known)
    }

    /// Whether people stay with the target that they reach.
    pub fn follows(&self) -> bool {
        self.settings.follow && self.flow_fields.goals.are_targets
    }
}
