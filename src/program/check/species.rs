//! One species: its options, its function, and the motion that follows from it.

use super::checker::{Checker, Found, Path};
use super::values::{Key, Value, Vector, colour_index};
use crate::message::message;
use crate::program::code::{DIES, HATCHES, Output, Rules, STILL, Species};
use crate::program::fault::Checked;
use crate::program::graph::{FALSE, Fields, Node, ONE, Sense, Source, Uniform, ZERO};
use crate::program::operation::Operation::*;
use crate::program::operation::Type;
use crate::program::syntax::tree::{Call, Function};
use crate::program::words::{self, COLOURS, LOOKS};

/// Of a velocity, a force or a chosen position. Squares of this do not overflow.
const LARGEST: f32 = 1e6;

/// How steering moves an animal.
struct Motion {
    speed: Node,
    slowest: Node,
    agility: Node,
}

impl<'a> Checker<'a> {
    pub(super) fn rules(
        &mut self,
        index: usize,
        function: &'a Function<'a>,
        options: &'a Call<'a>,
    ) -> Checked<Rules> {
        (self.species, self.path) = (None, Path::new());
        let word = words::function("species").expect("it is in the table");
        let given = self.bind(options, &word.parameters(), word.usage)?;
        let option =
            |name: &str| given.0[word.parameters().iter().position(|parameter| parameter.0 == name)?];
        let look = option("look")
            .map(|look| self.one_of(look, &LOOKS, |name| LOOKS.iter().position(|look| *look == name)));
        let colour = option("colour").map(|colour| self.one_of(colour, &COLOURS, colour_index));
        let (name, look) = (function.name.text.into(), look.transpose()?.unwrap_or(LOOKS[0]));
        self.declared.species.push(Species { name, look, colour: colour.transpose()? });

        let mut number = |name: &str| option(name).map(|found| self.amount(found)).transpose();
        let [count, speed, sight, view, agility, slowest, most] =
            ["count", "speed", "sight", "view", "agility", "slowest", "most"].map(&mut number);
        let mut or_scene = |node: Option<Node>, uniform| node.unwrap_or_else(|| self.graph.uniform(uniform));
        let (count, sight) = (or_scene(count?, Uniform::Count), or_scene(sight?, Uniform::Sight));
        let (speed, agility) = (or_scene(speed?, Uniform::Speed), or_scene(agility?, Uniform::Agility));
        let share = self.graph.uniform(Uniform::SlowestShare);
        let slowest = slowest?.unwrap_or_else(|| self.graph.binary(Multiply, share, speed));
        let view = view?.unwrap_or_else(|| self.graph.number(360.0));

        if function.parameters.len() != 1 {
            return function.name.span.fail(message!(
                "program-species-parameter",
                "A species' function takes one thing, the animal itself: def {name}(me):",
                name = function.name.text
            ));
        }
        self.species = Some((index, sight));
        self.wake();
        self.enter(function, &[Value::Me])?;
        let mut outputs = self.next_fields(&Motion { speed, slowest, agility });
        outputs.extend(self.events(index));
        Ok(Rules { count, most: most?, speed, view, outputs, notes: std::mem::take(&mut self.notes) })
    }

    fn one_of(
        &self,
        found: Found<'a>,
        known: &[&'static str],
        find: fn(&str) -> Option<usize>,
    ) -> Checked<&'static str> {
        let given = self.label(found)?;
        find(given).map(|index| known[index]).ok_or_else(|| {
            found.span.mistake(message!(
                "program-not-one-of",
                "I do not know “{given}”. Choose from: {known}.",
                given,
                known = known.join(", ")
            ))
        })
    }

    /// An option's number, which is never negative.
    fn amount(&mut self, found: Found<'a>) -> Checked<Node> {
        let node = self.number(found)?;
        if self.graph.constant(node).is_some_and(|number| number < 0.0) {
            return found.span.fail(message!("program-negative-option", "This cannot be less than zero."));
        }
        let largest = self.graph.number(1e18);
        let finite = self.graph.binary(Finite, node, largest);
        Ok(self.graph.binary(Max, finite, ZERO))
    }

    fn own_vector(&mut self, first: usize) -> Vector {
        self.vector_input(|axis| Source::Own(first + axis))
    }

    /// Sets the variables to what the last step left.
    fn wake(&mut self) {
        for (key, first) in [(Key::Position, Fields::POSITION), (Key::Velocity, self.fields.velocity())] {
            let vector = self.own_vector(first);
            self.set(key, Value::Vector(vector));
        }
        for index in 0..self.memory.len() {
            let value = self.remembered(None, index);
            self.set(Key::Memory(index), value);
        }
    }

