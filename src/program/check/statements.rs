//! Statements, and what may be assigned to.

use super::checker::{Checker, Found, Jump};
use super::values::{Key, Value};
use crate::message::message;
use crate::program::code::Shown;
use crate::program::fault::{Checked, Span};
use crate::program::graph::{Source, TRUE, Uniform, ZERO};
use crate::program::operation::Operation::{And, Equal};
use crate::program::operation::Type;
use crate::program::syntax::tree::{Action, Expression, Form, Function, Name, Statement};
use crate::program::words;

impl<'a> Checker<'a> {
    /// Runs a function with its parameters set to `arguments`, and gives its result.
    pub(super) fn enter(
        &mut self,
        function: &'a Function<'a>,
        arguments: &[Value<'a>],
    ) -> Checked<Value<'a>> {
        self.stack.push(function);
        for (parameter, &value) in function.parameters.iter().zip(arguments) {
            self.set(self.local(parameter.text), value);
        }
        let (depth, taken, jumps) = (self.stack.len(), self.path.taken, self.jumps.len());
        let loops = std::mem::take(&mut self.loops);
        self.block(&function.body)?;
        self.land(Jump::Return, jumps);
        let result = self.get(Key::Result(depth));
        self.path
            .variables
            .retain(|key, _| !matches!(*key, Key::Local(own, _) | Key::Result(own) if own == depth));
        (self.path.taken, self.loops) = (taken, loops);
        self.stack.pop();
        Ok(if matches!(result, Value::Unset(_)) { Value::Nothing } else { result })
    }

