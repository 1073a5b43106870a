//! The parts that the built-in models are made of.

use crate::crowd::levels::plans::wall_pieces;
use crate::crowd::levels::scenario::Scenario;
use crate::nav::{Finish, Model, Rect};
use crate::space::unit_at;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

pub(crate) const X: usize = 0;
pub(crate) const Z: usize = 1;

const TREAD: f32 = 0.29;
const RAIL_HEIGHT: f32 = 0.95;
const RAIL_WIDTH: f32 = 0.12;

#[derive(Debug, Default)]
pub(crate) struct MeshBuilder {
    pub model: Model,
    pub scenario: Scenario,
}

pub(crate) fn around(x: f32, z: f32, width: f32, depth: f32) -> Rect {
    Rect::new(x - width / 2.0, z - depth / 2.0, x + width / 2.0, z + depth / 2.0)
}

impl MeshBuilder {
    /// A solid between two rings of corners, which run clockwise when seen from above.
    fn solid(&mut self, bottom: &[Vec3], top: &[Vec3], finish: Finish) {
        self.model.face(bottom, finish);
        self.model.face(&top.iter().rev().copied().collect::<Vec<_>>(), finish);
        for (i, next) in (0..top.len()).map(|i| (i, (i + 1) % top.len())) {
            self.model.face(&[bottom[i], top[i], top[next], bottom[next]], finish);
        }
    }

    /// A block whose bottom and top each slope along an axis, from their first height to their second.
    pub fn wedge(&mut self, rect: Rect, axis: usize, bottom: [f32; 2], top: [f32; 2], finish: Finish) {
        let ring = |heights: [f32; 2]| -> Vec<Vec3> {
            let lift =
                |corner: Vec2| corner.extend(heights[usize::from(corner[axis] == rect.max[axis])]).xzy();
            rect.corners().into_iter().map(lift).collect()
        };
        self.solid(&ring(bottom), &ring(top), finish);
    }

    #[inline(never)]
    pub fn block(&mut self, rect: Rect, bottom: f32, top: f32, finish: Finish) {
        self.wedge(rect, X, [bottom; 2], [top; 2], finish);
    }

    /// An upright cone or cylinder. Each end is a height and a radius.
    pub fn turned(&mut self, centre: Vec2, sides: usize, ends: [(f32, f32); 2], finish: Finish) {
        let [bottom, top] = ends.map(|(y, radius)| -> Vec<Vec3> {
            let corner =
                |i| (centre + unit_at((i as f32 + 0.5) * TAU / sides as f32) * radius).extend(y).xzy();
            (0..sides).map(corner).collect()
        });
        self.solid(&bottom, &top, finish);
    }

    /// A wall along one axis, with gaps given in order by their middle and clear width.
    pub fn wall(&mut self, from: [f32; 2], to: [f32; 2], [bottom, top]: [f32; 2], gaps: &[(f32, f32)]) {
        for piece in wall_pieces(from, to, gaps) {
            self.block(piece, bottom, top, Finish::Plaster);
        }
    }

    /// A wall of full height, with a row of windows.
    pub fn facade(&mut self, from: [f32; 2], to: [f32; 2], [bottom, top]: [f32; 2]) {
        let axis = usize::from(from[0] == to[0]);
        let count = ((to[axis] - from[axis]) / 3.0).round();
        let middle = |i: usize| from[axis] + (to[axis] - from[axis]) * (i as f32 + 0.5) / count;
        let windows: Vec<_> = (0..count as usize).map(|i| (middle(i), 1.9)).collect();
        self.wall(from, to, [bottom, bottom + 1.0], &[]);
        self.wall(from, to, [bottom + 1.0, bottom + 2.4], &windows);
        self.wall(from, to, [bottom + 2.4, top], &[]);
    }

    /// A parapet just outside each side of a way that runs along an axis.
    pub fn rails(&mut self, way: Rect, axis: usize, heights: [f32; 2]) {
        for edge in [way.min[1 - axis] - RAIL_WIDTH, way.max[1 - axis]] {
            let mut rail = way;
            (rail.min[1 - axis], rail.max[1 - axis]) = (edge, edge + RAIL_WIDTH);
            self.wedge(
                rail,
                axis,
                heights.map(|y| y - 0.4),
                heights.map(|y| y + RAIL_HEIGHT),
                Finish::Plaster,
            );
        }
    }

    pub fn ramp(&mut self, way: Rect, axis: usize, heights: [f32; 2]) {
        self.wedge(way, axis, heights.map(|y| y - 0.3), heights, Finish::Wood);
        self.rails(way, axis, heights);
    }

    pub fn stairs(&mut self, way: Rect, axis: usize, heights: [f32; 2]) {
        let length = way.max[axis] - way.min[axis];
        let treads = (length / TREAD).round();
        for index in (0..treads as u32).map(|index| index as f32) {
            let (mut tread, edge) = (way, |index: f32| way.min[axis] + length * index / treads);
            (tread.min[axis], tread.max[axis]) = (edge(index), edge(index + 1.0));
            let y = heights[0] + (heights[1] - heights[0]) * (index + 1.0) / (treads + 1.0);
            self.block(tread, y - 0.3, y, Finish::Wood);
        }
        self.rails(way, axis, heights);
    }

    pub fn tree(&mut self, x: f32, z: f32, ground: f32, size: f32) {
        self.turned(Vec2::new(x, z), 6, [(ground, 0.13), (ground + 2.0, 0.1)], Finish::Wood);
        self.shrub(x, z, ground + 2.0, size);
    }

    pub fn shrub(&mut self, x: f32, z: f32, ground: f32, size: f32) {
        let rings = [(0.0, 0.35), (0.5, 0.9), (1.2, 0.85), (2.0, 0.05)]
            .map(|(y, radius)| (ground + y * size, radius * size));
        for pair in rings.windows(2) {
            self.turned(Vec2::new(x, z), 7, [pair[0], pair[1]], Finish::Green);
        }
    }

    /// A closed house whose ridge runs along its longer side. The roof is too steep to walk on.
    pub fn house(&mut self, rect: Rect, eaves: f32) {
        self.block(rect, 0.0, eaves, Finish::Plaster);
        let size = rect.max - rect.min;
        let across = size.min_position();
        let (mut near, mut far, ridge) = (rect, rect, eaves + 0.52 * size[across]);
        let middle = rect.min[across] + size[across] / 2.0;
        (near.max[across], far.min[across]) = (middle, middle);
        self.wedge(near, across, [eaves; 2], [eaves + 0.1, ridge + 0.1], Finish::Roof);
        self.wedge(far, across, [eaves; 2], [ridge + 0.1, eaves + 0.1], Finish::Roof);
        // Windows, on the two sides that face the first view.
        for axis in [X, Z] {
            let count = (size[axis] / 1.7).floor();
            for (bay, storey) in
                (0..count as u32).flat_map(|bay| (0..(eaves / 2.4) as u32).map(move |storey| (bay, storey)))
            {
                let mut centre = rect.max;
                centre[axis] = rect.min[axis] + size[axis] * (bay as f32 + 0.5) / count;
                let (half, sill) = (Vec2::splat(0.02) + Vec2::AXES[axis] * 0.3, 0.9 + 2.4 * storey as f32);
                self.block(Rect { min: centre - half, max: centre + half }, sill, sill + 1.0, Finish::Water);
            }
        }
    }
}
