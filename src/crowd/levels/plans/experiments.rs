//! The plans of experiments, and of the guidelines' verification scenarios.

use super::builder::PlanBuilder;
use crate::crowd::constants::NEIGHBOUR_RANGE;
use crate::crowd::levels::scenario::Period;
use crate::nav::Rect;
use glam::Vec2;

/// A room of 30 x 20 m with up to four exits of 1 m.
pub(crate) fn hall(exits: usize) -> PlanBuilder {
    let mut hall = PlanBuilder::new(32.0, 25.0);
    let (room, doors) = (Rect::new(0.9, 2.4, 31.1, 22.6), [(8.5, 1.0), (23.5, 1.0)]);
    hall.room(room, [&doors[..exits.min(2)], &doors[..exits.saturating_sub(2)], &[], &[]]);
    let exit = |(x, z): (f32, f32)| Rect::new(x - 1.2, z, x + 1.2, z + 0.9);
    hall.trip(room, &[(8.5, 0.3), (23.5, 0.3), (8.5, 23.8), (23.5, 23.8)].map(exit)[..exits]);
    hall
}

/// The pen and the 0.5 m gate of the 2018 Wuppertal bottleneck experiment (doi:10.34735/ped.2018.1).
pub(crate) fn gate() -> PlanBuilder {
    let mut gate = PlanBuilder::new(7.0, 10.0);
    gate.draw("floor", &Rect::new(0.0, 0.0, 7.0, 10.0).corners());
    // From the gate's axis outwards, and from its mouth back into the pen.
    let barrier = [
        (0.7, -1.1),
        (0.25, -1.1),
        (0.25, -0.15),
        (0.4, 0.0),
        (2.8, 0.0),
        (2.8, 6.7),
        (3.05, 6.7),
        (3.05, -0.3),
        (0.7, -0.3),
    ];
    for side in [-1.0, 1.0] {
        gate.solid(
            "wall",
            barrier.iter().map(|&(out, back)| Vec2::new(3.5 + side * out, 8.0 - back)).collect(),
        );
    }
    gate.trip(Rect::new(0.7, 1.3, 6.3, 8.0), &[Rect::new(2.0, 9.6, 5.0, 10.0)]);
    gate.line([3.25, 8.5], [3.75, 8.5]);
    gate
}

/// Two rooms of 10 x 10 m, joined by a corridor of 10 x 2 m. Each side makes for the other's far wall.
/// A crowd that would not fit gets the same plan, enlarged to about one person a square metre.
pub(crate) fn two_rooms(count: usize) -> PlanBuilder {
    let mut rooms = PlanBuilder::new(31.0, 11.0);
    rooms.draw("floor", &Rect::new(10.5, 4.4, 20.5, 6.6).corners());
    rooms.room(Rect::new(0.4, 0.4, 10.6, 10.6), [&[], &[], &[], &[(5.5, 2.0)]]);
    rooms.room(Rect::new(20.4, 0.4, 30.6, 10.6), [&[], &[], &[(5.5, 2.0)], &[]]);
    rooms.wall([10.6, 4.4], [20.4, 4.4], &[]);
    rooms.wall([10.6, 6.6], [20.4, 6.6], &[]);
    rooms.trip(Rect::new(1.5, 0.5, 9.5, 10.5), &[Rect::new(29.5, 0.5, 30.5, 10.5)]);
    rooms.trip(Rect::new(21.5, 0.5, 29.5, 10.5), &[Rect::new(0.5, 0.5, 1.5, 10.5)]);
    rooms.line([15.5, 4.5], [15.5, 6.5]);
    if count > 400 { rooms.enlarged((count as f32 / 200.0).sqrt().ceil()) } else { rooms }
}

/// A straight corridor, with an exit beyond each end.
pub(crate) fn corridor(length: f32, width: f32, count: usize) -> PlanBuilder {
    let mut corridor = PlanBuilder::new(length + 2.0, width + 1.0);
    let (end, near, far) = (length + 1.0, 0.5, width + 0.5);
    corridor.draw("floor", &Rect::new(0.0, near, end + 1.0, far).corners());
    corridor.wall([0.0, near - 0.1], [end + 1.0, near - 0.1], &[]);
    corridor.wall([0.0, far + 0.1], [end + 1.0, far + 0.1], &[]);
    let queue = (count as f32 / (2.0 * width)).clamp(0.5, 0.4 * length);
    corridor.trip(Rect::new(1.0, near, 1.0 + queue, far), &[Rect::new(end, near, end + 1.0, far)]);
    corridor.trip(Rect::new(end - queue, near, end, far), &[Rect::new(0.0, near, 1.0, far)]);
    corridor.line([1.0 + length / 2.0, near], [1.0 + length / 2.0, far]);
    corridor
}

