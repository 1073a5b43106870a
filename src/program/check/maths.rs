//! The functions that only give a value: maths, chance, and sums over a loop.

use super::arguments::Arguments;
use super::checker::{Checker, Found};
use super::values::{Key, Value};
use crate::message::message;
use crate::program::fault::Checked;
use crate::program::graph::{FALSE, Node, ONE, TRUE, ZERO};
use crate::program::operation::Operation::*;
use crate::program::operation::{Draw, Type};
use crate::program::syntax::tree::{Call, Generator, Operator};
use crate::space::mix;

/// Keeps a program's draws apart from the scene's own.
const CHANNELS: u64 = 1 << 63;

impl<'a> Checker<'a> {
    pub(super) fn maths(&mut self, call: &Call<'a>, given: &Arguments<'a>) -> Checked<Value<'a>> {
        let vector = match call.name.text {
            "vector" => {
                let z = given.0[2].map_or(Ok(ZERO), |z| self.number(z));
                let parts = [self.number(given.at(0))?, self.number(given.at(1))?, z?];
                self.each_axis(|_, axis| parts[axis])
            }
            "unit" => self.unit(self.vector(given.at(0))?),
            "left" => self.left(self.vector(given.at(0))?),
            "cross" => self.cross(self.vector(given.at(0))?, self.vector(given.at(1))?),
            "limit" => {
                let (vector, most) = (self.vector(given.at(0))?, self.number(given.at(1))?);
                self.limit(vector, most)
            }
            "rotate" => {
                let (vector, angle) = (self.vector(given.at(0))?, self.number(given.at(1))?);
                self.rotate(vector, angle, given.0[2].map(|axis| self.vector(axis)).transpose()?)
            }
            "random_direction" => {
                let (channel, ids) = self.chance(call)?;
                self.each_axis(|graph, axis| graph.random(Draw::Direction(axis), channel, ids))
            }
            _ => return Ok(Value::Scalar(self.scalar_maths(call, given)?)),
        };
        Ok(Value::Vector(vector))
    }

    fn scalar_maths(&mut self, call: &Call<'a>, given: &Arguments<'a>) -> Checked<Node> {
        let operation = match call.name.text {
            "length" => return Ok(self.length(self.vector(given.at(0))?)),
            "dot" => return Ok(self.dot(self.vector(given.at(0))?, self.vector(given.at(1))?)),
            "clamp" => {
                let [number, least, most] = [0, 1, 2].map(|index| self.number(given.at(index)));
                return Ok(self.clamp(number?, least?, most?));
            }
            name @ ("random" | "gauss") => {
                let (channel, ids) = self.chance(call)?;
                return Ok(self.graph.random(
                    if name == "gauss" { Draw::Gauss } else { Draw::Uniform },
                    channel,
                    ids,
                ));
            }
            "min" => Min,
            "max" => Max,
            "atan2" => Atan2,
            "abs" => Abs,
            "floor" => Floor,
            "sqrt" => Sqrt,
            "exp" => Exp,
            "log" => Log,
            "sin" => Sin,
            "cos" => Cos,
            _ => Tan,
        };
        let first = self.number(given.at(0))?;
        if given.0.len() == 1 {
            return Ok(self.graph.unary(operation, first));
        }
        given.0[1..].iter().flatten().try_fold(first, |so_far, &next| {
            let next = self.number(next)?;
            Ok(self.graph.binary(operation, so_far, next))
        })
    }

    /// The channel of a draw, and the ids that it is for.
    fn chance(&mut self, call: &Call<'a>) -> Checked<(u64, [Node; 2])> {
        self.animal(call.name.span)?;
        let other = if self.search.is_some() { self.id(self.search) } else { ZERO };
        Ok((mix(self.place ^ call.place) | CHANNELS, [self.id(None), other]))
    }

    fn count_one(&mut self, tally: Key<'a>) {
        let so_far = self.scalar_at(tally, Type::Number);
        let count = self.graph.binary(Add, so_far, ONE);
        self.set(tally, Value::Scalar(count));
    }

    pub(super) fn count(&mut self, group: Found<'a>) -> Checked<Node> {
        if matches!(group.value, Value::Vector(_)) {
            return group.span.fail(message!(
                "program-write-instead",
                "Write “{instead}” here, instead of “{word}”.",
                instead = "length",
                word = "len"
            ));
        }
        let tally = Key::Tally(self.depth);
        self.repeat("", group, &|checker| {
            checker.count_one(tally);
            Ok(())
        })?;
        let count = self.scalar_at(tally, Type::Number);
        self.path.variables.remove(&tally);
        Ok(count)
    }

    /// `sum`, `mean`, `min`, `max`, `any`, `all` or `len` of a generator.
    pub(super) fn aggregate(&mut self, name: &str, generator: &'a Generator<'a>) -> Checked<Value<'a>> {
        let source = self.evaluate(&generator.source)?;
        let (partial, tally, variable) =
            (Key::Partial(self.depth), Key::Tally(self.depth), self.local(generator.variable.text));
        let first = match name {
            "min" => Value::Scalar(self.graph.number(f32::INFINITY)),
            "max" => Value::Scalar(self.graph.number(f32::NEG_INFINITY)),
            "any" => Value::Scalar(FALSE),
            "all" => Value::Scalar(TRUE),
            _ => Value::Zero,
        };
        self.set(partial, first);
        let add = |checker: &mut Self| {
            let item = checker.evaluate(&generator.item)?;
            let so_far = checker.fold(name, Found { value: checker.get(partial), ..item }, item)?;
            checker.set(partial, so_far);
            checker.count_one(tally);
            Ok(())
        };
        let hidden = self.path.variables.get(&variable).copied();
        self.repeat(generator.variable.text, source, &|checker| match &generator.filter {
            None => add(checker),
            Some(filter) => {
                let passes = checker.condition(filter)?;
                checker.branch(passes, &add, &|_| Ok(()))
            }
        })?;
        let (total, count) = (self.get(partial), self.scalar_at(tally, Type::Number));
        self.path.variables.retain(|key, _| ![partial, tally, variable].contains(key));
        self.path.variables.extend(hidden.map(|value| (variable, value)));
        let found = |value| Found { value, span: source.span };
        Ok(match name {
            "len" => Value::Scalar(count),
            "mean" => self.arithmetic(found(total), Operator::Divide, found(Value::Scalar(count)))?,
            "min" | "max" => {
                total.merge(self.graph.convert(count, Type::Truth), Value::Zero, &mut self.graph)
            }
            _ => total,
        })
    }

    fn fold(&mut self, name: &str, so_far: Found<'a>, item: Found<'a>) -> Checked<Value<'a>> {
        let (operation, a, b) = match name {
            "len" => return Ok(Value::Zero),
            "min" | "max" => {
                (if name == "min" { Min } else { Max }, self.number(so_far)?, self.number(item)?)
            }
            "any" | "all" => (if name == "any" { Or } else { And }, self.truth(so_far)?, self.truth(item)?),
            _ => return self.arithmetic(so_far, Operator::Add, item),
        };
        Ok(Value::Scalar(self.graph.binary(operation, a, b)))
    }
}
