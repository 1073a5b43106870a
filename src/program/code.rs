//! What the checker makes of a program, for one number of dimensions.

use super::graph::{Fields, Graph, Node};
use serde::Serialize;

pub(super) const BINS: usize = 20;
/// An animal faces the way it moves, so it never goes slower than this.
pub(super) const STILL: f32 = 1e-4;
/// The flags of [`Output::Fate`], above the index of the species.
pub(super) const DIES: u8 = 8;
pub(super) const HATCHES: u8 = 16;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Species {
    pub name: String,
    pub look: &'static str,
    pub colour: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slider {
    /// As a parameter: `my_` and the variable's name in lower case.
    pub name: String,
    pub start: f32,
    pub least: f32,
    pub most: f32,
    /// Zero if any value will do.
    pub step: f32,
    /// Whether it decides how many animals there are at the start.
    pub restarts: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Measure {
    /// As a metric: `my_` and its name in lower case.
    pub name: String,
    /// The range of its histogram, if it has one.
    pub range: Option<[f32; 2]>,
}

/// One number of an animal's memory.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Memory {
    pub name: String,
    /// For a component of a vector.
    pub axis: Option<usize>,
    pub initial: f32,
}

/// The neighbours that one species asks for. Its nodes are the same for every animal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Search {
    pub asker: usize,
    pub among: usize,
    pub radius: Node,
    /// For the nearest few.
    pub most: Option<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Output {
    /// One of the [`Fields`] for the next step, but for the position, which has not moved yet.
    Field(usize),
    /// Whether the animal chose its position.
    Placed,
    Fate,
    Finish,
    /// Of the measure with this index: the sum of the values, their number, and one more than the last one's bin.
    Sum(usize),
    Calls(usize),
    Bin(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Shown {
    Nothing,
    Scalar(Node),
    Vector([Node; 3]),
    /// A force, with its label.
    Steer([Node; 3], String),
    /// The neighbour of the present turn.
    Neighbour,
}

/// What a trace can tell of one visit to a line. It costs nothing in a step.
#[derive(Clone, Debug)]
pub(super) struct Note {
    /// The byte where the statement starts.
    pub at: usize,
    pub reached: Node,
    /// The index of the neighbour loop that it is in.
    pub inside: Option<usize>,
    pub shown: Shown,
}

/// One species' function.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub count: Node,
    pub most: Option<Node>,
    pub speed: Node,
    pub view: Node,
    pub outputs: Vec<(Output, Node)>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub(super) struct Code {
    pub graph: Graph,
    pub fields: Fields,
    pub memory: Vec<Memory>,
    pub searches: Vec<Search>,
    pub rules: Vec<Rules>,
}

/// What a program shows to the rest of Flurry.
#[derive(Clone, Debug, Default)]
pub(super) struct Declared {
    pub species: Vec<Species>,
    pub sliders: Vec<Slider>,
    pub measures: Vec<Measure>,
}

impl Code {
    pub fn field_count(&self) -> usize {
        self.fields.memory() + self.memory.len()
    }
}
