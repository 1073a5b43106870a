//! Boids: each steers by the neighbours that it sees. See docs/flock.md, and ARCHITECTURE.md for a walk
//! through one step.

mod attachments;
mod behaviours;
mod boids;
mod decide;
mod experiments;
mod fast_path;
mod flight;
mod formula;
mod gpu;
mod marks;
mod metrics;
mod models;
mod neighbours;
mod policy;
mod prelude;
mod presets;
mod probes;
mod scene;
mod senses;
mod settings;
mod solids;
mod state;
mod statistic;
mod steering;
mod step;
#[cfg(test)]
mod tests;
mod threads;
mod trajectory;
mod usage;

#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use formula::Formula;
pub(crate) use policy::Policy;
pub(crate) use scene::Flock;
pub use statistic::FlockStatistic;
#[cfg(target_arch = "wasm32")]
pub(crate) use {
    models::{OnGpu, SharedStep, TracksReport, TroopField},
    probes::{Line, Mind, PredatorPose, Rank, SurveyProgress, Voice},
};

use crate::scene::SceneInfo;

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "flock",
    params: settings::Settings::TABLE,
    presets: presets::PRESETS,
    metrics: metrics::METRICS,
    marks: marks::KINDS,
    views: &["id", "visited", "species", "colour", "size", "roll"],
    attachments: attachments::ATTACHMENTS,
    plain_preset: "classic",
    revision: 2,
    usage: usage::usage,
    lab: experiments::EXPERIMENTS,
    create: |setup| Box::pin(async move { Box::new(Flock::make(&setup).await) as _ }),
};
