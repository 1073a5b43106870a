//! Snowflakes under gravity, drag, noise and wind, in a box that wraps. See docs/snow.md.

mod advance;
mod air;
mod charts;
mod drag;
mod extent;
mod fall;
mod filter;
mod flake;
mod flakes;
mod ground;
mod gusts;
mod lap;
mod metrics;
mod orientation;
mod oscillator;
mod presets;
mod probes;
mod random;
mod settings;
mod spectrum;
mod spin_up;
mod start;
mod state;
mod step;
mod stir;
mod streamlines;
#[cfg(test)]
mod tests;
mod trail;
mod wind_field;

pub(crate) use state::Snow;
#[cfg(target_arch = "wasm32")]
pub(crate) use {
    charts::ChartRow,
    probes::{FlakeReport, LapReport},
    streamlines::WindSlice,
};

use crate::scene::{Experiments, Layout, Scene, SceneInfo, Setup, Stage, StateHash, Usage, View};
use crate::space::{Budget, Slicer};
use extent::Extent;
use ground::PATCHES;
use settings::{STEPS_PER_SECOND, Settings};

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "snow",
    params: Settings::TABLE,
    presets: presets::PRESETS,
    metrics: metrics::METRICS,
    marks: &[stir::STIR],
    views: &["size", "lightness", "ax", "ay", "az", "nx", "ny", "nz", "shown", "ground", "field"],
    attachments: &[],
    plain_preset: "still-air",
    revision: 1,
    usage: |setup| Usage {
        params: Settings::in_use(setup.values),
        metrics: metrics::METRICS.iter().map(|metric| metric.name).collect(),
    },
    lab: Experiments::PLAIN,
    create: |Setup { values, layout, seed, .. }| {
        Box::pin(async move { Box::new(Snow::make(Settings::read(values), layout, seed).await) as _ })
    },
};

impl Snow {
    #[cfg(test)]
    fn new(settings: Settings, layout: &Layout, seed: u64) -> Self {
        crate::space::at_once(Self::make(settings, layout, seed))
    }

    async fn make(settings: Settings, layout: &Layout, seed: u64) -> Self {
        let slicer = &mut Slicer::default();
        let mut snow = Self::at_start(settings, layout, seed, slicer).await;
        spin_up::spin_up(&mut snow, slicer).await;
        snow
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
            _ => self.flakes.view(name).or_else(|| self.params.view(name)),
        }
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }

    fn release(&mut self) {
        (self.params, self.flakes, self.next) = Default::default();
    }
}
