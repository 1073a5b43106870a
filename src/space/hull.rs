//! Convex hulls in the plane.

use glam::Vec2;

/// Twice the signed area of a triangle; positive when it turns left.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b.as_dvec2() - a.as_dvec2()).perp_dot(c.as_dvec2() - a.as_dvec2())
}

/// The corners of the convex hull, anticlockwise (Andrew's monotone chain). Spoils `points`.
pub(crate) fn hull_2d(points: &mut Vec<Vec2>) -> Vec<Vec2> {
    if points.len() > 64 {
        drop_inner_points(points);
    }
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Vec2> = Vec::new();
    for _ in 0..2 {
        let floor = hull.len();
        for &point in points.iter() {
            while hull.len() >= floor + 2 && turn(hull[hull.len() - 2], hull[hull.len() - 1], point) <= 0.0 {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// Drops the points inside a box that has an outermost point beyond each of its corners. That is
/// most of a large group, and saves sorting them.
fn drop_inner_points(points: &mut Vec<Vec2>) {
    let [mut low_left, mut low_right, mut top_right, mut top_left] = [points[0]; 4];
    for &point in points.iter() {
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
    let min = Vec2::new(low_left.x.max(top_left.x), low_left.y.max(low_right.y));
    let max = Vec2::new(low_right.x.min(top_right.x), top_left.y.min(top_right.y));
    points.retain(|point| !(point.cmpgt(min) & point.cmplt(max)).all());
}

/// The area inside corners that run anticlockwise.
pub(crate) fn polygon_area(corners: &[Vec2]) -> f64 {
    corners.windows(2).map(|edge| turn(corners[0], edge[0], edge[1])).fold(0.0, |sum, area| sum + area) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_hull_is_made_of_given_points_and_holds_them_all(
            given in prop::collection::vec((0..40u8, 0..40u8), 3..300),
        ) {
            let given: Vec<Vec2> = given.iter().map(|&(x, y)| Vec2::new(x.into(), y.into())).collect();
            let hull = hull_2d(&mut given.clone());
            prop_assert!(hull.len() >= 2);
            for (i, &corner) in hull.iter().enumerate() {
                prop_assert!(given.contains(&corner));
                prop_assert!(given.iter().all(|&point| turn(corner, hull[(i + 1) % hull.len()], point) >= 0.0));
            }
        }
    }
}
