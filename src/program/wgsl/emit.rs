//! One species' graph as a WGSL entry point: a `let` for each node, and a loop for each pass over a search.

use crate::program::code::{Code, Output};
use crate::program::graph::{Carried, Node, Scope, Sense, Source};
use crate::program::kernel::QUAD;
use crate::program::operation::{Draw, Operation, Type};

/// The nearest are listed this many at a time at most, and else in rounds of half as many.
const MOST_KEPT: usize = 32;
/// So many operations cost as much as the test of one candidate.
const OPERATIONS_A_TEST: usize = 16;

/// A word that the core works out for each step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Node(Node),
    /// One of the two keys of a channel's noise.
    Key(u64, usize),
}

pub(super) struct Emitter<'a> {
    code: &'a Code,
    pub text: String,
    pub values: Vec<Value>,
    /// What the columns after the fields hold.
    pub tallies: Vec<Output>,
    /// The length of a list of the nearest.
    pub kept: usize,
    pub operations: usize,
    /// What the present entry point has declared: by node, by sense, and the lists of the nearest by search.
    written: Vec<bool>,
    sensed: [bool; 3],
    listed: Vec<usize>,
}

fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|own| *own == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// With `A`, `B` and `C` for the operands.
fn pattern(operation: Operation) -> &'static str {
    use Operation::*;
    match operation {
        Copy => "A",
        Add => "A + B",
        Subtract => "A - B",
        Multiply => "A * B",
        Divide => "divide(A, B)",
        Negate => "-A",
        Abs => "abs(A)",
        Min => "min(A, B)",
        Max => "max(A, B)",
        Floor => "floor(A)",
        Sqrt => "sqrt(max(A, 0))",
        Exp => "exp(min(A, 88))",
        Log => "select(0, log(A), A > 0)",
        Sin => "sin(turn(A))",
        Cos => "cos(turn(A))",
        Tan => "divide(sin(turn(A)), cos(turn(A)))",
        Atan2 => "angle_of(A, B)",
        Power => "power(A, B)",
        Less => "A < B",
        AtMost => "A <= B",
        Equal => "A == B",
        And => "A & B",
        Or => "A | B",
        Not => "!A",
        Select => "select(C, B, A)",
        AddIf => "B + select(0, C, A)",
        SubtractIf => "B - select(0, C, A)",
        TruthToNumber | IdToNumber => "f32(A)",
        Finite => "finite(A, B)",
    }
}

fn from_bits(word: String, kind: Type) -> String {
    match kind {
        Type::Number => format!("bitcast<f32>({word})"),
        Type::Truth => word + " != 0",
        Type::Id => word,
    }
}

