//! What the models and behaviours say that they use is what they do use.

use super::*;

fn hash_after_steps(values: &[f64], layout: &Layout) -> String {
    let (mut flock, mut hash) = (Flock::new(&Setup::new(&INFO, values, layout, 1)), StateHash::default());
    run_steps(&mut flock, 0..10);
    flock.hash(&mut hash);
    hash.finish()
}

#[test]
fn a_parameter_that_is_not_in_use_changes_nothing() {
    for preset in INFO.presets {
        let (values, layout) = (values(&INFO, &format!("{}&count=20", preset.values)), layout(preset.layout));
        let (usage, expected) =
            ((INFO.usage)(&Setup::new(&INFO, &values, &layout, 1)), hash_after_steps(&values, &layout));
        for (row, param) in INFO.params.iter().enumerate().filter(|own| !usage.params.contains(&own.1.name)) {
            let mut changed = values.clone();
            changed[row] = if values[row] == param.max { param.min } else { param.max };
            assert_eq!(hash_after_steps(&changed, &layout), expected, "{} in {}", param.name, preset.name);
        }
    }
}

#[test]
fn every_parameter_and_metric_is_in_use_in_some_preset_and_totals_have_values_just_then() {
    let mut unused: Vec<&str> = INFO.params.iter().map(|param| param.name).collect();
    unused.extend(INFO.metrics.iter().map(|metric| metric.name));
    for preset in INFO.presets {
        let (values, layout) = (values(&INFO, &format!("{}&count=20", preset.values)), layout(preset.layout));
        let setup = &Setup::new(&INFO, &values, &layout, 1);
        let (usage, flock) = ((INFO.usage)(setup), Flock::new(setup));
        unused.retain(|name| !usage.params.contains(name) && !usage.metrics.contains(name));
        for name in INFO.metrics.iter().filter(|metric| metric.is_total).map(|metric| metric.name) {
            let has_value = flock.measure(&[name], &mut unlimited())[0].is_some();
            assert_eq!(has_value, usage.metrics.contains(&name), "{name} in {}", preset.name);
        }
    }
    // Tracks need the user's own file, so no preset plays any.
    assert_eq!(unused, ["track_scale", "frame_rate"]);
}
