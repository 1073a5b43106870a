//! The parts of a built-in plan, as the user can pick them.

use crate::crowd::levels::marks::place_on_wall;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FixtureKind {
    Wall,
    Door,
    Furniture,
    Exit,
    Line,
}

/// A part of a built-in plan that can be erased.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fixture {
    pub kind: FixtureKind,
    /// Its two ends or opposite corners, by which an `erased` mark names it.
    pub ends: [[f32; 2]; 2],
    /// The outlines that stand for it on the floor.
    #[serde(skip)]
    pub(super) solids: Vec<Vec<Vec2>>,
}

impl Fixture {
    pub(super) fn new(kind: FixtureKind, ends: [Vec2; 2], solids: Vec<Vec<Vec2>>) -> Self {
        Self { kind, ends: ends.map(Vec2::into), solids }
    }

    pub(super) fn ends(&self) -> [Vec2; 2] {
        self.ends.map(Vec2::from)
    }

    pub(super) fn middle(&self) -> Vec2 {
        self.ends()[0].midpoint(self.ends()[1])
    }

    pub(super) fn holds(&self, point: Vec2) -> bool {
        self.kind == FixtureKind::Wall && place_on_wall(self.ends(), point).is_some()
    }
}
