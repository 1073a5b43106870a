//! The parts that the built-in plans are made of.

use super::fixture::{Fixture, FixtureKind};
use crate::crowd::levels::marks::HALF_WALL;
use crate::crowd::levels::scenario::{Scenario, Segment, Trip, Zone};
use crate::nav::{FloorPlan, Rect};
use crate::scene::Shape;
use crate::space::unit_at;
use glam::Vec2;

/// Of the walk graph. Fine enough that a 0.5 m gate always holds a row of nodes for a body 0.36 m wide.
const SPACING: f32 = 0.1;
/// A wall and a body together are still wider than this.
const COARSEST: f32 = 0.5;

#[derive(Debug, Default)]
pub(crate) struct PlanBuilder {
    pub plan: FloorPlan,
    pub spacing: f32,
    pub scenario: Scenario,
    pub shapes: Vec<Shape>,
    pub fixtures: Vec<Fixture>,
}

/// A wall along one axis, less its doors, which are given in order by their middle and clear width.
pub(crate) fn wall_pieces(from: [f32; 2], to: [f32; 2], doors: &[(f32, f32)]) -> Vec<Rect> {
    let axis = usize::from(from[0] == to[0]);
    let mut rest = Rect { min: Vec2::from(from) - HALF_WALL, max: Vec2::from(to) + HALF_WALL };
    let mut pieces = Vec::new();
    for &(middle, width) in doors {
        let mut piece = rest;
        (piece.max[axis], rest.min[axis]) = (middle - width / 2.0, middle + width / 2.0);
        pieces.push(piece);
    }
    pieces.push(rest);
    pieces
}

impl PlanBuilder {
    pub fn new(width: f32, depth: f32) -> Self {
        Self {
            plan: FloorPlan { size: Vec2::new(width, depth), ..FloorPlan::default() },
            spacing: SPACING,
            ..Self::default()
        }
    }

    pub fn enlarged(mut self, factor: f32) -> Self {
        (self.plan.size, self.spacing) = (self.plan.size * factor, (SPACING * factor).min(COARSEST));
        self.plan.solids.iter_mut().flatten().for_each(|corner| *corner *= factor);
        self.shapes.iter_mut().flat_map(|shape| shape.corners.as_flattened_mut()).for_each(|x| *x *= factor);
        for fixture in &mut self.fixtures {
            fixture.ends.as_flattened_mut().iter_mut().for_each(|x| *x *= factor);
            fixture.solids.iter_mut().flatten().for_each(|corner| *corner *= factor);
        }
        for zone in
            self.scenario.trips.iter_mut().flat_map(|trip| trip.starts.iter_mut().chain(&mut trip.exits))
        {
            zone.rect = Rect { min: zone.rect.min * factor, max: zone.rect.max * factor };
        }
        self.scenario.line.iter_mut().flat_map(|line| &mut line.ends).for_each(|end| *end *= factor);
        self
    }

    pub fn line(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.scenario.line = Some(Segment { ends: [from.into(), to.into()], height: 0.0 });
    }

    pub fn draw(&mut self, role: &'static str, corners: &[Vec2]) {
        self.shapes.push(Shape { role, corners: corners.iter().map(|&corner| corner.into()).collect() });
    }

    pub fn solid(&mut self, role: &'static str, corners: Vec<Vec2>) {
        let bounds = [Vec2::min, Vec2::max].map(|pick| corners.iter().copied().fold(corners[0], pick));
        self.fixtures.push(Fixture::new(FixtureKind::Furniture, bounds, vec![corners.clone()]));
        self.draw(role, &corners);
        self.plan.solids.push(corners);
    }

    pub fn table(&mut self, x: f32, z: f32, width: f32, depth: f32) {
        self.solid("furniture", Rect::new(x, z, x + width, z + depth).corners());
    }

    pub fn round(&mut self, role: &'static str, x: f32, z: f32, radius: f32) {
        let corner = |i| Vec2::new(x, z) + unit_at(i as f32 * std::f32::consts::TAU / 20.0) * radius;
        self.solid(role, (0..20).map(corner).collect());
    }

    pub fn wall(&mut self, from: [f32; 2], to: [f32; 2], doors: &[(f32, f32)]) {
        let pieces: Vec<_> = wall_pieces(from, to, doors).into_iter().map(|piece| piece.corners()).collect();
        pieces.iter().for_each(|piece| self.draw("wall", piece));
        self.plan.solids.extend_from_slice(&pieces);
        self.fixtures.push(Fixture::new(FixtureKind::Wall, [from.into(), to.into()], pieces));
        let at = |along| if from[0] == to[0] { Vec2::new(from[0], along) } else { Vec2::new(along, from[1]) };
        for &(middle, width) in doors {
            let ends = [middle - width / 2.0, middle + width / 2.0].map(at);
            self.fixtures.push(Fixture::new(FixtureKind::Door, ends, Vec::new()));
        }
    }

    /// A floor with a wall on each side. The doors are those of the top, bottom, left and right.
    pub fn room(&mut self, room: Rect, doors: [&[(f32, f32)]; 4]) {
        self.draw("floor", &room.corners());
        let ([x0, z0], [x1, z1]) = (room.min.into(), room.max.into());
        self.wall([x0, z0], [x1, z0], doors[0]);
        self.wall([x0, z1], [x1, z1], doors[1]);
        self.wall([x0, z0], [x0, z1], doors[2]);
        self.wall([x1, z0], [x1, z1], doors[3]);
    }

    pub fn trip(&mut self, start: Rect, exits: &[Rect]) {
        let exits = exits.iter().map(|&exit| Zone::new(exit, 0.0)).collect();
        self.scenario.trips.push(Trip { starts: vec![Zone::new(start, 0.0)], exits });
    }
}
