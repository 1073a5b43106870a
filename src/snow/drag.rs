//! Each flake's own drag, from its size and from the law in force.

use super::chance::{Chance, Use, ids};
use super::flake::{Flake, Grip};
use super::flakes::Traits;
use super::orientation::exposed_area;
use super::settings::{DragLaw, Settings};
use crate::space::{LANES, Lanes, load};
use std::ops::Range;
use wide::f32x4;

/// Random drag glides from one draw to the next over this many steps. Drawn afresh at each step, it
/// would average out before a flake could answer.
const STEPS_A_DRAW: u64 = 30;

pub(super) struct Drag<'a> {
    settings: &'a Settings,
    traits: &'a Traits,
    pub flake: Flake,
    draws: [Chance; 2],
    /// How far this step is from the first draw to the second.
    glide: f32,
}

impl<'a> Drag<'a> {
    pub fn new(settings: &'a Settings, traits: &'a Traits, seed: u64, clock: u64) -> Self {
        let draws = [0, 1].map(|later| Chance::new(seed, clock / STEPS_A_DRAW + later, Use::Drag));
        let glide = (clock % STEPS_A_DRAW) as f32 / STEPS_A_DRAW as f32;
        Self { settings, traits, flake: Flake::new(settings), draws, glide }
    }

    /// Whether every flake is the middle one.
    pub fn is_uniform(&self) -> bool {
        self.settings.size_spread == 0.0 && !self.varies()
    }

    /// Whether a flake's grip changes as it falls.
    pub fn varies(&self) -> bool {
        matches!(self.settings.drag, DragLaw::Random | DragLaw::Orientation)
    }

    /// For the four flakes from `first` on. `attitude` gives their normals and their airspeeds.
    #[inline(always)]
    pub fn grip(&self, first: usize, attitude: impl FnOnce() -> [Lanes<3>; 2]) -> Grip {
        self.vary(self.sized(load(&self.traits.lightness, first)), first, attitude)
    }

    /// The first part of [`Self::grip`], for a run of blocks.
    #[inline(always)]
    pub fn size(&self, blocks: &Range<usize>, grips: &mut [Grip]) {
        for (grip, &lightness) in
            grips.iter_mut().zip(&self.traits.lightness.as_chunks::<LANES>().0[blocks.clone()])
        {
            *grip = self.sized(lightness.into());
        }
    }

    #[inline(always)]
    fn sized(&self, lightness: f32x4) -> Grip {
        let middle = self.flake.grip;
        Grip {
            linear: middle.linear * lightness,
            quadratic: middle.quadratic * lightness * lightness,
            noise: middle.noise * lightness,
        }
    }

    /// The second part.
    #[inline(always)]
    pub fn vary(&self, sized: Grip, first: usize, attitude: impl FnOnce() -> [Lanes<3>; 2]) -> Grip {
        let [linear, quadratic] = match self.settings.drag {
            DragLaw::Affine | DragLaw::Constant => return sized,
            DragLaw::Random => [self.wander(first, 0), self.wander(first, 1)],
            DragLaw::Orientation => {
                let [normal, relative] = attitude();
                [exposed_area(normal, relative, self.settings.edge_area); 2]
            }
        };
        Grip { linear: sized.linear * linear, quadratic: sized.quadratic * quadratic, ..sized }
    }

    #[inline(always)]
    fn wander(&self, first: usize, channel: usize) -> f32x4 {
        let from = self.draws[0].0[channel].signed(ids(first));
        let to = self.draws[1].0[channel].signed(ids(first));
        (from + (to - from) * self.glide) * self.settings.drag_variation + 1.0
    }
}
