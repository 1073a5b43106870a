//! The readers of meshes, pictures, graphs and run files, on sound files and on broken ones.

#[path = "../common/mod.rs"]
mod common;
mod floors;
mod gltf;
mod plans;

use common::{fixture, seeded};
use data_encoding::BASE64;
use flurry::{Asset, Navigator, Run, Share};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

type File = (String, Vec<u8>);

fn file(name: &str, content: impl Into<Vec<u8>>) -> File {
    (name.into(), content.into())
}

fn sample(name: &str) -> File {
    file(name, std::fs::read(fixture(name)).unwrap())
}

fn text(name: &str) -> String {
    String::from_utf8(sample(name).1).unwrap().replace("\r\n", "\n")
}

fn run_on(files: Vec<File>, pairs: &str) -> Result<Run, String> {
    let opened = Asset::open(files).map_err(|error| error.to_string())?;
    let link = opened.link.unwrap_or("scene=crowd&plan=map&seed=1&count=5".into());
    Ok(Run::open(&format!("{link}&{pairs}"), opened.asset).0)
}

fn graph(files: Vec<File>, pairs: &str) -> Result<Navigator, String> {
    run_on(files, pairs)?.navigator().unwrap().map_err(|error| error.to_string())
}

fn xml(navigator: &Navigator) -> String {
    let mut xml = Vec::new();
    navigator.write_xml(&mut xml).unwrap();
    String::from_utf8(xml).unwrap()
}

fn xml_of(files: Vec<File>) -> String {
    xml(&graph(files, "spacing=0.25").unwrap())
}

/// steps.obj with each vertex moved.
fn moved(place: impl Fn([f64; 3]) -> [f64; 3]) -> File {
    let vertex = |line: &str| {
        let numbers: Vec<f64> =
            line.strip_prefix("v ")?.split(' ').map(|number| number.parse().unwrap()).collect();
        let [x, y, z] = place(numbers.try_into().unwrap());
        Some(format!("v {x} {y} {z}"))
    };
    file(
        "moved.obj",
        text("steps.obj").lines().map(|line| vertex(line).unwrap_or(line.into()) + "\n").collect::<String>(),
    )
}

fn gltf(change: impl FnOnce(&mut Value)) -> File {
    let mut document: Value = serde_json::from_str(&text("steps.gltf")).unwrap();
    change(&mut document);
    file("steps.gltf", document.to_string())
}

/// steps.gltf without its embedded buffer, and that buffer.
fn split_gltf(uri: Value) -> (File, Vec<u8>) {
    let mut embedded = uri;
    let document = gltf(|document| std::mem::swap(&mut document["buffers"][0]["uri"], &mut embedded));
    (document, BASE64.decode(embedded.as_str().unwrap().split_once(',').unwrap().1.as_bytes()).unwrap())
}

fn glb() -> File {
    let ((_, mut json), binary) = split_gltf(Value::Null);
    json.resize(json.len().next_multiple_of(4), b' ');
    let [two, total, first, second] =
        [2, 28 + json.len() + binary.len(), json.len(), binary.len()].map(|n| (n as u32).to_le_bytes());
    file(
        "steps.glb",
        [b"glTF", &two[..], &total, &first, b"JSON", &json, &second, b"BIN\0", &binary].concat(),
    )
}

#[test]
fn a_concave_face_is_cut_up_without_filling_its_notch() {
    let navigator = graph(vec![sample("steps.obj")], "clearance=0").unwrap();
    assert!(navigator.find([3.5, 0.0, 3.5], [1.0, 0.0, 1.0]).is_err());
    // Round the inner corner at (2, 2) and up the ramp, which is sqrt(10) long.
    let way = navigator.find([1.0, 0.0, 5.0], [10.0, 1.0, 1.0]).unwrap();
    assert!((way.length - 11.5).abs() < 0.25, "{way:?}");
}

