//! Snowflakes under gravity, drag, noise and wind, in a box that wraps. See docs/snow.md.

mod air;
mod chance;
mod charts;
mod drag;
mod extent;
mod fall;
mod field;
mod filter;
mod flake;
mod flakes;
mod follow;
mod ground;
mod gusts;
mod lap;
mod metrics;
mod orientation;
mod oscillator;
mod presets;
mod rehearsal;
mod settings;
mod spectrum;
mod start;
mod step;
mod stir;
mod streamlines;
#[cfg(test)]
mod tests;

use crate::scene::{Experiments, Layout, Scene, SceneInfo, Setup, Stage, StateHash, Usage, View};
use crate::space::{Budget, LANES};
use air::{Air, BATCH, FIELD_COST};
use extent::Extent;
use flakes::{Flakes, Traits};
use follow::Trail;
use ground::{Ground, PATCHES};
use lap::Lap;
use settings::{STEPS_PER_SECOND, Settings, Storm, TIME_STEP};
use start::Start;
use std::mem::{swap, take};
use step::Step;
use wide::f32x4;

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "snow",
    params: Settings::TABLE,
    presets: presets::PRESETS,
    metrics: metrics::METRICS,
    marks: &[stir::STIR],
    attachments: &[],
    plain_preset: "still-air",
    revision: 1,
    usage: |setup| Usage {
        params: Settings::in_use(setup.values),
        metrics: metrics::METRICS.iter().map(|metric| metric.name).collect(),
    },
    lab: Experiments::PLAIN,
    create: |setup| Box::new(Snow::new(Settings::read(setup.values), setup.layout, setup.seed)),
};

#[derive(Clone, Debug)]
pub(crate) struct Snow {
    settings: Settings,
    seed: u64,
    /// Steps done, with any rehearsal. In a loop, those done in this lap.
    clock: u64,
    extent: Extent,
    air: Air,
    traits: Traits,
    flakes: Flakes,
    ground: Ground,
    trail: Trail,
    /// Scratch for the step being made.
    next: Flakes,
    /// Blocks of four flakes done in that step.
    cursor: usize,
}

impl Snow {
    fn new(settings: Settings, layout: &Layout, seed: u64) -> Self {
        let (traits, air) = (Traits::new(&settings, seed), Air::new(&settings, layout, seed));
        let (extent, mut flakes) = (Extent::new(&settings), Flakes::new(&settings));
        let start = Start::new(&settings, &traits, &air, seed);
        let lap = settings.lap().map(|steps| Lap::new(flakes.len(), extent.size().y, 0, steps));
        for first in (0..flakes.len()).step_by(LANES) {
            start.place(&mut flakes, first);
            lap.inspect(|lap| lap.show(&mut flakes, first, f32x4::ZERO));
        }
        let (ground, next) = (Ground::new(extent.tile), Flakes::new(&settings));
        let mut snow = Self {
            settings,
            seed,
            clock: 0,
            extent,
            air,
            traits,
            flakes,
            ground,
            trail: Trail::new(),
            next,
            cursor: 0,
        };
        rehearsal::rehearse(&mut snow);
        snow
    }

    /// Goes on with the step for the first `most_blocks` of flakes, and says whether it is done.
    fn work(&mut self, most_blocks: usize, budget: &mut Budget) -> bool {
        // What is written is taken out, so that the step can read all the rest.
        let (mut next, mut ground, mut cursor) = (take(&mut self.next), take(&mut self.ground), self.cursor);
        let step = Step::new(self);
        let (end, writes_normals) = (step.blocks().min(most_blocks), step.writes_normals());
        let (blocks, mut felt) = (budget.take(&mut cursor, end, step.cost()), step.felt_by_all());
        for first in blocks.clone().step_by(BATCH) {
            step.advance(first..blocks.end.min(first + BATCH), &mut felt, &mut next, &mut ground);
        }
        (self.next, self.ground, self.cursor) = (next, ground, cursor);
        if cursor == end {
            budget.spend(self.commit_cost());
            self.commit(writes_normals);
        }
        cursor == end
    }

    fn commit_cost(&self) -> usize {
        5000 + if self.settings.storm == Storm::Vortices { FIELD_COST } else { 0 }
    }

    fn commit(&mut self, wrote_normals: bool) {
        swap(&mut self.flakes, &mut self.next);
        if !wrote_normals {
            swap(&mut self.flakes.normal, &mut self.next.normal);
        }
        self.ground.commit();
        self.trail.extend(self.flakes.velocity.get(0));
        self.air.step(&self.settings, self.clock);
        self.extent = Extent::new(&self.settings);
        self.clock = (self.clock + 1) % self.settings.lap().unwrap_or(u64::MAX);
        self.cursor = 0;
    }
}

impl Scene for Snow {
    fn advance(&mut self, _step: u64, budget: &mut Budget) -> bool {
        !budget.is_spent() && self.work(usize::MAX, budget)
    }

    fn configure(&mut self, &Setup { values, layout, .. }: &Setup) {
        self.settings = Settings::read(values);
        self.air.configure(&self.settings, layout);
        self.ground.drop_pending();
        self.cursor = 0;
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from(STEPS_PER_SECOND)
    }

    fn measure(&self, names: &[&str], _budget: &mut Budget) -> Vec<Option<f64>> {
        metrics::measure(self, names)
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add(self.clock);
        self.flakes.hash(hash);
        self.air.hash(hash);
        self.ground.hash(hash);
    }

    fn stage(&self) -> Stage {
        let size = Extent::new(&self.settings).size().into();
        Stage { size, wraps: true, cells: Some([PATCHES as u32; 2]), ..Stage::default() }
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        match name {
            "ground" => Some(View::Words(&self.ground.landed)),
            "field" => Some(View::Floats(self.air.field.nodes())),
            _ => self.flakes.view(name).or_else(|| self.traits.view(name)),
        }
    }

    fn probe(&self, name: &str, _arguments: &[f32], budget: &mut Budget) -> Vec<f32> {
        match name {
            "box" => self.extent.size().to_array().into(),
            // What the noise is keyed by.
            "clock" => vec![self.clock as f32],
            "forces" => follow::forces(self),
            "trail" => self.trail.points(),
            "streamlines" => streamlines::streamlines(self),
            "velocities" => charts::fall_speeds(self).into_flattened(),
            "fall" => charts::fall_from_rest(&self.settings).into_flattened(),
            "spectrum" => {
                budget.spend(spectrum::SPECTRUM_COST);
                let rows = (!budget.is_spent()).then(|| spectrum::gust_spectrum(&self.settings, self.seed));
                rows.unwrap_or_default().into_flattened()
            }
            // Seconds into the lap, and the shares of the new and of the old sequence that show.
            "lap" if self.settings.looping => {
                let [new, old] =
                    metrics::shown(self).map(|shown| 2.0 * shown as f32 / self.flakes.len() as f32);
                vec![self.clock as f32 * TIME_STEP, new, old]
            }
            _ => Vec::new(),
        }
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }

    fn release(&mut self) {
        (self.traits, self.flakes, self.next) = Default::default();
    }
}
