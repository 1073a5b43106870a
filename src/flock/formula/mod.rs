//! A rule that the user writes: a short formula over what a boid senses. See docs/formulas.md.
//!
//! Text is read into a list of operations on a stack, whose types and height are checked once. So
//! evaluating it cannot fail, and allocates nothing.

mod evaluate;
mod parse;
mod senses;
mod tokens;
mod words;

pub(super) use senses::Senses;

use crate::notice::Notice;
use words::{Function, Sense};

const MOST_CHARACTERS: usize = 500;
/// The limit both of nesting and of the stack's height.
const MOST_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    Number(f32),
    Sense(Sense),
    /// Replaces its arguments with its result.
    Call(Function),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    operations: Vec<Operation>,
}

impl Formula {
    /// Blank text gives the empty formula, which does nothing.
    pub(crate) fn read(text: &str) -> Result<Self, Notice> {
        parse::parse(text).map(|operations| Self { operations })
    }

    /// The text as a run keeps it, on one line, if it is a formula.
    pub(crate) fn checked(text: &str) -> Result<String, Notice> {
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

    fn uses(&self, senses: &[Sense]) -> bool {
        self.operations.iter().any(|own| matches!(own, Operation::Sense(sense) if senses.contains(sense)))
    }
}