#[test]
fn every_form_of_a_mesh_gives_the_same_graph() {
    let obj = text("steps.obj");
    let (apart, bin) = split_gltf(json!("data/my%20steps.bin"));
    let as_matrix = json!([{ "matrix": [-2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 5, 0, 0, 1], "mesh": 0 }]);
    // Half a turn about y, and a mirror in z, make a mirror in x.
    let as_turn =
        json!([{ "translation": [5, 0, 0], "rotation": [0, 1, 0, 0], "scale": [2, 2, -2], "mesh": 0 }]);
    let expected = xml_of(vec![sample("steps.obj")]);
    for (index, files) in [
        vec![file("STEPS.OBJ", format!("\u{feff}{}", obj.replace('\n', "\r\n\r\n").replace(' ', "\t")))],
        vec![file(
            "steps.txt",
            obj.replace("f -4 -3 -2", "f -4 -3 \\\n -2").replace("v 9 1 0", "v 9,0 1e0 0 1 # note"),
        )],
        vec![file("missing.mtl", "newmtl stone"), sample("rooms.png"), sample("steps.obj")],
        vec![sample("steps.gltf")],
        vec![glb()],
        vec![file("My Steps.BIN", bin), apart],
        vec![gltf(|document| document["nodes"] = as_matrix)],
        vec![gltf(|document| document["nodes"] = as_turn)],
        vec![gltf(|document| document["extensionsRequired"] = json!(["KHR_materials_unlit"]))],
    ]
    .into_iter()
    .enumerate()
    {
        assert!(xml_of(files) == expected, "form {index}");
    }
}

#[test]
fn strips_fans_and_packed_or_sparse_accessors_give_the_same_square() {
    // Four corners as bytes, four apart; the same with one wrong; its index; and its right value.
    let corners = [0, 0, 0, 9, 0, 0, 255, 9, 255, 0, 0, 9, 255, 0, 255, 9];
    let bytes = [&corners[..], &corners[..12], &[7, 7, 7, 9], &[0, 1, 3, 2], &[255, 0, 255]].concat();
    let square = |mode: u32, indices: Value, positions: Value| {
        gltf(|document| {
            document["nodes"] = json!([{ "mesh": 0, "scale": [4, 4, 4] }]);
            document["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": mode, "indices": indices }] }]);
            let mut accessor = json!({ "bufferView": 0, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3" });
            accessor.as_object_mut().unwrap().extend(positions.as_object().unwrap().clone());
            document["accessors"] =
                json!([accessor, { "bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR" }]);
            document["bufferViews"] = json!([{ "buffer": 0, "byteLength": 32, "byteStride": 4 }, { "buffer": 0, "byteOffset": 32, "byteLength": 7 }]);
            document["buffers"] = json!([{ "uri": format!("data:;base64,{}", BASE64.encode(&bytes)) }]);
        })
    };
    let sparse = json!({ "byteOffset": 16, "sparse": {
        "count": 1,
        "indices": { "bufferView": 1, "byteOffset": 2, "componentType": 5121 },
        "values": { "bufferView": 1, "byteOffset": 4 },
    } });
    let expected = xml_of(vec![file("square.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4")]);
    for form in
        [square(5, Value::Null, json!({})), square(6, json!(1), json!({})), square(5, Value::Null, sparse)]
    {
        assert!(xml_of(vec![form]) == expected);
    }
}

#[test]
fn a_mirrored_node_keeps_its_floors_facing_up() {
    // Of two sheets 3 m apart, the upper would be a ceiling if it faced down.
    let two = gltf(|document| {
        document["scenes"][0]["nodes"] = json!([0, 2]);
        document["nodes"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "translation": [6, -3, 0], "scale": [2, 2, 2], "mesh": 0 }));
    });
    let navigator = graph(vec![two], "").unwrap();
    assert!(navigator.find([1.0, 0.0, 1.0], [10.0, 1.0, 1.0]).is_ok());
}

