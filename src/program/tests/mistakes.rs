//! What beginners write, and what they are told.

use super::generate;
use crate::program::{Fault, Program};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The body of a function, with the place of the fault between § signs, and words that the message must have.
const IN_A_FUNCTION: &[(&str, &str)] = &[
    ("if me.speed > §1§\n    pass", "Add “:”"),
    ("for other in neighbours(§)§\n    pass", "Add “:”"),
    ("if me.id:\n    pass\n§else§\n    pass", "Add “:”"),
    ("if me.id:\n§steer§(middle)", "4 more spaces"),
    ("x = 1\n  §y§ = 2", "Line them up"),
    ("if me.id:\n    x = 1\n  §y = 2§", "lines up with no block"),
    ("if me.id:\n    x = 1\n    §else§:\n        x = 2", "has no “if”"),
    ("if me.id §=§ 0:\n    pass", "write “==”"),
    ("x = 1\n§x == 2§", "write one “=”"),
    ("steer(§1§)", "vector(1, 0)"),
    ("steer(§1§, 0)", "vector(1, 0)"),
    ("steer(middle, §2§)", "multiply it"),
    ("steer((1§,§ 0))", "vector(1, 0)"),
    ("steer(§[§1, 0])", "vector(1, 0)"),
    ("x = 0§,§5", "with a point"),
    ("steer(middle, §home§)", "quotation marks"),
    ("steer(middle, §\"home)§", "no closing quotation mark"),
    ("steer§(§unit(middle)\nx = 1", "never closed"),
    ("steer§(§unit(middle)\nif me.id:\n    pass", "never closed"),
    ("steer(middle)§)§", "closes nothing"),
    ("§stere§(middle)", "“steer”"),
    ("§Steer§(middle)", "“steer”"),
    ("for other in §neigbours§():\n    pass", "“neighbours”"),
    ("for other in §neighbours§:\n    pass", "needs brackets"),
    ("for other in neighbours(§3§):\n    pass", "within=3"),
    ("for other in neighbours(§radius§=3):\n    pass", "[within]"),
    ("for other in §nearest§():\n    pass", "also needs “k”"),
    ("for i in §10§:\n    pass", "range(3)"),
    ("for i in range(§me.id§):\n    pass", "fixed number"),
    ("x = len(neighbours(within=§me.speed§))", "the same for every animal"),
    ("apart = vector(0, 0)\nsteer(§appart§)", "“apart”"),
    ("steer(me.§velocty§)", "“me.velocity”"),
    ("me.§velocty§ = middle", "“me.velocity”"),
    ("steer(§velocity§)", "me.velocity"),
    ("x = me.§x§", "me.position.x"),
    ("x = me.§hunger§", "No line gives"),
    ("steer(§other§.offset)", "for other in neighbours():"),
    ("for other in neighbours():\n    pass\nsteer(§other§.offset)", "only inside its loop"),
    ("for other in neighbours():\n    steer(other.§position§ - me.position)", "other.offset"),
    ("for other in neighbours():\n    steer(§other§)", "other.offset"),
    ("for other in neighbours():\n    §other.ill§ = 1", "only itself"),
    ("for other in neighbours():\n    if §other.offset§ < 2:\n        pass", "length(other.offset)"),
    ("for other in neighbours():\n    x = len(§neighbours()§)", "inside another"),
    ("total = 0\nfor other in neighbours():\n    §total§ += other.offset", "total = vector(0, 0)"),
    ("for other in neighbours():\n    §total§ += other.offset", "Give it a value before"),
    ("for other in nearest(1):\n    way = other.offset\nsteer(§way§)", "may not run"),
    ("way = 0\nif me.id:\n    way = middle\nsteer(§way§)", "Keep to one type"),
    ("steer(§nearest(1)§.offset)", "for other in nearest(1):"),
    ("steer(nearest(1)§[§0].offset)", "for other in nearest(1):"),
    ("steer(§mean(neighbours())§)", "for other in neighbours()"),
    ("steer(§middle * target§)", "dot(a, b)"),
    ("steer(2§middle§)", "such as *"),
    ("top §speed§ = 3", "cannot have a space"),
    ("§unit(middle)§", "does nothing with it"),
    ("x = len(§middle§)", "“length”"),
    ("x = middle.§length§", "length(middle)"),
    ("me.§position§ += me.velocity", "moves the animal for you"),
    ("me.§speed§ = 3", "me.velocity = me.forward * 3"),
    ("me.state = §\"ill\"§", "Text is only for"),
    ("become(§\"bird\"§)", "Leave out the quotation marks"),
    ("return §middle§", "steer(middle)"),
    ("§break§", "inside a “for” loop"),
    ("x = §slider(1, 0, 2)§", "outside every function"),
    ("x = 2 §^§ 3", "“**”"),
    ("x = §true§", "“True”"),
    ("§let§ x = 1;", "needs no “let”"),
    ("x = 1 §//§ a comment", "starts with #"),
    ("if (me.id > 1) §{§\n    x = 1\n}", "curly brackets"),
    ("if me.id > 1 §&&§ me.id < 5:\n    pass", "“and”"),
    ("if §!§pressed:\n    pass", "“not”"),
    ("if me.id §===§ 1:\n    pass", "“==”"),
    ("if me.id:\n    pass\n§else if§ pressed:\n    pass", "“elif”"),
    ("§If§ me.id:\n    pass", "“if”"),
    ("§for§ (let i = 0; i < 3; i++) {", "for i in range(10):"),
    ("me.n§++§", "“+= 1”"),
    ("steer(§this§.velocity)", "“me”"),
    ("x = Math.§sqrt§(2)", "sqrt(…)"),
    ("steer(middle.§normalize§())", "unit(middle)"),
    ("§while§ True:\n    pass", "already runs again"),
    ("§print§(me.speed)", "Select an animal"),
    ("best = §None§", "Start with 0"),
    ("label = '🐟'\nx = '🐟' + §🐟§", "has no meaning"),
    ("for i in §range(1e9)§:\n    pass", "12000 operations"),
];

