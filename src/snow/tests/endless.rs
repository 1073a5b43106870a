//! Snow without end: the box that wraps, the loop in time, and the ground.

use super::*;

/// The flakes in each of `slabs` equal slabs across an axis, over the number in an even share.
fn density(snow: &Snow, axis: usize, slabs: usize) -> Vec<f64> {
    let mut shares = vec![0.0; slabs];
    for place in snow.flakes.position.axis(axis) {
        shares[(place / snow.extent.size()[axis] * slabs as f32) as usize] +=
            slabs as f64 / snow.flakes.len() as f64;
    }
    shares
}

#[track_caller]
fn assert_even(snow: &Snow, slack: f64) {
    let worst =
        (0..3).flat_map(|axis| density(snow, axis, 16)).map(|share| (share - 1.0).abs()).fold(0.0, f64::max);
    assert_within("the most uneven slab", worst, 0.0, slack);
}

#[test]
fn density_stays_even_across_the_edges_of_the_box() {
    let mut gale = snow(&preset("blizzard", "count=100000&storm=varying"));
    run(&mut gale, 120);
    assert_even(&gale, 0.05);

    // Eddies fling flakes into wisps, which pass through the edges as through any other slab.
    let mut blizzard = snow(&preset("blizzard", "count=30000"));
    let mut at_edges = || {
        run(&mut blizzard, 3);
        [0, 1, 2].map(|axis| density(&blizzard, axis, 64)).map(|slabs| [slabs[0], slabs[63]])
    };
    let samples: Vec<[[f64; 2]; 3]> = (0..200).map(|_| at_edges()).collect();
    let densities = [0, 1, 2, 3, 4, 5].map(|edge| mean(samples.iter().map(|all| all.as_flattened()[edge])));
    densities.iter().for_each(|&density| assert_within("density at an edge", density, 1.0, 0.03));
    report("density at the box's six faces in a blizzard, over 10 s", &[1.0], &densities, 3);
}

#[test]
fn the_box_grows_with_the_wind_and_stays_evenly_filled() {
    let mut snow = snow("count=100000");
    for (pairs, size) in [
        ("wind_x=-11", [36.0, 12.0, 12.0]),
        ("wind_x=5&wind_z=30", [24.0, 12.0, 96.0]),
        ("noise=0.3", [12.0; 3]),
    ] {
        snow.configure(&Setup::new(
            &INFO,
            &values(&INFO, &format!("count=100000&{pairs}")),
            &Layout::default(),
            1,
        ));
        run(&mut snow, 2);
        assert_eq!((snow.extent.size().to_array(), snow.stage().size), (size, size));
        assert_even(&snow, 0.05);
    }
}

#[test]
fn the_ground_counts_each_flake_where_it_lands() {
    let mut one = snow("count=1&noise=0");
    let start = one.flakes.position.get(0);
    run(&mut one, (start.y / 1.0379 * 60.0) as u64 + 2);
    let patch = (start.z / 12.0 * 128.0) as usize * 128 + (start.x / 12.0 * 128.0) as usize;
    assert_eq!((one.ground.landed[patch], metric(&one, "landed")), (1, 1.0));

    let mut many = snow("count=20001");
    run(&mut many, 360);
    assert_near("landed", metric(&many, "landed"), 20_001.0 * 6.0 * 1.0379 / 12.0, 0.03);
}

const LOOPS: [&str; 3] = [
    "storm=vortices&wind_x=4.3&flutter=filtered&drag=random&orientation=edge-on",
    "storm=varying&gust_frequency=0.1&gust_damping=0.1&wind_down=-3",
    "gravity=0.1&size_spread=1.25&orientation=tumbling",
];

#[test]
fn every_lap_of_a_loop_repeats_the_first_bit_for_bit() {
    for pairs in LOOPS {
        let mut snow = snow(&format!("count=300&looping=on&loop_time=4&box_size=3&{pairs}"));
        let mut lap = || (0..240).map(|_| (hash(&snow), run(&mut snow, 1)).0).collect::<Vec<_>>();
        let first = lap();
        assert!(first == lap() && first[0] != first[120], "{pairs}");
    }
}

