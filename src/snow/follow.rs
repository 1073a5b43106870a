//! The first flake, followed closely: its trail, and the forces on it.

use super::Snow;
use super::fall::{drag_force, kick_force};
use super::settings::{Flutter, TIME_STEP};
use super::step::Step;
use glam::Vec3;

const TRAIL_STEPS: usize = 360;

/// The latest velocities, in a ring. Unlike places, they do not jump at the edge of the box.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    velocities: Vec<Vec3>,
    newest: usize,
    /// How far it has come in all.
    travelled: Vec3,
}

impl Trail {
    pub fn new() -> Self {
        Self { velocities: vec![Vec3::ZERO; TRAIL_STEPS], newest: 0, travelled: Vec3::ZERO }
    }

    pub fn extend(&mut self, velocity: Vec3) {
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

/// Seven vectors: the distance travelled within a metre, the velocity, the air's velocity, the
/// normal, and then weight, drag and the coming kick, each as a multiple of the weight.
pub(super) fn forces(snow: &Snow) -> Vec<f32> {
    let step = Step::new(snow);
    let mut felt = step.felt_by_all();
    step.feel(&(0..1), &mut felt);
    let (velocity, air, grip) = (snow.flakes.velocity.load(0), felt.air[0], &felt.grip[0]);
    let kick = kick_force(grip, felt.kick[0], snow.settings.flutter == Flutter::White);
    let [drag, kick] =
        [drag_force(grip, velocity - air), kick].map(|force| force.lane(0) / snow.settings.gravity);
    let vectors = [
        snow.trail.travelled,
        velocity.lane(0),
        air.lane(0),
        snow.flakes.normal.get(0),
        Vec3::NEG_Y,
        drag,
        kick,
    ];
    vectors.iter().flat_map(Vec3::to_array).collect()
}
