//! Optimisers. Each looks for the least cost in the unit cube, and knows nothing of what it tunes.

mod bees;
mod genetic;
mod optimiser;
mod swarm;

pub(super) use optimiser::Optimiser;

use super::settings::{Search, Settings};
use optimiser::Dice;

pub(super) fn create(
    search: Search,
    settings: &Settings,
    dimensions: usize,
    seed: u64,
) -> Box<dyn Optimiser> {
    let dice = Dice::new(seed, dimensions);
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
