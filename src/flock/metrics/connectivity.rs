//! Algebraic connectivity: the second-smallest eigenvalue of the neighbour graph's Laplacian.

use super::groups::Groups;
use super::sample::Sample;
use crate::space::{Budget, mix};

/// The largest connected flock for which it is worked out.
const MOST_BOIDS: usize = 2000;

/// Over the number of boids: 0 for a flock in pieces, and 1 where all are neighbours.
pub(super) fn connectivity(sample: &Sample, budget: &mut Budget) -> Option<f64> {
    let count = sample.boids.len();
    if count == 1 || Groups::of(sample, budget)?.iter().len() > 1 {
        return Some(0.0);
    }
    let mut links = Vec::new();
    let vision = sample.links();
    (count <= MOST_BOIDS).then_some(())?;
    sample.pairs(vision, budget, |_, own, other, _| links.extend((own < other).then_some((own, other))))?;
    Some(second_eigenvalue(count, &links, budget)? / count as f64)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Lanczos's method, kept at right angles to the constant vector, which has the eigenvalue 0.
fn second_eigenvalue(count: usize, links: &[(usize, usize)], budget: &mut Budget) -> Option<f64> {
    let mut basis = vec![vec![1.0 / (count as f64).sqrt(); count]];
    let mut next: Vec<f64> = (0..count as u64).map(|index| (mix(index) >> 11) as f64).collect();
    // The diagonal of the reduced matrix, each with the entry to its left.
    let (mut band, mut estimate) = (Vec::new(), f64::INFINITY);
    while basis.len() < count {
        // Twice, since once leaves a trace of rounding that would grow.
        for known in basis.iter().chain(&basis) {
            let overlap = dot(known, &next);
            next.iter_mut().zip(known).for_each(|(own, known)| *own -= overlap * known);
        }
        let length = dot(&next, &next).sqrt();
        if length < 1e-9 {
            break;
        }
        let unit: Vec<f64> = next.iter().map(|own| own / length).collect();
        next.fill(0.0);
        for &(a, b) in links {
            next[a] += unit[a] - unit[b];
            next[b] += unit[b] - unit[a];
        }
        band.push((dot(&unit, &next), if band.is_empty() { 0.0 } else { length }));
        basis.push(unit);
        budget.spend(3 * links.len() + 4 * basis.len() * count);
        (!budget.is_spent()).then_some(())?;
        if band.len() % 16 == 0 {
            let before = std::mem::replace(&mut estimate, least_eigenvalue(&band));
            if before - estimate < 1e-7 * estimate {
                break;
            }
        }
    }
    Some(least_eigenvalue(&band))
}

/// By bisection: a value is below every eigenvalue when the matrix less that value has only positive pivots.
fn least_eigenvalue(band: &[(f64, f64)]) -> f64 {
    let (mut low, mut high) = (0.0, band[0].0);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        let pivots = band.iter().try_fold(1.0, |pivot, &(diagonal, left)| {
            Some(diagonal - middle - left * left / pivot).filter(|&pivot| pivot > 0.0)
        });
        (low, high) = if pivots.is_some() { (middle, high) } else { (low, middle) };
    }
    low
}
