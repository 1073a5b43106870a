//! The air's velocity at any point: steady wind, gusts and stirring.

use super::extent::Extent;
use super::gusts::Gusts;
use super::settings::{Settings, Storm, TIME_STEP};
use super::stir::Stirring;
use super::wind_field::{CELLS, GridPoint, WindField};
use crate::scene::{Layout, StateHash};
use crate::space::{LANES, Lanes};
use glam::Vec3;

/// The most blocks of four points that are worked on at once. Short loops over so few stay in the
/// cache and in the registers, where one long loop would spill.
pub(super) const BATCH: usize = 32;
/// The cost of summing the field, in the budget's operations.
pub(super) const FIELD_COST: usize = 200_000;

#[derive(Clone, Debug)]
pub(super) struct Air {
    pub gusts: Gusts,
    pub field: WindField,
    /// How far the wind has carried the field, in its cells.
    pub carried: Vec3,
    pub stirring: Stirring,
    /// The part that is the same everywhere.
    pub uniform: Vec3,
    /// The field's cells in a metre, if there is a field.
    fineness: Option<f32>,
}

impl Air {
    pub fn new(settings: &Settings, layout: &Layout, seed: u64) -> Self {
        let mut air = Self {
            gusts: Gusts::new(settings, seed),
            field: WindField::new(),
            carried: Vec3::ZERO,
            stirring: Stirring::default(),
            uniform: Vec3::ZERO,
            fineness: None,
        };
        air.configure(settings, layout);
        air
    }

    pub fn configure(&mut self, settings: &Settings, layout: &Layout) {
        self.gusts.tune(settings);
        self.stirring.follow(layout);
        self.refresh(settings);
    }

    fn refresh(&mut self, settings: &Settings) {
        (self.uniform, self.fineness) = (settings.wind(), None);
        match settings.storm {
            Storm::Steady => {}
            Storm::Varying => self.uniform += self.gusts.uniform() * settings.gust_strength,
            Storm::Vortices => {
                self.field.sum(self.gusts.modes(), settings.gust_strength);
                self.fineness = Some(CELLS as f32 * settings.eddies / settings.box_size);
            }
        }
    }

    /// Moves on from step `clock` of the run, or of the lap in a loop.
    pub fn step(&mut self, settings: &Settings, clock: u64) {
        self.gusts.step(clock);
        self.stirring.step();
        let period = Vec3::splat(CELLS as f32);
        let mut drift = settings.wind() * self.fineness.unwrap_or(0.0);
        if settings.looping {
            // The field has to be back where it began after a lap.
            drift = (drift * settings.loop_time / period).round() * period / settings.loop_time;
        }
        self.carried += drift * TIME_STEP;
        self.carried -= (self.carried / period).floor() * period;
        if settings.lap() == Some(clock + 1) {
            self.gusts.begin_lap();
            self.carried = Vec3::ZERO;
        }
        self.refresh(settings);
    }

    pub fn is_uniform(&self) -> bool {
        self.fineness.is_none() && self.stirring.count() == 0
    }

    /// Fills `air`, at most `MOST` blocks of it, with the velocity at the points of each block.
    #[inline(always)]
    pub fn fill<const MOST: usize>(
        &self,
        extent: &Extent,
        points: impl Fn(usize) -> Lanes<3>,
        air: &mut [Lanes<3>],
    ) {
        let uniform = Lanes::splat(self.uniform);
        if let Some(fineness) = self.fineness {
            let (carried, samples) =
                (Lanes::splat(self.carried), &mut [[GridPoint::default(); LANES]; MOST][..air.len()]);
            for (block, samples) in samples.iter_mut().enumerate() {
                *samples = WindField::locate(points(block) * fineness - carried);
            }
            self.field.look_up(samples.as_flattened_mut());
            for (air, samples) in air.iter_mut().zip(samples) {
                *air = GridPoint::velocities(*samples) + uniform;
            }
        } else {
            air.fill(uniform);
        }
        self.stirring.add(extent, points, air);
    }

    /// [`Self::fill`] for one block.
    pub fn at(&self, extent: &Extent, points: Lanes<3>) -> Lanes<3> {
        let mut air = [Lanes::ZERO];
        self.fill::<1>(extent, |_| points, &mut air);
        air[0]
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.gusts.hash(hash);
        self.stirring.hash(hash);
        hash.add_floats(&self.carried.to_array());
    }
}
