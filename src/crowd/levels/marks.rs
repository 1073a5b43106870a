//! What the user draws: walls, doors, exits and start areas, which shape a run from its start, and
//! the things that can change while it goes on.

use super::barriers::Barrier;
use super::scenario::{Scenario, Segment, Zone};
use crate::nav::{Rect, sorted_by};
use crate::scene::{Layout, Mark, MarkKind};
use glam::{Vec2, Vec3, Vec3Swizzles};

const fn kind(name: &'static str, numbers: usize) -> MarkKind {
    MarkKind { name, numbers, lasting: true }
}

// A point is given across the floor, down it, and then by its height.
/// Where everyone goes in place of the exits. Of several, each takes the nearest.
pub(crate) const TARGET: MarkKind = kind("target", 3);
/// The ends of the search on show.
const FROM: MarkKind = kind("from", 3);
const TO: MarkKind = kind("to", 3);
/// Two ends.
const WALL: MarkKind = kind("wall", 4);
/// A point on a wall, and the clear width.
const DOOR: MarkKind = kind("door", 3);
/// Takes away the part of a built-in plan that has these two ends, or opposite corners.
const ERASED: MarkKind = kind("erased", 4);
/// Two opposite corners, and the height.
const EXIT: MarkKind = kind("exit", 5);
const START: MarkKind = kind("start", 5);
/// A wall that nobody expects: two ends, the height, and the second of the run at which it appears.
const BARRIER: MarkKind = kind("barrier", 6);
/// The two ends of a cart's way, and the height.
const CART: MarkKind = kind("cart", 5);
/// Where people are counted: two ends, and the height.
const LINE: MarkKind = kind("line", 5);
/// A point, its height, and the second at which it breaks out.
pub(crate) const FIRE: MarkKind = kind("fire", 4);
/// Where the one who is served stands, a point that the queue heads for, and the height. Then the errand's
/// number, the seconds that it takes, and the share of people who have it.
const COUNTER: MarkKind = kind("counter", 8);
/// A waiting area: two opposite corners, and then as for a counter.
const WAIT: MarkKind = kind("wait", 8);

pub(crate) const MARKS: &[MarkKind] =
    &[TARGET, FROM, TO, WALL, DOOR, EXIT, START, BARRIER, CART, LINE, ERASED, FIRE, COUNTER, WAIT];

/// A set of counting lines, one bit each. Past that many, the oldest give way.
pub(crate) type LineSet = u16;

pub(crate) const HALF_WALL: f32 = 0.1;
/// Any more are left out.
pub(crate) const MOST_FIRES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fire {
    pub id: u32,
    /// With y up.
    pub point: Vec3,
    /// The second of the run at which it breaks out.
    pub breaks_out: f32,
}

/// A counter or a waiting area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StopMark {
    pub id: u32,
    pub is_counter: bool,
    pub segment: Segment,
    /// Errands are done in rising order of this. Any stop with the same number will do.
    pub errand: f32,
    pub seconds: f32,
    pub share: f32,
}

/// With y up.
pub(crate) fn points(layout: &Layout, kind: &MarkKind) -> impl Iterator<Item = Vec3> {
    layout.of_kind(kind).map(|mark| mark.point(0).xzy())
}

/// What can change while a run goes on.
#[derive(Clone, Debug)]
pub(crate) struct LiveMarks {
    pub barriers: Vec<Barrier>,
    pub carts: Vec<Segment>,
    pub fires: Vec<Fire>,
    lines: Vec<Segment>,
    /// The ends of the search on show.
    pub ends: [Option<Vec3>; 2],
}

