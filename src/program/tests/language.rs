//! What programs mean, checked against values worked out by hand.

use super::{PLANE, SPACE, Sandbox, compile, setting};
use crate::program::{Program, words};
use crate::space::Budget;
use glam::Vec3;
use serde_json::{Value, json, to_value};

/// Four animals stand at x = 10, 11, 13 and 39, facing along x, and run `body` in their second step.
fn row_of_four(body: &str) -> Sandbox {
    let start = "if me.age == 0:\n        me.position = vector(39 if me.id == 3 else 10 + me.id * (me.id + 1) / 2, 5)\n        me.velocity = vector(1e-4, 0)\n        return";
    Sandbox::new(
        &format!("@species(count=4, speed=0)\ndef a(me):\n    {start}\n    {}", body.replace('\n', "\n    ")),
        PLANE,
    )
    .after(1)
}

#[test]
fn expressions_have_pythons_values() {
    let cases = [
        ("2 + 3 * 4 ** 2", 50.0),
        ("-2 ** 2", -4.0),
        ("2 ** 3 ** 2", 512.0),
        ("2 ** -1", 0.5),
        ("10 - 4 - 3", 3.0),
        ("-7 % 3", 2.0),
        ("1 < 2 < 2", 0.0),
        ("not 1 == 2", 1.0),
        ("True or False and False", 1.0),
        ("1 if 0 else 2 if 0 else 3", 3.0),
        ("True + True", 2.0),
        ("1_000 * .5e-1", 50.0),
        ("sum(i * i for i in range(1, 10, 3))", 66.0),
        ("max(1, 7, 3)", 7.0),
        ("1 / 0 + 5 % 0 + sqrt(-1) + log(0) + length(unit(vector(0, 0)))", 0.0),
        ("inf - inf", 0.0),
        ("1 / (1 + exp(500))", 0.0),
        ("rotate(vector(2, 0), pi / 2).y + left(vector(1, 0)).y", 3.0),
        ("limit(vector(3, 4), 1).x", 0.6),
        ("len(neighbours())", 2.0),
        ("len(neighbours(within=11.5))", 3.0),
        ("min(other.offset.x for other in neighbours(within=inf))", -11.0),
        ("mean(other.distance for other in neighbours())", 2.0),
        ("sum([other.id for other in nearest(1)])", 1.0),
        ("max(-other.distance for other in neighbours(within=0.5))", 0.0),
        ("any(other.id == 2 for other in neighbours() if other.distance < 2)", 0.0),
        ("middle.x + target.x + length(pointer) + count_a + world.y", 10.0 - 14.0 + 4.0 + 30.0),
    ];
    for (expression, expected) in cases {
        let found = row_of_four(&format!("me.value = {expression}")).after(1).memory(0, "value");
        assert!((found - expected).abs() < 1e-3, "{expression} is {found}");
    }
}

#[test]
fn a_slider_with_a_step_takes_the_nearest_one() {
    let mut run = Sandbox::new("n = slider(1, 1, 6, 2)\n@species\ndef a(me): me.n = n", PLANE);
    for (given, used) in [(1.9, 1.0), (2.1, 3.0), (6.0, 6.0)] {
        run.sliders[0] = given;
        run = run.after(1);
        assert_eq!(run.memory(0, "n"), used);
    }
}

#[test]
fn ties_among_the_nearest_go_by_id() {
    let text = "@species(count=60)\ndef a(me):\n    if me.age == 0:\n        me.position = vector(5, 5)\n    me.velocity = vector(1, 0)\n    \
                me.met = 0\n    for other in nearest(3):\n        me.met = me.met * 10 + other.id";
    let heap = Sandbox::new(text, SPACE).after(2);
    assert_eq!([0, 2, 59].map(|id| heap.memory(id, "met")), [123.0, 13.0, 12.0]);
}

#[test]
fn memory_takes_its_type_from_any_line() {
    let row = row_of_four(
        "me.first = me.second * 2\nme.second = mean(other.offset + other.first for other in nearest(1))\nme.got = me.first.x",
    );
    assert!((row.after(2).memory(0, "got") - 2.0).abs() < 1e-3);
}

#[test]
fn chance_differs_by_animal_place_turn_and_step() {
    let text = "def draw():\n    return random()\n@species(count=4000, sight=1)\ndef a(me):\n    x = draw()\n    measure('mean', x)\n    \
                measure('places', (x - draw()) ** 2)\n    measure('steps', (x - me.last) ** 2)\n    me.last = x\n    \
                measure('turns', sum((random() - 0.5) for i in range(3)) ** 2)\n    \
                measure('others', sum((random() - 0.5) for other in nearest(3)) ** 2)\n    measure('bell', gauss() ** 2)";
    let after = Sandbox::new(text, PLANE).after(2).population;
    for (name, expected) in [
        ("mean", 0.5),
        ("places", 1.0 / 6.0),
        ("steps", 1.0 / 6.0),
        ("turns", 0.25),
        ("others", 0.25),
        ("bell", 1.0),
    ] {
        let found = after.measure(&format!("my_{name}")).unwrap();
        assert!((found / expected - 1.0).abs() < 0.08, "{name} is {found}");
    }
}

#[test]
fn a_measure_is_a_mean_over_those_who_call_it() {
    let row = row_of_four(
        "if me.id > 0:\n    histogram('Own id', me.id, 0, 2)\nif me.id > 9:\n    measure('none', 1)",
    )
    .after(1)
    .population;
    assert_eq!(
        ["my_own_id", "my_none", "count_a"].map(|name| row.measure(name)),
        [Some(2.0), None, Some(4.0)]
    );
    let counts = &row.histograms()[0].counts;
    assert_eq!((counts[10], counts[19], counts.iter().sum::<u32>()), (1, 2, 3));
}

