//! Built-in plans that the user has changed, counting lines, and searches round barriers.

use super::*;
use crate::crowd::levels::Segment;

/// The clear width of the way through a point of a plan, if there is one.
fn width_at(crowd: &Crowd, x: f32, z: f32) -> Option<f32> {
    let graph = crowd.environment.graph();
    let node = graph.locate(Vec3::new(x, 0.0, z), 0.05)?;
    Some(2.0 * graph.clearance(node))
}

#[test]
fn a_built_in_door_can_be_widened_narrowed_walled_up_and_added() {
    let school = |layout: &str| crowd_on(None, "plan=school&count=1", layout, 1);
    let near = |width: Option<f32>, wanted: f32| (width.unwrap() - wanted).abs() < 0.11;
    let erased = "place 1 erased 10 11 11 11\n";
    assert_eq!(width_at(&school(erased), 10.5, 11.0), None);
    let narrowed = school(&format!("{erased}place 2 door 10.5 11 0.6"));
    assert!(near(width_at(&narrowed, 10.5, 11.0), 0.6));
    assert!(near(width_at(&narrowed, 19.5, 11.0), 1.0), "its neighbour in the same wall stays");
    for (door, [x, z]) in [("10.5 11 3", [11.5, 11.0]), ("7 2 1", [7.0, 2.0])] {
        assert_eq!(width_at(&school(""), x, z), None);
        assert!(width_at(&school(&format!("place 1 door {door}")), x, z).is_some());
    }
}

#[test]
fn each_part_of_each_plan_can_be_erased() {
    for plan in ["school", "passages", "hall", "gate", "two-rooms&count=500", "room", "corner"] {
        let pairs = format!("count=1&plan={plan}");
        let whole = crowd(&pairs, 1);
        let mark = |(id, ends): (usize, [[f32; 2]; 2])| {
            format!("place {id} erased {} {} {} {}\n", ends[0][0], ends[0][1], ends[1][0], ends[1][1])
        };
        let layout: String = whole.fixtures().iter().map(|own| own.ends).enumerate().map(mark).collect();
        let bare = crowd_on(None, &pairs, &layout, 1);
        assert!(bare.fixtures().is_empty() && bare.lines().is_empty() && bare.zones().is_empty(), "{plan}");
        assert!(bare.stage().shapes.iter().all(|shape| shape.role == "floor"), "{plan}");
        assert!(bare.environment.graph().len() > whole.environment.graph().len(), "{plan}");
    }
}

#[test]
fn an_erased_wall_takes_its_doors_along() {
    let [whole, cut] =
        ["", "place 1 erased 3 11 39 11"].map(|layout| crowd_on(None, "plan=school&count=1", layout, 1));
    assert_eq!(whole.fixtures().len() - cut.fixtures().len(), 1 + 4);
}

#[test]
fn revision_1_cuts_no_door_in_a_built_in_wall() {
    let values = values(&INFO, "plan=school&count=1");
    let layout = Layout::read("place 1 door 7 2 1", INFO.marks).unwrap();
    let crowd = Crowd::new(&Setup { revision: 1, ..Setup::new(&INFO, &values, &layout, 1) });
    assert_eq!(width_at(&crowd, 7.0, 2.0), None);
}

#[test]
fn each_counting_line_counts_those_who_cross_it() {
    let (pairs, first) = ("plan=two-exits&count=40&crowd_cost=3", "place 1 line 11 3.4 13 3.4 0\n");
    let mut crowd = crowd_on(None, pairs, first, 1);
    let door = |x: f32| Segment { ends: [Vec2::new(x - 1.0, 3.4), Vec2::new(x + 1.0, 3.4)], height: 0.0 };
    let mut times = vec![None; 40];
    while !crowd.is_finished() {
        if crowd.steps == 200 {
            change(&mut crowd, pairs, &format!("{first}place 2 line 1 15 1 15.4 0"));
        }
        let (step, before) = (crowd.steps, crowd.people.all.clone());
        run_for(&mut crowd, 0.05);
        for (time, (was, now)) in times.iter_mut().zip(before.iter().zip(&crowd.people.all)) {
            if was.state.is_on_floor() && door(12.0).is_crossed(was.place, now.place) {
                time.get_or_insert(step);
            }
        }
    }
    let times = sorted_by(times.into_iter().flatten(), |step| step as f64);
    let flow = (times.len() - 1) as f64 * 20.0 / (times[times.len() - 1] - times[0]) as f64;
    let lines = crowd.lines();
    let counts: Vec<usize> = lines.iter().map(|line| line.crossed as usize).collect();
    assert_eq!(counts, [40 - times.len(), times.len(), 0]);
    assert!((lines[1].mean_flow.unwrap() - flow).abs() < 1e-9);
}

#[test]
fn the_line_across_a_door_widens_with_it_and_the_oldest_of_many_give_way() {
    let mut crowd = crowd_on(None, "plan=room&count=30", "place 1 door 15.6 8 3", 1);
    evacuate(&mut crowd, 60.0, |_, _| ());
    assert_eq!(measure(&crowd, "crossed"), 30.0);
    let many: String = (0..40).map(|id| format!("place {id} line {id} 1 {id} 2 0\n")).collect();
    let crowd = crowd_on(None, "plan=drawn&width=50&count=1", &many, 1);
    assert_eq!(crowd.lines().iter().map(|line| line.ends[0].0[0]).collect::<Vec<_>>()[..2], [24.0, 25.0]);
}

#[test]
fn a_search_goes_round_a_closed_door() {
    let pins = "place 1 from 12 6 0\nplace 2 to 12 1.5 0\n";
    let near_door = "place 3 barrier 11.4 3.4 12.6 3.4 0";
    let with = |marks: &str| crowd_on(None, "plan=two-exits&count=1", &format!("{pins}{marks}"), 1);
    let length =
        |crowd: &Crowd| Some(crowd.route_finder().find([12.0, 0.0, 6.0], [12.0, 0.0, 1.5]).ok()?.length);
    assert!(length(&with(&format!("{near_door} 15"))).unwrap() < 4.6, "it has not closed yet");
    let closed = with(&format!("{near_door} 0"));
    // By the far door, whose near jamb is 8.5 m along.
    let least = libm::hypot(8.5, 2.5) + libm::hypot(8.5, 1.8);
    for length in [length(&closed).unwrap(), measure(&closed, "route_length")] {
        assert!((least..least + 2.0).contains(&length), "{length}");
    }
    assert_eq!(length(&with(&format!("{near_door} 0\nplace 4 barrier 20.4 3.4 21.6 3.4 0 0"))), None);
}
