//! Each stated limit, at it and just past it. `--nocapture` prints what each case took.

mod common;
#[path = "common/heap.rs"]
mod heap;

use common::open;
use flurry::{Asset, Notice, Run, Value};
use heap::usage_of;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Far more than any case needs, on a busy machine too. It catches a hang, and says nothing of speed.
const HANG: Duration = Duration::from_secs(300);

/// Fails if the job holds more than so many megabytes at once, or hangs.
#[track_caller]
fn within(megabytes: isize, what: &str, job: impl FnOnce() + Send + 'static) {
    let (began, (done, usage)) = (Instant::now(), channel());
    std::thread::spawn(move || done.send(usage_of(job)));
    let peak = match usage.recv_timeout(HANG) {
        Ok(usage) => usage.peak,
        Err(RecvTimeoutError::Timeout) => panic!("{what} hangs"),
        Err(RecvTimeoutError::Disconnected) => panic!("{what} failed"),
    };
    println!("{what}: {} MB, {:.2?}", peak >> 20, began.elapsed());
    assert!(peak <= megabytes << 20, "{what} took {} MB", peak >> 20);
}

fn read(name: &str, content: impl Into<Vec<u8>>) -> Result<Arc<Asset>, String> {
    let opened = Asset::open(vec![(name.into(), content.into())]);
    opened.map(|opened| opened.asset.unwrap()).map_err(|error| error.to_string())
}

/// The refusal names the limit, and comes before anything of size is allocated.
#[track_caller]
fn assert_refused(name: &'static str, content: Vec<u8>, limit: &'static str) {
    within(1, &format!("{name}, past the limit"), move || {
        let error = read(name, content).unwrap_err();
        assert!(error.contains(limit), "{error}");
    });
}

fn walk_on(asset: Arc<Asset>, pairs: &str) -> Result<usize, String> {
    let (mut run, _) = Run::open(&format!("scene=crowd&plan=map&seed=1&count=10&{pairs}"), Some(asset));
    run.advance(1, 10_000_000);
    run.navigator().unwrap().map(|navigator| navigator.nodes()).map_err(|error| error.to_string())
}

#[test]
fn the_largest_count_steps_and_one_more_is_cut_back_to_it() {
    for (link, most, megabytes) in [
        ("scene=flock&dimensions=3d&width=500&height=500&depth=500", 2_000_000, 300),
        ("scene=snow&preset=winter-night", 2_000_000, 350),
        ("scene=crowd", 100_000, 200),
    ] {
        let link_for = move |count: u32| format!("{link}&seed=1&count={count}");
        within(megabytes, &link_for(most), move || {
            let mut run = open(&link_for(most));
            run.step(1);
            assert!(run.measure(&[run.info().metrics[0].name])[0].is_some_and(f64::is_finite));
        });
        within(megabytes, &link_for(most + 1), move || {
            let (run, notices) = Run::open(&link_for(most + 1), None);
            assert_eq!(run.get("count"), Some(Value::Number(most.into())));
            assert!(matches!(&notices[..], [Notice::BadValue { used, .. }] if *used == most.to_string()));
        });
    }
}

#[test]
fn a_file_may_have_64_mb() {
    let mut file = b"v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\n#".to_vec();
    file.resize(64 << 20, b'-');
    let longer = [&file[..], b"-"].concat();
    let run_file = |content: &[u8]| {
        let data = data_encoding::BASE64.encode(&miniz_oxide::deflate::compress_to_vec_zlib(content, 1));
        format!(r#"{{"flurry_run": 1, "link": "", "files": [{{"name": "a.obj", "data": "{data}"}}]}}"#)
    };
    let (packed, packed_longer) = (run_file(&file), run_file(&longer));

    within(20, "a file of 64 MB", || assert!(walk_on(read("a.obj", file).unwrap(), "").is_ok()));
    assert_refused("a.obj", longer, "limit is 64 MB");
    // Only unpacking tells how much a run file holds, and that stops at the limit.
    within(140, "a run file of 64 MB", || assert!(read("a.flurry", packed).is_ok()));
    within(140, "a.flurry, past the limit", || {
        assert!(read("a.flurry", packed_longer).unwrap_err().contains("limit of 64 MB"));
    });
}

fn open_map(width: usize, height: usize) -> Vec<u8> {
    let rows = (".".repeat(width) + "\n").repeat(height);
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}").into()
}

