//! The crowd's metrics, and what they are counted with.

mod density;
mod line;
mod shut_out;
mod trips;

pub(crate) use density::density_map;
pub(crate) use line::{DiagramPoint, MEASURED, STRIP};
pub(crate) use shut_out::shut_out;

use super::body_types::BodyType;
use super::constants::STEPS_PER_SECOND;
use super::context::StepContext;
use super::pedestrians::{Pedestrian, PedestrianState, Pedestrians};
use super::routing::whole_search;
use crate::nav::Navigator;
use crate::scene::Metric;
use crate::space::Budget;
use line::MeasurementLines;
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
    Metric::total("adult_time", "s"),
    Metric::total("child_time", "s"),
    Metric::total("wheelchair_time", "s"),
    Metric::on_demand("queueing", "people"),
    Metric::total("queue_time", "s"),
    Metric::total("errands_done", ""),
    Metric::total("errands_missed", ""),
    Metric::on_demand("in_smoke", "people"),
    Metric::total("caught", "people"),
];

#[derive(Clone, Debug)]
pub(crate) struct Metrics {
    pub lines: MeasurementLines,
    trips: TripTotals,
}

impl Metrics {
    pub fn new() -> Self {
        Self { lines: MeasurementLines::default(), trips: TripTotals::default() }
    }

    /// Takes in the step that has led from `before` to `people`.
    pub fn count(&mut self, before: &[Pedestrian], people: &mut Pedestrians, steps: u64) {
        self.trips.count(before, people, steps);
        self.lines.count(before, &mut people.all, steps);
    }

    /// `states` are those on show, and `navigator` makes the search on show.
    pub fn measure(
        &self,
        name: &str,
        now: &StepContext,
        states: &[PedestrianState],
        navigator: impl Fn() -> Navigator,
        budget: &mut Budget,
    ) -> Option<f64> {
        let (line, trips) = (self.lines.newest(), &self.trips);
        let count = |state| states.iter().filter(|&&own| own == state).count() as f64;
        let mut search = || {
            let navigator = navigator();
            let [from, to] = navigator.ends.map(|pin| now.environment.level.locate(pin?));
            whole_search(&navigator, [from?, to?], budget)
        };
        Some(match name {
            "remaining" => states.len() as f64 - count(PedestrianState::Arrived),
            "arrived" => count(PedestrianState::Arrived),
            "mean_speed" => mean_speed(now.people),
            "blocked" => count(PedestrianState::Blocked),
            "no_way" => count(PedestrianState::NoWay) + shut_out(now, states).count() as f64,
            "fallen" => count(PedestrianState::Fallen),
            "last_arrival" => trips.last_arrival? as f64 / f64::from(STEPS_PER_SECOND),
            "flow" => line?.flow(),
            "mean_flow" => line?.mean_flow()?,
            "crossed" => line?.crossed.into(),
            "density" => line?.samples.back()?.density.into(),
            "passing_speed" => line?.samples.back()?.speed.into(),
            "loner_trip" => trips.mean(0)?,
            "team_trip" => trips.mean(1)?,
            "later_trip" => trips.mean(2)?,
            "adult_time" => trips.mean_time(BodyType::Adult)?,
            "child_time" => trips.mean_time(BodyType::Child)?,
            "wheelchair_time" => trips.mean_time(BodyType::Wheelchair)?,
            "queueing" => now.errands.queueing() as f64,
            "queue_time" => now.errands.queue_time()?,
            "errands_done" => now.errands.totals.done.into(),
            "errands_missed" => now.errands.totals.given_up.into(),
            "in_smoke" => {
                now.people.on_floor().filter(|(_, one)| now.environment.smoke.density(one.node) > 0.0).count()
                    as f64
            }
            "caught" => now.people.all.iter().filter(|person| person.is_caught).count() as f64,
            "expanded" => search()?.0 as f64,
            "route_length" => {
                let route = Some(search()?.1).filter(|route| !route.is_empty())?;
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
