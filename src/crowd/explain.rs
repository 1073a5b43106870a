//! Numbers that the page asks for to explain the crowd. A point is across, down, and its height.

use super::Crowd;
use super::gauge::STRIP;
use super::outlook::probes;
use super::people::{Person, State};
use super::trip::Zone;
use super::walk::{NEIGHBOUR_RANGE, PASSING_WIDTH};
use crate::space::{Budget, unit_at};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::PI;

/// Density and speed in the nine one-way corridor runs that Forschungszentrum Jülich publishes with PedPy.
pub(super) const MEASURED: [[f32; 2]; 9] = [
    [0.50, 1.34],
    [0.55, 1.38],
    [0.67, 1.34],
    [1.14, 1.20],
    [1.56, 0.99],
    [1.68, 0.96],
    [2.06, 0.66],
    [2.46, 0.43],
    [3.06, 0.34],
];
/// The heat map spreads each person over a cone of this radius, in metres.
const BLUR: f32 = 1.2;
const RAYS: u8 = 60;

fn flat(points: impl IntoIterator<Item = Vec3>) -> Vec<f32> {
    points.into_iter().flat_map(|point| point.xzy().to_array()).collect()
}

impl Crowd {
    pub(super) fn explain(&self, name: &str, arguments: &[f32], budget: &mut Budget) -> Option<Vec<f32>> {
        let (floor, graph) = (&self.ground.floor, self.ground.graph());
        let id = arguments.first().map(|&id| id as usize).filter(|&id| id < self.people.all.len());
        let person = id.map(|id| &self.people.all[id]).filter(|person| person.state.is_on_floor());
        Some(match name {
            "zones" => self.zones(),
            "target" => flat(self.goals.targets().iter().map(|&node| graph.point(node))),
            "route" => flat(self.longest_way(budget)?),
            "across" => floor.across(Vec3::from(*arguments.first_chunk()?).xzy())?.numbers().into(),
            "line" => [&self.props.line.or(floor.course.line)?.numbers()[..], &[STRIP]].concat(),
            "diagram" => self.gauge.samples.iter().flatten().copied().collect(),
            "measured" => MEASURED.as_flattened().into(),
            "density" => self.density(budget)?,
            "barriers" => self.barriers(id),
            "carts" => {
                let carts = self.ground.carts.matching(floor, &self.props.carts).into_iter();
                let numbers =
                    |cart: super::carts::Cart| [cart.point().xzy(), cart.heading.extend(cart.speed)];
                carts.flat_map(numbers).flat_map(|three| three.to_array()).collect()
            }
            "person" => self.person(id?),
            "way" => {
                let way = self.planner.field(person?).way(graph, person?.node, 1.0).take(2000);
                flat([person?.point()].into_iter().chain(way.map(|node| graph.point(node))))
            }
            "probes" => flat(
                probes(graph, self.planner.field(person?), person?.node, &self.settings)
                    .map(|node| graph.point(node)),
            ),
            "view" => flat(self.field_of_view(person?)),
            "rectangle" => flat(rectangle(person?)),
            _ => return None,
        })
    }

    /// The A* route of the walker who has farthest to go.
    fn longest_way(&self, budget: &mut Budget) -> Option<Vec<Vec3>> {
        let graph = self.ground.graph();
        let walkers = self.people.all.iter().filter(|person| person.state == State::Walking);
        let person =
            walkers.max_by_key(|one| self.planner.plain_field(one.trip).distance(one.node).to_bits())?;
        let goal = match self.goals.targets() {
            &[only] => only,
            _ => self.planner.plain_field(person.trip).goal_from(graph, person.node)?,
        };
        Some(self.search_between([person.node, goal], budget)?.route(graph))
    }

