//! A plain interpreter of the syntax tree: one animal at a time, with real branches, and every pair tested.
//! It shares only the parser and the source of random numbers with the fast one.

use crate::program::Setting;
use crate::program::operation::Draw;
use crate::program::syntax::tree::{
    Action, Call, Comparison, Expression, Form, Function, Module, Operator, Statement,
};
use crate::space::{Noise, mix};
use glam::Vec3;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Vector(Vec3),
    Me,
    Other(usize),
    Species(usize),
    Many(Vec<Value>),
    Nothing,
}
use Value::{Number, Vector};

#[derive(Clone, Debug)]
pub struct Animal {
    pub id: u32,
    pub species: usize,
    pub position: Vec3,
    pub velocity: Vec3,
    pub steps: f32,
    pub memory: BTreeMap<String, Value>,
}

enum Flow {
    Next,
    Continue,
    Break,
    Return(Value),
}

type Names<'a> = BTreeMap<&'a str, Value>;

struct Interpreter<'a> {
    module: &'a Module<'a>,
    setting: &'a Setting<'a>,
    all: &'a [Animal],
    globals: Names<'a>,
    options: Names<'a>,
    before: &'a Animal,
    me: Animal,
    force: Vec3,
    driven: bool,
    place: u64,
    other: u32,
}

impl Value {
    pub fn number(&self) -> f32 {
        match self {
            Number(number) => *number,
            Self::Many(values) => values.len() as f32,
            _ => panic!("{self:?} is no number"),
        }
    }

    fn vector(&self) -> Vec3 {
        if let Vector(vector) = self { *vector } else { panic!("{self:?} is no vector") }
    }
}

fn truth(holds: bool) -> Value {
    Number(holds.into())
}

fn divide(a: f32, b: f32) -> f32 {
    if b == 0.0 { 0.0 } else { a / b }
}

fn least(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

fn greatest(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

fn or_zero(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}

fn bounded(number: f32, bound: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-bound, bound) + 0.0 }
}

fn unit(vector: Vec3) -> Vec3 {
    vector * divide(1.0, vector.length())
}

fn arithmetic(a: f32, operator: Operator, b: f32) -> f32 {
    match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => divide(a, b),
        Operator::Remainder if b == 0.0 => 0.0,
        Operator::Remainder => a - b * (a / b).floor(),
        Operator::Power if b == 0.0 => 1.0,
        Operator::Power if (1.0..=16.0).contains(&b) && b.fract() == 0.0 => {
            let root = arithmetic(a, operator, (b / 2.0).floor());
            if b % 2.0 == 1.0 { root * root * a } else { root * root }
        }
        Operator::Power => or_zero(libm::powf(a, b)),
    }
}

/// The next state of each animal. Neighbours are met in the order of `all`.
pub fn step(module: &Module, all: &[Animal], setting: &Setting) -> Vec<Animal> {
    let species = Vec::from_iter(module.functions.iter().filter(|function| function.species.is_some()));
    let next = |before| {
        let (globals, options, me) = (Names::new(), Names::new(), Animal::clone(before));
        let mut interpreter = Interpreter {
            module,
            setting,
            all,
            globals,
            options,
            before,
            me,
            force: Vec3::ZERO,
            driven: false,
            place: 0,
            other: 0,
        };
        interpreter.live(&species);
        interpreter.me
    };
    all.iter().map(next).collect()
}

impl<'a> Interpreter<'a> {
    fn live(&mut self, species: &[&'a Function<'a>]) {
        self.globals
            .extend(species.iter().enumerate().map(|(index, own)| (own.name.text, Value::Species(index))));
        for (name, expression) in &self.module.constants {
            let value = self.evaluate(expression, &mut Names::new());
            self.globals.insert(name.text, value);
        }
        let function = species[self.me.species];
        for option in &function.species.as_ref().unwrap().arguments {
            let value = self.evaluate(&option.value, &mut Names::new());
            self.options.insert(option.keyword.unwrap().text, value);
        }
        self.block(&function.body, &mut Names::new());
        self.travel();
        for value in self.me.memory.values_mut() {
            *value = match *value {
                Vector(vector) => Vector(vector.map(|part| bounded(part, f32::MAX))),
                _ => Number(bounded(value.number(), f32::MAX)),
            };
        }
        self.me.steps += 1.0;
    }