impl LiveMarks {
    pub fn of(layout: &Layout, extent: Vec2) -> Self {
        let segment = |numbers: &[f32]| Segment {
            ends: [0, 2].map(|at| Vec2::from_slice(&numbers[at..]).clamp(Vec2::NEG_ONE, extent + 1.0)),
            height: numbers[4],
        };
        let barrier = |numbers: &[f32]| Barrier { segment: segment(numbers), appears: numbers[5] };
        let fire = |(id, mark): (u32, Mark)| {
            (mark.kind == &FIRE).then(|| Fire {
                id,
                point: mark.point(0).xzy(),
                breaks_out: mark.numbers()[3],
            })
        };
        Self {
            barriers: layout.of_kind(&BARRIER).map(|mark| barrier(mark.numbers())).collect(),
            carts: layout.of_kind(&CART).map(|mark| segment(mark.numbers())).collect(),
            fires: layout.marks().filter_map(fire).take(MOST_FIRES).collect(),
            lines: layout.of_kind(&LINE).map(|mark| segment(mark.numbers())).collect(),
            ends: [&FROM, &TO].map(|kind| points(layout, kind).last()),
        }
    }

    /// The level's own counting line, and then the user's.
    pub fn lines(&self, scenario: &Scenario) -> impl Iterator<Item = Segment> + Clone {
        let all = scenario.line.into_iter().chain(self.lines.iter().copied());
        all.clone().skip(all.count().saturating_sub(LineSet::BITS as usize))
    }
}

/// How far along a wall a point lies, if it is in the wall.
pub(crate) fn place_on_wall([a, b]: [Vec2; 2], point: Vec2) -> Option<f32> {
    let along = (b - a).normalize_or(Vec2::X);
    let at = (point - a).dot(along);
    ((point - a).perp_dot(along).abs() <= HALF_WALL && (0.0..=a.distance(b)).contains(&at)).then_some(at)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DrawnMarks {
    pub walls: Vec<[Vec2; 2]>,
    /// The middle and the clear width of each.
    pub doors: Vec<(Vec2, f32)>,
    pub erased: Vec<[Vec2; 2]>,
    pub exits: Vec<Zone>,
    pub starts: Vec<Zone>,
    pub stops: Vec<StopMark>,
}

impl DrawnMarks {
    pub fn of(layout: &Layout) -> Self {
        let ends = |numbers: &[f32]| [Vec2::from_slice(numbers), Vec2::from_slice(&numbers[2..])];
        let zones = |kind| {
            let zone =
                |[a, b]: [Vec2; 2], height| Zone { rect: Rect { min: a.min(b), max: a.max(b) }, height };
            layout.of_kind(kind).map(|mark| zone(ends(mark.numbers()), mark.numbers()[4])).collect()
        };
        let stop = |(id, mark): (u32, Mark)| {
            let is_counter = mark.kind == &COUNTER;
            (is_counter || mark.kind == &WAIT).then(|| {
                let n = mark.numbers();
                let segment = Segment { ends: ends(n), height: n[4] };
                StopMark { id, is_counter, segment, errand: n[5], seconds: n[6].max(0.0), share: n[7] }
            })
        };
        Self {
            stops: layout.marks().filter_map(stop).collect(),
            walls: layout.of_kind(&WALL).map(|mark| ends(mark.numbers())).collect(),
            doors: layout.of_kind(&DOOR).map(|mark| (mark.point(0).xy(), mark.point(0).z.abs())).collect(),
            erased: layout.of_kind(&ERASED).map(|mark| ends(mark.numbers())).collect(),
            exits: zones(&EXIT),
            starts: zones(&START),
        }
    }

    /// The outline of each piece of wall that the doors leave.
    pub fn wall_pieces(&self) -> Vec<Vec<Vec2>> {
        let mut pieces = Vec::new();
        for &[a, b] in &self.walls {
            let (along, length) = ((b - a).normalize_or(Vec2::X), a.distance(b));
            let gap = |&(door, width): &(Vec2, f32)| {
                place_on_wall([a, b], door).map(|at| [at - width / 2.0, at + width / 2.0])
            };
            let gaps = sorted_by(self.doors.iter().filter_map(gap), |[from, _]| from.into());
            let (mut from, side) = (-HALF_WALL, along.perp() * HALF_WALL);
            for [to, next] in gaps.into_iter().chain([[length + HALF_WALL; 2]]) {
                if to > from {
                    let [p, q] = [a + along * from, a + along * to];
                    pieces.push(vec![p - side, q - side, q + side, p + side]);
                }
                from = from.max(next);
            }
        }
        pieces
    }
}