    fn finite(&mut self, node: Node, bound: f32) -> Node {
        if matches!(self.graph.nodes[node].source, Source::Own(_)) {
            return node;
        }
        let bound = self.graph.number(bound);
        self.graph.binary(Finite, node, bound)
    }

    /// Reynolds's: steering accelerates the animal, and its speed is kept within bounds.
    fn next_velocity(&mut self, motion: &Motion) -> Vector {
        let old = self.own_vector(self.fields.velocity());
        let avoidance = self.vector_input(|axis| Source::Sense(Sense::Avoidance, axis));
        let force = self.zip(Add, self.vector_at(Key::Force), avoidance);
        let time_step = self.graph.uniform(Uniform::TimeStep);
        let gain = self.graph.binary(Multiply, motion.agility, time_step);
        let gain = self.graph.binary(Multiply, gain, motion.speed);
        let change = self.scaled(force, gain);
        let steered = self.zip(Add, old, change);

        let driven = self.scalar_at(Key::Driven, Type::Truth);
        let wanted = self
            .either(driven, self.vector_at(Key::Velocity), steered)
            .map(|part| self.finite(part, LARGEST));
        let [still, largest, aimless] = [STILL, LARGEST, 1e-12].map(|number| self.graph.number(number));
        let [least, most] = [(motion.slowest, still), (motion.speed, largest)].map(|(bound, free)| {
            let bound = self.clamp(bound, still, largest);
            self.graph.select(driven, free, bound)
        });
        let (length, old_length) = (self.length(wanted), self.length(old));
        let (speed, has_direction) =
            (self.clamp(length, least, most), self.graph.binary(Less, aimless, length));
        let (way, length) =
            (self.either(has_direction, wanted, old), self.graph.select(has_direction, length, old_length));
        let factor = self.graph.binary(Divide, speed, length);
        self.scaled(way, factor).map(|part| self.graph.binary(Finite, part, largest))
    }

    fn next_fields(&mut self, motion: &Motion) -> Vec<(Output, Node)> {
        let dimensions = self.fields.dimensions;
        let mut fields =
            self.vector_at(Key::Position).map(|part| self.finite(part, LARGEST))[..dimensions].to_vec();
        fields.extend(&self.next_velocity(motion)[..dimensions]);
        let age = self.graph.input(Source::Own(self.fields.age()), Type::Number);
        fields.extend([self.id(None), self.graph.binary(Add, age, ONE)]);
        for index in 0..self.memory.len() {
            let parts = match self.memory[index].is_vector {
                Some(true) => self.vector_at(Key::Memory(index))[..dimensions].to_vec(),
                _ => vec![self.scalar_at(Key::Memory(index), Type::Number)],
            };
            fields.extend(parts.into_iter().map(|part| self.finite(part, f32::MAX)));
        }
        fields.into_iter().enumerate().map(|(field, node)| (Output::Field(field), node)).collect()
    }

    /// The outputs that are not fields, of those that this species has.
    fn events(&mut self, index: usize) -> Vec<(Output, Node)> {
        let (becomes, own) = (self.scalar_at(Key::Becomes, Type::Number), self.graph.number(index as f32));
        let (changes, other) =
            (self.graph.convert(becomes, Type::Truth), self.graph.binary(Subtract, becomes, ONE));
        let mut fate = self.graph.select(changes, other, own);
        for (key, flag) in [(Key::Dies, DIES), (Key::Hatches, HATCHES)] {
            let (happens, flag) = (self.scalar_at(key, Type::Truth), self.graph.number(flag.into()));
            let flagged = self.graph.binary(Add, fate, flag);
            fate = self.graph.select(happens, flagged, fate);
        }
        let mut events = vec![
            (Output::Placed, self.scalar_at(Key::Placed, Type::Truth)),
            (Output::Finish, self.scalar_at(Key::Finishes, Type::Truth)),
        ];
        for measure in 0..self.declared.measures.len() {
            events.push((Output::Sum(measure), self.scalar_at(Key::Sum(measure), Type::Number)));
            events.push((Output::Calls(measure), self.scalar_at(Key::Calls(measure), Type::Number)));
            events.push((Output::Bin(measure), self.scalar_at(Key::Bin(measure), Type::Number)));
        }
        events.retain(|&(_, node)| node != ZERO && node != FALSE);
        events.extend((fate != own).then_some((Output::Fate, fate)));
        events
    }
}