#[test]
fn distance_from_the_origin_units_and_the_up_axis_change_nothing() {
    type Place = fn([f64; 3]) -> [f64; 3];
    let ends = [[1.1, 0.0, 5.1], [10.1, 1.0, 1.1]];
    let plain = graph(vec![sample("steps.obj")], "spacing=0.25").unwrap();
    for (place, pairs, unit) in [
        ((|[x, y, z]| [x + 4.5e8, y + 3e6, z - 5.4e7]) as Place, "", 1.0),
        (|point| point.map(|metres| metres * 1000.0), "scale=0.001", 1000.0),
        (|[x, y, z]| [x, -z, y], "up=z", 1.0),
    ] {
        let other = graph(vec![moved(place)], &format!("spacing=0.25&{pairs}")).unwrap();
        let way = other.find(place(ends[0]), place(ends[1])).unwrap();
        assert_eq!(other.nodes(), plain.nodes(), "{pairs}");
        assert!((way.length / unit - plain.find(ends[0], ends[1]).unwrap().length).abs() < 1e-3, "{pairs}");
        assert!(
            (0..3).all(|axis| (way.waypoints[0][axis] - place(ends[0])[axis]).abs() < 0.13 * unit),
            "{way:?}"
        );
    }
}

#[test]
fn a_scene_with_nowhere_to_walk_gives_its_size_and_what_to_try() {
    for (scale, said) in [
        (
            0.01,
            ["nothing is walkable", "0.110 m wide, 0.060 m deep", "Try a larger scale, or z as the up axis"],
        ),
        (
            1000.0,
            [
                "limit of 16 million cells",
                "11000.0 m wide, 6000.0 m deep and 1000.0 m high",
                "0.001 for millimetres",
            ],
        ),
    ] {
        let error = graph(vec![moved(|point| point.map(|metres| metres * scale))], "").unwrap_err();
        assert!(error.starts_with("moved.obj: ") && said.iter().all(|part| error.contains(part)), "{error}");
    }
}

#[test]
fn a_picture_is_a_plan_at_the_scale_given() {
    // The door is 10 of the 60 pixels across, so 1 m wide at first and then 0.3 m.
    let way =
        |pairs| graph(vec![sample("rooms.png")], pairs).unwrap().find([15.0, 0.0, 8.0], [45.0, 0.0, 8.0]);
    let through = way("picture_width=6&clearance=0").unwrap();
    assert!(
        (48.0..54.0).contains(&through.length) && through.waypoints.iter().any(|point| point[2] > 26.0),
        "{through:?}"
    );
    assert_eq!(way("picture_width=2"), Err(flurry::NoWay::Apart));
}

#[test]
fn graphs_are_read_with_or_without_a_version_and_with_rounded_distances() {
    let old = graph(vec![sample("thesis-graph.xml")], "smoothing=off").unwrap();
    let way = old.find([1.0, 0.12, 0.0], [1.5, 0.12, 0.5]).unwrap();
    assert_eq!((old.nodes(), old.regions(), old.spacing()), (4, 2, 0.5));
    assert!((way.length - 0.5f64.sqrt()).abs() < 1e-6 && (way.waypoints[1][1] - 0.12).abs() < 1e-6);
    assert!(old.find([1.0, 0.12, 0.0], [1.5, 3.12, 0.5]).is_err());
    assert_eq!(xml(&graph(vec![sample("graph-v1.xml")], "").unwrap()), text("graph-v1.xml"));
    assert_eq!(xml(&graph(vec![sample("steps.obj")], "spacing=1").unwrap()), text("graph-v1.xml"));
}

#[test]
fn a_run_file_holds_the_scene_the_settings_and_the_recording() {
    let (apart, bin) = split_gltf(json!("steps.bin"));
    let mut run = run_on(vec![apart, file("steps.bin", bin)], "scale=2&speed=1.1").unwrap();
    run.step(10);
    run.act("place 0 target 20 2 2");
    run.step(30);
    let mut again = run_on(vec![file("renamed.json", run.run_file(Share::Replay))], "").unwrap();
    again.step(40);
    assert_eq!(again.hash(), run.hash());

    let mut stored = run_on(vec![sample("run-v1.flurry")], "").unwrap();
    stored.step(600);
    assert_eq!(
        (stored.get("scale").unwrap().to_string(), stored.measure(&["arrived"])),
        ("2".into(), vec![Some(5.0)])
    );
}

