//! What the scene tells a program.

use crate::program::graph::{Graph, Node, Scope, Sense, Source, Uniform};
use crate::space::World;
use glam::Vec3;
use wide::f32x4;

/// The obstacles and zones of a scene.
pub(crate) trait Terrain: Sync {
    fn has_obstacles(&self) -> bool;
    /// The offset to the nearest obstacle's surface, or zero if there is none.
    fn obstacle(&self, position: Vec3) -> Vec3;
    /// The steering away from walls and obstacles ahead.
    fn avoidance(&self, position: Vec3, heading: Vec3) -> Vec3;
    /// Position and velocity after one step among obstacles. `None` if there are none on the way.
    fn travel(&self, position: Vec3, velocity: Vec3) -> Option<(Vec3, Vec3)>;
    /// The position itself if it is free, or else a free one near it.
    fn way_out(&self, position: Vec3) -> Vec3;
    fn in_zone(&self, position: Vec3) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub world: World,
    pub seed: u64,
    /// The number of the coming step.
    pub step: u64,
    pub time_step: f32,
    /// This and the next three are for a species that does not give its own.
    pub count: usize,
    pub speed: f32,
    pub sight: f32,
    pub agility: f32,
    /// The lowest speed that steering leads to, as a share of a species' speed.
    pub slowest: f32,
    /// In the order of the program's.
    pub sliders: &'a [f32],
    pub target: Option<Vec3>,
    pub pointer: Option<Vec3>,
    pub pressed: bool,
    pub terrain: &'a dyn Terrain,
}

/// By node, the values that are the same for every animal in a step.
#[derive(Clone, Debug, Default)]
pub(super) struct Uniforms(pub Vec<f32x4>);

pub(super) fn truth(holds: bool) -> f32 {
    f32::from_bits(if holds { u32::MAX } else { 0 })
}

impl Setting<'_> {
    fn uniform(&self, uniform: Uniform, counts: &[usize], may_place: bool) -> f32 {
        match uniform {
            Uniform::Slider(index) => self.sliders.get(index).copied().unwrap_or(0.0),
            Uniform::TimeStep => self.time_step,
            Uniform::Count => self.count as f32,
            Uniform::Speed => self.speed,
            Uniform::Sight => self.sight,
            Uniform::Agility => self.agility,
            Uniform::SlowestShare => self.slowest,
            Uniform::Size(axis) => self.world.size[axis],
            Uniform::Wraps => truth(self.world.wraps),
            Uniform::Time => self.step as f32 * self.time_step,
            Uniform::Population(species) => counts.get(species).map_or(0.0, |&count| count as f32),
            Uniform::Target(axis) => self.target.unwrap_or_default()[axis],
            Uniform::HasTarget => truth(self.target.is_some()),
            Uniform::Pointer(axis) => self.pointer.unwrap_or_default()[axis],
            Uniform::HasPointer => truth(self.pointer.is_some()),
            Uniform::Pressed => truth(self.pressed),
            Uniform::MayPlace => truth(may_place),
        }
    }

    /// Whether a sense is zero for every animal.
    pub(super) fn lacks(&self, sense: Sense) -> bool {
        match sense {
            Sense::Obstacle => !self.terrain.has_obstacles(),
            Sense::Avoidance => self.world.wraps && !self.terrain.has_obstacles(),
            Sense::InZone => false,
        }
    }

    pub(super) fn sense(&self, sense: Sense, position: Vec3, velocity: Vec3) -> [f32; 3] {
        match sense {
            _ if self.lacks(sense) => [0.0; 3],
            Sense::Obstacle => self.terrain.obstacle(position).into(),
            Sense::Avoidance => self.terrain.avoidance(position, velocity.normalize_or(Vec3::X)).into(),
            Sense::InZone => [truth(self.terrain.in_zone(position)); 3],
        }
    }
}

impl Uniforms {
    pub fn evaluate(&mut self, graph: &Graph, setting: &Setting, counts: &[usize], may_place: bool) {
        self.0.clear();
        for definition in &graph.nodes {
            let value = match definition.source {
                _ if definition.scope > Scope::Step => f32x4::ZERO,
                Source::Constant(bits) => f32::from_bits(bits).into(),
                Source::Uniform(uniform) => setting.uniform(uniform, counts, may_place).into(),
                Source::Compute(operation, [a, b, c]) => operation.evaluate(self.0[a], self.0[b], self.0[c]),
                _ => f32x4::ZERO,
            };
            self.0.push(value);
        }
    }

    pub fn number(&self, node: Node) -> f32 {
        self.0[node].to_array()[0]
    }

    /// The nearest whole number that is not negative.
    pub fn whole(&self, node: Node) -> usize {
        (self.number(node) + 0.5).min(1e8) as usize * usize::from(!self.number(node).is_nan())
    }
}
