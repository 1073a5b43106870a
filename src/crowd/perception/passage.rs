//! Where someone is between the walls, and whether those leave room to walk abreast.

use crate::crowd::constants::RADIUS;
use crate::nav::{Graph, Node};
use glam::Vec2;

/// A way is a single lane if its middle is no farther from a wall than the first, and not at all from the second on.
const LANE: [f32; 2] = [0.38, 0.45];
/// Someone is beside a wall whose node is no farther from it than this, in metres.
const BESIDE_WALL: f32 = 0.36;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passage {
    /// `n`: the direction away from the nearest wall. It is zero beside a wall and far from any, and shrinks
    /// to that half way between two.
    pub from_wall: Vec2,
    /// The same direction for those beside a wall, and zero for all others.
    pub off_wall: Vec2,
    /// 1 where people can only walk in single file, and 0 where two fit abreast.
    pub confinement: f32,
}

impl Passage {
    pub fn at(graph: &Graph, node: Node) -> Self {
        let own = graph.clearance(node);
        let beside = |direction| graph.neighbour(node, direction).map_or(own, |next| graph.clearance(next));
        let slope = Vec2::new(beside(0) - beside(1), beside(2) - beside(3)) / (2.0 * graph.spacing());
        // On a coarse graph, the outermost nodes are farther out.
        let is_beside_wall = own <= BESIDE_WALL || own <= RADIUS + graph.spacing();
        let mut middle = node;
        for _ in (0..3).filter(|_| own < LANE[1]) {
            let around = graph.neighbours(middle).chain([middle]);
            middle = around.max_by_key(|&next| graph.clearance(next).to_bits()).unwrap_or(middle);
        }
        Self {
            from_wall: if is_beside_wall { Vec2::ZERO } else { slope.clamp_length_max(1.0) },
            off_wall: if is_beside_wall { slope.normalize_or_zero() } else { Vec2::ZERO },
            confinement: ((LANE[1] - graph.clearance(middle)) / (LANE[1] - LANE[0])).clamp(0.0, 1.0),
        }
    }
}
