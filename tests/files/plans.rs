//! Pictures and models of buildings, as teachers have them.

use super::*;
use common::{data, flurry};

const THIRTY: &str = "count=30&crowd_cost=0";

/// Where each person is, as x, z and height, from the trajectory file. Its y runs up from `depth`.
fn places(run: &Run, depth: f64) -> Vec<[f64; 3]> {
    let row = |line: &str| {
        let numbers: Vec<f64> = line.split('\t').map(|number| number.parse().unwrap()).collect();
        [numbers[2], depth - numbers[3], numbers[4]]
    };
    run.trajectory().unwrap().lines().filter(|line| !line.starts_with('#')).map(row).collect()
}

/// Where each was at the start and where last seen, once all 30 have arrived.
fn evacuate(mut run: Run, depth: f64) -> [Vec<[f64; 3]>; 2] {
    assert_eq!(run.advice(), [""; 0]);
    let (starts, mut ends) = (places(&run, depth), Vec::new());
    while !run.is_finished() {
        assert!(run.steps() < 4000, "{:?} are left", places(&run, depth));
        let before = places(&run, depth);
        run.step(1);
        let now = places(&run, depth);
        if now.len() < before.len() {
            let has_left =
                |was: &[f64; 3]| now.iter().all(|is| libm::hypot(is[0] - was[0], is[1] - was[1]) > 0.15);
            ends.extend(before.into_iter().filter(has_left));
        }
    }
    assert!(starts.len() == 30 && ends.len() > 20);
    [starts, ends]
}

fn assert_within(places: &[[f64; 3]], boxes: &[[f64; 4]], unit: f64, name: &str) {
    for &[x, z, height] in places {
        let holds = |[x0, z0, x1, z1]: &[f64; 4]| {
            (*x0..*x1).contains(&(x / unit)) && (*z0..*z1).contains(&(z / unit))
        };
        assert!(boxes.iter().any(holds) && height == 0.0, "{name}: {} {} {height}", x / unit, z / unit);
    }
}

/// flat.png, with a function of each pixel's column, row and grey.
fn redrawn(grey: impl Fn(u32, u32, u8) -> u8) -> File {
    let mut reader = png::Decoder::new(std::io::Cursor::new(sample("flat.png").1)).read_info().unwrap();
    let (mut pixels, mut bytes) = (vec![0; 600_000], Vec::new());
    reader.next_frame(&mut pixels).unwrap();
    let pixels: Vec<u8> = (0..).zip(pixels).map(|(at, own)| grey(at % 1000, at / 1000, own)).collect();
    png::Encoder::new(&mut bytes, 1000, 600).write_header().unwrap().write_image_data(&pixels).unwrap();
    file("redrawn.png", bytes)
}

/// flat.png with a window in its left wall, and a sill across its front door.
fn glazed() -> File {
    redrawn(|x, y, own| match (x, y) {
        (250 | 255 | 259, 250..350) | (741 | 750, 280..326) => 0,
        (250..260, 250..350) => 255,
        _ => own,
    })
}

#[test]
fn people_start_in_the_rooms_of_a_flat_and_leave_by_its_door() {
    for plan in [
        sample("flat.png"),
        file("a-jpeg.png", sample("flat.jpg").1),
        glazed(),
        // With a tinted floor, which reaches through the doorway.
        redrawn(
            |x, y, own| if (250..751).contains(&x) && (150..451).contains(&y) { own.min(200) } else { own },
        ),
        // A blueprint, pale grey walls, and a photograph whose left side is darker than mid grey.
        redrawn(|_, _, own| 240 - own / 3 * 2),
        redrawn(|_, _, own| own.max(170)),
        redrawn(|x, _, own| (20 + u32::from(own) * (380 + x / 3) / 1000) as u8),
    ] {
        let name = plan.0.clone();
        let [starts, ends] = evacuate(run_on(vec![plan], THIRTY).unwrap(), 18.0);
        assert_within(&starts, &[[260.0, 160.0, 741.0, 441.0]], 0.03, &name);
        assert!(starts.iter().any(|place| place[0] < 15.0) && starts.iter().any(|place| place[0] > 15.0));
        assert_within(&ends, &[[715.0, 275.0, 760.0, 330.0]], 0.03, &name);
    }
}