#[test]
fn short_faces_and_vertices_without_a_position_are_left_out_with_a_warning() {
    let floor = "v 0 0 0\nv 0 0 4\nv 10 0 4\nv 10 0 0\nf 1 2 3 4\n";
    for (more, said) in [
        ("f 1 2", &["line 6: a face has 3 to 2000 corners, and this has 2, so the line was left out."][..]),
        ("v nan nan nan", &["line 6: “nan” is not a number"]),
        (
            "v 0 -nan(ind) 0\nv 0 0 1.#INF\nv 3.4e38 0 0",
            &["line 6: “-nan(ind)”", "line 7: “1.#INF”", "line 8:"],
        ),
        ("v 0 inf 0\nf 1 2 5", &["line 6: “inf”", "line 7: this face uses vertex 5, which has no position"]),
        (&"f\n".repeat(50), &["line 6:", "line 7:", "line 8:", "a.obj: more such lines were left out: 47."]),
    ] {
        let faulty = vec![file("a.obj", format!("{floor}{more}"))];
        let warnings = Asset::open(faulty.clone()).unwrap().warnings;
        assert_eq!(warnings.len(), said.len(), "{warnings:?}");
        assert!(warnings.iter().zip(said).all(|(own, said)| own.to_string().contains(said)), "{warnings:?}");
        assert!(xml_of(faulty) == xml_of(vec![file("a.obj", floor)]), "{more}");
    }
}

#[test]
fn a_broken_file_is_reported_with_its_name_line_and_cause() {
    let edited = |name: &str, from: &str, to: &str| file(name, text(name).replacen(from, to, 1));
    let cut = |(name, bytes): File| file(&name, &bytes[..bytes.len() * 2 / 3]);
    let requiring = |name: &str| gltf(|document| document["extensionsRequired"] = json!([name]));
    let instanced = gltf(|document| {
        document["accessors"][0] = json!({ "componentType": 5126, "count": 9_000_000, "type": "VEC3" });
        document["meshes"][0]["primitives"][0]["indices"] = Value::Null;
        document["nodes"][0]["mesh"] = json!(0);
    });
    for (broken, said) in [
        (edited("steps.obj", "v 0 0 6", "v 0 six 6"), "steps.obj, line 6: “six” is not a number"),
        (file("a.obj", "v 0 0 0\nv 0 nan 6\nv 1 0 0\nf 1 2 3"), "line 2: “nan” is not a number"),
        (edited("steps.obj", "v 0 0 6", "v 0 6"), "line 6: a vertex needs three numbers"),
        (edited("steps.obj", "8//1", "11//1"), "line 17: this face uses vertex 11, but the file has 10"),
        (edited("steps.obj", "-4", "-11"), "line 21: this face uses vertex -11, but only 10"),
        (file("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2"), "line 3: a face has 3 to 2000 corners, and this has 2"),
        (file("a.obj", "v 0 0 0"), "a.obj: it has no faces"),
        (file("a.flurry", ""), "a.flurry: it is empty"),
        (file("a.obj", ""), "a.obj: it is empty"),
        (file("a.fbx", "Kaydara"), "a.fbx: it is none of the files that Flurry opens"),
        (
            requiring("KHR_draco_mesh_compression"),
            "Draco compression (KHR_draco_mesh_compression), which is not supported",
        ),
        (requiring("EXT_meshopt_compression"), "meshopt compression"),
        (split_gltf(json!("steps.bin")).0, "it needs “steps.bin”"),
        (edited("steps.gltf", "\"2.0\"", "\"1.0\""), "it is glTF 1.0"),
        (edited("steps.gltf", "\"scene\": 0", "\"scene\" 0"), "steps.gltf, line 3: its JSON is faulty"),
        (gltf(|document| document["nodes"][1]["children"] = json!([0])), "is its own ancestor"),
        (
            gltf(|document| document["accessors"][0]["count"] = json!(9)),
            "uses vertex 9, but accessor 0 has only 9",
        ),
        (gltf(|document| document["accessors"][0]["count"] = json!(11)), "runs past the end of its buffer"),
        (instanced, "limit of 4 million triangles"),
        (
            gltf(|document| document["meshes"][0]["primitives"][0]["indices"] = json!(7)),
            "uses accessor 7, but has only",
        ),
        (file("a.glb", b"glTF\x02\0\0\0\x03\0\0\0"), "a.glb: it is cut off after 12 bytes"),
        (cut(glb()), "steps.glb: it is cut off"),
        (cut(sample("rooms.png")), "rooms.png: the picture is cut off"),
        (edited("thesis-graph.xml", "</NodeList>", ""), "ends before </NodeList>"),
        (edited("thesis-graph.xml", "<y>3.12</y>", "<y>high</y>"), "line 18: “high” is not a number"),
        (edited("thesis-graph.xml", "<y>3.12</y>", ""), "line 17: this node needs a number"),
        (
            edited("thesis-graph.xml", "<n5 x=\"3\"", "<n5 x=\"4\""),
            "line 4: the neighbour x=4 y=0 z=0 is not among",
        ),
        (edited("thesis-graph.xml", "y=\"1\"", "y=\"0\""), "line 17: node x=3 y=0 z=1 is listed twice"),
        (
            edited("thesis-graph.xml", "x=\"3\" y=\"1\"", "x=\"99999999\" y=\"1\""),
            "limit of 16 million cells",
        ),
        (edited("graph-v1.xml", "version=\"1\"", "version=\"2\""), "line 2: it is a graph of version 2"),
        (file("a.xml", "<html></html>"), "line 1: a graph starts with <NodeList>"),
        (edited("run-v1.flurry", "\"flurry_run\": 1", "\"flurry_run\": 2"), "run file of version 2"),
        (edited("run-v1.flurry", "\"data\": \"", "\"data\": \"AAAA"), "its copy of “steps.obj” is damaged"),
        (cut(sample("run-v1.flurry")), "so it is cut off"),
    ] {
        let name = broken.0.clone();
        let error = run_on(vec![broken], "").err().unwrap_or_default();
        assert!(error.starts_with(&name) && error.contains(said), "“{error}” in place of “{said}”");
    }
}

