//! What a step has made so far: the batches' outputs, and the moves that follow from them.

use super::batch::Batch;
use super::herd::Totals;
use super::search::BATCH;
use super::setting::Setting;
use crate::program::code::Output;
use crate::program::kernel::Kernel;
use crate::space::{Boids, Budget, LANES, Lanes, World};
use glam::Vec3;
use std::ops::Range;
use wide::f32x4;

#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub boids: Boids,
    /// As a herd's.
    pub columns: Vec<Vec<f32>>,
    /// By slot: the species to be, and the flags for dying and hatching.
    pub fates: Vec<u8>,
    /// Whether anyone is born, dies or changes species.
    pub is_eventful: bool,
    pub totals: Totals,
}

impl Draft {
    pub fn begin(&mut self, count: usize, columns: usize, dimensions: usize) {
        self.boids.resize(count, dimensions);
        self.columns.resize(columns, Vec::new());
        self.columns.iter_mut().for_each(|column| column.resize(count, 0.0));
        self.fates.resize(count, 0);
        (self.is_eventful, self.totals) = Default::default();
    }

    fn field<const D: usize>(&mut self, field: usize) -> &mut [f32] {
        match field / D {
            0 => self.boids.position.axis_mut(field),
            1 => self.boids.velocity.axis_mut(field - D),
            _ if field == 2 * D => bytemuck::cast_slice_mut(&mut self.boids.id),
            _ => &mut self.columns[field - 2 * D - 1],
        }
    }

    /// Takes a batch that has been through its kernel.
    #[inline(never)]
    pub fn take<const D: usize>(
        &mut self,
        batch: &mut Batch,
        kernel: &Kernel,
        species: u8,
        setting: &Setting,
        budget: &mut Budget,
    ) {
        let slots = batch.slots.clone();
        self.fates[slots.clone()].fill(species);
        for &(output, register) in &kernel.outputs {
            let lanes = &*batch.registers.lanes(register);
            let mut values = batch.lanes[..slots.len()].iter().map(|&lane| lanes[usize::from(lane) % BATCH]);
            match output {
                Output::Field(field) => {
                    self.field::<D>(field)[slots.clone()]
                        .iter_mut()
                        .zip(values)
                        .for_each(|(to, value)| *to = value);
                }
                Output::Placed => {
                    for (slot, _) in slots.clone().zip(values).filter(|(_, placed)| placed.to_bits() != 0) {
                        let (world, wish) = (setting.world, self.boids.position.get(slot));
                        let inside =
                            if world.wraps { world.wrap(wish) } else { wish.clamp(Vec3::ZERO, world.size) };
                        self.boids.position.set(slot, setting.terrain.way_out(inside));
                        budget.spend(if setting.terrain.has_obstacles() { 2000 } else { 20 });
                    }
                }
                Output::Fate => {
                    for (fate, value) in self.fates[slots.clone()].iter_mut().zip(values) {
                        *fate = value as u8;
                        self.is_eventful |= *fate != species;
                    }
                }
                Output::Finish => self.totals.finished |= values.any(|finishes| finishes.to_bits() != 0),
                Output::Sum(measure) => values.for_each(|value| self.totals.tallies[measure].add(value)),
                Output::Calls(measure) => {
                    self.totals.tallies[measure].calls += values.map(|calls| calls as u64).sum::<u64>()
                }
                Output::Bin(measure) => {
                    let bins = values.filter_map(|bin| (bin as usize).checked_sub(1));
                    bins.for_each(|bin| self.totals.tallies[measure].bins[bin] += 1);
                }
            }
        }
        budget.spend(
            slots.len() * (2 * kernel.outputs.len() + if setting.terrain.has_obstacles() { 200 } else { 5 }),
        );
        self.travel::<D>(slots, setting);
    }

    /// The slots after these get whatever is in the spare lanes, and are written again later.
    fn travel<const D: usize>(&mut self, slots: Range<usize>, setting: &Setting) {
        let (Boids { position, velocity, .. }, has_obstacles) =
            (&mut self.boids, setting.terrain.has_obstacles());
        let flight = Flight::<D>::new(setting);
        for first in slots.clone().step_by(LANES) {
            let (from, along) = (position.load::<D>(first), velocity.load::<D>(first));
            let (mut to, mut onward) = flight.fly(from, along);
            for lane in (0..LANES.min(slots.end - first)).take_while(|_| has_obstacles) {
                if let Some((place, bounced)) = setting.terrain.travel(from.lane(lane), along.lane(lane)) {
                    to.set_lane(lane, place);
                    onward.set_lane(lane, bounced);
                }
            }
            position.store(first, to);
            velocity.store(first, onward);
        }
    }
}

/// A step's move in a world with no obstacles.
pub(super) struct Flight<const D: usize> {
    time_step: f32x4,
    wraps: bool,
    size: Lanes<D>,
    inverse_size: Lanes<D>,
}

impl<const D: usize> Flight<D> {
    pub fn new(setting: &Setting) -> Self {
        let World { size, wraps } = setting.world;
        Self {
            time_step: setting.time_step.into(),
            wraps,
            size: Lanes::splat(size),
            inverse_size: Lanes::splat(size.recip()),
        }
    }

    /// Position and velocity after going round the world, or off its walls.
    #[inline(always)]
    pub fn fly(&self, position: Lanes<D>, velocity: Lanes<D>) -> (Lanes<D>, Lanes<D>) {
        (position + velocity * self.time_step).kept_inside(velocity, self.wraps, self.size, self.inverse_size)
    }
}
