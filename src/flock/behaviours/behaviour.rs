//! The trait of a behaviour. Its methods come in the order in which they are called.

use crate::flock::prelude::*;

/// Something that boids heed besides their neighbours, under any model.
pub(in crate::flock) trait Behaviour: Default {
    /// The parameters that it reads, and the totals that it keeps.
    fn uses(&self, settings: &Settings) -> Usage;

    /// At the start, and after each change by the user.
    fn configure(&mut self, _setup: &Setup, _state: &State) {}

    /// Whether it has anything to do until the next change. If not, nothing below is called.
    fn is_active(&self, state: &State) -> bool;

    /// Changes the user's settings into those of the coming step.
    fn adjust(&self, _settings: &mut Settings) {}

    /// How far it must know each boid's nearest neighbour, if at all.
    fn nearest_range(&self, _settings: &Settings) -> Option<f32> {
        None
    }

    /// Clears its scratch.
    fn begin(&mut self) {}

    /// It overrides that of an earlier behaviour.
    fn role(&self, _state: &State, _id: usize, _position: Vec3) -> Option<Role> {
        None
    }

    /// Adds its force, with [`Decision::add`].
    fn steer<const D: usize>(&self, _: &Context, _: &mut Decision<D>) {}

    /// Keeps what [`Self::finish`] needs. The step may yet be dropped, so this writes only to scratch.
    fn record<const D: usize>(&mut self, _: &State, _: &Decision<D>) {}

    /// Once all boids have moved.
    fn finish(&mut self, _state: &mut State) {}

    /// One of the totals that it keeps.
    fn metric(&self, _state: &State, _name: &str) -> Option<f64> {
        None
    }
}
