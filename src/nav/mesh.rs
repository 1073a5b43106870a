//! Triangles as a file gives them.

use super::disjoint_sets::DisjointSets;
use crate::space::mix;
use glam::DVec3;

#[derive(Debug, Default)]
pub(crate) struct Mesh {
    pub points: Vec<DVec3>,
    /// Anticlockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Empty, or for each triangle a bit for y and one for z: whether, with that axis up, it is a
    /// floor that was drawn facing down.
    pub upside_down: Vec<u8>,
}

impl Mesh {
    /// A hash of the shape, whatever way the file was written.
    pub fn id(&self) -> u64 {
        let numbers =
            self.triangles.iter().flatten().flat_map(|&index| self.points[index as usize].to_array());
        numbers.fold(1, |id, number| mix(id ^ (number + 0.0).to_bits()))
    }

    /// A double-sided face has no back, so its winding may be either way. Where it faces down, it is
    /// the underside of something only if its sheet also faces up somewhere, as a solid or a room does.
    pub fn find_upside_down(&mut self, double_sided: &[bool]) {
        if !double_sided.contains(&true) {
            return;
        }
        let mut sheets = self.sheets(double_sided);
        let facing = |triangle: &[u32; 3], sign: f64| {
            let [a, b, c] = triangle.map(|index| self.points[index as usize]);
            let normal = sign * (b - a).cross(c - a).normalize_or_zero();
            u8::from(normal.y > 0.01) | u8::from(normal.z > 0.01) << 1
        };
        let mut faces_up = vec![0; self.triangles.len()];
        for (index, triangle) in (0..).zip(&self.triangles) {
            faces_up[sheets.root(index) as usize] |= facing(triangle, 1.0);
        }
        let marks = (0..).zip(&self.triangles).map(|(index, triangle)| match double_sided[index as usize] {
            true => facing(triangle, -1.0) & !faces_up[sheets.root(index) as usize],
            false => 0,
        });
        self.upside_down = marks.collect();
    }

    /// Joins double-sided triangles that run along an edge in opposite directions, and so are wound alike.
    fn sheets(&self, double_sided: &[bool]) -> DisjointSets {
        // Exporters split vertices at every crease, so an edge is known by where its ends are.
        let place = |index: u32| {
            let numbers = self.points[index as usize].to_array();
            numbers.iter().fold(1, |hash, number| mix(hash ^ (number + 0.0).to_bits()))
        };
        let mut edges = Vec::new();
        for (index, triangle) in
            (0u32..).zip(&self.triangles).filter(|(index, _)| double_sided[*index as usize])
        {
            let [a, b, c] = triangle.map(place);
            edges.extend([(a, b), (b, c), (c, a)].map(|(p, q)| (mix(p.min(q)) ^ p.max(q), p < q, index)));
        }
        edges.sort_unstable();
        let mut sheets = DisjointSets::new(self.triangles.len());
        for edge in edges.chunk_by(|a, b| a.0 == b.0).filter(|edge| edge[0].1 != edge[edge.len() - 1].1) {
            for &(_, _, triangle) in edge {
                sheets.join(edge[0].2, triangle);
            }
        }
        sheets
    }
}
