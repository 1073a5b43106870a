//! Hand-ins as teachers get them, and their marks.

mod common;

use common::{flurry, open, scratch, seeded};
use flurry::{Class, Lesson, Share};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;

const LESSON_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/class-lesson.md");

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn lesson() -> Lesson {
    let (lesson, faults) = Lesson::read(include_str!("fixtures/class-lesson.md"));
    assert_eq!(faults, []);
    lesson
}

fn pack(text: &str) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9);
    data_encoding::BASE32_NOPAD.encode(&bytes).to_ascii_lowercase()
}

fn hand_in(name: &str, steps: &[Value]) -> Value {
    let Lesson { id, edition, title, .. } = lesson();
    json!({ "version": 1, "lesson": id, "edition": edition, "title": title, "name": name,
        "author": format!("by {name}"), "time": "2026-01-31T09:00:00Z", "steps": steps })
}

fn with(mut value: Value, name: &str, own: impl Into<Value>) -> Value {
    value[name] = own.into();
    value
}

fn step(id: &str) -> Value {
    json!({ "id": id, "answers": [], "plots": [], "points": [] })
}

fn answering(name: &str, answers: &[(&str, &str)]) -> Value {
    let answers: Vec<_> = answers
        .iter()
        .map(|(kind, given)| json!({ "key": format!("a-swarm {kind} 0"), "given": given }))
        .collect();
    hand_in(name, &[with(step("a-swarm"), "answers", answers)])
}

fn link(hand_in: &Value) -> String {
    format!("https://example.org/flurry/#handin={}", pack(&hand_in.to_string()))
}

fn column(hand_ins: &[Value]) -> String {
    hand_ins.iter().map(|own| link(own) + "\n").collect()
}

type Row = BTreeMap<String, String>;

fn rows(csv: &str) -> Vec<Row> {
    let (mut lines, mut is_quoted) = (vec![vec![String::new()]], false);
    for (c, before) in csv.chars().zip(" ".chars().chain(csv.chars())) {
        let line = lines.last_mut().unwrap();
        match c {
            '"' if !is_quoted && before == '"' => line.last_mut().unwrap().push(c),
            '"' => {}
            ',' if !is_quoted => line.push(String::new()),
            '\n' if !is_quoted => lines.push(vec![String::new()]),
            _ => line.last_mut().unwrap().push(c),
        }
        is_quoted ^= c == '"';
    }
    let [headings, rows @ .., _] = &lines[..] else { return Vec::new() };
    assert!(rows.iter().all(|row| row.len() == headings.len()), "{csv}");
    rows.iter().map(|row| headings.iter().cloned().zip(row.iter().cloned()).collect()).collect()
}

fn marks(text: impl AsRef<[u8]>) -> Vec<Row> {
    let mut class = Class::new(lesson());
    class.add("given.txt", text.as_ref());
    class.confirm(|_, _| {});
    rows(&class.csv())
}

fn cells(rows: &[Row], headings: &[&str]) -> Vec<String> {
    let line = |row: &Row| headings.iter().map(|&heading| &*row[heading]).collect::<Vec<_>>().join("|");
    rows.iter().map(line).collect()
}

#[test]
fn the_fixture_s_lesson_holds() {
    let lesson = lesson();
    lesson.checks().iter().for_each(|check| assert_eq!(lesson.verify(check).fault, None));
    let (faulty, _) = Lesson::read(&lesson.markdown().replace("to 6 |", "to 60 |"));
    assert!(faulty.verify(faulty.checks().last().unwrap()).fault.is_some());
}

#[test]
fn a_prediction_is_marked_as_it_locked_and_a_number_within_its_margin() {
    let mut changed = answering("Bo", &[("predict", "0"), ("question", "0.899")]);
    changed["steps"][0]["answers"][0]["later"] = "1".into();
    let all = [
        answering(
            "Ada",
            &[("predict", "1"), ("question", " 0,9 "), ("explain", "They copy,\n\"all\" of them")],
        ),
        changed,
        answering("Cy", &[("predict", "7"), ("question", "high")]),
        answering("Di", &[("question", "≈1")]),
    ];
    let rows = marks(column(&all));
    assert_eq!(
        cells(&rows, &["1.1 prediction", "1.1 later", "1.1 right", "1.2 answer", "1.2 right", "answered"]),
        [
            "Make the swarm travel||1|0.9|1|3",
            "Nothing|Make the swarm travel|0|0.899|0|2",
            "'7||0|high|0|2",
            "||0|1|1|1"
        ]
    );
    assert_eq!(cells(&rows, &["predictions right", "answers right"]), ["1|1", "0|0", "0|0", "0|1"]);
    assert_eq!(rows[0]["1.3 answer"], "They copy,\n\"all\" of them");
}

#[test]
fn a_pupil_s_text_stays_text_in_a_spreadsheet() {
    for text in ["=1+A2", "+cmd|x", "-2+A1", "@SUM(A1)", "\t=A1", "\r\n=A1", "1/2", "007", "1e5", "＝A1"] {
        let rows = marks(link(&answering(text, &[("explain", text)])));
        assert_eq!(cells(&rows, &["name", "1.3 answer"]), [format!("'{0}|'{0}", text.trim())]);
    }
}

