//! Convex hulls, in the plane and in space.

use super::Budget;
use super::solid_hull::solid_hull;
use glam::{Vec2, Vec3};

#[derive(Debug, Default)]
pub(crate) struct Hull {
    /// Area in the plane, and volume in space.
    pub content: f64,
    /// The indices of each edge's two ends.
    pub edges: Vec<[usize; 2]>,
}

impl Hull {
    /// Empty where the points enclose nothing. `None` if the budget runs out.
    pub fn of(points: &[Vec3], dimensions: usize, budget: &mut Budget) -> Option<Self> {
        match dimensions {
            _ if points.len() <= dimensions => Some(Self::default()),
            2 => Some(flat_hull(points)),
            _ => solid_hull(points, budget).map(|(content, edges)| Self { content, edges }),
        }
    }
}

/// Twice the signed area of a triangle; positive when it turns left.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b.as_dvec2() - a.as_dvec2()).perp_dot(c.as_dvec2() - a.as_dvec2())
}

/// Andrew's monotone chain.
fn flat_hull(all: &[Vec3]) -> Hull {
    let inner = inner_box(all);
    let is_outer = |(point, _): &(Vec2, usize)| !(point.cmpgt(inner[0]) & point.cmplt(inner[1])).all();
    let mut points: Vec<(Vec2, usize)> =
        all.iter().map(|point| point.truncate()).zip(0..).filter(is_outer).collect();
    points.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)).then(a.1.cmp(&b.1)));
    let mut corners: Vec<(Vec2, usize)> = Vec::new();
    for _ in 0..2 {
        let floor = corners.len();
        for &point in &points {
            while corners.len() >= floor + 2
                && turn(corners[corners.len() - 2].0, corners[corners.len() - 1].0, point.0) <= 0.0
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    Hull {
        content: corners.windows(2).fold(0.0, |sum, edge| sum + turn(corners[0].0, edge[0].0, edge[1].0))
            / 2.0,
        edges: (0..corners.len()).map(|i| [corners[i].1, corners[(i + 1) % corners.len()].1]).collect(),
    }
}

/// A box that has a point beyond each of its corners, so that nothing inside it is on the hull. It
/// holds most of a large group, and saves sorting them.
fn inner_box(points: &[Vec3]) -> [Vec2; 2] {
    let [mut low_left, mut low_right, mut top_right, mut top_left] = [points[0]; 4];
    for &point in points {
        let (sum, difference) = (point.x + point.y, point.x - point.y);
        if sum < low_left.x + low_left.y {
            low_left = point;
        }
        if sum > top_right.x + top_right.y {
            top_right = point;
        }
        if difference > low_right.x - low_right.y {
            low_right = point;
        }
        if difference < top_left.x - top_left.y {
            top_left = point;
        }
    }
    [
        Vec2::new(low_left.x.max(top_left.x), low_left.y.max(low_right.y)),
        Vec2::new(low_right.x.min(top_right.x), top_left.y.min(top_right.y)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use glam::IVec3;
    use proptest::prelude::*;

    fn content(points: &[IVec3], dimensions: usize) -> f64 {
        let points: Vec<Vec3> = points.iter().map(|point| point.as_vec3()).collect();
        Hull::of(&points, dimensions, &mut Budget::unlimited()).unwrap().content
    }

    /// Six times the volume, from every triangle that has all the points behind it. `None` where four
    /// points share a face, which would be counted twice.
    fn brute_force(points: &[IVec3]) -> Option<i64> {
        let points: Vec<_> = points.iter().map(|point| point.as_i64vec3()).collect();
        let mut sum = 0;
        for (i, &a) in points.iter().enumerate() {
            for (&b, &c) in points[i + 1..]
                .iter()
                .flat_map(|b| points[i + 1..].iter().map(move |c| (b, c)))
                .filter(|(b, c)| b != c)
            {
                let heights = points.iter().map(|&point| (b - a).cross(c - a).dot(point - a));
                if heights.clone().all(|height| height <= 0) {
                    (heights.filter(|&height| height == 0).count() == 3).then_some(())?;
                    sum += a.dot(b.cross(c));
                }
            }
        }
        Some(sum)
    }

    #[test]
    fn a_lattice_full_of_ties_has_the_content_of_its_box() {
        let lattice: Vec<IVec3> = (0..2 * 210).map(|i| IVec3::new(i % 5, i / 5 % 6, i / 30 % 7)).collect();
        assert!((content(&lattice, 3) - 4.0 * 5.0 * 6.0).abs() < 1e-3);
        assert_eq!(content(&lattice[..30], 2), 4.0 * 5.0);
        for flat in [&lattice[..30], &lattice[..5], &[IVec3::ONE; 9]] {
            assert_eq!(content(flat, 3), 0.0);
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn volume_equals_brute_force(given in prop::collection::vec([0..999, 0..999, 0..999], 4..40)) {
            let points: Vec<IVec3> = given.into_iter().map(IVec3::from).collect();
            let Some(sixfold) = brute_force(&points) else { return Err(TestCaseError::reject("a tie")) };
            prop_assert!((content(&points, 3) - sixfold as f64 / 6.0).abs() < 2e4);
        }

        #[test]
        fn area_is_the_volume_of_a_prism_over_its_height(given in prop::collection::vec([0..40, 0..40], 3..200)) {
            let layer = |z| given.iter().map(move |&[x, y]| IVec3::new(x, y, z));
            let prism: Vec<IVec3> = layer(0).chain(layer(40)).collect();
            prop_assert!((content(&prism[..given.len()], 2) - content(&prism, 3) / 40.0).abs() < 0.05);
        }
    }
}
