//! The user's changes to a built-in plan. A wall that they touch becomes a drawn wall, with drawn doors.

use super::builder::PlanBuilder;
use super::fixture::{Fixture, FixtureKind};
use crate::crowd::levels::marks::DrawnMarks;
use glam::Vec2;

/// Marks are rounded to the centimetre.
const SAME_PLACE: f32 = 0.02;

impl PlanBuilder {
    /// Before revision 2, doors are cut only in drawn walls.
    pub fn edited(mut self, drawn: &DrawnMarks, revision: u64) -> Self {
        let mut drawn = drawn.clone();
        if revision < 2 {
            self.fixtures.clear();
        } else {
            self.edit_layout(&drawn);
            self.edit_solids(&mut drawn);
        }
        self.plan.strokes = drawn.wall_pieces();
        self.plan.strokes.clone().iter().for_each(|wall| self.draw("wall", wall));
        self
    }

    /// The exits and the counting line.
    fn edit_layout(&mut self, drawn: &DrawnMarks) {
        // An endless stretch has exits only to give it a direction.
        for trip in self.scenario.trips.iter_mut().filter(|_| self.scenario.period.is_none()) {
            trip.exits.retain(|exit| !is_erased(drawn, [exit.rect.min, exit.rect.max]));
            let fixture = |ends| Fixture::new(FixtureKind::Exit, ends, Vec::new());
            self.fixtures.extend(trip.exits.iter().map(|exit| fixture([exit.rect.min, exit.rect.max])));
        }
        if let Some(line) = &mut self.scenario.line {
            // A line across a door stays as wide as the door.
            let ([a, b], middle) = (line.ends, line.ends[0].midpoint(line.ends[1]));
            let spans = |(door, _): &&(Vec2, f32)| door.distance(middle) < SAME_PLACE;
            if let Some((_, width)) = drawn.doors.iter().rfind(spans) {
                line.ends = [-0.5, 0.5].map(|side| middle + (b - a).normalize_or_zero() * width * side);
            }
        }
        self.scenario.line.take_if(|line| is_erased(drawn, line.ends));
        self.fixtures
            .extend(self.scenario.line.map(|line| Fixture::new(FixtureKind::Line, line.ends, Vec::new())));
    }

    fn edit_solids(&mut self, drawn: &mut DrawnMarks) {
        let is_door = |fixture: &&Fixture| fixture.kind == FixtureKind::Door;
        let (gone, mut kept): (Vec<Fixture>, Vec<Fixture>) =
            std::mem::take(&mut self.fixtures).into_iter().partition(|own| is_erased(drawn, own.ends()));
        let changed_doors = gone.iter().filter(is_door).map(Fixture::middle);
        let changed_doors: Vec<Vec2> = changed_doors.chain(drawn.doors.iter().map(|door| door.0)).collect();
        let redrawn = kept.iter().filter(|wall| changed_doors.iter().any(|&door| wall.holds(door)));
        for solid in gone.iter().chain(redrawn.clone()).flat_map(|fixture| &fixture.solids) {
            self.plan.solids.retain(|other| other != solid);
            self.shapes.retain(|shape| {
                !shape.corners.iter().map(|&corner| Vec2::from(corner)).eq(solid.iter().copied())
            });
        }
        for wall in redrawn {
            drawn.walls.push(wall.ends());
            let doors = kept.iter().filter(is_door).filter(|door| wall.holds(door.middle()));
            drawn.doors.extend(doors.map(|door| (door.middle(), door.ends()[0].distance(door.ends()[1]))));
        }
        kept.retain(|own| !is_door(&own) || !gone.iter().any(|wall| wall.holds(own.middle())));
        self.fixtures = kept;
    }
}

fn is_erased(drawn: &DrawnMarks, [a, b]: [Vec2; 2]) -> bool {
    drawn.erased.iter().any(|ends| ends[0].abs_diff_eq(a, SAME_PLACE) && ends[1].abs_diff_eq(b, SAME_PLACE))
}
