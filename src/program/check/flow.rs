//! Branches, jumps and loops.

use super::checker::{Checker, Found, Jump, Path};
use super::values::{Key, Value, merge, read};
use crate::message::message;
use crate::program::code::Shown;
use crate::program::fault::{Checked, Span};
use crate::program::graph::{FALSE, Node, Source, TRUE};
use crate::program::operation::Operation::{And, AtMost, Not, Or};
use crate::program::operation::Type;
use crate::space::mix;
use std::mem::{replace, take};

pub(super) type Part<'f, 'a> = &'f dyn Fn(&mut Checker<'a>) -> Checked<()>;

impl<'a> Checker<'a> {
    fn fork(&mut self) -> Path<'a> {
        self.visits += self.path.variables.len();
        self.path.clone()
    }

    pub(super) fn branch(
        &mut self,
        condition: Node,
        then: Part<'_, 'a>,
        otherwise: Part<'_, 'a>,
    ) -> Checked<()> {
        let (before, jumps) = (self.fork(), self.jumps.len());
        let (taken, opposite) = (before.taken, self.graph.unary(Not, condition));
        self.path.taken = self.graph.binary(And, taken, condition);
        then(self)?;
        let first = replace(&mut self.path, before);
        self.path.taken = self.graph.binary(And, taken, opposite);
        otherwise(self)?;
        self.rejoin(condition, first);
        if self.jumps.len() == jumps {
            self.path.taken = taken;
        }
        Ok(())
    }

    /// Merges a path into the present one. `condition` tells its animals from the others.
    fn rejoin(&mut self, condition: Node, other: Path<'a>) {
        if !self.path.goes_on {
            self.path = other;
        } else if other.goes_on {
            self.path.variables = merge(condition, &other.variables, &self.path.variables, &mut self.graph);
            self.path.taken = self.graph.binary(Or, self.path.taken, other.taken);
        }
    }

    pub(super) fn jump(&mut self, jump: Jump) {
        let path = self.fork();
        self.jumps.push((jump, path));
        self.path.goes_on = false;
    }

    /// Takes back the paths that have made this jump since there were `since` jumps.
    pub(super) fn land(&mut self, jump: Jump, since: usize) {
        let landing: Vec<_> = self.jumps.extract_if(since.., |(made, _)| *made == jump).collect();
        for (_, path) in landing.into_iter().rev() {
            self.rejoin(path.taken, path);
        }
    }

    /// Runs `body` with `variable` as each of a range or of some neighbours.
    pub(super) fn repeat(&mut self, variable: &'a str, source: Found<'a>, body: Part<'_, 'a>) -> Checked<()> {
        let variable = self.local(variable);
        self.loops += 1;
        match source.value {
            Value::Range { start, step, count } => {
                let (jumps, place) = (self.jumps.len(), self.place);
                for turn in 0..count {
                    let number = self.graph.number(start + turn as f32 * step);
                    self.set(variable, Value::Scalar(number));
                    self.place = mix(place ^ !(turn as u64));
                    self.visit(source.span, body)?;
                    self.land(Jump::Continue, jumps);
                    if !self.path.goes_on {
                        break;
                    }
                }
                self.land(Jump::Break, jumps);
                self.place = place;
            }
            Value::Neighbours { .. } if self.search.is_some() => {
                return source.span.fail(message!(
                    "program-nested-loop",
                    "A loop over neighbours cannot be inside another. Work this out before the outer loop, and keep it in a variable."
                ));
            }
            Value::Neighbours { search, squared } => self.neighbour_loop(search, &|checker| {
                checker.turn(search, squared, source.span, &|checker| {
                    checker.set(variable, Value::Other(search));
                    body(checker)
                })
            })?,
            _ => return self.mismatch(source, message!("program-a-group", "a group of animals")),
        }
        self.loops -= 1;
        Ok(())
    }

    /// One turn of a neighbour loop. Jumps out of it become flags, which stop the later turns.
    fn turn(&mut self, search: usize, squared: Node, span: Span, body: Part<'_, 'a>) -> Checked<()> {
        let distance = self.graph.input(Source::Squared { search }, Type::Number);
        let (is_near, stopped) =
            (self.graph.binary(AtMost, distance, squared), self.scalar_at(Key::Stopped, Type::Truth));
        let goes_on = self.graph.unary(Not, stopped);
        let counts = self.graph.binary(And, is_near, goes_on);
        let then = |checker: &mut Self| {
            let jumps = checker.jumps.len();
            checker.note(span, Shown::Neighbour);
            body(checker)?;
            for (jump, path) in &mut checker.jumps[jumps..] {
                let flags = match jump {
                    Jump::Continue => &[][..],
                    Jump::Break => &[Key::Stopped],
                    Jump::Return => &[Key::Stopped, Key::Returned],
                };
                path.variables.extend(flags.iter().map(|&flag| (flag, Value::Scalar(TRUE))));
                checker.written.extend(flags);
                *jump = Jump::Continue;
            }
            checker.land(Jump::Continue, jumps);
            Ok(())
        };
        self.branch(counts, &then, &|_| Ok(()))
    }

    /// A trial of the turn finds which variables it changes, and their types. Those are then carried round the loop.
    fn neighbour_loop(&mut self, search: usize, turn: Part<'_, 'a>) -> Checked<()> {
        let result = Key::Result(self.stack.len());
        self.path.variables.insert(result, Value::Zero);
        self.search = Some(search);
        let (before, notes, written) = (self.fork(), self.notes.len(), take(&mut self.written));
        turn(self)?;
        self.notes.truncate(notes);
        let (trial, changed) =
            (replace(&mut self.path, before).variables, replace(&mut self.written, written));

        let mut carried = Vec::new();
        for key in changed {
            let value = match (read(&trial, key), self.get(key)) {
                (Value::Scalar(last), first) => {
                    let first = first.scalar(self.graph.nodes[last].kind, &mut self.graph).unwrap_or(last);
                    Value::Scalar(self.graph.carry(search, first))
                }
                (Value::Vector(last), first) => {
                    let first = first.vector().unwrap_or(last);
                    Value::Vector(self.each_axis(|graph, axis| graph.carry(search, first[axis])))
                }
                _ if !trial.contains_key(&key) => continue,
                (other, _) => other,
            };
            self.set(key, value);
            carried.push((key, value));
        }
        turn(self)?;
        self.search = None;
        self.close(search, &carried);

        let returned = self.scalar_at(Key::Returned, Type::Truth);
        self.path.variables.retain(|key, _| !matches!(key, Key::Stopped | Key::Returned));
        if returned != FALSE {
            let leave = |checker: &mut Self| {
                checker.jump(Jump::Return);
                Ok(())
            };
            self.branch(returned, &leave, &|_| Ok(()))?;
        }
        self.path.variables.remove(&result);
        Ok(())
    }

    /// Gives the carried variables their values after the loop.
    fn close(&mut self, search: usize, carried: &[(Key<'a>, Value<'a>)]) {
        let mut nexts = Vec::new();
        for &(key, during) in carried {
            match during {
                Value::Scalar(node) => {
                    nexts.push(
                        self.get(key).scalar(self.graph.nodes[node].kind, &mut self.graph).unwrap_or(node),
                    );
                }
                Value::Vector(nodes) => {
                    nexts.extend(&self.get(key).vector().unwrap_or(nodes)[..self.fields.dimensions])
                }
                _ => {}
            }
        }
        let (afters, mut taken) = (self.graph.close_loop(search, &nexts), 0);
        let mut next = || (afters[taken], taken += 1).0;
        for &(key, during) in carried {
            let after = match during {
                Value::Scalar(_) => Value::Scalar(next()),
                Value::Vector(_) => Value::Vector(self.each_axis(|_, _| next())),
                _ => during,
            };
            if !matches!(self.get(key), Value::Unset(_)) {
                self.set(key, after);
            }
        }
    }
}
