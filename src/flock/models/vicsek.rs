//! Vicsek and others (1995): a boid takes the mean heading of its neighbours and itself, plus uniform noise.

use super::headings::swerve;
use super::model::Model;
use crate::flock::neighbours::Radii;
use crate::flock::prelude::*;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Vicsek;

impl Model for Vicsek {
    type Note = ();
    const STEERS_BY_FORCE: bool = false;

    fn uses(&self, s: &Settings) -> Usage {
        uses![alignment_on, eta, neighbourhood, nearest_count if s.nearest().is_some()]
    }

    fn radii(&self, settings: &Settings) -> Radii {
        let radius = if settings.nearest().is_some() { f32::INFINITY } else { settings.vision_radius };
        Radii::nested([0.0, radius, 0.0], settings.nearest())
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let mean = (decision.seen.velocities + four.velocity).normalize_or(four.heading);
        let heading = if context.state.settings.alignment_on { mean } else { four.heading };
        decision.follow([Lanes::ZERO, heading, Lanes::ZERO]);
    }

    fn velocity<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) -> Lanes<D> {
        let four = decision.four;
        let angle = context.state.noise(Draw::Swerve).signed(four.id) * (context.state.settings.eta / 2.0);
        swerve(context, angle, decision);
        context.flight.at_pace(decision.pace).limit(four, decision.steering)
    }
}
