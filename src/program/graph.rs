//! A program as a dataflow graph, in static single assignment form with branches turned into selects.
//!
//! Making a node folds constants and finds an equal node if there is one. Operands come before their users.

use super::operation::{Draw, Operation, Type};
use std::collections::BTreeMap;
use std::ops::Range;
use wide::f32x4;

pub(super) type Node = usize;

/// What a value can differ with. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    Constant,
    Setting,
    Step,
    Animal,
    /// An animal and one neighbour from this search.
    Pair(usize),
}

/// What is the same for every animal in a step. A `usize` is an axis, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Uniform {
    /// By its index.
    Slider(usize),
    TimeStep,
    Count,
    Speed,
    Sight,
    Agility,
    SlowestShare,
    Size(usize),
    Wraps,
    Time,
    /// Of the species with this index.
    Population(usize),
    Target(usize),
    HasTarget,
    Pointer(usize),
    HasPointer,
    Pressed,
    /// False in a step where animals are young again only because the program has changed.
    MayPlace,
}

/// What an animal learns from the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sense {
    Obstacle,
    Avoidance,
    InZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Constant(u32),
    Uniform(Uniform),
    /// One of the animal's [`Fields`].
    Own(usize),
    /// With an axis.
    Sense(Sense, usize),
    /// One of a neighbour's [`Fields`], with the offset to it in place of its position.
    Other {
        search: usize,
        field: usize,
    },
    /// The squared distance to a neighbour; infinite when the animal has no more.
    Squared {
        search: usize,
    },
    /// Operands that it does not take repeat the last that it does.
    Compute(Operation, [Node; 3]),
    Random {
        draw: Draw,
        channel: u64,
        ids: [Node; 2],
    },
    /// A [`Carried`] variable at the start of a turn, and after the loop.
    During(usize),
    After(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Definition {
    pub source: Source,
    pub kind: Type,
    pub scope: Scope,
    /// How many neighbour loops must run, one after another, before it is known.
    pub level: usize,
}

/// A variable that a neighbour loop changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Carried {
    pub search: usize,
    pub first: Node,
    pub during: Node,
    /// Equal to `during` wherever there is no neighbour.
    pub next: Node,
    /// The level at which its loop can run.
    pub level: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub search: usize,
    pub carried: Range<usize>,
    /// The nodes that it needs lie before this one, and its results from here on.
    pub end: Node,
}

/// The order of an animal's numbers: position, velocity, id, steps lived, memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fields {
    pub dimensions: usize,
}

impl Fields {
    pub const POSITION: usize = 0;

    pub const fn velocity(self) -> usize {
        self.dimensions
    }

    pub const fn id(self) -> usize {
        2 * self.dimensions
    }

    pub const fn age(self) -> usize {
        self.id() + 1
    }

    pub const fn memory(self) -> usize {
        self.id() + 2
    }
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub nodes: Vec<Definition>,
    pub carried: Vec<Carried>,
    pub loops: Vec<Loop>,
    known: BTreeMap<(Source, Type), Node>,
}

pub(super) const ZERO: Node = 0;
pub(super) const ONE: Node = 1;
pub(super) const FALSE: Node = 2;
pub(super) const TRUE: Node = 3;

impl Source {
    pub fn operands(&self) -> &[Node] {
        match self {
            Self::Compute(_, operands) => operands,
            Self::Random { ids, .. } => ids,
            _ => &[],
        }
    }
}

impl Graph {
    pub fn new() -> Self {
        let mut graph =
            Self { nodes: Vec::new(), carried: Vec::new(), loops: Vec::new(), known: BTreeMap::new() };
        graph.number(0.0);
        graph.number(1.0);
        graph.input(Source::Constant(0), Type::Truth);
        graph.input(Source::Constant(u32::MAX), Type::Truth);
        graph
    }

    fn add(&mut self, definition: Definition) -> Node {
        *self.known.entry((definition.source, definition.kind)).or_insert_with(|| {
            self.nodes.push(definition);
            self.nodes.len() - 1
        })
    }

    /// A node that is not computed from others.
    pub fn input(&mut self, source: Source, kind: Type) -> Node {
        let scope = match source {
            Source::Constant(_) => Scope::Constant,
            Source::Uniform(uniform) if uniform < Uniform::Time => Scope::Setting,
            Source::Uniform(_) => Scope::Step,
            Source::Other { search, .. } | Source::Squared { search } => Scope::Pair(search),
            _ => Scope::Animal,
        };
        self.add(Definition { source, kind, scope, level: 0 })
    }

    pub fn number(&mut self, number: f32) -> Node {
        self.input(Source::Constant((number + 0.0).to_bits()), Type::Number)
    }

    pub fn uniform(&mut self, uniform: Uniform) -> Node {
        use Uniform::*;
        let is_truth = matches!(uniform, Wraps | HasTarget | HasPointer | Pressed | MayPlace);
        self.input(Source::Uniform(uniform), if is_truth { Type::Truth } else { Type::Number })
    }

    pub fn constant(&self, node: Node) -> Option<f32> {
        match self.nodes[node].source {
            Source::Constant(bits) => Some(f32::from_bits(bits)),
            _ => None,
        }
    }

    fn derived(&mut self, source: Source, kind: Type) -> Node {
        let operands = source.operands().iter().map(|&operand| self.nodes[operand]);
        let (scope, level) = operands.fold((Scope::Constant, 0), |(scope, level), operand| {
            (scope.max(operand.scope), level.max(operand.level))
        });
        self.add(Definition { source, kind, scope, level })
    }

    pub fn random(&mut self, draw: Draw, channel: u64, ids: [Node; 2]) -> Node {
        self.derived(Source::Random { draw, channel, ids }, Type::Number)
    }

