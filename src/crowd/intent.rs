//! What each person wants in a step, before anyone else is taken into account: a direction and a pace.

use super::bodies::{Body, Mover};
use super::ground::Ground;
use super::outlook::{CLOSING_UP, notice, probe_ahead};
use super::people::{People, Person, State};
use super::planner::Planner;
use super::settings::Settings;
use super::tolls::shut_radius;
use super::walk::TIME_STEP;
use crate::nav::{FlowField, SAME_FLOOR};
use crate::space::Noise;
use glam::Vec2;

/// People look ahead once in this many steps.
const GLANCE: u64 = 5;
/// The most that a pace changes in a step, in m/s.
const EASING: f32 = 0.1;
/// The speed at which people who stand make way for others.
const SHUFFLE: f32 = 0.6;
/// Those who are blocked sway this many times as much, which parts two who wedge each other in a gap.
const FIDGETING: f32 = 2.5;
/// How much more room someone takes up who has fallen, in metres.
const SPRAWL: f32 = 0.12;

/// All that a step reads.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub ground: &'a Ground,
    pub planner: &'a Planner,
    pub people: &'a People,
    pub settings: &'a Settings,
    pub seed: u64,
    pub step: u64,
}

impl Situation<'_> {
    /// Gives someone's route, pace and state for this step, and what they notice.
    pub fn intend(&self, id: usize, noise: &Noise) -> Person {
        let Self { ground, planner, people, settings, step, .. } = *self;
        let mut person = people.all[id];
        let field = planner.field(&person);
        let (route, left) = self.way_on(&person, field);
        let has_caught_up = self.follows() && self.has_caught_up(&person, left);
        if !(has_caught_up && person.state == State::Waiting) {
            person.left = left;
        }
        person.state = if person.down > 0 {
            State::Fallen
        } else if left.is_infinite() {
            State::NoWay
        } else if (step as f32) * TIME_STEP < people.natures[id].delay || has_caught_up {
            State::Waiting
        } else {
            State::Walking
        };
        if person.heading == Vec2::ZERO {
            person.heading = route;
        }
        let is_walking = person.state == State::Walking;
        if person.limit == 0.0 || (step + id as u64).is_multiple_of(GLANCE) {
            if is_walking {
                let free = people.company(id).map(|id| people.natures[id].free_speed(settings));
                probe_ahead(&mut person, &ground.floor, field, free.fold(f32::MAX, f32::min), settings);
            }
            person.known |= notice(&person, ground, field, settings);
        }
        if !is_walking {
            return Person { route: Vec2::ZERO, pace: 0.0, limit: 0.0, ..person };
        }
        let (route, patience) =
            if people.group > 1 { self.in_company(id, route, left) } else { (route, 1.0) };
        let wanted = person.limit * patience;
        person.pace = if person.pace == 0.0 {
            wanted
        } else {
            wanted.clamp(person.pace - EASING, person.pace + EASING)
        };
        person.route = ground.carts.avoid(person.place, person.height, route);
        let sway = settings.sway * if people.all[id].state == State::Blocked { FIDGETING } else { 1.0 };
        person.sway +=
            sway * (6.0 * TIME_STEP).sqrt() * noise.signed_one(id as u32) - person.sway * TIME_STEP;
        person
    }

    /// Whether people stay with the target that they reach.
    pub fn follows(&self) -> bool {
        self.settings.follow && self.planner.goals.are_targets
    }

    /// Followers stop at the target, or behind those who already stand round it, and go on when it leaves.
    fn has_caught_up(&self, person: &Person, left: f32) -> bool {
        let gathering = 1.0 + 0.4 * (self.settings.count as f32).sqrt();
        let is_held =
            if person.state == State::Waiting { left < person.left + 0.4 } else { person.headway < 0.3 };
        left < 0.8 || left < gathering && is_held
    }

    /// The direction of someone's route, and the cost of what is left of it.
    fn way_on(&self, person: &Person, field: &FlowField) -> (Vec2, f32) {
        let (graph, ground) = (self.ground.graph(), self.ground);
        let mut best = (field.direction(graph, person.node), field.distance(person.node));
        if best.1.is_infinite() && person.known != 0 {
            // Right by a barrier their own node is shut, so they make for an open one on their side.
            graph.visit_around(
                person.point(),
                shut_radius(graph) + 1.5 * graph.spacing(),
                |node, distance| {
                    let (place, left) = (graph.position(node), field.distance(node) + distance);
                    if left < best.1 && ground.is_in_view(person.node, person.place, place) {
                        best = ((place - person.place).normalize_or_zero(), left);
                    }
                },
            );
        }
        best
    }

    /// Leans a route towards someone's companions, and gives the share of their pace at which they
    /// let the last one catch up.
    fn in_company(&self, id: usize, route: Vec2, left: f32) -> (Vec2, f32) {
        let me = &self.people.all[id];
        let (mut sum, mut near, mut lead) = (Vec2::ZERO, 0.0, 0.0f32);
        for mate in &self.people.all[self.people.company(id)] {
            let offset = mate.place - me.place;
            if !matches!(mate.state, State::Walking | State::Blocked | State::Fallen) || mate.laps != me.laps
            {
                continue;
            }
            if offset.length() < 5.0 && (mate.height - me.height).abs() < SAME_FLOOR {
                (sum, near) = (sum + offset, near + 1.0);
            }
            lead = lead.max((mate.left - left).min(offset.length()));
        }
        let right = sum.dot(route.perp()) / f32::max(near, 1.0);
        let lean = (0.6 * (right.abs() - 0.5)).clamp(0.0, 0.4).copysign(right);
        // They never stop dead, which would bar a door against their own companions.
        ((route + route.perp() * lean).normalize_or_zero(), (1.3 - 0.5 * lead).clamp(0.25, 1.0))
    }

    /// What others can tell of someone, and what their own move starts from.
    pub fn embody(&self, id: usize, person: &Person) -> (Body, Mover) {
        let (nature, settings) = (&self.people.natures[id], self.settings);
        let pushes = person.state == State::Walking && nature.pushes(settings);
        let is_rooted = person.state == State::Fallen || (self.step as f32) * TIME_STEP < nature.delay;
        let body = Body {
            place: person.place,
            height: person.height,
            route: person.route,
            intent: person.route.length_squared(),
            velocity: person.velocity,
            speed: person.velocity.length(),
            bulk: if person.state == State::Fallen { SPRAWL } else { 0.0 },
            group: (id / self.people.group) as f32,
            pushes,
        };
        let mover = Mover {
            node: person.node,
            place: person.place,
            velocity: person.velocity,
            heading: person.heading,
            sway: person.sway,
            pace: if person.state == State::Walking { person.pace } else { SHUFFLE * f32::from(!is_rooted) },
            time_gap: settings.time_gap * (1.0 - CLOSING_UP * person.squeeze),
            is_jolted: false,
        };
        (body, mover)
    }
}
