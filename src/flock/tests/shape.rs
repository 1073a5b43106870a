//! Elongation, anisotropy and the largest group, on lattices whose answers have closed forms.

#![allow(clippy::disallowed_types, reason = "quaternions only turn the layouts, whose bits do not matter")]

use super::*;
use glam::{EulerRot, Quat};

const SPACE: &str = "dimensions=3d&width=100&height=100&depth=100";

/// `counts` points along each axis, `gaps` apart, about the origin.
fn lattice(counts: [usize; 3], gaps: Vec3) -> Vec<Vec3> {
    let middle = (Vec3::from(counts.map(|count| count as f32)) - 1.0) / 2.0;
    let place = |i: usize| [i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]];
    (0..counts.iter().product()).map(|i| (Vec3::from(place(i).map(|n| n as f32)) - middle) * gaps).collect()
}

/// The standard deviation of so many evenly spaced points.
fn deviation(count: usize, gap: f64) -> f64 {
    gap * (((count * count - 1) as f64) / 12.0).sqrt()
}

fn measured(pairs: &str, places: impl Iterator<Item = Vec3>, heading: Vec3, name: &str) -> Option<f64> {
    let boids = Vec::from_iter(places.map(|place| (place, heading)));
    arranged(pairs, "", &boids).measure(&[name], &mut unlimited())[0]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_box_has_its_elongation_however_it_is_turned_and_wherever_it_lies(
        angles in [0f32..6.3, 0f32..6.3, 0f32..6.3],
        centre in [0f32..100.0, 0f32..100.0, 0f32..100.0],
    ) {
        let (turn, centre) = (Quat::from_euler(EulerRot::XYZ, angles[0], angles[1], angles[2]), Vec3::from(centre));
        // Two strays, which are no part of the largest group.
        let strays = [Vec3::Y * 30.0, Vec3::Y * 31.0];
        let places = lattice([12, 3, 5], Vec3::new(1.5, 1.0, 2.0));
        let places = || places.iter().chain(&strays).map(|&place| centre + turn * place);
        let elongation = measured(SPACE, places(), Vec3::X, "elongation").unwrap();
        prop_assert!((elongation - deviation(12, 1.5) / deviation(3, 1.0)).abs() < 1e-3, "{elongation}");
        prop_assert_eq!(measured(SPACE, places(), Vec3::X, "largest_group"), Some(180.0 / 182.0));

        let centre = centre.with_z(0.0);
        let sheet = lattice([4, 9, 1], Vec3::ONE).into_iter().map(|place| centre + Quat::from_rotation_z(angles[0]) * place);
        let elongation = measured("width=100&height=100", sheet, Vec3::X, "elongation").unwrap();
        prop_assert!((elongation - deviation(9, 1.0) / deviation(4, 1.0)).abs() < 1e-3, "{elongation}");
    }

    /// No nearest neighbour lies along x, so γ is the squared cosine of the heading's angle from it.
    #[test]
    fn anisotropy_is_the_squared_cosine_from_the_emptiest_axis(
        angles in [0f32..6.3, 0f32..6.3, 0f32..6.3],
        yaw in 0f32..6.3,
    ) {
        let turn = Quat::from_euler(EulerRot::XYZ, angles[0], angles[1], angles[2]);
        // Layers across x, whose rows run along y and z in turn.
        let places = lattice([7, 7, 7], Vec3::ONE).into_iter().map(|place| {
            place * if place.x % 2.0 == 0.0 { Vec3::new(1.3, 1.0, 1.2) } else { Vec3::new(1.3, 1.2, 1.0) }
        });
        let heading = Quat::from_rotation_y(yaw) * Vec3::X;
        let gamma = measured(SPACE, places.map(|place| turn * place), turn * heading, "anisotropy").unwrap();
        prop_assert!((gamma - f64::from(heading.x * heading.x)).abs() < 1e-3, "{gamma}");

        let (turn, heading) = (Quat::from_rotation_z(angles[0]), Quat::from_rotation_z(yaw) * Vec3::X);
        let rows = lattice([9, 9, 1], Vec3::new(1.2, 1.0, 0.0)).into_iter().map(|place| turn * place);
        let gamma = measured("", rows, turn * heading, "anisotropy").unwrap();
        prop_assert!((gamma - f64::from(heading.x * heading.x)).abs() < 1e-3, "{gamma}");
    }
}

#[test]
fn a_shape_that_has_no_thickness_or_no_inside_is_not_measured() {
    let measure = |counts, name| {
        measured(SPACE, lattice(counts, Vec3::ONE).into_iter().map(|place| place + 50.0), Vec3::X, name)
    };
    for counts in [[1, 1, 1], [9, 1, 1], [5, 1, 5]] {
        assert_eq!(measure(counts, "elongation"), None, "{counts:?}");
    }
    for counts in [[1, 1, 1], [2, 2, 2], [2, 2, 3]] {
        assert_eq!(measure(counts, "anisotropy"), None, "{counts:?}");
    }
}
