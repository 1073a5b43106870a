//! What can be told of `engine=gpu` with no graphics card. tests/browser/gpu.spec.js runs the shaders.

use super::*;
use crate::program::generated_program;
use crate::{Run, Share};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const WORLDS: [&str; 2] = ["dimensions=2d", "dimensions=3d"];

fn run(pairs: &str, program: Option<&str>) -> Run {
    let mut run = Run::open(&format!("scene=flock&seed=1&engine=gpu&{pairs}"), None).0;
    assert_eq!(program.and_then(|text| run.set("program", text)), None);
    run
}

fn on_gpu(run: &mut Run) -> models::OnGpu<'_> {
    run.scene_as_mut::<Flock>().unwrap().on_gpu().unwrap()
}

/// With no capability that WebGPU leaves optional.
fn assert_valid(source: &str) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        panic!("{}", error.emit_to_string(source));
    }
}

#[test]
fn each_preset_s_shader_is_valid_or_it_is_refused_for_its_births_and_deaths() {
    for preset in INFO.presets.iter().filter(|preset| preset.values.contains("model=program")) {
        for world in WORLDS {
            let mut run = run(&format!("preset={}&count=20&{world}", preset.name), None);
            let text = run.attachment("program").unwrap();
            let has_life = ["hatch(", "die(", "become("].iter().any(|call| text.contains(call));
            match on_gpu(&mut run).plan() {
                Ok(plan) if !has_life => assert_valid(&plan.step),
                other => assert_eq!((other.err().unwrap().code, has_life), ("gpu-life".into(), true)),
            }
        }
    }
    WORLDS.iter().for_each(|world| {
        assert_valid(&on_gpu(&mut run(&format!("model=program&{world}"), None)).plan().unwrap().sort)
    });
}

#[test]
fn generated_programs_give_valid_shaders() {
    for seed in 0..std::env::var("FLURRY_PROGRAMS").map_or(10, |count| count.parse().unwrap()) {
        let mut run = run(WORLDS[seed as usize % 2], Some(&generated_program(seed)));
        assert_valid(&on_gpu(&mut run).plan().unwrap().step);
    }
}

#[test]
fn the_browser_tests_have_today_s_generated_programs() {
    let count = std::env::var("FLURRY_GPU_PROGRAMS").map_or(4, |count| count.parse().unwrap());
    // A card meets `neighbours` in any order, and a loop's result may depend on it. `nearest` has an order.
    let ordered = |seed| {
        let text = generated_program(seed).replace("other in neighbours()", "other in nearest(9)");
        text.replace("other in neighbours(", "other in nearest(9, ")
    };
    let expected = Vec::from_iter((0..count).map(ordered)).join("# ----\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/generated-programs.txt");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == expected,
        "run this test with UPDATE=1"
    );
}

const TWO_SPECIES: &str = "@species(count=60000)\ndef ants(me):\n    me.mark = me.id\n\
    @species(count=3)\ndef bees(me):\n    me.mark = -1\n";

#[test]
fn counts_follow_the_largest_buffer_and_no_species_vanishes() {
    let mut run = run("", Some(TWO_SPECIES));
    assert_eq!(on_gpu(&mut run).population.counts(), [10_000, 1]);
    for (bytes, is_whole) in [(1 << 20, false), (1 << 22, true)] {
        run.hand_over(bytes);
        let plan = on_gpu(&mut run).plan().unwrap();
        let largest = 4 * plan.state.max(plan.starts).max(plan.places).max(plan.columns);
        assert!(largest <= bytes && (is_whole || largest > bytes / 2), "{largest}");
        assert_eq!((plan.counts == [60_000, 3], plan.counts[1] > 0), (is_whole, true));
    }
    run.restart();
    assert!(run.is_repeatable());
}

#[test]
fn a_run_that_leaves_the_card_keeps_the_first_of_each_species_and_has_no_replay() {
    let mut run = run("width=900&height=900", Some(TWO_SPECIES));
    run.hand_over(1 << 30);
    let before = run.scene_as::<Flock>().unwrap().clone();
    on_gpu(&mut run).leave();
    let after = run.scene_as::<Flock>().unwrap();
    assert_eq!([after.boid(9999), after.boid(10_000)], [before.boid(9999), before.boid(60_000)]);
    run.step(3);
    run.seek(1);
    assert_eq!(
        (run.steps(), run.measure(&["count_ants", "count_bees"])),
        (3, vec![Some(10_000.0), Some(1.0)])
    );
    assert_eq!(run.link(Share::Replay), run.link(Share::Settings));
}
