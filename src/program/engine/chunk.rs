//! A fixed run of slots, and what a step makes of it: the batches' outputs, and the moves that follow from them.

use super::batch::Batch;
use super::herd::Totals;
use super::search::BATCH;
use super::setting::Setting;
use crate::program::code::Output;
use crate::program::kernel::Kernel;
use crate::space::{Budget, LANES, Lanes, World, load, store};
use bytemuck::{cast_slice_mut, zeroed_vec};
use glam::Vec3;
use std::ops::Range;
use wide::f32x4;

/// The slots of a chunk. Fewer would take more messages, and more would leave threads idle at the end of a step.
pub(super) const CHUNK: usize = 512;

/// Reads some bytes of a message, or else overwrites them. So one function lays a message out for both ends.
pub(crate) type Transfer<'a> = &'a mut dyn FnMut(&mut [u8]);

#[derive(Clone, Debug, Default)]
pub(super) struct Chunk {
    /// Each field's column, padded so that four can be read from any place on.
    fields: Vec<f32>,
    /// The species to be, and the flags for dying and hatching.
    pub fates: Vec<u8>,
    pub totals: Totals,
}

/// The slots of a chunk, in a population of `count`.
pub(super) fn slots_of_chunk(index: usize, count: usize) -> Range<usize> {
    index * CHUNK..count.min((index + 1) * CHUNK)
}

impl Chunk {
    pub fn begin(&mut self, fields: usize) {
        if self.fields.len() != fields * (CHUNK + LANES) {
            (self.fields, self.fates) = (zeroed_vec(fields * (CHUNK + LANES)), vec![0; CHUNK]);
        }
        self.totals = Totals::default();
    }

    pub fn field(&self, field: usize) -> &[f32] {
        &self.fields[field * (CHUNK + LANES)..][..CHUNK + LANES]
    }

    fn field_mut(&mut self, field: usize) -> &mut [f32] {
        &mut self.fields[field * (CHUNK + LANES)..][..CHUNK + LANES]
    }

    pub fn transfer(&mut self, transfer: Transfer) {
        transfer(cast_slice_mut(&mut self.fields));
        transfer(&mut self.fates);
        self.totals.transfer(transfer);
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
        let first = batch.slots.start % CHUNK;
        let places = first..first + batch.slots.len();
        self.fates[places.clone()].fill(species);
        for &(output, register) in &kernel.outputs {
            let lanes = &*batch.registers.lanes(register);
            let mut values = batch.lanes[..places.len()].iter().map(|&lane| lanes[usize::from(lane) % BATCH]);
            match output {
                Output::Field(field) => {
                    let column = &mut self.field_mut(field)[places.clone()];
                    column.iter_mut().zip(values).for_each(|(to, value)| *to = value);
                }
                Output::Placed => {
                    for (at, _) in places.clone().zip(values).filter(|(_, placed)| placed.to_bits() != 0) {
                        let (world, wish) = (setting.world, self.load::<D>(0, at).lane(0));
                        let inside =
                            if world.wraps { world.wrap(wish) } else { wish.clamp(Vec3::ZERO, world.size) };
                        let free = setting.terrain.way_out(inside);
                        (0..D).for_each(|axis| self.field_mut(axis)[at] = free[axis]);
                        budget.spend(if setting.terrain.has_obstacles() { 2000 } else { 20 });
                    }
                }
                Output::Fate => {
                    for (fate, value) in self.fates[places.clone()].iter_mut().zip(values) {
                        *fate = value as u8;
                        self.totals.is_eventful |= *fate != species;
                    }
                }
                Output::Finish => self.totals.finished |= values.any(|finishes| finishes.to_bits() != 0),
                Output::Sum(measure) => values.for_each(|value| self.totals.tallies[measure].add(value)),
                Output::Calls(measure) => {
                    self.totals.tallies[measure].calls +=
                        u128::from(values.map(|calls| calls as u64).sum::<u64>())
                }
                Output::Bin(measure) => {
                    let bins = values.filter_map(|bin| (bin as usize).checked_sub(1));
                    bins.for_each(|bin| self.totals.tallies[measure].bins[bin] += 1);
                }
            }
        }
        budget.spend(
            places.len() * (2 * kernel.outputs.len() + if setting.terrain.has_obstacles() { 200 } else { 5 }),
        );
        self.travel::<D>(places, setting);
    }

    /// Four vectors, whose first component is this field.
    #[inline(always)]
    fn load<const D: usize>(&self, field: usize, first: usize) -> Lanes<D> {
        Lanes::from_fn(|axis| load(self.field(field + axis), first))
    }

    /// The places after these get whatever is in the spare lanes, and are written again later.
    fn travel<const D: usize>(&mut self, places: Range<usize>, setting: &Setting) {
        let (flight, has_obstacles) = (Flight::<D>::new(setting), setting.terrain.has_obstacles());
        for first in places.clone().step_by(LANES) {
            let (from, along) = (self.load::<D>(0, first), self.load::<D>(D, first));
            let (mut to, mut onward) = flight.fly(from, along);
            for lane in (0..LANES.min(places.end - first)).take_while(|_| has_obstacles) {
                if let Some((place, bounced)) = setting.terrain.travel(from.lane(lane), along.lane(lane)) {
                    to.set_lane(lane, place);
                    onward.set_lane(lane, bounced);
                }
            }
            for axis in 0..D {
                store(self.field_mut(axis), first, to.0[axis].to_array());
                store(self.field_mut(D + axis), first, onward.0[axis].to_array());
            }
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
