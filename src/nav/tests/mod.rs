//! Scenes made of boxes, which the tests of the bake and of routes share.

mod bakes;
mod grids;
mod routes;

use super::bake::{Baked, bake};
use super::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

const BODY: BakeOptions = BakeOptions {
    spacing: 0.25,
    body_height: 1.8,
    body_width: 0.36,
    step_height: 0.3,
    slope: 45.0,
    revision: 2,
};
const PLAIN: RouteOptions =
    RouteOptions { heuristic: Heuristic::Diagonal, turn_penalty: 0.0, smoothing: None };

/// A footprint, a bottom and a top.
type Block = (Rect, f32, f32);

fn model(blocks: &[Block]) -> Model {
    let mut model = Model::default();
    for &(rect, bottom, top) in blocks {
        let (corners, lift) = (rect.corners(), |corner: Vec2, y: f32| corner.extend(y).xzy());
        model.tile(rect, top, Finish::Plaster);
        model.face(&corners.iter().map(|&corner| lift(corner, bottom)).collect::<Vec<_>>(), Finish::Plaster);
        for (a, b) in (0..4).map(|i| (corners[i], corners[(i + 1) % 4])) {
            model.face(&[lift(a, bottom), lift(a, top), lift(b, top), lift(b, bottom)], Finish::Plaster);
        }
    }
    model
}

/// A slope that rises along x.
fn add_ramp(model: &mut Model, rect: Rect, [from, to]: [f32; 2]) {
    let lift = |corner: Vec2| corner.extend(if corner.x == rect.min.x { from } else { to }).xzy();
    model.face(&rect.corners().into_iter().rev().map(lift).collect::<Vec<_>>(), Finish::Wood);
}

fn ground(width: f32, depth: f32) -> Block {
    (Rect::new(0.0, 0.0, width, depth), -0.2, 0.0)
}

fn baked(model: &Model, options: BakeOptions) -> Baked {
    bake(model, &options, &mut |_| {}).unwrap()
}

fn navigator(model: &Model, options: BakeOptions) -> Navigator {
    let terrain = Terrain::baked("test", Arc::new(model.clone()), false, Ok(baked(model, options)));
    Navigator { terrain: Arc::new(terrain), options: PLAIN, ends: [None; 2], shut: Vec::new() }
}

/// Ground of 30 x 12 m, and a deck 3 m above it from x = 10 to 20 and z = 4 to 8, with a ramp at each end.
fn bridge(more: &[Block]) -> Model {
    let mut bridge =
        model(&[&[ground(30.0, 12.0), (Rect::new(10.0, 4.0, 20.0, 8.0), 2.8, 3.0)], more].concat());
    add_ramp(&mut bridge, Rect::new(2.0, 4.0, 10.0, 8.0), [0.0, 3.0]);
    add_ramp(&mut bridge, Rect::new(20.0, 4.0, 28.0, 8.0), [3.0, 0.0]);
    bridge
}

fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