    fn option(&self, name: &str, usual: f32) -> f32 {
        self.options.get(name).map_or(usual, Value::number)
    }

    fn travel(&mut self) {
        let (setting, speed, old) =
            (self.setting, self.option("speed", self.setting.speed), self.before.velocity);
        let (wanted, slowest, fastest) = match self.driven {
            true => (self.me.velocity, 1e-4, 1e6),
            false => (
                old + self.force * (setting.agility * setting.time_step * speed),
                setting.slowest * speed,
                speed,
            ),
        };
        let wanted = self.flat(wanted).map(|part| bounded(part, 1e6));
        let way = if wanted.length() > 1e-12 { wanted } else { old };
        self.me.velocity = way * (wanted.length().clamp(slowest, fastest) / way.length()) + 0.0;
        for axis in 0..setting.world.dimensions() {
            let (side, free) = (
                setting.world.size[axis],
                self.me.position[axis] + self.me.velocity[axis] * setting.time_step,
            );
            let lap = if setting.world.wraps { side } else { 2.0 * side };
            let place = Some(free - lap * (free * lap.recip()).floor())
                .filter(|&place| 0.0 < place && place < lap)
                .unwrap_or(0.0);
            self.me.position[axis] = if place > side { lap - place } else { place };
            self.me.velocity[axis] *= if place > side { -1.0 } else { 1.0 };
        }
    }

    fn flat(&self, vector: Vec3) -> Vec3 {
        if self.setting.world.dimensions() == 2 { vector.with_z(0.0) } else { vector }
    }

    fn offset(&self, other: usize) -> Vec3 {
        self.setting.world.offset(self.before.position, self.all[other].position)
    }

