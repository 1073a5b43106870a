//! What each person wants in a step, before anyone else is taken into account: a direction and a speed.

use super::model::Motion;
use crate::crowd::constants::TIME_STEP;
use crate::crowd::context::StepContext;
use crate::crowd::errands::Approach;
use crate::crowd::levels::FLAMES;
use crate::crowd::pedestrians::{Pedestrian, PedestrianState};
use crate::crowd::perception::{Body, Passage, look_ahead, notice_barriers, notice_fires};
use crate::crowd::routing::shut_radius;
use crate::crowd::settings::ModelName;
use crate::nav::{FlowField, SAME_FLOOR};
use crate::space::Noise;
use glam::Vec2;

/// People look ahead once in this many steps.
const LOOK_AHEAD_STEPS: u64 = 5;
/// The most that a desired speed changes in a step, in m/s.
const MOST_SPEED_CHANGE: f32 = 0.1;
/// The speed at which people who stand make way for others.
const YIELDING_SPEED: f32 = 0.6;
/// Those who are blocked sway this many times as much, which parts two who wedge each other in a gap.
const BLOCKED_SWAY: f32 = 2.5;
/// From revision 2 on they do so as if `sway` were at least this, so that no stand-off lasts.
const LEAST_BLOCKED_SWAY: f32 = 0.15;
/// How much more room someone takes up who has fallen, in metres.
const FALLEN_EXTRA_RADIUS: f32 = 0.12;

/// Gives someone's route, desired speed and state for this step, and what they notice.
#[inline(always)]
pub(crate) fn desire(now: &StepContext, id: usize, noise: &Noise) -> Pedestrian {
    let StepContext { environment, flow_fields, people, settings, step, .. } = *now;
    let mut person = people.all[id];
    let field = flow_fields.field(&person);
    let (mut route, left) = way_on(now, &person, field);
    let (mut speed_cap, mut is_on_spot) = (f32::INFINITY, false);
    match person.stop.and_then(|_| now.errands.approach(id, &person, environment)) {
        Some(Approach::Walk { direction, most_speed }) => (route, speed_cap) = (direction, most_speed),
        Some(Approach::Stand { heading }) => (person.heading, is_on_spot) = (heading, true),
        None => {}
    }
    let has_caught_up = now.follows() && person.stop.is_none() && is_gathered(now, &person, left);
    if !(has_caught_up && person.state == PedestrianState::Waiting) {
        person.cost_to_go = left;
    }
    person.state = if person.down > 0 {
        PedestrianState::Fallen
    } else if left.is_infinite() {
        PedestrianState::NoWay
    } else if now.is_delayed(id, &person) || has_caught_up || is_on_spot {
        PedestrianState::Waiting
    } else {
        PedestrianState::Walking
    };
    if person.heading == Vec2::ZERO {
        person.heading = route;
    }
    let is_walking = person.state == PedestrianState::Walking;
    if person.speed_limit == 0.0 || (step + id as u64).is_multiple_of(LOOK_AHEAD_STEPS) {
        if is_walking && environment.level.revision >= 2 {
            person.passage = Passage::at(environment.graph(), person.node);
        }
        if is_walking {
            let free = people.company(id).map(|id| people.params[id].free_speed(settings));
            let free = free.fold(speed_cap, f32::min) * environment.smoke.speed_kept(person.node);
            look_ahead(&mut person, &environment.level, field, free, settings);
        }
        person.known |= notice_barriers(&person, environment, field, settings)
            | notice_fires(&person, environment, settings);
    }
    if !is_walking {
        return Pedestrian { route: Vec2::ZERO, desired_speed: 0.0, speed_limit: 0.0, ..person };
    }
    let (route, patience) = if people.group > 1 && speed_cap.is_infinite() {
        in_company(now, id, route, left)
    } else {
        (route, 1.0)
    };
    let wanted = person.speed_limit * patience;
    person.desired_speed = if person.desired_speed == 0.0 {
        wanted
    } else {
        wanted.clamp(person.desired_speed - MOST_SPEED_CHANGE, person.desired_speed + MOST_SPEED_CHANGE)
    };
    person.route = environment.carts.avoid(person.place, person.height, route);
    let sway = sway(now, &people.all[id]);
    person.sway += sway * (6.0 * TIME_STEP).sqrt() * noise.signed_one(id as u32) - person.sway * TIME_STEP;
    person
}

fn sway(now: &StepContext, person: &Pedestrian) -> f32 {
    let usual = now.settings.sway;
    if person.state != PedestrianState::Blocked {
        return usual;
    }
    // Under social forces, only those who make way for the oncoming do.
    let seeks_a_way = now.environment.level.revision >= 2
        && (now.settings.model == ModelName::Speed || person.wariness > 0.0);
    BLOCKED_SWAY * if seeks_a_way && usual < LEAST_BLOCKED_SWAY { LEAST_BLOCKED_SWAY } else { usual }
}

