//! A small flock of the preset `starlings`. `node scripts/starlings.js` measures the larger ones.

use super::program_presets::{mean, open, peak, series};
use crate::scene::View;

const FEW: &str = "starlings&count=500";

#[test]
fn starlings_have_the_order_spacing_and_shape_of_real_ones() {
    let names = ["polarity", "nearest_neighbour", "elongation", "anisotropy", "largest_group"];
    let all = series(&format!("{FEW}&my_falcons=0"), 40, names);
    let [polarity, nearest, elongation, anisotropy, _] = all.each_ref().map(|own| mean(&own[10..]));
    assert!(polarity >= 0.93 && anisotropy >= 0.6, "{polarity} {anisotropy}");
    assert!((0.7..=1.5).contains(&nearest) && (3.6..=8.0).contains(&elongation), "{nearest} {elongation}");
    assert!(all[4].iter().all(|&share| share >= 0.9), "{:?}", all[4]);
}

#[test]
fn their_order_comes_from_copying() {
    let [polarity] = series("starlings&count=200&my_falcons=0&my_copying=0", 45, ["polarity"]);
    assert!(polarity[0] > 0.9 && mean(&polarity[10..]) < 0.5 && peak(&polarity[35..]) < 0.5, "{polarity:?}");
}

#[test]
fn a_falcon_sets_off_a_roll_that_is_passed_on_from_bird_to_bird() {
    // The most birds that are on their side at once.
    let rolled = |pairs: &str| {
        let mut run = open(&format!("starlings&count=2000&{pairs}"));
        let counts = (0..40).map(|_| {
            run.step(3);
            let Some(View::Floats(roll)) = run.scene().view("roll") else { panic!("no roll") };
            let Some(View::Floats(x)) = run.scene().view("x") else { panic!("no x") };
            let middle = x[..2000].iter().sum::<f32>() / 2000.0;
            // The falcon strikes the front of the flock, and these are at the back.
            (0..2000).filter(|&slot| roll[slot] > 1.0 && x[slot] < middle - 15.0).count()
        });
        counts.max().unwrap()
    };
    assert!(rolled("my_falcons=1") > 30);
    assert_eq!(rolled("my_falcons=0"), 0);
}
