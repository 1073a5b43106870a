//! Neighbour search: the people on the floor in cell order, so that four meet their neighbours at once.

use crate::crowd::constants::NEIGHBOUR_RANGE;
use crate::crowd::levels::Level;
use crate::crowd::pedestrians::Pedestrians;
use crate::nav::SAME_FLOOR;
use crate::space::{Budget, Columns, Grid, LANES, Lanes, World};
use glam::Vec2;
use std::ops::Range;
use wide::f32x4;

/// What others can tell of a person.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub place: Vec2,
    pub height: f32,
    /// `e`: the unit direction of their route; zero for those who stand.
    pub route: Vec2,
    /// 1 for those who walk, and 0 for those who stand.
    pub intent: f32,
    pub velocity: Vec2,
    pub speed: f32,
    /// Metres by which they are wider than usual on each side.
    pub extra_radius: f32,
    pub group: f32,
    pub cost_to_go: f32,
    pub wariness: f32,
    pub flow_field: u8,
    pub pushes: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Bodies {
    pub all: Vec<Body>,
    /// For each point, whose it is, and by how many periods it is shifted. Someone near an end of an
    /// endless stretch has an image beyond the other, which is seen but does not move.
    pub owners: Vec<(u32, f32)>,
    places: Columns,
    grid: Grid,
}

/// Up to four neighbouring slots of one row. Spare lanes repeat the last.
#[derive(Clone, Debug)]
pub(crate) struct Block {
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

impl Bodies {
    /// Sized for everyone now, so that it need not grow as those who wait come in.
    pub fn new(level: &Level, count: usize) -> Self {
        let most = if level.scenario.period.is_some() { 2 * count } else { count };
        let mut grid = Grid::default();
        grid.begin(World { size: Vec2::ONE.extend(0.0), wraps: false }, NEIGHBOUR_RANGE, most);
        let (all, owners) = (vec![Body::default(); most], Vec::with_capacity(most));
        Self { all, owners, places: Columns::zeros(most, 2), grid }
    }

    /// Gives everyone on the floor a slot.
    pub fn sort(&mut self, level: &Level, people: &Pedestrians) {
        self.owners.clear();
        for (id, person) in people.on_floor() {
            let mut add = |periods: f32, shift: f32| {
                self.places.set(self.owners.len(), (person.place + Vec2::X * shift).extend(0.0));
                self.owners.push((id as u32, periods));
            };
            add(0.0, 0.0);
            if let Some(period) = level.scenario.period
                && let periods = period.image(person.place.x, NEIGHBOUR_RANGE)
                && periods != 0.0
            {
                add(periods, periods * period.length);
            }
        }
        let world = World { size: level.terrain.extent.extend(0.0), wraps: false };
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
    fn block(&self, first: usize) -> (Block, [Range<usize>; 3]) {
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

    /// Visits each block from slot `cursor` on, with the slices that hold its neighbours, while the budget
    /// lasts. `cost` is that of a block with no neighbours. Says whether all have been visited.
    #[inline(always)]
    pub fn sweep(
        &self,
        cursor: &mut usize,
        cost: usize,
        budget: &mut Budget,
        mut visit: impl FnMut(&Block, &[Range<usize>]),
    ) -> bool {
        while *cursor < self.len() && !budget.is_spent() {
            let (block, slices) = self.block(*cursor);
            visit(&block, &slices);
            budget.spend(cost + 8 * slices.iter().map(ExactSizeIterator::len).sum::<usize>());
            *cursor = block.slots.end;
        }
        *cursor == self.len()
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
