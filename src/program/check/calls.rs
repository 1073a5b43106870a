//! Calls of helpers, and of the functions that look at the world or act on it.

use super::arguments::Arguments;
use super::checker::{Checker, Found};
use super::values::{Key, Value};
use crate::message::message;
use crate::program::code::{BINS, Measure, Search, Shown};
use crate::program::fault::{Checked, Span};
use crate::program::graph::{Node, ONE, Sense, Source, TRUE, ZERO};
use crate::program::limits::{MOST_MEASURES, MOST_SEARCHES};
use crate::program::operation::Operation::*;
use crate::program::operation::Type;
use crate::program::syntax::tree::{Call, Form, Function};
use crate::program::words;
use crate::space::mix;

/// Stands for an infinite radius. Its square is finite, and so less than that of a neighbour who is not there.
const FARTHEST: f32 = 1e18;

/// The name of a parameter or a metric for one of the user's.
pub(super) fn public_name(name: &str) -> String {
    format!("my_{}", name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_"))
}

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, call: &'a Call<'a>, span: Span) -> Checked<Value<'a>> {
        let name = call.name.text;
        let is_helper = |function: &&Function| function.name.text == name && function.species.is_none();
        if let Some(helper) = self.module.functions.iter().find(is_helper) {
            return self.call_helper(helper, call);
        }
        let Some(word) = words::function(name) else {
            self.name(call.name)?;
            return call.name.span.fail(message!(
                "program-not-a-function",
                "“{name}” is not a function to call. Leave out the brackets, or put * before them to multiply.",
                name
            ));
        };
        let is_aggregate = matches!(name, "sum" | "mean" | "any" | "all");
        if let [only] = &call.arguments[..]
            && (is_aggregate || matches!(name, "min" | "max" | "len"))
            && let Form::Generator(generator) = &*only.value.form
        {
            return self.aggregate(name, generator);
        }
        if is_aggregate || (matches!(name, "min" | "max") && call.arguments.len() == 1) {
            return span.fail(message!(
                "program-needs-generator",
                "Tell “{name}” what to take from each animal, as in: {name}(other.speed for other in neighbours())",
                name
            ));
        }
        let given = &self.bind(call, &word.parameters(), word.usage)?;
        Ok(match name {
            "slider" | "species" => {
                return span.fail(message!(
                    "program-misplaced-declaration",
                    "“{name}” goes on a line of its own, outside every function, as in: {example}",
                    name,
                    example = if name == "slider" { "gap = slider(1, 0, 5)" } else { "@species(count=100)" }
                ));
            }
            "range" => self.range(given)?,
            "len" => Value::Scalar(self.count(given.at(0))?),
            "neighbours" => self.search(span, None, given.0[0], given.0[1])?,
            "nearest" => {
                let most = self.shared(given.at(0))?;
                self.search(span, Some(most), given.0[1], given.0[2])?
            }
            "in_zone" => {
                self.animal(span)?;
                Value::Scalar(self.graph.input(Source::Sense(Sense::InZone, 0), Type::Truth))
            }
            "steer" | "become" | "die" | "hatch" | "finish" | "measure" | "histogram" => {
                self.animal(span)?;
                self.act(name, given, span)?;
                Value::Nothing
            }
            _ => self.maths(call, given)?,
        })
    }

    fn call_helper(&mut self, helper: &'a Function<'a>, call: &'a Call<'a>) -> Checked<Value<'a>> {
        let name = call.name.text;
        if self.stack.iter().any(|entered| entered.name.text == name) {
            return call.name.span.fail(message!(
                "program-recursion",
                "“{name}” would call itself, which is not allowed. To repeat something, write “for i in range(10):”.",
                name
            ));
        }
        let names = Vec::from_iter(helper.parameters.iter().map(|parameter| parameter.text));
        let parameters = Vec::from_iter(names.iter().map(|&name| (name, true)));
        self.visits += parameters.len() + self.path.variables.len() / 8;
        let given = self.bind(call, &parameters, &format!("{name}({})", names.join(", ")))?;
        let place = self.place;
        self.place = mix(place ^ call.place);
        let result =
            self.enter(helper, &Vec::from_iter(given.0.iter().flatten().map(|found| found.value)))?;
        self.place = place;
        Ok(result)
    }

    fn range(&mut self, given: &Arguments<'a>) -> Checked<Value<'a>> {
        let [first, second, step] =
            [0, 1, 2].map(|index| given.0[index].map(|found| self.fixed(found)).transpose());
        let (first, second, step) = (first?.unwrap_or(0.0), second?, step?.unwrap_or(1.0));
        let (start, stop) = second.map_or((0.0, first), |stop| (first, stop));
        let count = if step == 0.0 { 0 } else { ((stop - start) / step).ceil() as usize };
        Ok(Value::Range { start, step, count })
    }

    /// All of a species' `neighbours` among one species share a search, as far as the widest of them.
    fn search(
        &mut self,
        span: Span,
        most: Option<Node>,
        among: Option<Found<'a>>,
        within: Option<Found<'a>>,
    ) -> Checked<Value<'a>> {
        let (asker, sight) = self.animal(span)?;
        let among = among.map_or(Ok(asker), |found| self.species_index(found))?;
        let (radius, farthest) =
            (within.map_or(Ok(sight), |found| self.shared(found))?, self.graph.number(FARTHEST));
        let radius = self.graph.binary(Finite, radius, farthest);
        let wanted = Search { asker, among, radius: self.graph.binary(Max, radius, ZERO), most };
        let serves = |search: &Search| {
            Search { radius: if most.is_some() { search.radius } else { wanted.radius }, ..*search } == wanted
        };
        let search = self.searches.iter().position(serves).unwrap_or(self.searches.len());
        match self.searches.get_mut(search) {
            Some(shared) => shared.radius = self.graph.binary(Max, shared.radius, wanted.radius),
            None => self.searches.push(wanted),
        }
        if self.searches.iter().filter(|search| search.asker == asker).count() > MOST_SEARCHES {
            return span.fail(message!(
                "program-too-many-searches",
                "One species can look for neighbours in at most {most} different ways. Use one of the searches above again.",
                most = MOST_SEARCHES
            ));
        }
        Ok(Value::Neighbours { search, squared: self.graph.binary(Multiply, wanted.radius, wanted.radius) })
    }

    fn act(&mut self, name: &str, given: &Arguments<'a>, span: Span) -> Checked<()> {
        match name {
            "steer" => {
                let force = self.vector(given.at(0))?;
                if given.0[1].is_some_and(|label| matches!(label.value, Value::Scalar(_))) {
                    return given.at(1).span.fail(message!(
                        "program-steer-weight",
                        "After the comma, steer takes a label in quotation marks. To make the force stronger, multiply it."
                    ));
                }
                let label = given.0[1].map_or(Ok(""), |label| self.label(label))?;
                self.note(span, Shown::Steer(force, label.into()));
                let sum = self.zip(Add, self.vector_at(Key::Force), force);
                self.set(Key::Force, Value::Vector(sum));
            }
            "become" => {
                let species = self.graph.number(1.0 + self.species_index(given.at(0))? as f32);
                self.set(Key::Becomes, Value::Scalar(species));
            }
            "die" => self.set(Key::Dies, Value::Scalar(TRUE)),
            "hatch" => self.set(Key::Hatches, Value::Scalar(TRUE)),
            "finish" => self.set(Key::Finishes, Value::Scalar(TRUE)),
            _ => self.measure(given, span)?,
        }
        Ok(())
    }

    /// A histogram is a measure that also has a range.
    fn measure(&mut self, given: &Arguments<'a>, span: Span) -> Checked<()> {
        let (name, value) = (public_name(self.label(given.at(0))?), self.number(given.at(1))?);
        self.show(span, given.at(1).value);
        let measures = &mut self.declared.measures;
        let index = measures.iter().position(|measure| measure.name == name).unwrap_or(measures.len());
        if index == MOST_MEASURES {
            return span.fail(message!(
                "program-too-many-measures",
                "A program can have at most {most} measures.",
                most = MOST_MEASURES
            ));
        } else if index == measures.len() {
            measures.push(Measure { name, range: None });
        }
        for (key, more) in [(Key::Sum(index), value), (Key::Calls(index), ONE)] {
            let so_far = self.scalar_at(key, Type::Number);
            let sum = self.graph.binary(Add, so_far, more);
            self.set(key, Value::Scalar(sum));
        }
        if given.0.len() > 2 {
            let range = [self.fixed(given.at(2))?, self.fixed(given.at(3))?];
            let [least, most] = *self.declared.measures[index].range.get_or_insert(range);
            if least >= most {
                return span
                    .fail(message!("program-empty-range", "The least value must be smaller than the most."));
            }
            let [least, scale, last] =
                [least, BINS as f32 / (most - least), BINS as f32].map(|number| self.graph.number(number));
            let above = self.graph.binary(Subtract, value, least);
            let place = self.graph.binary(Multiply, above, scale);
            let place = self.graph.binary(Add, place, ONE);
            let bin = self.clamp(place, ONE, last);
            self.set(Key::Bin(index), Value::Scalar(bin));
        }
        Ok(())
    }
}
