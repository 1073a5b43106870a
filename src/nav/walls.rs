//! Wall segments, filed by place so that the nearest is quick to find.

use super::raster::Raster;
use glam::{UVec2, Vec2};

const BUCKET: f32 = 0.5;
/// Walls farther away than this are not looked for, in metres.
pub(super) const RANGE: f32 = 0.45;

#[derive(Debug)]
pub(crate) struct Walls {
    size: UVec2,
    buckets: Vec<Vec<[Vec2; 2]>>,
}

pub(crate) fn nearest_on([a, b]: [Vec2; 2], point: Vec2) -> Vec2 {
    a + (b - a) * ((point - a).dot(b - a) / (a.distance_squared(b) + 1e-12)).clamp(0.0, 1.0)
}

impl Walls {
    pub fn new(extent: Vec2, segments: impl Iterator<Item = [Vec2; 2]>) -> Self {
        let size = (extent / BUCKET).as_uvec2() + 1;
        let mut walls = Self { size, buckets: vec![Vec::new(); size.element_product() as usize] };
        let raster = Raster { size: size.as_ivec2(), spacing: BUCKET };
        for [a, b] in segments {
            let near = |bucket, _| walls.buckets[bucket as usize].push([a, b]);
            raster.visit_near(&[a, b], RANGE + BUCKET / 2.0, near);
        }
        walls
    }

    fn bucket(&self, point: Vec2) -> UVec2 {
        (point / BUCKET).as_uvec2().min(self.size - 1)
    }

    fn nearest(&self, point: Vec2) -> Option<Vec2> {
        let bucket = self.bucket(point);
        let segments = self.buckets[(bucket.y * self.size.x + bucket.x) as usize].iter();
        segments
            .map(|&segment| nearest_on(segment, point))
            .min_by_key(|on| on.distance_squared(point).to_bits())
    }

    /// The distance to the nearest wall, up to the range looked at.
    pub fn clearance(&self, point: Vec2) -> f32 {
        self.nearest(point).map_or(RANGE, |wall| wall.distance(point).min(RANGE))
    }

    /// Where a body of `radius` ends up that tries to move from `from` to `to`, less than its radius away.
    pub fn slide(&self, from: Vec2, mut to: Vec2, radius: f32) -> Vec2 {
        for _ in 0..3 {
            match self.nearest(to).filter(|wall| wall.distance(to) < radius * 0.999) {
                Some(wall) => to = wall + (to - wall).normalize_or_zero() * radius,
                None => break,
            }
        }
        // A wedge can push a body back and forth. Two places that are both this clear of every wall,
        // and this close together, are on the same side of all of them.
        let clear = radius * 0.9;
        if self.clearance(to) >= clear && from.distance(to) < 2.0 * clear { to } else { from }
    }
}
