//! Operators, conditions and choices.

use super::checker::{Checker, Found};
use super::values::{Key, Value};
use crate::message::message;
use crate::program::fault::{Checked, Span};
use crate::program::graph::{FALSE, Node, ONE, TRUE, ZERO};
use crate::program::operation::Operation::*;
use crate::program::operation::{Type, is_multiplied, multiplied};
use crate::program::syntax::tree::{Comparison, Expression, Form, Operator};

type Side<'f, 'a> = &'f dyn Fn(&mut Checker<'a>) -> Checked<Value<'a>>;

impl<'a> Checker<'a> {
    pub(super) fn evaluate(&mut self, expression: &'a Expression<'a>) -> Checked<Found<'a>> {
        let value = self.visit(expression.span, |checker| checker.form(expression))?;
        Ok(Found { value, span: expression.span })
    }

    pub(super) fn condition(&mut self, expression: &'a Expression<'a>) -> Checked<Node> {
        let found = self.evaluate(expression)?;
        self.truth(found)
    }

    /// As in Python, a number is true unless it is zero, and a group unless it is empty.
    pub(super) fn truth(&mut self, found: Found<'a>) -> Checked<Node> {
        let number = match found.value {
            Value::Neighbours { .. } => self.count(found)?,
            Value::Scalar(node) => node,
            _ => self.number(found)?,
        };
        Ok(self.graph.convert(number, Type::Truth))
    }

    fn form(&mut self, expression: &'a Expression<'a>) -> Checked<Value<'a>> {
        let span = expression.span;
        let truth_of = |side| move |checker: &mut Self| Ok(Value::Scalar(checker.condition(side)?));
        Ok(match &*expression.form {
            Form::Number(number) => Value::Scalar(self.graph.number(*number)),
            Form::Truth(truth) => Value::Scalar(if *truth { TRUE } else { FALSE }),
            Form::Text(text) => Value::Text(text),
            Form::Name(name) => self.name(*name)?,
            Form::Field(owner, field) => {
                let owner = self.evaluate(owner)?;
                self.field(owner, *field)?
            }
            Form::Call(call) => self.call(call, span)?,
            Form::Negate(operand) => match self.evaluate(operand)? {
                Found { value: Value::Zero, .. } => Value::Zero,
                Found { value: Value::Vector(vector), .. } => {
                    Value::Vector(self.each_axis(|graph, axis| graph.unary(Negate, vector[axis])))
                }
                found => {
                    let number = self.number(found)?;
                    Value::Scalar(self.graph.unary(Negate, number))
                }
            },
            Form::Not(operand) => {
                let truth = self.condition(operand)?;
                Value::Scalar(self.graph.unary(Not, truth))
            }
            Form::Arithmetic(left, operator, right) => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                self.arithmetic(left, *operator, right)?
            }
            Form::Compare(first, rest) => Value::Scalar(self.compare(first, rest)?),
            Form::And(left, right) => {
                self.choose(left, &truth_of(right), &|_| Ok(Value::Scalar(FALSE)), span)?
            }
            Form::Or(left, right) => {
                self.choose(left, &|_| Ok(Value::Scalar(TRUE)), &truth_of(right), span)?
            }
            Form::Choose { condition, yes, no } => {
                let value_of = |side| move |checker: &mut Self| Ok(checker.evaluate(side)?.value);
                self.choose(condition, &value_of(yes), &value_of(no), span)?
            }
            Form::Generator(_) => {
                return span.fail(message!(
                    "program-bare-generator",
                    "A “for” inside a line belongs in sum, mean, min, max, any or all, as in: mean(other.offset for other in neighbours())"
                ));
            }
        })
    }

    /// Only the side that is chosen has its effects.
    fn choose(
        &mut self,
        condition: &'a Expression<'a>,
        yes: Side<'_, 'a>,
        no: Side<'_, 'a>,
        span: Span,
    ) -> Checked<Value<'a>> {
        let (condition, key) = (self.condition(condition)?, Key::Partial(self.depth));
        let keep = |checker: &mut Self, side: Side<'_, 'a>| {
            let value = side(checker)?;
            checker.path.variables.insert(key, value);
            Ok(())
        };
        self.branch(condition, &|checker| keep(checker, yes), &|checker| keep(checker, no))?;
        match self.path.variables.remove(&key) {
            None | Some(Value::Unset(_)) => span.fail(message!(
                "program-mixed-choice",
                "Both sides of this choice must be numbers, or both vectors. The zero vector is vector(0, 0)."
            )),
            Some(value) => Ok(value),
        }
    }

    fn compare(
        &mut self,
        first: &'a Expression<'a>,
        rest: &'a [(Comparison, Expression<'a>)],
    ) -> Checked<Node> {
        let (mut left, mut all) = (self.evaluate(first)?, TRUE);
        for (comparison, right) in rest {
            let right = self.evaluate(right)?;
            let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
            let holds = match (left.value, right.value) {
                // An animal is never its own neighbour.
                (Value::Me, Value::Other(_)) | (Value::Other(_), Value::Me) if is_equality => FALSE,
                (Value::Vector(_), _) | (Value::Zero, Value::Vector(_)) if is_equality => {
                    let (a, b) = (self.vector(left)?, self.vector(right)?);
                    let equal = self.zip(Equal, a, b).into_iter().take(self.fields.dimensions);
                    equal.fold(TRUE, |all, equal| self.graph.binary(And, all, equal))
                }
                _ => {
                    let (a, b) = (self.number(left)?, self.number(right)?);
                    match comparison {
                        Comparison::Less => self.graph.binary(Less, a, b),
                        Comparison::AtMost => self.graph.binary(AtMost, a, b),
                        Comparison::Greater => self.graph.binary(Less, b, a),
                        Comparison::AtLeast => self.graph.binary(AtMost, b, a),
                        Comparison::Equal | Comparison::Unequal => self.graph.binary(Equal, a, b),
                    }
                }
            };
            let holds = if *comparison == Comparison::Unequal { self.graph.unary(Not, holds) } else { holds };
            (left, all) = (right, self.graph.binary(And, all, holds));
        }
        Ok(all)
    }

    pub(super) fn arithmetic(
        &mut self,
        left: Found<'a>,
        operator: Operator,
        right: Found<'a>,
    ) -> Checked<Value<'a>> {
        let operation = match operator {
            Operator::Add => Add,
            Operator::Subtract => Subtract,
            Operator::Multiply => Multiply,
            Operator::Divide => Divide,
            Operator::Remainder | Operator::Power => {
                let (a, b) = (self.number(left)?, self.number(right)?);
                let is_power = operator == Operator::Power;
                return Ok(Value::Scalar(if is_power { self.power(a, b) } else { self.remainder(a, b) }));
            }
        };
        let (a, b) = match (left.value, operation, right.value) {
            (Value::Zero, _, Value::Zero)
            | (Value::Zero, Multiply | Divide, Value::Scalar(_))
            | (Value::Scalar(_), Multiply, Value::Zero) => return Ok(Value::Zero),
            (Value::Vector(_), Multiply, Value::Vector(_)) => {
                return left.span.to(right.span).fail(message!(
                    "program-vector-times-vector",
                    "Two vectors cannot be multiplied. Multiply a vector by a number, or use dot(a, b)."
                ));
            }
            (Value::Vector(_), Add | Subtract, _) | (_, Add | Subtract, Value::Vector(_)) => {
                (self.vector(left)?, self.vector(right)?)
            }
            (Value::Vector(vector), ..) => (vector, [self.number(right)?; 3]),
            (_, Multiply, Value::Vector(vector)) => (vector, [self.number(left)?; 3]),
            _ => {
                let (a, b) = (self.number(left)?, self.number(right)?);
                return Ok(Value::Scalar(self.graph.binary(operation, a, b)));
            }
        };
        Ok(Value::Vector(self.zip(operation, a, b)))
    }

    fn power(&mut self, base: Node, exponent: Node) -> Node {
        match self.graph.constant(exponent).filter(|&exponent| is_multiplied(exponent)) {
            Some(exponent) => {
                multiplied(base, exponent as u32, ONE, |a, b| self.graph.binary(Multiply, a, b))
            }
            None => self.graph.binary(Power, base, exponent),
        }
    }

    /// With the sign of `b`, as in Python.
    fn remainder(&mut self, a: Node, b: Node) -> Node {
        let graph = &mut self.graph;
        let quotient = graph.binary(Divide, a, b);
        let whole = graph.unary(Floor, quotient);
        let taken = graph.binary(Multiply, b, whole);
        let (left, by_zero) = (graph.binary(Subtract, a, taken), graph.binary(Equal, b, ZERO));
        graph.select(by_zero, ZERO, left)
    }
}
