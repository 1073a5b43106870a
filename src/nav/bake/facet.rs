//! A triangle, with what the bake asks of it.

use crate::nav::raster::Raster;
use crate::nav::walls::nearest_on;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A probe this close to an edge meets the triangles on both sides, so no seam leaks.
const SEAM: f32 = 0.001;
/// Anything steeper is upright, and is not met by a probe from above.
const UPRIGHT: f32 = 100.0;

pub(super) struct Facet {
    corners: [Vec3; 3],
    /// Its length is twice the area.
    pub normal: Vec3,
    /// Rise over run.
    pub rise: f32,
    pub low: f32,
    pub high: f32,
}

impl Facet {
    pub fn new(corners: [Vec3; 3]) -> Self {
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a);
        let rise = if normal.y == 0.0 { f32::INFINITY } else { normal.xz().length() / normal.y.abs() };
        Self { corners, normal, rise, low: a.y.min(b.y).min(c.y), high: a.y.max(b.y).max(c.y) }
    }

    /// Seen from above.
    pub fn outline(&self) -> [Vec2; 3] {
        self.corners.map(Vec3::xz)
    }

    /// Visits each column whose probe, `shift` from its centre, meets this, with the height there.
    #[inline]
    pub fn probe(&self, raster: Raster, shift: Vec2, mut visit: impl FnMut(u32, f32)) {
        if self.rise > UPRIGHT {
            return;
        }
        let (outline, gradient) =
            (self.outline().map(|corner| corner - shift), self.normal.xz() / -self.normal.y);
        raster.near(&outline, SEAM).for_each(|column| {
            let climb = if self.rise == 0.0 { 0.0 } else { gradient.dot(raster.centre(column) - outline[0]) };
            visit(column, (self.corners[0].y + climb).clamp(self.low, self.high));
        });
    }

    /// The part between two heights, seen from above.
    pub fn slice(&self, low: f32, high: f32) -> Slice {
        let mut slice = Slice { corners: [Vec2::ZERO; 9], count: 0 };
        if low >= self.high || high <= self.low || low >= high {
            return slice;
        }
        let mut add = |corner: Vec2| {
            slice.corners[slice.count] = corner;
            slice.count += 1;
        };
        let mut a = self.corners[2];
        for b in self.corners {
            for y in if a.y < b.y { [low, high] } else { [high, low] } {
                if (a.y < y) != (b.y < y) {
                    add(a.xz().lerp(b.xz(), (y - a.y) / (b.y - a.y)));
                }
            }
            if (low..high).contains(&b.y) {
                add(b.xz());
            }
            a = b;
        }
        slice
    }
}

/// A convex shape seen from above, which may be as thin as a line.
pub(super) struct Slice {
    corners: [Vec2; 9],
    count: usize,
}

impl Slice {
    pub fn corners(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (0..self.count).map(|i| [self.corners[if i == 0 { self.count } else { i } - 1], self.corners[i]])
    }

    /// Whether its outline comes within `reach` of a point.
    pub fn touches(&self, point: Vec2, reach: f32) -> bool {
        self.edges().any(|edge| nearest_on(edge, point).distance_squared(point) < reach * reach)
    }

    /// Whether it bars the way between two points that are themselves clear of it.
    pub fn bars(&self, way: [Vec2; 2], reach: f32) -> bool {
        let parts =
            |[a, b]: [Vec2; 2], [p, q]: [Vec2; 2]| (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a) < 0.0;
        self.edges().any(|edge| {
            nearest_on(way, edge[0]).distance_squared(edge[0]) < reach * reach
                || parts(way, edge) && parts(edge, way)
        })
    }
}
