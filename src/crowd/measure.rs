//! The crowd's metrics.

use super::Crowd;
use super::people::{People, Person, State};
use super::walk::STEPS_PER_SECOND;
use crate::nav::Search;
use crate::scene::Metric;
use crate::space::Budget;

pub(super) const METRICS: &[Metric] = &[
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

/// The trips that have ended.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// The metres and the number of: loners' first trips, team members' first trips, and all later ones.
    trips: [(f64, f64); 3],
    last_arrival: Option<u64>,
}

impl Tally {
    pub fn count(&mut self, before: &[Person], people: &People, steps: u64) {
        for ((was, person), nature) in before.iter().zip(&people.all).zip(people.natures.iter()) {
            if was.state.is_on_floor() && !person.state.is_on_floor() {
                let (metres, count) =
                    &mut self.trips[if was.laps > 0 { 2 } else { usize::from(nature.team > 0) }];
                (*metres, *count, self.last_arrival) =
                    (*metres + f64::from(person.walked), *count + 1.0, Some(steps));
            }
        }
    }

    fn mean(&self, kind: usize) -> Option<f64> {
        Some(self.trips[kind]).filter(|&(_, count)| count > 0.0).map(|(metres, count)| metres / count)
    }
}

impl Crowd {
    pub(super) fn metric(&self, name: &str, budget: &mut Budget) -> Option<f64> {
        let count = |state| Some(self.sheet.count(state) as f64);
        match name {
            "remaining" => Some((self.settings.count - self.sheet.count(State::Arrived)) as f64),
            "arrived" => count(State::Arrived),
            "mean_speed" => Some(self.mean_speed()),
            "blocked" => count(State::Blocked),
            "no_way" => count(State::NoWay),
            "fallen" => count(State::Fallen),
            "last_arrival" => self.tally.last_arrival.map(|steps| steps as f64 / f64::from(STEPS_PER_SECOND)),
            "flow" => self.gauge.flow(),
            "mean_flow" => self.gauge.mean_flow(),
            "crossed" => self.gauge.line.map(|_| self.gauge.crossed.into()),
            "density" => self.gauge.samples.back().map(|sample| sample[0].into()),
            "passing_speed" => self.gauge.samples.back().map(|sample| sample[1].into()),
            "loner_trip" => self.tally.mean(0),
            "team_trip" => self.tally.mean(1),
            "later_trip" => self.tally.mean(2),
            "expanded" => self.search(budget).map(|search| search.expanded() as f64),
            "route_length" => {
                let route = self.search(budget)?.route(self.ground.graph());
                (!route.is_empty())
                    .then(|| route.windows(2).map(|leg| f64::from(leg[0].distance(leg[1]))).sum())
            }
            _ => None,
        }
    }

    fn mean_speed(&self) -> f64 {
        let speeds = self.people.on_floor().map(|(_, person)| f64::from(person.velocity.length()));
        let (sum, count) = speeds.fold((0.0, 0.0), |(sum, count), speed| (sum + speed, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// The whole search between the two pins.
    fn search(&self, budget: &mut Budget) -> Option<Search> {
        let [from, to] = self.props.ends.map(|end| self.ground.floor.locate(end?));
        self.search_between([from?, to?], budget)
    }

    pub(super) fn search_between(&self, ends: [u32; 2], budget: &mut Budget) -> Option<Search> {
        let graph = self.ground.graph();
        budget.spend(graph.len());
        let mut search = Search::new(graph, ends, self.settings.route_options());
        search.run(graph, usize::MAX, budget).then_some(search)
    }
}
