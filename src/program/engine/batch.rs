//! One batch of one species on its way through a kernel.
//!
//! A neighbour loop runs once for each animal's first neighbour, once for the second, and so on. The animals with
//! the most neighbours take the first lanes, so later turns run over fewer of them (jagged diagonal order).

use super::machine::{FOURS, Registers, STRIDE, STRIDES};
use super::search::{BATCH, Lists, Query};
use super::setting::{Setting, Uniforms};
use super::sorted::{Sorted, gather};
use crate::program::kernel::{Kernel, Pass, QUAD};
use crate::space::{Budget, LANES, Lanes};
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x4, i32x4};

/// A search's lists in lane order.
#[derive(Clone, Debug)]
struct Turns {
    starts: [[u32; LANES]; BATCH / LANES],
    counts: [[u32; LANES]; BATCH / LANES],
    /// By stride, the most neighbours that an animal has there or in a later one.
    most: [u32; STRIDES],
}

#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub slots: Range<usize>,
    /// By animal.
    pub lanes: [u8; BATCH],
    pub registers: Registers,
    /// By search of the kernel.
    pub lists: Vec<Lists>,
    queries: Vec<Query>,
    turns: Turns,
    /// Where to go on from.
    pass: usize,
    turn: Option<u32>,
}

impl Batch {
    pub fn new() -> Self {
        let turns = Turns { starts: [[0; _]; _], counts: [[0; _]; _], most: [0; _] };
        let (registers, lists, queries) = Default::default();
        Self { slots: 0..0, lanes: [0; _], registers, lists, queries, turns, pass: 0, turn: None }
    }

    pub fn make_room(&mut self, kernels: &[Kernel], population: usize) {
        self.registers.make_room(kernels.iter().map(|kernel| kernel.registers).max().unwrap_or(0));
        self.lists
            .resize_with(kernels.iter().map(|kernel| kernel.searches.len()).max().unwrap_or(0), Lists::new);
        self.lists.iter_mut().for_each(|lists| lists.make_room(population));
        self.queries.reserve(self.lists.len());
    }

    /// Call before the first batch of a species. `queries` are those of the whole program.
    pub fn prepare(&mut self, kernel: &Kernel, uniforms: &Uniforms, queries: &[Query]) {
        self.registers.make_room(kernel.registers);
        for &(node, register) in &kernel.uniforms {
            self.registers.fours::<1>(register)[0].fill(uniforms.0[node]);
        }
        self.queries.clear();
        self.queries.extend(kernel.searches.iter().map(|&search| queries[search]));
        self.lists.resize_with(self.lists.len().max(self.queries.len()), Lists::new);
        self.lists.iter_mut().zip(&self.queries).for_each(|(lists, query)| lists.prepare(query));
    }

    fn strides(&self) -> usize {
        self.slots.len().div_ceil(STRIDE)
    }

    /// Takes the first few of `waiting`, finds their neighbours, and loads their inputs.
    pub fn load<const D: usize>(
        &mut self,
        kernel: &Kernel,
        sorted: &Sorted,
        waiting: Range<usize>,
        setting: &Setting,
        budget: &mut Budget,
    ) {
        self.slots = waiting.start..waiting.end.min(waiting.start + BATCH);
        for (lists, query) in self.lists.iter_mut().zip(&mut self.queries) {
            self.slots.end = waiting.start + lists.find::<D>(query, sorted, self.slots.clone(), budget);
        }
        let (animals, fours) = (self.order_lanes(), self.strides() * FOURS);
        for (quad, rows) in sorted.quads.iter().enumerate() {
            let (rows, registers) = (&rows[self.slots.clone()], self.registers.fours::<QUAD>(QUAD * quad));
            for (four, animals) in animals.as_chunks::<LANES>().0.iter().enumerate().take(fours) {
                let row = |lane: usize| rows[usize::from(animals[lane])];
                let fields = f32x4::transpose([row(0), row(1), row(2), row(3)]);
                (0..QUAD).for_each(|field| registers[field][four] = fields[field]);
            }
        }
        for &sense in &kernel.senses {
            let registers = self.registers.fours::<D>(kernel.inputs.sense(sense, 0));
            if setting.lacks(sense) {
                registers.as_flattened_mut().fill(f32x4::ZERO);
                continue;
            }
            for (slot, lane) in self.slots.clone().zip(self.lanes.map(usize::from)) {
                let [position, velocity] = sorted.motion::<D>(slot);
                let sensed = setting.sense(sense, position, velocity);
                (0..D).for_each(|axis| {
                    registers[axis][lane / LANES].as_mut_array()[lane % LANES] = sensed[axis]
                });
            }
            budget.spend(self.slots.len() * if setting.terrain.has_obstacles() { 300 } else { 25 });
        }
        budget.spend(200 + self.slots.len() * (10 + 6 * sorted.quads.len()));
        (self.pass, self.turn) = (0, None);
    }

