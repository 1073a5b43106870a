//! Children and wheelchairs.

use super::*;
use crate::crowd::body_types::BodyType;
use crate::nav::Rect;

fn ids_of(crowd: &Crowd, body: BodyType) -> Vec<usize> {
    (0..crowd.people.all.len()).filter(|&id| crowd.people.params[id].body == body).collect()
}

#[test]
fn each_share_is_dealt_in_whole_people_who_stand_where_adults_would() {
    let (mixed, adults) = (crowd("count=200&children=0.3&wheelchairs=0.05", 4), crowd("count=200", 4));
    assert_eq!([BodyType::Child, BodyType::Wheelchair].map(|body| ids_of(&mixed, body).len()), [60, 10]);
    assert!(mixed.people.all.iter().zip(&adults.people.all).all(|(a, b)| a.place == b.place));
    let too_many = crowd("plan=hall&count=10&children=1&wheelchairs=0.6", 4);
    assert_eq!([BodyType::Child, BodyType::Wheelchair].map(|body| ids_of(&too_many, body).len()), [4, 6]);
}

#[test]
fn alone_each_body_goes_at_its_share_of_the_speed() {
    let time = |pairs: &str, metric: &str| {
        let mut crowd = crowd(
            &format!("plan=corridor&width=40&depth=3&count=1&opposing=0&speed_spread=0&sway=0&{pairs}"),
            1,
        );
        evacuate(&mut crowd, 80.0, |_, _| {});
        measure(&crowd, metric)
    };
    let adult = time("children=0", "adult_time");
    assert!((adult / time("children=1", "child_time") - 0.8).abs() < 0.02);
    assert!((adult / time("wheelchairs=1", "wheelchair_time") - 0.75).abs() < 0.02);
}

#[test]
fn before_a_door_bodies_stand_farther_apart_by_about_their_extra_width() {
    let spacing = |pairs: &str| {
        let mut crowd = crowd(&format!("plan=room&count=80&door_width=1&{pairs}"), 1);
        run_for(&mut crowd, 16.0);
        let places: Vec<Vec2> = crowd.people.on_floor().map(|(_, person)| person.place).collect();
        let to_nearest =
            |&a: &Vec2| places.iter().filter(|&&b| b != a).map(|b| b.distance(a)).fold(f32::MAX, f32::min);
        sorted_by(places.iter().map(to_nearest), f64::from)[places.len() / 2]
    };
    let [child, adult, wheelchair] = ["children=1", "children=0", "wheelchairs=1"].map(spacing);
    println!("{child}, {adult}, {wheelchair}");
    for share in [(adult - child) / 0.09, (wheelchair - adult) / 0.27] {
        assert!((0.5..1.5).contains(&share), "{child}, {adult}, {wheelchair}");
    }
}

#[test]
fn wheelchairs_and_their_companions_take_the_ramp_and_everyone_else_the_steps() {
    let (steps, ramp) = (Rect::new(3.5, 6.9, 7.5, 7.7), Rect::new(14.0, 6.7, 16.0, 8.7));
    for (seed, pairs) in [(1, "group=1"), (2, "group=2"), (3, "model=forces&count=30")] {
        let mut crowd = open(&format!("preset=wheelchairs&trips=1&{pairs}"), seed);
        let (count, mut on_ramp) = (crowd.people.all.len(), Vec::new());
        while !crowd.is_finished() {
            assert!(crowd.time() < 150.0, "{}", stragglers(&crowd));
            run_for(&mut crowd, 0.05);
            for (id, person) in crowd.people.on_floor() {
                assert!(!(person.is_step_free && steps.contains(person.place)), "{pairs}: {person:?}");
                on_ramp.extend((ramp.contains(person.place) && !on_ramp.contains(&id)).then_some(id));
            }
        }
        let has_wheelchair = |&id: &usize| {
            crowd.people.company(id).any(|id| crowd.people.params[id].body == BodyType::Wheelchair)
        };
        let expected: Vec<usize> = (0..count).filter(has_wheelchair).collect();
        assert!(expected.len() >= 5);
        assert_eq!(sorted_by(on_ramp, |id| id as f64), expected, "{pairs}");
    }
}

#[test]
fn upstairs_a_wheelchair_has_no_way_out_and_downstairs_it_has() {
    let mut crowd = crowd("plan=storeys&count=30&wheelchairs=0.5", 1);
    let upstairs = ids_of(&crowd, BodyType::Wheelchair)
        .into_iter()
        .filter(|&id| crowd.people.all[id].height > 1.0)
        .count();
    run_for(&mut crowd, 120.0);
    assert!((3..15).contains(&upstairs));
    assert_eq!(
        [count(&crowd, PedestrianState::NoWay), count(&crowd, PedestrianState::Arrived)],
        [upstairs, 30 - upstairs],
        "{}",
        stragglers(&crowd)
    );
}

#[test]
fn wheelchairs_in_a_crowd_pass_a_door_of_80_cm_and_none_of_60() {
    let room =
        |width: f32| crowd(&format!("plan=room&count=40&wheelchairs=0.2&children=0.3&door_width={width}"), 2);
    evacuate(&mut room(0.8), 150.0, |_, _| {});
    let mut narrow = room(0.6);
    run_for(&mut narrow, 1.0);
    assert_eq!(count(&narrow, PedestrianState::NoWay), 8);
}
