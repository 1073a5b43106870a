//! The user's own rule: its words against brute force, its errors, and that nothing can break it.

use super::*;
use crate::Notice;

/// The force of a formula, on a flock that was made from these pairs and marks.
fn force(flock: &mut Flock, (pairs, marks): (&str, &str), formula: &str, id: usize) -> Vec3 {
    flock.attach(pairs, marks, "formula", formula);
    flock.shown(id).force("formula")
}

#[test]
fn arithmetic_follows_the_usual_order() {
    let flock = &mut flock_with("count=1", "", 1);
    for (text, expected) in [
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("8 - 3 - 2", 3.0),
        ("8 / 4 / 2", 1.0),
        ("-2^2", -4.0),
        ("2^-1 * 3", 1.5),
        ("2^3^0", 2.0),
        ("1 + 1 < 3", 1.0),
        ("1 > 2", 0.0),
        ("0,5 × 3 − .25 ÷ 1.", 1.25),
        ("min(1,2) + max(1; 2) + abs(-0,5) + SQRT(9)", 6.5),
        ("sin(0) + cos(0)", 1.0),
        ("length(vector(3, 4)) + dot(vector(1, 2), vector(3, -1))", 6.0),
        ("dot(left(vector(2, 0)), vector(0, 1))", 2.0),
        (
            "length(limit(vector(3, 4), 2.5)) + length(limit(vector(1, 0), 2)) + length(unit(vector(0, 7)))",
            4.5,
        ),
        ("1 / 0 + sqrt(-1) + length(unit(vector(0, 0)))", 0.0),
        ("99^99^99", 10.0),
    ] {
        assert_eq!(
            force(flock, ("", ""), &format!("({text}) * vector(1, 0)"), 0),
            flat(expected, 0.0),
            "{text}"
        );
    }
}

#[test]
fn each_word_is_what_the_bird_senses() {
    for pairs in ["", "dimensions=3d&depth=12", "edges=walls&speed_mode=variable", "neighbourhood=nearest"] {
        let (pairs, marks) = (&*format!("count=150&predators=3&{pairs}"), "place 0 target 30 4 5");
        let flock = &mut flock_with(pairs, marks, 3);
        run_steps(flock, 0..30);
        let world = flock.state.settings.world();
        for id in (0..150).step_by(7) {
            let ((place, velocity), seen) = (flock.boid(id), flock.shown(id).neighbours);
            let offsets = || seen.iter().map(|own| own.0);
            let heading = |offset: Vec3| {
                let is_there = |other: &(Vec3, Vec3)| world.offset(place, other.0).distance(offset) < 1e-3;
                (0..150).map(|id| flock.boid(id)).find(is_there).unwrap().1.normalize()
            };
            let shortest = |a: &Vec3, b: &Vec3| a.length().total_cmp(&b.length());
            let hunters = flock.state.hunters().iter().map(|own| world.offset(place, own.position));
            let count = seen.len().max(1) as f32;
            for (word, expected) in [
                ("velocity", velocity),
                ("forward * speed", velocity),
                ("center", offsets().sum::<Vec3>() / count),
                ("centre * neighbours", offsets().sum()),
                ("heading", offsets().map(heading).sum::<Vec3>() / count),
                ("nearest", offsets().min_by(shortest).unwrap_or_default()),
                ("target", world.offset(place, flock.state.marks.target.unwrap())),
                ("predator", hunters.min_by(shortest).unwrap()),
                ("middle", world.size / 2.0 - place),
                ("vector(time, length(random))", flat(0.5, 1.0)),
            ] {
                let found = force(flock, (pairs, marks), &format!("{word} / 100"), id) * 100.0;
                assert!(found.distance(expected) < 2e-3, "{pairs} {word}: {found} for {expected}");
            }
        }
    }
}

#[test]
fn what_is_not_there_is_zero() {
    let flock = &mut flock_with("count=1", "", 1);
    assert_eq!(
        force(flock, ("", ""), "centre + heading + nearest + target + predator + neighbours * forward", 0),
        Vec3::ZERO
    );
}

#[test]
fn a_formula_rebuilds_cohesion() {
    let mut built_in = flock_with("separation=0&alignment=0", "", 5);
    let pairs = "separation=0&alignment=0&cohesion=0&formula_weight=2";
    let mut rebuilt = flock_with(pairs, "", 5);
    rebuilt.attach(pairs, "", "formula", "centre / 10");
    run_steps(&mut built_in, 0..20);
    run_steps(&mut rebuilt, 0..20);
    assert!((0..100).all(|id| built_in.boid(id).1.distance(rebuilt.boid(id).1) < 1e-2));
}

