//! A pull toward the middle of the world. In space it also holds the flock in a layer, as starlings keep
//! their height better than their place.

use super::behaviour::Behaviour;
use crate::flock::prelude::*;
use crate::space::{at_least, at_most};

/// Within this share of the world's size from its middle, the roost does not pull sideways.
const ROOST_SHARE: f32 = 0.08;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Roost;

impl Behaviour for Roost {
    fn uses(&self, _: &Settings) -> Usage {
        uses![roost]
    }

    fn is_active(&self, state: &State) -> bool {
        state.settings.roost > 0.0
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let size = context.vision.world.size;
        let inward = Lanes::<D>::from_fn(|axis| 0.5 - four.position.0[axis] * (1.0 / size[axis]));
        let level =
            Lanes::<D>::from_fn(|axis| if D == 3 && axis == 1 { f32x4::ZERO } else { inward.0[axis] });
        let beyond = at_most(at_least(level.length() * (1.0 / ROOST_SHARE) - 1.0, f32x4::ZERO), 2.0.into());
        let mut pull = level.normalize_or(Lanes::ZERO) * beyond;
        if D == 3 {
            pull.0[1] = inward.0[1] * 3.0 - four.heading.0[1] * 0.1;
        }
        let heeds = decision.lanes_where(|role| !matches!(role, Role::Fleeing | Role::ByChance));
        decision.add("roost", (pull * context.state.settings.roost).only(heeds));
    }
}
