//! The arrays that hold the flakes.

use super::random::{Channel, Random, ids};
use super::settings::{Flutter, Settings};
use crate::scene::{StateHash, View};
use crate::space::{Columns, LANES, Noise, Slicer, store};
use std::ops::Range;

/// Mass and fall speed grow as these powers of the diameter.
pub(super) const MASS_BY_SIZE: f32 = 1.4;
const SPEED_BY_SIZE: f32 = 0.16;

/// How many flakes are held. A loop has two sequences of them, each a whole number of blocks.
pub(super) fn slots(settings: &Settings) -> usize {
    settings.count.next_multiple_of(if settings.looping { 2 * LANES } else { 1 })
}

/// What never changes about each flake. In a loop the two sequences have the same traits.
#[derive(Clone, Debug, Default)]
pub(super) struct FlakeParams {
    /// The diameter, over the middle flake's. Its logarithm is bell-shaped.
    pub size: Vec<f32>,
    /// The middle flake's terminal speed, over this one's.
    pub drag_factor: Vec<f32>,
    /// The axis that it tumbles about. Its length, from 0.5 to 1.5, multiplies the spin.
    pub axis: Columns,
}

impl FlakeParams {
    pub async fn new(settings: &Settings, seed: u64, slicer: &mut Slicer) -> Self {
        let slots = slots(settings);
        let kinds = if settings.looping { slots / 2 } else { slots };
        let ones = || vec![1.0; slots + LANES];
        let mut params = Self { size: ones(), drag_factor: ones(), axis: Columns::zeros(slots, 3) };
        let [sizes, axes] = [Channel::Size, Channel::Axis].map(|channel| Random::new(seed, 0, channel).0);
        let [size_of, drag_factor_of] = [1.0, -SPEED_BY_SIZE]
            .map(|power| Noise::bell_values().map(|bell| libm::expf(bell * settings.size_spread * power)));
        let draw = &mut |slots: Range<usize>| {
            for first in slots.step_by(LANES) {
                let ids = ids(first % kinds);
                params.axis.store(first, axes[0].direction::<3>(ids) * (axes[1].signed(ids) * 0.5 + 1.0));
                if settings.size_spread > 0.0 {
                    let ranks = sizes[0].bell_ranks(ids).to_array();
                    store(&mut params.size, first, ranks.map(|rank| size_of[rank as usize]));
                    store(&mut params.drag_factor, first, ranks.map(|rank| drag_factor_of[rank as usize]));
                }
            }
        };
        slicer.each(slots, 15, draw).await;
        params
    }

    pub fn view(&self, name: &str) -> Option<View<'_>> {
        let slots = self.axis.len();
        Some(View::Floats(match name {
            "size" => &self.size[..slots],
            "lightness" => &self.drag_factor[..slots],
            _ => self.axis.axis(["ax", "ay", "az"].iter().position(|known| *known == name)?),
        }))
    }
}

/// What a step changes. The arrays that the settings have no use for are empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Flakes {
    pub position: Columns,
    pub velocity: Columns,
    pub normal: Columns,
    /// The output and the rate of the oscillators that filter the noise.
    pub flutter: [Columns; 2],
    /// In a loop, how often it has passed through the floor in this lap, less the times through the roof.
    pub passes: Vec<f32>,
    /// In a loop, its opacity.
    pub shown: Vec<f32>,
}

impl Flakes {
    pub fn new(settings: &Settings) -> Self {
        let slots = slots(settings);
        let columns = |used: bool| if used { Columns::zeros(slots, 3) } else { Columns::default() };
        let in_loop = || vec![0.0; if settings.looping { slots } else { 0 }];
        Self {
            position: columns(true),
            velocity: columns(true),
            normal: columns(true),
            flutter: [(); 2].map(|()| columns(settings.flutter == Flutter::Filtered)),
            passes: in_loop(),
            shown: in_loop(),
        }
    }

    pub fn len(&self) -> usize {
        self.position.len()
    }

    /// Copies the motion of four flakes to other slots.
    pub fn copy(&mut self, from: usize, to: usize) {
        let all =
            [&mut self.position, &mut self.velocity, &mut self.normal].into_iter().chain(&mut self.flutter);
        all.filter(|columns| columns.len() > 0)
            .for_each(|columns| columns.store::<3>(to, columns.load(from)));
    }

    pub fn hash(&self, hash: &mut StateHash) {
        let all = [&self.position, &self.velocity, &self.normal].into_iter().chain(&self.flutter);
        all.for_each(|columns| hash.add_columns(columns));
        hash.add_floats(&self.passes);
        hash.add_floats(&self.shown);
    }

    pub fn view(&self, name: &str) -> Option<View<'_>> {
        match ["nx", "ny", "nz"].iter().position(|known| *known == name) {
            Some(axis) => Some(View::Floats(self.normal.axis(axis))),
            None if name == "shown" => Some(View::Floats(&self.shown)),
            None => View::of_motion(name, &self.position, &self.velocity),
        }
    }
}