/// Followers stop at the target, or behind those who already stand round it, and go on when it leaves.
fn is_gathered(now: &StepContext, person: &Pedestrian, left: f32) -> bool {
    let gathering = 1.0 + 0.4 * (now.settings.count as f32).sqrt();
    let is_held = if person.state == PedestrianState::Waiting {
        left < person.cost_to_go + 0.4
    } else {
        person.progress_speed < 0.3
    };
    left < 0.8 || left < gathering && is_held
}

/// The direction of someone's route, and the cost of what is left of it.
fn way_on(now: &StepContext, person: &Pedestrian, field: &FlowField) -> (Vec2, f32) {
    let (graph, environment) = (now.environment.graph(), now.environment);
    let mut best = (field.direction(graph, person.node), field.distance(person.node));
    if best.1.is_infinite() && (person.known != 0 || person.is_step_free) {
        // Right by a barrier, or in flames, their own node is shut, so they make for an open one on their side.
        let shut = shut_radius(graph)
            + if environment.smoke.is_in_flames(graph, person.node) { FLAMES } else { 0.0 };
        graph.visit_around(person.point(), shut + 1.5 * graph.spacing(), |node, distance| {
            let (place, left) = (graph.position(node), field.distance(node) + distance);
            if left < best.1 && environment.is_in_view(person.node, person.place, place) {
                best = ((place - person.place).normalize_or_zero(), left);
            }
        });
    }
    best
}

/// Leans a route towards someone's companions, and gives the share of their speed at which they
/// let the last one catch up.
fn in_company(now: &StepContext, id: usize, route: Vec2, left: f32) -> (Vec2, f32) {
    let me = &now.people.all[id];
    let (mut sum, mut near, mut lead) = (Vec2::ZERO, 0.0, 0.0f32);
    for mate in &now.people.all[now.people.company(id)] {
        let offset = mate.place - me.place;
        if !matches!(
            mate.state,
            PedestrianState::Walking | PedestrianState::Blocked | PedestrianState::Fallen
        ) || mate.laps != me.laps
        {
            continue;
        }
        if offset.length() < 5.0 && (mate.height - me.height).abs() < SAME_FLOOR {
            (sum, near) = (sum + offset, near + 1.0);
        }
        lead = lead.max((mate.cost_to_go - left).min(offset.length()));
    }
    let right = sum.dot(route.perp()) / f32::max(near, 1.0);
    let lean = (0.6 * (right.abs() - 0.5)).clamp(0.0, 0.4).copysign(right);
    // They never stop dead, which would bar a door against their own companions.
    ((route + route.perp() * lean).normalize_or_zero(), (1.3 - 0.5 * lead).clamp(0.25, 1.0))
}

/// What others can tell of someone, and what their own move starts from. An image that is
/// some `periods` away is seen, but does not move.
#[inline(always)]
pub(crate) fn embody(now: &StepContext, id: usize, person: &Pedestrian, periods: f32) -> (Body, Motion) {
    let (params, settings) = (&now.people.params[id], now.settings);
    let pushes = person.state == PedestrianState::Walking && params.pushes(settings);
    let is_rooted = person.state == PedestrianState::Fallen || now.is_delayed(id, person);
    let mut body = Body {
        place: person.place,
        height: person.height,
        route: person.route,
        intent: person.route.length_squared(),
        velocity: person.velocity,
        speed: person.velocity.length(),
        extra_radius: params.body.extra_radius()
            + if person.state == PedestrianState::Fallen { FALLEN_EXTRA_RADIUS } else { 0.0 },
        group: (id / now.people.group) as f32,
        cost_to_go: person.cost_to_go,
        wariness: person.wariness,
        flow_field: person.flow_field,
        pushes,
    };
    let mut motion = Motion {
        node: person.node,
        place: person.place,
        velocity: person.velocity,
        heading: person.heading,
        sway: person.sway,
        desired_speed: if person.state == PedestrianState::Walking {
            person.desired_speed
        } else {
            YIELDING_SPEED * f32::from(!is_rooted)
        },
        narrowness: person.narrowness,
        passage: person.passage,
        pace: person.pace,
        wariness: person.wariness,
        may_fall: false,
    };
    if let Some(period) = now.environment.level.scenario.period.filter(|_| periods != 0.0) {
        body.place.x += periods * period.length;
        body.height += periods * period.rise;
        motion.desired_speed = 0.0;
    }
    (body, motion)
}
