//! Looking ahead: people probe their route to ease down in time, and see barriers.

use super::barriers::{Memory, STANDOFF};
use super::floor::Floor;
use super::ground::Ground;
use super::people::Person;
use super::settings::Settings;
use crate::nav::{FlowField, Graph, Node};
use glam::Vec2;

/// Metres between probes.
const PROBE_GAP: f32 = 0.5;
/// How hard people brake for what they see coming, in m/s².
const BRAKING: f32 = 0.6;
/// Speed starts to fall at the first grade, and is that on stairs from the second on.
const GRADES: [f32; 2] = [0.04, 0.3];
/// A way is narrow from the first clearance down, and wholly so at the second, in metres.
const NARROWS: [f32; 2] = [0.3, 0.22];
/// The share of their speed that people lose in a narrow.
const NARROW_EASING: f32 = 0.15;
/// The share of their time gap that they give up there, as people close up at a gate.
pub(super) const CLOSING_UP: f32 = 0.3;
/// A barrier that is this near is felt, whichever way one faces.
const TOUCH: f32 = STANDOFF + 0.3;

/// The next nodes of someone's route.
pub(super) fn probes(
    graph: &Graph,
    field: &FlowField,
    node: Node,
    settings: &Settings,
) -> impl Iterator<Item = Node> {
    field.way(graph, node, PROBE_GAP).take(settings.probes)
}

/// `f32::max` is a library call in wasm.
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn ramp(value: f32, [from, to]: [f32; 2]) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Sets the speed from which someone can still ease down to what each stretch ahead allows.
pub(super) fn probe_ahead(
    person: &mut Person,
    floor: &Floor,
    field: &FlowField,
    free: f32,
    settings: &Settings,
) {
    let graph = floor.graph();
    (person.limit, person.squeeze) = (free, 0.0);
    // On a flat floor with no wall in reach of the probes, they have nothing to find.
    if floor.terrain.model.is_none() && graph.clearance(person.node) >= PROBE_GAP * settings.probes as f32 {
        return;
    }
    let (mut last, mut place, mut ahead) = (person.node, graph.position(person.node), 0.0);
    let mut chords = [Vec2::ZERO; 2];
    for next in probes(graph, field, person.node, settings) {
        let offset = graph.position(next) - place;
        let (run, chord) = (offset.length(), offset.normalize_or_zero());
        let grade = (graph.height(next) - graph.height(last)) / greater(run, PROBE_GAP);
        let on_stairs = if grade > 0.0 { settings.stairs_up } else { settings.stairs_down } / settings.speed;
        let steepness = ramp(grade.abs(), GRADES) * (1.0 - on_stairs);
        let narrowness = ramp(graph.clearance(next), NARROWS);
        if ahead == 0.0 {
            chords = [chord; 2];
        }
        // Turns of up to 45° are only the grid's own, and cost nothing.
        let sharpness = 0.35 * ramp(chord.dot(chords[0]), [0.7, 0.0]);
        let turn_begins = greater(ahead - 2.0 * PROBE_GAP, 0.0);
        for (loss, distance) in
            [(greater(steepness, NARROW_EASING * narrowness), ahead), (sharpness, turn_begins)]
        {
            if loss > 0.0 {
                let allowed = free * (1.0 - loss);
                person.limit = person.limit.min((allowed * allowed + 2.0 * BRAKING * distance).sqrt());
            }
        }
        if ahead < 1.0 {
            person.squeeze = greater(person.squeeze, narrowness);
        }
        (last, place, ahead, chords) = (next, place + offset, ahead + run, [chords[1], chord]);
    }
}

/// The barriers that someone sees or feels for the first time.
pub(super) fn notice(person: &Person, ground: &Ground, field: &FlowField, settings: &Settings) -> Memory {
    let graph = ground.graph();
    let sees = |point: Vec2| {
        let offset = point - person.place;
        let short_of_it = point - offset.normalize_or_zero() * STANDOFF;
        offset.length() <= settings.sight
            && offset.dot(person.heading) > 0.0
            && ground.is_in_view(person.node, person.place, short_of_it)
    };
    let mut noticed = 0;
    for (span, bit) in ground.barriers.on_floor(graph.height(person.node)) {
        let nearest = span.nearest(person.place);
        let distance = nearest.distance(person.place);
        if (person.known | noticed) & bit != 0 || distance > settings.sight.max(TOUCH) {
            continue;
        }
        let probed =
            probes(graph, field, person.node, settings).map(|node| span.nearest(graph.position(node)));
        let is_felt = distance <= TOUCH;
        if is_felt || [nearest, span.ends[0].midpoint(span.ends[1])].into_iter().chain(probed).any(sees) {
            noticed |= bit;
        }
    }
    noticed
}
