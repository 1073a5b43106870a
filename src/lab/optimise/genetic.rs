//! A genetic algorithm on real numbers: tournaments of two, blend crossover, and mutation. The best of
//! parents and children together survive.

use super::optimiser::{Dice, Optimiser, Place};

/// A child's gene may lie this far outside its parents', as a share of the gap between them.
const BLEND: f64 = 0.5;
const MUTATION_CHANCE: f64 = 0.15;
/// The farthest that a mutation moves a gene.
const MUTATION_REACH: f64 = 0.2;

pub(super) struct Genetic {
    dice: Dice,
    /// Best first.
    parents: Vec<(f64, Place)>,
    children: Vec<Place>,
}

impl Genetic {
    pub fn new(mut dice: Dice, count: usize) -> Self {
        Self { children: dice.places(count), parents: Vec::new(), dice }
    }

    fn breed(&mut self) -> Place {
        let Self { dice, parents, .. } = self;
        let [mother, father] =
            [(); 2].map(|()| &parents[dice.below(parents.len()).min(dice.below(parents.len()))].1);
        let gene = |(a, b): (&f64, &f64)| {
            let blended = (a + b) / 2.0 + (b - a) * (0.5 + BLEND) * dice.signed();
            let mutation = if dice.share() < MUTATION_CHANCE { dice.share() - dice.share() } else { 0.0 };
            (blended + mutation * MUTATION_REACH).clamp(0.0, 1.0)
        };
        mother.iter().zip(father).map(gene).collect()
    }
}

impl Optimiser for Genetic {
    fn ask(&mut self) -> Vec<Place> {
        self.children.clone()
    }

    fn tell(&mut self, costs: &[f64]) {
        self.parents.extend(costs.iter().copied().zip(self.children.drain(..)));
        self.parents.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.parents.truncate(costs.len());
        self.children = costs.iter().map(|_| self.breed()).collect();
    }
}
