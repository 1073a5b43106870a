//! Reynolds (1987): the weighted mean of separation, alignment and cohesion is a steering force.

use super::model::Model;
use super::three_rules::ThreeRules;
use crate::flock::neighbours::{Falloff, Radii};
use crate::flock::prelude::*;
use crate::flock::settings::SeparationForm;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Reynolds;

fn rules(settings: &Settings) -> ThreeRules {
    let (near, weights) = (settings.separation_radius, settings.weights());
    let separation = if settings.separation_form == SeparationForm::Inverse { near } else { 1.0 / near };
    // Without inertia the rules are left unscaled, in the units of one step's move.
    let scales = match settings.inertia {
        true => [-separation, 1.0 / settings.speed, 1.0 / settings.cohesion_radius],
        false => [-1.0, settings.time_step(), 1.0],
    };
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    let factors = [0, 1, 2].map(|rule| f32x4::splat(weights[rule] / total * scales[rule]));
    ThreeRules { factors, matches_speed: settings.varies_speed() && settings.inertia }
}

impl Model for Reynolds {
    type Note = ();

    fn uses(&self, s: &Settings) -> Usage {
        let is_metric = s.nearest().is_none();
        uses![
            separation_on, alignment_on, cohesion_on, separation, alignment, cohesion, separation_radius,
            alignment_radius if is_metric, cohesion_radius, zones if is_metric, separation_form, inertia,
            neighbourhood, nearest_count if !is_metric, noise, responsiveness, speed_mode,
            min_speed if s.varies_speed()
        ]
    }

    fn radii(&self, settings: &Settings) -> Radii {
        match settings.nearest() {
            None => ThreeRules::radii(settings),
            nearest => Radii::nested([settings.separation_radius, f32::INFINITY, f32::INFINITY], nearest),
        }
    }

    fn falloff(&self, settings: &Settings) -> Option<Falloff> {
        Some(if settings.separation_form == SeparationForm::Inverse {
            Falloff::Inverse
        } else {
            Falloff::None
        })
    }

    fn plain_rules(&self, settings: &Settings) -> Option<ThreeRules> {
        (settings.inertia && settings.nearest().is_none()).then(|| rules(settings))
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        decision.follow(rules(&context.state.settings).forces(four, &decision.seen));
    }

    fn velocity<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) -> Lanes<D> {
        let four = decision.four;
        let (settings, accelerated) = (&context.state.settings, context.accelerate(decision));
        if settings.inertia {
            return accelerated;
        }
        context.flight.at_pace(decision.pace).limit(four, decision.steering * settings.step_rate)
    }
}
