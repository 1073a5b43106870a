//! Any mix of in-range values and marks gives finite numbers, in the step and in all that looks at it.

use super::*;

/// Each row at its least, at its most, in between, or at its default.
fn extreme_values() -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec((0..5u8, 0.0..1.0), Settings::TABLE.len()).prop_map(|picks| {
        let value = |(row, (pick, share)): (&crate::Param, (u8, f64))| match pick {
            _ if row.name == "count" => 1.0 + (share * share * 60.0f64).floor(),
            0 => row.min,
            1 => row.max,
            2 => (row.min + (row.max - row.min) * share).round().clamp(row.min, row.max),
            _ => row.default,
        };
        Settings::TABLE.iter().zip(picks).map(value).collect()
    })
}

fn wild_marks() -> impl Strategy<Value = String> {
    let number = prop::sample::select(&[0.0, 1.0, 1.5, 20.0, 40.0, -3.0, 1e5, -1e5][..]);
    prop::collection::vec((0..INFO.marks.len(), prop::collection::vec(number, 7)), 0..5).prop_map(|marks| {
        let line = |(id, (kind, numbers)): (usize, (usize, Vec<f32>))| {
            let numbers: String =
                numbers[..INFO.marks[kind].numbers].iter().map(|number| format!(" {number}")).collect();
            format!("place {id} {}{numbers}\n", INFO.marks[kind].name)
        };
        marks.into_iter().enumerate().map(line).collect()
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn extreme_settings_stay_finite_and_inside(first in extreme_values(), second in extreme_values(), marks in [wild_marks(), wild_marks()]) {
        let mut flock = Flock::new(&Setup::new(&INFO, &first, &layout(&marks[0]), 1));
        run_steps(&mut flock, 0..8);
        let live = |(row, (&first, &second)): (&crate::Param, (&f64, &f64))| if row.applies == crate::Applies::Restart { first } else { second };
        let changed: Vec<f64> = Settings::TABLE.iter().zip(first.iter().zip(&second)).map(live).collect();
        flock.configure(&Setup::new(&INFO, &changed, &layout(&marks[1]), 1));
        run_steps(&mut flock, 8..16);

        let (boids, size) = (&flock.state.boids, flock.state.settings.world().size);
        for slot in 0..boids.len() {
            let (place, speed) = (boids.position.get(slot), boids.velocity.get(slot).length());
            prop_assert!(place.cmpge(Vec3::ZERO).all() && place.cmple(size).all() && speed > 0.0 && speed < 601.0, "{place}, {speed}");
        }
        let names: Vec<&str> = INFO.metrics.iter().map(|metric| metric.name).collect();
        prop_assert!(flock.measure(&names, &mut Budget::unlimited()).into_iter().flatten().all(f64::is_finite));
        let budget = &mut unlimited();
        let shown = format!(
            "{:?} {:?}",
            (flock.mind(0, budget), flock.centre(), flock.predators(), flock.survey(), flock.field(), flock.hierarchy()),
            (flock.group_numbers(budget), flock.crowding(budget), flock.roles(true, budget), flock.hulls(budget), flock.sight_lines(budget), flock.voices(budget)),
        );
        prop_assert!(!shown.contains("NaN") && !shown.contains("inf"), "{shown}");
    }
}

#[test]
fn a_very_large_flock_starts_with_even_headings() {
    for (dimensions, share) in [("2d", 1.0 / 2.0), ("3d", 1.0 / 3.0)] {
        let boids = flock_with(&format!("count=100001&dimensions={dimensions}"), "", 1).state.boids;
        let mean = |term: fn(Vec3) -> Vec3| {
            (0..boids.len()).map(|slot| term(boids.heading(slot))).sum::<Vec3>() / boids.len() as f32
        };
        assert!(mean(|heading| heading).length() < 0.01);
        assert!((mean(|heading| heading * heading).truncate() - share).length() < 0.01);
    }
}
