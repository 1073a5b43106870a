//! The top level of a program, and the inference of its memory's types.

use super::calls::public_name;
use super::checker::{Checker, Path, Remembered};
use super::names::misspelt_field;
use super::values::Value;
use crate::message::message;
use crate::program::code::{Code, Declared, Memory, Rules, Slider};
use crate::program::fault::{Checked, Span, closest};
use crate::program::graph::{Fields, Graph, Source, Uniform};
use crate::program::limits::{MOST_MEMORY, MOST_SLIDERS, MOST_SPECIES, most_animals};
use crate::program::operation::Operation::{Add, Divide, Floor, Min, Multiply, Subtract};
use crate::program::syntax::tree::{Call, Form, Module, Name};
use crate::program::words::{self, WordKind};

/// Memory that the picture shows, with its first value.
const APPEARANCE: [(&str, f32); 3] = [("colour", -1.0), ("size", 1.0), ("roll", 0.0)];

/// Memory can be read before the line that shows its type, so the program is checked until no type is new.
/// What is still unknown then is a number.
pub(in crate::program) fn check<'a>(
    text: &'a str,
    module: &'a Module<'a>,
    dimensions: usize,
) -> Checked<(Code, Declared)> {
    let (mut memory, mut visits) = (remembered(module)?, 0);
    loop {
        let mut checker = Checker::new(text, module, dimensions, memory.clone(), visits);
        let rules = checker.program()?;
        if memory.iter().all(|memory| memory.is_vector.is_some()) {
            return checker.finish(rules);
        }
        if checker.memory == memory {
            checker.memory.iter_mut().for_each(|memory| _ = memory.is_vector.get_or_insert(false));
        }
        (memory, visits) = (checker.memory, checker.visits / 2);
    }
}

fn too_much_memory<T>(span: Span) -> Checked<T> {
    span.fail(message!(
        "program-too-much-memory",
        "An animal can remember at most {most} numbers, and a vector counts as 3. Use a plain variable for what it need not keep.",
        most = MOST_MEMORY
    ))
}

fn remembered<'a>(module: &Module<'a>) -> Checked<Vec<Remembered<'a>>> {
    let is_appearance = |name: &str| APPEARANCE.iter().any(|(own, _)| *own == name);
    let mut memory: Vec<Remembered> = Vec::new();
    for &Name { text: name, span } in
        module.fields_set.iter().chain(module.fields_read.iter().filter(|field| is_appearance(field.text)))
    {
        let mut reserved =
            words::names(WordKind::Own).chain(words::names(WordKind::Other)).chain(["x", "y", "z"]);
        if (reserved.any(|own| own == name) && !is_appearance(name))
            || memory.iter().any(|known| known.name == name)
        {
            continue;
        }
        let is_read = module.fields_read.iter().any(|field| field.text == name);
        if let Some(meant) = closest(name, words::names(WordKind::Own))
            .filter(|&meant| !is_read && meant != name && name.len() > 4)
        {
            return span.fail(misspelt_field("me", name, meant));
        }
        if memory.len() == MOST_MEMORY {
            return too_much_memory(span);
        }
        memory.push(Remembered { name, is_vector: is_appearance(name).then_some(false) });
    }
    Ok(memory)
}

impl<'a> Checker<'a> {
    fn new(
        text: &'a str,
        module: &'a Module<'a>,
        dimensions: usize,
        memory: Vec<Remembered<'a>>,
        visits: usize,
    ) -> Self {
        Self {
            text,
            module,
            fields: Fields { dimensions },
            graph: Graph::new(),
            declared: Declared::default(),
            globals: Default::default(),
            memory,
            searches: Vec::new(),
            notes: Vec::new(),
            species: None,
            stack: Vec::new(),
            path: Path::new(),
            jumps: Vec::new(),
            loops: 0,
            search: None,
            written: Default::default(),
            place: 0,
            depth: 0,
            visits,
        }
    }

