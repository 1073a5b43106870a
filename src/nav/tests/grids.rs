//! Searches and fields against brute force and closed forms.

use crate::files::FileError;
use crate::nav::*;
use crate::space::Budget;
use crate::testing::seeded;
use glam::{IVec2, Vec2, Vec3};
use proptest::prelude::*;

fn map(rows: &[String]) -> Result<GridMap, FileError> {
    let text =
        format!("type octile\nheight {}\nwidth {}\nmap\n{}", rows.len(), rows[0].len(), rows.join("\n"));
    GridMap::read("test.map", text.as_bytes())
}

/// Relaxes every move until nothing changes, straight from the letters.
fn brute_force(rows: &[String], from: [i32; 2]) -> Vec<Vec<f64>> {
    let open =
        |x: i32, y: i32| rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'.');
    let mut cost = vec![vec![f64::INFINITY; rows[0].len()]; rows.len()];
    if open(from[0], from[1]) {
        cost[from[1] as usize][from[0] as usize] = 0.0;
    }
    loop {
        let before = cost.clone();
        for (x, y) in (0..rows.len() as i32).flat_map(|y| (0..rows[0].len() as i32).map(move |x| (x, y))) {
            for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
                if open(x, y) && open(x + dx, y + dy) && open(x + dx, y) && open(x, y + dy) {
                    let through =
                        cost[(y + dy) as usize][(x + dx) as usize] + f64::from(dx * dx + dy * dy).sqrt();
                    cost[y as usize][x as usize] = cost[y as usize][x as usize].min(through);
                }
            }
        }
        if cost == before {
            return cost;
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn jump_point_search_equals_brute_force(
        rows in prop::collection::vec("(\\.|\\.|\\.|@){12}", 9),
        from in [0..12u32, 0..9u32],
    ) {
        let mut router = GridRouter::new(&map(&rows).unwrap());
        for (y, row) in (0..).zip(brute_force(&rows, from.map(|c| c as i32))) {
            for (x, expected) in (0..).zip(row) {
                let Some(path) = router.find(from, [x, y]) else {
                    prop_assert!(expected.is_infinite());
                    continue;
                };
                let points: Vec<_> = path.waypoints.iter().map(|&cell| glam::UVec2::from(cell).as_dvec2()).collect();
                let walked: f64 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
                prop_assert!((path.length - expected).abs() < 1e-6 && (walked - expected).abs() < 1e-6);
                prop_assert_eq!((path.waypoints[0], *path.waypoints.last().unwrap()), (from, [x, y]));
            }
        }
    }
}

#[test]
fn a_run_too_long_for_the_jump_table_is_still_followed() {
    let mut router = GridRouter::new(&map(&[".".repeat(70_000)]).unwrap());
    assert_eq!(router.find([69_999, 0], [0, 0]).unwrap().waypoints, [[69_999, 0], [0, 0]]);
}

#[test]
fn water_is_crossed_but_not_entered_from_ground() {
    let mut router = GridRouter::new(&map(&[".SGWW".into()]).unwrap());
    assert_eq!(router.find([0, 0], [2, 0]).unwrap().length, 2.0);
    assert_eq!(router.find([3, 0], [4, 0]).unwrap().length, 1.0);
    assert_eq!(router.find([2, 0], [3, 0]), None);
}

#[test]
fn in_the_open_a_field_is_the_straight_line_distance_and_points_at_the_goal() {
    let plan = FloorPlan { size: Vec2::splat(20.0), ..FloorPlan::default() };
    let graph = plan.bake(&plan.walls(), 0.18, 0.1);
    let goal = graph.floors(IVec2::splat(100)).start;
    let (mut field, mut front) = (FlowField::default(), Front::new(&graph));
    front.begin(&mut field, &graph, &[goal]);
    while !front.march(&mut field, &graph, &[], &mut 100, &mut Budget::new(10_000)) {}
    for node in graph.nodes() {
        let offset = graph.position(goal) - graph.position(node);
        if (5.0..9.0).contains(&offset.length()) {
            assert!((field.distance(node) / offset.length() - 1.0).abs() < 0.03);
            assert!(field.direction(&graph, node).dot(offset.normalize()) > 0.995);
        }
    }
}

#[test]
fn a_wall_thinner_than_the_spacing_parts_the_graph() {
    let plan = FloorPlan {
        size: Vec2::splat(4.0),
        solids: vec![Rect::new(2.01, 0.0, 2.02, 4.0).corners()],
        ..FloorPlan::default()
    };
    let graph = plan.bake(&plan.walls(), 0.18, 0.1);
    let node = |x| graph.locate(Vec3::new(x, 0.0, 2.0), 0.1).unwrap();
    assert!(graph.connected(node(0.5), node(1.5)));
    assert!(!graph.connected(node(1.5), node(2.5)));
}
