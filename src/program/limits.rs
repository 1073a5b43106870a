//! What bounds a program's cost. docs/program-reference.md states each of these.

pub(super) const MOST_CHARACTERS: usize = 20_000;
/// Of blocks, brackets, operators and calls of helpers, one inside another.
pub(super) const MOST_NESTING: usize = 100;
/// Operations, once helpers and `range` loops have been written out.
pub(super) const MOST_OPERATIONS: usize = 12_000;
/// Statements, expressions and variables that the checker may visit, which bounds its own time.
pub(super) const MOST_VISITS: usize = 300_000;
pub(super) const MOST_SPECIES: usize = 8;
pub(super) const MOST_SLIDERS: usize = 24;
/// Measures and histograms together.
pub(super) const MOST_MEASURES: usize = 16;
/// Numbers in an animal's memory. A vector is three.
pub(super) const MOST_MEMORY: usize = 32;
/// Different neighbour searches by one species.
pub(super) const MOST_SEARCHES: usize = 8;
/// The births of a species stop at this many, unless it starts with more or says otherwise.
pub(super) const USUAL_MOST: usize = 10_000;

/// The largest population, for animals that remember so many numbers.
pub(super) fn most_animals(memory: usize) -> usize {
    if memory <= 4 { 2_000_000 } else { 500_000 }
}
