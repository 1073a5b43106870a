//! Moving AI files: the published optimal lengths, and files as people really save them.

mod common;

use common::{data, flurry, open, seeded};
use flurry::{Asset, GridMap, Notice, Run, Share, check_file_size};
use proptest::prelude::*;
use std::sync::Arc;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.....\n.@@T.\n.....\n";

fn read(text: impl AsRef<[u8]>) -> Result<GridMap, String> {
    GridMap::read("a.map", text.as_ref()).map_err(|error| error.to_string())
}

fn asset(text: impl Into<Vec<u8>>) -> Arc<Asset> {
    Asset::open(vec![("a.map".into(), text.into())]).unwrap().asset.unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn every_published_query_gets_its_optimal_length() {
    let mut queries = 0;
    for name in ["arena", "den520d", "AR0011SR", "maze512-32-0", "Berlin_0_512", "warehouse-10-20-10-2-1"] {
        let map = data(&format!("movingai/{name}.map"));
        let (map, scen) = (map.display().to_string(), format!("{}.scen", map.display()));
        let text = std::fs::read_to_string(&scen).unwrap();
        let published = text.lines().skip(1).filter_map(|line| line.split_whitespace().last());
        let found = flurry(&["path", &map, "--scen", &scen]);
        assert_eq!((found.code, found.out.lines().count()), (0, published.clone().count()), "{}", found.err);
        for (found, published) in found.out.lines().zip(published) {
            assert!(
                (found.parse::<f64>().unwrap() - published.parse::<f64>().unwrap()).abs() < 0.01,
                "{name}: {found}, not {published}"
            );
            queries += 1;
        }
    }
    assert_eq!(queries, 10_408);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{MAP}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    for saved in [
        format!("\u{feff}{MAP}").into_bytes(),
        MAP.replace('\n', "\r\n").into_bytes(),
        MAP.replace('\n', "\r").into_bytes(),
        MAP.replace('\n', " \t\n\n").into_bytes(),
        MAP.replace(' ', "\t").into_bytes(),
        MAP.to_uppercase().into_bytes(),
        MAP.trim_end().into(),
        MAP.replace("height 3\nwidth 5", "width 5\nheight 3").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(read(&saved), read(MAP), "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn a_broken_map_is_reported_with_file_line_and_cause() {
    for (text, said) in [
        (String::new(), "a.map: it is empty"),
        ("<html>".into(), "a.map, line 1: a Moving AI map starts with"),
        (MAP.replace("height 3", "height three"), "line 2: height must be a whole number"),
        (MAP.replace("width 5\n", ""), "line 3: the header lacks"),
        (MAP.replace(".@@T.", ".@@T"), "line 6: this row has 4 cells"),
        (MAP.replace(".@@T.", ".@#T."), "line 6: '#' in column 3"),
        (MAP.replace("height 3", "height 4"), "line 7: the file ends after 3 of its 4 rows"),
        (MAP.replace("height 3", "height 2"), "line 7: the header says 2 rows"),
        (MAP.replace('.', "@"), "nowhere to walk"),
        (MAP.replace("height 3", "height 3200001"), "limit of 16 million cells"),
        (MAP.replace("height 3", "height 18446744073709551615"), "limit of 16 million cells"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(said), "{error}");
    }
    assert_eq!(check_file_size("a.map", 64 << 20), Ok(()));
    assert!(check_file_size("a.map", (64 << 20) + 1).unwrap_err().to_string().contains("limit is 64 MB"));
}

#[test]
fn a_link_names_its_map_and_replays_once_the_file_is_given() {
    let map = asset(MAP);
    let mut run = open("scene=crowd&seed=1&count=4");
    assert!(run.use_map(map.clone()));
    run.step(3);
    run.act("place 0 target 2.4 1.4 0");
    run.step(10);

    let other = asset(MAP.replace('T', "."));
    let (mut replay, notices) = Run::open(&run.link(Share::Replay), Some(other));
    assert_eq!(notices, [Notice::MissingMap]);
    replay.step(7);
    replay.use_map(map);
    replay.step(13);
    assert_eq!(replay.hash(), run.hash());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_damaged_map_is_refused_by_name_or_can_be_walked(edits in prop::collection::vec((0..MAP.len(), any::<u8>()), 1..4)) {
        let mut bytes = MAP.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = if byte < 200 { b".@W\n 019"[usize::from(byte % 8)] } else { byte });
        match read(&bytes) {
            Err(error) => prop_assert!(error.starts_with("a.map")),
            Ok(_) => {
                let (mut run, _) = Run::open("scene=crowd&plan=map&count=5", Some(asset(bytes)));
                run.step(5);
                prop_assert!(run.measure(&["mean_speed"])[0].unwrap().is_finite());
            }
        }
    }
}
