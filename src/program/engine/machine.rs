//! The register machine: each instruction runs over a whole batch, in SIMD lanes.

use super::search::BATCH;
use super::setting::Setting;
use crate::program::kernel::{Block, Inputs, Instruction, QUAD, Register};
use crate::program::operation::Operation;
use crate::space::{LANES, Noise};
use std::cell::Cell;
use wide::f32x4;

/// The lanes that an instruction does in one round of its loop.
pub(super) const STRIDE: usize = 16;
pub(super) const STRIDES: usize = BATCH / STRIDE;
pub(super) const FOURS: usize = STRIDE / LANES;

type Stride = [f32x4; FOURS];
type Fours = [f32x4; BATCH / LANES];
/// Cells let an instruction write to a register that it also reads.
type Shared = [Cell<Stride>; STRIDES];

#[derive(Clone, Debug, Default)]
pub(super) struct Registers(Vec<Stride>);

impl Registers {
    pub fn make_room(&mut self, count: usize) {
        self.0.resize(self.0.len().max(count * STRIDES), [f32x4::ZERO; FOURS]);
    }

    /// Consecutive registers, four lanes at a time.
    #[inline(always)]
    pub fn fours<const N: usize>(&mut self, first: Register) -> &mut [Fours; N] {
        let all = self.0[first * STRIDES..].as_flattened_mut();
        all.as_chunks_mut().0.first_chunk_mut().expect("the kernel has counted its registers")
    }

    #[inline(always)]
    pub fn lanes(&mut self, register: Register) -> &mut [f32; BATCH] {
        bytemuck::cast_mut(&mut self.fours::<1>(register)[0])
    }

    /// The first quad of the animals and of their neighbours, and the squared distances between them.
    #[inline(always)]
    pub fn meeting(&mut self, inputs: Inputs) -> (&[Fours; QUAD], &mut [Fours; QUAD], &mut Fours) {
        let (own, rest) = self.0.as_flattened_mut().as_chunks_mut().0.split_at_mut(inputs.other(0));
        let (others, rest) = rest.split_at_mut(inputs.squared() - inputs.other(0));
        let quads = own.first_chunk().zip(others.first_chunk_mut()).expect("there is at least one quad");
        (quads.0, quads.1, &mut rest[0])
    }

    #[inline(always)]
    fn shared(&mut self) -> &[Shared] {
        Cell::from_mut(&mut self.0[..]).as_slice_of_cells().as_chunks().0
    }

    /// Runs the first `strides` strides of lanes through a block.
    #[inline(never)]
    pub fn run<const D: usize>(&mut self, block: &Block, strides: usize, setting: &Setting) {
        let (registers, strides) = (self.shared(), strides.min(STRIDES));
        for instruction in &block.instructions {
            match *instruction {
                Instruction::Compute { operation, to, from: [a, b, c] } => {
                    compute(
                        operation,
                        &registers[to],
                        [&registers[a], &registers[b], &registers[c]],
                        strides,
                    );
                }
                Instruction::Random { draw, channel, to, ids: [own, other] } => {
                    let noise = Noise::new(setting.seed, setting.step, channel);
                    let cells = registers[to].iter().zip(&registers[own]).zip(&registers[other]);
                    for ((to, own), other) in cells.take(strides) {
                        let mut ids = own.get();
                        ids.iter_mut()
                            .zip(other.get())
                            .for_each(|(ids, others)| *ids = draw.apply::<D>(&noise, *ids, others));
                        to.set(ids);
                    }
                }
            }
        }
    }
}

/// The quick operations each have a loop of their own, with no choice inside it.
#[inline(always)]
fn compute(operation: Operation, to: &Shared, from: [&Shared; 3], strides: usize) {
    macro_rules! own_loops {
        ($($quick:ident)+) => {
            match operation {
                $(Operation::$quick => each_stride(Operation::$quick, to, from, strides),)+
                _ => slowly(operation, to, from, strides),
            }
        };
    }
    own_loops!(Copy Add Subtract Multiply Divide Negate Abs Min Max Sqrt Less AtMost Equal And Or Not Select AddIf SubtractIf TruthToNumber Finite);
}

#[inline(always)]
fn each_stride(operation: Operation, to: &Shared, [a, b, c]: [&Shared; 3], strides: usize) {
    for stride in 0..strides {
        let (a, b, c) = (a[stride].get(), b[stride].get(), c[stride].get());
        to[stride].set([
            operation.apply(a[0], b[0], c[0]),
            operation.apply(a[1], b[1], c[1]),
            operation.apply(a[2], b[2], c[2]),
            operation.apply(a[3], b[3], c[3]),
        ]);
    }
}

#[inline(never)]
fn slowly(operation: Operation, to: &Shared, [a, b, c]: [&Shared; 3], strides: usize) {
    for stride in 0..strides {
        let (mut a, b, c) = (a[stride].get(), b[stride].get(), c[stride].get());
        (0..FOURS).for_each(|four| a[four] = operation.evaluate(a[four], b[four], c[four]));
        to[stride].set(a);
    }
}
