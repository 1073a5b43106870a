//! Measures of the flock as a whole. None of them changes the state.

mod connectivity;
mod groups;
mod sight;

pub(super) use groups::Groups;
pub(super) use sight::SightGraph;

use super::boids::{Boids, Sorted};
use super::settings::{Model, Settings, Task};
use super::state::State;
use super::vision::Vision;
use crate::scene::Metric;
use crate::space::{Budget, Hull, LANES, Lanes, World, first_lanes, sin_cos};
use glam::{DVec3, Vec3};
use std::f32::consts::{PI, TAU};
use wide::f32x4;

pub(super) const METRICS: &[Metric] = &[
    Metric::live("polarity", "").within(0.0, 1.0),
    Metric::live("area", "u² or u³"),
    Metric::on_demand("order", ""),
    Metric::on_demand("milling", ""),
    Metric::on_demand("groups", ""),
    Metric::on_demand("union", ""),
    Metric::on_demand("safety", ""),
    Metric::on_demand("connectivity", ""),
    Metric::on_demand("nearest_neighbour", "u"),
    Metric::on_demand("neighbours", ""),
    Metric::on_demand("emergent_leaders", ""),
    Metric::on_demand("accuracy", ""),
    Metric::total("catches", ""),
    Metric::total("coverage", ""),
    Metric::total("escaped", ""),
    Metric::total("lifetime", "s"),
    Metric::total("stragglers", ""),
    Metric::total("collisions", ""),
    Metric::total("arrival_time", "s"),
    Metric::total("not_arrived", ""),
    Metric::total("overlap", ""),
    Metric::total("disorder", ""),
    Metric::total("effort", ""),
];

/// The metrics that have a meaning in this model and mission.
pub(super) fn in_use(settings: &Settings) -> Vec<&'static str> {
    let is_used = |name: &&str| match *name {
        "coverage" => settings.mission == Task::Survey,
        "lifetime" => settings.model == Model::Prey || settings.is_hunted(),
        "stragglers" | "collisions" | "arrival_time" | "not_arrived" | "overlap" | "disorder" | "effort" => {
            settings.is_troop()
        }
        _ => true,
    };
    METRICS.iter().map(|metric| metric.name).filter(is_used).collect()
}

