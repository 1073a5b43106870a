//! The fast evaluator against the plain one, and against itself.

use super::scalar::{self, Animal, Value};
use super::{PLANE, SPACE, Sandbox, generate, setting};
use crate::program::syntax::parse;
use crate::space::World;
use glam::Vec3;

fn world(seed: u64) -> World {
    World { wraps: seed % 4 < 2, ..if seed.is_multiple_of(2) { PLANE } else { SPACE } }
}

/// Runs both for a few steps. The plain one takes from the fast one only the order in which neighbours are met.
fn assert_agreement(text: &str, world: World, numbers: &[&str]) {
    let (mut fast, module) = (Sandbox::new(text, world), parse(text).unwrap());
    let memory = numbers
        .iter()
        .map(|&name| (name.to_string(), Value::Number(0.0)))
        .chain([("kept".into(), Value::Vector(Vec3::ZERO))]);
    let mut plain = Vec::from_iter((0..fast.boids.len()).map(|slot| Animal {
        id: slot as u32,
        species: fast.memory(slot as u32, "species") as usize,
        position: fast.boids.position.get(slot),
        velocity: fast.boids.velocity.get(slot),
        steps: 0.0,
        memory: memory.clone().collect(),
    }));
    for step in 0..3 {
        fast = fast.after(1);
        plain.sort_by_cached_key(|animal| fast.slot(animal.id));
        plain = scalar::step(&module, &plain, &setting(world, step, &fast.sliders));
        for (slot, animal) in plain.iter().enumerate() {
            let bits = |position: Vec3, velocity: Vec3, memory: &dyn Fn(&str) -> f32| {
                let all = position
                    .to_array()
                    .into_iter()
                    .chain(velocity.to_array())
                    .chain(numbers.iter().map(|name| memory(name)));
                Vec::from_iter(all.map(|number| (number.to_bits(), number)))
            };
            assert_eq!(
                bits(fast.boids.position.get(slot), fast.boids.velocity.get(slot), &|name| fast
                    .population
                    .column(name)
                    .unwrap()[slot]),
                bits(animal.position, animal.velocity, &|name| animal.memory[name].number()),
                "step {step}, animal {}, {world:?}\n{text}",
                animal.id
            );
            assert!(
                animal.position.cmpge(Vec3::ZERO).all()
                    && animal.position.cmple(world.size).all()
                    && animal.velocity.is_finite()
            );
        }
    }
}

#[test]
fn generated_programs_agree_with_a_plain_evaluator_bit_for_bit() {
    let count = std::env::var("FLURRY_PROGRAMS").map_or(100, |count| count.parse().unwrap());
    (0..count).for_each(|seed| assert_agreement(&generate::program(seed), world(seed), &["m", "n", "seen"]));
}

#[test]
fn neighbours_are_exact_in_any_world() {
    let worlds = [
        Vec3::new(2.0, 300.0, 0.0),
        Vec3::new(500.0, 400.0, 0.0),
        Vec3::new(9.0, 200.0, 30.0),
        Vec3::splat(2.0),
    ];
    for (index, size) in worlds.into_iter().enumerate() {
        for radius in [0.4, 9.0, 1e9] {
            let text = format!(
                "@species(count=200, view=300, sight={radius})\ndef ants(me):\n    me.m = sum(other.id for other in neighbours())\n    \
                 me.n = 0\n    for other in nearest(7, within=inf):\n        me.n = me.n * 2 + other.id\n    me.velocity = middle * 15"
            );
            assert_agreement(
                &text,
                World { size, wraps: (index + radius as usize).is_multiple_of(2) },
                &["m", "n"],
            );
        }
    }
}

/// The strays' wide searches take in the whole clump, which is more than can be ranked in lanes.
#[test]
fn the_nearest_are_exact_round_a_dense_clump() {
    for (most, wraps) in [(8, true), (64, false), (65, true)] {
        let text = format!(
            "@species(count=1200)\ndef ants(me):\n    me.n = 0\n    for other in nearest({most}, within=inf):\n        \
             me.n = me.n / 2 + other.id\n    me.velocity = middle * (15 if me.id < 1150 else 0.1)"
        );
        assert_agreement(&text, World { size: Vec3::splat(30.0), wraps }, &["n"]);
    }
}

#[test]
fn slicing_a_step_changes_no_bit() {
    for seed in 0..12 {
        let life = "    measure(\"m\", me.m)\n    if random() < 0.2:\n        hatch()\n    if random() < 0.2:\n        die()\n    if random() < 0.1:\n        become(ants)\n";
        let start = Sandbox::new(&(generate::program(seed) + life), world(seed));
        let whole = start.clone().after(4).bits();
        for operations in [1, 5000] {
            let mut sliced = start.clone();
            assert!((0..4).all(|_| sliced.step_in_slices(operations) > 2));
            assert!(sliced.bits() == whole, "seed {seed} in slices of {operations}");
        }
    }
}

#[test]
fn a_trace_shows_the_steering_that_the_step_then_applies() {
    let mut checked = 0;
    for seed in 0..24 {
        let before = Sandbox::new(
            &generate::program(seed).replace("me.velocity = ", "w = "),
            World { wraps: true, ..world(seed) },
        )
        .after(1);
        let after = before.clone().after(1);
        for id in [0, 5, 71] {
            let trace = before.trace(id);
            let forces = trace.steers.iter().map(|steer| Vec3::from(steer.force));
            let wanted = Vec3::from(trace.velocity) + forces.clone().sum::<Vec3>() * (9.0 / 16.0 * 4.0);
            if !trace.steers.is_empty()
                && forces.map(Vec3::length).sum::<f32>() < 1e3
                && wanted.length() > 1.0
            {
                let error = after.boids.heading(after.slot(id)).distance(wanted.normalize());
                assert!(error < 1e-3, "seed {seed}, animal {id}: {error}");
                checked += 1;
            }
        }
    }
    assert!(checked > 20, "{checked}");
}
