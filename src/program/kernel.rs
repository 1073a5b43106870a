//! The typed register form of one species' rules: dead code dropped, invariants hoisted, loops fused, and
//! registers allocated by a linear scan.

use super::code::{Code, Output, Rules};
use super::graph::{Carried, Graph, Node, Scope, Sense, Source};
use super::operation::{Draw, Operation};
use std::collections::BTreeSet;

pub(super) type Register = usize;

/// Fields are fetched four at a time.
pub(super) const QUAD: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Compute { operation: Operation, to: Register, from: [Register; 3] },
    Random { draw: Draw, channel: u64, to: Register, ids: [Register; 2] },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub instructions: Vec<Instruction>,
    /// Roughly the nanoseconds for sixteen lanes.
    pub cost: usize,
}

/// Every loop over one search that needs no result of another.
#[derive(Clone, Debug)]
pub(super) struct Pass {
    pub before: Block,
    /// An index into [`Kernel::searches`].
    pub search: usize,
    /// The neighbour's quads that the body reads, beyond the first.
    pub quads: Vec<usize>,
    pub body: Block,
}

/// Where the inputs lie. The animal's own fields are the first registers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inputs {
    pub quads: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Kernel {
    pub inputs: Inputs,
    /// Values that are the same for every animal, and are set once a step.
    pub uniforms: Vec<(Node, Register)>,
    pub senses: BTreeSet<Sense>,
    /// Indices into [`Code::searches`].
    pub searches: Vec<usize>,
    pub passes: Vec<Pass>,
    pub last: Block,
    pub outputs: Vec<(Output, Register)>,
    pub registers: usize,
}

impl Inputs {
    pub fn other(self, field: usize) -> Register {
        QUAD * self.quads + field
    }

    pub fn squared(self) -> Register {
        2 * QUAD * self.quads
    }

    pub fn sense(self, sense: Sense, axis: usize) -> Register {
        self.squared() + 1 + 3 * sense as usize + axis
    }

    fn count(self) -> usize {
        self.sense(Sense::InZone, 3)
    }
}

/// It goes from the end to the start: a value gets its register at its last use, and gives it up where it is made.
struct Allocator<'a> {
    graph: &'a Graph,
    kernel: Kernel,
    held: Vec<Option<Register>>,
    free: Vec<Register>,
}

impl Kernel {
    pub fn new(code: &Code, rules: &Rules) -> Self {
        let (graph, inputs) = (&code.graph, Inputs { quads: code.field_count().div_ceil(QUAD) });
        let kernel = Self {
            inputs,
            uniforms: Vec::new(),
            senses: BTreeSet::new(),
            searches: Vec::new(),
            passes: Vec::new(),
            last: Block::default(),
            outputs: Vec::new(),
            registers: inputs.count(),
        };
        let mut allocator =
            Allocator { graph, kernel, held: vec![None; graph.nodes.len()], free: Vec::new() };
        allocator.kernel.outputs =
            rules.outputs.iter().map(|&(output, node)| (output, allocator.read(node))).collect();

        let needed = graph.needed_by(rules.outputs.iter().map(|output| output.1));
        let needed = Vec::from_iter((0..graph.nodes.len()).filter(|&node| needed[node]));
        let pass_of = |variable: &Carried| (variable.level, variable.search);
        let variables = Vec::from_iter(
            graph.carried.iter().filter(|variable| needed.binary_search(&variable.during).is_ok()),
        );
        let mut straight = Vec::from_iter(needed.iter().copied().filter(|&node| {
            graph.nodes[node].scope == Scope::Animal && !graph.nodes[node].source.operands().is_empty()
        }));
        straight.sort_by_key(|&node| graph.nodes[node].level);

        let mut after = Vec::new();
        for pass in BTreeSet::from_iter(variables.iter().copied().map(pass_of)).into_iter().rev() {
            let later =
                straight.split_off(straight.partition_point(|&node| graph.nodes[node].level <= pass.0));
            after.extend(later.into_iter().rev().map(|node| allocator.compute(node)));
            allocator.end_block(after);
            after = allocator.pass(&Vec::from_iter(
                variables.iter().copied().filter(|variable| pass_of(variable) == pass).copied(),
            ));
        }
        after.extend(straight.into_iter().rev().map(|node| allocator.compute(node)));
        allocator.end_block(after);
        allocator.kernel.passes.reverse();
        allocator.kernel
    }
}

impl Block {
    fn from_reversed(mut instructions: Vec<Instruction>) -> Self {
        instructions.reverse();
        instructions.retain(|instruction| !matches!(instruction, Instruction::Compute { operation: Operation::Copy, to, from } if *to == from[0]));
        let cost = instructions.iter().map(|instruction| match instruction {
            Instruction::Compute { operation, .. } => operation.cost(),
            Instruction::Random { .. } => 60,
        });
        Self { cost: cost.sum(), instructions }
    }
}

