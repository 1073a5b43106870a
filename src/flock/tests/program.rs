//! Programs in the flock: the textbook models written as programs, and what the scene adds to the language.

use super::*;
use crate::{Run, Share};

fn run(pairs: &str, program: &str) -> Run {
    let mut run = Run::open(&format!("scene=flock&seed=1&{pairs}"), None).0;
    assert_eq!(run.set("program", program), None, "{program}");
    run
}

fn flock(run: &Run) -> &Flock {
    run.scene_as().unwrap()
}

/// A built-in flock, and the same written as a program.
fn twins(pairs: &str, seed: u64) -> [Flock; 2] {
    let built_in = flock_with(pairs, "", seed);
    let written = flock(&run(&format!("{pairs}&seed={seed}"), &built_in.as_program().unwrap())).clone();
    [built_in, written]
}

#[test]
fn the_textbook_models_as_programs_take_the_same_step_from_the_same_state() {
    let variants = "|vision_angle=100|eyes=lateral|neighbourhood=nearest|alignment_on=off|separation_on=off";
    let for_reynolds = "zones=banded|separation_form=inverse|speed_mode=variable|inertia=off|edges=walls|\
        separation=3&cohesion=0.5&separation_radius=2&vision_radius=4|inertia=off&speed_mode=variable|\
        zones=banded&alignment_radius=0.5";
    let models =
        ["model=reynolds", "model=vicsek", "model=couzin&attraction_width=4&turn_rate=200&step_rate=10"];
    let cases =
        models.iter().flat_map(|model| variants.split('|').map(move |more| format!("{model}&{more}")));
    for case in cases.chain(for_reynolds.split('|').map(String::from)) {
        for world in ["", "dimensions=3d&width=16&height=16&depth=16"] {
            let pairs = format!("{case}&{world}&noise=0&eta=0&turn_error=0");
            let [mut built_in, mut written] = twins(&pairs, 3);
            run_steps(&mut built_in, 0..10);
            written.state.boids = built_in.state.boids.clone();
            for id in (0..100).step_by(9).filter(|_| pairs.contains("reynolds")) {
                let steers = written.trace(id, &mut unlimited()).unwrap().steers;
                for steer in &steers {
                    let expected = built_in.shown(id as usize).force(&steer.label);
                    assert!(
                        expected.distance(steer.force.into()) < 1e-4,
                        "{pairs}: {steer:?}, not {expected}"
                    );
                }
                assert_eq!(steers.len(), 4);
            }
            run_steps(&mut built_in, 10..11);
            run_steps(&mut written, 0..1);
            for id in 0..100 {
                let ((place, velocity), found) = (built_in.boid(id), written.boid(id));
                assert!(
                    velocity.distance(found.1) < 6e-4 && place.distance(found.0) < 1e-4,
                    "{pairs}: {found:?}, not {velocity}"
                );
            }
        }
    }
}

#[test]
fn the_textbook_models_as_programs_have_the_same_metrics_over_many_seeds() {
    const SEEDS: u64 = 80;
    for pairs in [
        "count=50&width=25&height=25&noise=1.5",
        "model=vicsek&count=50&width=4&height=4&vision_radius=1&speed=1.8&vision_angle=360&eta=3",
        "model=vicsek&dimensions=3d&count=50&width=3&height=3&depth=3&vision_radius=1&speed=1.8&eta=3",
        "model=couzin&dimensions=3d&count=30&start_spread=0.2&speed=3&step_rate=10&orientation_width=4&turn_error=0.4",
    ] {
        let means = |flock: &mut Flock| {
            run_steps(flock, 0..150);
            let mut sums = [0.0; 2];
            for _ in 0..10 {
                run_steps(flock, 0..15);
                sums = [sums[0] + flock.metric("polarity"), sums[1] + flock.metric("nearest_neighbour")];
            }
            sums.map(|sum| sum / 10.0)
        };
        let runs: Vec<_> = (1..=SEEDS).map(|seed| twins(pairs, seed).each_mut().map(means)).collect();
        for metric in 0..2 {
            let gaps = || runs.iter().map(|[built_in, written]| written[metric] - built_in[metric]);
            let (gap, seeds) = (gaps().sum::<f64>() / SEEDS as f64, SEEDS as f64);
            let error =
                (gaps().map(|own| (own - gap) * (own - gap)).sum::<f64>() / (seeds - 1.0) / seeds).sqrt();
            assert!(gap.abs() < 3.5 * error && error < 0.04, "{pairs}, metric {metric}: {gap} ± {error}");
        }
    }
}

