//! What prey can tell apart, as the numbered situations of a policy, and the dial that shows a turn for each.

use super::settings::Senses;
use crate::scene::{Dial, Face, Sector};
use glam::Vec2;
use std::f32::consts::TAU;

/// A predator is near within the first of these, in units, and far beyond the second.
pub(super) const DISTANCES: [f32; 2] = [5.0, 10.0];
/// What a prey can tell of its nearest neighbour: that it has none, or one of 4 bearings and 4 headings.
const COMPANY: usize = 1 + 4 * 4;

/// All that one prey could sense. Each vector says how far ahead, and how far to the left.
pub(super) struct Percept {
    /// The offset to the nearest predator, and its heading.
    pub threat: [Vec2; 2],
    /// The offset to the nearest neighbour in sight, and its velocity.
    pub nearest: Option<[Vec2; 2]>,
    /// The sums of those over all neighbours in sight.
    pub sums: [Vec2; 2],
}

/// Ahead, left, behind or right.
fn quarter(Vec2 { x, y }: Vec2) -> usize {
    if x.abs() >= y.abs() { 2 * usize::from(x < 0.0) } else { 1 + 2 * usize::from(y < 0.0) }
}

/// Eighths of a turn to the left, counted from straight ahead. Dead ahead and dead behind are borders,
/// since those are where the better way to turn changes.
fn eighth(Vec2 { x, y }: Vec2) -> usize {
    let within_half = if x > 0.0 { usize::from(y.abs() > x) } else { 2 + usize::from(y.abs() < -x) };
    if y >= 0.0 { within_half } else { 7 - within_half }
}

/// One of `count` sectors going round to the left, of which the first is centred straight ahead.
fn sector(Vec2 { x, y }: Vec2, count: usize) -> usize {
    (libm::atan2f(y, x) / TAU * count as f32 + count as f32 + 0.5) as usize % count
}

impl Senses {
    /// The rows and the columns of a policy.
    pub(super) fn shape(self) -> [usize; 2] {
        match self {
            Self::Predator => [3 * 8 * 4, COMPANY],
            Self::Heading => [1, 12],
            Self::Centre => [1, 8],
            Self::Both => [4, 12],
        }
    }

    /// The number of turns in a policy.
    pub(super) fn cells(self) -> usize {
        self.shape().into_iter().product()
    }

    /// A prey that senses only neighbours, and has none, is in the situation after its policy's last.
    pub(super) fn situation(self, percept: &Percept) -> usize {
        let (&Percept { threat: [threat, its_heading], nearest, sums: [centre, heading] }, [rows, columns]) =
            (percept, self.shape());
        match self {
            Self::Predator => {
                let distance = DISTANCES.iter().filter(|&&bound| threat.length() > bound).count();
                let company =
                    nearest.map_or(0, |[offset, velocity]| 1 + 4 * quarter(offset) + quarter(velocity));
                ((distance * 8 + eighth(threat)) * 4 + quarter(its_heading)) * COMPANY + company
            }
            _ if nearest.is_none() => self.cells(),
            Self::Heading => sector(heading, columns),
            Self::Centre => sector(centre, columns),
            Self::Both => sector(centre, rows) * columns + sector(heading, columns),
        }
    }

    /// Each situation with left and right swapped, for the senses that are trained so.
    pub(super) fn mirrors(self) -> Option<Vec<usize>> {
        let [rows, columns] = self.shape();
        let mirror =
            |own: usize| (rows - own / columns) % rows * columns + (columns - own % columns) % columns;
        (self != Self::Predator).then(|| (0..self.cells()).map(mirror).chain([self.cells()]).collect())
    }

    /// `turns` and `filled` go by situation. A sector that stands for several situations shows their means.
    pub(super) fn dial(self, turns: &[Option<u8>], filled: &[f32]) -> Dial {
        let (sense, first, names, count): (_, _, &[&'static str], usize) = match self {
            Self::Predator => ("predator", 0.5, &["near", "midway", "far"], 8),
            Self::Heading => ("heading", 0.0, &[""], 12),
            Self::Centre => ("centre", 0.0, &[""], 8),
            Self::Both => ("heading", 0.0, &["ahead", "left", "behind", "right"], 12),
        };
        let each = self.cells() / names.len() / count;
        let sector = |index: usize| {
            let own = index * each..(index + 1) * each;
            let known = || turns[own.clone()].iter().flatten().map(|&turn| 30.0 * f32::from(turn) - 60.0);
            let turn = known().sum::<f32>() / known().count() as f32;
            Sector { turn, filled: filled[own.clone()].iter().sum::<f32>() / each as f32 }
        };
        let face = |face: usize| Face {
            name: names[face],
            sectors: (face * count..(face + 1) * count).map(sector).collect(),
        };
        Dial { sense, first, faces: (0..names.len()).map(face).collect() }
    }
}
