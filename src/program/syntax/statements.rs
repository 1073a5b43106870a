//! Statements, blocks and the top level.

use super::cursor::Parser;
use super::habits::foreign_token;
use super::tokens::Kind;
use super::tree::{Action, Call, Form, Function, Module, Operator, Statement};
use crate::message::message;
use crate::program::fault::{Checked, Span, closest};

const ASSIGNMENTS: [(&str, Option<Operator>); 7] = [
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
    ("/=", Some(Operator::Divide)),
    ("%=", Some(Operator::Remainder)),
    ("**=", Some(Operator::Power)),
];

pub(in crate::program) fn parse(text: &str) -> Checked<Module<'_>> {
    let mut parser = Parser::new(text);
    while parser.peek() != Kind::End {
        parser.item()?;
    }
    parser.cut_short.map_or(Ok(parser.module), Err)
}

impl<'a> Parser<'a> {
    fn item(&mut self) -> Checked<()> {
        if self.sees("@") || self.sees("def") {
            let species = if self.sees("@") { Some(self.decorator()?) } else { None };
            return self.function(species);
        }
        let Statement { span, action } = self.statement()?;
        match action {
            Action::Assign { target, operator: None, value } if let Form::Name(name) = *target.form => {
                self.module.constants.push((name, value));
            }
            Action::Pass => {}
            _ => {
                return span.fail(message!(
                    "program-outside-function",
                    "This line must be inside an animal's function. Put it under a line such as “def bird(me):”, and indent it."
                ));
            }
        }
        Ok(())
    }

