//! The manual's examples run, and do what it says of them.

use super::{PLANE, SPACE, Sandbox};
use crate::program::limits::*;
use crate::program::words;
use glam::Vec3;

const TUTORIAL: &str = include_str!("../../../docs/programs.md");
const REFERENCE: &str = include_str!("../../../docs/program-reference.md");

fn examples(page: &str) -> Vec<&str> {
    page.split("```python\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn every_example_steers_in_the_plane_and_in_space() {
    for text in [examples(TUTORIAL), examples(REFERENCE)].concat() {
        for world in [PLANE, SPACE] {
            let start = Sandbox::new(text, world);
            let end = start.clone().after(20);
            let has_turned = |&id: &u32| {
                id < 50 && start.boids.heading(start.slot(id)).dot(end.boids.heading(end.slot(id))) < 0.9
            };
            assert!(end.boids.ids().iter().any(has_turned), "{text}");
        }
    }
}

#[test]
fn the_tutorials_claims_hold() {
    let [_, separation, boids, fear, selection, _] = examples(TUTORIAL)[..] else {
        panic!("an example is new")
    };
    let mean = |text: &str, steps: usize, name: &str| {
        let mut run = Sandbox::new(text, PLANE).after(steps);
        (0..40).map(|_| (run.step_in_slices(u64::MAX), run.population.measure(name).unwrap()).1).sum::<f64>()
            / 40.0
    };
    let careless = separation.replace("< 1.5", "< 0");
    assert!(mean(&careless, 40, "my_crowded") > 1.5 * mean(separation, 40, "my_crowded"));
    let flock = Sandbox::new(boids, PLANE).after(600).boids;
    assert!((0..100).map(|slot| flock.heading(slot)).sum::<Vec3>().length() > 90.0);
    assert!(mean(fear, 0, "my_afraid") > 1.3 * mean(&fear.replace("- 0.2", "- 1"), 0, "my_afraid"));
    assert!(mean(selection, 0, "my_wariness").abs() < 0.1 && mean(selection, 1000, "my_wariness") > 0.3);
}

#[test]
fn the_reference_has_every_word_and_limit() {
    let code = String::from_iter(REFERENCE.split('`').skip(1).step_by(2).map(|code| format!(" {code}")));
    for word in words() {
        assert!(
            code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|own| own == word.name),
            "{}",
            word.name
        );
    }
    let stated = REFERENCE
        .lines()
        .filter_map(|row| row.rsplit('|').nth(1)?.trim().replace(',', "").parse::<usize>().ok());
    let counts = [MOST_SPECIES, MOST_SLIDERS, MOST_MEASURES, MOST_MEMORY, MOST_SEARCHES];
    let limits = [
        &[MOST_CHARACTERS, MOST_NESTING, MOST_OPERATIONS][..],
        &counts,
        &[most_animals(4), most_animals(5), USUAL_MOST],
    ];
    assert_eq!(Vec::from_iter(stated), limits.concat());
}
