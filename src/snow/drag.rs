//! Each flake's own drag, from its size and from the law in force.

use super::flake::{DragCoefficients, Flake};
use super::flakes::FlakeParams;
use super::orientation::exposed_area;
use super::random::{Channel, Random, ids};
use super::settings::{DragLaw, Settings};
use crate::space::{LANES, Lanes, load};
use std::ops::Range;
use wide::f32x4;

/// Random drag glides from one draw to the next over this many steps. Drawn afresh at each step, it
/// would average out before a flake could answer.
const STEPS_A_DRAW: u64 = 30;

pub(super) struct Drag<'a> {
    settings: &'a Settings,
    params: &'a FlakeParams,
    pub flake: Flake,
    draws: [Random; 2],
    /// How far this step is from the first draw to the second.
    glide: f32,
}

impl<'a> Drag<'a> {
    pub fn new(settings: &'a Settings, params: &'a FlakeParams, seed: u64, clock: u64) -> Self {
        let draws = [0, 1].map(|later| Random::new(seed, clock / STEPS_A_DRAW + later, Channel::Drag));
        let glide = (clock % STEPS_A_DRAW) as f32 / STEPS_A_DRAW as f32;
        Self { settings, params, flake: Flake::new(settings), draws, glide }
    }

    /// Whether every flake is the middle one.
    pub fn is_uniform(&self) -> bool {
        self.settings.size_spread == 0.0 && !self.varies()
    }

    /// Whether a flake's coefficients change as it falls.
    pub fn varies(&self) -> bool {
        matches!(self.settings.drag, DragLaw::Random | DragLaw::Orientation)
    }

    /// For the four flakes from `first` on. `attitude` gives their normals and their airspeeds.
    #[inline(always)]
    pub fn coefficients(&self, first: usize, attitude: impl FnOnce() -> [Lanes<3>; 2]) -> DragCoefficients {
        self.vary(self.sized(load(&self.params.drag_factor, first)), first, attitude)
    }

    /// The first part of [`Self::coefficients`], for a run of blocks.
    #[inline(always)]
    pub fn size(&self, blocks: &Range<usize>, all: &mut [DragCoefficients]) {
        for (coefficients, &drag_factor) in
            all.iter_mut().zip(&self.params.drag_factor.as_chunks::<LANES>().0[blocks.clone()])
        {
            *coefficients = self.sized(drag_factor.into());
        }
    }

    #[inline(always)]
    fn sized(&self, drag_factor: f32x4) -> DragCoefficients {
        let middle = self.flake.coefficients;
        DragCoefficients {
            linear: middle.linear * drag_factor,
            quadratic: middle.quadratic * drag_factor * drag_factor,
            noise: middle.noise * drag_factor,
        }
    }

    /// The second part.
    #[inline(always)]
    pub fn vary(
        &self,
        sized: DragCoefficients,
        first: usize,
        attitude: impl FnOnce() -> [Lanes<3>; 2],
    ) -> DragCoefficients {
        let [linear, quadratic] = match self.settings.drag {
            DragLaw::Affine | DragLaw::Constant => return sized,
            DragLaw::Random => [self.wander(first, 0), self.wander(first, 1)],
            DragLaw::Orientation => {
                let [normal, relative] = attitude();
                [exposed_area(normal, relative, self.settings.edge_area); 2]
            }
        };
        DragCoefficients { linear: sized.linear * linear, quadratic: sized.quadratic * quadratic, ..sized }
    }

    #[inline(always)]
    fn wander(&self, first: usize, channel: usize) -> f32x4 {
        let from = self.draws[0].0[channel].signed(ids(first));
        let to = self.draws[1].0[channel].signed(ids(first));
        (from + (to - from) * self.glide) * self.settings.drag_variation + 1.0
    }
}
