//! Look-ahead: people probe their route, to slow down in time for stairs, turns and narrows.

use crate::crowd::levels::Level;
use crate::crowd::pedestrians::Pedestrian;
use crate::crowd::settings::Settings;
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
const NARROW_SPEED_LOSS: f32 = 0.15;
/// The next nodes of someone's route.
pub(crate) fn probes(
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
pub(crate) fn look_ahead(
    person: &mut Pedestrian,
    level: &Level,
    field: &FlowField,
    free: f32,
    settings: &Settings,
) {
    let graph = level.graph();
    (person.speed_limit, person.narrowness) = (free, 0.0);
    // On a flat floor with no wall in reach of the probes, they have nothing to find.
    if level.terrain.model.is_none() && graph.clearance(person.node) >= PROBE_GAP * settings.probes as f32 {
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
            [(greater(steepness, NARROW_SPEED_LOSS * narrowness), ahead), (sharpness, turn_begins)]
        {
            if loss > 0.0 {
                let allowed = free * (1.0 - loss);
                person.speed_limit =
                    person.speed_limit.min((allowed * allowed + 2.0 * BRAKING * distance).sqrt());
            }
        }
        if ahead < 1.0 {
            person.narrowness = greater(person.narrowness, narrowness);
        }
        (last, place, ahead, chords) = (next, place + offset, ahead + run, [chords[1], chord]);
    }
}
