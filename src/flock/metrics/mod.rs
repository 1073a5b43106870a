//! Metrics of a group of animals. They need only positions and velocities, so they suit any source of tracks.

mod connectivity;
mod correlation;
mod groups;
mod hierarchy;
mod means;
mod neighbour_map;
mod sample;
mod shape;
mod sight;

pub(super) use correlation::Correlation;
pub(super) use groups::Groups;
pub(super) use hierarchy::{History, TRACKED};
pub(super) use means::{centre, mean_heading};
pub(super) use neighbour_map::NeighbourMap;
pub(super) use sample::Sample;
#[cfg(test)]
pub(super) use sight::SightGraph;
pub(super) use sight::emergent_leaders;

use super::neighbours::Vision;
use crate::scene::Metric;
use crate::space::{Budget, Hull};

/// A total comes from the model or the behaviour that keeps it. [`Meter`] measures the rest.
pub(super) const METRICS: &[Metric] = &[
    Metric::live("polarity", "").within(0.0, 1.0),
    Metric::live("area", "u² or u³"),
    Metric::on_demand("order", "").within(0.0, 1.0),
    Metric::on_demand("milling", "").within(0.0, 1.0),
    Metric::on_demand("groups", ""),
    Metric::on_demand("union", "").within(0.0, 1.0),
    Metric::on_demand("largest_group", "").within(0.0, 1.0),
    Metric::on_demand("elongation", ""),
    Metric::on_demand("anisotropy", "").within(0.0, 1.0),
    Metric::on_demand("safety", "").within(0.0, 1.0),
    Metric::on_demand("connectivity", "").within(0.0, 1.0),
    Metric::on_demand("nearest_neighbour", "u"),
    Metric::on_demand("neighbours", ""),
    Metric::on_demand("emergent_leaders", ""),
    Metric::on_demand("accuracy", "").within(-1.0, 1.0),
    Metric::on_demand("span", "u"),
    Metric::on_demand("correlation_length", "u"),
    Metric::total("catches", ""),
    Metric::total("coverage", "").within(0.0, 1.0),
    Metric::total("escaped", ""),
    Metric::total("lifetime", "s"),
    Metric::total("stragglers", ""),
    Metric::total("collisions", ""),
    Metric::total("arrival_time", "s"),
    Metric::total("not_arrived", "").within(0.0, 1.0),
    Metric::total("overlap", "").within(0.0, 1.0),
    Metric::total("disorder", "").within(0.0, 1.0),
    Metric::total("effort", ""),
];

/// Measures one sample. Several metrics share the work of finding its groups.
pub(super) struct Meter<'a> {
    sample: Sample<'a>,
    groups: Option<Option<Groups>>,
}

impl<'a> Meter<'a> {
    pub fn new(sample: Sample<'a>) -> Self {
        Self { sample, groups: None }
    }

    fn groups(&mut self, budget: &mut Budget) -> Option<&Groups> {
        self.groups.get_or_insert_with(|| Groups::of(&self.sample, budget)).as_ref()
    }

    /// `None` for a metric that has no meaning here, or would cost more than the budget.
    pub fn measure(&mut self, name: &str, budget: &mut Budget) -> Option<f64> {
        let sample = &self.sample;
        let (boids, world, count) = (sample.boids, sample.world, sample.boids.len() as f64);
        match name {
            _ if count == 0.0 => None,
            "polarity" => Some(mean_heading(boids, world).length().min(1.0)),
            "area" => self.groups(budget)?.iter().try_fold(0.0, |sum, group| {
                Some(sum + Hull::of(group.places, world.dimensions(), budget)?.content)
            }),
            "groups" => Some(self.groups(budget)?.iter().len() as f64),
            "union" => Some(if count > 1.0 {
                (count - self.groups(budget)?.iter().len() as f64) / (count - 1.0)
            } else {
                1.0
            }),
            "largest_group" => Some(self.groups(budget)?.largest()?.places.len() as f64 / count),
            "elongation" => shape::elongation(self.groups(budget)?.largest()?.places, world.dimensions()),
            "anisotropy" => shape::anisotropy(sample, budget),
            "order" => order(sample, budget),
            "milling" => Some(means::milling(boids, world)),
            "span" => correlation::span(sample, budget),
            "correlation_length" => correlation::correlation_length(sample, budget),
            "safety" => safety(sample, budget),
            "connectivity" => connectivity::connectivity(sample, budget),
            "nearest_neighbour" => nearest_neighbour(sample, budget),
            "neighbours" => {
                let mut seen = 0.0;
                sample.pairs(sample.vision, budget, |_, _, _, _| seen += 1.0).map(|()| seen / count)
            }
            "emergent_leaders" => Some(emergent_leaders(sample, budget)?.len() as f64),
            "accuracy" => {
                let way = world.offset(centre(boids, world), sample.target?).as_dvec3();
                Some(mean_heading(boids, world).normalize_or_zero().dot(way.normalize_or_zero()))
            }
            _ => None,
        }
    }
}

/// Over the boids that have neighbours.
fn order(sample: &Sample, budget: &mut Budget) -> Option<f64> {
    let mut sums = vec![(0.0, 0.0); sample.boids.len()];
    let vision = sample.links();
    sample.pairs(vision, budget, |boids, own, other, _| {
        sums[own] = (
            sums[own].0 + f64::from(boids.velocity(own).normalize().dot(boids.velocity(other).normalize())),
            sums[own].1 + 1.0,
        );
    })?;
    sums.retain(|&(_, count)| count > 0.0);
    Some(
        sums.iter().map(|(sum, count)| sum / count).fold(0.0, |total, own| total + own)
            / sums.len().max(1) as f64,
    )
}

fn safety(sample: &Sample, budget: &mut Budget) -> Option<f64> {
    let (safe, count, mut close) = (sample.safe_distance, sample.boids.len() as f64, 0.0);
    let vision = Vision::all_round(sample.world, safe);
    sample
        .pairs(vision, budget, |_, _, _, offset| close += f64::from(offset.length_squared() < safe * safe))?;
    // Each pair was met from both ends.
    Some(1.0 - close / (count * (count - 1.0)).max(1.0))
}

fn nearest_neighbour(sample: &Sample, budget: &mut Budget) -> Option<f64> {
    let (world, count) = (sample.world, sample.boids.len());
    let vision = Vision::nearest_all_round(world, sample.spacing);
    let mut distances = vec![0.0; count];
    sample.pairs(vision, budget, |_, own, _, offset| distances[own] = f64::from(offset.length()))?;
    (count > 1).then(|| distances.iter().sum::<f64>() / count as f64)
}
