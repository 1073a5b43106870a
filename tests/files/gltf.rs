//! What the glTF specification says of a model's shape, on floors whose size can be told by eye.

use super::*;

/// A square floor of 10 m that faces up.
const SQUARE: [f32; 12] = [0.0, 0.0, 0.0, 0.0, 0.0, 10.0, 10.0, 0.0, 10.0, 10.0, 0.0, 0.0];
const FACES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// Adds an accessor, with a buffer of its own, and gives its index.
fn add<T: bytemuck::Pod>(document: &mut Value, shape: &str, numbers: &[T]) -> usize {
    let bytes: &[u8] = bytemuck::cast_slice(numbers);
    let component = match std::any::type_name::<T>() {
        "u8" => 5121,
        "u32" => 5125,
        _ => 5126,
    };
    let width = [("SCALAR", 1), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)].iter().find(|own| own.0 == shape);
    let (index, count) = (document["accessors"].as_array().unwrap().len(), numbers.len() / width.unwrap().1);
    for (list, entry) in [
        ("buffers", json!({ "uri": format!("data:;base64,{}", BASE64.encode(bytes)) })),
        ("bufferViews", json!({ "buffer": index, "byteLength": bytes.len() })),
        (
            "accessors",
            json!({ "bufferView": index, "componentType": component, "count": count, "type": shape }),
        ),
    ] {
        document[list].as_array_mut().unwrap().push(entry);
    }
    index
}

fn model(points: &[f32], faces: &[u32], change: impl FnOnce(&mut Value)) -> File {
    let mut document = json!({
        "asset": { "version": "2.0" }, "buffers": [], "bufferViews": [], "accessors": [],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
    });
    add(&mut document, "VEC3", points);
    add(&mut document, "SCALAR", faces);
    change(&mut document);
    file("model.gltf", document.to_string())
}

fn square(change: impl FnOnce(&mut Value)) -> File {
    model(&SQUARE, &FACES, change)
}

#[track_caller]
fn assert_floor(model: File, [x0, z0, x1, z1]: [i32; 4]) {
    let floor = format!("v {x0} 0 {z0}\nv {x0} 0 {z1}\nv {x1} 0 {z1}\nv {x1} 0 {z0}\nf 1 2 3 4");
    assert!(xml_of(vec![model]) == xml_of(vec![file("floor.obj", floor)]));
}

/// The hash covers every bit of every triangle, in order.
#[track_caller]
fn assert_hash(model: File, hash: &str) {
    let link = run_on(vec![model], "spacing=1").unwrap().link(Share::Settings);
    assert!(link.contains(&format!("map={hash}")), "{link}");
}

#[test]
fn links_of_release_1_still_name_their_models() {
    let far = gltf(|document| {
        document["nodes"] = json!([{
            "mesh": 0, "translation": [4500000.123, 0.1, -0.7], "rotation": [0, 0.3, 0, 0.9], "scale": [1.1, 1.1, 1.1],
        }]);
    });
    assert_hash(sample("steps.gltf"), "b31e605af4a4e1bf");
    assert_hash(far, "8a3213a3c834826e");
}

#[test]
#[ignore = "needs the public data"]
fn links_of_release_1_still_name_the_public_models() {
    for (name, hash) in [("dungeon.gltf", "82048f440cdbb30b"), ("nav-test.glb", "24940541ebd73f49")] {
        let path = common::data(&format!("meshes/{name}"));
        assert_hash(file(name, std::fs::read(path).unwrap()), hash);
    }
}

#[test]
fn an_integer_may_be_written_as_a_decimal_but_text_stays_as_it_is() {
    let ((name, text), bin) = split_gltf(json!("a \\\" 1.0.bin"));
    let text = String::from_utf8(text)
        .unwrap()
        .replace(":5126", ":5.126e3")
        .replace("\"count\":10", "\"count\":10.0");
    assert!(text.contains("5.126e3") && text.contains(":10.0"));
    assert!(xml_of(vec![file(&name, text), file("\" 1.0.bin", bin)]) == xml_of(vec![sample("steps.obj")]));
}

#[test]
fn morph_targets_count_at_the_weights_of_the_node_or_else_the_mesh() {
    let morphed = |of_node: Value| {
        square(|document| {
            let wider =
                add(document, "VEC3", &[0f32, 0.0, 0.0, 0.0, 0.0, 0.0, 10.0, 0.0, 0.0, 10.0, 0.0, 0.0]);
            document["meshes"][0]["primitives"][0]["targets"] =
                json!([{ "POSITION": wider }, { "POSITION": 0 }]);
            document["meshes"][0]["weights"] = json!([1, 0]);
            document["nodes"][0]["weights"] = of_node;
        })
    };
    assert_floor(morphed(Value::Null), [0, 0, 20, 10]);
    assert_floor(morphed(json!([0.5, -0.5])), [0, 0, 10, 5]);
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_and_not_by_its_node() {
    let skinned = |far_weight: f32, is_bound: bool| {
        square(|document| {
            let joints = add(document, "VEC4", &[0u8, 1, 0, 0].repeat(4));
            let shares = [0.0, 0.0, far_weight, far_weight].map(|far| [1.0 - far, far, 0.0, 0.0]);
            let weights = add(document, "VEC4", shares.as_flattened());
            let shift =
                |x: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0];
            let binds = add(document, "MAT4", [shift(0.0), shift(-6.0)].as_flattened());
            document["meshes"][0]["primitives"][0]["attributes"] =
                json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
            document["skins"] =
                json!([{ "joints": [1, 2], "inverseBindMatrices": is_bound.then_some(binds) }]);
            document["nodes"] = json!([
                { "mesh": 0, "skin": 0, "scale": [0.01, 0.01, 0.01] },
                { "translation": [0, 0, 1], "children": [2] },
                { "translation": [8, 0, 0] },
            ]);
        })
    };
    assert_floor(skinned(0.0, false), [0, 1, 10, 11]);
    assert_floor(skinned(0.5, false), [0, 1, 14, 11]);
    assert_floor(skinned(0.5, true), [0, 1, 11, 11]);
}

