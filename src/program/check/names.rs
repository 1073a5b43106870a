//! What a name, or a name after a dot, stands for.

use super::checker::{Checker, Found};
use super::values::{Key, Reason, Value, Vector};
use crate::message::message;
use crate::program::fault::{Checked, closest};
use crate::program::graph::{Fields, Node, Sense, Source, Uniform, ZERO};
use crate::program::operation::Operation::{IdToNumber, Multiply, Sqrt, Subtract};
use crate::program::operation::Type;
use crate::program::syntax::foreign_word;
use crate::program::syntax::tree::Name;
use crate::program::words::{self, WordKind};

impl<'a> Checker<'a> {
    pub(super) fn name(&mut self, Name { text: name, span }: Name<'a>) -> Checked<Value<'a>> {
        let local = self.path.variables.get(&self.local(name));
        match local.or_else(|| self.globals.get(name)).copied() {
            Some(Value::Unset(Reason::OnlySometimes)) => span.fail(message!(
                "program-only-sometimes",
                "“{name}” gets its value inside an “if” or a loop, which may not run. Give it a first value before that.",
                name
            )),
            Some(Value::Unset(Reason::MixedTypes)) => span.fail(message!(
                "program-mixed-types",
                "“{name}” holds one type of thing before an “if” or a loop, and another inside it. Keep to one type: the zero vector is vector(0, 0).",
                name
            )),
            Some(Value::Unset(Reason::AnimalOutOfLoop)) => span.fail(message!(
                "program-animal-out-of-loop",
                "“{name}” is a neighbour only inside its loop. Indent this line into the loop, or keep what you need, such as its offset, in a variable.",
                name
            )),
            Some(value) => Ok(value),
            None => self.world_value(Name { text: name, span }),
        }
    }

    fn world_value(&mut self, name: Name<'a>) -> Checked<Value<'a>> {
        let counted = name.text.strip_prefix("count_").and_then(|species| self.globals.get(species)).copied();
        let size = self.vector_input(|axis| Source::Uniform(Uniform::Size(axis)));
        let value = match (name.text, counted) {
            ("pi", _) => return Ok(Value::Scalar(self.graph.number(std::f32::consts::PI))),
            ("inf", _) => return Ok(Value::Scalar(self.graph.number(f32::INFINITY))),
            ("dt", _) => return Ok(Value::Scalar(self.graph.uniform(Uniform::TimeStep))),
            ("world", _) => return Ok(Value::Vector(size)),
            (_, Some(Value::Species(index))) => Value::Scalar(self.graph.uniform(Uniform::Population(index))),
            ("me", _) => Value::Me,
            ("time", _) => Value::Scalar(self.graph.uniform(Uniform::Time)),
            ("pressed", _) => Value::Scalar(self.graph.uniform(Uniform::Pressed)),
            ("obstacle", _) => Value::Vector(self.vector_input(|axis| Source::Sense(Sense::Obstacle, axis))),
            ("target", _) => Value::Vector(self.offset_to(Uniform::Target, Uniform::HasTarget)),
            ("pointer", _) => Value::Vector(self.offset_to(Uniform::Pointer, Uniform::HasPointer)),
            ("middle", _) => {
                let half = self.graph.number(0.5);
                let middle = self.scaled(size, half);
                Value::Vector(self.zip(Subtract, middle, self.vector_at(Key::Position)))
            }
            _ => return self.unknown(name),
        };
        self.animal(name.span)?;
        Ok(value)
    }

    fn offset_to(&mut self, place: fn(usize) -> Uniform, exists: Uniform) -> Vector {
        let (place, exists) =
            (self.vector_input(|axis| Source::Uniform(place(axis))), self.graph.uniform(exists));
        let offset = self.offset(self.vector_at(Key::Position), place);
        self.either(exists, offset, [ZERO; 3])
    }

    pub(super) fn unknown<T>(&self, Name { text: name, span }: Name<'a>) -> Checked<T> {
        let helpers = || self.module.functions.iter().map(|function| function.name.text);
        let is_own = words::names(WordKind::Own)
            .chain(self.memory.iter().map(|memory| memory.name))
            .any(|own| own == name);
        let locals = self.path.variables.keys().filter_map(|key| match *key {
            Key::Local(depth, local) if depth == self.stack.len() => Some(local),
            _ => None,
        });
        let built_in = [WordKind::Function, WordKind::Value].into_iter().flat_map(words::names);
        let known = locals
            .chain(self.globals.keys().copied())
            .chain(helpers())
            .chain(built_in)
            .chain(["True", "False"]);
        span.fail(if words::function(name).is_some() || helpers().any(|helper| helper == name) {
            message!("program-needs-brackets", "“{name}” is a function, and needs brackets after it: {name}(…)", name)
        } else if is_own {
            message!("program-needs-owner", "Say whose “{name}” you mean, as in: me.{name}", name)
        } else if name == "other" {
            message!(
                "program-other-outside-loop",
                "There is no “other” here. Put this line under “for other in neighbours():”, and indent it."
            )
        } else if let Some(message) = foreign_word(name) {
            message
        } else if let Some(meant) = closest(name, known) {
            message!("program-misspelt", "I do not know “{name}”. Did you mean “{meant}”?", name, meant)
        } else {
            message!(
                "program-unknown-name",
                "I do not know “{name}”. Give it a value before this line, as in “{name} = 0”. If it is a label, put it between quotation marks.",
                name
            )
        })
    }

    pub(super) fn field(&mut self, owner: Found<'a>, field: Name<'a>) -> Checked<Value<'a>> {
        let search = match (owner.value, field.text) {
            (Value::Me, _) => None,
            (Value::Other(search), _) => Some(search),
            (_, "x" | "y" | "z") => {
                return Ok(Value::Scalar(self.vector(owner)?["xyz".find(field.text).unwrap_or(0)]));
            }
            (Value::Vector(_), _) => {
                return field.span.fail(message!(
                    "program-vector-field",
                    "A vector has only the parts .x, .y and .z. For its size, write length({text}).",
                    text = self.quote(owner.span)
                ));
            }
            _ => return self.mismatch(owner, message!("program-an-animal", "an animal")),
        };
        let (fields, source) = (self.fields, |field| source(search, field));
        let velocity = match search {
            None => self.vector_at(Key::Velocity),
            Some(_) => self.vector_input(|axis| source(fields.velocity() + axis)),
        };
        Ok(match (field.text, search) {
            ("velocity", _) => Value::Vector(velocity),
            ("forward", _) => Value::Vector(self.unit(velocity)),
            ("speed", _) => Value::Scalar(self.length(velocity)),
            ("id", _) => {
                let id = self.id(search);
                Value::Scalar(self.graph.unary(IdToNumber, id))
            }
            ("age", _) => {
                let steps = self.graph.input(source(fields.age()), Type::Number);
                let time_step = self.graph.uniform(Uniform::TimeStep);
                Value::Scalar(self.graph.binary(Multiply, steps, time_step))
            }
            ("position", None) => self.get(Key::Position),
            ("offset", Some(_)) => Value::Vector(self.vector_input(|axis| source(Fields::POSITION + axis))),
            ("distance", Some(search)) => {
                let squared = self.graph.input(Source::Squared { search }, Type::Number);
                Value::Scalar(self.graph.unary(Sqrt, squared))
            }
            (name, _) => match self.memory.iter().position(|memory| memory.name == name) {
                Some(index) if search.is_none() => self.get(Key::Memory(index)),
                Some(index) => self.remembered(search, index),
                None => return self.unknown_field(owner, field),
            },
        })
    }

    /// The id of the animal, or of its neighbour from a search.
    pub(super) fn id(&mut self, search: Option<usize>) -> Node {
        self.graph.input(source(search, self.fields.id()), Type::Id)
    }

    /// A memory as the last step left it.
    pub(super) fn remembered(&mut self, search: Option<usize>, index: usize) -> Value<'a> {
        let vectors = self.memory[..index].iter().filter(|memory| memory.is_vector == Some(true)).count();
        let first = self.fields.memory() + index + vectors * (self.fields.dimensions - 1);
        match self.memory[index].is_vector {
            Some(true) => Value::Vector(self.vector_input(|axis| source(search, first + axis))),
            Some(false) => Value::Scalar(self.graph.input(source(search, first), Type::Number)),
            None => Value::Zero,
        }
    }

