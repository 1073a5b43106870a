//! The one obstacle shape: everything within a radius of a segment. With both ends at one place it
//! is a disc or a ball.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
}

fn nearest_on(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

impl Capsule {
    /// The outward normal nearest to a point, and the distance to the surface; negative inside.
    pub fn surface(&self, point: Vec3) -> (Vec3, f32) {
        let outward = point - nearest_on(self.from, self.to, point);
        let aside = || (self.to - self.from).cross(Vec3::Z).normalize_or(Vec3::X);
        (outward.try_normalize().unwrap_or_else(aside), outward.length() - self.radius)
    }

    /// The least distance from the surface to any point of a segment.
    pub fn gap_to(&self, start: Vec3, end: Vec3) -> f32 {
        let from_ends = [
            (self.from, self.to, start),
            (self.from, self.to, end),
            (start, end, self.from),
            (start, end, self.to),
        ];
        let least = from_ends
            .iter()
            .map(|&(a, b, point)| nearest_on(a, b, point).distance(point))
            .fold(f32::INFINITY, f32::min);
        // Or the closest points lie within both. Nearly parallel lines need the wider floats.
        let [axis, path, apart] =
            [self.to - self.from, end - start, start - self.from].map(|vector| vector.as_dvec3());
        let normal = axis.cross(path);
        let within = |other: glam::DVec3| {
            (0.0..=1.0).contains(&(apart.cross(other).dot(normal) / normal.length_squared()))
        };
        let between = if within(axis) && within(path) {
            (apart.dot(normal).abs() / normal.length()) as f32
        } else {
            least
        };
        least.min(between) - self.radius
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn the_gap_to_a_segment_is_the_least_over_its_points(corners: [[i8; 3]; 4], flat: bool) {
            let [from, to, start, end] = corners.map(|[x, y, z]| Vec3::new(x.into(), y.into(), if flat { 0.0 } else { z.into() }) / 16.0);
            let capsule = Capsule { from, to, radius: 0.5 };
            let sampled = (0..=4000).map(|i| capsule.surface(start.lerp(end, i as f32 / 4000.0)).1).fold(f32::INFINITY, f32::min);
            prop_assert!((capsule.gap_to(start, end) - sampled).abs() < 0.005);
        }
    }
}