    /// Two corners, the height, and 1 for an exit or 0 for a start area that the user has drawn.
    fn zones(&self) -> Vec<f32> {
        let floor = &self.ground.floor;
        let exits = floor.course.trips.iter().flat_map(|trip| &trip.exits);
        // An endless stretch has exits only to give it a direction.
        let exits = exits.filter(|zone| floor.course.lap.is_none() || floor.sketch.exits.contains(zone));
        let zones = exits.map(|zone| (zone, 1.0)).chain(floor.sketch.starts.iter().map(|zone| (zone, 0.0)));
        zones
            .flat_map(|(&Zone { rect, height }, kind)| {
                [rect.min.x, rect.min.y, rect.max.x, rect.max.y, height, kind]
            })
            .collect()
    }

    /// People a square metre, at each node.
    fn density(&self, budget: &mut Budget) -> Option<Vec<f32>> {
        let graph = self.ground.graph();
        let (mut density, across) = (vec![0.0; graph.len()], (2.0 * BLUR / graph.spacing()) as usize + 1);
        for (_, person) in self.people.on_floor() {
            budget.spend(8 * across * across);
            if budget.is_spent() {
                return None;
            }
            graph.visit_around(person.point(), BLUR, |node, distance| {
                density[node as usize] += (1.0 - distance / BLUR) * (3.0 / (PI * BLUR * BLUR));
            });
        }
        Some(density)
    }

    /// For each barrier: its ends and height; 1 if it stands; how many loners know of it; the teams
    /// that do, as bits from bit 1 on; and 1 if this person does.
    fn barriers(&self, id: Option<usize>) -> Vec<f32> {
        let people = &self.people;
        let mut loners = [0u32; 64];
        for (person, _) in people.all.iter().zip(people.natures.iter()).filter(|(_, nature)| nature.team == 0)
        {
            let mut known = person.known;
            while known != 0 {
                loners[known.trailing_zeros() as usize] += 1;
                known &= known - 1;
            }
        }
        let mut numbers = Vec::new();
        for &barrier in &self.props.barriers {
            let bit = self.ground.barriers.bit_of(barrier);
            let teams: u32 =
                (0..).zip(people.teams).map(|(team, known)| u32::from(known & bit != 0) << team).sum();
            numbers.extend(barrier.span.numbers());
            numbers.extend([
                f32::from(barrier.appears <= self.time()),
                loners.get(bit.trailing_zeros() as usize).map_or(0.0, |&count| count as f32),
                teams as f32,
                f32::from(id.is_some_and(|id| people.all[id].known & bit != 0)),
            ]);
        }
        numbers
    }

    /// The state, speed, pace, free speed, metres walked, trips ended, team, whether they run, and
    /// whether they push.
    fn person(&self, id: usize) -> Vec<f32> {
        let (person, nature, settings) = (&self.people.all[id], &self.people.natures[id], &self.settings);
        vec![
            f32::from(self.sheet.state[id] as u8),
            person.velocity.length(),
            person.pace,
            nature.free_speed(settings),
            person.walked,
            person.laps as f32,
            nature.team.into(),
            nature.runs(settings).into(),
            nature.pushes(settings).into(),
        ]
    }

    /// The outline of the floor that someone sees.
    fn field_of_view(&self, person: &Person) -> Vec<Vec3> {
        let (graph, ahead) = (self.ground.graph(), person.heading.normalize_or(Vec2::Y));
        let ray = |index: u8| {
            let direction = unit_at(PI * (f32::from(index) / f32::from(RAYS) - 0.5)).rotate(ahead);
            let (last, is_open) = graph.trace(person.node, person.place + direction * self.settings.sight);
            let mut reach =
                if is_open { self.settings.sight } else { graph.position(last).distance(person.place) };
            while reach > 0.0
                && self.ground.barriers.cut(person.height, person.place, person.place + direction * reach)
            {
                reach -= 0.1;
            }
            (person.place + direction * reach).extend(graph.height(last)).xzy()
        };
        [person.point()].into_iter().chain((0..=RAYS).map(ray)).collect()
    }
}

/// The corners of the rectangle of influence, within which someone gives way to oncoming people.
fn rectangle(person: &Person) -> [Vec3; 4] {
    [(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)].map(|(ahead, side)| {
        let corner = person.route * ahead * NEIGHBOUR_RANGE + person.route.perp() * side * PASSING_WIDTH;
        (person.place + corner).extend(person.height).xzy()
    })
}
