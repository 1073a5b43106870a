//! What a walking model is given, and what it must do.

use crate::crowd::context::StepContext;
use crate::crowd::perception::{Bodies, Passage};
use crate::crowd::settings::Settings;
use crate::nav::Node;
use crate::scene::Usage;
use crate::space::Budget;
use glam::Vec2;

/// How pedestrians get from their desired velocities to where they stand after a step.
pub(crate) trait WalkingModel: std::fmt::Debug + Send + Sync {
    /// Moves each of `motions` on by one step, and says whether that is done or the budget ran out first.
    /// `bodies` and `motions` share their order. The cursor starts each step at zero, and a step may be
    /// dropped at any point, so whatever a model keeps in itself is scratch.
    fn walk(
        &mut self,
        now: &StepContext,
        bodies: &mut Bodies,
        motions: &mut [Motion],
        cursor: &mut Cursor,
        budget: &mut Budget,
    ) -> bool;

    fn boxed_clone(&self) -> Box<dyn WalkingModel>;
}

impl Clone for Box<dyn WalkingModel> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// What is known of a model before it runs.
pub(crate) struct ModelInfo {
    /// The parameters that it reads, beyond those that set the desired velocity.
    pub uses: fn(&Settings) -> Usage,
    /// Is given the most bodies that it will have to move.
    pub create: fn(usize) -> Box<dyn WalkingModel>,
}

/// How far one phase of a step has come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    /// Passes over the crowd that are complete.
    pub pass: usize,
    pub item: usize,
}

/// Someone's own part in a step. A walking model reads all of it, and writes the last seven fields.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// Zero for those whom nothing moves.
    pub desired_speed: f32,
    pub sway: f32,
    pub narrowness: f32,
    pub passage: Passage,
    pub node: Node,
    pub place: Vec2,
    pub velocity: Vec2,
    pub heading: Vec2,
    pub pace: f32,
    pub wariness: f32,
    /// Whether they were shoved or crushed hard enough to fall.
    pub may_fall: bool,
}