    fn compute(&mut self, operation: Operation, operands: [Node; 3]) -> Node {
        let kind = operation.result(self.nodes[operands[2]].kind);
        if let [Some(a), Some(b), Some(c)] = operands.map(|operand| self.constant(operand).map(f32x4::splat))
        {
            let result = operation.evaluate(a, b, c).to_array()[0];
            // One pattern stands for every NaN, since targets make different ones.
            return match kind {
                Type::Number => self.number(if result.is_nan() { f32::NAN } else { result }),
                _ => self.input(Source::Constant(result.to_bits()), kind),
            };
        }
        self.derived(Source::Compute(operation, operands), kind)
    }

    pub fn unary(&mut self, operation: Operation, a: Node) -> Node {
        match (operation, self.nodes[a].source) {
            (Operation::Not, Source::Compute(Operation::Not, [inner, ..])) => inner,
            _ => self.compute(operation, [a; 3]),
        }
    }

    pub fn binary(&mut self, operation: Operation, a: Node, b: Node) -> Node {
        use Operation::*;
        match (operation, a, b) {
            (Add, ZERO, kept) | (Multiply, ONE, kept) | (And, TRUE, kept) | (Or, FALSE, kept) => kept,
            (Add | Subtract, kept, ZERO) | (Multiply | Divide, kept, ONE) => kept,
            (And, kept, TRUE) | (Or, kept, FALSE) => kept,
            (And, FALSE, _) | (And, _, FALSE) => FALSE,
            (Or, TRUE, _) | (Or, _, TRUE) => TRUE,
            (And | Or | Min | Max, ..) if a == b => a,
            _ => self.compute(operation, [a, b, b]),
        }
    }

    /// `yes` and `no` have one type. Nested choices and conditional sums become one operation.
    pub fn select(&mut self, condition: Node, yes: Node, no: Node) -> Node {
        use Operation::*;
        match (condition, yes, no) {
            (TRUE, ..) => return yes,
            (FALSE, ..) => return no,
            _ if yes == no => return yes,
            (_, _, FALSE) => return self.binary(And, condition, yes),
            (_, TRUE, _) => return self.binary(Or, condition, no),
            _ => {}
        }
        match (self.nodes[yes].source, self.nodes[no].source) {
            (Source::Compute(Add, [a, b, _]), _) if a == no => self.compute(AddIf, [condition, a, b]),
            (Source::Compute(Subtract, [a, b, _]), _) if a == no => {
                self.compute(SubtractIf, [condition, a, b])
            }
            (Source::Compute(operation @ (AddIf | SubtractIf), [inner, a, b]), _) if a == no => {
                let both = self.binary(And, condition, inner);
                self.compute(operation, [both, a, b])
            }
            (Source::Compute(Select, [inner, a, b]), _) if b == no => {
                let both = self.binary(And, condition, inner);
                self.compute(Select, [both, a, b])
            }
            (_, Source::Compute(Add | Subtract, [a, ..])) if a == yes => {
                let otherwise = self.unary(Not, condition);
                self.select(otherwise, no, yes)
            }
            _ => self.compute(Select, [condition, yes, no]),
        }
    }

    /// A truth as 1 or 0, or a number as whether it is not zero.
    pub fn convert(&mut self, node: Node, kind: Type) -> Node {
        match (self.nodes[node].kind, kind, self.nodes[node].source) {
            (Type::Truth, Type::Number, _) => self.unary(Operation::TruthToNumber, node),
            (Type::Number, Type::Truth, Source::Compute(Operation::TruthToNumber, [truth, ..])) => truth,
            (Type::Number, Type::Truth, _) => {
                let is_zero = self.binary(Operation::Equal, node, ZERO);
                self.unary(Operation::Not, is_zero)
            }
            _ => node,
        }
    }

    /// Opens a variable of a neighbour loop, and gives its value at the start of a turn.
    pub fn carry(&mut self, search: usize, first: Node) -> Node {
        let source = Source::During(self.carried.len());
        let during = self.add(Definition { source, scope: Scope::Pair(search), ..self.nodes[first] });
        self.carried.push(Carried { search, first, during, next: during, level: 0 });
        during
    }

    /// Closes the loop whose variables were opened last, and gives their values after it.
    pub fn close_loop(&mut self, search: usize, nexts: &[Node]) -> Vec<Node> {
        let carried = self.carried.len() - nexts.len()..self.carried.len();
        let mut level = 0;
        for (variable, &next) in self.carried[carried.clone()].iter_mut().zip(nexts) {
            variable.next = next;
            level = level.max(self.nodes[variable.first].level).max(self.nodes[next].level);
        }
        self.carried[carried.clone()].iter_mut().for_each(|variable| variable.level = level);
        self.loops.push(Loop { search, carried: carried.clone(), end: self.nodes.len() });
        let after = |index: usize| {
            let kind = self.nodes[self.carried[index].first].kind;
            self.add(Definition {
                source: Source::After(index),
                kind,
                scope: Scope::Animal,
                level: level + 1,
            })
        };
        carried.map(after).collect()
    }

    /// For each node, whether one of `roots` depends on it.
    pub fn needed_by(&self, roots: impl IntoIterator<Item = Node>) -> Vec<bool> {
        let (mut needed, mut waiting) = (vec![false; self.nodes.len()], Vec::from_iter(roots));
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut needed[node], true) {
                let source = &self.nodes[node].source;
                waiting.extend(source.operands());
                if let Source::During(index) | Source::After(index) = *source {
                    let Carried { first, during, next, .. } = self.carried[index];
                    waiting.extend([first, during, next]);
                }
            }
        }
        needed
    }
}
