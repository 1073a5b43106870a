//! The link codec: what is written is read back, however it has been handled on the way.

mod common;

use common::{open, seeded};
use flurry::{Kind, Notice, Run, SCENES, Share, Value};
use proptest::prelude::*;

/// A link with every kind of value: plain, packed, and with a decimal point.
fn full_link() -> String {
    let mut run = open("scene=crowd&preset=bottleneck&seed=7&count=20&speed=1.25");
    run.act("place 0 target 3 2 0");
    run.step(5);
    run.set("time_gap", "0.9");
    run.link(Share::Replay)
}

fn notices(link: &str) -> String {
    Run::open(link, None).1.iter().map(Notice::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_link_holds_only_what_differs_from_its_preset() {
    let run = open("cohesion=2&count=500&alignment=1&seed=7&preset=classic&scene=flock");
    assert_eq!(run.link(Share::Settings), "scene=flock&v=1&rev=2&preset=classic&seed=7&count=500&cohesion=2");
}

#[test]
fn every_preset_opens_without_a_notice() {
    for scene in SCENES {
        assert!(scene.presets.len() >= 3);
        for preset in scene.presets {
            let link =
                open(&format!("scene={}&preset={}&seed=1", scene.name, preset.name)).link(Share::Settings);
            assert!(link.ends_with(&format!("preset={}&seed=1", preset.name)), "{link}");
        }
    }
}

#[test]
fn a_missing_seed_is_fresh_and_is_written_down() {
    let mut seeds: Vec<u64> = (0..4).map(|_| open("scene=flock").seed()).collect();
    seeds.dedup();
    assert!(seeds.len() > 1);
    let run = open("scene=flock");
    assert_eq!(open(&run.link(Share::Settings)).hash(), run.hash());
}

#[test]
fn mangled_links_give_the_same_run() {
    let clean = full_link();
    let site = "https://example.org/flurry/";
    let whole = format!("{site}#{clean}");
    let encoded =
        |text: &str| text.replace('%', "%25").replace('#', "%23").replace('=', "%3D").replace('&', "%26");
    let wrapped = |joint: &str| {
        whole.as_bytes().chunks(30).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(joint)
    };
    for mangled in [
        whole.clone(),
        format!("#{clean}"),
        format!("({clean})"),
        format!("{site}?{clean}"),
        format!("{site}?{clean}#"),
        format!("file:///C:/My%20Files/a=b/flurry.html#{clean}"),
        whole.replace('&', "&amp;"),
        whole.replace('&', "&amp;amp;"),
        whole.replace('&', "&#38;"),
        encoded(&whole),
        encoded(&encoded(&whole)),
        format!("{whole}."),
        format!("(see {whole})."),
        format!("<{whole}>"),
        format!("[Flurry]({whole})"),
        format!("\u{feff} “{whole}”,\r\n"),
        wrapped("\r\n"),
        wrapped("\n> "),
        wrapped("%0A"),
        wrapped("\u{200b}"),
        format!("{site}?utm_source=mail&fbclid=IwAR0_x-9#{clean}"),
        format!("{whole}?utm_campaign=a%20b&utm_medium=c"),
        format!("{whole}&fbclid=abc"),
        whole.to_uppercase(),
        whole.replace("1.25", "1,25"),
        whole.replace("1.25", "1%2C25"),
        whole
            .split('&')
            .filter(|pair| !pair.starts_with("v=") && !pair.starts_with("rev="))
            .collect::<Vec<_>>()
            .join("&"),
    ] {
        assert_eq!(open(&mangled).link(Share::Replay), clean, "{mangled}");
    }
}

#[test]
fn the_fragment_wins_over_the_query() {
    assert_eq!(
        open("https://example.org/?count=5&cohesion=3#scene=flock&count=9").get("count"),
        Some(Value::Number(9.0))
    );
}

#[test]
fn a_comma_groups_thousands_in_a_count_and_is_a_decimal_mark_elsewhere() {
    let run = open("scene=flock&count=1,500&cohesion=1,500");
    assert_eq!(
        [run.get("count"), run.get("cohesion")],
        [1500.0, 1.5].map(|number| Some(Value::Number(number)))
    );
}

#[test]
fn a_bad_value_is_named_with_what_was_used_and_the_rest_loads() {
    for (pair, used, said) in [
        ("cohesion=99", "cohesion=10", ["cohesion", "“99”", "Using 10"]),
        ("cohesion=lots", "", ["cohesion", "“lots”", "Using 1"]),
        ("cohesion=NaN", "", ["cohesion", "“nan”", "Using 1"]),
        ("cohesion=1e999", "", ["cohesion", "“1e999”", "Using 1"]),
        ("cohesion", "", ["cohesion", "“”", "Using 1"]),
        ("count=-4", "count=1", ["count", "“-4”", "Using 1"]),
        ("count=7.6", "count=8", ["count", "“7.6”", "Using 8"]),
        ("edges=soft", "", ["edges", "“soft”", "Using wrap"]),
        ("colour_of_sky=red", "", ["colour_of_sky", "“red”", "left out"]),
    ] {
        let link = format!("scene=flock&seed=1&{pair}&noise=2");
        assert!(said.iter().all(|part| notices(&link).contains(part)), "{}", notices(&link));
        let expected = open(&format!("scene=flock&seed=1&{used}&noise=2"));
        assert_eq!(Run::open(&link, None).0.link(Share::Settings), expected.link(Share::Settings));
    }
}

#[test]
fn another_scene_or_preset_is_never_opened_in_silence() {
    assert!(notices("scene=rain").contains("no scene “rain”"));
    assert!(notices("scene=sno").contains("no scene “sno”"));
    assert!(notices("scene=snow&preset=classic").contains("no preset “classic”"));
    assert!(notices("scene=snow&v=2").contains("newer format"));
    assert!(notices("scene=snow&rev=99").contains("may differ"));
    assert!(notices("hello there").contains("not a Flurry link"));
}

#[test]
fn a_packed_value_that_is_cut_anywhere_is_reported() {
    let link = full_link();
    for end in link.find("&actions=").unwrap() + "&actions=".len()..link.len() {
        let (run, notices) = Run::open(&link[..end], None);
        assert_eq!(notices, [Notice::Damaged { name: "actions" }]);
        assert_eq!(run.link(Share::Replay), link[..link.find("&actions=").unwrap()]);
    }
}

fn packed_at(level: u8, text: &str) -> String {
    data_encoding::BASE32_NOPAD.encode(&miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), level))
}

