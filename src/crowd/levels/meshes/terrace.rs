//! A museum on a terrace, with steps straight up to its door and a ramp of 1 in 12 along its front.

use super::builder::{MeshBuilder, X, Z, around};
use crate::crowd::levels::scenario::{Trip, Zone};
use crate::nav::{Finish, Rect};

const HEIGHT: f32 = 0.9;
/// Where the terrace ends, and where the steps and the ramp do.
const EDGE: f32 = 6.5;
const FOOT: f32 = 8.8;

pub(crate) fn build() -> MeshBuilder {
    let mut mesh = MeshBuilder::default();
    mesh.block(Rect::new(0.0, 0.0, 24.0, 16.0), -0.4, 0.0, Finish::Paving);
    mesh.block(Rect::new(0.0, 0.0, 24.0, EDGE), 0.0, HEIGHT, Finish::Plaster);
    mesh.house(Rect::new(2.0, 0.1, 22.0, 3.0), 3.6);
    mesh.block(around(5.5, 3.0, 2.2, 0.12), HEIGHT, 3.1, Finish::Dark);
    mesh.stairs(Rect::new(3.5, EDGE, 7.5, EDGE + 1.5), Z, [HEIGHT, 0.0]);
    mesh.block(Rect::new(8.0, EDGE, 10.2, FOOT), 0.0, HEIGHT, Finish::Wood);
    mesh.wall([8.0, EDGE], [8.0, FOOT], [0.0, HEIGHT + 0.95], &[]);
    mesh.wall([8.2, FOOT], [10.1, FOOT], [0.0, HEIGHT + 0.95], &[]);
    mesh.ramp(Rect::new(10.2, EDGE + 0.12, 10.2 + 12.0 * HEIGHT, FOOT - 0.06), X, [HEIGHT, 0.0]);
    for (x, z) in [(1.3, 8.0), (22.5, 14.5), (19.5, 14.7)] {
        mesh.shrub(x, z, 0.0, 0.8);
    }
    mesh.block(around(15.5, 14.8, 2.4, 0.5), 0.0, 0.5, Finish::Wood);
    let (street, door) = (Rect::new(0.5, 11.0, 13.0, 15.5), around(5.5, 3.7, 2.2, 1.0));
    mesh.scenario
        .trips
        .push(Trip { starts: vec![Zone::new(street, 0.0)], exits: vec![Zone::new(door, HEIGHT)] });
    mesh
}
