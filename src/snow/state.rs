//! Everything that the snow holds.

use super::air::Air;
use super::extent::Extent;
use super::flakes::{FlakeParams, Flakes};
use super::ground::Ground;
use super::lap::Lap;
use super::settings::Settings;
use super::start::Start;
use super::trail::Trail;
use crate::scene::Layout;
use crate::space::{LANES, Slicer};
use std::ops::Range;
use wide::f32x4;

#[derive(Clone, Debug)]
pub(crate) struct Snow {
    pub(super) settings: Settings,
    pub(super) seed: u64,
    /// Steps done, with any spin-up. In a loop, those done in this lap.
    pub(super) clock: u64,
    pub(super) extent: Extent,
    pub(super) air: Air,
    pub(super) params: FlakeParams,
    pub(super) flakes: Flakes,
    pub(super) ground: Ground,
    pub(super) trail: Trail,
    /// Scratch for the step being made.
    pub(super) next: Flakes,
    /// Blocks of four flakes done in that step.
    pub(super) cursor: usize,
}

impl Snow {
    /// Before any spin-up.
    pub(super) async fn at_start(
        settings: Settings,
        layout: &Layout,
        seed: u64,
        slicer: &mut Slicer,
    ) -> Self {
        let (params, air) =
            (FlakeParams::new(&settings, seed, slicer).await, Air::new(&settings, layout, seed));
        let (extent, mut flakes) = (Extent::new(&settings), Flakes::new(&settings));
        slicer.spend(10 * flakes.len()).await;
        let start = Start::new(&settings, &params, &air, seed);
        let lap = settings.lap().map(|steps| Lap::new(flakes.len(), extent.size().y, 0, steps));
        let count = flakes.len();
        let place = &mut |slots: Range<usize>| {
            for first in slots.step_by(LANES) {
                start.place(&mut flakes, first);
                lap.inspect(|lap| lap.show(&mut flakes, first, f32x4::ZERO));
            }
        };
        slicer.each(count, 40, place).await;
        let (ground, next) = (Ground::new(extent.tile), Flakes::new(&settings));
        Self {
            settings,
            seed,
            clock: 0,
            extent,
            air,
            params,
            flakes,
            ground,
            trail: Trail::new(0),
            next,
            cursor: 0,
        }
    }
}
