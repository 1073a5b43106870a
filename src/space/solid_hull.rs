//! The convex hull in space, by Quickhull.
//!
//! Points are first rounded to a fine lattice, on which every test of sides is exact. So no tie,
//! repeat or flat group can mislead it.

use super::Budget;
use glam::{DVec3, Vec3};

/// Lattice steps across the points' widest extent. Triple products then stay exact as `f64`.
const STEPS: f32 = 65_536.0;

struct Face {
    /// Anticlockwise, seen from outside.
    corners: [usize; 3],
    normal: DVec3,
    level: f64,
    /// The points above it that no other face has claimed.
    outside: Vec<usize>,
}

impl Face {
    fn new(points: &[DVec3], corners: [usize; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner]);
        let normal = (b - a).cross(c - a);
        Self { corners, normal, level: normal.dot(a), outside: Vec::new() }
    }

    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.level
    }

    fn edges(&self) -> [[usize; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

fn highest(among: impl Iterator<Item = usize>, height: impl Fn(usize) -> f64) -> (usize, f64) {
    among
        .map(|index| (index, height(index)))
        .fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

/// Leaves out the points inside a box that has a point beyond each of its eight corners.
fn outer_points(all: &[Vec3]) -> Vec<usize> {
    let diagonals =
        [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0), Vec3::new(1.0, -1.0, 1.0), Vec3::new(1.0, 1.0, -1.0)];
    let mut ends = diagonals.map(|diagonal| [(all[0].dot(diagonal), all[0]); 2]);
    for &point in all {
        for ([least, most], diagonal) in ends.iter_mut().zip(diagonals) {
            let along = point.dot(diagonal);
            if along < least.0 {
                *least = (along, point);
            } else if along > most.0 {
                *most = (along, point);
            }
        }
    }
    let (mut low, mut high) = (Vec3::NEG_INFINITY, Vec3::INFINITY);
    for ([least, most], diagonal) in ends.into_iter().zip(diagonals) {
        let forward = diagonal.cmpgt(Vec3::ZERO);
        low = low.max(Vec3::select(forward, least.1, most.1));
        high = high.min(Vec3::select(forward, most.1, least.1));
    }
    (0..all.len()).filter(|&index| !(all[index].cmpgt(low) & all[index].cmplt(high)).all()).collect()
}

/// Four faces round a wide tetrahedron, or `None` if the points lie in one plane.
fn first_faces(points: &[DVec3]) -> Option<Vec<Face>> {
    let farthest =
        |distance: &dyn Fn(DVec3) -> f64| highest(0..points.len(), |index| distance(points[index]));
    let (a, _) = farthest(&|point| point.distance_squared(points[0]));
    let (b, _) = farthest(&|point| point.distance_squared(points[a]));
    let (c, _) = farthest(&|point| (point - points[a]).cross(points[b] - points[a]).length_squared());
    let base = Face::new(points, [a, b, c]);
    let (d, height) = farthest(&|point| base.height(point).abs());
    let (b, c) = if base.height(points[d]) > 0.0 { (c, b) } else { (b, c) };
    (height > 0.0).then(|| {
        [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|corners| Face::new(points, corners)).into()
    })
}

fn claim(faces: &mut [Face], points: &[DVec3], index: usize) {
    if let Some(face) = faces.iter_mut().find(|face| face.height(points[index]) > 0.0) {
        face.outside.push(index);
    }
}

/// Its volume, and its edges.
pub(super) fn solid_hull(all: &[Vec3], budget: &mut Budget) -> Option<(f64, Vec<[usize; 2]>)> {
    let kept = outer_points(all);
    let bound = |pick: fn(Vec3, Vec3) -> Vec3| kept.iter().map(|&index| all[index]).fold(all[0], pick);
    let (low, step) =
        (bound(Vec3::min), ((bound(Vec3::max) - bound(Vec3::min)).max_element() / STEPS).max(1e-12));
    let points: Vec<DVec3> =
        kept.iter().map(|&index| ((all[index] - low) / step + 0.5).floor().as_dvec3()).collect();
    let Some(mut faces) = first_faces(&points) else { return Some(Default::default()) };
    (0..points.len()).for_each(|index| claim(&mut faces, &points, index));

    let (mut rim, mut orphans) = (Vec::new(), Vec::new());
    while let Some(face) = faces.iter().find(|face| !face.outside.is_empty()) {
        let (apex, _) = highest(face.outside.iter().copied(), |index| face.height(points[index]));
        for mut lit in faces.extract_if(.., |face| face.height(points[apex]) > 0.0) {
            orphans.append(&mut lit.outside);
            for [a, b] in lit.edges() {
                // An edge between two lit faces is met both ways round, and is no part of the rim.
                match rim.iter().position(|&edge| edge == [b, a]) {
                    Some(twin) => drop(rim.swap_remove(twin)),
                    None => rim.push([a, b]),
                }
            }
        }
        let first_new = faces.len();
        faces.extend(rim.drain(..).map(|[a, b]| Face::new(&points, [a, b, apex])));
        budget.spend(4 * faces.len() + 15 * orphans.len());
        (!budget.is_spent()).then_some(())?;
        orphans.drain(..).for_each(|index| claim(&mut faces[first_new..], &points, index));
    }
    let step = f64::from(step);
    let edges =
        faces.iter().flat_map(Face::edges).filter(|[a, b]| a < b).map(|edge| edge.map(|end| kept[end]));
    Some((faces.iter().map(|face| face.level).sum::<f64>() / 6.0 * step * step * step, edges.collect()))
}
