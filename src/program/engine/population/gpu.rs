//! A population whose steps the graphics card takes. It then holds a copy of the card's state, as last read back.

use super::Population;
use crate::program::code::{BINS, Output};
use crate::program::compiled::Program;
use crate::program::engine::cells::Cells;
use crate::program::engine::herd::{Spacing, Totals, fields_of, slots_of};
use crate::program::engine::scan::with_margin;
use crate::program::engine::search::{Query, Reach};
use crate::program::engine::setting::{Setting, Uniforms};
use crate::program::engine::snapshot::cell_width;
use crate::space::Boids;
use glam::Vec3;
use std::sync::Arc;

/// All that a step is planned from.
pub(in crate::program) struct Outline {
    /// By node, where it is the same for every animal.
    pub values: Vec<f32>,
    /// By search.
    pub reaches: Vec<Reach>,
    /// By species: its cells in a unit of length, and along each axis of its table.
    pub grids: Vec<[Vec3; 2]>,
    /// More than rounding can move a point.
    pub margin: f32,
}

/// Scaled down to about `most` in all. They are rounded up, so that no species vanishes.
fn scaled(counts: &[usize], most: usize) -> Vec<usize> {
    let total = counts.iter().sum::<usize>().max(most).max(1) as u64;
    counts.iter().map(|&count| (count as u64 * most as u64).div_ceil(total) as usize).collect()
}

impl Population {
    pub fn at_most(most: usize, program: Arc<Program>, setting: &Setting) -> Self {
        let first_counts = program.first_counts(setting);
        let fewer = Self::with_counts(scaled(&first_counts, most), program, setting.world.dimensions());
        Self { first_counts, ..fewer }
    }

    /// Keeps about `most`, the first of each species, and numbers them anew.
    pub fn thin(&mut self, most: usize, boids: &mut Boids) {
        let (before, after) = (&self.herd.counts, scaled(&self.herd.counts, most));
        fields_of(boids, &mut self.herd.columns, self.dimensions, &mut |column| {
            for (species, count) in after.iter().enumerate() {
                let first = slots_of(before, species).start;
                column.copy_within(first..first + count, slots_of(&after, species).start);
            }
        });
        let count = after.iter().sum();
        boids.truncate(count);
        (0..count).for_each(|slot| boids.id[slot] = slot as u32);
        self.herd.columns.iter_mut().for_each(|column| column.truncate(count));
        (self.herd.counts, self.herd.next_id) = (after, count as u32);
        self.label_species();
    }

    /// How many animals the program starts with, before any scaling.
    pub fn asked(&self) -> usize {
        self.first_counts.iter().sum()
    }

    pub(in crate::program) fn most_cells(&self) -> usize {
        self.counts().iter().map(|&count| Cells::most(count, self.dimensions)).sum()
    }

    pub(in crate::program) fn outline(&self, setting: &Setting) -> Outline {
        let (compiled, counts, world) =
            (self.program.compiled(self.dimensions), self.counts(), setting.world);
        let (code, mut uniforms) = (&compiled.code, Uniforms::default());
        // Nobody is born, so after the first step an age of 0 comes only from a change of program.
        uniforms.evaluate(&code.graph, setting, counts, setting.step == 0);
        let spacings = self.herd.totals.spacings.iter().take(code.searches.len()).enumerate();
        let queries = Vec::from_iter(
            spacings
                .map(|(search, spacing)| Query::new(code, search, &uniforms, world, counts, Some(spacing))),
        );
        let grid =
            |species| Cells::new(world, cell_width(compiled, counts, &queries, species), counts[species], 0);
        Outline {
            values: (0..code.graph.nodes.len()).map(|node| uniforms.number(node)).collect(),
            reaches: queries.iter().map(Query::reach).collect(),
            grids: (0..counts.len()).map(|species| grid(species).shape()).collect(),
            margin: with_margin(0.0, world),
        }
    }

    /// Whether the animals' columns are still those of another.
    pub fn has_new_program(&self) -> bool {
        self.program.text() != self.herd.program.text()
    }

    pub fn adapt_columns(&mut self) {
        if self.has_new_program() {
            self.herd.columns = self.herd.columns_for(&self.program.compiled(self.dimensions).code).0;
            self.herd.totals = Totals { finished: self.herd.totals.finished, ..Totals::default() };
            self.herd.program = self.program.clone();
        }
    }

    /// Gives each field's column. Ids must be in slot order, as at the start.
    pub fn lend(&mut self, boids: &mut Boids, give: &mut dyn FnMut(&mut [f32])) {
        fields_of(boids, &mut self.herd.columns, self.dimensions, give);
    }

    /// Has `fill` write each field's column, and then one for each of the `tallies`.
    pub(in crate::program) fn take_back(
        &mut self,
        boids: &mut Boids,
        tallies: &[Output],
        fill: &mut dyn FnMut(&mut [f32]),
    ) {
        fields_of(boids, &mut self.herd.columns, self.dimensions, fill);
        let mut values = vec![0.0; if tallies.is_empty() { 0 } else { self.len() }];
        self.herd.totals.tallies = Default::default();
        for &output in tallies {
            fill(&mut values);
            let tallies = &mut self.herd.totals.tallies;
            values.iter().for_each(|&value| match output {
                Output::Sum(measure) => tallies[measure].add(value),
                Output::Calls(measure) => tallies[measure].calls += u128::from(value as u64),
                Output::Bin(measure) if value >= 1.0 => {
                    tallies[measure].bins[(value as usize).min(BINS) - 1] += 1
                }
                _ => {}
            });
        }
    }

    /// Takes, by search, how far those for the nearest few had to go.
    pub(in crate::program) fn hear(
        &mut self,
        has_finished: bool,
        reached: impl Iterator<Item = Option<f32>>,
    ) {
        self.herd.totals.finished |= has_finished;
        for (spacing, reached) in self.herd.totals.spacings.iter_mut().zip(reached) {
            if let Some(distance) = reached {
                *spacing = Spacing::default();
                spacing.add(distance);
            }
        }
    }
}
