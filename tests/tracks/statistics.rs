//! The correlation function and the map of neighbours, against closed forms and brute force.

use super::common::{open, scratch, seeded};
use super::{output, play, rows};
use flurry::{FlockStatistic, Run};
use glam::DVec3;
use proptest::prelude::*;
use std::f64::consts::TAU;

/// One moment of animals with these places and velocities, with y up.
fn moment(animals: impl Iterator<Item = (DVec3, DVec3)>) -> Run {
    let row = |(id, (at, going)): (usize, (DVec3, DVec3))| {
        format!("0,{id},boid,{},{},{},{},{},{}\n", at.x, at.y, at.z, going.x, going.y, going.z)
    };
    play(
        &animals
            .enumerate()
            .map(row)
            .fold("time,id,species,x,y,z,vx,vy,vz\n".into(), |all: String, row| all + &row),
        "edges=walls",
    )
}

fn table(mut statistic: FlockStatistic, run: &Run) -> Vec<Vec<f64>> {
    statistic.add(run);
    rows(&statistic.csv())
}

#[test]
fn a_wave_along_a_line_has_a_cosine_for_its_correlation() {
    // The larger flock is measured by a sample of its pairs.
    for count in [400, 4400] {
        let run = moment((0..count).map(|index| {
            let x = 100.0 * f64::from(index) / f64::from(count);
            let (sin, cos) = libm::sincos(TAU * x / 50.0);
            (DVec3::new(x, 0.0, 0.0), DVec3::new(10.0 + cos, sin, 0.0))
        }));
        let curve = table(FlockStatistic::correlation(), &run);
        assert_eq!(curve.len(), 50);
        assert!(curve.iter().all(|row| (row[2] - libm::cos(TAU * row[0] / 50.0)).abs() < 0.01), "{curve:?}");
        assert!((run.measure(&["correlation_length"])[0].unwrap() - 12.5).abs() < 0.05);
    }
}

#[test]
fn one_close_pair_that_disagrees_does_not_end_the_correlation_length() {
    // Two halves of a line that swerve apart. The correlation falls to zero at a third of the span.
    let line = (0..=40).map(|x| (f64::from(x), f64::from(20 - x).signum()));
    let length = |more: &[(f64, f64)]| {
        let animals = line.clone().chain(more.iter().copied());
        let run = moment(animals.map(|(x, swerve)| (DVec3::X * x, DVec3::new(10.0, swerve, 0.0))));
        run.measure(&["correlation_length"])[0].unwrap()
    };
    for measured in [length(&[]), length(&[(20.1, -1.0)])] {
        assert!((measured - 40.0 / 3.0).abs() < 1.0, "{measured}");
    }
}

#[test]
fn equal_velocities_have_no_correlation_length() {
    let run = moment((0..9).map(|index| (DVec3::X * f64::from(index), DVec3::new(0.1, 0.7, 0.0))));
    assert_eq!(run.measure(&["correlation_length", "span"]), [None, Some(8.0)]);
    assert!(table(FlockStatistic::correlation(), &run).is_empty());
}

#[test]
fn the_map_turns_with_each_animal() {
    // Pairs far apart, each on a heading of its own. One has the other ahead and to its right, at 0.8 and 0.6.
    for up in [DVec3::Z, DVec3::Y] {
        let run = moment((0..20).flat_map(|pair| {
            let (sin, cos) = libm::sincos(f64::from(pair));
            let ahead = DVec3::X * cos + up.cross(DVec3::X) * sin;
            let place = DVec3::splat(50.0) + DVec3::X * 20.0 * f64::from(pair);
            let other = place + 3.0 * (0.8 * ahead + 0.6 * ahead.cross(up));
            [(place, ahead), (other, ahead.cross(up))]
        }));
        let mut cells = table(FlockStatistic::neighbour_map(), &run);
        cells.retain(|cell| cell[2] > 0.0);
        assert_eq!(cells, [[0.64, 0.8, 0.5], [0.8, -0.64, 0.5]]);
    }
}

#[test]
fn the_commands_pool_the_rows_and_agree_on_a_flock_and_its_tracks() {
    let [tracks, curve, map] = &["pooled.csv", "curve.csv", "map.csv"].map(|name| scratch(name, ""));
    let (link, flags) = ("seed=1&count=50", ["--correlation", curve, "--neighbour-map", map]);
    let saved = || [curve, map].map(|path| rows(&std::fs::read_to_string(path).unwrap()));
    output(
        &[&["run", link, "--steps", "200", "--every", "20", "--trajectories", tracks], &flags[..]].concat(),
    );
    let ran = saved();
    assert_eq!(ran[0].iter().map(|row| row[3]).sum::<f64>(), 11.0 * 50.0 * 49.0 / 2.0);
    output(&[&["measure", tracks], &flags[..]].concat());
    let (ran, again) = (ran.concat().concat(), saved().concat().concat());
    assert!(ran.len() == again.len() && ran.iter().zip(again).all(|(a, b)| (a - b).abs() < 1e-5));
}

#[test]
fn a_flock_across_a_wrapping_edge_keeps_its_span() {
    let mut run =
        open("seed=1&count=20&start_spread=0.1&start_order=1&noise=0&separation=0&alignment=0&cohesion=0");
    let at_first = run.measure(&["span"])[0].unwrap();
    run.step(200);
    assert!((run.measure(&["span"])[0].unwrap() - at_first).abs() < 1e-3);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn lengths_are_as_by_brute_force_in_any_unit(
        animals in prop::collection::vec([[0.0..1.0f64, 0.0..1.0, 0.0..1.0], [-1.0..1.0, -1.0..1.0, -1.0..1.0]], 3..60),
        unit in prop::sample::select(&[1e-3, 1.0, 2000.0, 1e6][..]),
        is_flat: bool,
    ) {
        let scale = DVec3::new(unit, unit, if is_flat { 0.0 } else { unit });
        let animals: Vec<_> = animals.iter().map(|own| own.map(|own| DVec3::from(own) * scale).into()).collect();
        let run = moment(animals.iter().copied());
        let others = |own: DVec3| animals.iter().map(move |other: &(DVec3, DVec3)| own.distance(other.0)).filter(|&far| far > 0.0);
        let span = animals.iter().flat_map(|own| others(own.0)).fold(0.0, f64::max);
        let nearest = animals.iter().map(|own| others(own.0).fold(f64::MAX, f64::min)).sum::<f64>() / animals.len() as f64;
        for (measured, expected) in run.measure(&["span", "nearest_neighbour"]).into_iter().zip([span, nearest]) {
            prop_assert!((measured.unwrap() / expected - 1.0).abs() < 1e-4, "{measured:?}, not {expected}");
        }
        // The fluctuations sum to zero, so the pairs' products sum to minus half of their squares.
        let sum: f64 = table(FlockStatistic::correlation(), &run).iter().map(|row| row[2] * row[3]).sum();
        prop_assert!((sum + animals.len() as f64 / 2.0).abs() < 1e-6);
    }
}
