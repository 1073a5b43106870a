//! Optimisers. Each looks for the least cost in the unit cube, and knows nothing of what it tunes.

mod bees;
mod genetic;
mod swarm;

use super::settings::{Search, Settings};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// How many places random search tries side by side.
const RANDOM_BATCH: usize = 20;

type Place = Vec<f64>;

/// Asking and telling take turns, so that a whole generation can be evaluated side by side.
pub(super) trait Optimiser: Send {
    /// The places to evaluate next; at least one.
    fn ask(&mut self) -> Vec<Place>;

    /// The cost of each place that was last asked for. A cost may be infinite, and is never NaN.
    fn tell(&mut self, costs: &[f64]);
}

pub(super) fn create(
    search: Search,
    settings: &Settings,
    dimensions: usize,
    seed: u64,
) -> Box<dyn Optimiser> {
    let dice = Dice { rng: Xoshiro256PlusPlus::seed_from_u64(seed), dimensions };
    let Settings { population, inertia, own_pull, swarm_pull, .. } = *settings;
    match search {
        Search::Swarm | Search::All => {
            Box::new(swarm::Swarm::new(dice, population, [inertia, own_pull, swarm_pull]))
        }
        Search::Paper => Box::new(swarm::Swarm::new(dice, 1, [1.0, 2.0, 2.0])),
        Search::Genetic => Box::new(genetic::Genetic::new(dice, population)),
        Search::Bees => Box::new(bees::Colony::new(dice, population)),
        Search::Random => Box::new(dice),
    }
}

struct Dice {
    rng: Xoshiro256PlusPlus,
    dimensions: usize,
}

impl Dice {
    fn share(&mut self) -> f64 {
        self.rng.random()
    }

    fn signed(&mut self) -> f64 {
        2.0 * self.share() - 1.0
    }

    fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }

    fn place(&mut self) -> Place {
        (0..self.dimensions).map(|_| self.share()).collect()
    }

    fn places(&mut self, count: usize) -> Vec<Place> {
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
