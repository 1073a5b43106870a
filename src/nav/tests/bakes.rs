//! The bake, on scenes whose answer can be told by eye.

use super::*;
use crate::nav::bake::Flaw;

const SPACINGS: [f32; 4] = [0.1, 0.25, 0.5, 0.9];

fn connects(model: &Model, options: BakeOptions, from: [f64; 3], to: [f64; 3]) -> bool {
    match navigator(model, options).find(from, to) {
        Err(NoWay::Start | NoWay::Goal) => panic!("an end has no node, with {options:?}"),
        way => way.is_ok(),
    }
}

fn flaw_at(baked: &Baked, point: Vec3) -> Option<f32> {
    baked.flaws.iter().find(|span| Vec3::from_slice(&span[..]).distance(point) < 0.2).map(|span| span[3])
}

#[test]
fn one_path_goes_under_a_bridge_and_another_over_it() {
    let navigator = navigator(&bridge(&[]), BODY);
    let under = navigator.find([15.1, 0.0, 1.1], [15.1, 0.0, 11.1]).unwrap();
    assert!(
        (under.length - 10.0).abs() < 0.01 && under.waypoints.iter().all(|point| point[1] == 0.0),
        "{under:?}"
    );

    // From the ground to the deck straight above it: out to the foot of a ramp, and back up it.
    let over = navigator.find([15.1, 0.0, 6.1], [15.1, 3.0, 6.1]).unwrap();
    assert!((24.0..29.0).contains(&over.length), "{over:?}");
    let across = navigator.find([6.1, 1.5, 6.1], [24.1, 1.5, 6.1]).unwrap();
    let by_geometry = 10.0 + 8.0 * (1.0 + 0.375 * 0.375f64).sqrt();
    assert!(
        (across.length - by_geometry).abs() < 0.05 && across.waypoints.iter().any(|point| point[1] == 3.0)
    );
}

#[test]
fn a_point_picks_its_own_floor_even_where_only_another_has_a_node() {
    // A wide, low roof on the deck leaves no headroom there, while the ground under it is free.
    let graph = baked(&bridge(&[(Rect::new(12.0, 3.0, 18.0, 9.0), 4.0, 4.1)]), BODY).graph;
    let height = |x, y| graph.locate(Vec3::new(x, y, 6.0), 1.0).map(|node| graph.height(node));
    assert_eq!([height(11.0, 0.1), height(11.0, 1.4), height(11.0, 2.9)], [Some(0.0), Some(0.0), Some(3.0)]);
    assert_eq!([height(15.0, 0.0), height(15.0, 3.0)], [Some(0.0), None]);
}

#[test]
fn a_low_ceiling_stops_a_body_that_is_taller() {
    for (spacing, ceiling) in SPACINGS.into_iter().flat_map(|spacing| [(spacing, 1.79), (spacing, 1.81)]) {
        // A thin beam is between two columns of the coarser grids.
        for width in [0.05, 2.0] {
            let scene = model(&[ground(9.0, 4.0), (Rect::new(4.48, 0.0, 4.48 + width, 4.0), ceiling, 5.0)]);
            let passes = connects(&scene, BakeOptions { spacing, ..BODY }, [1.0, 0.0, 2.0], [8.0, 0.0, 2.0]);
            assert_eq!(passes, ceiling > 1.8, "{spacing} {width}");
        }
    }
}

#[test]
fn a_wall_thinner_than_the_spacing_breaks_the_links_wherever_it_stands() {
    for (spacing, shift) in
        SPACINGS.into_iter().flat_map(|spacing| (0..10).map(move |shift| (spacing, shift)))
    {
        let (mut scene, x) = (model(&[ground(8.0, 4.0)]), 3.0 + 0.09 * shift as f32);
        // It has no thickness at all, and every other one is askew.
        let far = x + 1.7 * (shift % 2) as f32;
        scene.face(
            &[[x, 0.0, 0.0], [far, 0.0, 4.0], [far, 2.0, 4.0], [x, 2.0, 0.0]].map(Vec3::from),
            Finish::Plaster,
        );
        assert!(
            !connects(&scene, BakeOptions { spacing, ..BODY }, [1.0, 0.0, 2.0], [7.0, 0.0, 2.0]),
            "{spacing} {x}"
        );
    }
}

#[test]
fn a_step_just_too_high_is_not_taken() {
    for spacing in SPACINGS {
        for (step, expected) in [(0.29, true), (0.3, true), (0.31, false)] {
            let scene = model(&[ground(8.0, 4.0), (Rect::new(4.03, 0.0, 8.0, 4.0), 0.0, step)]);
            let options = BakeOptions { spacing, ..BODY };
            assert_eq!(
                connects(&scene, options, [1.0, 0.0, 2.0], [7.0, 0.3, 2.0]),
                expected,
                "{spacing} {step}"
            );
            assert_eq!(
                connects(&scene, options, [7.0, 0.3, 2.0], [1.0, 0.0, 2.0]),
                expected,
                "{spacing} {step}"
            );
        }
    }
}

#[test]
fn stairs_are_climbed_though_a_link_spans_two_steps() {
    let steps = (0..15)
        .map(|i| i as f32)
        .map(|i| (Rect::new(2.0 + 0.28 * i, 0.0, 9.0, 2.0), 0.18 * i, 0.18 * (i + 1.0)));
    let scene = model(&steps.chain([ground(9.0, 2.0)]).collect::<Vec<_>>());
    for spacing in [0.1, 0.25, 0.5] {
        assert!(
            connects(&scene, BakeOptions { spacing, ..BODY }, [1.0, 0.0, 1.0], [8.0, 2.7, 1.0]),
            "{spacing}"
        );
    }
}

