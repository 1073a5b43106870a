//! The checker's state, and its demands for a type.

use super::values::{Key, Value, Variables, Vector, read};
use crate::message::{Message, message};
use crate::program::code::{Declared, Note, Search, Shown};
use crate::program::fault::{Checked, Span};
use crate::program::graph::{Fields, Graph, Node, Scope, TRUE, ZERO};
use crate::program::limits::{MOST_NESTING, MOST_OPERATIONS, MOST_VISITS};
use crate::program::operation::Type;
use crate::program::syntax::too_deep;
use crate::program::syntax::tree::{Function, Module};
use std::collections::{BTreeMap, BTreeSet};

/// A value, with the text that it came from.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub value: Value<'a>,
    pub span: Span,
}

/// A name in an animal's memory, and whether it holds a vector, once that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Remembered<'a> {
    pub name: &'a str,
    pub is_vector: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump {
    Continue,
    Break,
    Return,
}

/// The variables of the animals that are on one path through the function.
#[derive(Clone)]
pub(super) struct Path<'a> {
    pub taken: Node,
    pub variables: Variables<'a>,
    /// False after a jump.
    pub goes_on: bool,
}

pub(super) struct Checker<'a> {
    pub text: &'a str,
    pub module: &'a Module<'a>,
    pub fields: Fields,
    pub graph: Graph,
    pub declared: Declared,
    pub globals: BTreeMap<&'a str, Value<'a>>,
    pub memory: Vec<Remembered<'a>>,
    pub searches: Vec<Search>,
    pub notes: Vec<Note>,
    /// The species whose function this is, and its sight. `None` at the top level.
    pub species: Option<(usize, Node)>,
    /// The functions that have been entered.
    pub stack: Vec<&'a Function<'a>>,
    pub path: Path<'a>,
    /// Paths that have jumped, and wait for the end of their loop or function.
    pub jumps: Vec<(Jump, Path<'a>)>,
    /// Loops round this line, within its function.
    pub loops: usize,
    /// The search of the neighbour loop round this line.
    pub search: Option<usize>,
    pub written: BTreeSet<Key<'a>>,
    /// A hash of the calls and turns of `range` that led here, which keys random numbers.
    pub place: u64,
    pub depth: usize,
    pub visits: usize,
}

impl<'a> Path<'a> {
    pub fn new() -> Self {
        Self { taken: TRUE, variables: Variables::new(), goes_on: true }
    }
}

impl<'a> Checker<'a> {
    pub fn get(&self, key: Key<'a>) -> Value<'a> {
        read(&self.path.variables, key)
    }

    pub fn set(&mut self, key: Key<'a>, value: Value<'a>) {
        self.written.insert(key);
        self.path.variables.insert(key, value);
    }

    /// One of the checker's own variables, whose type it knows.
    pub fn scalar_at(&mut self, key: Key<'a>, kind: Type) -> Node {
        self.get(key).scalar(kind, &mut self.graph).unwrap_or(ZERO)
    }

    pub fn vector_at(&self, key: Key<'a>) -> Vector {
        self.get(key).vector().unwrap_or([ZERO; 3])
    }

    pub fn local(&self, name: &'a str) -> Key<'a> {
        Key::Local(self.stack.len(), name)
    }

    pub fn quote(&self, span: Span) -> &'a str {
        span.of(self.text)
    }

    pub fn note(&mut self, span: Span, shown: Shown) {
        let inside = self.search.map(|_| self.graph.loops.len());
        self.notes.push(Note { at: span.start, reached: self.path.taken, inside, shown });
    }

    /// Checks one part of the program, if the limits allow.
    pub fn visit<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        (self.depth, self.visits) = (self.depth + 1, self.visits + 1);
        if self.depth > MOST_NESTING {
            return span.fail(too_deep());
        }
        if self.graph.nodes.len() > MOST_OPERATIONS || self.visits > MOST_VISITS {
            return span.fail(message!(
                "program-too-much-work",
                "With its range loops and helpers written out, this program is too long: the limit is {most} operations. Use a smaller range.",
                most = MOST_OPERATIONS
            ));
        }
        let result = check(self)?;
        self.depth -= 1;
        Ok(result)
    }

    fn describe(&self, value: Value) -> Message {
        match value {
            Value::Scalar(_) | Value::Zero => message!("program-a-number", "a number"),
            Value::Vector(_) => message!("program-a-vector", "a vector"),
            Value::Text(_) => message!("program-a-text", "text"),
            Value::Me | Value::Other(_) => message!("program-an-animal", "an animal"),
            Value::Species(_) => message!("program-a-species", "a species"),
            Value::Neighbours { .. } => message!("program-a-group", "a group of animals"),
            Value::Range { .. } => message!("program-a-range", "a range"),
            Value::Nothing | Value::Unset(_) => message!("program-no-value", "not a value"),
        }
    }

