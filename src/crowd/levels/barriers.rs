//! Walls that the walk graph lacks: they stop everyone, but only those who know of one plan round it.

use super::scenario::Segment;
use crate::crowd::constants::RADIUS;
use glam::Vec2;

/// A set of barriers, one bit each. Any beyond the 64th share the last bit, and are learnt together.
pub(crate) type BarrierSet = u64;

/// How near a barrier's line someone's middle can come, in metres.
pub(crate) const STANDOFF: f32 = RADIUS + 0.05;

/// Someone on whom a barrier lands is moved out by this many metres a step, so that others can make room.
const PUSH_OUT: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Barrier {
    pub segment: Segment,
    /// The second of the run from which it stands.
    pub appears: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Barriers {
    /// Those that stand, each with its bit.
    pub standing: Vec<(Barrier, BarrierSet)>,
    /// The time at which the placed ones must be looked at again.
    next_look: f32,
}

impl Barriers {
    pub fn all(&self) -> BarrierSet {
        self.standing.iter().fold(0, |all, &(_, bit)| all | bit)
    }

    /// Call when the placed barriers may have changed.
    pub fn expect(&mut self, placed: &[Barrier]) {
        self.standing.reserve(placed.len());
        self.next_look = 0.0;
    }

    /// Raises and takes away barriers to match those placed. Gives what everyone must forget.
    pub fn update(&mut self, placed: &[Barrier], time: f32) -> BarrierSet {
        if time < self.next_look {
            return 0;
        }
        let mut gone = 0;
        self.standing.retain(|(barrier, bit)| {
            let stays = placed.contains(barrier);
            gone |= if stays { 0 } else { *bit };
            stays
        });
        self.next_look = f32::INFINITY;
        for &barrier in placed {
            if barrier.appears > time {
                self.next_look = self.next_look.min(barrier.appears);
            } else if self.bit_of(barrier) == 0 {
                self.standing.push((barrier, 1 << self.all().trailing_ones().min(BarrierSet::BITS - 1)));
            }
        }
        gone
    }

    /// Zero if it does not stand.
    pub fn bit_of(&self, barrier: Barrier) -> BarrierSet {
        self.standing.iter().find(|(other, _)| *other == barrier).map_or(0, |&(_, bit)| bit)
    }

    pub fn on_floor(&self, height: f32) -> impl Iterator<Item = (Segment, BarrierSet)> {
        let segments = self.standing.iter().map(|&(barrier, bit)| (barrier.segment, bit));
        segments.filter(move |(segment, _)| segment.is_level_with(height))
    }

    pub fn cut(&self, height: f32, from: Vec2, to: Vec2) -> bool {
        self.on_floor(height).any(|(segment, _)| segment.is_crossed(from, to))
    }

    /// Moves a step's end out of the barriers, on the side where it began.
    pub fn deflect(&self, height: f32, from: Vec2, mut to: Vec2) -> Vec2 {
        for (segment, _) in self.on_floor(height) {
            if segment.nearest(to).distance_squared(to) < STANDOFF * STANDOFF {
                let standoff = STANDOFF.min(segment.nearest(from).distance(from) + PUSH_OUT);
                to = if segment.is_crossed(from, to) { from } else { to };
                let (on, aside) = (segment.nearest(to), -(segment.ends[1] - segment.ends[0]).perp());
                to = on + (to - on).normalize_or(aside.normalize_or(Vec2::X)) * standoff.max(on.distance(to));
            }
        }
        to
    }

    /// Whether a step crosses a barrier, or presses deeper into one. Walls can turn a step that way.
    pub fn forbid(&self, height: f32, from: Vec2, to: Vec2) -> bool {
        self.on_floor(height).any(|(segment, _)| {
            let gap = |point: Vec2| segment.nearest(point).distance(point);
            let after = gap(to);
            after < STANDOFF && (segment.is_crossed(from, to) || after < RADIUS && after < gap(from))
        })
    }
}
