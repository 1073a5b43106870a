//! Who follows whom, from the delay at which two boids' headings agree best.

use crate::space::Boids;
use glam::Vec3;

/// The boids with ids below this are tracked.
pub(in crate::flock) const TRACKED: usize = 12;
/// Steps of history that are kept, and the longest delay that is tried.
const WINDOW: usize = 480;
const LONGEST_DELAY: usize = 60;
/// Below this mean cosine, two boids are not flying together.
const LEAST_AGREEMENT: f32 = 0.5;

#[derive(Clone, Debug)]
pub(in crate::flock) struct History {
    /// A ring of the tracked boids' headings, one entry a step.
    headings: Vec<[Vec3; TRACKED]>,
    recorded: usize,
}

impl History {
    pub fn new() -> Self {
        Self { headings: vec![[Vec3::ZERO; TRACKED]; WINDOW], recorded: 0 }
    }

    pub fn forget(&mut self) {
        self.recorded = 0;
    }

    pub fn record(&mut self, boids: &Boids) {
        let mut headings = [Vec3::ZERO; TRACKED];
        for (slot, &id) in boids.ids().iter().enumerate().filter(|&(_, &id)| (id as usize) < TRACKED) {
            headings[id as usize] = boids.heading(slot);
        }
        self.headings[self.recorded % WINDOW] = headings;
        self.recorded += 1;
    }

    /// How many steps after `first` the boid `second` takes the same headings; negative if before.
    /// `None` while the history is short, and for two that do not fly together.
    pub fn delay(&self, first: usize, second: usize) -> Option<i32> {
        if self.recorded < 3 * LONGEST_DELAY {
            return None;
        }
        let steps = self.recorded.saturating_sub(WINDOW) + LONGEST_DELAY..self.recorded - LONGEST_DELAY;
        // Splitting the delay between the two keeps the answer the same, but for its sign, either way round.
        let agreement = |delay: i32| {
            let (back, on) =
                if first < second { (delay / 2, delay - delay / 2) } else { (delay - delay / 2, delay / 2) };
            let at =
                |step: usize, shift: i32| &self.headings[step.wrapping_add_signed(shift as isize) % WINDOW];
            let cosines =
                steps.clone().map(|step| f64::from(at(step, -back)[first].dot(at(step, on)[second])));
            cosines.sum::<f64>() / steps.len() as f64
        };
        // Of equally good delays, the shortest wins.
        let delays = (1..=LONGEST_DELAY as i32).flat_map(|delay| [delay, -delay]);
        let (delay, best) = delays
            .map(|delay| (delay, agreement(delay)))
            .fold((0, agreement(0)), |best, next| if next.1 > best.1 + 1e-7 { next } else { best });
        // A best delay at the end of the range may only be the slope up to a peak beyond it.
        (best >= LEAST_AGREEMENT.into() && delay.unsigned_abs() < LONGEST_DELAY as u32).then_some(delay)
    }
}