    fn unknown_field<T>(&self, owner: Found, Name { text: name, span }: Name) -> Checked<T> {
        let (is_me, owner) = (owner.value == Value::Me, self.quote(owner.span));
        let built_in = words::names(if is_me { WordKind::Own } else { WordKind::Other });
        let meant = closest(name, built_in.chain(self.memory.iter().map(|memory| memory.name)));
        span.fail(match (name, meant) {
            ("position" | "pos" | "x" | "y" | "z", _) if !is_me => message!(
                "program-other-position",
                "An animal knows only where others are from itself. Write {owner}.offset, the vector from me to it.",
                owner
            ),
            ("offset" | "distance", _) => message!(
                "program-own-offset",
                "Only a neighbour has “{name}”, which is measured from me. Write other.{name} inside a loop.",
                name
            ),
            ("x" | "y" | "z", _) => misspelt_field(owner, name, &format!("position.{name}")),
            ("heading" | "direction" | "angle", _) => misspelt_field(owner, name, "forward"),
            ("pos", _) => misspelt_field(owner, name, "position"),
            ("vel", _) => misspelt_field(owner, name, "velocity"),
            (_, Some(meant)) => misspelt_field(owner, name, meant),
            _ => message!(
                "program-never-set",
                "No line gives “me.{name}” a value, so {owner}.{name} would always be 0. Set it somewhere, or check its spelling.",
                name,
                owner
            ),
        })
    }
}

pub(super) fn misspelt_field(owner: &str, name: &str, meant: &str) -> crate::message::Message {
    let (name, meant) = (format!("{owner}.{name}"), format!("{owner}.{meant}"));
    message!("program-misspelt", "I do not know “{name}”. Did you mean “{meant}”?", name, meant)
}

fn source(search: Option<usize>, field: usize) -> Source {
    search.map_or(Source::Own(field), |search| Source::Other { search, field })
}
