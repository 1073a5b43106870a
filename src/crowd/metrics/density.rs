//! A kernel estimate of the density, for the heat map.

use crate::crowd::pedestrians::Pedestrians;
use crate::nav::Graph;
use crate::space::Budget;
use std::f32::consts::PI;

/// Each person is spread over a cone of this radius, in metres.
const BLUR: f32 = 1.2;

/// People a square metre, at each node. `None` if it would cost more than the budget.
pub(crate) fn density_map(people: &Pedestrians, graph: &Graph, budget: &mut Budget) -> Option<Vec<f32>> {
    let (mut density, across) = (vec![0.0; graph.len()], (2.0 * BLUR / graph.spacing()) as usize + 1);
    for (_, person) in people.on_floor() {
        budget.spend(8 * across * across);
        if budget.is_spent() {
            return None;
        }
        graph.visit_around(person.point(), BLUR, |node, distance| {
            density[node as usize] += (1.0 - distance / BLUR) * (3.0 / (PI * BLUR * BLUR));
        });
    }
    Some(density)
}
