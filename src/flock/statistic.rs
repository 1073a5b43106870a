//! What is measured of a flock as a table and not as one number, and is pooled over time.

use super::metrics::{Correlation, NeighbourMap};
use super::scene::Flock;
use crate::space::Budget;

#[derive(Clone, Debug)]
enum Table {
    Correlation(Box<Correlation>),
    NeighbourMap(NeighbourMap),
}

/// A table that is pooled over the moments given to [`FlockStatistic::add`]. docs/tracks.md defines its columns.
#[derive(Clone, Debug)]
pub struct FlockStatistic(Table);

impl FlockStatistic {
    /// How alike two animals' departures from the mean velocity are, against their distance.
    pub fn correlation() -> Self {
        Self(Table::Correlation(Correlation::new().into()))
    }

    /// Where an animal's nearest neighbour lies.
    pub fn neighbour_map() -> Self {
        Self(Table::NeighbourMap(NeighbourMap::new()))
    }

    /// Says whether the moment could be measured.
    pub(crate) fn add_within(&mut self, flock: &Flock, budget: &mut Budget) -> bool {
        let part = flock.measured_part();
        let sample = &flock.sample_of(part.as_ref());
        match &mut self.0 {
            Table::Correlation(own) => own.add(sample, budget).is_some(),
            Table::NeighbourMap(own) => own.add(sample, budget).is_some(),
        }
    }

    /// Only the header, until a moment has been measured.
    pub fn csv(&self) -> String {
        match &self.0 {
            Table::Correlation(own) => own.csv(),
            Table::NeighbourMap(own) => own.csv(),
        }
    }
}
