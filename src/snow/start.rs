//! Flakes start with the velocities that they would settle into, so there is nothing to wait for.

use super::air::Air;
use super::drag::Drag;
use super::extent::Extent;
use super::flake::DragCoefficients;
use super::flakes::{FlakeParams, Flakes};
use super::random::{Channel, Random, ids};
use super::settings::{Flutter, InitialState, Orientation, Settings};
use crate::space::{Lanes, at_least};
use glam::Vec3;
use std::f32::consts::FRAC_1_SQRT_2;
use wide::{f32x4, u32x4};

pub(super) struct Start<'a> {
    settings: &'a Settings,
    drag: Drag<'a>,
    extent: Extent,
    /// Left out in a loop, where each sequence must start alike whatever the air has been through.
    air: Option<&'a Air>,
    place: [Random; 3],
    spread: [Random; 3],
    flutter: [Random; 2],
}

impl<'a> Start<'a> {
    pub fn new(settings: &'a Settings, params: &'a FlakeParams, air: &'a Air, seed: u64) -> Self {
        Self {
            settings,
            drag: Drag::new(settings, params, seed, 0),
            extent: Extent::new(settings),
            air: (!settings.looping).then_some(air),
            place: [Channel::Place, Channel::Tile, Channel::Facing]
                .map(|channel| Random::new(seed, 0, channel)),
            spread: [0, 1, 2].map(|draw| Random::new(seed, draw, Channel::Spread)),
            flutter: [0, 1].map(|draw| Random::new(seed, draw, Channel::FirstFlutter)),
        }
    }

    /// Starts the four flakes from `first` on.
    pub fn place(&self, flakes: &mut Flakes, first: usize) {
        let (Self { settings, extent, place: [place, tile, facing], .. }, ids) = (self, ids(first));
        let position = extent.scatter(place.share(ids) * extent.tile, Vec3::ONE, tile, ids);
        let mut oscillator = [Lanes::ZERO; 2];
        if settings.flutter == Flutter::Filtered {
            oscillator = self.flutter.map(|random| random.bell(ids));
            flakes.flutter.iter_mut().zip(oscillator).for_each(|(columns, part)| columns.store(first, part));
        }
        let (mut normal, down) = (facing.0[0].direction::<3>(ids), Lanes::splat(Vec3::NEG_Y));
        if settings.orientation == Orientation::EdgeOn {
            normal = Lanes([normal.0[0], f32x4::ZERO, normal.0[2]]).normalize_or(normal);
        }
        let coefficients = self.drag.coefficients(first, || [normal, down]);
        let air = self.air.map_or(Lanes::splat(settings.wind()), |air| air.at(extent, position));
        let velocity = match settings.start {
            InitialState::Settled => {
                air + down * coefficients.terminal_speed(settings.gravity)
                    + self.spread(&coefficients, oscillator, ids)
            }
            InitialState::Rest => Lanes::ZERO,
        };
        flakes.position.store(first, position);
        flakes.velocity.store(first, velocity);
        flakes.normal.store(first, normal);
    }

    /// A draw of covariance Γ, which agrees with the state of the noise's filter.
    fn spread(
        &self,
        coefficients: &DragCoefficients,
        [output, change]: [Lanes<3>; 2],
        ids: u32x4,
    ) -> Lanes<3> {
        let (flake, [across, along]) = (&self.drag.flake, coefficients.rates(self.settings.gravity));
        let past = (self.spread[0].bell(ids) + self.spread[1].bell(ids)) * FRAC_1_SQRT_2;
        // The two rates remember the same noise for different times, so they share only this much of it.
        let shared = (across * along).sqrt() * 2.0 / (across + along);
        let own = at_least(f32x4::ONE - shared * shared, f32x4::ZERO).sqrt();
        let answer = |rate, past: Lanes<3>| {
            let [a, b, c] = flake.settled_weights(rate);
            flake.stretched(output * a + change * b + past * c) * coefficients.noise
        };
        let mut spread = answer(across, past);
        spread.0[1] = answer(along, past * shared + self.spread[2].bell(ids) * own).0[1];
        spread
    }
}
