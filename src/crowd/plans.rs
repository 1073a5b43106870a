//! The built-in plans, in metres. Seen from above, x runs right and z down.

use super::settings::{PlanName, Settings};
use super::sketch::HALF_WALL;
use super::trip::{Trip, Zone};
use crate::nav::{Plan, Rect};
use crate::scene::Shape;
use crate::space::unit_at;
use glam::Vec2;

#[derive(Debug, Default)]
pub(super) struct Drawing {
    pub plan: Plan,
    pub trips: Vec<Trip>,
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
            PlanName::Hall => hall(),
            PlanName::Gate => gate(),
            PlanName::TwoRooms => two_rooms(),
            _ => school(),
        }
    }

    pub fn with_walls(mut self, walls: Vec<Vec<Vec2>>) -> Self {
        walls.iter().for_each(|wall| self.draw("wall", wall));
        self.plan.strokes = walls;
        self
    }

    fn new(width: f32, depth: f32) -> Self {
        Self { plan: Plan { size: Vec2::new(width, depth), ..Plan::default() }, ..Self::default() }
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
        self.trips.push(Trip { starts: vec![Zone::new(start, 0.0)], exits });
    }
}

/// A floor for the user to draw on.
fn blank(width: f32, depth: f32) -> Drawing {
    let mut blank = Drawing::new(width, depth);
    blank.draw("floor", &Rect::new(0.0, 0.0, width, depth).corners());
    blank.trips.push(Trip::default());
    blank
}

/// Four classrooms, a lecture room, a lobby and a canteen along one corridor, with three exits.
fn school() -> Drawing {
    let mut school = Drawing::new(42.0, 28.0);
    let building = Rect::new(3.0, 2.0, 39.0, 25.0);
    school.room(building, [&[], &[(20.5, 1.8)], &[(12.3, 1.2)], &[(12.3, 1.2)]]);
    school.wall([3.0, 11.0], [39.0, 11.0], &[(10.5, 1.0), (19.5, 1.0), (22.5, 1.0), (31.5, 1.0)]);
    for room in 0..4 {
        let left = 3.0 + 9.0 * room as f32;
        if room > 0 {
            school.wall([left, 2.0], [left, 11.0], &[]);
        }
        school.table(left + 3.6, 2.9, 1.8, 0.7);
        for desk in 0..9 {
            school.table(left + 1.3 + 2.5 * (desk % 3) as f32, 5.0 + 1.8 * (desk / 3) as f32, 1.4, 0.55);
        }
    }
    school.wall([3.0, 13.6], [16.0, 13.6], &[(14.2, 1.2)]);
    school.wall([16.0, 13.6], [16.0, 25.0], &[(22.6, 1.2)]);
    for bench in 0..10 {
        school.table(4.4 + 5.5 * (bench % 2) as f32, 15.4 + 1.6 * (bench / 2) as f32, 4.2, 0.45);
    }
    school.wall([25.0, 13.6], [39.0, 13.6], &[(36.5, 1.2)]);
    school.wall([25.0, 13.6], [25.0, 25.0], &[(19.3, 1.4)]);
    for table in 0..12 {
        school.round("furniture", 27.8 + 2.9 * (table % 4) as f32, 16.3 + 3.0 * (table / 4) as f32, 0.65);
    }
    for pillar in 0..4 {
        school.round("wall", 18.6 + 3.8 * (pillar % 2) as f32, 16.0 + 4.5 * (pillar / 2) as f32, 0.25);
    }
    let exits = [
        Rect::new(0.3, 11.0, 1.3, 13.6),
        Rect::new(40.7, 11.0, 41.7, 13.6),
        Rect::new(18.8, 26.7, 22.2, 27.7),
    ];
    school.trip(building, &exits);
    school
}

/// A room of 30 x 20 m with four exits of 1 m.
fn hall() -> Drawing {
    let mut hall = Drawing::new(32.0, 25.0);
    let (room, doors) = (Rect::new(0.9, 2.4, 31.1, 22.6), [(8.5, 1.0), (23.5, 1.0)]);
    hall.room(room, [&doors, &doors, &[], &[]]);
    let exit = |(x, z): (f32, f32)| Rect::new(x - 1.2, z, x + 1.2, z + 0.9);
    hall.trip(room, &[(8.5, 0.3), (23.5, 0.3), (8.5, 23.8), (23.5, 23.8)].map(exit));
    hall
}

/// The pen and the 0.5 m gate of the 2018 Wuppertal bottleneck experiment (doi:10.34735/ped.2018.1).
fn gate() -> Drawing {
    let mut gate = Drawing::new(7.0, 10.0);
    gate.draw("floor", &Rect::new(0.0, 0.0, 7.0, 10.0).corners());
    // From the gate's axis outwards, and from its mouth back into the pen.
    let barrier = [
        (0.7, -1.1),
        (0.25, -1.1),
        (0.25, -0.15),
        (0.4, 0.0),
        (2.8, 0.0),
        (2.8, 6.7),
        (3.05, 6.7),
        (3.05, -0.3),
        (0.7, -0.3),
    ];
    for side in [-1.0, 1.0] {
        gate.solid(
            "wall",
            barrier.iter().map(|&(out, back)| Vec2::new(3.5 + side * out, 8.0 - back)).collect(),
        );
    }
    gate.trip(Rect::new(0.7, 1.3, 6.3, 8.0), &[Rect::new(2.0, 9.6, 5.0, 10.0)]);
    gate
}

/// Two rooms of 10 x 10 m, joined by a corridor of 10 x 2 m. Each side makes for the other's far wall.
fn two_rooms() -> Drawing {
    let mut rooms = Drawing::new(31.0, 11.0);
    rooms.draw("floor", &Rect::new(10.5, 4.4, 20.5, 6.6).corners());
    rooms.room(Rect::new(0.4, 0.4, 10.6, 10.6), [&[], &[], &[], &[(5.5, 2.0)]]);
    rooms.room(Rect::new(20.4, 0.4, 30.6, 10.6), [&[], &[], &[(5.5, 2.0)], &[]]);
    rooms.wall([10.6, 4.4], [20.4, 4.4], &[]);
    rooms.wall([10.6, 6.6], [20.4, 6.6], &[]);
    rooms.trip(Rect::new(1.5, 0.5, 9.5, 10.5), &[Rect::new(29.5, 0.5, 30.5, 10.5)]);
    rooms.trip(Rect::new(21.5, 0.5, 29.5, 10.5), &[Rect::new(0.5, 0.5, 1.5, 10.5)]);
    rooms
}
