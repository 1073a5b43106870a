//! The flock of the page, and the one that a worker keeps in order to do chunks of its steps.

use super::marks::{KINDS, Marks};
use super::models::{AnyModel, Model, SharedStep};
use super::scene::Flock;
use super::usage;
use crate::scene::{Attachments, Layout, Setup};

impl Flock {
    /// `None` unless the model is a program.
    pub fn shared_step(&mut self) -> Option<SharedStep<'_>> {
        let AnyModel::Program(model) = &mut self.model else { return None };
        model.shared_step(&mut self.state)
    }

    /// Takes another flock's values, marks and program. After that it is good only for the step that this gives,
    /// once that has received the other's state.
    pub fn mirror(&mut self, values: &[f64], marks: &str, program: &str) -> Option<SharedStep<'_>> {
        let AnyModel::Program(model) = &mut self.model else { return None };
        let (layout, attachments) = (&Layout::read(marks, KINDS).ok()?, &Attachments::new());
        let settings =
            usage::settings(&Setup { values, layout, seed: 0, revision: 1, attachments, assets: None });
        self.state.marks = Marks::read(layout, &settings, model.terrain(), model.pace(&settings));
        model.expect(program, settings.world().dimensions());
        self.state.settings = settings;
        self.shared_step()
    }
}