fn packed(text: &str) -> String {
    packed_at(6, text)
}

#[test]
fn a_text_is_unpacked_whatever_level_it_was_packed_at() {
    let link = |level| {
        format!("seed=1&count=5&title={}&formula={}", packed_at(level, "Hi"), packed_at(level, "heading"))
    };
    let expected = open("seed=1&count=5&title=Hi&formula=heading").link(Share::Settings);
    for level in 0..=9 {
        assert_eq!(open(&link(level)).link(Share::Settings), expected, "level {level}");
    }
}

#[test]
fn only_a_link_that_asks_for_nothing_opens_the_starlings() {
    for (preset, links) in [
        ("starlings", ["", "#lang=fr", "#theme=dark&gallery=open", "#ui=kiosk"]),
        ("murmuration", ["#title=Birds", "#controls=cohesion", "#locked=count", "#lab=sweep"]),
        ("classic", ["#seed=1", "#scene=flock", "#count=9", "#title=Birds&cohesion=2"]),
    ] {
        for link in links {
            assert!(open(link).link(Share::Settings).contains(&format!("&preset={preset}&")), "{link}");
        }
    }
}

#[test]
fn unknown_names_in_the_query_belong_to_the_host() {
    let opening = format!("preset={}&", SCENES[0].presets[0].name);
    for query in ["?embed=1", "?forcedownload", "?id=7&redirect=1#", "?embed=1#lang=fr"] {
        assert!(
            open(&format!("https://example.org/{query}")).link(Share::Settings).contains(&opening),
            "{query}"
        );
    }
    let run = open("https://example.org/?embed=1&count=7&seed=3#cohesion=2");
    assert_eq!(run.link(Share::Settings), "scene=flock&v=1&rev=2&preset=classic&seed=3&count=7&cohesion=2");
    assert!(notices("https://example.org/?count=7#embed=1").contains("no parameter “embed”"));
}