/// Overwrites, removes or inserts. Most of what goes in is what a parser could mistake for its own.
fn mutate(bytes: &mut Vec<u8>, (at, kind, byte): (Index, u8, u8)) {
    const WORDS: [&str; 12] =
        ["-", "0", "9", "99999", "4294967295", "e9", "e-40", ".", "\n", "/", " 7", "\""];
    let digits: Vec<usize> = (0..bytes.len()).filter(|&index| bytes[index].is_ascii_digit()).collect();
    let at = if kind % 4 > 0 && !digits.is_empty() { *at.get(&digits) } else { at.index(bytes.len()) };
    match kind / 4 % 5 {
        0 => bytes[at] = byte,
        1 | 2 => bytes[at] = b'0' + byte % 10,
        3 => drop(bytes.drain(at..(at + usize::from(byte % 6)).min(bytes.len() - 1))),
        _ => drop(bytes.splice(at..at, WORDS[usize::from(byte) % WORDS.len()].bytes())),
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn a_mutated_file_is_refused_or_can_be_walked(which in 0..8usize, edits in prop::collection::vec(any::<(Index, u8, u8)>(), 1..4)) {
        let names = ["steps.obj", "steps.gltf", "rooms.png", "rooms.jpg", "thesis-graph.xml", "graph-v1.xml", "run-v1.flurry"];
        let (name, mut bytes) = names.get(which).map_or_else(glb, |name| sample(name));
        edits.into_iter().for_each(|edit| mutate(&mut bytes, edit));
        match run_on(vec![(name, bytes)], "spacing=0.5&count=5") {
            Err(error) => prop_assert!(error.ends_with('.') && error.len() < 400, "{error}"),
            Ok(mut run) => {
                run.step(3);
                prop_assert!(run.measure(&["mean_speed"])[0].is_none_or(f64::is_finite));
            }
        }
    }
}