/// A run of the first step, in which a value is set after a moment.
fn replay(start: &str, name: &str, value: &str, seconds: f64) -> String {
    let mut run = open(&format!("{}{start}", lesson().steps[0].start));
    run.step(5);
    assert_eq!(run.set(name, value), None);
    run.step((seconds / run.time_step()) as u64);
    run.link(Share::Replay)
}

fn claiming(name: &str, alignment: &str, replay: &str, seen: &[f64]) -> Value {
    let proof = json!({ "settings": [["alignment", alignment]], "replay": replay, "seen": seen });
    hand_in(name, &[with(step("a-swarm"), "solved", proof)])
}

#[test]
fn a_challenge_is_confirmed_only_by_a_run_of_the_step_that_meets_it() {
    let (good, idle) = (replay("", "alignment", "5", 15.0), replay("", "alignment", "0.001", 1.0));
    let all = [
        claiming("a: honest", "5", &good, &[14.0, 14.5, 15.0]),
        claiming("b: with no readings", "5", &good, &[]),
        claiming("c: on another seed", "5", &replay("&seed=9", "alignment", "5", 15.0), &[]),
        claiming("d: with no replay", "5", "", &[]),
        claiming("e: never met", "5", &idle, &[0.0, 1.0]),
        claiming("f: with one bird", "5", &replay("&count=1", "alignment", "5", 2.0), &[1.0, 2.0]),
        claiming("g: with a hidden control", "5", &replay("&alignment=5", "cohesion", "2", 15.0), &[]),
        claiming("h: in another scene", "5", "scene=snow&count=2000000", &[]),
        claiming("i: with no replay, and wrong", "0", "", &[]),
        hand_in("j: no claim", &[]),
    ];
    let expected = [vec!["confirmed|1"; 4], vec!["not confirmed|0"; 5], vec!["not met|0"]].concat();
    assert_eq!(cells(&marks(column(&all)), &["1 challenge", "challenges confirmed"]), expected);
}

#[test]
fn each_check_of_an_assignment_has_a_column_and_unfinished_work_is_checked_too() {
    let solved = |name, formula| {
        let proof = json!({ "settings": [["formula", formula]], "replay": "", "seen": [] });
        hand_in(name, &[with(step("your-own-rule"), "solved", proof)])
    };
    let left = format!("{}&formula={}", lesson().steps[1].start, pack("heading * 0"));
    let all = [
        solved("Ada", "heading * 2"),
        solved("Bo", "heading * 2 + vector(0, 0)"),
        hand_in("Cy", &[with(step("your-own-rule"), "left", left)]),
        hand_in("Di", &[]),
    ];
    assert_eq!(
        cells(
            &marks(column(&all)),
            &["2 challenge", "2 check: Without vector", "2 check: Run 1", "2 check: Run 2"]
        ),
        ["confirmed|1|1|1", "not confirmed|0|1|1", "not met|1|0|0", "not met|||"]
    );
}

