//! What an expression can be while it is checked, and how two paths' variables are merged.

use crate::program::graph::{FALSE, Graph, Node, ZERO};
use crate::program::operation::Type;
use crate::program::words::{COLOURS, FIRST_COLOUR};
use std::collections::BTreeMap;

/// In the plane the third component is always zero.
pub(super) type Vector = [Node; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value<'a> {
    /// A number or a truth.
    Scalar(Node),
    Vector(Vector),
    /// Zero of whichever type is wanted: an empty sum, or memory whose type is not known yet.
    Zero,
    Text(&'a str),
    Me,
    /// The neighbour of the present turn, from this search.
    Other(usize),
    Species(usize),
    /// Those of a search that lie within a squared distance.
    Neighbours {
        search: usize,
        squared: Node,
    },
    Range {
        start: f32,
        step: f32,
        count: usize,
    },
    /// What a function without a result gives.
    Nothing,
    /// A variable that cannot be read here.
    Unset(Reason),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    OnlySometimes,
    MixedTypes,
    AnimalOutOfLoop,
}

/// The variables: the user's, and those that gather a function's effects. A `usize` is a depth of nesting
/// in the first four, and then an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key<'a> {
    Local(usize, &'a str),
    Result(usize),
    /// What an expression has made so far, and of how many values.
    Partial(usize),
    Tally(usize),
    /// Whether a `break` or a `return` has left the neighbour loop, and whether it was a `return`.
    Stopped,
    Returned,
    Force,
    Position,
    Placed,
    Velocity,
    /// Whether the velocity was set outright.
    Driven,
    Memory(usize),
    /// One more than the index of the species to become.
    Becomes,
    Dies,
    Hatches,
    Finishes,
    Sum(usize),
    Calls(usize),
    Bin(usize),
}

pub(super) type Variables<'a> = BTreeMap<Key<'a>, Value<'a>>;

pub(super) fn read<'a>(variables: &Variables<'a>, key: Key<'a>) -> Value<'a> {
    variables.get(&key).copied().unwrap_or(match key {
        Key::Local(..) | Key::Result(_) => Value::Unset(Reason::OnlySometimes),
        _ => Value::Zero,
    })
}

pub(super) fn colour_index(name: &str) -> Option<usize> {
    COLOURS.iter().position(|colour| colour.eq_ignore_ascii_case(&name.replace("gray", "grey")))
}

impl Value<'_> {
    pub fn vector(self) -> Option<Vector> {
        match self {
            Self::Vector(vector) => Some(vector),
            Self::Zero => Some([ZERO; 3]),
            _ => None,
        }
    }

    pub fn scalar(self, kind: Type, graph: &mut Graph) -> Option<Node> {
        match self {
            Self::Scalar(node) => Some(graph.convert(node, kind)),
            Self::Zero => Some(if kind == Type::Truth { FALSE } else { ZERO }),
            Self::Text(name) if kind == Type::Number => {
                colour_index(name).map(|index| graph.number(FIRST_COLOUR + index as f32))
            }
            _ => None,
        }
    }

    /// `self` where `condition` holds, and otherwise `other`.
    pub fn merge(self, condition: Node, other: Self, graph: &mut Graph) -> Self {
        let is_truth = |value: Self| match value {
            Self::Scalar(node) => graph.nodes[node].kind == Type::Truth,
            _ => value == Self::Zero,
        };
        let kind = if is_truth(self) && is_truth(other) { Type::Truth } else { Type::Number };
        match (self, other) {
            _ if self == other => self,
            (Self::Other(_), _) | (_, Self::Other(_)) => Self::Unset(Reason::AnimalOutOfLoop),
            (unset @ Self::Unset(_), _) | (_, unset @ Self::Unset(_)) => unset,
            _ if let (Some(yes), Some(no)) = (self.vector(), other.vector()) => {
                Self::Vector([0, 1, 2].map(|axis| graph.select(condition, yes[axis], no[axis])))
            }
            _ if let (Some(yes), Some(no)) = (self.scalar(kind, graph), other.scalar(kind, graph)) => {
                Self::Scalar(graph.select(condition, yes, no))
            }
            _ => Self::Unset(Reason::MixedTypes),
        }
    }
}

/// Each variable as in `yes` where `condition` holds, and otherwise as in `no`.
pub(super) fn merge<'a>(
    condition: Node,
    yes: &Variables<'a>,
    no: &Variables<'a>,
    graph: &mut Graph,
) -> Variables<'a> {
    let mut merged = Variables::new();
    for &key in yes.keys().chain(no.keys().filter(|key| !yes.contains_key(key))) {
        merged.insert(key, read(yes, key).merge(condition, read(no, key), graph));
    }
    merged
}