const WHOLE_PROGRAMS: &[(&str, &str)] = &[
    ("§§", "no animals yet"),
    ("def §bird§(me):\n    pass", "@species()"),
    ("@species()\ndef bird(me§)§\n    pass", "Add “:”"),
    ("@species()\n§bird§(me):\n    pass", "starts with “def”"),
    ("@species()\n§function§ bird(me) {", "“def”"),
    ("@species()\ndef §bird§():\n    pass", "def bird(me):"),
    ("@species()\n§def§ bird(me):\n    # to do", "“pass”"),
    ("@species§(§count=5\ndef bird(me):\n    pass", "never closed"),
    ("@species(§cont§=5)\ndef bird(me): pass", "“count”"),
    ("@species(look=§\"cat\"§)\ndef bird(me): pass", "fish, shark"),
    ("@species()\ndef bird(me):\n    pass\n§steer(middle)§", "inside an animal's function"),
    ("§import§ math", "ready to use"),
    ("gap = §slider§(0, 1, 5)\n@species()\ndef bird(me): pass", "slider(start, least, most)"),
    ("way = §middle§\n@species()\ndef bird(me): pass", "only inside an animal's function"),
    ("score = 0\n@species()\ndef bird(me):\n    §score§ += 1", "me.score"),
    ("def f(x):\n    return §f§(x)\n@species()\ndef bird(me): f(1)", "would call itself"),
    (
        "def f(x):\n    if x: return middle\n@species()\ndef bird(me): steer(§f(me.id)§)",
        "every way through it",
    ),
    ("@species()\ndef bird(me): pass\n@species()\ndef §bird§(me): pass", "already used"),
    ("@species()\ndef bird(me): pass\n@species()\ndef §Bird§(me): pass", "already used"),
    ("@§species§(count=3e6)\ndef bird(me): pass", "2000000 animals"),
];

