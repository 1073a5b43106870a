//! Shortest paths on a flat grid by jump point search (Harabor and Grastien, 2011).
//!
//! Of all the equally short ways, it follows only the one that takes its diagonals first. That way
//! turns only at the corners of obstacles, so the cells in between never enter the open list.

use super::search::{STRAIGHT, octile};
use crate::nav::graph::STEPS;
use crate::nav::grid_map::{BLOCKED, GridMap};
use glam::{IVec2, UVec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// The map with a blocked border round it, and how far each straight run goes.
#[derive(Debug)]
struct Board {
    size: IVec2,
    cells: Vec<u8>,
    /// For the four straight steps: above zero, the cells to the next corner; otherwise, minus the
    /// open cells before a wall.
    runs: Vec<[i16; 4]>,
}

impl Board {
    fn new(map: &GridMap) -> Self {
        let size = UVec2::from(map.size()).as_ivec2() + 2;
        let (width, count) = (size.x as usize, size.element_product() as usize);
        let mut board = Self { size, cells: vec![BLOCKED; count], runs: vec![[0; 4]; count] };
        for (z, row) in map.cells().chunks(width - 2).enumerate() {
            board.cells[(z + 1) * width + 1..][..row.len()].copy_from_slice(row);
        }
        for (direction, step) in STEPS[..4].iter().copied().map(IVec2::from).enumerate() {
            for order in 0..count {
                let here = if direction % 2 == 0 { count - 1 - order } else { order };
                if board.cells[here] == BLOCKED || !board.is_open(here, step) {
                    continue;
                }
                let next = board.beside(here, step);
                let run = board.runs[next][direction];
                // A run too long to be stored is cut by a needless stop, which does no harm.
                let stops = run.abs() == i16::MAX || board.forced(next, step).next().is_some();
                board.runs[here][direction] = if stops {
                    1
                } else if run > 0 {
                    run + 1
                } else {
                    run - 1
                };
            }
        }
        board
    }

    fn index(&self, cell: IVec2) -> usize {
        self.beside(0, cell)
    }

    fn cell(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    fn beside(&self, index: usize, step: IVec2) -> usize {
        index.wrapping_add_signed((step.y * self.size.x + step.x) as isize)
    }

    fn is_open(&self, index: usize, step: IVec2) -> bool {
        self.cells[self.beside(index, step)] == self.cells[index]
    }

    /// The sides on which a wall has just ended, for someone who arrives by a straight step.
    fn forced(&self, index: usize, step: IVec2) -> impl Iterator<Item = IVec2> {
        [step.perp(), -step.perp()]
            .into_iter()
            .filter(move |&side| self.is_open(index, side) && !self.is_open(index, side - step))
    }

    /// The cells to the next stop on a straight run: the goal, which is `left` away, or a corner.
    fn run(&self, index: usize, step: IVec2, left: IVec2) -> Option<i32> {
        let direction = if step.x != 0 { usize::from(step.x < 0) } else { 2 + usize::from(step.y < 0) };
        let (run, ahead) = (i32::from(self.runs[index][direction]), left.dot(step));
        if left == step * ahead && (1..=run.abs()).contains(&ahead) {
            Some(ahead)
        } else {
            (run > 0).then_some(run)
        }
    }

    /// The steps to the next stop in any direction.
    fn jump(&self, mut index: usize, step: IVec2, mut left: IVec2) -> Option<i32> {
        if step.x == 0 || step.y == 0 {
            return self.run(index, step, left);
        }
        let (sides, mut count) = ([step.with_y(0), step.with_x(0)], 0);
        while self.is_open(index, sides[0]) && self.is_open(index, sides[1]) && self.is_open(index, step) {
            (index, left, count) = (self.beside(index, step), left - step, count + 1);
            if left == IVec2::ZERO || sides.iter().any(|&side| self.run(index, side, left).is_some()) {
                return Some(count);
            }
        }
        None
    }
}

/// A cell where the search has stopped.
#[derive(Clone, Copy, Debug)]
struct Stop {
    cell: IVec2,
    cost: u64,
    before: usize,
}

/// Finds shortest paths on a [`GridMap`]: eight neighbours, costs of 1 and √2, no cut corners.
///
/// Clones share their tables, so use one clone a thread.
#[derive(Clone, Debug)]
pub struct GridRouter {
    board: Arc<Board>,
    /// For each cell, its best stop. It is never cleared: an entry counts if that stop has this cell.
    best: Vec<u32>,
    stops: Vec<Stop>,
    /// Of equal estimates the newest comes first, which follows one of many equal ways to its end.
    open: BinaryHeap<(Reverse<u64>, u32)>,
}

/// A shortest path between two cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridPath {
    /// In cells.
    pub length: f64,
    /// The two ends, and each cell where the path turns.
    pub waypoints: Vec<[u32; 2]>,
}

impl GridRouter {
    pub fn new(map: &GridMap) -> Self {
        Self {
            board: Arc::new(Board::new(map)),
            best: Vec::new(),
            stops: Vec::new(),
            open: BinaryHeap::new(),
        }
    }

    /// `None` where there is no way, as when an end is blocked or off the map.
    pub fn find(&mut self, from: [u32; 2], to: [u32; 2]) -> Option<GridPath> {
        let board = self.board.clone();
        let place = |cell: [u32; 2]| {
            let on_map = UVec2::from(cell).cmplt(board.size.as_uvec2() - 2).all();
            on_map
                .then(|| board.index(UVec2::from(cell).as_ivec2() + 1))
                .filter(|&index| board.cells[index] != BLOCKED)
        };
        let (from, goal) = (board.cell(place(from)?), board.cell(place(to)?));
        self.best.resize(board.cells.len(), 0);
        self.stops.clear();
        self.open.clear();
        self.offer(Stop { cell: from, cost: 0, before: 0 }, goal);
        loop {
            let current = self.open.pop()?.1 as usize;
            let Stop { cell, cost, before } = self.stops[current];
            let index = board.index(cell);
            if cell == goal {
                return Some(self.trace(current));
            }
            if self.best[index] as usize != current {
                continue;
            }
            let arrived_by = (cell - self.stops[before].cell).signum();
            let mut go = |step: IVec2| {
                if let Some(count) = board.jump(index, step, goal - cell) {
                    self.offer(
                        Stop {
                            cell: cell + step * count,
                            cost: cost + octile(step * count),
                            before: current,
                        },
                        goal,
                    );
                }
            };
            match arrived_by {
                IVec2::ZERO => STEPS.into_iter().map(IVec2::from).for_each(go),
                step if step.x != 0 && step.y != 0 => {
                    [step, step.with_x(0), step.with_y(0)].into_iter().for_each(go)
                }
                step => {
                    go(step);
                    board.forced(index, step).flat_map(|side| [side, side + step]).for_each(go);
                }
            }
        }
    }

    fn offer(&mut self, stop: Stop, goal: IVec2) {
        let best = &mut self.best[self.board.index(stop.cell)];
        if self
            .stops
            .get(*best as usize)
            .is_none_or(|known| known.cell != stop.cell || stop.cost < known.cost)
        {
            *best = self.stops.len() as u32;
            self.stops.push(stop);
            self.open.push((Reverse(stop.cost + octile(goal - stop.cell)), *best));
        }
    }

    fn trace(&self, last: usize) -> GridPath {
        let back = std::iter::successors(Some(last), |&stop| (stop > 0).then(|| self.stops[stop].before));
        let cells: Vec<IVec2> = back.map(|stop| self.stops[stop].cell - 1).collect();
        let turns = |&i: &usize| {
            i == 0
                || i + 1 == cells.len()
                || (cells[i] - cells[i - 1]).signum() != (cells[i + 1] - cells[i]).signum()
        };
        GridPath {
            length: self.stops[last].cost as f64 / STRAIGHT as f64,
            waypoints: (0..cells.len()).rev().filter(turns).map(|i| cells[i].as_uvec2().into()).collect(),
        }
    }
}
