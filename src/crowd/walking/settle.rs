//! What follows from a move, whichever model made it: the height, periodic boundaries, falls and arrival.

use super::model::Motion;
use crate::crowd::constants::{STEPS_PER_SECOND, TIME_STEP};
use crate::crowd::context::StepContext;
use crate::crowd::pedestrians::{Pedestrian, PedestrianState};
use crate::space::Noise;
use glam::Vec2;

/// The share of the way to their node's height that people rise or sink in a step, which smooths stairs.
const HEIGHT_SMOOTHING: f32 = 0.5;
/// Someone is blocked whose speed along their route, over the last second or two, is less than this.
const BLOCKED_SPEED: f32 = 0.1;
/// Steps after getting up in which nobody falls again.
const STEADY_STEPS: i16 = 60;

#[inline(always)]
pub(crate) fn settle(person: &mut Pedestrian, id: u32, motion: &Motion, now: &StepContext, noise: &Noise) {
    take_step(person, motion, now);
    let falls = motion.may_fall && noise.signed_one(id).abs() < now.settings.falls * TIME_STEP;
    update_state(person, falls, now);
}

fn take_step(person: &mut Pedestrian, motion: &Motion, now: &StepContext) {
    let (graph, &Motion { place, node, velocity, heading, pace, wariness, .. }) =
        (now.environment.graph(), motion);
    let (moved, above) =
        (place - person.place, (person.height - graph.height(node)) * (1.0 - HEIGHT_SMOOTHING));
    let height = graph.height(node) + if above.abs() < 0.001 { 0.0 } else { above };
    (person.climb, person.route_speed) =
        ((height - person.height) * STEPS_PER_SECOND, moved.dot(person.route) * STEPS_PER_SECOND);
    (person.place, person.height, person.node) = (place, height, node);
    (person.velocity, person.heading, person.pace, person.wariness) = (velocity, heading, pace, wariness);
    person.walked += moved.length();
    if let Some(period) = now.environment.level.scenario.period
        && let periods = period.image(place.x, 0.0)
        && periods != 0.0
    {
        let image = Pedestrian {
            place: place + Vec2::X * periods * period.length,
            height: height + periods * period.rise,
            ..*person
        };
        // The user may have walled the other end up.
        if let Some(node) = graph.locate(image.point(), graph.spacing()) {
            *person = Pedestrian { node, laps: person.laps + 1, counted_by: 0, ..image };
        }
    }
}

fn update_state(person: &mut Pedestrian, falls: bool, now: &StepContext) {
    person.down = match person.down {
        0 if falls => (now.settings.get_up * STEPS_PER_SECOND) as i16 - 1,
        1 => -STEADY_STEPS,
        steps => steps - steps.signum(),
    };
    let is_walking = person.state == PedestrianState::Walking;
    person.progress_speed = if is_walking {
        person.progress_speed + (person.route_speed - person.progress_speed) * TIME_STEP
    } else {
        1.0
    };
    let has_arrived =
        || now.flow_fields.field(person).distance(person.node) <= now.flow_fields.goals.radius();
    if person.down > 0 {
        person.state = PedestrianState::Fallen;
    } else if is_walking && !now.follows() && person.stop.is_none() && has_arrived() {
        person.laps += 1;
        person.state = if (person.laps as usize) < now.settings.trips {
            PedestrianState::Outside
        } else {
            PedestrianState::Arrived
        };
    } else if person.progress_speed < BLOCKED_SPEED {
        person.state = PedestrianState::Blocked;
    }
}
