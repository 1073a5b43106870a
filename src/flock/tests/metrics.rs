//! Each metric, on configurations whose answers are known.

use super::*;
use crate::space::unit_at;
use std::f32::consts::TAU;

#[track_caller]
fn assert_metrics(flock: &Flock, expected: &[(&str, f64)]) {
    for &(name, value) in expected {
        assert!(
            (flock.metric(name) - value).abs() < 2e-4 * value.max(1.0),
            "{name} is {}, not {value}",
            flock.metric(name)
        );
    }
}

/// In the middle of the world, then astride an edge, and astride the corner.
const CENTRES: [Vec3; 3] = [Vec3::splat(20.0), Vec3::new(0.3, 20.0, 20.0), Vec3::new(39.8, 0.1, 0.2)];

#[test]
fn a_mill_is_measured_alike_wherever_it_lies() {
    for centre in CENTRES {
        let spoke = |i| unit_at(i as f32 * TAU / 12.0);
        let ring: Vec<_> =
            (0..12).map(|i| (centre + spoke(i).extend(0.0) * 8.0, spoke(i).perp().extend(0.0))).collect();
        let cos = 3f64.sqrt() / 2.0;
        assert_metrics(
            &arranged("", "", &ring),
            &[
                ("polarity", 0.0),
                ("milling", 1.0),
                ("order", cos),
                ("area", 3.0 * 64.0),
                ("groups", 1.0),
                ("union", 1.0),
                ("safety", 1.0),
                // A cycle of twelve.
                ("connectivity", (2.0 - 2.0 * cos) / 12.0),
                ("nearest_neighbour", 8.0 * (2.0 - 2.0 * cos).sqrt()),
                // The one behind is in the blind angle.
                ("neighbours", 1.0),
            ],
        );
    }
}

#[test]
fn a_cube_in_flight_is_measured_alike_wherever_it_lies() {
    for centre in CENTRES {
        let corner = |i: u32| Vec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }));
        let cube: Vec<_> = (0..8).map(|i| (centre + corner(i), Vec3::new(3.0, 4.0, 0.0))).collect();
        let target = centre + Vec3::X * 15.0;
        let flock = arranged(
            "dimensions=3d&safe_distance=2.1",
            &format!("place 0 target {} {} {}", target.x, target.y, target.z),
            &cube,
        );
        assert_metrics(
            &flock,
            &[
                ("polarity", 1.0),
                ("milling", 0.0),
                ("order", 1.0),
                ("area", 8.0),
                ("safety", 1.0 - 12.0 / 28.0),
                ("connectivity", 1.0),
                ("nearest_neighbour", 2.0),
                ("accuracy", 0.6),
            ],
        );
    }
}

#[test]
fn separate_groups_add_their_areas_and_have_no_connectivity() {
    let triangle = |at: Vec3, heading| {
        [flat(0.0, 0.0), flat(3.0, 0.0), flat(0.0, 2.0)].map(|corner| (at + corner, heading))
    };
    let boids = [
        &triangle(flat(39.0, 39.0), Vec3::X)[..],
        &triangle(flat(20.0, 20.0), Vec3::Y),
        &[(flat(20.0, 8.0), Vec3::X)],
    ]
    .concat();
    let flock = arranged("", "", &boids);
    let nearest = (2.0 * (2.0 + 2.0 + 3.0) + 12.0) / 7.0;
    assert_metrics(
        &flock,
        &[
            ("area", 6.0),
            ("groups", 3.0),
            ("union", 4.0 / 6.0),
            ("connectivity", 0.0),
            ("polarity", 5.0 / 7.0),
            ("nearest_neighbour", nearest),
        ],
    );
    assert_eq!(flock.group_numbers(&mut unlimited()).unwrap(), [0, 0, 0, 3, 3, 3, -1]);
    assert_eq!(flock.crowding(&mut unlimited()).unwrap(), [2, 2, 2, 2, 2, 2, 0]);
    assert_eq!(flock.hulls(&mut unlimited()).unwrap().len(), 6);
}

#[test]
fn a_line_has_the_connectivity_of_a_path() {
    let line: Vec<_> = (0..300).map(|i| (flat(i as f32 * 4.0 - 500.0, 5.0), Vec3::X)).collect();
    let expected = (2.0 - 2.0 * libm::cos(std::f64::consts::PI / 300.0)) / 300.0;
    assert!((arranged("width=2000", "", &line).metric("connectivity") / expected - 1.0).abs() < 1e-4);
}

#[test]
fn a_group_longer_than_the_world_is_laid_out_whole() {
    // Two rails that go one and a half times round, and do not meet themselves.
    let rail = |shift: f32| (0..=30).map(move |i| (flat(i as f32 * 2.0, i as f32 + shift), Vec3::X));
    assert_metrics(
        &arranged("height=100", "", &rail(0.0).chain(rail(2.0)).collect::<Vec<_>>()),
        &[("groups", 1.0), ("area", 120.0)],
    );
}

#[test]
fn a_group_that_closes_round_the_world_is_measured_as_it_lies() {
    let belt: Vec<_> =
        (0..20).map(|i| (flat((i / 2) as f32 * 4.0 + 1.0, [-1.0, 2.0][i % 2]), Vec3::X)).collect();
    assert_metrics(&arranged("", "", &belt), &[("groups", 1.0), ("area", 36.0 * 3.0)]);
}

#[test]
fn a_metric_that_would_cost_too_much_is_left_out() {
    let flock = flock_with("count=20000", "", 1);
    let costly = ["area", "order", "connectivity", "emergent_leaders", "neighbours"];
    assert!(costly.iter().all(|name| flock.measure(&[name], &mut Budget::new(2_000_000)) == [None]));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn groups_equal_a_flood_over_every_pair(
        seed: u64,
        count in 1..200usize,
        side in 4.0..60.0f32,
        radius in 0.5..6.0f32,
        world in prop::sample::select(&["", "edges=walls", "dimensions=3d&depth=9"][..]),
    ) {
        let flock = flock_with(&format!("{world}&count={count}&width={side}&vision_radius={radius}"), "", seed);
        let places: Vec<Vec3> = (0..count).map(|id| flock.boid(id).0).collect();
        let linked = |a: usize, b: usize| flock.state.settings.world().offset(places[a], places[b]).length() <= radius;
        let mut expected = vec![-1; count];
        for first in 0..count {
            let mut open = vec![first];
            while let Some(own) = open.pop() {
                for other in (0..count).filter(|&other| other != own && linked(own, other)) {
                    if expected[other] < 0 {
                        expected[other] = first as i32;
                        open.push(other);
                    }
                }
            }
        }
        prop_assert_eq!(flock.group_numbers(&mut unlimited()).unwrap(), expected);
    }
}
