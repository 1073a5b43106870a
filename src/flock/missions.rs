//! Missions: a survey that explores and then migrates, and a search for a hidden exit.

use super::boids::Boids;
use super::settings::Settings;
use super::state::State;

/// The ground is judged in this many squares along each side.
pub(super) const SQUARES: usize = 32;
/// Seconds that the weights take to go from exploring to migrating.
const CHANGEOVER: f32 = 3.0;
/// How fast caution rises while anyone is too close, and fades otherwise, in 1/s; and its limit.
const ALARM: f32 = 6.0;
const CALM: f32 = 0.3;
const MOST_CAUTION: f32 = 8.0;
/// A boid this close to the exit has left, in units.
const EXIT_RADIUS: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// One bit for each square that a boid has flown over.
    pub visited: [u32; SQUARES],
    /// From 0 while exploring to 1 when migrating.
    pub migration: f32,
    /// What is added to separation, as a multiple of its set weight.
    pub caution: f32,
}

impl Survey {
    pub fn coverage(&self) -> f32 {
        self.visited.iter().map(|row| row.count_ones()).sum::<u32>() as f32 / (SQUARES * SQUARES) as f32
    }

    pub fn is_migrating(&self) -> bool {
        self.migration > 0.0
    }

    /// What the set weights of separation, alignment and cohesion are multiplied by.
    pub fn factors(&self) -> [f32; 3] {
        [1.0 + self.caution, self.migration, self.migration]
    }

    pub fn update(&mut self, boids: &Boids, any_too_close: bool, settings: &Settings) {
        let (world, time_step) = (settings.world(), settings.time_step());
        // In space, y is up and the ground lies in x and z.
        let axes = [0, world.dimensions() - 1];
        for place in (0..boids.len()).map(|slot| boids.position.get(slot)) {
            let [x, y] = axes
                .map(|axis| ((place[axis] / world.size[axis] * SQUARES as f32) as usize).min(SQUARES - 1));
            self.visited[y] |= 1 << x;
        }
        if self.is_migrating() || self.coverage() >= settings.coverage_goal {
            self.migration = (self.migration + time_step / CHANGEOVER).min(1.0);
        }
        let change = if any_too_close { ALARM } else { -CALM * self.caution };
        self.caution = (self.caution + change * time_step).min(MOST_CAUTION);
    }
}

impl State {
    /// Takes away those who have reached the exit.
    pub fn leave_by_exit(&mut self) {
        let Some(exit) = self.marks.target else { return };
        for slot in (0..self.boids.len()).rev() {
            if self.settings.world().offset(self.boids.position.get(slot), exit).length() < EXIT_RADIUS {
                self.boids.remove(slot);
            }
        }
    }
}
