//! What a run takes from the allocator.

mod common;
#[path = "common/heap.rs"]
mod heap;

use common::{fixture, open};
use flurry::{Asset, Run, SCENES};
use heap::usage_of;

#[test]
fn a_warm_step_allocates_nothing() {
    for scene in SCENES {
        for preset in scene.presets {
            let mut run = open(&format!("scene={}&preset={}&seed=1&count=300", scene.name, preset.name));
            run.step(2);
            assert_eq!(usage_of(|| run.step(100)).calls, 0, "{} {}", scene.name, preset.name);
        }
    }
}

#[test]
fn a_formula_allocates_nothing() {
    let mut run = open("scene=flock&seed=1&predators=1&formula=unit(centre)+left(predator)*sin(time)");
    run.step(2);
    assert_eq!(usage_of(|| run.step(100)).calls, 0);
}

#[test]
fn a_boid_or_a_flake_takes_under_200_bytes() {
    for link in [
        "scene=flock&width=800&height=800",
        "scene=flock&width=10000&height=10000&vision_radius=0.1",
        "scene=flock&dimensions=3d&width=200&height=200&depth=200&model=distances",
        "scene=snow",
    ] {
        let bytes = usage_of(|| open(&format!("{link}&count=100000")).step(2)).asked;
        assert!((24..200).contains(&(bytes / 100_000)), "{link}: {} bytes each", bytes / 100_000);
    }
}

#[test]
fn a_restart_never_holds_two_large_scenes() {
    for scene in ["flock", "snow"] {
        let mut run = None;
        let size = usage_of(|| run = Some(open(&format!("scene={scene}&count=100000")))).peak;
        let more = usage_of(|| run.as_mut().unwrap().restart()).peak;
        assert!(more < size / 10, "{scene}: {more} bytes on top of {size}");
    }
}

#[test]
fn a_stray_triangle_2000_m_below_a_scene_adds_little_to_its_bake() {
    let bytes_with = |more: &str| {
        let text = std::fs::read_to_string(fixture("steps.obj")).unwrap() + more;
        let asset = Asset::open(vec![("steps.obj".into(), text.into())]).unwrap().asset;
        usage_of(|| assert!(Run::open("scene=crowd&plan=map&count=1", asset).0.navigator().unwrap().is_ok()))
            .asked
    };
    let (plain, strayed) = (bytes_with(""), bytes_with("v 0 -2000 0\nv 0 -2000 1\nv 1 -2000 0\nf -3 -2 -1"));
    assert!(strayed < plain * 3 / 2, "{strayed} bytes, against {plain}");
}

#[test]
fn a_run_holds_no_more_after_100_000_steps() {
    for link in ["scene=flock&predators=1&hierarchy=on", "scene=crowd", "scene=snow&storm=varying&looping=on"]
    {
        let mut run = open(&format!("{link}&seed=1&count=8"));
        run.step(1000);
        assert_eq!(usage_of(|| run.step(100_000)).held, 0, "{link}");
    }
}