impl<'a> Emitter<'a> {
    pub fn new(code: &'a Code) -> Self {
        let (text, values, tallies, written, listed) = Default::default();
        Self { code, text, values, tallies, kept: 1, operations: 0, written, sensed: [false; 3], listed }
    }

    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// Adds the entry point `step_N`.
    pub fn species(&mut self, species: usize) {
        let Code { graph, rules, fields, .. } = self.code;
        let (outputs, before) = (&rules[species].outputs, self.operations);
        (self.written, self.sensed, self.listed) = (vec![false; graph.nodes.len()], [false; 3], Vec::new());
        self.line(&format!(
            "@compute @workgroup_size(GROUP)
fn step_{species}(@builtin(global_invocation_id) at: vec3u) {{
let slot = slice.first + at.x;
if slot >= slice.end || atomicLoad(&report.halted) != 0 {{ return; }}
let eyes = eyes_of(slot);"
        ));
        let quads = self.code.field_count().div_ceil(QUAD);
        (0..quads).for_each(|quad| self.line(&format!("let own{quad} = quad({quad}, slot);")));

        let needed = graph.needed_by(outputs.iter().map(|output| output.1));
        let mut waiting = Vec::from_iter(graph.carried.iter().filter(|variable| needed[variable.during]));
        let pass_of = |variable: &Carried| (variable.level, variable.search);
        while let Some(pass) = waiting.iter().map(|variable| pass_of(variable)).min() {
            let variables = Vec::from_iter(waiting.iter().copied().filter(|own| pass_of(own) == pass));
            waiting.retain(|own| pass_of(own) != pass);
            self.pass(pass.1, &variables);
        }
        self.declare_outside(outputs.iter().map(|output| output.1).collect());

        let (mut words, mut is_placed) = (vec![String::from("0"); QUAD * quads], "false".into());
        let mut motion = Vec::new();
        for &(output, node) in outputs {
            match output {
                Output::Field(field) if field < fields.id() => {
                    let part = if field < fields.velocity() { "position" } else { "velocity" };
                    words[field] = format!("bitcast<u32>(moved.{part}[{}])", field % fields.dimensions);
                    motion.push(format!("n{node}"));
                }
                Output::Field(field) => words[field] = format!("bitcast<u32>(n{node})"),
                Output::Placed => is_placed = format!("n{node}"),
                Output::Finish => self.line(&format!("if n{node} {{ atomicStore(&report.finished, 1u); }}")),
                Output::Sum(_) | Output::Calls(_) | Output::Bin(_) => {
                    let column = self.code.field_count() + place_in(&mut self.tallies, output);
                    self.line(&format!("columns[{column} * now.count + slot] = bitcast<u32>(n{node});"));
                }
                Output::Fate => unreachable!("a program with births or deaths is refused"),
            }
        }
        let (position, velocity) = motion.split_at(fields.dimensions);
        let (position, velocity) = (position.join(", "), velocity.join(", "));
        self.line(&format!("let moved = fly(Vector({position}), Vector({velocity}), {is_placed});"));
        for (quad, words) in words.chunks(QUAD).enumerate() {
            self.line(&format!("state[{quad} * now.count + slot] = vec4u({});", words.join(", ")));
        }
        let work = (self.operations - before) / OPERATIONS_A_TEST;
        self.line(&format!("spend({work});\nconclude({species}, {}, moved);\n}}", words[fields.id()]));
    }

    /// Declares what `roots` need of the animal alone. Gives what they need of a neighbour, in order.
    fn declare_outside(&mut self, mut roots: Vec<Node>) -> Vec<Node> {
        let nodes = &self.code.graph.nodes;
        let (mut needed, mut inside) = (vec![false; nodes.len()], Vec::new());
        while let Some(node) = roots.pop() {
            if !std::mem::replace(&mut needed[node], true) && nodes[node].scope > Scope::Step {
                roots.extend(nodes[node].source.operands());
            }
        }
        for node in (0..nodes.len()).filter(|&node| needed[node]) {
            if matches!(nodes[node].scope, Scope::Pair(_)) {
                inside.push(node);
            } else if !std::mem::replace(&mut self.written[node], true) {
                self.declare(node);
            }
        }
        inside
    }

    fn declare(&mut self, node: Node) {
        let graph = &self.code.graph;
        let (definition, dimensions) = (graph.nodes[node], self.code.fields.dimensions);
        let field_in = |name: &str, field: usize| {
            from_bits(format!("{name}{}[{}]", field / QUAD, field % QUAD), definition.kind)
        };
        let expression = match definition.source {
            // WGSL has no infinite constant, and the largest number serves as well.
            Source::Constant(bits) if definition.kind == Type::Number => {
                let number = f32::from_bits(bits).clamp(f32::MIN, f32::MAX);
                format!("bitcast<f32>({}u)", if number.is_nan() { 0 } else { number.to_bits() })
            }
            Source::Constant(bits) => from_bits(format!("{bits}u"), definition.kind),
            Source::Compute(operation, operands) if definition.scope > Scope::Step => {
                let names = ['A', 'B', 'C'].into_iter().zip(operands);
                names.fold(pattern(operation).to_owned(), |text, (name, node)| {
                    text.replace(name, &format!("n{node}"))
                })
            }
            Source::Uniform(_) | Source::Compute(..) => from_bits(
                format!("value({})", place_in(&mut self.values, Value::Node(node))),
                definition.kind,
            ),
            Source::Own(field) => field_in("own", field),
            Source::Sense(sense, axis) => self.sense(sense, axis),
            Source::Other { field, .. } if field < dimensions => format!("seen.offset[{field}]"),
            Source::Other { field, .. } => field_in("other", field),
            Source::Squared { .. } => "seen.squared".into(),
            Source::Random { draw, channel, ids: [own, other] } => {
                let [keys, _] = [0, 1].map(|key| place_in(&mut self.values, Value::Key(channel, key)));
                let bits = format!("noise({keys}, bitcast<u32>(n{own}), bitcast<u32>(n{other}))");
                match draw {
                    Draw::Uniform => format!("share({bits})"),
                    Draw::Gauss => format!("bell({bits})"),
                    Draw::Direction(axis) => format!("direction({bits})[{axis}]"),
                }
            }
            Source::During(index) | Source::After(index) => format!("v{}", graph.carried[index].during),
        };
        self.operations += 1;
        self.line(&format!("let n{node} = {expression};"));
    }

    fn sense(&mut self, sense: Sense, axis: usize) -> String {
        let index = sense as usize;
        let call = match sense {
            Sense::Obstacle => "obstacle(widen(eyes.position))",
            Sense::Avoidance => "avoidance(widen(eyes.position), widen(eyes.forward))",
            Sense::InZone => "vec3(in_zone(widen(eyes.position)))",
        };
        if !std::mem::replace(&mut self.sensed[index], true) {
            self.line(&format!("let sense{index} = {call};"));
        }
        format!("sense{index}[{axis}]")
    }

    /// The loop that changes these variables.
    fn pass(&mut self, search: usize, variables: &[&Carried]) {
        let nodes = &self.code.graph.nodes;
        self.declare_outside(variables.iter().map(|variable| variable.first).collect());
        let body = self.declare_outside(variables.iter().map(|variable| variable.next).collect());
        for &&Carried { first, during, .. } in variables {
            // One that the loop is the first to set has no value before it.
            let first = if self.written[first] {
                format!("n{first}")
            } else {
                from_bits("0u".into(), nodes[first].kind)
            };
            self.line(&format!("var v{during} = {first};"));
        }
        let closing = self.open_loop(search, 1 + body.len() / OPERATIONS_A_TEST);
        let mut quads = vec![0];
        for &node in &body {
            if let Source::Other { field, .. } = nodes[node].source
                && !quads.contains(&(field / QUAD))
            {
                quads.push(field / QUAD);
                self.line(&format!("let other{0} = quad({0}, other);", field / QUAD));
            }
            self.declare(node);
        }
        variables.iter().for_each(|Carried { during, next, .. }| self.line(&format!("v{during} = n{next};")));
        self.line(closing);
    }

    /// Starts a loop in which `other` is a neighbour's slot and `seen` its sighting. Gives the loop's end.
    fn open_loop(&mut self, search: usize, weight: usize) -> &'static str {
        let Some(most) = self.code.searches[search].most else {
            self.line(&format!(
                "{{
let search = now.searches[{search}];
var scan = scan_round(eyes, search.among, search.radius);
while next_run(&scan, {weight}) {{
for (var other = scan.first; other < scan.end; other++) {{
let other0 = sorted[other];
let seen = look(eyes, other, other0, search.radius, search.cone);
if seen.is_seen {{"
            ));
            return "}}}}";
        };
        let fixed = self
            .code
            .graph
            .constant(most)
            .map(|most| (most + 0.5) as usize)
            .filter(|&most| most <= MOST_KEPT);
        self.kept = self.kept.max(fixed.unwrap_or(MOST_KEPT / 2));
        let (list, next) = (
            format!("var list{search}: Nearest;"),
            format!("next_nearest(&list{search}, eyes, {search}, {weight})"),
        );
        // A list that holds them all serves every pass.
        let head = match fixed {
            None => format!("{{\n{list}\nwhile {next} {{"),
            Some(_) if self.listed.contains(&search) => "{{".into(),
            Some(_) => format!("{list}\n{next};\n{{{{"),
        };
        self.listed.push(search);
        self.line(&format!(
            "{head}
for (var rank = 0u; rank < list{search}.count; rank++) {{
let other = list{search}.best[rank].slot;
let other0 = sorted[other];
let seen = look(eyes, other, other0, 0, 0);"
        ));
        "}}}"
    }
}