fn white_picture(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_depth(png::BitDepth::One);
    let pixels = vec![0xff; (width.div_ceil(8) * height) as usize];
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

fn graph_of_one_node(columns: u32, rows: u32) -> Vec<u8> {
    let node = r#"<n x="0" y="0" z="0"><x>0.5</x><y>0</y><z>0.5</z></n>"#;
    format!(r#"<NodeList spacing="1" columns="{columns}" rows="{rows}" origin="0 0 0">{node}</NodeList>"#)
        .into()
}

/// Two small floors in opposite corners, which span this many metres.
fn far_corners(width: u32, depth: u32) -> Arc<Asset> {
    let floor = |x: u32, z: u32| format!("v {x} 0 {z}\nv {x} 0 {}\nv {} 0 {z}\nf -3 -2 -1\n", z + 9, x + 9);
    read("a.obj", floor(0, 0) + &floor(width - 9, depth - 9)).unwrap()
}

#[test]
fn a_grid_may_have_16_million_cells() {
    let (map, picture) = (open_map(4000, 4000), white_picture(4000, 4000));
    within(600, "a map of 16 million cells", || {
        assert_eq!(walk_on(read("a.map", map).unwrap(), ""), Ok(16_000_000));
    });
    within(100, "a picture of 16 million pixels", || {
        assert!(walk_on(read("a.png", picture).unwrap(), "").is_ok());
    });
    within(200, "a graph of 16 million cells", || {
        assert_eq!(walk_on(read("a.xml", graph_of_one_node(4000, 4000)).unwrap(), ""), Ok(1));
    });
    within(200, "a bake of 16 million cells", || {
        assert!(walk_on(far_corners(4000, 4000), "spacing=1").is_ok())
    });

    let floor = read("a.obj", "v 0 0 0\nv 0 0 4000\nv 4000 0 4000\nv 4000 0 0\nf 1 2 3 4").unwrap();
    within(650, "a bake of 16 million nodes", || assert_eq!(walk_on(floor, "spacing=1"), Ok(16_000_000)));

    const LIMIT: &str = "limit of 16 million cells";
    // 16,000,001 is 109 x 146,789.
    assert_refused("a.map", open_map(146_789, 109), LIMIT);
    assert_refused("a.png", white_picture(146_789, 109), LIMIT);
    assert_refused("a.xml", graph_of_one_node(146_789, 109), LIMIT);
    within(1, "a bake, past the limit", || {
        assert!(walk_on(far_corners(146_789, 109), "spacing=1").unwrap_err().contains(LIMIT));
    });
}

/// A run file can hold this many. Searching all the files for each buffer would take an hour.
#[test]
fn a_model_may_come_with_very_many_files() {
    let names = || (0..300_000).map(|number| format!("{number}.bin"));
    let buffers: Vec<String> = names().map(|name| format!(r#"{{"uri": "{name}"}}"#)).collect();
    let model = format!(r#"{{"asset": {{"version": "2.0"}}, "buffers": [{}]}}"#, buffers.join(","));
    let files = names().map(|name| (name, Vec::new())).chain([("a.gltf".into(), model.into())]).collect();
    within(100, "300,000 files", || assert!(Asset::open(files).unwrap_err().cause.contains("no triangles")));
}

#[test]
fn a_link_may_unpack_to_1_mb() {
    let link = |bytes: usize| {
        let line = "0 set cohesion 2\n";
        let text = line.repeat(bytes / line.len()) + &"\n".repeat(bytes % line.len());
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1);
        format!("scene=flock&seed=1&actions={}", data_encoding::BASE32_NOPAD.encode(&packed))
    };
    let [full, over, bomb] = [1 << 20, (1 << 20) + 1, 1 << 26].map(link);
    within(20, "a link of 1 MB", move || assert_eq!(open(&full).get("cohesion"), Some(Value::Number(2.0))));
    for link in [over, bomb] {
        within(8, "a link, past the limit", move || {
            assert_eq!(Run::open(&link, None).1, [Notice::TooLarge { name: "actions" }]);
        });
    }
}