#[test]
fn a_loop_too_large_to_spin_up_repeats_from_its_second_lap() {
    let mut snow = snow("count=8&looping=on&loop_time=40&storm=vortices");
    let mut lap = || (hash(&snow), run(&mut snow, 2400)).0;
    let [first, second, third] = [lap(), lap(), lap()];
    assert!(first != second && second == third);
}

#[test]
fn the_last_frame_of_a_loop_runs_into_its_first() {
    for pairs in LOOPS {
        let mut snow = snow(&format!("count=2000&looping=on&loop_time=4&box_size=3&{pairs}"));
        let mut usual = 0.0_f32;
        for _ in 0..239 {
            let before = air_at(&snow, Vec3::ONE);
            run(&mut snow, 1);
            usual = usual.max(air_at(&snow, Vec3::ONE).distance(before));
        }
        let last = snow.clone();
        run(&mut snow, 1);
        assert!(air_at(&snow, Vec3::ONE).distance(air_at(&last, Vec3::ONE)) <= usual, "{pairs}");
        // What showed goes on in the other half of the slots, and nothing else shows on either side.
        assert!(
            last.flakes.shown[1000..].iter().chain(&snow.flakes.shown[..1000]).all(|&shown| shown < 0.05)
        );
        for (before, after) in (0..1000).zip(1000..) {
            let (size, velocity) = (snow.extent.size(), snow.flakes.velocity.get(after));
            let jump = snow.flakes.position.get(after) - last.flakes.position.get(before) - velocity / 60.0;
            assert!((jump - (jump / size).round() * size).length() < 1e-4);
            assert!(snow.flakes.normal.get(after).distance(last.flakes.normal.get(before)) < 0.2);
            assert_eq!(snow.params.size[after], snow.params.size[before]);
            let most_fading = 0.05 + velocity.y.abs() / 60.0 / (0.02 * size.y);
            assert!((snow.flakes.shown[after] - last.flakes.shown[before]).abs() <= most_fading);
        }
    }
}

#[test]
fn the_number_of_visible_flakes_varies_by_under_three_percent() {
    // A spread of 1.25 in ln D is one of 20% in the speeds.
    let mut ranges = Vec::new();
    for pairs in
        ["noise=0.7", "size_spread=1.25&box_size=4&loop_time=6", "storm=vortices&box_size=3&loop_time=4"]
    {
        let mut snow = snow(&preset("endless-loop", pairs));
        let lap = snow.settings.lap().unwrap();
        let mut sample = || (run(&mut snow, 4), metric(&snow, "visible")).1;
        let visible: Vec<f64> = (0..=lap / 4).map(|_| sample()).collect();
        let range =
            visible.iter().fold(0.0, |a, &b| b.max(a)) - visible.iter().fold(f64::MAX, |a, &b| b.min(a));
        assert_within(pairs, range / mean(visible.iter().copied()), 0.0, 0.03);
        ranges.push(100.0 * range / mean(visible.iter().copied()));
        assert_near("visible", mean(visible), 18_000.0, 0.04);
    }
    report(
        "range of the visible count over a lap, in %: the preset, a 20% spread of speeds, vortices",
        &[0.0],
        &ranges,
        1,
    );
}

#[test]
fn a_sequence_enters_at_a_constant_rate_then_holds_then_leaves() {
    let mut snow = snow("count=40000&looping=on&loop_time=8&box_size=4");
    let crossing = 4.0 / 1.0379;
    for second in 1..8 {
        run(&mut snow, 60);
        let probes::LapReport { seconds: time, new, old } = snow.lap().unwrap();
        let entered = (f64::from(second) / crossing).min(1.0);
        assert_near("time", time, second.into(), 1e-6);
        assert_within("entered", new, entered, 0.03);
        assert_within("left", old, 1.0 - entered, 0.03);
    }
}