impl Allocator<'_> {
    fn fresh(&mut self) -> Register {
        self.kernel.registers += 1;
        self.kernel.registers - 1
    }

    fn read(&mut self, node: Node) -> Register {
        let (definition, inputs) = (self.graph.nodes[node], self.kernel.inputs);
        let register = match (definition.source, self.held[node]) {
            (_, Some(register)) => register,
            (Source::Own(field), _) => field,
            (Source::Other { field, .. }, _) => inputs.other(field),
            (Source::Squared { .. }, _) => inputs.squared(),
            (Source::Sense(sense, axis), _) => {
                self.kernel.senses.insert(sense);
                inputs.sense(sense, axis)
            }
            (Source::After(index), _) => return self.read(self.graph.carried[index].during),
            _ if definition.scope <= Scope::Step => {
                let register = self.fresh();
                self.kernel.uniforms.push((node, register));
                register
            }
            _ => self.free.pop().unwrap_or_else(|| self.fresh()),
        };
        *self.held[node].insert(register)
    }

    fn write(&mut self, node: Node) -> Register {
        let register = self.read(node);
        self.held[node] = None;
        self.free.push(register);
        register
    }

    fn compute(&mut self, node: Node) -> Instruction {
        let to = self.write(node);
        self.instruction(node, to)
    }

    fn instruction(&mut self, node: Node, to: Register) -> Instruction {
        match self.graph.nodes[node].source {
            Source::Compute(operation, from) => {
                Instruction::Compute { operation, to, from: from.map(|node| self.read(node)) }
            }
            Source::Random { draw, channel, ids } => {
                Instruction::Random { draw, channel, to, ids: ids.map(|node| self.read(node)) }
            }
            _ => unreachable!("an input takes no instruction"),
        }
    }

    fn copy(&mut self, to: Register, node: Node) -> Instruction {
        Instruction::Compute { operation: Operation::Copy, to, from: [self.read(node); 3] }
    }

    fn end_block(&mut self, reversed: Vec<Instruction>) {
        *self.kernel.passes.last_mut().map_or(&mut self.kernel.last, |pass| &mut pass.before) =
            Block::from_reversed(reversed);
    }

    /// Adds the pass that changes these variables. Gives the instructions that start them, last first.
    fn pass(&mut self, variables: &[Carried]) -> Vec<Instruction> {
        let graph = self.graph;
        let (mut used, mut waiting) =
            (BTreeSet::new(), Vec::from_iter(variables.iter().map(|variable| variable.next)));
        while let Some(node) = waiting.pop() {
            if used.insert(node) && matches!(graph.nodes[node].scope, Scope::Pair(_)) {
                waiting.extend(graph.nodes[node].source.operands());
            }
        }
        let (mut body, mut quads) = (Vec::new(), BTreeSet::new());
        for &node in &used {
            match (graph.nodes[node].scope, graph.nodes[node].source) {
                (Scope::Pair(_), Source::Compute(..) | Source::Random { .. }) => body.push(node),
                (_, Source::Other { field, .. }) => _ = quads.insert(field / QUAD),
                // What comes from outside must outlast every turn.
                _ => _ = self.read(node),
            }
        }
        let (mut reversed, mut in_place) = (Vec::new(), BTreeSet::new());
        for &Carried { during, next, .. } in variables {
            let to = self.read(during);
            let is_read_later =
                body.iter().any(|&node| node > next && graph.nodes[node].source.operands().contains(&during));
            if is_read_later || self.held[next].is_some() {
                reversed.push(self.copy(to, next));
            } else {
                self.held[next] = Some(to);
                in_place.insert(next);
            }
        }
        for node in body.into_iter().rev() {
            reversed.push(match self.held[node].take_if(|_| in_place.contains(&node)) {
                Some(to) => self.instruction(node, to),
                None => self.compute(node),
            });
        }

        let searches = &mut self.kernel.searches;
        let search =
            searches.iter().position(|&search| search == variables[0].search).unwrap_or(searches.len());
        searches.extend((search == searches.len()).then_some(variables[0].search));
        let quads = quads.into_iter().filter(|&quad| quad > 0).collect();
        self.kernel.passes.push(Pass {
            before: Block::default(),
            search,
            quads,
            body: Block::from_reversed(reversed),
        });
        let start = |variable: &Carried| {
            let to = self.write(variable.during);
            self.copy(to, variable.first)
        };
        variables.iter().map(start).collect()
    }
}
