//! What the user can place among the boids.

use super::settings::Settings;
use super::solids::Solids;
use crate::scene::{Layout, Mark, MarkKind};
use crate::space::Capsule;
use glam::Vec3;

/// Its two ends and its radius.
const OBSTACLE: MarkKind = MarkKind { name: "obstacle", numbers: 7, lasting: true };
/// Where informed boids go, or the exit that a search looks for.
const TARGET: MarkKind = MarkKind { name: "target", numbers: 3, lasting: true };
/// The pointer: its place, its range, and its strength, which scares when negative.
const LURE: MarkKind = MarkKind { name: "lure", numbers: 5, lasting: false };
/// Where the user sends the first predator.
const HELM: MarkKind = MarkKind { name: "helm", numbers: 3, lasting: false };
/// An area that a program can ask about, shaped like an obstacle.
const ZONE: MarkKind = MarkKind { name: "zone", numbers: 7, lasting: true };

pub(super) const KINDS: &[MarkKind] = &[OBSTACLE, TARGET, LURE, HELM, ZONE];

const THINNEST: f32 = 0.05;
const STRONGEST_LURE: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lure {
    pub at: Vec3,
    pub range: f32,
    pub strength: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub obstacles: Solids,
    pub zones: Vec<Capsule>,
    pub target: Option<Vec3>,
    pub lure: Option<Lure>,
    pub helm: Option<Vec3>,
}

impl Marks {
    /// `terrain` are obstacles that belong to the map. They come first among all.
    pub fn read(layout: &Layout, settings: &Settings, terrain: Vec<Capsule>, pace: f32) -> Self {
        let world = settings.world();
        let flat = |point: Vec3| if world.dimensions() == 2 { point.with_z(0.0) } else { point };
        let inside =
            |point: Vec3| if world.wraps { world.wrap(point) } else { point.clamp(Vec3::ZERO, world.size) };
        let place = |kind| layout.of_kind(kind).last().map(|mark| inside(mark.point(0)));
        let capsule = |mark: Mark| Capsule {
            from: flat(mark.point(0)),
            to: flat(mark.point(3)),
            radius: mark.numbers()[6].max(THINNEST),
        };
        let lure = layout.of_kind(&LURE).last().map(|mark| Lure {
            at: inside(mark.point(0)),
            range: mark.numbers()[3],
            strength: mark.numbers()[4].clamp(-STRONGEST_LURE, STRONGEST_LURE),
        });
        Self {
            obstacles: Solids::new(
                terrain.into_iter().chain(layout.of_kind(&OBSTACLE).map(capsule)).collect(),
                settings,
                pace,
            ),
            zones: layout.of_kind(&ZONE).map(capsule).collect(),
            target: place(&TARGET),
            lure,
            helm: place(&HELM),
        }
    }
}
