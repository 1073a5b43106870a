//! What every optimiser does, and the random numbers that it draws.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// How many places random search tries side by side.
const RANDOM_BATCH: usize = 20;

pub(super) type Place = Vec<f64>;

/// Asking and telling take turns, so that a whole generation can be evaluated side by side.
pub(in crate::lab) trait Optimiser: Send {
    /// The places to evaluate next; at least one.
    fn ask(&mut self) -> Vec<Place>;

    /// The cost of each place that was last asked for. A cost may be infinite, and is never NaN.
    fn tell(&mut self, costs: &[f64]);
}

pub(super) struct Dice {
    rng: Xoshiro256PlusPlus,
    pub dimensions: usize,
}

impl Dice {
    pub fn new(seed: u64, dimensions: usize) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), dimensions }
    }

    pub fn share(&mut self) -> f64 {
        self.rng.random()
    }

    pub fn signed(&mut self) -> f64 {
        2.0 * self.share() - 1.0
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }

    pub fn place(&mut self) -> Place {
        (0..self.dimensions).map(|_| self.share()).collect()
    }

    pub fn places(&mut self, count: usize) -> Vec<Place> {
        (0..count).map(|_| self.place()).collect()
    }
}

/// Random search, which learns nothing.
impl Optimiser for Dice {
    fn ask(&mut self) -> Vec<Place> {
        self.places(RANDOM_BATCH)
    }

    fn tell(&mut self, _costs: &[f64]) {}
}
