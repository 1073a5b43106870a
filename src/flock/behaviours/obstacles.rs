//! Obstacle avoidance: steering clear of walls and obstacles before they are met.

use super::behaviour::Behaviour;
use crate::flock::prelude::*;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Obstacles;

impl Behaviour for Obstacles {
    fn uses(&self, _: &Settings) -> Usage {
        uses![avoidance, look_ahead, opposite, tangent]
    }

    fn is_active(&self, state: &State) -> bool {
        !state.settings.world().wraps || !state.marks.obstacles.all.is_empty()
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let State { settings, marks, .. } = context.state;
        let force = four.each(|lane| {
            marks.obstacles.avoidance(four.position.lane(lane), four.heading.lane(lane), settings)
        });
        decision.add("avoidance", force);
    }
}
