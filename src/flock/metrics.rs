//! Measures of the flock as a whole.

use super::boids::Boids;
use super::groups::Groups;
use super::sense::{Vision, survey};
use super::settings::{Settings, Zones};
use crate::scene::Metric;
use crate::space::{Budget, hull_2d, polygon_area};
use glam::DVec3;

pub(super) const METRICS: &[Metric] =
    &[Metric::live("polarity", ""), Metric::live("area", "u²"), Metric::on_demand("neighbours", "")];

pub(super) fn measure(name: &str, boids: &Boids, settings: &Settings, budget: &mut Budget) -> Option<f64> {
    match name {
        "polarity" => Some(polarity(boids)),
        "area" => {
            Some(area(&Groups::find(&boids.position, settings.world(), settings.vision_radius, budget)?))
        }
        "neighbours" => mean_neighbours(boids, settings, budget),
        _ => None,
    }
}

fn polarity(boids: &Boids) -> f64 {
    let headings = (0..boids.len()).map(|slot| boids.velocity.get(slot).normalize_or_zero().as_dvec3());
    (headings.sum::<DVec3>().length() / boids.len() as f64).min(1.0)
}

/// Counted by the step's own kernel, with one rule that reaches as far as any does.
fn mean_neighbours(boids: &Boids, settings: &Settings, budget: &mut Budget) -> Option<f64> {
    let radius = Vision::new(settings).radius;
    let widest = Settings { cohesion_radius: radius, zones: Zones::Nested, ..settings.clone() };
    let mut total = 0.0;
    survey::<2>(boids, &widest, budget, |four, seen| {
        total += seen.cohering.to_array()[..four.live].iter().map(|&count| f64::from(count)).sum::<f64>();
    })?;
    Some(total / boids.len() as f64)
}

fn area(groups: &Groups) -> f64 {
    let hull = |group: &[glam::Vec3]| hull_2d(&mut group.iter().map(|at| at.truncate()).collect());
    groups.iter().filter(|group| group.len() > 2).fold(0.0, |sum, group| sum + polygon_area(&hull(group)))
}
