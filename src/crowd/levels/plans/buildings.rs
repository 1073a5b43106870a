//! The plans that are there to be explored.

use super::builder::PlanBuilder;
use crate::nav::Rect;

/// Four classrooms, a lecture room, a lobby and a canteen along one corridor, with three exits.
pub(crate) fn school() -> PlanBuilder {
    let mut school = PlanBuilder::new(42.0, 28.0);
    let building = Rect::new(3.0, 2.0, 39.0, 25.0);
    school.room(building, [&[], &[(20.5, 1.8)], &[(12.3, 1.2)], &[(12.3, 1.2)]]);
    school.wall([3.0, 11.0], [39.0, 11.0], &[(10.5, 1.0), (19.5, 1.0), (22.5, 1.0), (31.5, 1.0)]);
    for room in 0..4 {
        let left = 3.0 + 9.0 * room as f32;
        if room > 0 {
            school.wall([left, 2.0], [left, 11.0], &[]);
        }
        school.table(left + 3.6, 2.9, 1.8, 0.7);
        for desk in 0..9 {
            school.table(left + 1.3 + 2.5 * (desk % 3) as f32, 5.0 + 1.8 * (desk / 3) as f32, 1.4, 0.55);
        }
    }
    school.wall([3.0, 13.6], [16.0, 13.6], &[(14.2, 1.2)]);
    school.wall([16.0, 13.6], [16.0, 25.0], &[(22.6, 1.2)]);
    for bench in 0..10 {
        school.table(4.4 + 5.5 * (bench % 2) as f32, 15.4 + 1.6 * (bench / 2) as f32, 4.2, 0.45);
    }
    school.wall([25.0, 13.6], [39.0, 13.6], &[(36.5, 1.2)]);
    school.wall([25.0, 13.6], [25.0, 25.0], &[(19.3, 1.4)]);
    for table in 0..12 {
        school.round("furniture", 27.8 + 2.9 * (table % 4) as f32, 16.3 + 3.0 * (table / 4) as f32, 0.65);
    }
    for pillar in 0..4 {
        school.round("wall", 18.6 + 3.8 * (pillar % 2) as f32, 16.0 + 4.5 * (pillar / 2) as f32, 0.25);
    }
    let exits = [
        Rect::new(0.3, 11.0, 1.3, 13.6),
        Rect::new(40.7, 11.0, 41.7, 13.6),
        Rect::new(18.8, 26.7, 22.2, 27.7),
    ];
    school.trip(building, &exits);
    school
}

/// Two like buildings. In each, a short passage and a long one lead to the exit.
pub(crate) fn passages() -> PlanBuilder {
    let mut twins = PlanBuilder::new(34.0, 23.0);
    for top in [0.8, 12.2] {
        twins.room(Rect::new(0.8, top, 31.0, top + 10.0), [&[], &[], &[], &[(top + 1.5, 1.8)]]);
        twins.solid("furniture", Rect::new(8.0, top + 2.6, 27.0, top + 7.4).corners());
        twins.trip(Rect::new(1.0, top, 5.5, top + 4.5), &[Rect::new(32.2, top + 0.4, 33.4, top + 2.6)]);
    }
    twins
}

/// Two streets of 4 m that cross.
pub(crate) fn crossing() -> PlanBuilder {
    let mut streets = PlanBuilder::new(34.0, 28.0);
    streets.draw("floor", &Rect::new(0.0, 0.0, 34.0, 28.0).corners());
    for (x, z) in [(0.0, 0.0), (18.0, 0.0), (0.0, 18.0), (18.0, 18.0)] {
        let far = (if x > 0.0 { 34.0 } else { 14.0 }, if z > 0.0 { 28.0 } else { 14.0 });
        streets.solid("furniture", Rect::new(x, z, far.0, far.1).corners());
    }
    streets.trip(Rect::new(0.0, 14.0, 12.0, 18.0), &[Rect::new(33.0, 14.0, 34.0, 18.0)]);
    streets.trip(Rect::new(14.0, 0.0, 18.0, 12.0), &[Rect::new(14.0, 27.0, 18.0, 28.0)]);
    streets.line([22.0, 14.0], [22.0, 18.0]);
    streets
}

/// A ticket hall, a platform and a train. The first trip is from the street to the train, and the second back.
pub(crate) fn concourse() -> PlanBuilder {
    let mut station = PlanBuilder::new(28.0, 19.4);
    let doors = [7.0, 14.5, 22.0];
    station.room(Rect::new(3.0, 1.0, 26.0, 11.5), [&[], &[(17.5, 1.6), (22.0, 1.6)], &[(9.6, 2.4)], &[]]);
    station.table(5.5, 1.1, 9.0, 1.5);
    station.table(24.2, 3.0, 1.7, 3.0);
    station.round("furniture", 19.8, 1.9, 0.5);
    station.draw("floor", &Rect::new(3.0, 11.5, 26.0, 16.0).corners());
    for x in [3.0, 26.0] {
        station.wall([x, 11.5], [x, 16.0], &[]);
    }
    station.room(Rect::new(3.0, 16.0, 26.0, 18.6), [&doors.map(|x| (x, 1.4)), &[], &[], &[]]);
    for seat in 0..8 {
        station.table([3.6, 4.9, 9.4, 11.4, 16.9, 18.9, 23.4, 24.7][seat], 16.4, 0.7, 1.8);
    }
    let train = doors.map(|x| Rect::new(x - 1.0, 17.2, x + 1.0, 18.4));
    station.trip(Rect::new(1.4, 6.0, 2.6, 13.0), &train);
    station.trip(Rect::new(12.3, 16.1, 16.7, 17.1), &[Rect::new(0.1, 7.6, 1.0, 11.6)]);
    station
}
