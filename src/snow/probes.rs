//! What the page asks of the snow in order to explain it. None of it changes the run.

use super::charts::{self, ChartRow};
use super::fall::{drag_force, kick_force};
use super::flakes::MASS_BY_SIZE;
use super::settings::{Flutter, TIME_STEP};
use super::state::Snow;
use super::step::Step;
use super::streamlines::{self, WindSlice};
use super::trail::Trail;
use super::{metrics, spectrum};
use crate::space::{Budget, LANES};
use glam::Vec3;
use serde::Serialize;

/// The followed flake. Vectors run right, up and towards the viewer. Forces are in µN, which is mg·m/s².
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FlakeReport {
    /// From 1.
    pub number: usize,
    /// In mg.
    pub mass: f32,
    /// How far it has come, less whole metres.
    pub travelled: [f32; 3],
    pub velocity: [f32; 3],
    /// Its speed through the air, in m/s.
    pub airspeed: f32,
    pub normal: [f32; 3],
    pub weight: [f32; 3],
    pub drag: [f32; 3],
    /// The noise, as its mean over the coming step.
    pub kick: [f32; 3],
    pub net: [f32; 3],
}

/// Where a loop in time stands.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LapReport {
    pub seconds: f32,
    /// The shares of the new sequence of flakes and of the old one that show.
    pub new: f32,
    pub old: f32,
}

impl Snow {
    /// Keeps the trail of the flake in this slot from now on, or of the last one if there are fewer.
    pub fn follow(&mut self, slot: usize) {
        let slot = slot.min(self.flakes.len() - 1);
        if slot != self.trail.slot {
            self.trail = Trail::new(slot);
        }
    }

    pub fn followed(&self) -> FlakeReport {
        let (step, slot) = (Step::new(self), self.trail.slot);
        let (block, lane, mut forces) = (slot / LANES, slot % LANES, step.uniform_forces());
        step.find_forces(&(block..block + 1), &mut forces);
        let relative = self.flakes.velocity.load(block * LANES) - forces.air[0];
        let mass = self.settings.mass * libm::powf(self.params.size[slot], MASS_BY_SIZE);
        let (coefficients, is_white) = (&forces.coefficients[0], self.settings.flutter == Flutter::White);
        let [weight, drag, kick] = [
            Vec3::NEG_Y * self.settings.gravity,
            drag_force(coefficients, relative).lane(lane),
            kick_force(coefficients, forces.kick[0], is_white).lane(lane),
        ]
        .map(|acceleration| acceleration * mass);
        FlakeReport {
            number: slot + 1,
            mass,
            travelled: self.trail.travelled.into(),
            velocity: self.flakes.velocity.get(slot).into(),
            airspeed: relative.lane(lane).length(),
            normal: self.flakes.normal.get(slot).into(),
            weight: weight.into(),
            drag: drag.into(),
            kick: kick.into(),
            net: (weight + drag + kick).into(),
        }
    }

    pub fn trail(&self) -> Vec<f32> {
        self.trail.points()
    }

    /// As the last step left it. The stage has the size that the next one will give it.
    pub fn box_size(&self) -> [f32; 3] {
        self.extent.size().into()
    }

    /// The step that the noise is keyed by.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    pub fn lap(&self) -> Option<LapReport> {
        let [new, old] = metrics::shown(self).map(|shown| 2.0 * shown as f32 / self.flakes.len() as f32);
        self.settings.looping.then_some(LapReport { seconds: self.clock as f32 * TIME_STEP, new, old })
    }

    pub fn wind_slice(&self) -> WindSlice {
        WindSlice::new(&self.settings)
    }

    pub fn streamlines(&self) -> Vec<f32> {
        streamlines::streamlines(self)
    }

    pub fn speed_histogram(&self) -> Vec<ChartRow> {
        charts::fall_speeds(self)
    }

    pub fn fall_from_rest(&self) -> Vec<ChartRow> {
        charts::fall_from_rest(&self.settings)
    }

    /// Empty where there are no gusts, or where it would cost more than the budget.
    pub fn gust_spectrum(&self, budget: &mut Budget) -> Vec<ChartRow> {
        budget.spend(spectrum::SPECTRUM_COST);
        if budget.is_spent() { Vec::new() } else { spectrum::gust_spectrum(&self.settings, self.seed) }
    }
}
