//! Offices on three storeys. Each is set back from the one below, and the near walls are cut low,
//! so that all three can be seen at once.

use super::builder::{MeshBuilder, Z, around};
use crate::crowd::levels::scenario::{Trip, Zone};
use crate::nav::{Finish, Rect};

const STOREY: f32 = 3.2;
const SLAB: f32 = 0.3;
const LOW_WALL: f32 = 1.0;
const LEFT: f32 = 4.0;
const RIGHT: f32 = 34.0;
const BACK: f32 = 2.0;
/// Where each storey ends, from the ground up.
const FRONTS: [f32; 3] = [27.0, 18.0, 9.5];
/// The middles of the two flights that go down from each upper storey.
const FLIGHTS: [[f32; 2]; 2] = [[12.5, 25.5], [6.5, 31.5]];
const FLIGHT_WIDTH: f32 = 1.8;

pub(crate) fn build() -> MeshBuilder {
    let mut mesh = MeshBuilder::default();
    mesh.block(Rect::new(0.0, 0.0, 38.0, 32.0), -0.6, -0.1, Finish::Paving);
    let mut starts = Vec::new();
    for (storey, front) in FRONTS.into_iter().enumerate() {
        let (y, inside) = (storey as f32 * STOREY, Rect::new(LEFT, BACK, RIGHT, front));
        let (low, full) = ([y, y + LOW_WALL], [y, y + STOREY - SLAB]);
        mesh.block(Rect { min: inside.min - 0.1, max: inside.max + 0.1 }, y - SLAB, y, Finish::Plaster);
        mesh.facade([LEFT, BACK], [RIGHT, BACK], full);
        starts.push(Zone::new(Rect::new(LEFT, BACK.max(front - 13.0), RIGHT, front - 0.5), y));

        // The part that the next storey covers has a wall of full height on the far side.
        let covered = FRONTS.get(storey + 1).copied().unwrap_or(front);
        mesh.facade([LEFT, BACK + 0.2], [LEFT, covered], full);
        let side_doors: &[_] = if storey == 0 { &[(24.5, 1.4)] } else { &[] };
        mesh.wall([RIGHT, BACK + 0.2], [RIGHT, front - 0.2], low, side_doors);
        if storey < 2 {
            mesh.wall([LEFT, covered + 0.2], [LEFT, front - 0.2], low, side_doors);
            for (x, z) in [9.5, 16.0, 22.0, 28.5, 33.6]
                .map(|x| (x, covered - 0.4))
                .into_iter()
                .chain([(33.6, covered / 2.0 + 0.5)])
            {
                mesh.block(around(x, z, 0.35, 0.35), y, full[1], Finish::Plaster);
            }
        }
        let Some(flights) = storey.checked_sub(1).map(|index| FLIGHTS[index]) else {
            mesh.wall([LEFT, front], [RIGHT, front], low, &[(19.0, 2.0)]);
            continue;
        };
        mesh.wall([LEFT, front], [RIGHT, front], low, &flights.map(|x| (x, FLIGHT_WIDTH)));
        for x in flights {
            mesh.stairs(around(x, front + 2.7, FLIGHT_WIDTH, 5.2), Z, [y, y - STOREY]);
        }
    }
    furnish(&mut mesh);
    let exits = [around(19.0, 30.6, 3.6, 1.4), around(1.0, 24.5, 1.4, 3.0), around(37.0, 24.5, 1.4, 3.0)];
    mesh.scenario.trips.push(Trip { starts, exits: exits.map(|exit| Zone::new(exit, -0.1)).into() });
    mesh
}

fn furnish(mesh: &mut MeshBuilder) {
    let desk = |mesh: &mut MeshBuilder, x: f32, z: f32, y: f32| {
        mesh.block(around(x, z, 1.8, 0.8), y, y + 0.75, Finish::Wood)
    };
    // Five offices along a corridor, on each upper storey.
    for y in [STOREY, 2.0 * STOREY] {
        let middles = [7.0, 13.0, 19.0, 25.0, 31.0];
        mesh.wall([LEFT + 0.2, 7.0], [RIGHT - 0.2, 7.0], [y, y + LOW_WALL], &middles.map(|x| (x, 1.1)));
        for x in middles {
            desk(mesh, x - 1.5, 4.2, y);
            desk(mesh, x + 1.5, 4.2, y);
            if x < 30.0 {
                mesh.wall([x + 3.0, BACK + 0.2], [x + 3.0, 6.8], [y, y + LOW_WALL], &[]);
            }
        }
    }
    for (x, z) in [11.0, 15.0, 19.0, 23.0, 27.0].into_iter().flat_map(|x| [(x, 11.8), (x, 14.2)]) {
        desk(mesh, x, z, STOREY);
    }
    for (x, z) in
        [7.0, 11.0, 15.0, 23.0, 27.0, 31.0].into_iter().flat_map(|x| [(x, 7.0), (x, 11.0), (x, 15.0)])
    {
        mesh.turned((x, z).into(), 12, [(0.0, 0.6), (0.75, 0.6)], Finish::Wood);
    }
    mesh.block(around(19.0, 20.5, 4.5, 0.9), 0.0, 1.05, Finish::Wood);
    for (x, z, size) in
        [(2.0, 30.0, 1.2), (6.5, 30.2, 0.9), (1.8, 19.5, 1.1), (36.2, 4.0, 1.1), (36.3, 9.0, 0.9)]
    {
        mesh.shrub(x, z, -0.1, size);
    }
}
