//! A triangle, with what the bake asks of it.

use super::options::SEAM;
use crate::nav::raster::{NOTHING, Raster, widen};
use crate::nav::walls::nearest_on;
use crate::space::{at_least, at_most};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wide::f32x4;

/// Anything that rises more than this over its run is upright.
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
        let [low, high] = [a.y, b.y, c.y].into_iter().fold(NOTHING, widen);
        Self { corners, normal, rise, low, high }
    }

    /// Seen from above.
    pub fn outline(&self) -> [Vec2; 3] {
        self.corners.map(Vec3::xz)
    }

    /// Whether it is too steep to be met by a probe from above.
    pub fn is_upright(&self) -> bool {
        self.rise > UPRIGHT
    }

    fn gradient(&self) -> Vec2 {
        self.normal.xz() / -self.normal.y
    }

    /// Visits each column whose centre is over or under this, give or take `overhang`, with the height there.
    #[inline(always)]
    pub fn cover(&self, raster: Raster, overhang: f32, mut visit: impl FnMut(u32, f32)) {
        if self.is_upright() {
            return;
        }
        let (first, gradient) = (self.corners[0], self.gradient());
        raster.visit_near(&self.outline(), overhang, |column, centre| {
            visit(column, (first.y + gradient.dot(centre - first.xz())).clamp(self.low, self.high));
        });
    }

    pub fn plane(&self, overhang: f32) -> Plane {
        let corners = self.outline();
        let edge = |i: usize| {
            let inwards =
                (corners[(i + 1) % 3] - corners[i]).perp().normalize_or_zero() * -self.normal.y.signum();
            (inwards, inwards.dot(corners[i] - corners[0]) - overhang)
        };
        // Edges that are moved outwards meet far beyond a sharp corner, so cut that off.
        let span = |axis: usize| {
            let [low, high] =
                corners.map(|corner| (corner - corners[0])[axis]).into_iter().fold(NOTHING, widen);
            [(low + high) / 2.0, (high - low) / 2.0 + overhang]
        };
        Plane {
            limits: (overhang > SEAM).then(|| [span(0), span(1)]),
            first: self.corners[0],
            gradient: self.gradient(),
            edges: [edge(0), edge(1), edge(2)],
            heights: [self.low, self.high],
        }
    }

    /// The part between two heights, seen from above.
    pub fn slice(&self, low: f32, high: f32) -> Slice {
        let mut slice = Slice { corners: [Vec2::ZERO; 9], count: 0, spans: [NOTHING; 2] };
        if low >= self.high || high <= self.low || low >= high {
            return slice;
        }
        let mut add = |corner: Vec2| {
            slice.corners[slice.count] = corner;
            slice.count += 1;
            slice.spans = [0, 1].map(|axis| widen(slice.spans[axis], corner[axis]));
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

/// A triangle that is not upright, ready for four probes at a time.
pub(super) struct Plane {
    first: Vec3,
    gradient: Vec2,
    /// Each edge's inward direction, and how far along that it lies from the first corner.
    edges: [(Vec2, f32); 3],
    heights: [f32; 2],
    /// The middle and half the width of the box round it, along x and z.
    limits: Option<[[f32; 2]; 2]>,
}

impl Plane {
    /// Which of the probes round a point meet it, and at what heights.
    #[inline(always)]
    pub fn probe(&self, centre: Vec2, [x, z]: [f32x4; 2]) -> (f32x4, f32x4) {
        let (x, z) = (x + (centre.x - self.first.x), z + (centre.y - self.first.z));
        let inside =
            |(inwards, start): (Vec2, f32)| (x * inwards.x + z * inwards.y).simd_ge(f32x4::splat(start));
        let height = x * self.gradient.x + z * self.gradient.y + self.first.y;
        let height = at_most(at_least(height, f32x4::splat(self.heights[0])), f32x4::splat(self.heights[1]));
        let within =
            |along: f32x4, [middle, half]: [f32; 2]| (along - middle).abs().simd_le(f32x4::splat(half));
        let meets = inside(self.edges[0]) & inside(self.edges[1]) & inside(self.edges[2]);
        (self.limits.map_or(meets, |[across, down]| meets & within(x, across) & within(z, down)), height)
    }
}

/// A convex shape seen from above, which may be as thin as a line.
pub(super) struct Slice {
    corners: [Vec2; 9],
    count: usize,
    /// Its least and greatest x, and z.
    spans: [[f32; 2]; 2],
}

impl Slice {
    pub fn corners(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (0..self.count).map(|i| [self.corners[if i == 0 { self.count } else { i } - 1], self.corners[i]])
    }

    /// Whether the box round it meets another box.
    pub fn overlaps(&self, min: Vec2, max: Vec2) -> bool {
        (0..2).all(|axis| self.spans[axis][0] <= max[axis] && self.spans[axis][1] >= min[axis])
    }

    /// Whether its outline comes within `reach` of a point.
    pub fn touches(&self, point: Vec2, reach: f32) -> bool {
        self.overlaps(point - reach, point + reach)
            && self.edges().any(|edge| nearest_on(edge, point).distance_squared(point) < reach * reach)
    }

    /// Whether it bars the way between two points that are themselves clear of it, the lesser first.
    pub fn bars(&self, way: [Vec2; 2], reach: f32) -> bool {
        let parts =
            |[a, b]: [Vec2; 2], [p, q]: [Vec2; 2]| (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a) < 0.0;
        self.overlaps(way[0] - reach, way[1] + reach)
            && self.edges().any(|edge| {
                nearest_on(way, edge[0]).distance_squared(edge[0]) < reach * reach
                    || parts(way, edge) && parts(edge, way)
            })
    }
}
