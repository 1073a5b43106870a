//! What a run takes from the allocator.

mod common;

use common::{fixture, open};
use flurry::{Asset, Run, SCENES};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// Calls and bytes asked for on this thread. Freeing takes nothing off.
    static TAKEN: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: every request is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        TAKEN.with(|taken| taken.set((taken.get().0 + 1, taken.get().1 + layout.size())));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn taken_by(job: impl FnOnce()) -> (usize, usize) {
    TAKEN.set((0, 0));
    job();
    TAKEN.get()
}

#[test]
fn a_warm_step_allocates_nothing() {
    for scene in SCENES {
        for preset in scene.presets {
            let mut run = open(&format!("scene={}&preset={}&seed=1&count=300", scene.name, preset.name));
            run.step(2);
            assert_eq!(taken_by(|| run.step(100)), (0, 0), "{} {}", scene.name, preset.name);
        }
    }
}

#[test]
fn a_formula_allocates_nothing() {
    let mut run = open("scene=flock&seed=1&predators=1&formula=unit(centre)+left(predator)*sin(time)");
    run.step(2);
    assert_eq!(taken_by(|| run.step(100)), (0, 0));
}

#[test]
fn a_boid_or_a_flake_takes_under_200_bytes() {
    for link in [
        "scene=flock&width=800&height=800",
        "scene=flock&width=10000&height=10000&vision_radius=0.1",
        "scene=flock&dimensions=3d&width=200&height=200&depth=200&model=distances",
        "scene=snow",
    ] {
        let (_, bytes) = taken_by(|| open(&format!("{link}&count=100000")).step(2));
        assert!((24..200).contains(&(bytes / 100_000)), "{link}: {} bytes each", bytes / 100_000);
    }
}

#[test]
fn a_stray_triangle_2000_m_below_a_scene_adds_little_to_its_bake() {
    let bytes_with = |more: &str| {
        let text = std::fs::read_to_string(fixture("steps.obj")).unwrap() + more;
        let asset = Asset::open(vec![("steps.obj".into(), text.into())]).unwrap().asset;
        taken_by(|| assert!(Run::open("scene=crowd&plan=map&count=1", asset).0.navigator().unwrap().is_ok()))
            .1
    };
    let (plain, strayed) = (bytes_with(""), bytes_with("v 0 -2000 0\nv 0 -2000 1\nv 1 -2000 0\nf -3 -2 -1"));
    assert!(strayed < plain * 3 / 2, "{strayed} bytes, against {plain}");
}
