//! `flurry bake`, `flurry path` and `flurry run` on meshes, graphs and run files.

mod common;

use common::{data, fixture, flurry, scratch};

/// Ends that are on different levels, in the units of the OBJ files.
const DUNGEON: [[f64; 3]; 2] = [[-19.4, 5.7, -13.8], [27.1, 15.5, -82.5]];
const NAV_TEST: [[f64; 3]; 2] = [[47.5, -2.35, 14.3], [46.5, 7.8, 18.3]];

fn mesh(name: &str) -> String {
    data(&format!("meshes/{name}")).display().to_string()
}

#[track_caller]
fn printed(arguments: &[&str]) -> String {
    let outcome = flurry(arguments);
    assert_eq!(outcome.code, 0, "{arguments:?}: {}", outcome.err);
    outcome.out
}

fn first_number(text: &str) -> f64 {
    text.split_whitespace().find_map(|word| word.parse().ok()).unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn the_obj_and_gltf_forms_of_a_scene_agree() {
    // The GLB is a fifth of the size, and its floor is at another height.
    for (obj, gltf, scale, lift, ends) in [
        ("dungeon.obj", "dungeon.gltf", 1.0, 0.0, DUNGEON),
        ("nav_test.obj", "nav-test.glb", 5.0, 3.7018, NAV_TEST),
    ] {
        let (obj, gltf) = (mesh(obj), mesh(gltf));
        let measure = |file: &str, scale: f64, lift: f64| {
            let [from, to] =
                ends.map(|[x, y, z]| [x, y + lift, z].map(|metres| (metres / scale).to_string()).join(","));
            let way = printed(&["path", file, "--scale", &scale.to_string(), "--from", &from, "--to", &to]);
            [
                first_number(&printed(&["bake", file, "--scale", &scale.to_string()])),
                first_number(&way) * scale,
            ]
        };
        for (a, b) in measure(&obj, 1.0, 0.0).into_iter().zip(measure(&gltf, scale, lift)) {
            assert!(a > 20.0 && (a / b - 1.0).abs() < 0.005, "{obj}: {a} and {b}");
        }
    }
}

#[test]
fn a_baked_graph_gives_the_path_and_the_run_that_its_mesh_does() {
    let (obj, graph) = (fixture("steps.obj"), scratch("steps.xml", ""));
    let counts = printed(&["bake", &obj, "-o", &graph]);
    let saved = std::fs::read_to_string(&graph).unwrap();
    assert_eq!(counts, format!("nodes {}\nregions 1\nspacing 0.1\n", saved.matches("<n ").count()));

    let path = |file: &str| printed(&["path", file, "--from", "1,0,5", "--to", "10,1,1"]);
    assert_eq!(path(&graph), path(&obj));
    assert!(path(&obj).ends_with(",1,0.95\n") || path(&obj).ends_with(",1,1.05\n"), "{}", path(&obj));
    let run = |file: &str| {
        printed(&["run", "scene=crowd&seed=1&count=20", "--map", file, "--steps", "600", "--every", "20"])
    };
    assert_eq!(run(&graph), run(&obj));
    assert!(run(&obj).ends_with("\n600,30,0,20,0\n"));
}

#[test]
fn a_gltf_finds_its_bin_beside_it() {
    let text = std::fs::read_to_string(fixture("steps.gltf")).unwrap();
    let uri = text.split('"').find(|part| part.starts_with("data:")).unwrap();
    let gltf = scratch("apart.gltf", text.replace(uri, "apart%20data.bin"));
    let bin = scratch(
        "apart data.bin",
        data_encoding::BASE64.decode(uri.split_once(',').unwrap().1.as_bytes()).unwrap(),
    );
    assert_eq!(printed(&["bake", &gltf]), printed(&["bake", &fixture("steps.obj")]));
    std::fs::remove_file(bin).unwrap();
    let lacking = flurry(&["bake", &gltf]);
    assert!(lacking.code == 2 && lacking.err.contains("it needs “apart data.bin”"), "{}", lacking.err);
}

#[test]
fn a_line_that_is_left_out_is_a_warning_and_no_failure() {
    let outcome = flurry(&["bake", &scratch("short.obj", "v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\nf 1 2")]);
    assert!(outcome.code == 0 && outcome.err.contains("short.obj, line 5: a face has 3"), "{}", outcome.err);
}

#[test]
fn a_run_file_runs_and_gives_paths_at_its_own_scale() {
    let file = fixture("run-v1.flurry");
    assert!(printed(&["run", &file, "--steps", "600"]).ends_with("\n600,30,0,5,0\n"));
    let length = first_number(&printed(&["path", &file, "--from", "1,0,1", "--to", "5,0,1"]));
    assert!((length - 4.0).abs() < 0.1, "{length}");
}

#[test]
fn search_flags_work_on_a_map_in_cells() {
    let map =
        scratch("open.map", format!("type octile\nheight 5\nwidth 9\nmap\n{}", ".........\n".repeat(5)));
    let path = |flags: &[&str]| printed(&[&["path", &map, "--from", "0,0", "--to", "4,3"], flags].concat());
    assert_eq!(first_number(&path(&["--heuristic", "none"])), first_number(&path(&[])));
    assert_eq!(path(&["--clearance", "0"]), "5.000000\n0,0\n4,3\n");
}

#[test]
fn no_way_exits_1_and_bad_input_exits_2() {
    let obj = fixture("steps.obj");
    let map = scratch("tiny.map", "type octile\nheight 1\nwidth 2\nmap\n..");
    let empty = scratch("empty.scen", "");
    let ends = |to| ["path", &obj, "--from", "1,0,5", "--to", to];
    for (arguments, code, said) in [
        ([&ends("10,1,1")[..], &["--slope", "10"]].concat(), 1, "regions that do not connect"),
        (ends("1,3,1").into(), 1, "no walkable floor within 1 m of the goal"),
        (ends("1,1").into(), 2, "each take three numbers"),
        (ends("1,nan,1").into(), 2, "a point is three numbers"),
        ([&ends("1,0,1")[..], &["--heuristic", "best"]].concat(), 2, "“best” does not suit heuristic"),
        (vec!["bake", &obj, "--spacing", "9"], 2, "“9” does not suit spacing"),
        (vec!["bake", &obj, "--scale", "0.01"], 2, "nothing is walkable. The scene is 0.110 m wide"),
        (vec!["bake", &obj, "-o", &obj], 2, "is the file being read"),
        (vec!["path", &obj, "--scen", &obj], 2, "is not a Moving AI .map"),
        (vec!["path", &map, "--scen", &empty], 2, "empty.scen: it has no queries"),
        (vec!["run", "scene=crowd&scale=0.01", "--map", &obj, "--steps", "1"], 2, "nothing is walkable"),
    ] {
        let outcome = flurry(&arguments);
        assert!(outcome.code == code && outcome.err.contains(said), "{arguments:?}: {}", outcome.err);
        assert_eq!(outcome.out, if code == 1 { "unreachable\n" } else { "" });
    }
}