/// What is wrong with the answer to a marked text, if anything.
fn misjudged(marked: &str, words: &str) -> Option<String> {
    let [before, inside, _] = marked.split('§').collect::<Vec<_>>()[..] else { panic!("{marked}") };
    let units = |text: &str| text.encode_utf16().count();
    let place = (before.split('\n').count(), 1 + units(before.rsplit('\n').next()?), units(inside));
    let Err(Fault { line, column, length, message }) = Program::compile(&marked.replace('§', "")) else {
        return Some(format!("{marked}\n  compiles"));
    };
    let is_right = (line, column, length) == place && message.to_string().contains(words);
    (!is_right).then(|| format!("{marked}\n  {line}:{column}+{length} {message}"))
}

#[test]
fn each_mistake_gets_its_place_and_a_fix() {
    let in_function =
        |body: &str| format!("@species()\ndef bird(me):\n    {}\n", body.replace('\n', "\n    "));
    let bodies = IN_A_FUNCTION.iter().filter_map(|(body, words)| misjudged(&in_function(body), words));
    let wrong = Vec::from_iter(
        bodies.chain(WHOLE_PROGRAMS.iter().filter_map(|(text, words)| misjudged(text, words))),
    );
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn each_limit_is_refused_by_name() {
    let lines = |count: usize, line: &dyn Fn(usize) -> String| {
        String::from_iter((0..count).map(|index| line(index) + "\n"))
    };
    let bird = |body: String| format!("@species\ndef bird(me):\n{body}");
    let doubling = lines(24, &|level| format!("def f{level}(x): return f{0}(x) + f{0}(x)", level + 1))
        + "def f24(x): return x\n";
    let cases = [
        ("too-long", "#".repeat(20_001)),
        ("too-deep", bird(format!(" x = {}", "(".repeat(9000)))),
        ("too-deep", bird(format!(" x = {}1", "-".repeat(9000)))),
        ("too-deep", bird(format!(" x = 1{}", "+1".repeat(9000)))),
        ("too-deep", bird(lines(150, &|depth| " ".repeat(depth + 1) + "if 1:"))),
        ("too-deep", bird(" if 1: pass\n".to_string() + &" elif 1: pass\n".repeat(1000))),
        (
            "too-deep",
            lines(200, &|level| format!("def f{level}(): f{}()", level + 1)) + &bird(" f0()".into()),
        ),
        ("too-much-work", doubling + &bird(" f0(1)".into())),
        ("too-much-work", bird(" for i in range(999):\n  for j in range(999): pass".into())),
        ("too-much-memory", bird(lines(33, &|index| format!(" me.m{index} = 1")))),
        ("too-much-memory", bird(lines(11, &|index| format!(" me.m{index} = middle")))),
        ("too-many-species", lines(9, &|index| format!("@species\ndef s{index}(me): pass"))),
        (
            "too-many-sliders",
            lines(25, &|index| format!("s{index} = slider(0, 0, 1)")) + &bird(" pass".into()),
        ),
        ("too-many-measures", bird(lines(17, &|index| format!(" measure('m{index}', 1)")))),
        ("too-many-searches", bird(" for k in range(9): x = len(nearest(k))".into())),
    ];
    for (code, text) in cases {
        assert_eq!(Program::compile(&text).unwrap_err().message.code, format!("program-{code}"));
    }
}

#[test]
fn a_damaged_program_is_refused_within_its_text_or_runs() {
    let (rng, mut ran) = (&mut Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for seed in 0..600 {
        let text = generate::program(seed % 20);
        let mut pieces = Vec::from_iter(text.split_inclusive([' ', '(', ')', '\n', '.']));
        let [to, from] = [(); 2].map(|()| rng.random_range(..pieces.len()));
        pieces[to] = if seed % 3 == 0 { "" } else { pieces[from] };
        let text = pieces.concat();
        match Program::compile(&text) {
            Err(fault) => assert!(
                fault.column + fault.length <= text.split('\n').nth(fault.line - 1).unwrap().len() + 1,
                "{fault:?}"
            ),
            Ok(_) => ran += super::Sandbox::new(&text, super::PLANE).after(1).step,
        }
    }
    assert!(ran > 10, "{ran}");
}
