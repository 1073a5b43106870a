//! Couzin and others (2002): zones of repulsion, orientation and attraction, and a limit on turning.

use super::headings::{swerve, turn_toward};
use super::model::Model;
use crate::flock::neighbours::{Falloff, Radii};
use crate::flock::prelude::*;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Couzin;

impl Model for Couzin {
    type Note = ();
    const STEERS_BY_FORCE: bool = false;

    fn uses(&self, _: &Settings) -> Usage {
        uses![
            separation_on,
            alignment_on,
            cohesion_on,
            separation_radius,
            orientation_width,
            attraction_width,
            turn_rate,
            turn_error
        ]
    }

    fn radii(&self, settings: &Settings) -> Radii {
        let middle = settings.separation_radius + settings.orientation_width;
        let radii = [settings.separation_radius, middle, middle + settings.attraction_width];
        Radii { radii, banded: true, nearest: None }
    }

    fn falloff(&self, _: &Settings) -> Option<Falloff> {
        Some(Falloff::Unit)
    }

    /// Repulsion if anyone is too close. Otherwise the mean of the directions of orientation, in which
    /// the boid's own heading counts, and of attraction.
    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let (settings, seen) = (&context.state.settings, &decision.seen);
        let unit = |sum: Lanes<D>, on: bool| if on { sum.normalize_or(Lanes::ZERO) } else { Lanes::ZERO };
        let away = unit(seen.crowding * -1.0, settings.separation_on);
        let along = unit(
            (seen.velocities + four.velocity).only(seen.aligning.simd_gt(f32x4::ZERO)),
            settings.alignment_on,
        );
        let toward = unit(seen.offsets, settings.cohesion_on);
        let free = away.dot(away).simd_eq(f32x4::ZERO);
        let share =
            (along.dot(along) + toward.dot(toward)).simd_gt(f32x4::splat(1.5)).select(0.5.into(), f32x4::ONE)
                & free;
        decision.follow([away, along * share, toward * share]);
    }

    fn velocity<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) -> Lanes<D> {
        let four = decision.four;
        let settings = &context.state.settings;
        swerve(context, context.state.noise(Draw::Swerve).bell(four.id) * settings.turn_error, decision);
        let most = settings.turn_rate.to_radians() * settings.time_step();
        let heading = turn_toward(four, decision.steering.normalize_or(four.heading), most, &context.push);
        context.flight.at_pace(decision.pace).limit(four, heading)
    }
}
