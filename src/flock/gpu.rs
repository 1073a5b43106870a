//! What the page asks of a flock to run it on the graphics card.

use super::models::{AnyModel, OnGpu};
use super::scene::Flock;

impl Flock {
    /// `None` unless the model is a program.
    pub fn on_gpu(&mut self) -> Option<OnGpu<'_>> {
        let AnyModel::Program(program) = &mut self.model else { return None };
        program.on_gpu(&mut self.state)
    }
}
