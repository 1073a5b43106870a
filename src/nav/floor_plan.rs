//! A floor plan of solid polygons, and the walk graph made from it.

use super::graph::Graph;
use super::rect::Rect;
use super::walls::{RANGE, Walls};
use glam::Vec2;

/// Everything from the origin to `size` can be walked, except for the solids.
#[derive(Clone, Debug, Default)]
pub(crate) struct FloorPlan {
    pub size: Vec2,
    pub solids: Vec<Vec<Vec2>>,
    /// Solids too thin for a body to stand inside, which therefore need no filling.
    pub strokes: Vec<Vec<Vec2>>,
}

fn edges(polygon: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..polygon.len()).map(|i| [polygon[i], polygon[(i + 1) % polygon.len()]])
}

fn encloses(polygon: &[Vec2], point: Vec2) -> bool {
    let crosses = |&[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    edges(polygon).filter(crosses).count() % 2 == 1
}

impl FloorPlan {
    pub fn walls(&self) -> Walls {
        let border = Rect { min: Vec2::ZERO, max: self.size }.corners();
        Walls::new(
            self.size,
            self.solids.iter().chain(&self.strokes).chain([&border]).flat_map(|solid| edges(solid)),
        )
    }

    /// Puts a node wherever a body of `radius` fits. So that no wall can stand between two, `spacing`
    /// must be less than a body and the thinnest wall together.
    pub fn bake(&self, walls: &Walls, radius: f32, spacing: f32) -> Graph {
        let size = (self.size / spacing).round().as_uvec2();
        let centre = |x: u32, z: u32| (Vec2::new(x as f32, z as f32) + 0.5) * spacing;
        let places = (0..size.y).flat_map(|z| (0..size.x).map(move |x| centre(x, z)));
        let mut clearance: Vec<u8> =
            places.map(|place| (walls.clearance(place) * 100.0).round() as u8).collect();
        for solid in &self.solids {
            let bound = |pick: fn(Vec2, Vec2) -> Vec2| {
                (solid.iter().copied().fold(solid[0], pick) / spacing).as_uvec2()
            };
            let (min, max) = (bound(Vec2::min), bound(Vec2::max).min(size - 1));
            for (x, z) in (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| (x, z))) {
                if encloses(solid, centre(x, z)) {
                    clearance[(z * size.x + x) as usize] = 0;
                }
            }
        }
        let open: Vec<u8> = clearance.iter().map(|&cm| u8::from(f32::from(cm) > radius * 100.0)).collect();
        let mut graph = Graph::from_cells(size.into(), spacing, &open, radius);
        graph.refine_clearance(&clearance, (RANGE * 100.0).round() as u8);
        graph
    }
}
