//! Births, deaths, changes of species, and changes of program.

use super::{PLANE, SPACE, Sandbox, compile, setting};
use crate::program::Population;
use std::collections::BTreeSet;

#[test]
fn a_child_is_new_beside_its_parent_and_has_its_memory() {
    let text = "@species(count=5)\ndef a(me):\n    me.was_new = me.age == 0\n    if time == 0:\n        me.parent = me.id\n        hatch()";
    let born = Sandbox::new(text, SPACE).after(1);
    assert_eq!(BTreeSet::from_iter(born.boids.ids().iter().copied()), (0..10).collect());
    let place = |id: u32| born.boids.position.get(born.slot(id));
    let parents = BTreeSet::from_iter((5..10).map(|child| {
        let parent = born.memory(child, "parent") as u32;
        assert!((SPACE.offset(place(parent), place(child)).length() - 0.3).abs() < 1e-3);
        parent
    }));
    assert_eq!(parents, (0..5).collect());
    let later = born.after(1);
    assert!((0..10).all(|id| later.memory(id, "was_new") == f32::from(id >= 5)));
}

#[test]
fn animals_change_species_and_die_at_the_end_of_the_step() {
    let text = "@species(count=30)\ndef well(me):\n    me.saw = len(neighbours(within=inf))\n    if me.id % 3 == 0:\n        become(ill)\n\
                @species(count=0)\ndef ill(me):\n    die()";
    let first = Sandbox::new(text, PLANE).after(1);
    assert_eq!(first.population.counts(), [20, 10]);
    assert!(
        (0..30).all(
            |id| first.memory(id, "saw") == 29.0 && first.memory(id, "species") == f32::from(id % 3 == 0)
        )
    );
    let second = first.after(1);
    assert_eq!((second.population.measure("count_ill"), second.boids.len()), (Some(0.0), 20));
}

#[test]
fn births_stop_at_the_limit_and_favour_no_place() {
    let text = |most: &str| {
        format!("@species(count=1000{most})\ndef a(me):\n    hatch()\n    x = len(nearest(1))\n    me.n = x")
    };
    assert_eq!(Sandbox::new(&text(""), PLANE).after(5).boids.len(), 10_000);
    let full = Sandbox::new(&text(", most=1200"), PLANE).after(2);
    assert_eq!(full.boids.len(), 1200);
    let low = (1000..1200).filter(|&id| full.boids.position.get(full.slot(id)).y < 15.0).count();
    assert!((80..120).contains(&low), "{low}");
}

#[test]
fn too_large_a_population_is_scaled_down() {
    let program = compile(
        "n = slider(1e7, 0, 1e9)\n@species(count=3 * n)\ndef a(me): pass\n@species(count=n)\ndef b(me): pass",
    );
    assert!(program.sliders[0].restarts);
    assert_eq!(Population::new(program, &setting(PLANE, 0, &[1e7])).counts(), [1_500_000, 500_000]);
}

#[test]
fn a_run_ends_when_told_or_when_nobody_is_left() {
    for ending in ["finish()", "die()"] {
        let run = Sandbox::new(&format!("@species\ndef a(me):\n    if time > 0: {ending}"), PLANE).after(1);
        assert!(!run.population.is_finished());
        assert!(run.after(2).population.is_finished());
    }
}

#[test]
fn a_new_program_finds_the_animals_and_their_memory() {
    let counter = "@species\ndef a(me):\n    me.n += 1\n";
    let old = Sandbox::new(counter, PLANE).after(3);
    let new = compile(
        "@species\ndef b(me):\n    if me.age == 0:\n        me.own = 7\n        me.position = vector(1, 1)\n    me.n += 10",
    );
    assert!(old.population.can_adopt(&new, &setting(PLANE, 3, &[])));
    assert!(
        !old.population.can_adopt(&compile("@species(count=9)\ndef a(me): pass"), &setting(PLANE, 3, &[]))
    );

    let mut changed = old.clone();
    changed.population.adopt(compile("@species\ndef a(me): pass"));
    changed.population.adopt(new);
    let changed = changed.after(1);
    for id in 0..50 {
        assert_eq!([changed.memory(id, "n"), changed.memory(id, "own")], [13.0, 7.0]);
        let moved =
            PLANE.offset(old.boids.position.get(old.slot(id)), changed.boids.position.get(changed.slot(id)));
        assert!((moved.length() - 6.0 / 16.0).abs() < 1e-3);
    }
}