const FISH_AND_SHARK: &str = "pull = slider(0.1, 0, 2)
@species(count=30, speed=2)
def fish(me):
    me.velocity = vector(2, 0)
    measure('inside', in_zone())
    measure('pull', pull)

@species(count=10, speed=3)
def shark(me):
    me.velocity = vector(-3, 0)
";

#[test]
fn sliders_measures_and_zones_are_the_scene_s_and_its_metrics_are_of_the_first_species() {
    let mut run = run("", FISH_AND_SHARK);
    assert_eq!(run.get("my_pull").unwrap().to_string(), "0.1");
    assert_eq!((run.set("my_pull", "1.5"), run.act("place 1 zone 20 20 0 20 20 0 12")), (None, None));
    let inside = (0..30).filter(|&id| flock(&run).boid(id).0.distance(flat(20.0, 20.0)) <= 12.0).count();
    run.step(1);
    let names = ["polarity", "count_fish", "count_shark", "my_pull", "my_inside"];
    assert_eq!(run.measure(&names), [1.0, 30.0, 10.0, 1.5, inside as f64 / 30.0].map(Some));
    assert!((1..30).contains(&inside));
    let usage = run.usage().params;
    assert!(usage.contains(&"my_pull") && usage.contains(&"responsiveness") && !usage.contains(&"count"));
}

#[test]
fn a_new_program_keeps_the_animals_if_the_species_allow_it_and_a_link_replays_it() {
    let mut run = run("", FISH_AND_SHARK);
    run.step(20);
    let before = flock(&run).boid(7);
    assert_eq!(run.set("program", &FISH_AND_SHARK.replace("vector(2, 0)", "vector(0, 2)")), None);
    assert!(run.set("program", "def fish(me)").is_some());
    assert_eq!((run.steps(), flock(&run).boid(7)), (20, before));
    run.step(5);
    assert_eq!(flock(&run).boid(7).1, flat(0.0, 2.0));
    let mut replay = Run::open(&run.link(Share::Replay), None).0;
    replay.step(25);
    assert_eq!(replay.hash(), run.hash());

    assert_eq!(run.set("program", &FISH_AND_SHARK.replace("count=30", "count=31")), None);
    assert_eq!((run.steps(), run.measure(&["count_fish"])[0]), (0, Some(31.0)));
}

#[test]
fn no_animal_crosses_a_wall_however_fast_its_program_sends_it() {
    for speed in [5, 500, 3000, 100_000] {
        let mut run = run(
            "edges=walls&width=200&height=200",
            &format!("@species()\ndef bird(me):\n    me.velocity = {speed} * random_direction()"),
        );
        assert_eq!(run.act("place 1 obstacle 100 -5 0 100 205 0 0"), None);
        let sides = |run: &Run| Vec::from_iter((0..100).map(|id| flock(run).boid(id).0.x < 100.0));
        let before = sides(&run);
        run.step(60);
        assert_eq!(sides(&run), before, "{speed}");
    }
}

#[test]
fn a_population_that_is_born_and_dies_out_can_be_measured_and_shown_throughout() {
    let mut run = run(
        "count=20",
        "@species()\ndef bird(me):\n    if time < 0.05:\n        hatch()\n    elif random() < 0.4:\n        die()",
    );
    let names: Vec<&str> = INFO.metrics.iter().map(|metric| metric.name).collect();
    let mut most = 0;
    while !run.is_finished() {
        run.step(1);
        let (flock, budget) = (flock(&run), &mut unlimited());
        assert!(run.measure(&names).into_iter().flatten().all(f64::is_finite));
        assert!(
            flock.group_numbers(budget).is_some()
                && flock.crowding(budget).is_some()
                && flock.roles(true, budget).is_some()
        );
        assert!(
            flock.hulls(budget).is_some()
                && flock.voices(budget).is_some()
                && flock.mind(0, budget).is_none()
        );
        most = most.max(flock.state.boids.len());
    }
    assert_eq!((most, run.measure(&["count_bird"])[0]), (160, Some(0.0)));
}

#[test]
fn a_fixed_layout_gives_the_first_animal_s_steering() {
    let run = run(
        "",
        "@species(count=3)\ndef bird(me):\n    steer(sum(other.offset for other in neighbours()))\n    steer(me.forward)",
    );
    let layout = [
        (Vec3::ZERO, Vec3::Y),
        (flat(-3.0, 1.0), Vec3::X),
        (flat(1.0, 1.0), Vec3::X),
        (flat(39.0, 0.0), Vec3::X),
    ];
    assert_eq!(flock(&run).steering_among(&layout), Some(flat(-2.0, 3.0)));
}
