//! Floors as buildings have them: cracked, slatted, on a lawn, or with a face left far away.

use super::*;
use flurry::NoWay;

fn quad(corners: [[f64; 3]; 4]) -> String {
    corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n"
}

/// A level board, 2 m long, from one x to another. The whole scene is turned by an angle.
fn board(from: f64, to: f64, y: f64, angle: f64) -> String {
    quad([[from, y, 0.0], [from, y, 2.0], [to, y, 2.0], [to, y, 0.0]].map(|point| turned(point, angle)))
}

fn turned([x, y, z]: [f64; 3], angle: f64) -> [f64; 3] {
    let (sin, cos) = libm::sincos(angle);
    [x * cos - z * sin, y, x * sin + z * cos]
}

/// The length of the way from x = 1 to x = 9, which ends at a height.
fn across(scene: &str, height: f64, angle: f64, pairs: &str) -> Result<f64, NoWay> {
    let [from, to] = [[1.0, 0.0, 1.0], [9.0, height, 1.0]].map(|point| turned(point, angle));
    Ok(graph(vec![file("a.obj", scene)], pairs).unwrap().find(from, to)?.length)
}

#[test]
fn a_crack_is_crossed_wherever_it_lies_and_a_gap_that_a_foot_would_fall_into_is_not() {
    for (shift, angle) in (0..8).flat_map(|shift| [(shift, 0.0), (shift, 0.6)]) {
        let x = 5.048 + 0.0125 * f64::from(shift);
        let whole = across(&board(0.0, 10.0, 0.0, angle), 0.0, angle, "").unwrap();
        assert!(angle != 0.0 || (whole - 8.0).abs() < 0.001);
        let way =
            |gap| across(&(board(0.0, x, 0.0, angle) + &board(x + gap, 10.0, 0.0, angle)), 0.0, angle, "");
        for gap in [0.004, 0.02, 0.05] {
            assert!(way(gap).is_ok_and(|length| (length - whole).abs() < 0.001), "{x} {angle} {gap}");
        }
        assert_eq!([way(0.13), way(0.3)], [Err(NoWay::Apart); 2], "{x} {angle}");
    }
}

#[test]
fn revision_1_keeps_the_graph_that_it_had() {
    let cracked = board(0.0, 5.048, 0.0, 0.0) + &board(5.052, 10.0, 0.0, 0.0);
    assert_eq!(across(&cracked, 0.0, 0.0, "rev=1"), Err(NoWay::Apart));
}

#[test]
fn planks_and_slats_are_one_floor() {
    for (width, gap) in [(0.143, 0.005), (0.09, 0.02), (0.04, 0.04)] {
        let starts = (0..).map(|index| f64::from(index) * (width + gap)).take_while(|&x| x < 10.0);
        let deck: String = starts.map(|x| board(x, x + width, 0.0, 0.0)).collect();
        for pairs in ["", "spacing=0.25"] {
            assert!((across(&deck, 0.0, 0.0, pairs).unwrap() - 8.0).abs() < 0.001, "{width} {pairs}");
        }
    }
}

#[test]
fn stairs_with_open_treads_are_climbed() {
    for (gap, pairs) in
        [-0.03, 0.0, 0.01, 0.04].into_iter().flat_map(|gap| [(gap, ""), (gap, "spacing=0.25")])
    {
        let tread =
            |index: f64| board(2.0 + 0.28 * index + gap, 2.28 + 0.28 * index, 0.17 * (index + 1.0), 0.0);
        let stairs: String = (0..15).map(f64::from).map(tread).collect();
        let scene = board(0.0, 10.0, 0.0, 0.0) + &stairs + &board(6.2 + gap, 10.0, 2.72, 0.0);
        // 3.5 m on the level, and a flight that is 4.48 m long and 2.72 m high.
        assert!((across(&scene, 2.72, 0.0, pairs).unwrap() - 8.75).abs() < 0.3, "{gap} {pairs}");
    }
}

#[test]
fn a_house_on_a_wide_lawn_keeps_its_door() {
    let wall = |[x0, z0]: [f64; 2], [x1, z1]: [f64; 2]| {
        quad([[x0, 0.0, z0], [x1, 0.0, z1], [x1, 2.5, z1], [x0, 2.5, z0]])
    };
    let lawn = quad([[-100.0, 0.0, -100.0], [-100.0, 0.0, 100.0], [100.0, 0.0, 100.0], [100.0, 0.0, -100.0]]);
    let outline = [[3.62, 8.0], [0.0, 8.0], [0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [4.38, 8.0]];
    let house: String = outline.windows(2).map(|ends| wall(ends[0], ends[1])).collect();
    let navigator = graph(vec![file("a.obj", lawn.clone() + &house)], "").unwrap();
    assert!((navigator.find([4.0, 0.0, 4.0], [4.0, 0.0, 12.0]).unwrap().length - 8.0).abs() < 0.3);
    assert_eq!([navigator.spacing(), graph(vec![file("a.obj", lawn)], "").unwrap().spacing()], [0.3, 0.5]);
}

#[test]
fn a_stray_face_that_stops_the_bake_is_named() {
    let floor = board(0.0, 10.0, 0.0, 0.0);
    for (stray, corner) in [
        ("v 5000 0 5000\nv 5000 0 5001\nv 5002 0 5000\nf -3 -2 -1", "5002 0 5000"),
        ("v -90000 7 -8000\nf 1 2 5", "-90000 7 -8000"),
    ] {
        let error = graph(vec![file("a.obj", floor.clone() + stray)], "").unwrap_err();
        let said = [
            &format!("a stray face, with a corner at {corner} in"),
            "triangles: 1",
            "10.0 m wide, 2.0 m deep",
        ];
        assert!(said.iter().all(|part| error.contains(part)), "{error}");
    }
}