    /// A counting sort by the length of the lists of the busiest search. Gives the animal of each lane.
    #[inline(never)]
    fn order_lanes(&mut self) -> [u8; BATCH] {
        const KEYS: usize = 64;
        let (count, mut animals) = (self.slots.len(), [0; BATCH]);
        let busiest = self.lists[..self.queries.len()]
            .iter()
            .map(|lists| &lists.starts)
            .max_by_key(|starts| starts[count]);
        let starts = &busiest.unwrap_or(&[0; _])[..=count];
        let shift = (starts[count] as usize / count / (KEYS / 4)).max(1).ilog2();
        let mut firsts = [0_u8; KEYS];
        for ([start, end], key) in starts.array_windows().zip(&mut self.lanes) {
            *key = (KEYS as u32 - 1).saturating_sub((end - start) >> shift) as u8;
            firsts[usize::from(*key) % KEYS] += 1;
        }
        firsts.iter_mut().fold(0, |first, count| first + std::mem::replace(count, first));
        for (animal, lane) in self.lanes[..count].iter_mut().enumerate() {
            let first = &mut firsts[usize::from(*lane) % KEYS];
            (*lane, *first) = (*first, *first + 1);
            animals[usize::from(*lane) % BATCH] = animal as u8;
        }
        animals
    }

    /// Goes on with the kernel, and says whether it is done.
    pub fn run<const D: usize>(
        &mut self,
        kernel: &Kernel,
        sorted: &Sorted,
        setting: &Setting,
        budget: &mut Budget,
    ) -> bool {
        while let Some(pass) = kernel.passes.get(self.pass) {
            let mut strides = self.strides();
            if self.turn.is_none() {
                self.registers.run::<D>(&pass.before, strides, setting);
                self.turns.set(&self.lists[pass.search], &self.lanes[..self.slots.len()]);
                budget.spend(strides * (pass.before.cost + 30));
            }
            for turn in self.turn.unwrap_or(0)..self.turns.most[0] {
                while self.turns.most[strides - 1] <= turn {
                    strides -= 1;
                }
                self.meet::<D>(kernel, pass, sorted, (turn, strides), setting);
                self.registers.run::<D>(&pass.body, strides, setting);
                budget.spend((strides + 1) * (pass.body.cost + 25 + 15 * pass.quads.len()));
                if budget.is_spent() {
                    self.turn = Some(turn + 1);
                    return false;
                }
            }
            (self.pass, self.turn) = (self.pass + 1, None);
        }
        self.registers.run::<D>(&kernel.last, self.strides(), setting);
        budget.spend((self.strides() + 1) * kernel.last.cost);
        true
    }

    /// Loads each animal's neighbour of this turn.
    #[inline(never)]
    fn meet<const D: usize>(
        &mut self,
        kernel: &Kernel,
        pass: &Pass,
        sorted: &Sorted,
        (turn, strides): (u32, usize),
        setting: &Setting,
    ) {
        let (lists, fours) = (&self.lists[pass.search], strides.min(STRIDES) * FOURS);
        let slots = &lists.slots[turn as usize..];
        let starts = &self.turns.starts;
        let (own, others, squared) = self.registers.meeting(kernel.inputs);
        let (size, turn) = (Lanes::<D>::splat(setting.world.size), i32x4::splat(turn as i32));
        let (rows, wraps, nobody) =
            (&sorted.quads[0][..], lists.wraps, std::hint::black_box(f32x4::INFINITY));
        let mut met = [[0; LANES]; BATCH / LANES];
        for four in 0..fours {
            (0..LANES).for_each(|lane| met[four][lane] = slots[starts[four][lane] as usize]);
            let fields = gather(rows, |lane| met[four][lane]);
            let offset = Lanes::<D>::from_fn(|axis| fields[axis] - own[axis][four]);
            let offset = if wraps { offset.shortest(size) } else { offset };
            (0..QUAD).for_each(|field| {
                others[field][four] = if field < D { offset.0[field] } else { fields[field] }
            });
            let is_there: f32x4 = cast(turn.simd_lt(cast::<_, i32x4>(self.turns.counts[four])));
            squared[four] = is_there.select(offset.dot(offset), nobody);
        }
        for &quad in &pass.quads {
            let (rows, others) =
                (&sorted.quads[quad][..], self.registers.fours::<QUAD>(kernel.inputs.other(QUAD * quad)));
            for four in 0..fours {
                let fields = gather(rows, |lane| met[four][lane]);
                (0..QUAD).for_each(|field| others[field][four] = fields[field]);
            }
        }
    }
}

impl Turns {
    #[inline(never)]
    fn set(&mut self, lists: &Lists, lanes: &[u8]) {
        let (starts, counts) = (self.starts.as_flattened_mut(), self.counts.as_flattened_mut());
        starts[lanes.len()..].fill(0);
        counts[lanes.len()..].fill(0);
        for (&[start, end], &lane) in lists.starts.array_windows().zip(lanes) {
            (starts[usize::from(lane) % BATCH], counts[usize::from(lane) % BATCH]) = (start, end - start);
        }
        let mut most = 0;
        for (stride, counts) in counts.as_chunks::<STRIDE>().0.iter().enumerate().rev() {
            most = counts.iter().copied().fold(most, u32::max);
            self.most[stride] = most;
        }
    }
}