pub(super) fn measure(state: &State, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>> {
    let (settings, boids, world) = (&state.settings, &state.boids, state.settings.world());
    let count = boids.len() as f64;
    let mut found = None;
    let mut measure = |name: &str| {
        let groups = match name {
            "area" | "groups" | "union" => found.get_or_insert_with(|| Groups::of(state, budget)).as_ref(),
            _ => None,
        };
        match name {
            "catches" => Some(state.catches as f64),
            "escaped" => Some(settings.count as f64 - count),
            "coverage" => (settings.mission == Task::Survey).then(|| state.survey.coverage().into()),
            "lifetime" => state.lifetime(),
            _ if state.tally(name).is_some() => state.tally(name),
            _ if count == 0.0 => None,
            "polarity" => Some(mean_heading(boids, world).length().min(1.0)),
            "area" => groups?.iter().try_fold(0.0, |sum, group| {
                Some(sum + Hull::of(group.places, world.dimensions(), budget)?.content)
            }),
            "groups" => Some(groups?.iter().len() as f64),
            "union" => {
                Some(if count > 1.0 { (count - groups?.iter().len() as f64) / (count - 1.0) } else { 1.0 })
            }
            "order" => order(state, budget),
            "milling" => Some(milling(boids, world)),
            "safety" => safety(state, budget),
            "connectivity" => connectivity::connectivity(state, budget),
            "nearest_neighbour" => nearest_neighbour(state, budget),
            "neighbours" => {
                let mut seen = 0.0;
                pairs(boids, state.vision(), budget, |_, _, _, _| seen += 1.0).map(|()| seen / count)
            }
            "emergent_leaders" => Some(SightGraph::of(state, budget)?.leaders().len() as f64),
            "accuracy" => {
                let way = world.offset(centre(boids, world), state.marks.target?).as_dvec3();
                Some(mean_heading(boids, world).normalize_or_zero().dot(way.normalize_or_zero()))
            }
            _ => None,
        }
    };
    names.iter().map(|name| measure(name)).collect()
}

/// Shows `visit` the boids in cell order, the slots of each boid and of each that it sees, and the
/// offset between them. `None` if the budget runs out.
pub(super) fn pairs(
    boids: &Boids,
    vision: Vision,
    budget: &mut Budget,
    mut visit: impl FnMut(&Sorted, usize, usize, Vec3),
) -> Option<()> {
    let sorted = Sorted::of(boids, vision.world, vision.radius, budget)?;
    vision.pairs(&sorted, budget, |own, other, offset| visit(&sorted, own, other, offset))
}

/// The mean of a vector that is worked out for four boids at a time.
fn mean<const D: usize>(count: usize, term: impl Fn(usize) -> Lanes<D>) -> DVec3 {
    const BLOCK: usize = 64 * LANES;
    let mut total = DVec3::ZERO;
    // Short sums are exact enough as f32.
    for start in (0..count).step_by(BLOCK) {
        let mut sum = Lanes::ZERO;
        for first in (start..count.min(start + BLOCK)).step_by(LANES) {
            sum += term(first).only(first_lanes(count - first));
        }
        total += (0..LANES).map(|lane| sum.lane(lane).as_dvec3()).sum::<DVec3>();
    }
    total / count.max(1) as f64
}

pub(super) fn mean_heading(boids: &Boids, world: World) -> DVec3 {
    match world.dimensions() {
        2 => mean(boids.len(), |first| boids.velocity.load::<2>(first).normalize_or(Lanes::ZERO)),
        _ => mean(boids.len(), |first| boids.velocity.load::<3>(first).normalize_or(Lanes::ZERO)),
    }
}

/// The mean position. Round a wrapping world it is taken about the circular mean, so a flock that
/// straddles an edge has its centre within itself.
pub(super) fn centre(boids: &Boids, world: World) -> Vec3 {
    let mut centre = Vec3::ZERO;
    for axis in 0..world.dimensions() {
        let (side, places) = (world.size[axis], |first| boids.position.load_axis(axis, first));
        if world.wraps {
            let turn = mean(boids.len(), |first| {
                Lanes(<[f32x4; 2]>::from(sin_cos(places(first) * (TAU / side) - PI)))
            });
            centre[axis] = (libm::atan2(turn.x, turn.y) as f32 + PI) / TAU * side;
        }
        let size = Lanes([f32x4::splat(if world.wraps { side } else { 0.0 })]);
        centre[axis] +=
            mean(boids.len(), |first| Lanes([places(first) - centre[axis]]).shortest(size)).x as f32;
    }
    if world.wraps { world.wrap(centre) } else { centre }
}

fn milling(boids: &Boids, world: World) -> f64 {
    let centre = centre(boids, world);
    let spin = |slot| {
        world
            .offset(centre, boids.position.get(slot))
            .normalize_or_zero()
            .cross(boids.heading(slot))
            .as_dvec3()
    };
    (0..boids.len()).map(spin).sum::<DVec3>().length() / boids.len() as f64
}

/// Over the boids that have neighbours.
fn order(state: &State, budget: &mut Budget) -> Option<f64> {
    let mut sums = vec![(0.0, 0.0); state.boids.len()];
    let vision = Vision::all_round(state.settings.world(), state.settings.vision_radius);
    pairs(&state.boids, vision, budget, |boids, own, other, _| {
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

fn safety(state: &State, budget: &mut Budget) -> Option<f64> {
    let (safe, count, mut close) = (state.settings.safe_distance, state.boids.len() as f64, 0.0);
    let vision = Vision::all_round(state.settings.world(), safe);
    pairs(&state.boids, vision, budget, |_, _, _, offset| {
        close += f64::from(offset.length_squared() < safe * safe)
    })?;
    // Each pair was met from both ends.
    Some(1.0 - close / (count * (count - 1.0)).max(1.0))
}

fn nearest_neighbour(state: &State, budget: &mut Budget) -> Option<f64> {
    let (world, count) = (state.settings.world(), state.boids.len());
    let vision = Vision::nearest_all_round(world, state.settings.separation_radius);
    let mut distances = vec![0.0; count];
    pairs(&state.boids, vision, budget, |_, own, _, offset| distances[own] = f64::from(offset.length()))?;
    (count > 1).then(|| distances.iter().sum::<f64>() / count as f64)
}
