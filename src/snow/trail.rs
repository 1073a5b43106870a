//! The trail of the one flake that is followed. It is no part of the run.

use super::settings::TIME_STEP;
use crate::space::Columns;
use glam::Vec3;

const TRAIL_STEPS: usize = 360;

/// The latest velocities, in a ring. Unlike places, they do not jump at the edge of the box.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    pub slot: usize,
    velocities: Vec<Vec3>,
    newest: usize,
    /// How far it has come in all.
    pub travelled: Vec3,
}

impl Trail {
    pub fn new(slot: usize) -> Self {
        Self { slot, velocities: vec![Vec3::ZERO; TRAIL_STEPS], newest: 0, travelled: Vec3::ZERO }
    }

    pub fn extend(&mut self, all: &Columns) {
        let velocity = all.get(self.slot);
        self.newest = (self.newest + TRAIL_STEPS - 1) % TRAIL_STEPS;
        self.velocities[self.newest] = velocity;
        // Only the part within a metre is shown, and keeping no more keeps it precise.
        self.travelled = (self.travelled + velocity * TIME_STEP).fract_gl();
    }

    /// Where it was at each earlier step, newest first, measured from where it is.
    pub fn points(&self) -> Vec<f32> {
        let (older, newer) = self.velocities.split_at(self.newest);
        let back = newer.iter().chain(older).scan(Vec3::ZERO, |at, &velocity| {
            *at -= velocity * TIME_STEP;
            Some(at.to_array())
        });
        back.flatten().collect()
    }
}
