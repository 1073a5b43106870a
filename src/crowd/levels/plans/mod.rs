//! The built-in flat plans, in metres. Seen from above, x runs right and z down.

mod builder;
mod buildings;
mod edit;
mod experiments;
mod fixture;

pub(crate) use builder::{PlanBuilder, wall_pieces};
pub(crate) use fixture::Fixture;

use super::scenario::Trip;
use crate::crowd::settings::{PlanName, Settings};
use crate::nav::Rect;

/// While the map file is still missing, the school stands in for it.
pub(crate) fn build(settings: &Settings) -> PlanBuilder {
    match settings.plan {
        PlanName::Drawn => blank(settings.width, settings.depth),
        PlanName::Passages => buildings::passages(),
        PlanName::Crossing => buildings::crossing(),
        PlanName::Concourse => buildings::concourse(),
        PlanName::Hall => experiments::hall(settings.exits),
        PlanName::Gate => experiments::gate(),
        PlanName::TwoRooms => experiments::two_rooms(settings.count),
        PlanName::Corridor => experiments::corridor(settings.width, settings.depth, settings.count),
        PlanName::Endless => experiments::endless(settings.width, settings.depth),
        PlanName::Corner => experiments::corner(),
        PlanName::Room => experiments::room(settings.door_width),
        PlanName::TwoExits => experiments::two_exits(settings.door_width),
        PlanName::TwoGates => experiments::two_gates(),
        PlanName::Assigned => experiments::assigned(),
        _ => buildings::school(),
    }
}

/// A floor for the user to draw on.
fn blank(width: f32, depth: f32) -> PlanBuilder {
    let mut blank = PlanBuilder::new(width, depth);
    blank.draw("floor", &Rect::new(0.0, 0.0, width, depth).corners());
    blank.scenario.trips.push(Trip::default());
    blank
}
