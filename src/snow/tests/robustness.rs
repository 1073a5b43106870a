//! No settings break the snow, and no slicing changes it.

use super::*;
use crate::testing::seeded;
use proptest::prelude::*;

fn is_sound(snow: &Snow) -> bool {
    let sound = |index| {
        let at = snow.flakes.position.get(index);
        let inside = at.min_element() >= 0.0 && at.cmplt(snow.extent.size()).all();
        inside && snow.flakes.velocity.get(index).is_finite() && snow.flakes.normal.get(index).is_normalized()
    };
    let plots = (snow.speed_histogram(), snow.fall_from_rest(), snow.lap());
    let probes =
        (snow.box_size(), snow.followed(), snow.trail(), snow.wind_slice(), snow.streamlines(), plots);
    // JSON has no number that is not finite, and writes null in its place. Outside a loop there is no lap.
    let nulls = serde_json::to_string(&probes).unwrap().matches("null").count();
    (0..snow.flakes.len()).all(sound) && nulls == usize::from(!snow.settings.looping)
}

#[test]
fn the_lightest_flake_in_the_strongest_wind_stays_finite() {
    let storm = "count=500&mass=0.01&size_spread=1.5&linear_drag=50&quadratic_drag=50&wind_x=30&wind_z=30&wind_down=30\
                 &storm=vortices&gust_strength=10&start=rest";
    for integrator in ["stable", "euler"] {
        let mut snow = snow(&format!("{storm}&integrator={integrator}"));
        run(&mut snow, 200);
        assert!(is_sound(&snow));
        if integrator == "stable" {
            assert_within("drift", metric(&snow, "drift_speed"), 30.0, 2.0);
        }
    }
}

/// Each number at one end of its range and each choice at any option, in a small scene.
fn extreme_values() -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec(0..12_usize, Settings::TABLE.len()).prop_map(|draws| {
        let value = |(row, draw): (&crate::Param, usize)| match row.name {
            "count" => 13.0,
            "loop_time" => 4.0,
            _ if !row.options.is_empty() => (draw % row.options.len()) as f64,
            _ => [row.min, row.max][draw % 2],
        };
        Settings::TABLE.iter().zip(draws).map(value).collect()
    })
}

/// `values`, with every live one taken from `changes`.
fn changed(values: &[f64], changes: &[f64]) -> Vec<f64> {
    let pick = |(row, param): (usize, &crate::Param)| {
        if param.applies == crate::Applies::Live { changes[row] } else { values[row] }
    };
    Settings::TABLE.iter().enumerate().map(pick).collect()
}

fn stirred() -> Layout {
    Layout::read("place 0 stir 100000 0.5 0.5 100000 -3 0", INFO.marks).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn flakes_stay_finite_and_in_the_box_when_extreme_settings_swap(before in extreme_values(), after in extreme_values()) {
        let mut snow = Snow::new(Settings::read(&before), &Layout::default(), 1);
        prop_assert!(is_sound(&snow));
        run(&mut snow, 20);
        snow.configure(&Setup::new(&INFO, &changed(&before, &after), &stirred(), 1));
        run(&mut snow, 40);
        prop_assert!(is_sound(&snow));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn slicing_and_dropped_steps_leave_no_trace(mut values in extreme_values(), other in extreme_values(), slice in 1..3000_u64) {
        values[0] = 301.0;
        let mut whole = Snow::new(Settings::read(&values), &stirred(), 1);
        let mut sliced = whole.clone();
        run(&mut whole, 250);
        for step in 0..250 {
            if step % 60 == 59 {
                sliced.configure(&Setup::new(&INFO, &changed(&values, &other), &Layout::default(), 1));
                prop_assert!(!sliced.advance(step, &mut Budget::new(1500)));
                sliced.configure(&Setup::new(&INFO, &values, &stirred(), 1));
            }
            while !sliced.advance(step, &mut Budget::new(slice)) {}
        }
        prop_assert_eq!(hash(&sliced), hash(&whole));
    }
}
