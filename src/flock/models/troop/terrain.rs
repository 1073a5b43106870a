//! The ground that a troop crosses. It is drawn from the seed, so each seed is another map.

use crate::flock::settings::{Settings, Terrain};
use crate::space::Capsule;
use glam::Vec3;
use rand::{Rng, RngExt};

const TREES: usize = 34;
const PATROLS: usize = 6;
/// The least gap between two trees, as a share of the world's shorter side.
const TREE_GAP: f32 = 0.05;

/// An obstacle of the map. One with a pace is a disc that goes to and fro along `shape`.
#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct Feature {
    pub shape: Capsule,
    /// Lengths of its track in a second.
    pace: f32,
    /// Where it starts: from 0 to 1 on the way out, and on to 2 on the way back.
    phase: f32,
}

impl Feature {
    pub fn moves(&self) -> bool {
        self.pace > 0.0
    }

    /// Where it is after so many seconds.
    pub fn at(&self, time: f64) -> Capsule {
        if !self.moves() {
            return self.shape;
        }
        let gone = (f64::from(self.phase) + f64::from(self.pace) * time) % 2.0;
        let middle = self.shape.from.lerp(self.shape.to, gone.min(2.0 - gone) as f32);
        Capsule { from: middle, to: middle, ..self.shape }
    }
}

pub(super) fn draw(settings: &Settings, rng: &mut impl Rng) -> Vec<Feature> {
    let (size, side) = (settings.world().size, settings.world().shortest_side());
    let mut between = |low: f32, high: f32| low + (high - low) * rng.random::<f32>();
    let place = |across: f32, up: f32| Vec3::new(across, up, 0.0) * size;
    let still = |from, to, radius| Feature { shape: Capsule { from, to, radius }, pace: 0.0, phase: 0.0 };
    let mut features: Vec<Feature> = Vec::new();
    match settings.terrain {
        Terrain::Open => {}
        Terrain::Block => {
            let middle = place(between(0.42, 0.52), between(0.45, 0.55));
            let half = Vec3::new(between(-0.03, 0.03), between(0.1, 0.15), 0.0) * side;
            features.push(still(middle - half, middle + half, 0.06 * side));
        }
        Terrain::Wood => {
            // A narrow world has room for fewer trees, so the tries are counted.
            for _ in 0..20 * TREES {
                let middle = place(between(0.27, 0.73), between(0.1, 0.9));
                let radius = between(0.022, 0.045) * side;
                let is_clear = |other: &Feature| other.shape.surface(middle).1 > radius + TREE_GAP * side;
                if features.len() < TREES && features.iter().all(is_clear) {
                    features.push(still(middle, middle, radius));
                }
            }
        }
        Terrain::Moving => features.extend((0..PATROLS).map(|patrol| {
            let across = 0.28 + 0.46 * patrol as f32 / (PATROLS - 1) as f32;
            let track = still(place(across, 0.2), place(across, 0.8), between(0.045, 0.065) * side);
            Feature { pace: between(0.08, 0.16), phase: between(0.0, 2.0), ..track }
        })),
    }
    features
}
