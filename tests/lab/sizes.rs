//! Fluctuations, and sweeps of the size at a fixed density.

use crate::common::open;
use crate::table::measured;
use std::f64::consts::PI;

#[test]
fn fluctuations_have_their_closed_forms_in_disorder_and_in_order() {
    // With noise all round the circle, each step's headings are independent and uniform.
    let table = measured(
        "lab_vary=count:25:100:2:density;eta:0:6.2832:2&lab_measure=polarity.sd,polarity.susceptibility,polarity.binder&\
         lab_steps=3000&lab_warmup=10&lab_seeds=3&preset=vicsek&seed=1&count=25&width=5&height=5&start_order=1",
    );
    for count in [25.0, 100.0] {
        let [ordered, random] =
            [0.0, (2e4 * PI).round() / 1e4].map(|eta| table.only("count", count).only("eta", eta));
        // The polarity then has nearly Rayleigh's distribution, with ⟨m²⟩ = 1/N and ⟨m⁴⟩ = (2N − 1)/N³.
        let susceptibility = 1.0 - PI / 4.0;
        for (name, expected, at_rest) in [
            ("polarity.sd", f64::sqrt(susceptibility / count), 0.0),
            ("polarity.susceptibility", susceptibility, 0.0),
            ("polarity.binder", (1.0 + 1.0 / count) / 3.0, 2.0 / 3.0),
        ] {
            let found = [random.mean(name), ordered.mean(name)];
            assert!((found[0] / expected - 1.0).abs() < 0.12, "{name} of {count}: {found:?}");
            assert!((found[1] - at_rest).abs() < 1e-4, "{name} of {count}: {found:?}");
        }
    }
}

#[test]
fn the_world_grows_with_the_count_and_each_row_is_what_its_run_gives() {
    for (dimensions, widths) in [("2d", [10.0, 80.0]), ("3d", [10.0, 40.0])] {
        let link = format!("seed=1&count=4&width=10&height=20&depth=5&dimensions={dimensions}");
        let table = measured(&format!(
            "lab_vary=count:4:256:2:density&lab_measure=area.sd&lab_seeds=1&lab_steps=40&{link}"
        ));
        assert_eq!(table.numbers("width"), widths);
        let width = widths[1];
        let mut run =
            open(&format!("{link}&count=256&width={width}&height={}&depth={}", 2.0 * width, width / 2.0));
        let [a, b] = [30, 10].map(|steps| {
            run.step(steps);
            run.measure(&["area"])[0].unwrap()
        });
        assert!((table.numbers("area.sd")[1] / ((a - b).abs() / 2.0) - 1.0).abs() < 1e-9);
    }
}
