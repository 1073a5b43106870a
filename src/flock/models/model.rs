//! The trait of a steering model. Its methods come in the order in which they are called.

use super::three_rules::ThreeRules;
use crate::flock::behaviours::Kind;
use crate::flock::neighbours::{Falloff, Radii};
use crate::flock::prelude::*;
use crate::flock::settings::Edges;
use crate::scene::{StateHash, View};
use crate::space::{Budget, Capsule};

/// How boids steer by their neighbours. A flock has one.
pub(in crate::flock) trait Model: Default {
    /// What [`Self::steer`] leaves for [`Self::record`].
    type Note: Default;
    /// Whether steering accelerates a boid. Otherwise it is the heading to take, at a constant speed.
    const STEERS_BY_FORCE: bool = true;
    /// For a model that lives only in a plane, its edges.
    const PLANE: Option<Edges> = None;
    /// Whether it finds its own neighbours and moves the boids itself, in [`Self::advance`]. Otherwise the
    /// flock's step calls the methods from [`Self::falloff`] to [`Self::finish`].
    const TAKES_WHOLE_STEP: bool = false;

    /// The parameters that it reads, and the totals that it keeps.
    fn uses(&self, settings: &Settings) -> Usage;

    /// The parameters of the whole flock that have no effect under it.
    fn overrides(&self, _setup: &Setup) -> Vec<&'static str> {
        Vec::new()
    }

    /// A behaviour that is not heeded does nothing, and its controls are hidden.
    fn heeds(&self, _behaviour: Kind) -> bool {
        true
    }

    /// Changes the user's settings into those in force.
    fn adjust(&self, _settings: &mut Settings) {}

    /// The same, for settings that follow from an attachment.
    fn fit(&self, _setup: &Setup, _settings: &mut Settings) {}

    /// Gives the settings under which the boids are to be scattered.
    fn prepare(&mut self, _setup: &Setup, settings: &Settings) -> Settings {
        settings.clone()
    }

    /// Makes its own state, once the boids are scattered.
    fn start(&mut self, _setup: &Setup, _state: &mut State) {}

    /// All the ground that its own obstacles ever cover.
    fn terrain(&self) -> Vec<Capsule> {
        Vec::new()
    }

    /// Whether it cannot go on under these marks and attachments.
    fn needs_restart(&self, _setup: &Setup, _state: &State) -> bool {
        false
    }

    /// At the start, and after each change by the user.
    fn configure(&mut self, _setup: &Setup, _state: &mut State) {}

    fn radii(&self, settings: &Settings) -> Radii;

    /// Works on a whole step, and says whether it is done.
    fn advance(&mut self, _state: &mut State, _budget: &mut Budget) -> bool {
        true
    }

    /// How the sums in [`Decision::seen`] are scaled; `None` if it does not read them.
    fn falloff(&self, _settings: &Settings) -> Option<Falloff> {
        Some(Falloff::None)
    }

    /// What the set speed is multiplied by.
    fn pace(&self, _settings: &Settings) -> f32 {
        1.0
    }

    /// If a step comes to no more than these rules and noise, it can take the fast path.
    fn plain_rules(&self, _settings: &Settings) -> Option<ThreeRules> {
        None
    }

    /// A behaviour's role overrides this.
    fn role(&self, _state: &State, _id: usize) -> Role {
        Role::Follower
    }

    /// Adds its forces, beginning with [`Decision::follow`].
    fn steer<const D: usize>(&self, _: &Context, _: &mut Decision<D>) -> Self::Note {
        Default::default()
    }

    /// Once the behaviours have steered too: adds the noise, and gives the new velocity.
    fn velocity<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) -> Lanes<D> {
        context.accelerate(decision)
    }

    /// Keeps what [`Self::finish`] needs. The step may yet be dropped, so this writes only to scratch.
    fn record<const D: usize>(&mut self, _: &State, _: &Decision<D>, _: Self::Note) {}

    /// Once all boids have moved.
    fn finish(&mut self, _state: &mut State) {}

    /// Whether the run goes on with no boids, since more may come.
    fn outlasts_boids(&self) -> bool {
        false
    }

    /// Whether it has ended the run while there are still boids.
    fn is_finished(&self) -> bool {
        false
    }

    fn hash(&self, _hash: &mut StateHash) {}

    /// One of the totals that it keeps.
    fn metric(&self, _state: &State, _name: &str) -> Option<f64> {
        None
    }

    /// If the flock's metrics are of the boids in the first slots only, their number.
    fn measured(&self) -> Option<usize> {
        None
    }

    /// An array of its own for the page.
    fn view(&self, _name: &str) -> Option<View<'_>> {
        None
    }
}