    fn program(&mut self) -> Checked<Vec<Rules>> {
        let module = self.module;
        let species = Vec::from_iter(
            module.functions.iter().filter_map(|function| Some((function, function.species.as_ref()?))),
        );
        if species.is_empty() {
            return module.functions.last().map_or(Span::default(), |function| function.name.span).fail(message!(
                "program-no-species",
                "There are no animals yet. Write “@species()” on the line above a function such as “def bird(me):”."
            ));
        }
        if let Some((extra, _)) = species.get(MOST_SPECIES) {
            return extra.name.span.fail(message!(
                "program-too-many-species",
                "A program can have at most {most} species.",
                most = MOST_SPECIES
            ));
        }
        let functions = module.functions.iter().map(|function| function.name);
        let mut names = Vec::from_iter(functions.chain(module.constants.iter().map(|constant| constant.0)));
        names.sort_by_key(|name| (name.text, name.span.start));
        if let Some([_, second]) = names.array_windows().find(|[first, second]| first.text == second.text) {
            return twice(*second);
        }
        for (index, (function, _)) in species.iter().enumerate() {
            // Their counts are metrics, whose names have no capitals.
            let name = function.name.text.to_lowercase();
            if species[..index].iter().any(|(earlier, _)| earlier.name.text.to_lowercase() == name) {
                return twice(function.name);
            }
        }
        self.globals.extend(
            species
                .iter()
                .enumerate()
                .map(|(index, (function, _))| (function.name.text, Value::Species(index))),
        );
        for (name, expression) in &module.constants {
            let value = match &*expression.form {
                Form::Call(call) if call.name.text == "slider" => self.slider(*name, call)?,
                _ => self.evaluate(expression)?.value,
            };
            self.globals.insert(name.text, value);
        }
        self.notes.clear();
        species
            .iter()
            .enumerate()
            .map(|(index, &(function, options))| self.rules(index, function, options))
            .collect()
    }

    fn slider(&mut self, variable: Name<'a>, call: &'a Call<'a>) -> Checked<Value<'a>> {
        let word = words::function("slider").expect("it is in the table");
        let given = self.bind(call, &word.parameters(), word.usage)?;
        let [start, least, most, step] =
            [0, 1, 2, 3].map(|index| given.0[index].map_or(Ok(0.0), |found| self.fixed(found)));
        let (name, index) = (public_name(variable.text), self.declared.sliders.len());
        let slider =
            Slider { name, start: start?, least: least?, most: most?, step: step?.abs(), restarts: false };
        if !(slider.least..=slider.most).contains(&slider.start) || slider.least == slider.most {
            return call.name.span.fail(message!(
                "program-slider-order",
                "A slider is written slider(start, least, most), and its start lies between the other two, as in slider(1, 0, 5)."
            ));
        }
        if index == MOST_SLIDERS {
            return variable.span.fail(message!(
                "program-too-many-sliders",
                "A program can have at most {most} sliders.",
                most = MOST_SLIDERS
            ));
        }
        if self.declared.sliders.iter().any(|known| known.name == slider.name) {
            return twice(variable);
        }
        let mut value = self.graph.uniform(Uniform::Slider(index));
        // A link or a sweep can give a value between two steps.
        if slider.step > 0.0 {
            let [least, most, step, half] =
                [slider.least, slider.most, slider.step, 0.5].map(|number| self.graph.number(number));
            for (operation, operand) in [
                (Subtract, least),
                (Divide, step),
                (Add, half),
                (Floor, half),
                (Multiply, step),
                (Add, least),
                (Min, most),
            ] {
                value = self.graph.binary(operation, value, operand);
            }
        }
        self.declared.sliders.push(slider);
        Ok(Value::Scalar(value))
    }

    fn finish(mut self, rules: Vec<Rules>) -> Checked<(Code, Declared)> {
        let mut memory = Vec::new();
        for &Remembered { name, is_vector } in &self.memory {
            let initial = APPEARANCE.iter().find(|own| own.0 == name).map_or(0.0, |own| own.1);
            let axes = if is_vector == Some(true) {
                Vec::from_iter((0..self.fields.dimensions).map(Some))
            } else {
                vec![None]
            };
            memory.extend(axes.into_iter().map(|axis| Memory { name: name.into(), axis, initial }));
            if memory.len() > MOST_MEMORY {
                return too_much_memory(
                    self.module
                        .fields_set
                        .iter()
                        .find(|field| field.text == name)
                        .map_or(Span::default(), |field| field.span),
                );
            }
        }
        let (mut total, most) = (0.0, most_animals(memory.len()));
        for (rules, options) in
            rules.iter().zip(self.module.functions.iter().filter_map(|function| function.species.as_ref()))
        {
            total += self.graph.constant(rules.count).unwrap_or(0.0);
            if total > most as f32 {
                return options.name.span.fail(message!(
                    "program-too-many-animals",
                    "This program can have at most {most} animals in all.",
                    most
                ));
            }
        }
        let counts = self.graph.needed_by(rules.iter().map(|rules| rules.count));
        for (definition, decides_count) in self.graph.nodes.iter().zip(counts) {
            if let Source::Uniform(Uniform::Slider(index)) = definition.source {
                self.declared.sliders[index].restarts = decides_count;
            }
        }
        Ok((
            Code { graph: self.graph, fields: self.fields, memory, searches: self.searches, rules },
            self.declared,
        ))
    }
}

fn twice<T>(Name { text: name, span }: Name) -> Checked<T> {
    span.fail(message!(
        "program-name-twice",
        "The name “{name}” is already used above. Choose another.",
        name
    ))
}