#[test]
fn a_wall_upstairs_does_not_block_the_floor_below() {
    let navigator = navigator(&bridge(&[(Rect::new(14.9, 4.0, 15.1, 8.0), 3.0, 5.5)]), BODY);
    let way = |y| navigator.find([12.1, y, 6.1], [18.1, y, 6.1]).unwrap().length;
    assert!((way(0.0) - 6.0).abs() < 0.01 && way(3.0) > 30.0, "{} and {}", way(0.0), way(3.0));
}

#[test]
fn a_stray_triangle_far_below_changes_nothing_above() {
    let (plain, mut strayed) = (bridge(&[]), bridge(&[]));
    strayed.face(
        &[[3.0, -2000.0, 3.0], [3.0, -2000.0, 5.0], [5.0, -2000.0, 3.0]].map(Vec3::from),
        Finish::Plaster,
    );
    let [before, after] = [&plain, &strayed].map(|model| navigator(model, BODY));
    let way = |navigator: &Navigator| navigator.find([1.0, 0.0, 1.0], [15.0, 3.0, 6.0]).unwrap();
    assert_eq!((way(&after), after.regions()), (way(&before), before.regions() + 1));
    assert_eq!((after.terrain.heights, &after.terrain.storeys[..]), ([-0.2, 3.0], &[0.0, 3.0][..]));
}

#[test]
fn the_slope_setting_decides_on_a_ramp_even_with_no_step_height() {
    let mut scene = model(&[ground(3.0, 3.0), (Rect::new(7.0, 0.0, 10.0, 3.0), 2.8, 3.0)]);
    add_ramp(&mut scene, Rect::new(3.0, 0.0, 7.0, 3.0), [0.0, 3.0]);
    // A rise of 3 in 4 is 36.9°.
    let options = |slope| BakeOptions { slope, step_height: 0.0, ..BODY };
    assert!(connects(&scene, options(37.0), [1.0, 0.0, 1.5], [9.0, 3.0, 1.5]));
    assert!(!connects(&scene, options(36.0), [1.0, 0.0, 1.5], [9.0, 3.0, 1.5]));
}

#[test]
fn by_default_a_half_metre_gate_is_passed_wherever_it_stands_and_a_narrower_gap_is_not() {
    for (shift, gap) in (0..10).flat_map(|shift| [(shift, 0.5), (shift, 0.34)]) {
        let z = 1.5 + 0.013 * shift as f32;
        let scene = model(&[
            ground(6.0, 4.0),
            (Rect::new(2.5, 0.0, 3.5, z), 0.0, 2.0),
            (Rect::new(2.5, z + gap, 3.5, 4.0), 0.0, 2.0),
        ]);
        assert_eq!(
            connects(&scene, BakeOptions { spacing: 0.0, ..BODY }, [1.0, 0.0, 2.0], [5.0, 0.0, 2.0]),
            gap == 0.5
        );
    }
}

#[test]
fn each_spot_that_is_turned_down_has_its_reason() {
    let mut scene = model(&[
        ground(12.0, 4.0),
        (Rect::new(1.0, 1.0, 3.0, 3.0), 1.0, 1.1),
        (Rect::new(5.0, 0.0, 5.2, 4.0), 0.0, 2.0),
    ]);
    add_ramp(&mut scene, Rect::new(9.0, 1.0, 11.0, 3.0), [2.0, 6.0]);
    let baked = baked(&scene, BakeOptions { spacing: 0.1, ..BODY });
    for (point, flaw) in [
        ([2.0, 0.0, 2.0], Some(Flaw::NoHeadroom)),
        ([4.8, 0.0, 2.0], Some(Flaw::NoRoom)),
        ([5.1, 2.0, 2.0], Some(Flaw::NoSupport)),
        ([7.0, 0.0, 0.0], Some(Flaw::NoSupport)),
        ([10.0, 4.0, 2.0], Some(Flaw::TooSteep)),
        ([7.0, 0.0, 2.0], None),
    ] {
        assert_eq!(flaw_at(&baked, point.into()), flaw.map(|flaw| f32::from(flaw as u8)), "{point:?}");
    }
}

#[test]
fn ceilings_and_the_insides_of_solids_are_no_floors_but_a_floor_drawn_back_to_front_is() {
    let regions = |model: &Model| baked(model, BODY).graph.region_sizes().len();
    let thick_ground = (Rect::new(0.0, 0.0, 9.0, 9.0), -5.0, 0.0);
    assert_eq!(regions(&model(&[thick_ground, (Rect::new(3.0, 3.0, 6.0, 6.0), 0.0, 4.0)])), 2);
    let mut flipped = Model::default();
    flipped.face(
        &[[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [0.0, 0.0, 4.0]].map(Vec3::from),
        Finish::Plaster,
    );
    assert_eq!(regions(&flipped), 1);
}

#[test]
fn a_bake_that_a_worker_delivers_is_the_same() {
    let order = |bakes: &BakeCache| bakes.bake(7, "test", BODY, false, || bridge(&[]));
    let [page, worker] = [(); 2].map(|()| BakeCache::deferring());
    assert_eq!(
        [order(&page).status.clone(), order(&worker).status.clone()],
        [Status::Waiting(7), Status::Waiting(7)]
    );
    let mut shares = Vec::new();
    let words = worker.work(&mut |share| shares.push(share)).unwrap();
    assert!(shares.len() > 20 && shares.is_sorted() && shares.last() == Some(&1.0));
    assert!(!page.deliver(8, Ok(&words)) && page.deliver(7, Ok(&words)));
    let (delivered, direct) = (order(&page), order(&BakeCache::default()));
    assert!(
        delivered.graph == direct.graph
            && delivered.flaws == direct.flaws
            && delivered.status == Status::Ready
    );
}
