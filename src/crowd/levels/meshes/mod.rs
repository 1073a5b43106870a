//! The built-in levels that have more than one floor, or that look best as a model. In metres.

mod builder;
mod maze;
mod stairs;
mod station;
mod storeys;
mod terrace;
mod town;

use crate::crowd::settings::PlanName;
use builder::MeshBuilder;

/// `None` for a flat plan or a file.
pub(crate) fn build(plan: PlanName) -> Option<MeshBuilder> {
    match plan {
        PlanName::Storeys => Some(storeys::build()),
        PlanName::Station => Some(station::build()),
        PlanName::Terrace => Some(terrace::build()),
        PlanName::Maze => Some(maze::build()),
        PlanName::Town => Some(town::build()),
        PlanName::Stairs => Some(stairs::flight()),
        PlanName::EndlessStairs => Some(stairs::endless()),
        _ => None,
    }
}
