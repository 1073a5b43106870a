//! One animal's coming step, line by line. It interprets the whole graph, with the values that a kernel drops.

use super::herd::Herd;
use super::search::Lists;
use super::setting::Setting;
use super::snapshot::Snapshot;
use crate::program::code::{Code, Note, Shown};
use crate::program::compiled::Program;
use crate::program::graph::{Loop, Node, Scope, Source};
use crate::program::operation::Type;
use crate::space::{Boids, Budget, Noise};
use glam::Vec3;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use wide::f32x4;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProgramTrace {
    pub species: usize,
    pub position: [f32; 3],
    pub velocity: [f32; 3],
    /// One for each line and label, summed over the turns of a loop.
    pub steers: Vec<Steer>,
    /// Those that a loop went through.
    pub neighbours: Vec<TracedNeighbour>,
    /// Every line of its function and of the helpers that it can call, in order.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Steer {
    pub line: usize,
    /// Empty if the program gives none.
    pub label: String,
    pub force: [f32; 3],
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TracedNeighbour {
    pub id: u32,
    pub offset: [f32; 3],
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Line {
    pub line: usize,
    /// How often it ran: 0 in a branch that is not taken.
    pub runs: usize,
    /// What it last stored, tested, steered by, measured or returned.
    pub value: Option<Datum>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Datum {
    Truth(bool),
    Number(f32),
    /// With a number for each dimension.
    Vector(Vec<f32>),
}

struct Tracer<'a, const D: usize> {
    code: &'a Code,
    snapshot: &'a Snapshot,
    setting: &'a Setting<'a>,
    slot: usize,
    /// The neighbour of the present turn, and the offset to it.
    other: (usize, Vec3),
    values: Vec<f32x4>,
    carried: Vec<f32x4>,
    /// By the byte where a statement starts.
    lines: BTreeMap<usize, (usize, Option<Datum>)>,
    steers: BTreeMap<(usize, &'a str), Vec3>,
    neighbours: BTreeMap<u32, Vec3>,
}

pub(super) fn trace<const D: usize>(
    program: &Arc<Program>,
    herd: &Herd,
    boids: &Boids,
    (animal, species): (usize, usize),
    setting: &Setting,
    budget: &mut Budget,
) -> Option<ProgramTrace> {
    budget.spend(40 * boids.len());
    let mut snapshot = (!budget.is_spent()).then(Snapshot::default)?;
    snapshot.begin(program, herd, setting);
    snapshot.advance(boids, herd, D, &mut Budget::unlimited());
    let (code, slot) = (&program.compiled(D).code, snapshot.sorted.slot_of(animal));
    let (values, carried) = (snapshot.uniforms.0.clone(), vec![f32x4::ZERO; code.graph.carried.len()]);
    let (lines, steers, neighbours) = Default::default();
    let mut tracer = Tracer::<D> {
        code,
        snapshot: &snapshot,
        setting,
        slot,
        other: (slot, Vec3::ZERO),
        values,
        carried,
        lines,
        steers,
        neighbours,
    };

    let (notes, mut done) = (&code.rules[species].notes, 0);
    notes.iter().for_each(|note| _ = tracer.lines.entry(note.at).or_default());
    for (index, own) in
        code.graph.loops.iter().enumerate().filter(|(_, own)| code.searches[own.search].asker == species)
    {
        tracer.evaluate(done..own.end, Scope::Animal);
        tracer.run(own, &Vec::from_iter(notes.iter().filter(|note| note.inside == Some(index))), budget)?;
        done = own.end;
    }
    tracer.evaluate(done..code.graph.nodes.len(), Scope::Animal);
    notes.iter().filter(|note| note.inside.is_none()).for_each(|note| tracer.record(note));
    Some(tracer.finish(program.text(), species))
}

impl<'a, const D: usize> Tracer<'a, D> {
    fn evaluate(&mut self, nodes: std::ops::Range<Node>, scope: Scope) {
        let (sorted, setting) = (&self.snapshot.sorted, self.setting);
        let ([position, velocity], (other, offset)) = (sorted.motion::<D>(self.slot), self.other);
        for node in nodes.filter(|&node| self.code.graph.nodes[node].scope == scope) {
            self.values[node] = match self.code.graph.nodes[node].source {
                Source::Own(field) => sorted.field(self.slot, field).into(),
                Source::Sense(sense, axis) => setting.sense(sense, position, velocity)[axis].into(),
                Source::Other { field, .. } if field < D => offset[field].into(),
                Source::Other { field, .. } => sorted.field(other, field).into(),
                Source::Squared { .. } => offset.length_squared().into(),
                Source::Compute(operation, [a, b, c]) => {
                    operation.evaluate(self.values[a], self.values[b], self.values[c])
                }
                Source::Random { draw, channel, ids: [own, other] } => draw.apply::<D>(
                    &Noise::new(setting.seed, setting.step, channel),
                    self.values[own],
                    self.values[other],
                ),
                Source::During(index) | Source::After(index) => self.carried[index],
                Source::Constant(_) | Source::Uniform(_) => continue,
            };
        }
    }

    fn run(&mut self, own: &Loop, notes: &[&'a Note], budget: &mut Budget) -> Option<()> {
        let (mut query, mut lists, sorted) =
            (self.snapshot.queries[own.search], Lists::new(), &self.snapshot.sorted);
        lists.prepare(&query);
        lists.find::<D>(&mut query, sorted, self.slot..self.slot + 1, budget);
        budget.spend(sorted.quads[0].len() / 4 + lists.of(0).len() * (5 * own.end + 30 * notes.len()));
        if budget.is_spent() {
            return None;
        }
        let variables = &self.code.graph.carried;
        own.carried.clone().for_each(|index| self.carried[index] = self.values[variables[index].first]);
        for other in lists.of(0).iter().map(|&other| other as usize) {
            self.other = (
                other,
                self.setting.world.offset(sorted.motion::<D>(self.slot)[0], sorted.motion::<D>(other)[0]),
            );
            self.evaluate(0..own.end, Scope::Pair(own.search));
            notes.iter().for_each(|note| self.record(note));
            own.carried.clone().for_each(|index| self.carried[index] = self.values[variables[index].next]);
        }
        Some(())
    }

    fn record(&mut self, note: &'a Note) {
        let number = |node: Node| self.values[node].to_array()[0];
        if number(note.reached).to_bits() == 0 {
            return;
        }
        let (runs, value) = self.lines.entry(note.at).or_default();
        let vector = match note.shown {
            Shown::Nothing => return *runs += 1,
            Shown::Neighbour => {
                let id = self.snapshot.sorted.field(self.other.0, self.code.fields.id()).to_bits();
                self.neighbours.insert(id, self.other.1);
                return;
            }
            Shown::Scalar(node) if self.code.graph.nodes[node].kind == Type::Truth => {
                return *value = Some(Datum::Truth(number(node).to_bits() != 0));
            }
            Shown::Scalar(node) => return *value = Some(Datum::Number(number(node))),
            Shown::Vector(nodes) => nodes.map(number),
            Shown::Steer(nodes, ref label) => {
                let sum = self.steers.entry((note.at, label)).or_default();
                *sum += Vec3::from(nodes.map(number));
                sum.to_array()
            }
        };
        *value = Some(Datum::Vector(vector[..D].into()));
    }

    fn finish(self, text: &str, species: usize) -> ProgramTrace {
        let breaks = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        let line = |at: usize| 1 + breaks.partition_point(|&end| end < at);
        let mut lines = Vec::from_iter(self.lines.into_iter().map(|(at, (runs, value))| Line {
            line: line(at),
            runs,
            value,
        }));
        lines.dedup_by_key(|own| own.line);
        let steers = self.steers.into_iter().map(|((at, label), force)| Steer {
            line: line(at),
            label: label.into(),
            force: if force.is_finite() { force.into() } else { [0.0; 3] },
        });
        let neighbours =
            self.neighbours.into_iter().map(|(id, offset)| TracedNeighbour { id, offset: offset.into() });
        let [position, velocity] = self.snapshot.sorted.motion::<D>(self.slot).map(Vec3::into);
        ProgramTrace {
            species,
            position,
            velocity,
            steers: steers.collect(),
            neighbours: neighbours.collect(),
            lines,
        }
    }
}
