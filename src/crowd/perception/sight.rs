//! The field of view: 180° ahead, as far as `sight`, and not through walls, barriers or floors. Smoke
//! shortens it.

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
/// People look for smoke along this many rays, less one, and every so many metres of each.
const SMOKE_RAYS: (u8, f32) = (6, 0.5);

/// One of `count` + 1 directions that span someone's field of view.
fn ray(person: &Pedestrian, index: u8, count: u8) -> Vec2 {
    unit_at(PI * (f32::from(index) / f32::from(count) - 0.5)).rotate(person.heading.normalize_or(Vec2::Y))
}

/// How much of their `sight` smoke leaves someone in one direction, and the fires whose smoke they see there.
fn through_smoke(
    person: &Pedestrian,
    direction: Vec2,
    environment: &Environment,
    sight: f32,
) -> (f32, BarrierSet) {
    let (graph, smoke, piece) = (environment.graph(), &environment.smoke, SMOKE_RAYS.1);
    if smoke.fires == 0 {
        return (sight, 0);
    }
    let (mut node, mut metres, mut left, mut fires) = (person.node, 0.0, sight, 0);
    loop {
        fires |= smoke.fire_at(node);
        let (kept, point) = (smoke.sight_kept(node), person.place + direction * (metres + piece));
        let (next, is_open) = graph.trace(node, point);
        if left * kept < piece || !is_open || environment.barriers.cut(person.height, person.place, point) {
            return (metres + left * kept, fires);
        }
        (node, metres, left) = (next, metres + piece, left - piece / kept);
    }
}

/// The fires whose smoke someone sees or breathes, if there is one that they do not know of.
pub(crate) fn notice_fires(
    person: &Pedestrian,
    environment: &Environment,
    settings: &Settings,
) -> BarrierSet {
    if environment.smoke.fires & !person.known == 0 {
        return 0;
    }
    let seen = |index| through_smoke(person, ray(person, index, SMOKE_RAYS.0), environment, settings.sight).1;
    (0..=SMOKE_RAYS.0).fold(0, |fires, index| fires | seen(index))
}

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
            && offset.length()
                <= through_smoke(person, offset.normalize_or_zero(), environment, settings.sight).0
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
    let graph = environment.graph();
    let end = |index: u8| {
        let direction = ray(person, index, RAYS);
        let (sight, _) = through_smoke(person, direction, environment, settings.sight);
        let (last, is_open) = graph.trace(person.node, person.place + direction * sight);
        let mut reach = if is_open { sight } else { graph.position(last).distance(person.place) };
        while reach > 0.0
            && environment.barriers.cut(person.height, person.place, person.place + direction * reach)
        {
            reach -= 0.1;
        }
        (person.place + direction * reach).extend(graph.height(last)).xzy()
    };
    [person.point()].into_iter().chain((0..=RAYS).map(end)).collect()
}
