//! Recorded tracks in the place of a steering model. A step shows the next frame.

use super::model::Model;
use crate::files::{self, Asset};
use crate::flock::behaviours::Kind;
use crate::flock::neighbours::Radii;
use crate::flock::prelude::*;
use crate::flock::settings::{Dimensions, Edges};
use crate::space::Budget;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Tracks {
    /// Until a file has been opened, there are no animals.
    file: Option<Arc<Asset>>,
    step: u64,
    measured: usize,
}

/// What the page says of a file of tracks.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TracksReport {
    name: String,
    id: String,
    animals: u32,
    /// Seen in a frame, on average.
    at_once: f64,
    steps: f64,
}

impl TracksReport {
    pub(crate) fn of(asset: &Asset) -> Option<Self> {
        let tracks = asset.tracks()?;
        Some(Self {
            name: asset.name().into(),
            id: format!("{:016x}", asset.id),
            animals: tracks.summary.animals,
            at_once: tracks.mean_count(),
            steps: tracks.last_step() as f64,
        })
    }
}

fn attached<'a>(setup: &Setup<'a>) -> Option<&'a files::Tracks> {
    setup.assets?.asset.as_ref()?.tracks()
}

/// The size of the wrapping world that a flock's own tracks came from, if they did. The file does not say, so
/// it is told by animals that leap from edge to edge, and else the settings are believed.
fn wrapping_world(tracks: &files::Tracks, settings: &Settings) -> Option<Vec3> {
    let (world, stride) = (settings.world(), tracks.summary.stride);
    let (extent, jump) = (Vec3::from(tracks.summary.extent), Vec3::from(tracks.summary.jump));
    (tracks.is_own() && settings.track_scale == 1.0).then_some(())?;
    let axes = || 0..if extent.z > 0.0 { 3 } else { 2 };
    let shows_leaps = |side: f32| 0.0 < stride && 4.0 * stride < side;
    let leaps = |axis: usize, side: f32| shows_leaps(side) && (jump[axis] - side).abs() < 2.0 * stride;
    let fits = world.wraps && world.dimensions() == axes().len() && extent.cmple(world.size).all();
    if fits && (!shows_leaps(world.shortest_side()) || axes().any(|axis| leaps(axis, world.size[axis]))) {
        return Some(world.size);
    }
    axes().all(|axis| leaps(axis, extent[axis])).then(|| extent.ceil())
}

impl Tracks {
    fn tracks(&self) -> Option<&files::Tracks> {
        self.file.as_ref()?.tracks()
    }

    fn show(&mut self, State { boids, settings, .. }: &mut State) {
        let Some(tracks) = self.tracks() else { return boids.truncate(0) };
        let (frame, scale) = (tracks.at(self.step), settings.track_scale);
        let rate = if tracks.is_in_seconds() { 1.0 } else { settings.frame_rate };
        boids.resize(frame.len(), settings.world().dimensions());
        for (slot, sighting) in frame.iter().enumerate() {
            boids.position.set(slot, Vec3::from(sighting.position) * scale);
            boids.velocity.set(slot, Vec3::from(sighting.velocity) * (scale * rate));
            boids.id[slot] = sighting.id;
        }
        self.measured = frame.partition_point(|sighting| sighting.id < tracks.summary.measured);
    }
}

impl Model for Tracks {
    type Note = ();
    const TAKES_WHOLE_STEP: bool = true;

    fn uses(&self, _: &Settings) -> Usage {
        uses![track_scale, frame_rate]
    }

    fn overrides(&self, setup: &Setup) -> Vec<&'static str> {
        let has_times = attached(setup).is_some_and(files::Tracks::is_in_seconds);
        let usage = uses![
            count, speed, step_rate, width, height, depth, dimensions, edges, start_spread, start_order,
            frame_rate if has_times
        ];
        usage.params
    }

    fn heeds(&self, _: Kind) -> bool {
        false
    }

    fn adjust(&self, settings: &mut Settings) {
        (settings.count, settings.predators) = (1, 0);
    }

    /// The world and the clock are those of the tracks.
    fn fit(&self, setup: &Setup, settings: &mut Settings) {
        let Some(tracks) = attached(setup) else { return };
        let rate = if tracks.is_in_seconds() { 1.0 } else { settings.frame_rate };
        settings.step_rate = rate / tracks.summary.interval;
        let (wrapping, extent) = (wrapping_world(tracks, settings), Vec3::from(tracks.summary.extent));
        // Tracks along one line still need a world with room.
        let room = extent.max(Vec3::splat((extent.max_element() / 10.0).max(1e-6)));
        (settings.width, settings.height, settings.depth) =
            wrapping.unwrap_or(room * settings.track_scale).into();
        settings.dimensions = if extent.z > 0.0 { Dimensions::Three } else { Dimensions::Two };
        settings.edges = if wrapping.is_some() { Edges::Wrap } else { Edges::Walls };
    }

    fn start(&mut self, setup: &Setup, state: &mut State) {
        self.file = setup.assets.and_then(|assets| assets.asset.clone());
        self.show(state);
    }

    /// No obstacle may move a recorded animal.
    fn configure(&mut self, _: &Setup, state: &mut State) {
        state.marks.obstacles = Default::default();
    }

    /// For the metrics and the picture.
    fn radii(&self, settings: &Settings) -> Radii {
        Radii::nested([settings.vision_radius; 3], None)
    }

    fn advance(&mut self, state: &mut State, budget: &mut Budget) -> bool {
        self.step += u64::from(!self.is_finished());
        self.show(state);
        budget.spend(100 + 20 * state.boids.len());
        true
    }

    fn outlasts_boids(&self) -> bool {
        true
    }

    fn is_finished(&self) -> bool {
        self.tracks().is_none_or(|tracks| self.step == tracks.last_step())
    }

    fn measured(&self) -> Option<usize> {
        Some(self.measured)
    }
}