#[test]
fn hidden_nodes_are_left_out_with_their_children() {
    let shown = |visible: bool| json!({ "KHR_node_visibility": { "visible": visible } });
    let model = square(|document| {
        document["extensionsRequired"] = json!(["KHR_node_visibility"]);
        document["nodes"] = json!([
            { "mesh": 0, "extensions": shown(true) },
            { "translation": [10, 0, 0], "children": [2], "extensions": shown(false) },
            { "mesh": 0, "extensions": shown(true) },
        ]);
    });
    assert_floor(model, [0, 0, 10, 10]);
}

#[test]
fn parts_that_give_no_shape_may_be_faulty() {
    let model = square(|document| {
        document["scenes"] = json!([{ "nodes": [0] }, {}]);
        document["animations"] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }]);
        document["materials"] = json!([{ "doubleSided": 1, "emissiveFactor": [1, 1, 1, 1] }]);
    });
    assert_floor(model, [0, 0, 10, 10]);
}

#[test]
fn vertices_that_primitives_share_are_counted_once() {
    // 1,000 primitives of 2 triangles each, over 100,000 vertices.
    let shared = model(&SQUARE.repeat(25_000), &FACES, |document| {
        document["meshes"][0]["primitives"] =
            vec![document["meshes"][0]["primitives"][0].clone(); 1000].into();
    });
    assert_floor(shared, [0, 0, 10, 10]);
}

#[test]
fn a_bin_is_matched_however_its_accents_are_written() {
    for (said, named) in [("e\u{301}tage.bin", "\u{e9}tage.bin"), ("%C3%A9tage.bin", "E\u{301}tage.bin")] {
        let (apart, bin) = split_gltf(json!(said));
        assert!(Asset::companions(&apart).contains(&named.to_lowercase()));
        assert!(xml_of(vec![apart, file(named, bin)]) == xml_of(vec![sample("steps.obj")]));
    }
}

#[test]
fn version_1_is_named_however_it_is_written() {
    for version in ["\"1.0\"", "\"1.0.1\"", "1", "1.0"] {
        let old = format!(r#"{{"accessors": {{}}, "scene": "a", "asset": {{"version": {version}}}}}"#);
        let error = run_on(vec![file("old.gltf", old)], "").err().unwrap();
        assert!(error.starts_with("old.gltf: it is glTF 1"), "{error}");
    }
}

#[test]
fn a_run_file_opens_though_its_model_is_now_read_differently() {
    let saved = run_on(vec![square(|_| {})], "").unwrap().run_file(Share::Replay);
    let at = saved.find("&map=").unwrap() + 5;
    let stale = format!("{}{:016}{}", &saved[..at], 0, &saved[at + 16..]);
    assert!(xml_of(vec![file("a.flurry", stale)]) == xml_of(vec![square(|_| {})]));
}

#[test]
fn a_double_sided_sheet_is_a_floor_whichever_way_it_faces_but_a_solid_has_no_floor_inside() {
    let upper = SQUARE.as_chunks().0.iter().flat_map(|&[x, _, z]| [x, 3.0, z]);
    let points: Vec<f32> = SQUARE.into_iter().chain(upper).collect();
    let regions = |quads: &[[u32; 4]], is_double_sided: bool| {
        let faces: Vec<u32> =
            quads.iter().flat_map(|quad| FACES.map(|corner| quad[corner as usize])).collect();
        let model = model(&points, &faces, |document| {
            document["materials"] = json!([{ "doubleSided": is_double_sided }]);
            document["meshes"][0]["primitives"][0]["material"] = json!(0);
        });
        graph(vec![model], "spacing=0.5").unwrap().regions()
    };
    let ([ground, underside], [roof, ceiling]) = ([[0, 1, 2, 3], [3, 2, 1, 0]], [[4, 5, 6, 7], [7, 6, 5, 4]]);
    for sheets in [[ground, ceiling], [underside, roof]] {
        assert_eq!([regions(&sheets, true), regions(&sheets, false)], [2, 1]);
    }
    let sides = [[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]];
    assert_eq!(regions(&[&sides[..], &[underside, roof]].concat(), true), 1);
}