#[test]
fn a_picture_with_no_room_to_stand_names_its_scale_and_no_up_axis() {
    let grating = redrawn(|x, _, _| if x % 100 < 20 { 0 } else { 255 });
    let error = graph(vec![grating], "picture_width=2").unwrap_err();
    assert!(error.contains("Try a greater picture width") && !error.contains("axis"), "{error}");
}

#[test]
fn people_start_on_the_floor_of_a_house_and_not_on_its_roof_or_lawn() {
    for (name, margin) in [("roofed.obj", 0.3), ("house-on-lawn.obj", 100.0)] {
        let depth = if margin < 1.0 { 8.6 } else { 200.0 };
        let [starts, ends] = evacuate(run_on(vec![sample(name)], THIRTY).unwrap(), depth);
        assert_within(&starts, &[[0.0, 0.0, 8.0, 8.0].map(|at| at + margin)], 1.0, name);
        assert_within(&ends, &[[3.4, 7.2, 4.6, 8.6].map(|at| at + margin)], 1.0, name);
    }
}

/// The boxes are model-labelled, in pixels: what the outer walls enclose, and round each outer door.
#[test]
#[ignore = "needs the public data"]
fn people_start_indoors_in_public_plans_and_leave_by_doors_and_not_windows() {
    type Boxes = &'static [[f64; 4]];
    let plans: [(&str, [f64; 3], Boxes, Boxes); 3] = [
        (
            "example.png",
            [1261.0, 611.0, 16.5],
            &[[90.0, 255.0, 250.0, 550.0], [245.0, 95.0, 865.0, 545.0], [860.0, 240.0, 1050.0, 545.0]],
            &[[1010.0, 245.0, 1090.0, 325.0], [200.0, 300.0, 285.0, 385.0]],
        ),
        (
            "example4.png",
            [650.0, 488.0, 15.0],
            &[[128.0, 15.0, 520.0, 390.0]],
            &[[160.0, 360.0, 205.0, 400.0], [318.0, 350.0, 388.0, 400.0]],
        ),
        (
            "45719584.jpg",
            [309.0, 600.0, 10.0],
            &[[54.0, 60.0, 255.0, 212.0], [105.0, 210.0, 245.0, 370.0], [47.0, 365.0, 247.0, 478.0]],
            &[[95.0, 308.0, 128.0, 342.0]],
        ),
    ];
    for (name, [columns, rows, true_width], rooms, doors) in plans {
        for width in [30.0, true_width] {
            let plan = file(name, std::fs::read(data(&format!("plans/{name}"))).unwrap());
            let (run, unit) =
                (run_on(vec![plan], &format!("{THIRTY}&picture_width={width}")), width / columns);
            let [starts, ends] = evacuate(run.unwrap(), rows * unit);
            assert_within(&starts, rooms, unit, name);
            assert_within(&ends, doors, unit, name);
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn a_game_level_of_scattered_blocks_is_no_building() {
    let level = file("nav-test.glb", std::fs::read(data("meshes/nav-test.glb")).unwrap());
    let starts = places(&run_on(vec![level], "count=200").unwrap(), 0.0);
    // Its two ends are open ground.
    assert!(starts.iter().any(|place| place[0] < 2.0) && starts.iter().any(|place| place[0] > 16.5));
}

#[test]
fn each_choice_of_a_tracing_opens_or_shuts_what_it_should() {
    // From the left room to just left of the house.
    let way = |plan: File, pairs: &str| {
        let way = graph(vec![plan], &format!("clearance=0&{pairs}"))
            .ok()?
            .find([300.0, 0.0, 300.0], [200.0, 0.0, 300.0]);
        way.ok().map(|way| if way.length < 110.0 { "straight" } else { "by the door" })
    };
    for (plan, pairs, expected) in [
        (sample("flat.png"), "", Some("by the door")),
        (sample("flat.png"), "rev=1", None),
        (sample("flat.png"), "tracing=thin:0", None),
        (sample("flat.png"), "tracing=thin:12", Some("straight")),
        (sample("flat.png"), "tracing=thin:0,rub:240:270:270:330", Some("straight")),
        (sample("flat.png"), "tracing=wall:745:270:745:340:4", None),
        (sample("flat.png"), "tracing=wall:745:270:745:340:4,rub:9999:325:730:281", Some("by the door")),
        (glazed(), "", Some("by the door")),
        (glazed(), "tracing=windows:0", Some("straight")),
        (redrawn(|_, _, own| own.max(170)), "tracing=threshold:160", Some("straight")),
        (redrawn(|_, _, own| !own), "tracing=invert:1", Some("by the door")),
        (redrawn(|_, _, own| !own), "tracing=invert:0", None),
    ] {
        assert_eq!(way(plan, pairs), expected, "{pairs}");
    }
}

#[test]
fn a_tracing_travels_in_links_and_run_files_and_goes_with_its_picture() {
    let mut run = run_on(vec![sample("flat.png")], "picture_width=12").unwrap();
    let hash = |mut run: Run| {
        run.step(20);
        run.hash()
    };
    let untouched = hash(run.clone());
    assert_eq!(run.set("tracing", "Thin:2\nrub:240:270:270:330"), None);
    let (link, traced) = (run.link(Share::Settings), hash(run.clone()));
    assert_ne!(traced, untouched);
    assert_eq!(hash(run_on(vec![file("a.flurry", run.run_file(Share::Settings))], "").unwrap()), traced);
    assert_eq!(hash(run_on(vec![sample("flat.png")], &link).unwrap()), traced);

    for (text, said) in [("thin:100", "“thin:100” is none of"), (&"rub:0:0:1:1,".repeat(501), "at most 500")]
    {
        assert!(run.set("tracing", text).unwrap().to_string().contains(said));
    }
    assert_eq!(run.attachment("tracing"), Some("thin:2,rub:240:270:270:330"));
    run.use_map(Asset::open(vec![sample("rooms.png")]).unwrap().asset.unwrap());
    assert_eq!(run.attachment("tracing"), None);

    let regions = |flags: &[&str]| flurry(&[&["bake", &fixture("flat.png")], flags].concat()).out;
    assert!(
        regions(&[]).contains("regions 1\n") && regions(&["--tracing", "thin:0"]).contains("regions 3\n")
    );
}

#[test]
fn a_photograph_stands_as_its_exif_orientation_says() {
    // Where the middle of the front door goes, and a place on the opposite wall, for a 1000 x 600 picture.
    for (orientation, is_big_endian, door, wall) in [
        (1, true, [745.0, 303.0], [255.0, 303.0]),
        (3, false, [255.0, 297.0], [745.0, 297.0]),
        (6, true, [297.0, 745.0], [297.0, 255.0]),
        (8, false, [303.0, 255.0], [303.0, 745.0]),
    ] {
        let tiff: &[u8] = match is_big_endian {
            true => &[b'M', b'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0],
            false => &[b'I', b'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0],
        };
        let photo = [b"\xff\xd8\xff\xe1\0\x1eExif\0\0", tiff, &sample("flat.jpg").1[2..]].concat();
        let navigator = graph(vec![file("IMG_0001.JPG", photo)], "picture_width=15").unwrap();
        let through = |[x, z]: [f64; 2]| {
            let (dx, dz) = if orientation > 4 { (0.0, 40.0) } else { (40.0, 0.0) };
            navigator.find([x - dx, 0.0, z - dz], [x + dx, 0.0, z + dz]).unwrap().length
        };
        assert!(through(door) < 90.0 && through(wall) > 500.0, "orientation {orientation}");
    }
}

#[test]
fn a_plan_that_is_no_sound_picture_is_told_what_to_do() {
    let jpeg = sample("flat.jpg").1;
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    let with =
        |at: usize, bytes: &[u8]| [&jpeg[..frame + at], bytes, &jpeg[frame + at + bytes.len()..]].concat();
    for (plan, said) in [
        (file("plan.png", "%PDF-1.7\n"), "this is a PDF. Show the plan"),
        (file("plan.xml", "<?xml version=\"1.0\"?>\n<svg></svg>"), "this is an SVG drawing. Open it"),
        (file("plan", "  0\r\nSECTION\r\n  2\r\nHEADER"), "this is a DXF or DWG drawing. Open it"),
        (file("PLAN.DXF", "999\na comment"), "this is a DXF or DWG drawing"),
        (file("plan.jpg", "RIFF\0\0\0\0WEBPVP8 "), "PNG and JPEG only"),
        (file("plan.jpg", &jpeg[..9000]), "the picture is cut off"),
        (file("plan.jpg", &jpeg[..30]), "the picture is cut off"),
        (file("plan.jpg", with(5, &[0x17, 0x70, 0x1f, 0x40])), "8000 x 6000 pixels is past the limit"),
        (file("plan.jpg", with(4, &[3])), "it is not a sound JPEG"),
        (redrawn(|_, _, _| 9), "every pixel is dark"),
    ] {
        let error = Asset::open(vec![plan]).unwrap_err().to_string();
        assert!(error.contains(said), "“{error}” in place of “{said}”");
    }
}

#[test]
fn whoever_is_shut_in_and_an_exit_out_of_reach_are_explained() {
    let advice = |pairs: &str, marks: &[&str]| {
        let mut run = run_on(vec![sample("flat.png")], &format!("count=30&{pairs}")).unwrap();
        marks.iter().for_each(|mark| assert_eq!(run.act(mark), None));
        run.advice().join("\n")
    };
    let shut_in = advice("tracing=wall:500:270:500:340:4", &[]);
    assert!(
        shut_in.starts_with("No way to the goal for 1") && shut_in.contains("Rub the line out"),
        "{shut_in}"
    );
    assert!(advice("tracing=thin:0", &[]).starts_with("No door leads outside"));
    let outside = advice("tracing=thin:0", &["place 1 exit 1 1 3 3 0"]);
    assert!(
        outside.contains("for 30,") && outside.ends_with("nobody can reach: 1, crossed out."),
        "{outside}"
    );

    // In a drawn plan, one exit of two is boxed in.
    let boxed = ["exit 1 1 2 2 0", "exit 20 1 21 2 0", "wall 0 3 3 3", "wall 3 3 3 0", "start 9 9 12 12 0"];
    let drawn = |marks: &[&str]| {
        let marks: Vec<String> = (1..).zip(marks).map(|(id, mark)| format!("place {id} {mark}")).collect();
        advice("plan=drawn", &marks.iter().map(String::as_str).collect::<Vec<_>>())
    };
    assert!(drawn(&boxed).starts_with("Exits that nobody can reach: 1, crossed out. Walls are in the way"));
    assert_eq!(drawn(&[&boxed[..], &["door 1.5 3 1"]].concat()), "");

    let narrow = ["wall 8 0 8 99", "door 8 3 0.6", "start 1 1 7 7 0", "exit 12 1 14 5 0"];
    let mut run = common::open("scene=crowd&plan=drawn&count=4&wheelchairs=0.5&seed=1");
    (1..).zip(narrow).for_each(|(id, mark)| assert_eq!(run.act(&format!("place {id} {mark}")), None));
    run.step(20);
    assert!(run.advice().concat().contains("for 2, shown in grey. A wheelchair"), "{:?}", run.advice());

    let outcome =
        flurry(&["run", "scene=crowd&count=5&tracing=thin:0", "--map", &fixture("flat.png"), "--steps", "1"]);
    assert!(outcome.code == 0 && outcome.err.contains("warning: No door leads outside"), "{}", outcome.err);
}

#[test]
fn marks_move_with_the_scale() {
    let link = |plan: File, pairs: &str, marks: [&str; 2], change: Option<(&str, &str)>| {
        let mut run = run_on(vec![plan], pairs).unwrap();
        marks.iter().for_each(|mark| assert_eq!(run.act(mark), None));
        change.iter().for_each(|(name, value)| assert_eq!(run.set(name, value), None));
        run.link(Share::Settings)
    };
    let small = ["place 0 target 1 0.5 0.25", "place 1 barrier 2 0 2 1.5 0 7"];
    let large = ["place 0 target 2 1 0.5", "place 1 barrier 4 0 4 3 0 7"];
    let map = file("a.map", "type octile\nheight 1\nwidth 8\nmap\n........");
    for (plan, name, [before, after]) in [
        (sample("rooms.png"), "picture_width", ["6", "12"]),
        (sample("steps.obj"), "scale", ["1", "2"]),
        (map, "cell_size", ["0.5", "1"]),
    ] {
        let moved = link(plan.clone(), &format!("{name}={before}"), small, Some((name, after)));
        assert_eq!(moved, link(plan, &format!("{name}={after}"), large, None));
    }
    // A mesh's scale means nothing to a picture.
    let plan = || sample("rooms.png");
    assert_eq!(link(plan(), "", small, Some(("scale", "2"))), link(plan(), "scale=2", small, None));
}