    fn block(&mut self, statements: &'a [Statement<'a>]) -> Checked<()> {
        for statement in statements {
            if self.path.goes_on {
                self.visit(statement.span, |checker| checker.statement(statement))?;
            }
        }
        Ok(())
    }

    pub(super) fn show(&mut self, span: Span, value: Value) {
        let shown = match value {
            Value::Scalar(node) => Shown::Scalar(node),
            Value::Vector(vector) => Shown::Vector(vector),
            _ => return,
        };
        self.note(span, shown);
    }

    fn statement(&mut self, &Statement { span, ref action }: &'a Statement<'a>) -> Checked<()> {
        self.note(span, Shown::Nothing);
        match action {
            Action::Assign { target, operator, value } => {
                let mut found = self.evaluate(value)?;
                if let Some(operator) = *operator {
                    self.refuse_global(target)?;
                    let old = self.evaluate(target)?;
                    if matches!((old.value, found.value), (Value::Scalar(_), Value::Vector(_))) {
                        return target.span.fail(message!(
                            "program-started-as-number",
                            "“{name}” is a number, and cannot take in a vector. Start it as a vector: {name} = vector(0, 0)",
                            name = self.quote(target.span)
                        ));
                    }
                    found.value = self.arithmetic(old, operator, found)?;
                }
                self.show(span, found.value);
                self.assign(target, found)
            }
            Action::If { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                self.note(span, Shown::Scalar(condition));
                self.branch(condition, &|checker| checker.block(then), &|checker| checker.block(otherwise))
            }
            Action::For { variable, source, body } => {
                let source = self.evaluate(source)?;
                self.repeat(variable.text, source, &|checker| checker.block(body))
            }
            Action::Evaluate(expression) => self.call_statement(expression),
            Action::Return(Some(value)) if self.stack.len() == 1 => value.span.fail(message!(
                "program-species-returns",
                "A species' function gives nothing back. To move the animal, write steer({text}).",
                text = self.quote(value.span)
            )),
            Action::Return(value) => {
                let value = value.as_ref().map(|value| self.evaluate(value)).transpose()?;
                let value = value.map_or(Value::Nothing, |found| found.value);
                self.show(span, value);
                self.set(Key::Result(self.stack.len()), value);
                self.jump(Jump::Return);
                Ok(())
            }
            Action::Continue | Action::Break if self.loops == 0 => span.fail(message!(
                "program-jump-outside-loop",
                "“{word}” belongs inside a “for” loop. To leave the function, write “return”.",
                word = self.quote(span)
            )),
            Action::Continue | Action::Break => {
                self.jump(if matches!(action, Action::Break) { Jump::Break } else { Jump::Continue });
                Ok(())
            }
            Action::Pass => Ok(()),
        }
    }

    fn call_statement(&mut self, expression: &'a Expression<'a>) -> Checked<()> {
        let value = self.evaluate(expression)?.value;
        match &*expression.form {
            Form::Call(call) if value == Value::Nothing || words::function(call.name.text).is_none() => Ok(()),
            Form::Compare(..) => expression.span.fail(message!(
                "program-unused-comparison",
                "This line compares, and then does nothing. To store a value write one “=”; to test it, start with “if”."
            )),
            _ => expression.span.fail(message!(
                "program-unused-value",
                "This line works out a value, and then does nothing with it. Store it with “=”, or give it to steer(…)."
            )),
        }
    }

    fn refuse_global(&self, target: &Expression<'a>) -> Checked<()> {
        match *target.form {
            Form::Name(Name { text: name, span })
                if self.globals.contains_key(name) && !self.path.variables.contains_key(&self.local(name)) =>
            {
                span.fail(message!(
                    "program-changes-global",
                    "“{name}” is shared by all animals, so none can change it. Use the animal's own memory: me.{name}",
                    name
                ))
            }
            _ => Ok(()),
        }
    }

    fn assign(&mut self, target: &'a Expression<'a>, found: Found<'a>) -> Checked<()> {
        if found.value == Value::Nothing {
            self.number(found)?;
        }
        match &*target.form {
            Form::Name(name) => {
                self.set(self.local(name.text), found.value);
                Ok(())
            }
            Form::Field(owner, field) => match self.evaluate(owner)? {
                Found { value: Value::Me, .. } => self.assign_own(*field, found),
                Found { value: Value::Other(_), .. } => target.span.fail(message!(
                    "program-changes-other",
                    "An animal can change only itself. Let the other one notice this in its own function, and change “me.{field}” there.",
                    field = field.text
                )),
                whole => {
                    self.refuse_global(owner)?;
                    self.field(whole, *field)?;
                    let (mut vector, part) = (self.vector(whole)?, self.number(found)?);
                    let axis = "xyz".find(field.text).unwrap_or(0);
                    vector[axis] = if axis < self.fields.dimensions { part } else { ZERO };
                    self.assign(owner, Found { value: Value::Vector(vector), ..found })
                }
            },
            _ => target.span.fail(message!(
                "program-bad-target",
                "Only a name, or me.name, can stand on the left of “=”. To compare two things, write “==”."
            )),
        }
    }

    fn assign_own(&mut self, field: Name<'a>, found: Found<'a>) -> Checked<()> {
        match field.text {
            "velocity" => {
                self.set(Key::Velocity, Value::Vector(self.vector(found)?));
                self.set(Key::Driven, Value::Scalar(TRUE));
                Ok(())
            }
            "position" => self.place_animal(field.span, found),
            name @ ("forward" | "speed") => field.span.fail(message!(
                "program-follows-velocity",
                "“me.{name}” follows from the velocity. Set that instead, as in: me.velocity = me.forward * 3",
                name
            )),
            name => {
                let Some(index) = self.memory.iter().position(|memory| memory.name == name) else {
                    self.field(Found { value: Value::Me, ..found }, field)?;
                    return field.span.fail(message!(
                        "program-read-only",
                        "“me.{name}” is kept by the scene, and cannot be set. Choose another name for your own.",
                        name
                    ));
                };
                let is_vector = &mut self.memory[index].is_vector;
                if found.value != Value::Zero {
                    is_vector.get_or_insert(matches!(found.value, Value::Vector(_)));
                }
                let value = match *is_vector {
                    Some(true) => Value::Vector(self.vector(found)?),
                    Some(false) => Value::Scalar(self.number(found)?),
                    None => Value::Zero,
                };
                self.set(Key::Memory(index), value);
                Ok(())
            }
        }
    }

    fn place_animal(&mut self, span: Span, found: Found<'a>) -> Checked<()> {
        let (position, age) =
            (self.vector(found)?, self.graph.input(Source::Own(self.fields.age()), Type::Number));
        let time = self.graph.uniform(Uniform::Time);
        let tested = self.graph.needed_by([self.path.taken]);
        self.visits += tested.len() / 16;
        if !tested[age] && !tested[time] && self.graph.constant(self.path.taken) != Some(0.0) {
            return span.fail(message!(
                "program-sets-position",
                "The scene moves the animal for you: use steer(…), or set me.velocity. To choose where it starts, set me.position under “if me.age == 0:”."
            ));
        }
        let (is_new, may_place) =
            (self.graph.binary(Equal, age, ZERO), self.graph.uniform(Uniform::MayPlace));
        let placed = self.graph.binary(And, is_new, may_place);
        let position = self.either(placed, position, self.vector_at(Key::Position));
        self.set(Key::Position, Value::Vector(position));
        self.set(Key::Placed, Value::Scalar(placed));
        Ok(())
    }
}
