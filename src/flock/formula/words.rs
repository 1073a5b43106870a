//! The words that a formula may use, and their types.

/// The limit both of nesting and of the stack's height.
pub(super) const MOST_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Number(f32),
    Sense(Sense),
    /// Replaces its arguments with its result.
    Call(Function),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Type {
    Number,
    Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::flock) enum Sense {
    Velocity,
    Forward,
    Centre,
    Heading,
    Nearest,
    Target,
    Predator,
    Middle,
    Random,
    Neighbours,
    Speed,
    Time,
}

pub(super) const SENSES: [(&str, Sense, Type); 12] = [
    ("velocity", Sense::Velocity, Type::Vector),
    ("forward", Sense::Forward, Type::Vector),
    ("centre", Sense::Centre, Type::Vector),
    ("heading", Sense::Heading, Type::Vector),
    ("nearest", Sense::Nearest, Type::Vector),
    ("target", Sense::Target, Type::Vector),
    ("predator", Sense::Predator, Type::Vector),
    ("middle", Sense::Middle, Type::Vector),
    ("random", Sense::Random, Type::Vector),
    ("neighbours", Sense::Neighbours, Type::Number),
    ("speed", Sense::Speed, Type::Number),
    ("time", Sense::Time, Type::Number),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Less,
    Greater,
    Negate,
    Unit,
    Length,
    Left,
    Dot,
    Limit,
    Vector,
    Min,
    Max,
    Abs,
    Sqrt,
    Sin,
    Cos,
}

/// A function's name, what it takes and what it gives.
pub(super) type Signature = (&'static str, Function, &'static [Type], Type);

pub(super) const FUNCTIONS: [Signature; 12] = [
    ("unit", Function::Unit, &[Type::Vector], Type::Vector),
    ("length", Function::Length, &[Type::Vector], Type::Number),
    ("left", Function::Left, &[Type::Vector], Type::Vector),
    ("dot", Function::Dot, &[Type::Vector; 2], Type::Number),
    ("limit", Function::Limit, &[Type::Vector, Type::Number], Type::Vector),
    ("vector", Function::Vector, &[Type::Number; 3], Type::Vector),
    ("min", Function::Min, &[Type::Number; 2], Type::Number),
    ("max", Function::Max, &[Type::Number; 2], Type::Number),
    ("abs", Function::Abs, &[Type::Number], Type::Number),
    ("sqrt", Function::Sqrt, &[Type::Number], Type::Number),
    ("sin", Function::Sin, &[Type::Number], Type::Number),
    ("cos", Function::Cos, &[Type::Number], Type::Number),
];

impl Function {
    pub fn arguments(self) -> usize {
        use Function::*;
        match self {
            Negate | Unit | Length | Left | Abs | Sqrt | Sin | Cos => 1,
            Add | Subtract | Multiply | Divide | Power | Less | Greater | Dot | Limit | Min | Max => 2,
            Vector => 3,
        }
    }
}

/// A word as the tables spell it.
pub(super) fn spelling(word: &str) -> String {
    word.to_ascii_lowercase().replace("center", "centre").replace("neighbors", "neighbours")
}

pub(super) fn known() -> impl Iterator<Item = &'static str> {
    SENSES.iter().map(|own| own.0).chain(FUNCTIONS.iter().map(|own| own.0))
}

/// The known word that was probably meant.
pub(super) fn likeliest(word: &str) -> Option<&'static str> {
    let (edits, best) = known().map(|known| (edits(word, known), known)).min()?;
    (edits <= 2 && 2 * edits <= word.len()).then_some(best)
}

/// Levenshtein's distance.
fn edits(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for letter in from.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, other) in to.chars().enumerate() {
            let best = (diagonal + usize::from(letter != other)).min(row[index].min(row[index + 1]) + 1);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row[to.len()]
}
