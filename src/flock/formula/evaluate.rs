//! Works a formula out for four boids at once.
//!
//! A number is held as a vector with that number on every axis, so one multiplication serves both.

use super::words::{Function, MOST_DEPTH, Operation, Sense};
use crate::space::{Lanes, at_least, at_most};
use wide::f32x4;

/// No value on the way is farther than this from zero, so a squared length cannot overflow.
const LARGEST: f32 = 1e9;
/// The longest result. The three rules together come to about 1.
const STRONGEST: f32 = 10.0;

#[inline(never)]
pub(super) fn evaluate<const D: usize>(
    operations: &[Operation],
    senses: impl Fn(Sense) -> Lanes<D>,
) -> Lanes<D> {
    let (mut stack, mut height) = ([Lanes::<D>::ZERO; MOST_DEPTH], 0);
    for &operation in operations {
        let value = match operation {
            Operation::Number(value) => number(value.into()),
            Operation::Sense(sense) => senses(sense),
            Operation::Call(function) => {
                height -= function.arguments();
                call(function, &stack[height..])
            }
        };
        stack[height] = Lanes::from_fn(|axis| bounded(value.0[axis]));
        height += 1;
    }
    limit(stack[0], STRONGEST.into())
}

pub(in crate::flock) fn number<const D: usize>(value: f32x4) -> Lanes<D> {
    Lanes([value; D])
}

/// What has no answer, such as the root of a negative number, is zero.
fn bounded(value: f32x4) -> f32x4 {
    at_most(at_least(value & value.simd_eq(value), (-LARGEST).into()), LARGEST.into())
}

fn limit<const D: usize>(vector: Lanes<D>, longest: f32x4) -> Lanes<D> {
    let (length, longest) = (vector.length(), at_least(longest, f32x4::ZERO));
    Lanes::select(longest.simd_lt(length), vector * (longest / length), vector)
}

fn call<const D: usize>(function: Function, arguments: &[Lanes<D>]) -> Lanes<D> {
    let (first, last) = (arguments[0], arguments[function.arguments() - 1]);
    let (a, b) = (first.0[0], last.0[0]);
    let each = |job: fn(f32, f32) -> f32| {
        number(f32x4::from_array(std::array::from_fn(|lane| job(a.as_array()[lane], b.as_array()[lane]))))
    };
    match function {
        Function::Add => first + last,
        Function::Subtract => first - last,
        Function::Multiply => Lanes::from_fn(|axis| first.0[axis] * last.0[axis]),
        Function::Divide => Lanes::from_fn(|axis| first.0[axis] / b).only(b.simd_ne(f32x4::ZERO)),
        Function::Power => each(libm::powf),
        Function::Less => number(a.simd_lt(b) & f32x4::ONE),
        Function::Greater => number(b.simd_lt(a) & f32x4::ONE),
        Function::Negate => Lanes::ZERO - first,
        Function::Unit => first.normalize_or(Lanes::ZERO),
        Function::Length => number(first.length()),
        // In space y is up, so the turn is about that axis.
        Function::Left if D == 3 => Lanes::from_fn(|axis| [first.0[D - 1], first.0[1], -a][axis]),
        Function::Left => Lanes::from_fn(|axis| [-first.0[1], a][axis]),
        Function::Dot => number(first.dot(last)),
        Function::Limit => limit(first, b),
        Function::Vector => Lanes::from_fn(|axis| arguments[axis].0[0]),
        Function::Min => number(at_most(a, b)),
        Function::Max => number(at_least(a, b)),
        Function::Abs => number(a.abs()),
        Function::Sqrt => number(a.sqrt()),
        Function::Sin => each(|angle, _| libm::sinf(angle)),
        Function::Cos => each(|angle, _| libm::cosf(angle)),
    }
}
