//! The people on the floor in cell order, so that four can be set against their neighbours at once.

use super::floor::Floor;
use super::people::People;
use super::shortlist::Shortlist;
use super::walk::{NEIGHBOUR_RANGE, Sighting};
use crate::nav::{Node, SAME_FLOOR};
use crate::space::{Budget, Columns, Grid, LANES, Lanes, World};
use glam::Vec2;
use std::ops::Range;
use wide::f32x4;

/// What others can tell of a person.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub place: Vec2,
    pub height: f32,
    /// `e`: the unit direction of their route; zero for those who stand.
    pub route: Vec2,
    /// 1 for those who walk, and 0 for those who stand.
    pub intent: f32,
    pub velocity: Vec2,
    pub speed: f32,
    /// Metres by which they are wider than usual on each side.
    pub bulk: f32,
    pub group: f32,
    pub pushes: bool,
}

/// Someone's own part in a step, which a walking model moves on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mover {
    pub node: Node,
    pub place: Vec2,
    pub velocity: Vec2,
    pub heading: Vec2,
    pub sway: f32,
    /// Zero for those whom nothing moves.
    pub pace: f32,
    pub time_gap: f32,
    /// Whether they were shoved or crushed hard enough to fall.
    pub is_jolted: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Bodies {
    pub all: Vec<Body>,
    pub movers: Vec<Mover>,
    /// For each point, whose it is, and by how many laps it is shifted. Someone near an end of an
    /// endless stretch has a twin beyond the other, who is seen but does not move.
    pub owners: Vec<(u32, f32)>,
    pub shortlist: Shortlist,
    pub seen: Vec<Sighting>,
    places: Columns,
    grid: Grid,
}

/// Up to four neighbouring slots of one row. Spare lanes repeat the last.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub slots: Range<usize>,
}

impl Block {
    #[inline(always)]
    pub fn numbers<T>(&self, items: &[T], number: impl Fn(&T) -> f32) -> f32x4 {
        let last = self.slots.end - 1;
        f32x4::from_array([0, 1, 2, 3].map(|lane| number(&items[(self.slots.start + lane).min(last)])))
    }

    #[inline(always)]
    pub fn vectors<T>(&self, items: &[T], vector: impl Fn(&T) -> Vec2) -> Lanes<2> {
        Lanes([self.numbers(items, |item| vector(item).x), self.numbers(items, |item| vector(item).y)])
    }
}

#[inline(always)]
pub(super) fn splat(vector: Vec2) -> Lanes<2> {
    Lanes([f32x4::splat(vector.x), f32x4::splat(vector.y)])
}

/// A quarter turn to the right.
#[inline(always)]
pub(super) fn right_of(Lanes([x, z]): Lanes<2>) -> Lanes<2> {
    Lanes([-z, x])
}

/// Constants for a hot loop. V8 would build each one afresh on every turn, if it could see its value.
#[inline(always)]
pub(super) fn in_registers<const N: usize>(numbers: [f32; N]) -> [f32x4; N] {
    std::hint::black_box(numbers).map(f32x4::splat)
}

/// eˣ within 2% for x from -1.7 to 0.5, and far closer near 0.
pub(super) struct Exp([f32x4; 5]);

impl Exp {
    #[inline(always)]
    pub fn new() -> Self {
        Self(in_registers([1.0, 0.5, 0.125, 1.0 / 48.0, 1.0 / 384.0]))
    }

    #[inline(always)]
    pub fn of(&self, x: f32x4) -> f32x4 {
        let ([a, b, c, d, e], squared) = (self.0, x * x);
        let root = (a + b * x) + (c + d * x + e * squared) * squared;
        root * root
    }
}

impl Bodies {
    /// Sized for everyone now, so that it need not grow as those who wait come in.
    pub fn new(floor: &Floor, count: usize) -> Self {
        let most = if floor.course.lap.is_some() { 2 * count } else { count };
        let mut grid = Grid::default();
        grid.begin(World { size: Vec2::ONE.extend(0.0), wraps: false }, NEIGHBOUR_RANGE, most);
        let (all, movers) = (vec![Body::default(); most], vec![Mover::default(); most]);
        // More sightings than there is room for round a block.
        let (shortlist, seen) = (Shortlist::new(most), Vec::with_capacity(512));
        Self {
            all,
            movers,
            shortlist,
            seen,
            owners: Vec::with_capacity(most),
            places: Columns::zeros(most, 2),
            grid,
        }
    }

    /// Gives everyone on the floor a slot.
    pub fn sort(&mut self, floor: &Floor, people: &People) {
        self.owners.clear();
        self.shortlist.clear();
        for (id, person) in people.on_floor() {
            let mut add = |laps: f32, shift: f32| {
                self.places.set(self.owners.len(), (person.place + Vec2::X * shift).extend(0.0));
                self.owners.push((id as u32, laps));
            };
            add(0.0, 0.0);
            if let Some(lap) = floor.course.lap
                && let laps = lap.twin(person.place.x, NEIGHBOUR_RANGE)
                && laps != 0.0
            {
                add(laps, laps * lap.length);
            }
        }
        let world = World { size: floor.terrain.extent.extend(0.0), wraps: false };
        self.grid.begin(world, NEIGHBOUR_RANGE, self.owners.len());
        self.grid.sort(&self.places, &mut Budget::unlimited());
    }

    pub fn len(&self) -> usize {
        self.owners.len()
    }

    pub fn slot(&self, point: usize) -> usize {
        self.grid.slots_of_points()[point] as usize
    }

    fn sorted_place(&self, slot: usize) -> glam::Vec3 {
        self.places.get(self.grid.order()[slot] as usize)
    }

    /// The block that starts at a slot, and the slices that hold all its neighbours.
    #[inline(always)]
    pub fn block(&self, first: usize) -> (Block, [Range<usize>; 3]) {
        let place = self.sorted_place(first);
        let (row, mut span, mut end) = (self.grid.row_at(place), [place.x; 2], first + 1);
        while end < self.len().min(first + LANES) {
            let next = self.sorted_place(end);
            if self.grid.row_at(next) != row {
                break;
            }
            span = [
                if next.x < span[0] { next.x } else { span[0] },
                if next.x > span[1] { next.x } else { span[1] },
            ];
            end += 1;
        }
        let (mut slices, mut count) = ([0..0, 0..0, 0..0], 0);
        self.grid.slices(row, span, self.grid.reach(NEIGHBOUR_RANGE), |slots, _| {
            slices[count] = slots;
            count += 1;
        });
        (Block { slots: first..end }, slices)
    }

    /// Whether anyone was within `radius` of a place at the start of the step.
    pub fn any_near(&self, place: Vec2, height: f32, radius: f32) -> bool {
        let is_near = |other: &Body| {
            other.place.distance(place) <= radius && (other.height - height).abs() < SAME_FLOOR
        };
        let mut found = false;
        self.grid.around(place.extend(0.0), self.grid.reach(radius), |slots, _| {
            found |= self.all[slots].iter().any(is_near);
        });
        found
    }
}