#[test]
fn an_error_points_at_its_place() {
    let (deep, long) = ("(".repeat(200), "centre + ".repeat(60));
    for (text, marked, at, part) in [
        ("centre / 5 + nerest", "nerest", 14, "perhaps you meant “nearest”"),
        ("é + banana", "é", 1, "no word"),
        ("centre +", "", 9, "missing here"),
        ("centre + * 2", "*", 10, "missing here"),
        ("2 centre", "centre", 3, "a sign such as"),
        ("unit(centre", "(", 5, "never closed"),
        ("centre)", ")", 7, "no meaning"),
        ("centre % 2", "%", 8, "no meaning"),
        ("unit centre", "unit", 1, "needs brackets"),
        ("limit(centre)", "limit(centre)", 1, "takes is 2"),
        ("centre + 2 * 3", "2 * 3", 10, "a vector is needed"),
        ("length(centre)", "length(centre)", 1, "a vector is needed"),
        ("forward / (nearest)", "(nearest)", 11, "a number is needed"),
        ("centre * heading", "*", 8, "two vectors"),
        (&deep, "(", 33, "too deeply"),
        (&long, &long[500..], 501, "at most 500"),
    ] {
        let Err(Notice::BadFormula { at: found, length, cause }) =
            Formula::read(text).map_err(|fault| *fault.notice)
        else {
            panic!("{text}")
        };
        let shown: String = text.chars().skip(found - 1).take(length).collect();
        assert_eq!((found, shown.as_str()), (at, marked), "{text}");
        assert!(cause.contains(part), "{text}: {cause}");
    }
}

#[test]
fn the_editor_lists_only_words_and_examples_that_work() {
    let words: serde_json::Value =
        serde_json::from_str(include_str!("../../../www/strings/en/formula.json")).unwrap();
    let listed = |part: &str| words[part].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let in_docs = |word: &&str| include_str!("../../../docs/formulas.md").contains(&format!("`{word}"));
    let mut known: Vec<&str> = Formula::words().filter(in_docs).collect();
    let mut shown: Vec<String> = [listed("senses"), listed("functions")].concat();
    shown.iter_mut().for_each(|word| word.truncate(word.find('(').unwrap_or(word.len())));
    known.sort();
    shown.sort();
    assert_eq!((known.len(), known), (Formula::words().count(), shown.iter().map(String::as_str).collect()));
    listed("examples").iter().for_each(|example| drop(Formula::read(example).unwrap()));
}

/// Well-typed formulas that divide by zero, overflow and take roots of anything.
fn wild_vector() -> impl proptest::strategy::Strategy<Value = String> {
    let leaves = ("0|-1|0[.]0{28}1|9{45}|time|neighbours", "centre|nearest|velocity|predator");
    let pair = leaves.prop_recursive(4, 16, 2, |inner| {
        (inner.clone(), inner, 0..6usize, 0..6usize).prop_map(|((a, u), (b, v), n, w)| {
            let numbers = [
                format!("({a}/{b})"),
                format!("({a}^{b})"),
                format!("sqrt({a}-{b})"),
                format!("dot({u},{v})"),
                format!("sin({a}*{b})"),
                format!("length({u})"),
            ];
            let vectors = [
                format!("({u}/{a})"),
                format!("({u}*{a}-{v})"),
                format!("unit({u})"),
                format!("limit({u},{b})"),
                format!("vector({a},{b},{a})"),
                format!("left({v})"),
            ];
            (numbers[n].clone(), vectors[w].clone())
        })
    });
    pair.prop_map(|pair| pair.1)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_formula_keeps_the_flock_finite(text in wild_vector(), pairs in "dimensions=(2d|3d)&model=(reynolds|vicsek|couzin|distances)") {
        prop_assume!(text.len() <= 500);
        let pairs = &format!("count=9&width=8&height=8&depth=8&{pairs}");
        let flock = &mut flock_with(pairs, "", 1);
        prop_assert!(force(flock, (pairs, ""), &text, 0).length() < 10.001);
        run_steps(flock, 0..5);
        prop_assert!((0..9).all(|id| flock.boid(id).0.is_finite() && flock.boid(id).1.length() > 5.0));
    }

    #[test]
    fn any_text_is_a_formula_or_has_its_error_inside_it(text in "(centre|unit|vector|min|[-+*/^<(),;. 0-9]|\\PC){0,12}") {
        match Formula::checked(&text).map_err(|fault| *fault.notice) {
            Ok(kept) => prop_assert_eq!(Formula::checked(&kept), Ok(kept)),
            Err(Notice::BadFormula { at, length, .. }) => prop_assert!(at - 1 + length <= text.chars().count()),
            Err(other) => panic!("{other}"),
        }
    }
}