    fn decorator(&mut self) -> Checked<Call<'a>> {
        let (start, name) = (self.take(), self.name()?);
        let call = self.call(name)?;
        if name.text == "species" && !self.sees(":") {
            self.end_line()?;
            if self.sees("def") {
                return Ok(call);
            }
            if !matches!(self.peek(), Kind::Newline | Kind::End) {
                self.statement()?;
            }
        }
        start.to(name.span).fail(message!(
            "program-bad-decorator",
            "A species starts with the line “@species()”, and right under it a line such as “def bird(me):”."
        ))
    }

    fn function(&mut self, species: Option<Call<'a>>) -> Checked<()> {
        let (start, name, opening) = (self.take(), self.name()?, self.here());
        self.expect(if species.is_some() && self.sees(":") { "(me)" } else { "(" })?;
        let mut parameters = Vec::new();
        while !self.sees(")") && !self.sees(":") {
            parameters.push(self.name()?);
            if !self.eat(",") {
                break;
            }
        }
        if self.sees("=") {
            self.expect(")")?;
        }
        self.close(opening)?;
        let body = self.block(start)?;
        self.module.functions.push(Function { name, parameters, body, species });
        Ok(())
    }

    /// The colon that ends the line of the keyword at `opener`, and the statements under it.
    fn block(&mut self, opener: Span) -> Checked<Vec<Statement<'a>>> {
        let keyword = opener.of(self.text);
        if !self.eat(":") {
            return match self.peek() {
                Kind::Newline | Kind::Symbol(";") => self.previous().span.fail(message!(
                    "program-missing-colon",
                    "A line that starts with “{keyword}” ends with a colon. Add “:” here.",
                    keyword
                )),
                _ if keyword == "else" && !self.sees("{") => opener.to(self.here()).fail(message!(
                    "program-else-if",
                    "“else” takes no condition. Write “else:”, or “elif” to test something more."
                )),
                _ => self.leftover(),
            };
        }
        if self.peek() != Kind::Newline {
            return Ok(vec![self.simple_statement()?]);
        }
        self.take();
        if self.peek() != Kind::Indent {
            let message = message!(
                "program-missing-indent",
                "The lines that belong to “{keyword}” go under it, with 4 more spaces in front. If there are none yet, write “pass”.",
                keyword
            );
            return match self.peek() {
                Kind::End if self.cut_short.is_some() => self.unexpected(message),
                Kind::End | Kind::Dedent | Kind::Symbol("@") => opener.fail(message),
                _ => self.here().fail(message),
            };
        }
        self.take();
        self.descend()?;
        let mut statements = Vec::new();
        while !matches!(self.peek(), Kind::Dedent | Kind::End) {
            statements.push(self.statement()?);
        }
        self.take();
        self.depth -= 1;
        Ok(statements)
    }

    fn statement(&mut self) -> Checked<Statement<'a>> {
        let start = self.here();
        match self.peek() {
            Kind::Word("if") => self.conditional(),
            Kind::Word("for") => {
                self.take();
                if self.sees("(") {
                    return start.fail(message!(
                        "program-bracketed-for",
                        "A loop is written “for other in neighbours():” or “for i in range(10):”."
                    ));
                }
                let variable = self.name()?;
                self.expect("in")?;
                let source = self.expression()?;
                let span = start.to(source.span);
                Ok(Statement { span, action: Action::For { variable, source, body: self.block(start)? } })
            }
            Kind::Word(keyword @ ("else" | "elif")) => start.fail(message!(
                "program-lone-else",
                "This “{keyword}” has no “if”. It must start with just as many spaces as the “if” that it belongs to.",
                keyword
            )),
            Kind::Word("def") | Kind::Symbol("@") => start.fail(message!(
                "program-inner-function",
                "A function cannot be inside another. Start this line with no spaces."
            )),
            Kind::Indent => self.ahead(1).span.fail(message!(
                "program-extra-indent",
                "This line starts with more spaces than the one before it. Line them up: only a line that ends with “:” starts a block."
            )),
            _ => self.simple_statement(),
        }
    }

    /// From an `if` or an `elif` on.
    fn conditional(&mut self) -> Checked<Statement<'a>> {
        let (start, condition) = (self.take(), self.expression()?);
        let then = self.block(start)?;
        let otherwise = if self.sees("elif") {
            self.descend()?;
            let rest = self.conditional()?;
            self.depth -= 1;
            vec![rest]
        } else if self.sees("else") {
            let span = self.take();
            // This stands for the line of the `else`, so that a trace can dim it.
            let line = Statement { span, action: Action::Pass };
            std::iter::once(line).chain(self.block(span)?).collect()
        } else {
            Vec::new()
        };
        Ok(Statement { span: start.to(condition.span), action: Action::If { condition, then, otherwise } })
    }

    fn simple_statement(&mut self) -> Checked<Statement<'a>> {
        let start = self.here();
        let action = if self.eat("return") {
            let is_bare = self.peek() == Kind::Newline || self.sees(";");
            Action::Return(if is_bare { None } else { Some(self.expression()?) })
        } else if self.eat("continue") {
            Action::Continue
        } else if self.eat("break") {
            Action::Break
        } else if self.eat("pass") {
            Action::Pass
        } else {
            self.assignment_or_call()?
        };
        let span = start.to(self.previous().span);
        self.end_line()?;
        Ok(Statement { span, action })
    }

    fn assignment_or_call(&mut self) -> Checked<Action<'a>> {
        let first = self.ahead(0);
        let target = self.expression()?;
        if let Some(operator) = self.one_of(&ASSIGNMENTS) {
            if let Form::Field(_, field) = *target.form {
                self.module.fields_set.push(field);
            }
            return Ok(Action::Assign { target, operator, value: self.expression()? });
        }
        if let (Kind::Word(word), false) = (first.kind, self.peek() == Kind::Newline || self.sees(";")) {
            if let Some(message) = foreign_token(first.kind).filter(|_| !self.sees("++")) {
                return first.span.fail(message);
            }
            let keywords = ["if", "elif", "else", "for", "def", "return"];
            let keyword = closest(word, keywords).filter(|_| !matches!(*target.form, Form::Field(..)));
            if let Some(instead) = keyword.filter(|_| !self.sees("++")) {
                return first.span.fail(message!(
                    "program-write-instead",
                    "Write “{instead}” here, instead of “{word}”.",
                    instead,
                    word
                ));
            }
            if self.text[first.span.start..]
                .split(['\n', '#'])
                .next()
                .is_some_and(|line| line.trim_end().ends_with("(me):"))
            {
                return first.span.fail(message!(
                    "program-missing-def",
                    "A function starts with “def”, as in: def bird(me):"
                ));
            }
        }
        // Text on a line of its own is a docstring.
        Ok(if matches!(*target.form, Form::Text(_)) { Action::Pass } else { Action::Evaluate(target) })
    }

    fn end_line(&mut self) -> Checked<()> {
        if self.eat(";") && self.peek() != Kind::Newline {
            return self
                .unexpected(message!("program-two-statements", "Put each statement on a line of its own."));
        }
        if self.peek() != Kind::Newline {
            return self.leftover();
        }
        self.take();
        Ok(())
    }
}