/// A corridor whose end leads back to its start, so that its density stays as it is set.
pub(crate) fn endless(length: f32, width: f32) -> PlanBuilder {
    let (start, end, near, far) = (NEIGHBOUR_RANGE, NEIGHBOUR_RANGE + length, 0.5, width + 0.5);
    let whole = end + NEIGHBOUR_RANGE;
    let mut corridor = PlanBuilder::new(whole, width + 1.0);
    corridor.draw("floor", &Rect::new(start, near, end, far).corners());
    for z in [near - 0.2, far] {
        corridor.draw("wall", &Rect::new(start, z, end, z + 0.2).corners());
        corridor.plan.solids.push(Rect::new(0.0, z, whole, z + 0.2).corners());
    }
    let inside = Rect::new(start + 0.1, near, end - 0.1, far);
    corridor.trip(inside, &[Rect::new(whole - 0.5, near, whole, far)]);
    corridor.trip(inside, &[Rect::new(0.0, near, 0.5, far)]);
    corridor.scenario.period = Some(Period { start, length, rise: 0.0 });
    corridor.line([whole / 2.0, near], [whole / 2.0, far]);
    corridor
}

/// A corridor of 2 m that turns left by a right angle.
pub(crate) fn corner() -> PlanBuilder {
    let mut corner = PlanBuilder::new(14.0, 14.0);
    corner.draw("floor", &Rect::new(1.0, 11.0, 13.0, 13.0).corners());
    corner.draw("floor", &Rect::new(11.0, 1.0, 13.0, 13.0).corners());
    let outline =
        [[0.9, 10.9], [10.9, 10.9], [10.9, 0.9], [13.1, 0.9], [13.1, 13.1], [0.9, 13.1], [0.9, 10.9]];
    for ends in outline.windows(2) {
        let [a, b] = [ends[0], ends[1]].map(Vec2::from);
        corner.wall(a.min(b).into(), a.max(b).into(), &[]);
    }
    corner.trip(Rect::new(1.0, 11.0, 7.0, 13.0), &[Rect::new(11.0, 1.0, 13.0, 2.0)]);
    corner
}

/// A room of 15 x 15 m with one door.
pub(crate) fn room(door_width: f32) -> PlanBuilder {
    let (mut plan, room) = (PlanBuilder::new(20.0, 16.0), Rect::new(0.4, 0.4, 15.6, 15.6));
    plan.room(room, [&[], &[], &[], &[(8.0, door_width)]]);
    plan.trip(room, &[Rect::new(18.0, 5.0, 19.5, 11.0)]);
    plan.line([15.6, 8.0 - door_width / 2.0], [15.6, 8.0 + door_width / 2.0]);
    plan
}

/// A room whose people all start nearer to one of its two doors.
pub(crate) fn two_exits(door_width: f32) -> PlanBuilder {
    let (mut plan, doors) = (PlanBuilder::new(25.0, 16.0), [12.0, 21.0]);
    plan.room(Rect::new(0.4, 3.4, 24.6, 15.6), [&doors.map(|x| (x, door_width)), &[], &[], &[]]);
    plan.trip(Rect::new(0.5, 3.5, 11.0, 15.5), &doors.map(|x| Rect::new(x - 1.2, 1.0, x + 1.2, 2.0)));
    plan.line([doors[1] - door_width / 2.0, 3.4], [doors[1] + door_width / 2.0, 3.4]);
    plan
}

/// Two rooms of 10 x 10 m in a row. A passage of 5 x 1 m joins them, and a door of 1 m leads out.
pub(crate) fn two_gates() -> PlanBuilder {
    let (mut plan, gate) = (PlanBuilder::new(29.0, 11.0), [(5.5, 1.0)]);
    plan.draw("floor", &Rect::new(10.5, 4.9, 15.5, 6.1).corners());
    plan.room(Rect::new(0.4, 0.4, 10.6, 10.6), [&[], &[], &[], &gate]);
    plan.room(Rect::new(15.4, 0.4, 25.6, 10.6), [&[], &[], &gate, &gate]);
    plan.wall([10.6, 4.9], [15.4, 4.9], &[]);
    plan.wall([10.6, 6.1], [15.4, 6.1], &[]);
    plan.trip(Rect::new(0.5, 0.5, 6.5, 10.5), &[Rect::new(27.2, 4.0, 28.4, 7.0)]);
    plan
}

/// Twelve rooms along a corridor. The upper row is sent to the right, and the lower to the left.
pub(crate) fn assigned() -> PlanBuilder {
    let (mut plan, ends) = (PlanBuilder::new(30.0, 13.0), [(6.5, 1.2)]);
    plan.room(Rect::new(3.0, 0.5, 27.0, 12.5), [&[], &[], &ends, &ends]);
    let doors = [5.0, 9.0, 13.0, 17.0, 21.0, 25.0].map(|x| (x, 0.9));
    for (side, [top, bottom], exit) in [(5.4, [0.5, 5.4], 28.4), (7.6, [7.6, 12.5], 0.4)] {
        plan.wall([3.0, side], [27.0, side], &doors);
        doors[1..].iter().for_each(|&(x, _)| plan.wall([x - 2.0, top], [x - 2.0, bottom], &[]));
        plan.trip(Rect::new(3.0, top + 0.3, 27.0, bottom - 0.3), &[Rect::new(exit, 5.3, exit + 1.2, 7.7)]);
    }
    plan
}
