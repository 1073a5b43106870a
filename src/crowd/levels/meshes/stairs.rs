//! One flight of stairs, 2 m wide, for measuring. The first trip goes up, and the second down.

use super::builder::{MeshBuilder, X};
use crate::crowd::levels::scenario::{Period, Segment, Trip, Zone};
use crate::nav::{Finish, Rect};
use glam::Vec2;

const NEAR: f32 = 1.0;
const FAR: f32 = 3.0;
const LANDING: f32 = 4.0;
/// Metres of rise in a metre.
const GRADE: f32 = 0.58;

fn part(from: f32, to: f32, height: f32) -> Zone {
    Zone::new(Rect::new(from, NEAR, to, FAR), height)
}

/// A flight between two landings, with an exit at the end of each.
fn build(length: f32) -> MeshBuilder {
    let (mut mesh, top, end) = (MeshBuilder::default(), GRADE * length, length + 2.0 * LANDING);
    for landing in [part(0.0, LANDING, 0.0), part(end - LANDING, end, top)] {
        mesh.block(landing.rect, landing.height - 0.3, landing.height, Finish::Plaster);
        mesh.rails(landing.rect, X, [landing.height; 2]);
    }
    mesh.stairs(part(LANDING, end - LANDING, 0.0).rect, X, [0.0, top]);
    mesh.scenario.trips = vec![
        Trip { starts: vec![part(1.0, 3.0, 0.0)], exits: vec![part(end - 0.8, end, top)] },
        Trip { starts: vec![part(end - 3.0, end - 1.0, top)], exits: vec![part(0.0, 0.8, 0.0)] },
    ];
    let ends = [NEAR, FAR].map(|z| Vec2::new(end / 2.0, z));
    mesh.scenario.line = Some(Segment { ends, height: top / 2.0 });
    mesh
}

/// It covers 10 m of ground.
pub(crate) fn flight() -> MeshBuilder {
    build(10.0)
}

/// The top of its middle 10 m leads back to their foot.
pub(crate) fn endless() -> MeshBuilder {
    let mut mesh = build(16.0);
    let period = Period { start: LANDING + 3.0, length: 10.0, rise: GRADE * 10.0 };
    let metre = |index: u8| {
        let from = period.start + f32::from(index);
        part(from.max(period.start + 0.4), from + 1.0, GRADE * (from + 0.5 - LANDING))
    };
    mesh.scenario.trips.iter_mut().for_each(|trip| trip.starts = (0..10).map(metre).collect());
    mesh.scenario.period = Some(period);
    mesh
}