#[test]
fn a_mark_past_the_limit_is_named_and_the_rest_of_the_recording_plays() {
    let link = |marks: usize| {
        let lines: String = (0..marks).map(|id| format!("1 place {id} lure 5 5 0 1 1\n")).collect();
        format!("scene=flock&seed=1&count=5&actions={}", packed(&format!("{lines}2 set noise 3")))
    };
    assert_eq!(notices(&link(1001)), "That could not be placed: a scene holds at most 1000 marks.");
    assert_eq!(Run::open(&link(1001), None).0.link(Share::Replay), open(&link(1000)).link(Share::Replay));
}

#[test]
fn a_run_keeps_its_revision_and_an_unknown_one_gives_the_present_one() {
    let revision =
        |link: &str| link.split('&').find_map(|pair| pair.strip_prefix("rev=")?.parse::<u64>().ok());
    for scene in SCENES {
        let start = format!("scene={}&seed=1&count=5", scene.name);
        let present = revision(&open(&start).link(Share::Settings)).unwrap();
        for own in 1..=present {
            let mut run = open(&format!("{start}&rev={own}"));
            run.step(2);
            run.set("count", "6");
            let file = vec![("a.flurry".into(), run.run_file(Share::Replay).into_bytes())];
            let experiment = flurry::Experiment::open(&run.link(Share::Settings), &[]).0;
            for link in
                [run.link(Share::Replay), flurry::Asset::open(file).unwrap().link.unwrap(), experiment.link()]
            {
                assert_eq!(revision(&link), Some(own), "{link}");
            }
        }
        for given in [0, present + 1] {
            let (run, notices) = Run::open(&format!("{start}&rev={given}"), None);
            assert_eq!(notices, [Notice::OtherRevision { given, known: present }]);
            assert_eq!(revision(&run.link(Share::Settings)), Some(present));
        }
    }
}

#[test]
fn a_packed_value_may_unpack_to_one_megabyte_and_no_more() {
    let link = |bytes: usize| format!("scene=crowd&preset=bottleneck&layout={}", packed(&"\n".repeat(bytes)));
    assert_eq!(notices(&link(1 << 20)), "");
    assert!(notices(&link((1 << 20) + 1)).contains("limit of 1 MB"));
}

#[test]
fn a_forged_recording_is_refused_by_its_line() {
    for line in [
        "5 set count 9",
        "5 set speed 99",
        "x set speed 1",
        "5 place 0 target 1 NaN 0",
        "5 place 0 target 1",
        "5 jump 0",
    ] {
        let said = notices(&format!("scene=crowd&preset=bottleneck&actions={}", packed(line)));
        assert!(said.contains("actions value cannot be used: “"), "{line}: {said}");
    }
}

#[test]
fn a_flood_of_unknown_names_gives_a_short_list() {
    let link: String = (0..50_000).map(|i| format!("x{i}=1&")).collect();
    assert!(notices(&link).len() < 1000);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_settings_survive_a_round_trip(scene in 0..3usize, shares in prop::collection::vec(0.0..=1.0f64, 128), seed: u64) {
        let scene = SCENES[scene];
        let pair = |(param, share): (&flurry::Param, &f64)| {
            let value = param.min + (param.max - param.min) * share;
            (param.name, param.value(if param.kind == Kind::Number { value } else { value.round() }))
        };
        let pairs: Vec<_> = scene.params.iter().zip(&shares).map(pair).filter(|(name, _)| !["count", "plan"].contains(name)).collect();
        let text: String = pairs.iter().map(|(name, value)| format!("&{name}={value}")).collect();
        let again = open(&open(&format!("scene={}&count=3&seed={seed}{text}", scene.name)).link(Share::Settings));
        prop_assert_eq!(again.seed(), seed);
        for (name, value) in pairs {
            prop_assert_eq!(again.get(name), Some(value));
        }
    }

    #[test]
    fn any_text_opens_a_run_whose_own_link_is_clean(text in "(scene=|flock|v=|seed=|layout=|noise=|map=|[&#%=?.,;0-9]|\\PC){0,40}") {
        open(&Run::open(&text, None).0.link(Share::Replay));
    }
}
