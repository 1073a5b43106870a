//! The user's finger, which attracts or scares those near it.

use super::behaviour::Behaviour;
use crate::flock::prelude::*;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Pointer;

impl Behaviour for Pointer {
    fn uses(&self, _: &Settings) -> Usage {
        uses![]
    }

    fn is_active(&self, state: &State) -> bool {
        state.marks.lure.is_some()
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let Some(lure) = context.state.marks.lure else { return };
        let force = four.each(|lane| {
            let offset = context.vision.world.offset(four.position.lane(lane), lure.at);
            offset.normalize_or_zero()
                * lure.strength
                * (1.0 - offset.length() / lure.range.max(0.01)).max(0.0).sqrt()
        });
        decision.add("pointer", force.only(decision.lanes_where(|role| role != Role::Fleeing)));
    }
}
