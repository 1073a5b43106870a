//! A rule that the user writes: a short formula over what a boid senses. See docs/formulas.md.
//!
//! Text is read into a list of operations on a stack, whose types and height are checked once. So
//! evaluating it cannot fail, and allocates nothing.

mod evaluate;
mod parse;
mod tokens;
mod words;

pub(super) use evaluate::number;
pub(super) use words::Sense;

use crate::notice::Warning;
use crate::space::Lanes;
use words::Operation;

#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    operations: Vec<Operation>,
}

impl Formula {
    /// Blank text gives the empty formula, which does nothing.
    pub(crate) fn read(text: &str) -> Result<Self, Warning> {
        parse::parse(text).map(|operations| Self { operations })
    }

    /// The text as a run keeps it, on one line, if it is a formula.
    pub(crate) fn checked(text: &str) -> Result<String, Warning> {
        Self::read(text)?;
        Ok(text.split(tokens::is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.operations.is_empty()
    }

    #[cfg(test)]
    pub(super) fn words() -> impl Iterator<Item = &'static str> {
        words::known()
    }

    /// The steering, which is always finite. The formula must not be empty.
    pub(super) fn evaluate<const D: usize>(&self, sense: impl Fn(Sense) -> Lanes<D>) -> Lanes<D> {
        evaluate::evaluate(&self.operations, sense)
    }

    /// What evaluating costs, in the step's unit of work: one boid tested.
    pub(super) fn work(&self) -> usize {
        20 + 8 * self.operations.len()
    }

    pub(super) fn uses(&self, senses: &[Sense]) -> bool {
        self.operations.iter().any(|own| matches!(own, Operation::Sense(sense) if senses.contains(sense)))
    }
}
