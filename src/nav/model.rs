//! A scene's triangles in the world: in metres, y up, with x and z starting at zero.

use super::graph::{Graph, Node};
use super::grid_map::{BLOCKED, GridMap};
use super::mesh::Mesh;
use super::rect::Rect;
use super::sort::sorted_by;
use crate::params::choices;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

choices! {
    /// The axis of a file that points at the sky.
    Up { Y = "y", Z = "z" }
}

/// What a triangle is made of. Only the picture cares.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::NoUninit)]
#[repr(u8)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum Finish {
    Plaster = 0,
    Paving = 1,
    Wood = 2,
    Green = 3,
    Dark = 4,
    Water = 5,
    Roof = 6,
}

/// How a file's coordinates map to the world's. Sums are in f64, so a far scene loses nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// Metres in one of the file's units.
    pub scale: f64,
    pub up: Up,
    /// Where the world's origin is, once the file is scaled and stood upright.
    pub origin: DVec3,
}

impl Default for Frame {
    fn default() -> Self {
        Self { scale: 1.0, up: Up::Y, origin: DVec3::ZERO }
    }
}

impl Frame {
    /// For a grid whose whole coordinates are the middles of its cells.
    pub fn of_cells(side: f32) -> Self {
        let scale = f64::from(side);
        Self { scale, up: Up::Y, origin: DVec3::new(-0.5, 0.0, -0.5) * scale }
    }

    fn upright(&self, p: DVec3) -> DVec3 {
        self.scale * if self.up == Up::Z { DVec3::new(p.x, p.z, -p.y) } else { p }
    }

    pub fn file_to_world(&self, point: DVec3) -> Vec3 {
        (self.upright(point) - self.origin).as_vec3()
    }

    pub fn world_to_file(&self, point: Vec3) -> DVec3 {
        let p = (point.as_dvec3() + self.origin) / self.scale;
        if self.up == Up::Z { DVec3::new(p.x, -p.z, p.y) } else { p }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    /// Anticlockwise, seen from outside.
    pub triangles: Vec<[[f32; 3]; 3]>,
    pub finishes: Vec<Finish>,
    pub frame: Frame,
}

impl Model {
    pub fn from_mesh(mesh: &Mesh, scale: f64, up: Up) -> Self {
        let mut frame = Frame { scale, up, origin: DVec3::ZERO };
        let corners =
            || mesh.triangles.iter().flatten().map(|&index| frame.upright(mesh.points[index as usize]));
        let least = corners().fold(DVec3::INFINITY, DVec3::min);
        // Heights stay as the file has them, unless they are too large to be exact.
        let usual = median(corners().step_by(3).map(|corner| corner.y).collect());
        frame.origin = least.with_y(if usual.abs() < 1000.0 { 0.0 } else { usual.round() });
        let place = |index: u32| frame.file_to_world(mesh.points[index as usize]).to_array();
        let triangles: Vec<_> = mesh.triangles.iter().map(|triangle| triangle.map(place)).collect();
        Self { finishes: vec![Finish::Plaster; triangles.len()], triangles, frame }
    }

    /// Turns over the double-sided floors of its mesh that face down.
    pub fn with_floors_righted(mut self, mesh: &Mesh) -> Self {
        for (triangle, bits) in self.triangles.iter_mut().zip(&mesh.upside_down) {
            if bits >> self.frame.up as u8 & 1 == 1 {
                triangle.swap(1, 2);
            }
        }
        self
    }

    /// A floor under the open cells of a picture, and a wall round them. `side` is a pixel's.
    pub fn from_picture(picture: &GridMap, side: f32) -> Self {
        let mut model = Self { frame: Frame::of_cells(side), ..Self::default() };
        let [width, depth] = picture.size();
        let open =
            |x: u32, z: u32| x < width && z < depth && picture.cells()[(z * width + x) as usize] != BLOCKED;
        let at = |x: u32, z: u32| Vec2::new(x as f32, z as f32) * side;
        for z in 0..=depth {
            for (from, to) in runs(width, |x| open(x, z)) {
                model.tile(Rect { min: at(from, z), max: at(to, z + 1) }, 0.0, Finish::Paving);
            }
            for (from, to) in runs(width, |x| open(x, z) != open(x, z.wrapping_sub(1))) {
                model.sheet(at(from, z), at(to, z));
            }
        }
        for x in 0..=width {
            for (from, to) in runs(depth, |z| open(x, z) != open(x.wrapping_sub(1), z)) {
                model.sheet(at(x, from), at(x, to));
            }
        }
        model
    }

