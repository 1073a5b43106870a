//! The built-in scenes that have more than one level, or that look best as a model. In metres.

mod maze;
mod stairs;
mod station;
mod storeys;
mod town;
mod workshop;

use super::settings::PlanName;
use workshop::Workshop;

/// `None` for a flat plan or a file.
pub(super) fn build(plan: PlanName) -> Option<Workshop> {
    match plan {
        PlanName::Storeys => Some(storeys::build()),
        PlanName::Station => Some(station::build()),
        PlanName::Maze => Some(maze::build()),
        PlanName::Town => Some(town::build()),
        PlanName::Stairs => Some(stairs::flight()),
        PlanName::EndlessStairs => Some(stairs::endless()),
        _ => None,
    }
}
