//! The built-in plans, in metres. Seen from above, x runs right and z down.

mod buildings;
mod trials;

use super::settings::{PlanName, Settings};
use super::sketch::HALF_WALL;
use super::trip::{Course, Span, Trip, Zone};
use crate::nav::{FloorPlan, Rect};
use crate::scene::Shape;
use crate::space::unit_at;
use glam::Vec2;

/// Of the walk graph. Fine enough that a 0.5 m gate always holds a row of nodes for a body 0.36 m wide.
const SPACING: f32 = 0.1;
/// A wall and a body together are still wider than this.
const COARSEST: f32 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Drawing {
    pub plan: FloorPlan,
    pub spacing: f32,
    pub course: Course,
    pub shapes: Vec<Shape>,
}

/// A wall along one axis, less its doors, which are given in order by their middle and clear width.
pub(super) fn wall_pieces(from: [f32; 2], to: [f32; 2], doors: &[(f32, f32)]) -> Vec<Rect> {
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

impl Drawing {
    /// While the map file is still missing, the school stands in for it.
    pub fn of(settings: &Settings) -> Self {
        match settings.plan {
            PlanName::Drawn => blank(settings.width, settings.depth),
            PlanName::Passages => buildings::passages(),
            PlanName::Crossing => buildings::crossing(),
            PlanName::Hall => trials::hall(settings.exits),
            PlanName::Gate => trials::gate(),
            PlanName::TwoRooms => trials::two_rooms(settings.count),
            PlanName::Corridor => trials::corridor(settings.width, settings.depth, settings.count),
            PlanName::Endless => trials::endless(settings.width, settings.depth),
            PlanName::Corner => trials::corner(),
            PlanName::Room => trials::room(settings.door_width),
            PlanName::TwoExits => trials::two_exits(settings.door_width),
            PlanName::TwoGates => trials::two_gates(),
            PlanName::Assigned => trials::assigned(),
            _ => buildings::school(),
        }
    }

    pub fn with_walls(mut self, walls: Vec<Vec<Vec2>>) -> Self {
        walls.iter().for_each(|wall| self.draw("wall", wall));
        self.plan.strokes = walls;
        self
    }

    fn new(width: f32, depth: f32) -> Self {
        Self {
            plan: FloorPlan { size: Vec2::new(width, depth), ..FloorPlan::default() },
            spacing: SPACING,
            ..Self::default()
        }
    }

    fn enlarged(mut self, factor: f32) -> Self {
        (self.plan.size, self.spacing) = (self.plan.size * factor, (SPACING * factor).min(COARSEST));
        self.plan.solids.iter_mut().flatten().for_each(|corner| *corner *= factor);
        self.shapes.iter_mut().flat_map(|shape| shape.corners.as_flattened_mut()).for_each(|x| *x *= factor);
        for zone in
            self.course.trips.iter_mut().flat_map(|trip| trip.starts.iter_mut().chain(&mut trip.exits))
        {
            zone.rect = Rect { min: zone.rect.min * factor, max: zone.rect.max * factor };
        }
        self.course.line.iter_mut().flat_map(|line| &mut line.ends).for_each(|end| *end *= factor);
        self
    }

    fn line(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.course.line = Some(Span { ends: [from.into(), to.into()], height: 0.0 });
    }

    fn draw(&mut self, role: &'static str, corners: &[Vec2]) {
        self.shapes.push(Shape { role, corners: corners.iter().map(|&corner| corner.into()).collect() });
    }

    fn solid(&mut self, role: &'static str, corners: Vec<Vec2>) {
        self.draw(role, &corners);
        self.plan.solids.push(corners);
    }

    fn table(&mut self, x: f32, z: f32, width: f32, depth: f32) {
        self.solid("furniture", Rect::new(x, z, x + width, z + depth).corners());
    }

    fn round(&mut self, role: &'static str, x: f32, z: f32, radius: f32) {
        let corner = |i| Vec2::new(x, z) + unit_at(i as f32 * std::f32::consts::TAU / 20.0) * radius;
        self.solid(role, (0..20).map(corner).collect());
    }

    fn wall(&mut self, from: [f32; 2], to: [f32; 2], doors: &[(f32, f32)]) {
        wall_pieces(from, to, doors).into_iter().for_each(|piece| self.solid("wall", piece.corners()));
    }

    /// A floor with a wall on each side. The doors are those of the top, bottom, left and right.
    fn room(&mut self, room: Rect, doors: [&[(f32, f32)]; 4]) {
        self.draw("floor", &room.corners());
        let ([x0, z0], [x1, z1]) = (room.min.into(), room.max.into());
        self.wall([x0, z0], [x1, z0], doors[0]);
        self.wall([x0, z1], [x1, z1], doors[1]);
        self.wall([x0, z0], [x0, z1], doors[2]);
        self.wall([x1, z0], [x1, z1], doors[3]);
    }

    fn trip(&mut self, start: Rect, exits: &[Rect]) {
        let exits = exits.iter().map(|&exit| Zone::new(exit, 0.0)).collect();
        self.course.trips.push(Trip { starts: vec![Zone::new(start, 0.0)], exits });
    }
}

/// A floor for the user to draw on.
fn blank(width: f32, depth: f32) -> Drawing {
    let mut blank = Drawing::new(width, depth);
    blank.draw("floor", &Rect::new(0.0, 0.0, width, depth).corners());
    blank.course.trips.push(Trip::default());
    blank
}
