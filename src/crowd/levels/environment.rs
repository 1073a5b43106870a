//! Everything that a walker can run into, other than people.

use super::barriers::{BarrierSet, Barriers};
use super::carts::Carts;
use super::level::Level;
use super::marks::LiveMarks;
use super::smoke::Smoke;
use super::step_free::StepFree;
use crate::crowd::constants::{FASTEST, TIME_STEP};
use crate::nav::{Graph, Node};
use glam::Vec2;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Environment {
    pub level: Arc<Level>,
    pub barriers: Barriers,
    pub carts: Carts,
    pub smoke: Smoke,
    pub step_free: Arc<StepFree>,
    /// The second since which the alarm has sounded.
    pub alarm: Option<f32>,
}

impl Environment {
    pub fn new(level: Arc<Level>, has_wheelchairs: bool) -> Self {
        let step_free = Arc::new(if has_wheelchairs { StepFree::new(&level) } else { StepFree::default() });
        let (barriers, carts, smoke) = Default::default();
        Self { level, barriers, carts, smoke, step_free, alarm: None }
    }

    /// Makes barriers, carts and fires match the marks, and moves the smoke on by some `metres`. Gives what
    /// everyone must forget.
    pub fn adopt(&mut self, marks: &LiveMarks, time: f32, metres: f32) -> BarrierSet {
        let Self { level, barriers, carts, smoke, .. } = self;
        let gone = barriers.update(&marks.barriers, time) | smoke.put_out(&marks.fires);
        carts.update(level, &marks.carts);
        if gone != 0 {
            smoke.release(level, barriers);
        }
        smoke.update(level, barriers, &marks.fires, time, metres);
        gone
    }

    pub fn graph(&self) -> &Graph {
        self.level.graph()
    }

    /// The barriers and carts, which each add to the work for every person.
    pub fn obstacle_count(&self) -> usize {
        self.barriers.standing.len() + self.carts.all.len()
    }

    /// Where someone on `node` at `from` ends up when they try for `to`, and on which node.
    pub fn step(&self, node: Node, from: Vec2, to: Vec2) -> (Vec2, Node) {
        let within_a_step = |to: Vec2| from + (to - from).clamp_length_max(FASTEST * TIME_STEP);
        if self.obstacle_count() == 0 {
            return self.level.step(node, from, within_a_step(to));
        }
        let height = self.graph().height(node);
        let to = self.barriers.deflect(height, from, self.carts.deflect(height, within_a_step(to)));
        let (place, reached) = self.level.step(node, from, within_a_step(to));
        if self.barriers.forbid(height, from, place) { (from, node) } else { (place, reached) }
    }

    /// Whether someone can be on a node, which is not in flames.
    pub fn is_open(&self, node: Node, is_step_free: bool) -> bool {
        (!is_step_free || self.step_free.is_open(node)) && !self.smoke.is_in_flames(self.graph(), node)
    }

    /// Whether nothing stands between someone on `node` at `from` and a point.
    pub fn is_in_view(&self, node: Node, from: Vec2, point: Vec2) -> bool {
        self.graph().trace(node, point).1 && !self.barriers.cut(self.graph().height(node), from, point)
    }
}