    pub fn mismatch<T>(&self, Found { value, span }: Found, wanted: Message) -> Checked<T> {
        let text = self.quote(span);
        let hint = match (value, &*wanted.code) {
            (Value::Vector(_), "program-a-number") => {
                message!("program-try-length", "Try length({text}), or one part of it such as .x.", text)
            }
            (Value::Scalar(_), "program-a-vector") => message!(
                "program-try-direction",
                "A vector also has a direction: try vector({text}, 0), or multiply by me.forward.",
                text
            ),
            (Value::Me, _) => {
                message!("program-try-own-field", "Say what of it you mean, such as {text}.velocity.", text)
            }
            (Value::Other(_), _) => message!(
                "program-try-field",
                "Say what of it you mean, such as {text}.offset or {text}.distance.",
                text
            ),
            (Value::Neighbours { .. }, _) => message!(
                "program-try-loop",
                "Go through them with “for other in {text}:”, or count them with len({text}).",
                text
            ),
            (Value::Text(_), "program-a-species") => {
                message!("program-try-unquoted", "Leave out the quotation marks.")
            }
            (Value::Text(_), _) => message!(
                "program-try-no-text",
                "Text is only for labels and for these colours: {colours}.",
                colours = crate::program::words::COLOURS.join(", ")
            ),
            (Value::Nothing, _) => message!(
                "program-try-return",
                "A function gives a value only if every way through it ends with “return” and a value of one type."
            ),
            (_, "program-a-species") => message!(
                "program-try-species",
                "Write the name of a function that has @species above it. For a distance, write within=3."
            ),
            (_, "program-a-text") => message!("program-try-quoted", "Put it between quotation marks."),
            (_, "program-a-group") => {
                message!("program-try-neighbours", "Try neighbours(), nearest(3) or range(3).")
            }
            _ => message!("program-try-another", "Put something else here."),
        };
        span.fail(message!(
            "program-wrong-type",
            "“{text}” is {found}, but {wanted} is needed here. {hint}",
            text,
            found = self.describe(value),
            wanted,
            hint
        ))
    }

    pub fn number(&mut self, found: Found) -> Checked<Node> {
        let node = found.value.scalar(Type::Number, &mut self.graph);
        node.map_or_else(|| self.mismatch(found, message!("program-a-number", "a number")), Ok)
    }

    pub fn vector(&self, found: Found) -> Checked<Vector> {
        found
            .value
            .vector()
            .map_or_else(|| self.mismatch(found, message!("program-a-vector", "a vector")), Ok)
    }

    pub fn label(&self, found: Found<'a>) -> Checked<&'a str> {
        match found.value {
            Value::Text(text) => Ok(text),
            _ => self.mismatch(found, message!("program-a-text", "text")),
        }
    }

    pub fn species_index(&self, found: Found) -> Checked<usize> {
        match found.value {
            Value::Species(index) => Ok(index),
            _ => self.mismatch(found, message!("program-a-species", "a species")),
        }
    }

    /// A number that is known before the run.
    pub fn fixed(&mut self, found: Found) -> Checked<f32> {
        let node = self.number(found)?;
        self.graph.constant(node).filter(|number| number.is_finite()).ok_or_else(|| {
            found.span.mistake(message!(
                "program-not-fixed",
                "“{text}” must be a fixed number here, such as 10, and not a slider or something that changes.",
                text = self.quote(found.span)
            ))
        })
    }

    /// A number that is the same for every animal.
    pub fn shared(&mut self, found: Found) -> Checked<Node> {
        let node = self.number(found)?;
        if self.graph.nodes[node].scope <= Scope::Step {
            return Ok(node);
        }
        found.span.fail(message!(
            "program-not-shared",
            "“{text}” must be the same for every animal here, such as a number or a slider. Search far enough for all, then test other.distance with an “if”.",
            text = self.quote(found.span)
        ))
    }

    /// The present species and its sight, for a word that only an animal can use.
    pub fn animal(&self, span: Span) -> Checked<(usize, Node)> {
        self.species.ok_or_else(|| {
            span.mistake(message!(
                "program-needs-animal",
                "“{text}” has a meaning only inside an animal's function. Move this line there.",
                text = self.quote(span)
            ))
        })
    }
}
