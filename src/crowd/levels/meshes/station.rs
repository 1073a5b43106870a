//! Two platforms, and a footbridge over the tracks with a ramp and stairs at each end.

use super::builder::{MeshBuilder, X, around};
use crate::crowd::levels::scenario::{Trip, Zone};
use crate::nav::{Finish, Rect};

const LENGTH: f32 = 50.0;
const DECK: f32 = 4.0;
const TRACK_BED: f32 = -1.0;
const PLATFORMS: [Rect; 2] = [Rect::new(0.0, 0.0, LENGTH, 11.0), Rect::new(0.0, 19.0, LENGTH, 30.0)];
const BRIDGE: Rect = Rect::new(25.0, 3.4, 29.0, 26.6);
/// The middles of the ramps and stairs, across the station.
const WAYS_UP: [f32; 2] = [5.0, 25.0];
const WAY_WIDTH: f32 = 2.8;

pub(crate) fn build() -> MeshBuilder {
    let mut mesh = MeshBuilder::default();
    mesh.block(Rect::new(0.0, 11.0, LENGTH, 19.0), -1.5, TRACK_BED, Finish::Dark);
    for platform in PLATFORMS {
        mesh.block(platform, -1.5, 0.0, Finish::Paving);
    }
    for z in [13.0, 17.0] {
        for sleeper in 0..62 {
            mesh.block(around(0.6 + 0.8 * sleeper as f32, z, 0.26, 2.3), TRACK_BED, -0.92, Finish::Wood);
        }
        for rail in [z - 0.72, z + 0.72] {
            mesh.block(around(LENGTH / 2.0, rail, LENGTH, 0.1), -0.92, -0.8, Finish::Plaster);
        }
    }
    for x in [7.0, 18.4] {
        carriage(&mut mesh, around(x, 13.0, 11.0, 2.7));
    }
    footbridge(&mut mesh);
    mesh.house(Rect::new(41.0, 0.3, 49.0, 3.6), 3.0);
    for (x, z) in [12.0, 18.0, 36.0, 42.0].into_iter().flat_map(|x| [(x, 8.6), (x, 21.4)]) {
        mesh.block(around(x, z, 2.0, 0.5), 0.0, 0.5, Finish::Wood);
    }
    for (x, z, size) in
        [(6.0, 1.4, 1.1), (12.0, 1.3, 1.3), (18.0, 1.4, 1.0), (35.0, 1.4, 1.2), (47.5, 28.4, 1.0)]
    {
        mesh.tree(x, z, 0.0, size);
    }
    // Each side has a gate at either end, and the crowd changes platforms.
    for (own, other) in [(0, 1), (1, 0)] {
        let gates = [0.9, LENGTH - 0.9].map(|x| Zone::new(around(x, [6.5, 24.0][other], 1.4, 4.0), 0.0));
        mesh.scenario.trips.push(Trip { starts: vec![Zone::new(PLATFORMS[own], 0.0)], exits: gates.into() });
    }
    mesh
}

fn carriage(mesh: &mut MeshBuilder, body: Rect) {
    mesh.block(body, -0.6, 0.9, Finish::Roof);
    mesh.block(Rect { min: body.min + 0.06, max: body.max - 0.06 }, 0.9, 1.7, Finish::Water);
    mesh.block(body, 1.7, 2.2, Finish::Plaster);
}

fn footbridge(mesh: &mut MeshBuilder) {
    let (Rect { min, max }, parapet) = (BRIDGE, [DECK - 0.3, DECK + 0.95]);
    mesh.block(BRIDGE, DECK - 0.3, DECK, Finish::Wood);
    for x in [min.x + 0.08, max.x - 0.08] {
        mesh.wall([x, min.y], [x, max.y], parapet, &WAYS_UP.map(|z| (z, WAY_WIDTH)));
        for z in [min.y + 0.2, 10.2, 19.8, max.y - 0.2] {
            mesh.block(around(x, z, 0.35, 0.35), 0.0, DECK - 0.3, Finish::Plaster);
        }
    }
    for (end, z) in [min.y, max.y].into_iter().zip(WAYS_UP) {
        mesh.wall([min.x + 0.28, end], [max.x - 0.28, end], parapet, &[]);
        mesh.ramp(around(min.x - 9.0, z, 18.0, WAY_WIDTH), X, [0.0, DECK]);
        mesh.stairs(around(max.x + 3.5, z, 7.0, WAY_WIDTH), X, [DECK, 0.0]);
        for run in [4.0, 8.0] {
            mesh.block(
                around(min.x - run, z, 0.35, 1.2),
                0.0,
                DECK * (1.0 - run / 18.0) - 0.25,
                Finish::Plaster,
            );
        }
    }
}