#[test]
fn a_trace_gives_values_arrows_and_the_branches_not_taken() {
    let body = "for other in neighbours():\n    if other.distance < 2:\n        near = True\n    steer(other.offset, 'pull')\nif me.id == 1:\n    unused = 5\nelse:\n    unused = 6";
    let trace = row_of_four(body).trace(0);
    let lines =
        trace.lines.iter().filter(|line| line.line > 6).map(|line| json!([line.line, line.runs, line.value]));
    let expected = json!([
        [7, 1, null],
        [8, 2, false],
        [9, 1, true],
        [10, 2, [4.0, 0.0]],
        [11, 1, false],
        [12, 0, null],
        [13, 1, null],
        [14, 1, 6.0]
    ]);
    assert_eq!(Value::from_iter(lines), expected);
    assert_eq!(
        to_value(&trace.steers).unwrap(),
        json!([{ "line": 10, "label": "pull", "force": [4.0, 0.0, 0.0] }])
    );
    assert_eq!(
        Vec::from_iter(trace.neighbours.iter().map(|other| (other.id, other.offset[0]))),
        [(1, 1.0), (2, 3.0)]
    );
}

#[test]
fn pasted_text_runs_like_clean_text() {
    let clean = "gap = slider(1, 0, 5)\n@species(colour=\"red\")\ndef a(me):\n    for other in neighbours():\n        if other.distance <= gap:\n            steer(-other.offset * 2, \"a\")\n";
    let expected = Sandbox::new(clean, PLANE).after(3).bits();
    let pasted = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("    ", "\t"),
        clean.replacen("    ", "\t", 2),
        clean.replace("    ", "  "),
        clean.replace(' ', "\u{a0}").replace('(', "\u{200b}("),
        clean.replace("\"red\"", "“red”").replace("\"a\"", "« a »"),
        clean.replace("\"red\"", "‘Red’").replace('-', "–").replace('*', "×").replace("<=", "≤"),
        clean.replace("neighbours", "neighbors").replace("colour", "color").replace("gap", "écart"),
        format!("```python\n{clean}```"),
        format!("\n  {}", clean.replace('\n', "  # note\n \n  ")),
        clean
            .replace("(me):", "(me):\n    \"\"\"Keeps\n    apart.\"\"\"")
            .replace("2, ", "2,\n")
            .trim_end()
            .to_string()
            + ";",
    ];
    for text in pasted {
        assert!(Sandbox::new(&text, PLANE).after(3).bits() == expected, "{text}");
    }
}

#[test]
fn no_value_makes_a_position_or_a_memory_that_is_not_finite() {
    for wild in ["inf", "inf - inf", "3e38", "-1e-44", "0"] {
        for action in ["steer(v)", "me.velocity = v", "if me.age == 0: me.position = v", "me.kept = v * v.x"]
        {
            let text = format!(
                "x = {wild}\n@species(count=20, speed=abs(x), sight=abs(x), view=abs(x), agility=abs(x))\ndef a(me):\n    \
                 v = vector(x, -x, x) + sum(other.offset for other in nearest(x, within=x))\n    measure('x', x)\n    {action}\n    me.n = x"
            );
            for world in [PLANE, crate::space::World { wraps: false, ..SPACE }] {
                let run = Sandbox::new(&text, world).after(3);
                for slot in 0..20 {
                    let (position, speed) =
                        (run.boids.position.get(slot), run.boids.velocity.get(slot).length());
                    assert!(position.cmpge(Vec3::ZERO).all() && position.cmple(world.size).all(), "{text}");
                    assert!(speed > 0.0 && speed.is_finite() && run.memory(0, "n").is_finite(), "{text}");
                }
                assert!(run.population.measure("my_x").unwrap().is_finite());
            }
        }
    }
}

#[test]
fn a_slice_of_work_ends_even_within_one_animals_loop() {
    let text = "@species(count=3000, sight=inf)\ndef a(me):\n    for other in neighbours():\n        for i in range(200):\n            me.n = sin(me.n)";
    let mut run = Sandbox::new(text, PLANE);
    // One animal alone would take 600,000 sines.
    for _ in 0..20 {
        assert!(!run.population.advance(&mut run.boids, &setting(PLANE, 0, &[]), &mut Budget::new(100_000)));
    }
    assert!(
        run.population.trace(&run.boids, &setting(PLANE, 0, &[]), 0, &mut Budget::new(1_000_000)).is_none()
    );
}

#[test]
fn independent_loops_share_one_pass() {
    let passes = |body: &str| {
        compile(&format!("@species\ndef a(me):\n    {body}")).compiled(2).kernels[0].passes.len()
    };
    let centre = "c = mean(o.offset for o in neighbours())";
    assert_eq!(passes(centre), 0);
    assert_eq!(passes(&format!("{centre}\n    steer(c + sum(o.velocity for o in neighbours(within=2)))")), 1);
    assert_eq!(passes(&format!("{centre}\n    steer(sum(o.offset - c for o in neighbours()))")), 2);
}

#[test]
fn every_listed_word_is_known_to_the_checker() {
    use crate::program::words::WordKind::*;
    for word in words() {
        let line = match word.kind {
            Own | Other => format!(
                "for other in neighbours(): x = {}.{}",
                if word.kind == Own { "me" } else { "other" },
                word.name
            ),
            Value => format!("x = {}", word.name),
            _ => "pass".into(),
        };
        let option = if word.kind == Option { word.usage } else { "" };
        assert!(
            Program::compile(&format!("@species({option})\ndef a(me):\n    {line}")).is_ok(),
            "{}",
            word.name
        );
    }
}
