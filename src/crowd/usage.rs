//! Which parameters and metrics are in use, given the level and the walking model.

use super::levels::{DrawnMarks, FIRE};
use super::metrics::METRICS;
use super::settings::{PlanName::*, Settings, Show};
use super::walking::chosen_model;
use crate::files::Content;
use crate::params::uses;
use crate::scene::{Setup, Usage};

pub(super) fn usage(setup: &Setup) -> Usage {
    let s = &Settings::read(setup.values);
    let shows_a_search = matches!(s.show, Show::Route | Show::Search);
    let has_stops = !DrawnMarks::of(setup.layout).stops.is_empty();
    let has_fire = setup.layout.of_kind(&FIRE).next().is_some();
    let mut usage = uses![
        children, wheelchairs, arrivals, stop_time if has_stops, alarm, await_alarm, detection if has_fire,
        smoke_speed if has_fire,
        count, plan, speed, speed_spread, runners, run_speed if s.runners > 0.0, delay, trips, follow,
        model, sway, group, pushers, falls, get_up if s.falls > 0.0,
        crowd_cost, sight, probes, members, teams if s.members > 0.0, cart_speed,
        show, trails, diagram, selected, tempo,
        heuristic if shows_a_search, turn_penalty if shows_a_search, smoothing if shows_a_search,
        clearance if shows_a_search && s.smoothing
    ];
    let file = setup.assets.and_then(|assets| Some(&assets.asset.as_ref()?.content));
    let level = if s.uses_file() { of_file(file) } else { of_built_in_level(s) };
    usage
        .params
        .extend([level, (chosen_model(s, setup.revision).uses)(s)].into_iter().flat_map(|part| part.params));
    let has_a_meaning = |&name: &&str| match name {
        "adult_time" => s.children + s.wheelchairs > 0.0,
        "child_time" => s.children > 0.0,
        "wheelchair_time" => s.wheelchairs > 0.0,
        "queueing" | "queue_time" | "errands_done" | "errands_missed" => has_stops,
        "in_smoke" | "caught" => has_fire,
        _ => true,
    };
    usage.metrics.extend(METRICS.iter().map(|metric| metric.name).filter(has_a_meaning));
    usage
}

fn of_built_in_level(s: &Settings) -> Usage {
    let is_mesh = matches!(s.plan, Storeys | Station | Maze | Town | Stairs | EndlessStairs | Terrace);
    let has_a_size = matches!(s.plan, Drawn | Corridor | Endless);
    let has_two_trips = matches!(
        s.plan,
        TwoRooms
            | Station
            | Town
            | Passages
            | Crossing
            | Corridor
            | Endless
            | Assigned
            | Concourse
            | Stairs
            | EndlessStairs
    );
    uses![
        opposing if has_two_trips, door_width if matches!(s.plan, Room | TwoExits), exits if s.plan == Hall,
        width if has_a_size, depth if has_a_size, stairs_up if is_mesh, stairs_down if is_mesh,
        view if is_mesh, storey if is_mesh, spacing if is_mesh, body_height if is_mesh, body_width if is_mesh,
        step_height if is_mesh, slope if is_mesh
    ]
}

/// A file that is still missing may be of any kind.
fn of_file(file: Option<&Content>) -> Usage {
    let [mesh, picture, map, graph] = [
        matches!(file, Some(Content::Mesh(_)) | None),
        matches!(file, Some(Content::Picture(_)) | None),
        matches!(file, Some(Content::Map(_)) | None),
        matches!(file, Some(Content::Graph(..))),
    ];
    uses![
        stairs_up, stairs_down, cell_size if map, scale if mesh, up if mesh, picture_width if picture,
        view if mesh || graph, storey if mesh || graph, spacing if mesh || picture, body_width if mesh || picture,
        body_height if mesh, step_height if mesh, slope if mesh
    ]
}
