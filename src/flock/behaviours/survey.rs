//! A mission: drones spread out to fly over the ground, then flock and migrate.

use super::behaviour::Behaviour;
use crate::flock::prelude::*;
use crate::flock::settings::Mission;

/// The ground is judged in this many squares along each side.
const SQUARES: usize = 32;
/// Seconds that the weights take to go from exploring to migrating.
const CHANGEOVER: f32 = 3.0;
/// How fast caution rises while anyone is too close, and fades otherwise, in 1/s; and its limit.
const ALARM: f32 = 6.0;
const CALM: f32 = 0.3;
const MOST_CAUTION: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Survey {
    /// One bit for each square that a boid has flown over.
    pub visited: [u32; SQUARES],
    /// From 0 while exploring to 1 when migrating.
    pub migration: f32,
    /// What is added to separation, as a multiple of its set weight.
    pub caution: f32,
    /// In the step in progress.
    any_too_close: bool,
}

impl Survey {
    pub fn coverage(&self) -> f32 {
        self.visited.iter().map(|row| row.count_ones()).sum::<u32>() as f32 / (SQUARES * SQUARES) as f32
    }
}

impl Behaviour for Survey {
    fn uses(&self, s: &Settings) -> Usage {
        let is_on = s.mission == Mission::Survey;
        uses![mission, coverage_goal if is_on; "coverage" if is_on]
    }

    fn is_active(&self, state: &State) -> bool {
        state.settings.mission == Mission::Survey
    }

    fn adjust(&self, settings: &mut Settings) {
        settings.separation *= 1.0 + self.caution;
        settings.alignment *= self.migration;
        settings.cohesion *= self.migration;
        if self.migration == 0.0 {
            settings.informed = 0.0;
        }
    }

    fn nearest_range(&self, settings: &Settings) -> Option<f32> {
        Some(2.0 * settings.safe_distance)
    }

    fn begin(&mut self) {
        self.any_too_close = false;
    }

    fn record<const D: usize>(&mut self, state: &State, decision: &Decision<D>) {
        let four = decision.four;
        let nearest = decision.seen.nearest.sqrt().to_array();
        self.any_too_close |=
            nearest[..four.live].iter().any(|&own| own < 2.0 * state.settings.safe_distance);
    }

    fn finish(&mut self, State { boids, settings, .. }: &mut State) {
        let (world, time_step) = (settings.world(), settings.time_step());
        // In space, y is up and the ground lies in x and z.
        let axes = [0, world.dimensions() - 1];
        for place in (0..boids.len()).map(|slot| boids.position.get(slot)) {
            let [x, y] = axes
                .map(|axis| ((place[axis] / world.size[axis] * SQUARES as f32) as usize).min(SQUARES - 1));
            self.visited[y] |= 1 << x;
        }
        if self.migration > 0.0 || self.coverage() >= settings.coverage_goal {
            self.migration = (self.migration + time_step / CHANGEOVER).min(1.0);
        }
        let change = if self.any_too_close { ALARM } else { -CALM * self.caution };
        self.caution = (self.caution + change * time_step).min(MOST_CAUTION);
    }

    fn metric(&self, _: &State, name: &str) -> Option<f64> {
        (name == "coverage").then(|| self.coverage().into())
    }
}
