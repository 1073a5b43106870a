//! The operations that a program comes down to, and their exact results in four lanes.

use crate::space::{Noise, at_least, at_most};
use bytemuck::cast;
use wide::{f32x4, u32x4};

/// Whole exponents up to this are worked out by multiplying.
pub(super) const MOST_MULTIPLIED: f32 = 16.0;
/// Beyond this, `exp` would overflow.
const LARGEST_EXPONENT: f32 = 88.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Type {
    Number,
    /// All bits set, or none.
    Truth,
    /// An unsigned integer.
    Id,
}

/// Each takes up to three operands, `a`, `b` and `c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Operation {
    Copy,
    Add,
    Subtract,
    Multiply,
    /// Zero where `b` is.
    Divide,
    Negate,
    Abs,
    Min,
    Max,
    Floor,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Atan2,
    Power,
    Less,
    AtMost,
    Equal,
    And,
    Or,
    Not,
    /// `b if a else c`.
    Select,
    /// `b + c if a else b`.
    AddIf,
    /// `b - c if a else b`.
    SubtractIf,
    TruthToNumber,
    IdToNumber,
    /// `a` within ±`b`, with zero for NaN and no negative zero: all that may reach the state.
    Finite,
}

/// A random number for each pair of an animal's id and its neighbour's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Draw {
    Uniform,
    Gauss,
    /// One component of a unit vector.
    Direction(usize),
}

fn each_lane(a: f32x4, b: f32x4, function: impl Fn(f32, f32) -> f32) -> f32x4 {
    let (a, b) = (a.to_array(), b.to_array());
    f32x4::from(std::array::from_fn::<_, 4, _>(|lane| {
        let result = function(a[lane], b[lane]);
        if result.is_finite() { result } else { 0.0 }
    }))
}

/// Exponentiation by squaring.
pub(super) fn multiplied<T: Copy>(base: T, exponent: u32, one: T, mut times: impl FnMut(T, T) -> T) -> T {
    (0..u32::BITS - exponent.leading_zeros()).rev().fold(one, |power, bit| {
        let squared = times(power, power);
        if exponent >> bit & 1 == 1 { times(squared, base) } else { squared }
    })
}

pub(super) fn is_multiplied(exponent: f32) -> bool {
    (0.0..=MOST_MULTIPLIED).contains(&exponent) && exponent == exponent.floor()
}

#[inline(never)]
fn power(bases: f32x4, exponents: f32x4) -> f32x4 {
    let mut powers = each_lane(bases, exponents, libm::powf).to_array();
    for (lane, exponent) in exponents.to_array().into_iter().enumerate() {
        if is_multiplied(exponent) {
            powers[lane] = multiplied(bases.to_array()[lane], exponent as u32, 1.0, |a, b| a * b);
        }
    }
    powers.into()
}

impl Operation {
    /// The sign of a zero never shows in a result, so the compiler need not preserve it.
    #[inline(always)]
    pub fn apply(self, a: f32x4, b: f32x4, c: f32x4) -> f32x4 {
        match self {
            Self::Copy => a,
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => (a / b) & !b.simd_eq(f32x4::ZERO),
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Min => at_most(a, b),
            Self::Max => at_least(a, b),
            Self::Floor => a.floor(),
            Self::Sqrt => at_least(a, f32x4::ZERO).sqrt(),
            Self::Exp => each_lane(at_most(a, LARGEST_EXPONENT.into()), a, |x, _| libm::expf(x)),
            Self::Log => each_lane(a, a, |x, _| libm::logf(x)),
            Self::Sin => each_lane(a, a, |x, _| libm::sinf(x)),
            Self::Cos => each_lane(a, a, |x, _| libm::cosf(x)),
            Self::Tan => each_lane(a, a, |x, _| libm::tanf(x)),
            Self::Atan2 => each_lane(a + 0.0, b + 0.0, libm::atan2f),
            Self::Power => power(a, b),
            Self::Less => a.simd_lt(b),
            Self::AtMost => a.simd_le(b),
            Self::Equal => a.simd_eq(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Not => !a,
            Self::Select => a.select(b, c),
            Self::AddIf => b + (a & c),
            Self::SubtractIf => b - (a & c),
            Self::TruthToNumber => a & f32x4::ONE,
            Self::IdToNumber => f32x4::from_i32x4(cast(a)),
            Self::Finite => (at_most(at_least(a, -b), b) & a.simd_eq(a)) + 0.0,
        }
    }

    /// [`Self::apply`] as a call, where speed matters less than the size of the code.
    #[inline(never)]
    pub fn evaluate(self, a: f32x4, b: f32x4, c: f32x4) -> f32x4 {
        self.apply(a, b, c)
    }

    /// For a [`Self::Select`] and a [`Self::Copy`], the type is that of the last operand.
    pub fn result(self, last: Type) -> Type {
        match self {
            Self::Less | Self::AtMost | Self::Equal | Self::And | Self::Or | Self::Not => Type::Truth,
            Self::Select | Self::Copy => last,
            _ => Type::Number,
        }
    }

    /// Roughly the nanoseconds for sixteen lanes.
    pub fn cost(self) -> usize {
        match self {
            Self::Exp | Self::Log | Self::Sin | Self::Cos | Self::Tan | Self::Atan2 => 200,
            Self::Power => 800,
            Self::Divide | Self::Sqrt | Self::Floor => 8,
            _ => 3,
        }
    }
}

impl Draw {
    #[inline(always)]
    pub fn apply<const D: usize>(self, noise: &Noise, ids: f32x4, others: f32x4) -> f32x4 {
        let keys = cast::<_, u32x4>(ids) + cast::<_, u32x4>(others) * u32x4::splat(0x9e37_79b1);
        match self {
            // The largest draws round up to 1, which must not come.
            Self::Uniform => at_most(noise.signed(keys).abs(), (1.0 - f32::EPSILON / 2.0).into()),
            Self::Gauss => noise.bell(keys),
            Self::Direction(axis) => noise.direction::<D>(keys).0[axis],
        }
    }
}
