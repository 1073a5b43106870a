//! A mission: the target is an exit, and those who reach it leave.

use super::behaviour::Behaviour;
use crate::flock::prelude::*;
use crate::flock::settings::Mission;

/// How hard a boid makes for an exit that it can see.
const EXIT_WEIGHT: f32 = 5.0;
/// A boid this close to the exit has left, in units.
const EXIT_RADIUS: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Search;

impl Behaviour for Search {
    fn uses(&self, _: &Settings) -> Usage {
        uses![mission]
    }

    fn is_active(&self, state: &State) -> bool {
        state.settings.mission == Mission::Search
    }

    fn adjust(&self, settings: &mut Settings) {
        settings.target_weight = EXIT_WEIGHT;
    }

    fn finish(&mut self, state: &mut State) {
        let Some(exit) = state.marks.target else { return };
        for slot in (0..state.boids.len()).rev() {
            if state.settings.world().offset(state.boids.position.get(slot), exit).length() < EXIT_RADIUS {
                state.boids.remove(slot);
            }
        }
    }
}