    /// Tiles under the nodes, for a graph that came without its scene.
    pub fn from_graph(graph: &Graph, frame: Frame) -> Self {
        let (mut model, half) = (Self { frame, ..Self::default() }, graph.spacing() / 2.0);
        let level = |node: Node, side| {
            graph.neighbour(node, side).filter(|&next| graph.height(next) == graph.height(node))
        };
        for first in graph.nodes().filter(|&node| level(node, 1).is_none()) {
            let last = std::iter::successors(Some(first), |&node| level(node, 0)).last().unwrap_or(first);
            let rect = Rect { min: graph.position(first) - half, max: graph.position(last) + half };
            model.tile(rect, graph.height(first), Finish::Wood);
        }
        model
    }

    /// Adds a flat, convex face.
    #[inline(never)]
    pub fn face(&mut self, corners: &[Vec3], finish: Finish) {
        for pair in corners[1..].windows(2) {
            self.triangles.push([corners[0], pair[0], pair[1]].map(Vec3::into));
            self.finishes.push(finish);
        }
    }

    pub fn tile(&mut self, Rect { min, max }: Rect, y: f32, finish: Finish) {
        let corners = [(min.x, min.y), (min.x, max.y), (max.x, max.y), (max.x, min.y)];
        self.face(&corners.map(|(x, z)| Vec3::new(x, y, z)), finish);
    }

    /// A wall of no thickness, higher than any step.
    fn sheet(&mut self, a: Vec2, b: Vec2) {
        let corners = [(a, 0.0), (b, 0.0), (b, 5.0), (a, 5.0)];
        self.face(&corners.map(|(place, y)| place.extend(y).xzy()), Finish::Plaster);
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(Vec3::from))
    }

    /// The least and the greatest corner of the box round everything.
    pub fn bounds(&self) -> [Vec3; 2] {
        bounds(self.corners().flatten())
    }

    /// The lowest and highest point of the scene proper, without any stray far above or below it.
    pub fn heights(&self) -> [f32; 2] {
        let usual = median(self.corners().map(|[a, ..]| f64::from(a.y)).collect()) as f32;
        let reach = (3.0 * self.bounds()[1].xz().max_element()).clamp(30.0, 1000.0);
        bounds(self.corners().flatten().filter(|corner| (corner.y - usual).abs() <= reach))
            .map(|corner| corner.y)
    }

    /// The first point of the model on a ray, of those between two heights. Backs are seen through,
    /// unless there is nothing else.
    pub fn pick(&self, from: Vec3, along: Vec3, [low, high]: [f32; 2]) -> Option<Vec3> {
        let meet = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a);
            let distance = (a - from).dot(normal) / along.dot(normal);
            let point = from + along * distance;
            let inside =
                [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0);
            (inside && distance >= 0.0 && (low..=high).contains(&point.y))
                .then_some(((along.dot(normal) > 0.0, distance.to_bits()), point))
        };
        self.corners().filter_map(meet).min_by_key(|&(order, _)| order).map(|(_, point)| point)
    }
}

pub(super) fn bounds(points: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[low, high], point| [low.min(point), high.max(point)])
}

/// Of a sample, where there are many.
pub(super) fn median(values: Vec<f64>) -> f64 {
    let sample = sorted_by(values.iter().copied().step_by(values.len() / 10_000 + 1), |value| value);
    sample.get(sample.len() / 2).copied().unwrap_or(0.0)
}

/// The start and end of each stretch of `0..count` in which something holds.
fn runs(count: u32, holds: impl Fn(u32) -> bool) -> impl Iterator<Item = (u32, u32)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..count).find(|&at| holds(at))?;
        end = (start..count).find(|&at| !holds(at)).unwrap_or(count);
        Some((start, end))
    })
}
