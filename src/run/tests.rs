//! Attachments in links and recordings.

use crate::{Notice, Run, Share};

const FORMULA: &str = "Unit(centre) * 0.5 + (neighbours > 3) * -unit(nearest)";

fn open(link: &str) -> Run {
    let (run, notices) = Run::open(link, None);
    assert_eq!(notices, [], "{link}");
    run
}

fn hash_after(mut run: Run, steps: u64) -> String {
    run.step(steps);
    run.hash()
}

#[test]
fn a_formula_survives_mail() {
    let mut run = open("seed=1&count=40");
    assert_eq!(run.set("formula", &format!("\u{feff} {FORMULA}\r\n")), None);
    let link = format!("https://example.org/#{}", run.link(Share::Settings));
    for mangled in [
        link.to_uppercase(),
        link.replace('&', "&amp;") + "&utm_source=mail",
        link.replace('&', "%26").replace('=', "%3D").replace('#', "%23"),
        link.chars().flat_map(|letter| [letter, '\n']).collect(),
        format!("({link})."),
    ] {
        assert_eq!(open(&mangled).formula(), FORMULA, "{mangled}");
    }
    let hash = hash_after(run, 50);
    assert_ne!(hash_after(open("seed=1&count=40"), 50), hash);
    assert_eq!(hash_after(open(&link), 50), hash);
    assert_eq!(hash_after(open(&format!("seed=1&count=40&formula={FORMULA}")), 50), hash);
    for end in link.find("&formula=").unwrap() + 10..link.len() {
        assert_eq!(Run::open(&link[..end], None).1, [Notice::Damaged { name: "formula" }]);
    }
}

#[test]
fn changes_of_formula_replay_even_from_the_middle_of_a_step() {
    let mut live = open("seed=2&count=200&formula=heading");
    for text in [FORMULA, "", "sin(time) * random", "left(forward)"] {
        live.step(7);
        live.advance(1, 9000);
        assert_eq!(live.set("formula", text), None);
    }
    live.step(7);
    let mut replay = open(&live.link(Share::Replay));
    assert_eq!(replay.formula(), "heading");
    replay.step(live.steps());
    assert_eq!((replay.hash(), replay.formula()), (live.hash(), "left(forward)"));
    assert_eq!(open(&live.link(Share::Settings)).formula(), "left(forward)");
    replay.seek(10);
    assert_eq!(replay.formula(), "heading");
    assert_eq!(hash_after(replay, live.steps()), live.hash());
}

#[test]
fn a_faulty_formula_is_refused_and_the_last_one_stays() {
    let mut run = open("seed=2&count=5&formula=heading");
    assert!(matches!(run.set("formula", "centre + 1"), Some(Notice::BadFormula { at: 10, .. })));
    assert_eq!(run.formula(), "heading");
    assert!(matches!(Run::open("count=5&formula=a", None).1[..], [Notice::BadFormula { at: 1, .. }]));
    assert!(matches!(
        Run::open("scene=snow&count=5&formula=heading", None).1[..],
        [Notice::UnknownName { .. }]
    ));
}