    fn block(&mut self, statements: &'a [Statement<'a>], names: &mut Names<'a>) -> Flow {
        for statement in statements {
            match self.statement(&statement.action, names) {
                Flow::Next => {}
                jump => return jump,
            }
        }
        Flow::Next
    }

    fn statement(&mut self, action: &'a Action<'a>, names: &mut Names<'a>) -> Flow {
        match action {
            Action::Assign { target, operator, value } => {
                let mut value = self.evaluate(value, names);
                if let Some(operator) = *operator {
                    let old = self.evaluate(target, names);
                    value = self.combine(&old, operator, &value);
                }
                self.assign(target, value, names);
            }
            Action::If { condition, then, otherwise } => {
                let holds = self.holds(condition, names);
                return self.block(if holds { then } else { otherwise }, names);
            }
            Action::For { variable, source, body } => {
                return self.repeat(variable.text, source, names, &mut |this, names| this.block(body, names));
            }
            Action::Evaluate(expression) => _ = self.evaluate(expression, names),
            Action::Return(value) => {
                return Flow::Return(
                    value.as_ref().map_or(Value::Nothing, |value| self.evaluate(value, names)),
                );
            }
            Action::Continue => return Flow::Continue,
            Action::Break => return Flow::Break,
            Action::Pass => {}
        }
        Flow::Next
    }

    fn repeat(
        &mut self,
        variable: &'a str,
        source: &'a Expression<'a>,
        names: &mut Names<'a>,
        body: &mut dyn FnMut(&mut Self, &mut Names<'a>) -> Flow,
    ) -> Flow {
        let Value::Many(items) = self.evaluate(source, names) else { panic!("no group") };
        let outside = (self.place, self.other);
        for (turn, item) in items.into_iter().enumerate() {
            match item {
                Value::Other(other) => self.other = self.all[other].id,
                _ => self.place = mix(outside.0 ^ !(turn as u64)),
            }
            names.insert(variable, item);
            let flow = body(self, names);
            (self.place, self.other) = outside;
            match flow {
                Flow::Break => break,
                Flow::Return(_) => return flow,
                _ => {}
            }
        }
        Flow::Next
    }

    fn assign(&mut self, target: &'a Expression<'a>, value: Value, names: &mut Names<'a>) {
        match &*target.form {
            Form::Name(name) => _ = names.insert(name.text, value),
            Form::Field(owner, field) => match (self.evaluate(owner, names), field.text) {
                (Vector(mut vector), axis) => {
                    vector["xyz".find(axis).unwrap()] = value.number();
                    self.assign(owner, Vector(self.flat(vector)), names);
                }
                (_, "velocity") => (self.me.velocity, self.driven) = (value.vector(), true),
                (_, name) => _ = self.me.memory.insert(name.into(), value),
            },
            _ => panic!("no target"),
        }
    }

    fn holds(&mut self, condition: &'a Expression<'a>, names: &mut Names<'a>) -> bool {
        self.evaluate(condition, names).number() != 0.0
    }

    fn combine(&self, a: &Value, operator: Operator, b: &Value) -> Value {
        let spread =
            |value: &Value| if let Vector(vector) = value { *vector } else { Vec3::splat(value.number()) };
        let parts = Vec3::from([0, 1, 2].map(|axis| arithmetic(spread(a)[axis], operator, spread(b)[axis])));
        if matches!((a, b), (Number(_), Number(_))) { Number(parts.x) } else { Vector(self.flat(parts)) }
    }

    fn evaluate(&mut self, expression: &'a Expression<'a>, names: &mut Names<'a>) -> Value {
        let world = self.setting.world;
        match &*expression.form {
            Form::Number(number) => Number(*number),
            Form::Truth(holds) => truth(*holds),
            Form::Name(name) => match name.text {
                "me" => Value::Me,
                "dt" => Number(self.setting.time_step),
                "time" => Number(self.setting.step as f32 * self.setting.time_step),
                "inf" => Number(f32::INFINITY),
                "middle" => Vector(world.size * 0.5 - self.me.position),
                "target" => Vector(world.offset(self.me.position, self.setting.target.unwrap())),
                name => names.get(name).unwrap_or_else(|| &self.globals[name]).clone(),
            },
            Form::Field(owner, field) => {
                let owner = self.evaluate(owner, names);
                self.field(&owner, field.text)
            }
            Form::Call(call) => self.call(call, names),
            Form::Negate(operand) => {
                let operand = self.evaluate(operand, names);
                self.combine(&operand, Operator::Multiply, &Number(-1.0))
            }
            Form::Not(operand) => truth(!self.holds(operand, names)),
            Form::Arithmetic(a, operator, b) => {
                let (a, b) = (self.evaluate(a, names), self.evaluate(b, names));
                self.combine(&a, *operator, &b)
            }
            Form::Compare(first, rest) => {
                let (mut a, mut all) = (self.evaluate(first, names).number(), true);
                for (comparison, next) in rest {
                    let b = self.evaluate(next, names).number();
                    all &= match comparison {
                        Comparison::Less => a < b,
                        Comparison::AtMost => a <= b,
                        Comparison::Greater => a > b,
                        Comparison::AtLeast => a >= b,
                        Comparison::Equal => a == b,
                        Comparison::Unequal => a != b,
                    };
                    a = b;
                }
                truth(all)
            }
            Form::And(a, b) => truth(self.holds(a, names) && self.holds(b, names)),
            Form::Or(a, b) => truth(self.holds(a, names) || self.holds(b, names)),
            Form::Choose { condition, yes, no } => {
                let chosen = if self.holds(condition, names) { yes } else { no };
                self.evaluate(chosen, names)
            }
            Form::Text(_) | Form::Generator(_) => Value::Nothing,
        }
    }

    fn field(&self, owner: &Value, name: &str) -> Value {
        let animal = match *owner {
            Vector(vector) => return Number(vector["xyz".find(name).unwrap()]),
            Value::Other(other) if name == "offset" => return Vector(self.offset(other)),
            Value::Other(other) if name == "distance" => return Number(self.offset(other).length()),
            Value::Other(other) => &self.all[other],
            _ => &self.me,
        };
        match name {
            "position" => Vector(animal.position),
            "velocity" => Vector(animal.velocity),
            "forward" => Vector(self.flat(unit(animal.velocity))),
            "speed" => Number(animal.velocity.length()),
            "id" => Number(animal.id as f32),
            "age" => Number(animal.steps * self.setting.time_step),
            _ => animal.memory[name].clone(),
        }
    }

    fn neighbours(&self, species: Option<&Value>, within: Option<f32>, most: Option<f32>) -> Value {
        let species = if let Some(&Value::Species(species)) = species { species } else { self.me.species };
        let (radius, view) =
            (within.unwrap_or(self.option("sight", self.setting.sight)), self.option("view", 360.0));
        let (cosine, forward) = (libm::cosf((view / 2.0).to_radians()), unit(self.before.velocity));
        let is_seen = |&other: &usize| {
            let (squared, ahead) = (self.offset(other).length_squared(), self.offset(other).dot(forward));
            let in_view = view == 360.0 || ahead * ahead.abs() >= cosine * cosine.abs() * squared;
            self.all[other].species == species
                && self.all[other].id != self.me.id
                && squared <= radius * radius
                && in_view
        };
        let mut seen = Vec::from_iter((0..self.all.len()).filter(is_seen));
        if let Some(most) = most {
            seen.sort_by_key(|&other| (self.offset(other).length_squared().to_bits(), self.all[other].id));
            seen.truncate(most as usize);
        }
        Value::Many(seen.into_iter().map(Value::Other).collect())
    }

    /// An empty sum has no value to take its type from, so a generated program shows it in the name of the variable.
    fn aggregate(&mut self, name: &str, values: &[Value], is_vector: bool) -> Value {
        let zero = if is_vector { Vector(Vec3::ZERO) } else { Number(0.0) };
        let (total, numbers) = (
            values.iter().fold(zero, |sum, value| self.combine(&sum, Operator::Add, value)),
            values.iter().map(Value::number),
        );
        match name {
            "sum" => total,
            "mean" => self.combine(&total, Operator::Divide, &Number(values.len() as f32)),
            "len" => Number(values.len() as f32),
            "any" => truth(numbers.clone().any(|number| number != 0.0)),
            "all" => truth(numbers.clone().all(|number| number != 0.0)),
            _ if values.is_empty() => Number(0.0),
            "min" => Number(numbers.fold(f32::INFINITY, least)),
            _ => Number(numbers.fold(f32::NEG_INFINITY, greatest)),
        }
    }

    fn call(&mut self, call: &'a Call<'a>, names: &mut Names<'a>) -> Value {
        let name = call.name.text;
        if let Some(Form::Generator(generator)) = call.arguments.first().map(|argument| &*argument.value.form)
        {
            let mut values = Vec::new();
            self.repeat(
                generator.variable.text,
                &generator.source,
                &mut names.clone(),
                &mut |this, names| {
                    if generator.filter.as_ref().is_none_or(|filter| this.holds(filter, names)) {
                        values.push(this.evaluate(&generator.item, names));
                    }
                    Flow::Next
                },
            );
            return self.aggregate(name, &values, generator.variable.text.ends_with("_v"));
        }
        let mut given =
            Vec::from_iter(call.arguments.iter().map(|argument| self.evaluate(&argument.value, names)));
        let within =
            given.pop_if(|_| call.arguments.last().unwrap().keyword.is_some()).map(|within| within.number());
        if let Some(helper) = self.module.functions.iter().find(|function| function.name.text == name) {
            let place = self.place;
            self.place = mix(place ^ call.place);
            let flow = self
                .block(&helper.body, &mut helper.parameters.iter().map(|own| own.text).zip(given).collect());
            self.place = place;
            return if let Flow::Return(value) = flow { value } else { Value::Nothing };
        }
        match name {
            "steer" => self.force += given[0].vector(),
            "neighbours" => return self.neighbours(given.first(), within, None),
            "nearest" => return self.neighbours(given.get(1), within, Some(given[0].number())),
            "range" => {
                return Value::Many((0..given[0].number() as u8).map(|turn| Number(turn.into())).collect());
            }
            _ => return self.maths(call, &given),
        }
        Value::Nothing
    }

    fn draw(&self, draw: Draw, call: &Call) -> f32 {
        let noise = Noise::new(self.setting.seed, self.setting.step, mix(self.place ^ call.place) | 1 << 63);
        let apply = if self.setting.world.dimensions() == 2 { Draw::apply::<2> } else { Draw::apply::<3> };
        apply(draw, &noise, f32::from_bits(self.me.id).into(), f32::from_bits(self.other).into()).to_array()
            [0]
    }

    fn maths(&self, call: &Call, given: &[Value]) -> Value {
        let (x, v, dimensions) = (
            |index: usize| given[index].number(),
            |index: usize| given[index].vector(),
            self.setting.world.dimensions(),
        );
        let left =
            |v: Vec3| if dimensions == 2 { Vec3::new(-v.y, v.x, 0.0) } else { Vec3::new(v.z, 0.0, -v.x) };
        let vector = match call.name.text {
            "vector" => Vec3::new(x(0), x(1), x(2)),
            "unit" => unit(v(0)),
            "left" => left(v(0)),
            "cross" if dimensions == 2 => Vec3::ZERO,
            "cross" => v(0).cross(v(1)),
            "limit" if greatest(x(1), 0.0) < v(0).length() => v(0) * (greatest(x(1), 0.0) / v(0).length()),
            "limit" => v(0),
            "rotate" => {
                let (sin, cos, axis) = (or_zero(libm::sinf(x(1))), or_zero(libm::cosf(x(1))), unit(v(2)));
                let (across, along) = if dimensions == 2 {
                    (left(v(0)), Vec3::ZERO)
                } else {
                    (axis.cross(v(0)), axis * axis.dot(v(0)))
                };
                (v(0) - along) * cos + across * sin + along
            }
            "random_direction" => {
                Vec3::from([0, 1, 2].map(|axis| self.draw(Draw::Direction(axis % dimensions), call)))
            }
            name => {
                return Number(match name {
                    "slider" | "len" => x(0),
                    "length" => v(0).length(),
                    "dot" => v(0).dot(v(1)),
                    "abs" => x(0).abs(),
                    "floor" => x(0).floor(),
                    "min" => least(x(0), x(1)),
                    "max" => greatest(x(0), x(1)),
                    "clamp" => least(greatest(x(0), x(1)), x(2)),
                    "sqrt" => greatest(x(0), 0.0).sqrt(),
                    "exp" => or_zero(libm::expf(least(x(0), 88.0))),
                    "log" => or_zero(libm::logf(x(0))),
                    "sin" => or_zero(libm::sinf(x(0))),
                    "cos" => or_zero(libm::cosf(x(0))),
                    "tan" => or_zero(libm::tanf(x(0))),
                    "atan2" => or_zero(libm::atan2f(x(0) + 0.0, x(1) + 0.0)),
                    "random" => self.draw(Draw::Uniform, call),
                    "gauss" => self.draw(Draw::Gauss, call),
                    "in_zone" => self.setting.terrain.in_zone(self.before.position).into(),
                    _ => panic!("no function {name}"),
                });
            }
        };
        Vector(self.flat(vector))
    }
}
