//! Walls that the walk graph lacks: they stop everyone, but only those who know of one plan round it.

use super::trip::Span;
use super::walk::RADIUS;
use glam::Vec2;

/// A set of barriers, one bit each. Any beyond the 64th share the last bit, and are learnt together.
pub(super) type Memory = u64;

/// How near a barrier's line someone's middle can come, in metres.
pub(super) const STANDOFF: f32 = RADIUS + 0.05;

/// Someone on whom a barrier lands is moved out by this many metres a step, so that others can make room.
const EASING_OUT: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Barrier {
    pub span: Span,
    /// The second of the run from which it stands.
    pub appears: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Barriers {
    /// Those that stand, each with its bit.
    pub standing: Vec<(Barrier, Memory)>,
    /// The time at which the placed ones must be looked at again.
    next_look: f32,
}

impl Barriers {
    pub fn all(&self) -> Memory {
        self.standing.iter().fold(0, |all, &(_, bit)| all | bit)
    }

    /// Call when the placed barriers may have changed.
    pub fn expect(&mut self, placed: &[Barrier]) {
        self.standing.reserve(placed.len());
        self.next_look = 0.0;
    }

    /// Raises and takes away barriers to match those placed. Gives what everyone must forget.
    pub fn update(&mut self, placed: &[Barrier], time: f32) -> Memory {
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
                self.standing.push((barrier, 1 << self.all().trailing_ones().min(Memory::BITS - 1)));
            }
        }
        gone
    }

    /// Zero if it does not stand.
    pub fn bit_of(&self, barrier: Barrier) -> Memory {
        self.standing.iter().find(|(other, _)| *other == barrier).map_or(0, |&(_, bit)| bit)
    }

    pub fn on_floor(&self, height: f32) -> impl Iterator<Item = (Span, Memory)> {
        let spans = self.standing.iter().map(|&(barrier, bit)| (barrier.span, bit));
        spans.filter(move |(span, _)| span.is_level_with(height))
    }

    pub fn cut(&self, height: f32, from: Vec2, to: Vec2) -> bool {
        self.on_floor(height).any(|(span, _)| span.is_crossed(from, to))
    }

    /// Moves a step's end out of the barriers, on the side where it began.
    pub fn deflect(&self, height: f32, from: Vec2, mut to: Vec2) -> Vec2 {
        for (span, _) in self.on_floor(height) {
            if span.nearest(to).distance_squared(to) < STANDOFF * STANDOFF {
                let standoff = STANDOFF.min(span.nearest(from).distance(from) + EASING_OUT);
                to = if span.is_crossed(from, to) { from } else { to };
                let (on, aside) = (span.nearest(to), -(span.ends[1] - span.ends[0]).perp());
                to = on + (to - on).normalize_or(aside.normalize_or(Vec2::X)) * standoff.max(on.distance(to));
            }
        }
        to
    }

    /// Whether a step crosses a barrier, or presses deeper into one. Walls can turn a step that way.
    pub fn forbid(&self, height: f32, from: Vec2, to: Vec2) -> bool {
        self.on_floor(height).any(|(span, _)| {
            let gap = |point: Vec2| span.nearest(point).distance(point);
            let after = gap(to);
            after < STANDOFF && (span.is_crossed(from, to) || after < RADIUS && after < gap(from))
        })
    }
}
