//! An artificial bee colony. Half the bees each work one source of food, and half look on and pick among
//! the sources by their quality. A source that no visit improves is left to a scout.

use super::optimiser::{Dice, Optimiser, Place};

struct Source {
    place: Place,
    cost: f64,
    failures: usize,
}

/// A place to try, and the source that it may replace. A scout's replaces it whatever it costs.
struct Flight {
    source: usize,
    place: Place,
    scouts: bool,
}

pub(super) struct Colony {
    dice: Dice,
    sources: Vec<Source>,
    flights: Vec<Flight>,
    onlookers_are_next: bool,
}

impl Colony {
    pub fn new(dice: Dice, bees: usize) -> Self {
        let source = |_| Source { place: Vec::new(), cost: f64::INFINITY, failures: 0 };
        let sources = (0..(bees / 2).max(2)).map(source).collect();
        let mut colony = Self { dice, sources, flights: Vec::new(), onlookers_are_next: false };
        colony.flights = (0..colony.sources.len()).map(|source| colony.scout(source)).collect();
        colony
    }

    fn scout(&mut self, source: usize) -> Flight {
        Flight { source, place: self.dice.place(), scouts: true }
    }

    /// Moves one coordinate toward or away from another source.
    fn visit(&mut self, source: usize) -> Flight {
        let (count, mut place) = (self.sources.len(), self.sources[source].place.clone());
        let other = &self.sources[(source + 1 + self.dice.below(count - 1)) % count].place;
        let axis = self.dice.below(place.len());
        place[axis] = (place[axis] + self.dice.signed() * (place[axis] - other[axis])).clamp(0.0, 1.0);
        Flight { source, place, scouts: false }
    }

    fn pick_by_quality(&mut self) -> usize {
        let quality = |own: &Source| if own.cost >= 0.0 { 1.0 / (1.0 + own.cost) } else { 1.0 - own.cost };
        let mut left = self.dice.share() * self.sources.iter().map(quality).sum::<f64>();
        let picked = self.sources.iter().position(|own| {
            left -= quality(own);
            left < 0.0
        });
        picked.unwrap_or(0)
    }
}

impl Optimiser for Colony {
    fn ask(&mut self) -> Vec<Place> {
        self.flights.iter().map(|flight| flight.place.clone()).collect()
    }

    fn tell(&mut self, costs: &[f64]) {
        for (Flight { source, place, scouts }, &cost) in self.flights.drain(..).zip(costs) {
            let source = &mut self.sources[source];
            source.failures += 1;
            if scouts || cost < source.cost {
                *source = Source { place, cost, failures: 0 };
            }
        }
        let patience = self.sources.len() * self.dice.dimensions;
        let flight = |source: usize| match self.onlookers_are_next {
            true => {
                let picked = self.pick_by_quality();
                self.visit(picked)
            }
            false if self.sources[source].failures > patience => self.scout(source),
            false => self.visit(source),
        };
        self.flights = (0..costs.len()).map(flight).collect();
        self.onlookers_are_next ^= true;
    }
}
