//! The field of view: 180° ahead, as far as `sight`, and not through walls, barriers or floors.

use super::look_ahead::probes;
use crate::crowd::levels::{BarrierSet, Environment, STANDOFF};
use crate::crowd::pedestrians::Pedestrian;
use crate::crowd::settings::Settings;
use crate::nav::FlowField;
use crate::space::unit_at;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::PI;

/// A barrier that is this near is felt, whichever way one faces.
const TOUCH: f32 = STANDOFF + 0.3;
/// The outline of a field of view has this many.
const RAYS: u8 = 60;

/// The barriers that someone sees or feels for the first time.
pub(crate) fn notice_barriers(
    person: &Pedestrian,
    environment: &Environment,
    field: &FlowField,
    settings: &Settings,
) -> BarrierSet {
    let graph = environment.graph();
    let sees = |point: Vec2| {
        let offset = point - person.place;
        let short_of_it = point - offset.normalize_or_zero() * STANDOFF;
        offset.length() <= settings.sight
            && offset.dot(person.heading) > 0.0
            && environment.is_in_view(person.node, person.place, short_of_it)
    };
    let mut noticed = 0;
    for (segment, bit) in environment.barriers.on_floor(graph.height(person.node)) {
        let nearest = segment.nearest(person.place);
        let distance = nearest.distance(person.place);
        if (person.known | noticed) & bit != 0 || distance > settings.sight.max(TOUCH) {
            continue;
        }
        let probed =
            probes(graph, field, person.node, settings).map(|node| segment.nearest(graph.position(node)));
        let is_felt = distance <= TOUCH;
        if is_felt || [nearest, segment.ends[0].midpoint(segment.ends[1])].into_iter().chain(probed).any(sees)
        {
            noticed |= bit;
        }
    }
    noticed
}

/// The outline of the floor that someone sees.
pub(crate) fn field_of_view(
    person: &Pedestrian,
    environment: &Environment,
    settings: &Settings,
) -> Vec<Vec3> {
    let (graph, ahead) = (environment.graph(), person.heading.normalize_or(Vec2::Y));
    let ray = |index: u8| {
        let direction = unit_at(PI * (f32::from(index) / f32::from(RAYS) - 0.5)).rotate(ahead);
        let (last, is_open) = graph.trace(person.node, person.place + direction * settings.sight);
        let mut reach = if is_open { settings.sight } else { graph.position(last).distance(person.place) };
        while reach > 0.0
            && environment.barriers.cut(person.height, person.place, person.place + direction * reach)
        {
            reach -= 0.1;
        }
        (person.place + direction * reach).extend(graph.height(last)).xzy()
    };
    [person.point()].into_iter().chain((0..=RAYS).map(ray)).collect()
}
