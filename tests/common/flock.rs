//! Averaging a flock's metrics over seeds and time.

use super::open;
use rayon::prelude::*;

/// For each seed, each metric's mean over ten samples spread through `steps`.
pub fn by_seed<const N: usize>(
    pairs: &str,
    seeds: u64,
    steps: std::ops::Range<u64>,
    names: [&str; N],
) -> Vec<[f64; N]> {
    let sample = |seed| {
        let (mut run, mut means) = (open(&format!("scene=flock&seed={seed}&{pairs}")), [0.0; N]);
        run.step(steps.start);
        for _ in 0..10 {
            run.step((steps.end - steps.start) / 10);
            means
                .iter_mut()
                .zip(run.measure(&names))
                .for_each(|(mean, value)| *mean += value.unwrap() / 10.0);
        }
        means
    };
    (1..=seeds).into_par_iter().map(sample).collect()
}

/// The same, averaged over the seeds.
pub fn means<const N: usize>(
    pairs: &str,
    seeds: u64,
    steps: std::ops::Range<u64>,
    names: [&str; N],
) -> [f64; N] {
    let all = by_seed(pairs, seeds, steps, names);
    std::array::from_fn(|metric| all.iter().map(|own| own[metric]).sum::<f64>() / seeds as f64)
}