#[test]
fn what_does_not_count_is_listed_as_such_and_the_rest_load() {
    let ada = answering("Ada", &[("predict", "0")]);
    let later = with(answering("Ada", &[("predict", "1")]), "time", "2026-01-31T10:00:00Z");
    let other =
        with(with(with(hand_in("Eve", &[]), "edition", "0"), "lesson", "leaders"), "title", "Leaders");
    let lines = [
        link(&with(later, "name", " ADA")),
        link(&ada),
        link(&hand_in("Sam", &[])),
        link(&hand_in("Sam", &[])),
        link(&with(hand_in("Sam", &[]), "author", "a namesake")),
        format!("Cy,{}", &link(&ada)[..120]),
        link(&with(hand_in("Di", &[]), "edition", "12345678")),
        link(&other),
        "Flo,https://example.org/#lesson=three-rules&pupil=1".into(),
        format!("Gus,#handin={}", pack(r#"{"version":2,"all":"new"}"#)),
        format!("Hal,#handin={}", pack("[]")),
    ];
    let rows = marks(lines.join("\r\n"));
    assert_eq!(
        cells(&rows, &["name", "status", "predictions right", "remark"]),
        [
            "ADA|marked|1|",
            "Sam|marked|0|another hand-in, from other answers, has this name",
            "Sam|marked|0|another hand-in, from other answers, has this name",
            "Ada|duplicate||this pupil's later one counts: given.txt, line 1",
            "Cy|damaged||the link is cut off or changed; ask for it again, or for the file",
            "Di|other version||it answers another version of this lesson",
            "Eve|other lesson||it answers “Leaders”",
            "Flo|damaged||this link is not the one that “Hand in” gives",
            "Gus|damaged||it was made by a newer Flurry; update Flurry, or reload the page",
            "Hal|damaged||the link holds something other than a hand-in",
            "Sam|duplicate||it is the same as given.txt, line 3",
        ]
    );
}

#[test]
fn a_link_is_found_however_it_was_passed_on() {
    let own = link(&answering("Zoé", &[("predict", "1")]));
    let wrapped = |between: &str| {
        own.as_bytes().chunks(60).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(between)
    };
    let texts = [
        own.to_uppercase(),
        format!("Here it is ({own})."),
        format!("Hello\r\n> {}\r\n> Best wishes and thanks", wrapped("\r\n> ")),
        format!("https://example.com/url?q={}&sa=D", own.replace('#', "%23").replace('=', "%3D")),
        format!("{own}&utm_source=x&fbclid=y"),
        format!("\u{feff}Time;Link;Class\r\n\"31/01/2026\";\"{own}\";4b\r\n"),
        format!("<p><a href=\"{own}\">{own}</a></p>"),
        format!("<p><a href=\"{own}\">{}…</a></p>", &own[..70]),
        format!("<html>{}</html>", wrapped("<wbr>")),
        format!("[{own}]({own})"),
    ];
    let wide = [0xfeff].into_iter().chain(own.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        let found = cells(&marks(&bytes), &["name", "status", "1.1 right"]);
        assert_eq!(found, ["Zoé|marked|1"], "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_link_that_is_cut_anywhere_is_damaged() {
    let own = link(&answering("Ada", &[("predict", "1")]));
    // The last letter may hold nothing but padding.
    let cuts: Vec<_> = (own.find('=').unwrap() + 1..own.len() - 2).map(|end| &own[..end]).collect();
    assert_eq!(cells(&marks(cuts.join("\n")), &["status"]), vec!["damaged"; cuts.len()]);
}

#[test]
fn a_class_past_its_limit_says_so() {
    let rows = marks("#handin=p\n".repeat(3000));
    assert_eq!(rows.len(), 2001);
    assert!(rows[2000]["remark"].contains("takes 2000"));
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, content) in files {
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(content).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn the_command_line_takes_zips_documents_and_links() {
    let [ada, bo, cy, di] = ["Ada", "Bo", "Cy", "Di"].map(|name| link(&hand_in(name, &[])));
    let document = zip(&[
        ("[Content_Types].xml", b"<?xml?>"),
        ("word/document.xml", format!("<w:t>{bo}</w:t>").as_bytes()),
        ("word/_rels/document.xml.rels", format!("<Relationship Target=\"{bo}\"/>").as_bytes()),
    ]);
    let moodle = zip(&[
        (
            "Ada_1_assignsubmission_onlinetext/onlinetext.html",
            format!("<a href=\"{ada}\">{ada}</a>").as_bytes(),
        ),
        ("Bo_2_assignsubmission_file/work.docx", &document),
        ("Cy_3_assignsubmission_file/work.zip", &zip(&[("link.txt", cy.as_bytes())])),
        ("Eve_4_assignsubmission_file/photo.jpg", b"\xff\xd8\xff"),
        ("__MACOSX/._photo.jpg", b"\0"),
    ]);
    let (whole, cut) = (scratch("moodle.zip", &moodle), scratch("cut.zip", &moodle[..200]));
    let outcome = flurry(&["mark", LESSON_FILE, &whole, &cut, &di]);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    assert_eq!(
        cells(&rows(&outcome.out), &["name", "status"]),
        ["Ada|marked", "Bo|marked", "Cy|marked", "Di|marked", "|damaged", "|damaged"]
    );
    assert!(outcome.err.contains("photo.jpg: no hand-in") && outcome.err.contains("cut.zip: it could not"));

    for (arguments, cause) in
        [(["three-rules", &whole], "none of these"), (["absent.md", &whole], "cannot read")]
    {
        let outcome = flurry(&["mark", arguments[0], arguments[1]]);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{}", outcome.err);
    }
}

#[test]
fn a_hand_in_of_version_1_keeps_its_marks() {
    let outcome = flurry(&["mark", LESSON_FILE, &fixture("hand-in-v1.html")]);
    let headings =
        ["name", "1.1 prediction", "1.1 later", "1.2 right", "1 challenge", "2 challenge", "3 seat's eta"];
    assert_eq!(
        cells(&rows(&outcome.out), &headings),
        ["Zoé|Nothing|Make the swarm travel|1|confirmed|confirmed|2.5"]
    );
}

#[test]
fn a_page_of_answers_that_release_1_saved_is_marked() {
    let outcome = flurry(&["mark", "three-rules", &fixture("saved-answers-v1.html")]);
    assert_eq!(
        cells(
            &rows(&outcome.out),
            &["name", "status", "1.1 prediction", "1.2 answer", "challenges confirmed"]
        ),
        ["Zoé & Al|marked|Stay scattered, flying every way|They need to know <where> the others are.|1"]
    );
    assert_eq!(cells(&marks(include_str!("fixtures/saved-answers-v1.html")), &["status"]), ["other lesson"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_name_and_answer_give_one_whole_row(name in "\\PC{0,20}", given in any::<String>(), around in "[^=]{0,30}") {
        let own = link(&answering(&name, &[("predict", &given), ("question", &given), ("explain", &given)]));
        let rows = marks(format!("{around} {own} {around}"));
        prop_assert_eq!(cells(&rows, &["status"]), ["marked"]);
        prop_assert!(!rows[0]["name"].starts_with(['=', '+', '-', '@']));
    }
}
