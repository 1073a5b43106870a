//! Telling windows from doors. Both are gaps in an outer wall, and both may have thin lines across
//! them, but only a door has the arc of its swing.

use crate::space::unit_at;
use glam::{IVec2, Vec2};
use std::ops::Range;

/// Along each axis, no more lines are looked into once their steps add up to this.
const MOST_WORK: i32 = 2000;

type Mask<'a> = &'a dyn Fn(usize) -> bool;

/// A picture, or its transpose, so that the gaps in question run along x.
struct View<'a> {
    size: IVec2,
    strides: IVec2,
    is_wall: Mask<'a>,
    is_ink: Mask<'a>,
}

/// A line of ink from wall to wall, with no wall between it and the picture's edge.
struct Line {
    gap: Range<i32>,
    y: i32,
    /// Which way along y that edge lies.
    outwards: i32,
}

impl Line {
    /// Whether the other is seen through this one, as an inner door is through a window.
    fn screens(&self, other: &Self) -> bool {
        let (shared, length) =
            (self.gap.end.min(other.gap.end) - self.gap.start.max(other.gap.start), other.gap.len() as i32);
        2 * shared > length && 2 * (self.y - other.y) * other.outwards > length
    }
}

/// The pixels of each line that runs straight from wall to wall, faces the open, and has no swing.
pub(super) fn panes(width: usize, pixels: usize, shortest: usize, is_wall: Mask, is_ink: Mask) -> Vec<usize> {
    let (width, height, mut panes) = (width as i32, (pixels / width) as i32, Vec::new());
    for (size, strides) in [([width, height], [1, width]), ([height, width], [width, 1])] {
        let view = View { size: size.into(), strides: strides.into(), is_wall, is_ink };
        let lines = view.lines(shortest);
        for line in lines
            .iter()
            .filter(|line| !lines.iter().any(|other| other.screens(line)) && !view.has_swing(line))
        {
            panes.extend(line.gap.clone().map(|x| view.index(IVec2::new(x, line.y))));
        }
    }
    panes
}

impl View<'_> {
    fn index(&self, pixel: IVec2) -> usize {
        pixel.dot(self.strides) as usize
    }

    fn has_ink(&self, pixel: IVec2) -> bool {
        pixel.min_element() >= 0 && pixel.cmplt(self.size).all() && (self.is_ink)(self.index(pixel))
    }

    fn lines(&self, shortest: usize) -> Vec<Line> {
        let is_wall = |x: i32, y: i32| (self.is_wall)(self.index(IVec2::new(x, y)));
        let outermost = |x: i32| {
            let mut rows = (0..self.size.y).filter(|&y| is_wall(x, y));
            rows.next().map_or([self.size.y, -1], |first| [first, rows.next_back().unwrap_or(first)])
        };
        let outermost: Vec<[i32; 2]> = (0..self.size.x).map(outermost).collect();
        let (mut lines, mut work) = (Vec::new(), 0);
        for y in 0..self.size.y {
            let mut last_wall = None;
            for end in (0..self.size.x).filter(|&x| is_wall(x, y)) {
                let gap = last_wall.replace(end).map_or(end, |wall| wall + 1)..end;
                let tenths =
                    |holds: &dyn Fn(i32) -> bool| 10 * gap.clone().filter(|&x| holds(x)).count() / gap.len();
                if gap.len() < shortest || work > MOST_WORK || tenths(&|x| self.has_ink(IVec2::new(x, y))) < 9
                {
                    continue;
                }
                let is_open = |&(outwards, side): &(i32, usize)| {
                    tenths(&|x| (y - outermost[x as usize][side]) * outwards > 0) >= 7
                };
                for (outwards, _) in [(-1, 0), (1, 1)].into_iter().filter(is_open) {
                    work += step_for(&gap);
                    lines.push(Line { gap: gap.clone(), y, outwards });
                }
            }
        }
        lines
    }

    /// Tries arcs for one leaf and for two, hinged near either end of a gap, on either side of it.
    fn has_swing(&self, Line { gap, y, .. }: &Line) -> bool {
        let (Range { start, end }, length, step) = (gap.clone(), gap.len() as i32, step_for(gap));
        let near = |from: i32, to: i32| (from..=to).step_by(step as usize);
        let turns: [Vec2; 20] = std::array::from_fn(|index| unit_at(0.25 + 0.055 * index as f32));
        let is_arc = |hinge: IVec2, quadrant: Vec2, radius: i32| {
            let is_inked = |turn: Vec2, radius: i32| {
                let along = |radius: i32| hinge + (turn * quadrant * radius as f32).round().as_ivec2();
                // A ray one pixel wide could slip between the corners of a line's pixels.
                (radius - step / 2..=radius + (step + 1) / 2)
                    .map(along)
                    .any(|at| self.has_ink(at) || self.has_ink(at + IVec2::X))
            };
            let bare = |radius: i32| turns.iter().filter(move |&&turn| !is_inked(turn, radius));
            // Lettering has ink all over, and an arc has paper beside it.
            let beside = radius / 8 + 2 + step;
            bare(radius).nth(1).is_none()
                && bare(radius - beside).count() + bare(radius + beside).count() >= 30
        };
        let has_leaf = |(jamb, inwards): (i32, i32), side: f32, [shortest, longest]: [i32; 2]| {
            near(-length / 12, length / 8).any(|inset| {
                near(-length / 2, length / 2).any(|depth| {
                    let (hinge, quadrant) =
                        (IVec2::new(jamb + inwards * inset, y + depth), Vec2::new(inwards as f32, side));
                    near(shortest, longest + step).any(|radius| is_arc(hinge, quadrant, radius))
                })
            })
        };
        let jambs = [(start, 1), (end, -1)];
        [1.0, -1.0].into_iter().any(|side| {
            jambs.iter().any(|&jamb| has_leaf(jamb, side, [length * 4 / 5, length]))
                || jambs.iter().all(|&jamb| has_leaf(jamb, side, [length * 2 / 5, length / 2]))
        })
    }
}

/// How many pixels apart the arcs are that are tried in a gap.
fn step_for(gap: &Range<i32>) -> i32 {
    gap.len() as i32 / 60 + 1
}
