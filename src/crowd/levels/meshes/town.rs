//! A small town on two sides of a canal, with two humped bridges, a market square and a terrace.

use super::builder::{MeshBuilder, X, Z, around};
use crate::crowd::levels::scenario::{Trip, Zone};
use crate::nav::{Finish, Rect};
use glam::Vec2;

const BANKS: [Rect; 2] = [Rect::new(0.0, 0.0, 31.0, 40.0), Rect::new(36.0, 0.0, 58.0, 40.0)];
const TERRACE: Rect = Rect::new(5.0, 0.0, 25.0, 11.0);
const TERRACE_HEIGHT: f32 = 2.2;
/// The middle, the width and depth, and the height of the eaves.
const HOUSES: [[f32; 5]; 13] = [
    [3.0, 18.0, 4.0, 6.0, 5.0],
    [3.0, 30.0, 4.0, 5.0, 2.8],
    [4.0, 37.2, 6.0, 4.0, 2.8],
    [12.0, 37.2, 6.0, 4.0, 2.8],
    [21.0, 37.2, 6.5, 4.0, 2.8],
    [42.5, 3.2, 6.0, 4.5, 5.0],
    [49.0, 3.6, 4.5, 6.0, 7.4],
    [55.0, 3.2, 5.0, 4.2, 5.0],
    [45.0, 11.5, 4.0, 5.0, 2.8],
    [53.5, 12.0, 6.5, 4.0, 2.8],
    [47.0, 24.5, 5.5, 4.0, 2.8],
    [55.0, 27.0, 4.0, 5.5, 2.8],
    [53.0, 37.0, 7.0, 4.0, 2.8],
];

pub(crate) fn build() -> MeshBuilder {
    let mut mesh = MeshBuilder::default();
    for bank in BANKS {
        mesh.block(bank, -1.6, 0.0, Finish::Paving);
    }
    mesh.block(Rect::new(31.0, 0.0, 36.0, 40.0), -1.6, -0.9, Finish::Water);
    for z in [17.0, 30.0] {
        mesh.ramp(around(29.75, z, 4.5, 3.2), X, [0.0, 1.1]);
        mesh.ramp(around(33.5, z, 3.0, 3.2), X, [1.1, 1.1]);
        mesh.ramp(around(37.25, z, 4.5, 3.2), X, [1.1, 0.0]);
    }
    for [x, z, width, depth, eaves] in HOUSES {
        mesh.house(around(x, z, width, depth), eaves);
    }
    terrace(&mut mesh);

    let fountain = Vec2::new(16.0, 23.5);
    mesh.turned(fountain, 16, [(0.0, 2.0), (0.6, 2.0)], Finish::Plaster);
    mesh.turned(fountain, 16, [(0.6, 1.7), (0.63, 1.7)], Finish::Water);
    mesh.turned(fountain, 8, [(0.63, 0.35), (2.2, 0.1)], Finish::Plaster);
    for x in [10.0, 14.0, 18.0, 22.0] {
        mesh.block(around(x, 29.5, 2.2, 1.0), 0.0, 0.9, Finish::Wood);
    }
    let trees = [
        (29.2, 3.0),
        (29.2, 9.0),
        (29.2, 23.5),
        (29.2, 37.0),
        (37.8, 9.5),
        (37.8, 23.5),
        (37.8, 37.0),
        (44.0, 36.5),
    ];
    for (index, (x, z)) in trees.into_iter().enumerate() {
        mesh.tree(x, z, 0.0, 1.1 + 0.15 * (index % 3) as f32);
    }
    let [west, east] = BANKS.map(|bank| Zone::new(bank, 0.0));
    let gates = [around(57.1, 19.0, 1.4, 4.5), around(47.5, 39.1, 3.0, 1.4)].map(|gate| Zone::new(gate, 0.0));
    mesh.scenario
        .trips
        .push(Trip { starts: vec![west, Zone::new(TERRACE, TERRACE_HEIGHT)], exits: gates.into() });
    mesh.scenario.trips.push(Trip {
        starts: vec![east],
        exits: vec![Zone::new(around(15.0, 6.4, 3.0, 1.2), TERRACE_HEIGHT)],
    });
    mesh
}

/// The town hall, with its tower, stands above the square.
fn terrace(mesh: &mut MeshBuilder) {
    let (Rect { min, max }, parapet) = (TERRACE, [TERRACE_HEIGHT, TERRACE_HEIGHT + 0.9]);
    mesh.block(TERRACE, 0.0, TERRACE_HEIGHT, Finish::Plaster);
    mesh.wall([min.x + 0.1, max.y - 0.1], [max.x - 0.1, max.y - 0.1], parapet, &[(15.0, 5.0)]);
    for x in [min.x + 0.1, max.x - 0.1] {
        mesh.wall([x, min.y + 0.1], [x, max.y - 0.3], parapet, &[]);
    }
    mesh.stairs(around(15.0, max.y + 2.0, 5.0, 4.0), Z, [TERRACE_HEIGHT, 0.0]);
    mesh.house(Rect::new(10.0, 0.5, 22.5, 5.5), 7.4);
    let tower = Vec2::new(8.4, 3.0);
    mesh.turned(tower, 4, [(TERRACE_HEIGHT, 2.3), (11.5, 2.3)], Finish::Plaster);
    mesh.turned(tower, 4, [(11.5, 2.6), (15.5, 0.02)], Finish::Roof);
}
