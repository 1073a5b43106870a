//! The crowd's metrics, and what they are counted with.

mod density;
mod line;
mod trips;

pub(crate) use density::density_map;
pub(crate) use line::{DiagramPoint, MEASURED, STRIP};

use super::constants::STEPS_PER_SECOND;
use super::context::StepContext;
use super::pedestrians::{Pedestrian, PedestrianState, Pedestrians};
use super::routing::whole_search;
use crate::scene::Metric;
use crate::space::Budget;
use glam::Vec3;
use line::MeasurementLine;
use trips::TripTotals;

pub(crate) const METRICS: &[Metric] = &[
    Metric::live("remaining", "people"),
    Metric::live("arrived", "people"),
    Metric::live("mean_speed", "m/s"),
    Metric::on_demand("blocked", "people"),
    Metric::on_demand("no_way", "people"),
    Metric::on_demand("fallen", "people"),
    Metric::on_demand("last_arrival", "s"),
    Metric::on_demand("flow", "people/s"),
    Metric::on_demand("mean_flow", "people/s"),
    Metric::on_demand("crossed", "people"),
    Metric::on_demand("density", "people/m²"),
    Metric::on_demand("passing_speed", "m/s"),
    Metric::on_demand("loner_trip", "m"),
    Metric::on_demand("team_trip", "m"),
    Metric::on_demand("later_trip", "m"),
    Metric::on_demand("expanded", "nodes"),
    Metric::on_demand("route_length", "m"),
];

#[derive(Clone, Debug)]
pub(crate) struct Metrics {
    pub line: MeasurementLine,
    trips: TripTotals,
}

impl Metrics {
    pub fn new() -> Self {
        Self { line: MeasurementLine::new(), trips: TripTotals::default() }
    }

    /// Takes in the step that has led from `before` to `people`.
    pub fn count(&mut self, before: &[Pedestrian], people: &mut Pedestrians, steps: u64) {
        self.trips.count(before, people, steps);
        self.line.count(before, &mut people.all, steps);
    }

    /// `states` are those on show, and `pins` the ends of the search on show.
    pub fn measure(
        &self,
        name: &str,
        now: &StepContext,
        states: &[PedestrianState],
        pins: [Option<Vec3>; 2],
        budget: &mut Budget,
    ) -> Option<f64> {
        let (Self { line, trips }, graph) = (self, now.environment.graph());
        let count = |state| states.iter().filter(|&&own| own == state).count() as f64;
        let mut search = || {
            let [from, to] = pins.map(|pin| now.environment.level.locate(pin?));
            whole_search(graph, [from?, to?], now.settings, budget)
        };
        Some(match name {
            "remaining" => states.len() as f64 - count(PedestrianState::Arrived),
            "arrived" => count(PedestrianState::Arrived),
            "mean_speed" => mean_speed(now.people),
            "blocked" => count(PedestrianState::Blocked),
            "no_way" => count(PedestrianState::NoWay),
            "fallen" => count(PedestrianState::Fallen),
            "last_arrival" => trips.last_arrival? as f64 / f64::from(STEPS_PER_SECOND),
            "flow" => line.flow()?,
            "mean_flow" => line.mean_flow()?,
            "crossed" => line.segment.map(|_| line.crossed.into())?,
            "density" => line.samples.back()?.density.into(),
            "passing_speed" => line.samples.back()?.speed.into(),
            "loner_trip" => trips.mean(0)?,
            "team_trip" => trips.mean(1)?,
            "later_trip" => trips.mean(2)?,
            "expanded" => search()?.expanded() as f64,
            "route_length" => {
                let route = Some(search()?.route(graph)).filter(|route| !route.is_empty())?;
                route.windows(2).map(|leg| f64::from(leg[0].distance(leg[1]))).sum()
            }
            _ => return None,
        })
    }
}

fn mean_speed(people: &Pedestrians) -> f64 {
    let speeds = people.on_floor().map(|(_, person)| f64::from(person.velocity.length()));
    let (sum, count) = speeds.fold((0.0, 0.0), |(sum, count), speed| (sum + speed, count + 1.0));
    sum / f64::max(count, 1.0)
}
