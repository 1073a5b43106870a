//! The same animals, however the file has them.

use super::common::seeded;
use super::{play, read, rows};
use flurry::{Asset, Run};
use proptest::prelude::*;

/// Two animals over three frames, half a second apart.
const LONG: &str = "id,time,x,y\n1,0,0,0\n2,0,4,1\n1,0.5,1.5,0\n2,0.5,4,2.25\n1,1,3,0\n2,1,4,3.5\n";
const PLACES: [f64; 12] = [0.0, 0.0, 4.0, 1.0, 1.5, 0.0, 4.0, 2.25, 3.0, 0.0, 4.0, 3.5];

/// All that the files come to when played at 2 frames a second, as the flock's own table.
#[track_caller]
fn played(files: &[(&str, &[u8])]) -> String {
    let mut run = Run::open("model=tracks&frame_rate=2", Some(read(files).unwrap())).0;
    let mut text = run.trajectory().unwrap();
    while !run.is_finished() {
        run.step(1);
        text += &run.trajectory().unwrap();
    }
    text
}

fn npy(header: &str, data: impl Iterator<Item = u8>) -> Vec<u8> {
    let start = [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
    start.into_iter().chain(data).collect()
}

const CLEAN: &str = "time,id,species,x,y,z,vx,vy,vz
0,0,boid,0,0,0,3,0,0\n0,1,boid,4,1,0,0,2.5,0
0.5,0,boid,1.5,0,0,3,0,0\n0.5,1,boid,4,2.25,0,0,2.5,0
1,0,boid,3,0,0,3,0,0\n1,1,boid,4,3.5,0,0,2.5,0\n";

#[test]
fn every_form_of_table_gives_the_same_tracks() {
    let body = LONG.split_once('\n').unwrap().1;
    let wide = "0,0,4,1\n1.5,0,4,2.25\n3,0,4,3.5\n";
    for table in [
        LONG.into(),
        format!("\u{feff}{}", LONG.replace('\n', "\r\n")),
        LONG.replace('\n', "\r"),
        LONG.replace(',', "\t"),
        LONG.replace(',', "  "),
        LONG.replace(',', ";").replace('.', ","),
        format!("sep=;\n{}", LONG.replace(',', ";")),
        format!("\"{}", LONG.replace(',', "\",\"").replace('.', ",").replace('\n', "\"\n\"") + "\""),
        format!("Tank 3,,,\nFilmed in 2024,,,\n,,,\n{}\n,,,\nEnd of export,,,\n", LONG.replace('\n', ",,\n\n")),
        format!("Track ID,Time (s),Position X [m],Position Y [m]\n{body}"),
        format!("poisson,temps,X,Y\n,s,m,m\n{body}"),
        format!("{LONG}id,time,x,y\n1,1.5,NaN,NaN\n2,1.5,,\n3,0,#N/A,NA\n"),
        "Y (cm),X (cm),t (ms),fish\n350,400,1000,b\n0,0,0,a\n225,400,500,b\n0,300,1000,a\n100,400,0,b\n0,150,500,a".into(),
        "id,frame,x_mm,y_mm\n9,7,0,0\n9,8,\"1,500.0\",0\n9,9,3000,0\n10,7,4000,1000\n10,8,4000,2250\n10,9,4e3,3500".into(),
        LONG.replace(",0,0,0", ",2024-02-28 23:59:59.5,0,0")
            .replace("2,0,", "2,2024-02-28T23:59:59.5Z,")
            .replace(",0.5,", ",2024-02-29 00:00:00,")
            .replace(",1,3", ",2024-02-29 00:00:00.5,3")
            .replace("2,1,", "2,2024-02-29 00:00:00.5,"),
        format!("x1,y1,x2,y2\n{wide}"),
        format!("x,y,x,y\n{wide}"),
        "time,ada_x,ada_y,bo_x,bo_y\n0,0,0,4,1\n0.5,1.5,0,4,2.25\n1,3,0,4,3.5\n".into(),
    ] {
        assert_eq!(played(&[("A.CSV", table.as_bytes())]), CLEAN, "{table}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{LONG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(played(&[("tracks", &utf16)]), CLEAN);
}

#[test]
fn a_file_for_each_animal_gives_the_same_tracks_in_any_order() {
    let (a, b) = (&b"t,x,y\n0,0,0\n0.5,1.5,0\n1,3,0\n"[..], &b"t;x;y\n0;4;1\n0,5;4;2,25\n1;4;3,5\n"[..]);
    assert_eq!(played(&[("a.csv", a), ("b.txt", b)]), CLEAN);
    assert_eq!(played(&[("b.txt", b), ("notes.doc", b"A pond"), ("a.csv", a)]), CLEAN);
}

#[test]
fn an_array_gives_the_same_tracks() {
    let header = |kind: &str, order: &str| {
        format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': (3, 2, 2), }}\n")
    };
    let by_column = (0..12).map(|at| PLACES[at % 3 * 4 + at / 3 % 2 * 2 + at / 6]);
    for array in [
        npy(&header("<f8", "False"), PLACES.into_iter().flat_map(f64::to_le_bytes)),
        npy(&header(">f4", "False"), PLACES.into_iter().flat_map(|own| (own as f32).to_be_bytes())),
        npy(&header("<f8", "True"), by_column.flat_map(f64::to_le_bytes)),
    ] {
        assert_eq!(played(&[("a.npy", &array)]), CLEAN);
    }
    let whole = npy(
        "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 2)}",
        [-3i16, 0, 2, 0].into_iter().flat_map(i16::to_le_bytes),
    );
    assert!(played(&[("a.npy", &whole)]).ends_with("0.5,0,boid,5,0,0,10,0,0\n"));
}

#[test]
fn answers_settle_unclear_columns() {
    let table = LONG.replace("id,time,x,y", "who,when,east,north");
    let cause = read(&[("a.csv", table.as_bytes())]).unwrap_err().cause;
    assert!(cause.contains("hold id, time, x, y. Its columns are who, when, east, north."), "{cause}");
    let answered = |table: &str, answers: &str| {
        played(&[("a.columns", answers.as_bytes()), ("a.csv", table.as_bytes())])
    };
    assert_eq!(answered(&table, "id=who,time=When,x=3,y=4"), CLEAN);
    assert_eq!(answered(LONG.split_once('\n').unwrap().1, "id=1,time=2,x=3,y=4"), CLEAN);
}

#[test]
fn z_is_up_unless_the_user_says_y() {
    let climb = b"t,x,y,z\n0,0,0,0\n1,0,0,2\n2,1,1,4\n";
    assert!(played(&[("a.csv", climb)]).contains("\n0,0,boid,0,0,1,0,2,0\n"));
    assert!(played(&[("a.csv", climb), ("a.columns", b"up=y")]).contains("\n0,0,boid,0,0,0,0,0,2\n"));
}

#[test]
fn no_heading_is_taken_across_a_gap_and_a_resting_animal_keeps_its_own() {
    let table = "frame,x,y\n0,0,0\n1,1,0\n2,,\n3,1,9\n4,1,10\n5,1,10\n9,5,5\n";
    let headings: Vec<_> = rows(&played(&[("a.csv", table.as_bytes())]))
        .iter()
        .map(|row| (row[0], row[6] > 0.0, row[7] > 0.0))
        .collect();
    let expected =
        [(0.0, true, false), (0.5, true, false), (1.5, false, true), (2.0, false, true), (2.5, false, true)];
    assert_eq!(headings, expected);
    let warnings = Asset::open(vec![("a.csv".into(), table.into())]).unwrap().warnings;
    assert!(warnings[0].cause.starts_with("1 of the 6 places were left out"), "{warnings:?}");
}

#[test]
fn a_misspelt_id_is_pointed_out() {
    let table =
        (0..40).fold("id,frame,x,y\n".to_owned(), |table, frame| format!("{table}Ada,{frame},{frame},0\n"));
    let warnings = |table: String| Asset::open(vec![("a.csv".into(), table.into())]).unwrap().warnings;
    assert_eq!(warnings(table.replace("Ada,7,", "ada,7,"))[0].line, Some(9));
    assert_eq!(warnings(table.replace("Ada,7,7,0\n", "")), []);
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_cause() {
    let array = |kind: &str, shape: &str| {
        npy(&format!("{{'descr': '{kind}', 'shape': ({shape})}}"), [0; 64].into_iter())
    };
    let cases: [(&str, Vec<u8>, &str); 13] = [
        ("a.csv", vec![], "a.csv: it is empty"),
        ("a.csv", "name,mark\nAda,good\n".into(), "no table of numbers"),
        ("a.csv", LONG.replace("2.25", "2.2x").into(), "line 5: “2.2x” under “y” is no number"),
        ("a.csv", LONG.replace("2.25", "2,25").into(), "line 5: the row has 5 cells"),
        ("a.csv", LONG.replace("2,1,", "2,,").into(), "line 7: a place has no “time”"),
        (
            "a.csv",
            LONG.replace("2,1,", "1,1,").into(),
            "line 7: animal “1” already has a place at this time, on line 6",
        ),
        (
            "a.csv",
            LONG.replace("2,1,", "2,1e9,").into(),
            "line 7: this time lies more than 10 million frames",
        ),
        ("a.csv", LONG.replace("3.5", "1e9").into(), "10 million units apart"),
        ("a.csv", "t,x,y\n0,1,1\n1,1,1\n".into(), "no animal moves"),
        ("a.csv", "t,x1,y1,x2\n0,1,1,5\n1,2,1,6\n".into(), "“x2” stands alone"),
        ("a.npy", array("|O", ""), "objects or records"),
        ("a.npy", array("<f8", "2, 2, 5"), "its shape is (2,2,5)"),
        ("a.npy", array("<f8", "4000000000, 4000000000, 2"), "cut off"),
    ];
    for (name, bytes, cause) in cases {
        let error = read(&[(name, &bytes)]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_table_is_refused_or_gives_finite_metrics(
        edits in prop::collection::vec((0..LONG.len(), prop::sample::select(&["", ",", "\n", "\"", "-", "e6", "e-30", "9", ";", ":", "é", "z"][..])), 1..5),
    ) {
        let mut pieces: Vec<&str> = (0..LONG.len()).map(|at| &LONG[at..=at]).collect();
        edits.into_iter().for_each(|(at, piece)| pieces[at] = piece);
        let table = pieces.concat();
        if read(&[("a.csv", table.as_bytes())]).is_ok() {
            let mut run = play(&table, "");
            let names: Vec<_> = run.metrics().iter().map(|metric| metric.name).collect();
            for _ in 0..3 {
                prop_assert!(run.measure(&names).into_iter().flatten().all(f64::is_finite), "{table}");
                run.step(1);
            }
        }
    }
}
