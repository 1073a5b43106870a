//! A flock's shape from second moments: its principal axes, and the anisotropy of its nearest neighbours.

use super::means::mean_heading;
use super::sample::Sample;
use crate::flock::neighbours::Vision;
use crate::space::Budget;
use glam::{DMat3, DVec3, Vec3};

/// An animal is an inner one if the mean of the directions to so many of its nearest is shorter than `LOPSIDED`.
const SURROUNDING: usize = 12;
const LOPSIDED: f32 = 0.25;
/// An axis whose second moment is below this share of the longest's is only rounding.
const FLAT: f64 = 1e-10;

/// The eigenvalues and eigenvectors of the sum of `v vᵀ`, least first, by Jacobi's rotations.
fn principal_axes(vectors: &mut dyn Iterator<Item = DVec3>, dimensions: usize) -> Vec<(f64, DVec3)> {
    let mut moments = vectors.fold(DMat3::ZERO, |sum, v| sum + DMat3::from_cols(v * v.x, v * v.y, v * v.z));
    let mut axes = DMat3::IDENTITY;
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(24).filter(|&(_, q)| q < dimensions) {
        let (across, gap) = (2.0 * moments.col(p)[q], moments.col(p)[p] - moments.col(q)[q]);
        let (sin, cos) = libm::sincos(if across == 0.0 { 0.0 } else { libm::atan(across / gap) / 2.0 });
        let mut turn = DMat3::IDENTITY;
        *turn.col_mut(p) = DVec3::AXES[p] * cos + DVec3::AXES[q] * sin;
        *turn.col_mut(q) = DVec3::AXES[q] * cos - DVec3::AXES[p] * sin;
        (moments, axes) = (turn.transpose() * moments * turn, axes * turn);
    }
    let mut found = Vec::from_iter((0..dimensions).map(|axis| (moments.col(axis)[axis], axes.col(axis))));
    for (a, b) in [(0, 1), (1, 2), (0, 1)] {
        if b < dimensions && found[a].0 > found[b].0 {
            found.swap(a, b);
        }
    }
    found
}

/// The longest axis over the thinnest. `None` for places with no thickness.
pub(super) fn elongation(places: &[Vec3], dimensions: usize) -> Option<f64> {
    let centre = places.iter().map(|place| place.as_dvec3()).sum::<DVec3>() / places.len() as f64;
    let axes = principal_axes(&mut places.iter().map(|place| place.as_dvec3() - centre), dimensions);
    let (thinnest, longest) = (axes[0].0, axes[dimensions - 1].0);
    (thinnest > FLAT * longest).then(|| (longest / thinnest).sqrt())
}

/// Ballerini's γ: the squared cosine between the heading and the axis along which nearest neighbours are rarest.
/// The border would bias it, so only inner animals count. `None` if there are too few to give an axis.
pub(super) fn anisotropy(sample: &Sample, budget: &mut Budget) -> Option<f64> {
    let (boids, world) = (sample.boids, sample.world);
    let vision =
        Vision { nearest: Some(SURROUNDING), ..Vision::nearest_all_round(world, 3.0 * sample.spacing) };
    // For each animal, the sum of the directions to those round it, and the offset to the nearest.
    let mut around = vec![(Vec3::ZERO, Vec3::INFINITY); boids.len()];
    sample.pairs(vision, budget, |_, own, _, offset| {
        let (directions, nearest) = &mut around[own];
        *directions += offset.normalize_or_zero();
        if offset.length_squared() < nearest.length_squared() {
            *nearest = offset;
        }
    })?;
    around.retain(|(directions, _)| directions.length() < LOPSIDED * SURROUNDING as f32);
    let heading = mean_heading(boids, world).try_normalize()?;
    let directions = &mut around.iter().map(|(_, nearest)| nearest.as_dvec3().normalize_or_zero());
    let cosine = principal_axes(directions, world.dimensions())[0].1.dot(heading);
    (boids.len() > SURROUNDING && around.len() >= world.dimensions()).then_some((cosine * cosine).min(1.0))
}
