//! The correlation function of the velocities' fluctuations, its length, and the span that it is compared with.

use super::means::centre;
use super::sample::Sample;
use crate::space::Budget;
use glam::{DVec3, Vec3};

/// They part the span evenly.
const BINS: usize = 50;
/// Of a larger flock, only the pairs among about so many count.
const MOST_PAIRED: usize = 2000;

/// The greatest distance between two animals. A flock across a wrapping edge is laid out round its centre.
pub(super) fn span(sample: &Sample, budget: &mut Budget) -> Option<f64> {
    let (boids, world) = (sample.boids, sample.world);
    budget.spend(60 * boids.len());
    (boids.len() > 1 && !budget.is_spent()).then_some(())?;
    let middle = centre(boids, world);
    let mut places: Vec<Vec3> =
        (0..boids.len()).map(|slot| world.offset(middle, boids.position.get(slot))).collect();
    let farthest = |from: Vec3| {
        places.iter().copied().fold(from, |a, b| if from.distance(b) > from.distance(a) { b } else { a })
    };
    let end = farthest(Vec3::ZERO);
    let mut best = end.distance_squared(farthest(end));
    // Two animals are no farther apart than the sum of their distances from the centre, which leaves few to try.
    places.retain(|place| place.length() + end.length() > best.sqrt());
    for (index, a) in places.iter().enumerate() {
        best = places[..index].iter().map(|b| a.distance_squared(*b)).fold(best, f32::max);
        budget.spend(3 * index);
        (!budget.is_spent()).then_some(())?;
    }
    Some(best.sqrt().into())
}

/// Sums over the pairs in one bin.
#[derive(Clone, Copy, Debug, Default)]
struct Bin {
    pairs: f64,
    distance: f64,
    share_of_span: f64,
    correlation: f64,
}

/// C(r): the mean of δvᵢ·δvⱼ over the pairs at distance r, divided by the mean of δv², where δv = v − mean v.
/// Moments are pooled at equal shares of their spans.
#[derive(Clone, Debug)]
pub(in crate::flock) struct Correlation([Bin; BINS]);

impl Correlation {
    pub fn new() -> Self {
        Self([Bin::default(); BINS])
    }

    /// Adds nothing where all have the same velocity or the same place.
    pub fn add(&mut self, sample: &Sample, budget: &mut Budget) -> Option<()> {
        let (boids, world, count) = (sample.boids, sample.world, sample.boids.len());
        let span = span(sample, budget).filter(|&span| span > 0.0)?;
        // By id, so that the same animals count from one step to the next.
        let stride = count.div_ceil(MOST_PAIRED) as u32;
        let chosen = (0..count).filter(|&slot| boids.id[slot].is_multiple_of(stride)).take(2 * MOST_PAIRED);
        let mut animals: Vec<(Vec3, DVec3)> =
            chosen.map(|slot| (boids.position.get(slot), boids.velocity.get(slot).as_dvec3())).collect();
        let paired = animals.len();
        budget.spend(6 * paired * paired);
        (!budget.is_spent()).then_some(())?;
        let mean = animals.iter().map(|own| own.1).sum::<DVec3>() / paired as f64;
        animals.iter_mut().for_each(|own| own.1 -= mean);
        let variance = animals.iter().map(|own| own.1.length_squared()).sum::<f64>() / paired as f64;
        // Anything less is the rounding of equal velocities.
        (variance > 1e-12 * mean.length_squared()).then_some(())?;

        let (per_span, per_variance) = (1.0 / span, 1.0 / variance);
        for (index, &(place, own)) in animals.iter().enumerate() {
            for &(other_place, other) in &animals[..index] {
                let distance = f64::from(world.offset(place, other_place).length());
                let bin = &mut self.0[((distance * per_span * BINS as f64) as usize).min(BINS - 1)];
                bin.pairs += 1.0;
                bin.distance += distance;
                bin.share_of_span += distance * per_span;
                bin.correlation += own.dot(other) * per_variance;
            }
        }
        Some(())
    }

    fn filled(&self) -> impl Iterator<Item = &Bin> {
        self.0.iter().filter(|bin| bin.pairs > 0.0)
    }

    /// Where it falls to zero. A few close pairs can dip below by chance, so of several such places it is the one
    /// within which the pairs' correlations have the greatest sum. At no distance it is 1.
    pub fn length(&self) -> Option<f64> {
        let (mut near, mut high, mut sum, mut best) = (0.0, 1.0, 0.0, None);
        for bin in self.filled() {
            let (far, low) = (bin.distance / bin.pairs, bin.correlation / bin.pairs);
            if high > 0.0 && low <= 0.0 && best.is_none_or(|(most, _)| sum > most) {
                best = Some((sum, near + (far - near) * high / (high - low)));
            }
            (near, high, sum) = (far, low, sum + bin.correlation);
        }
        best.map(|(_, length)| length)
    }

    pub fn csv(&self) -> String {
        let row = |&Bin { pairs, distance, share_of_span, correlation }: &Bin| {
            format!("{},{},{},{pairs}\n", distance / pairs, share_of_span / pairs, correlation / pairs)
        };
        self.filled()
            .map(row)
            .fold("distance,share_of_span,correlation,pairs\n".into(), |all, row| all + &row)
    }
}

pub(super) fn correlation_length(sample: &Sample, budget: &mut Budget) -> Option<f64> {
    let mut correlation = Correlation::new();
    correlation.add(sample, budget)?;
    correlation.length()
}
