//! The parser's place among the tokens, and what it says when the next one does not fit.

use super::habits::foreign_token;
use super::tokens::{Kind, Token, tokens};
use super::tree::{Module, Name};
use crate::message::{Message, message};
use crate::program::fault::{Checked, Mistake, Span};
use crate::program::limits::MOST_NESTING;
use crate::program::words::is_keyword;

pub(super) struct Parser<'a> {
    pub text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    /// Why the tokens end early, if they do.
    pub cut_short: Option<Mistake>,
    pub depth: usize,
    pub calls: u64,
    pub module: Module<'a>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let (tokens, cut_short) = tokens(text);
        Self { text, tokens, next: 0, cut_short, depth: 0, calls: 0, module: Module::default() }
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Kind<'a> {
        self.ahead(0).kind
    }

    pub fn here(&self) -> Span {
        self.ahead(0).span
    }

    pub fn previous(&self) -> Token<'a> {
        self.tokens[self.next.saturating_sub(1)]
    }

    pub fn take(&mut self) -> Span {
        let span = self.here();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    /// Whether a symbol or a keyword comes next.
    pub fn sees(&self, text: &str) -> bool {
        matches!(self.peek(), Kind::Symbol(next) | Kind::Word(next) if next == text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let sees = self.sees(text);
        if sees {
            self.take();
        }
        sees
    }

    pub fn expect(&mut self, wanted: &'static str) -> Checked<()> {
        if self.eat(wanted) {
            return Ok(());
        }
        let after = self.previous().span.of(self.text);
        self.unexpected(message!("program-expected", "“{wanted}” is missing after “{after}”.", wanted, after))
    }

    pub fn name(&mut self) -> Checked<Name<'a>> {
        match self.peek() {
            Kind::Word(text) if !is_keyword(text) => Ok(Name { text, span: self.take() }),
            _ => self.unexpected(message!(
                "program-expected-name",
                "A name is missing after “{after}”. A name starts with a letter, and is not one of Python's own words.",
                after = self.previous().span.of(self.text)
            )),
        }
    }

    /// Fails at the next token, with `otherwise` unless there is something better to say.
    pub fn unexpected<T>(&self, otherwise: Message) -> Checked<T> {
        match (self.peek(), &self.cut_short) {
            (Kind::End, Some(mistake)) => Err(mistake.clone()),
            (Kind::Newline | Kind::End, _) => self.previous().span.fail(otherwise),
            (kind, _) => self.here().fail(foreign_token(kind).unwrap_or(otherwise)),
        }
    }

    /// Fails at a token that cannot follow a whole expression.
    pub fn leftover<T>(&self) -> Checked<T> {
        let (before, found) = (self.previous().span.of(self.text), self.here().of(self.text));
        self.unexpected(match self.peek() {
            Kind::Symbol("=") => message!(
                "program-one-equals",
                "One “=” stores a value. To ask whether two things are equal, write “==”."
            ),
            Kind::Symbol(")" | "]") => {
                message!("program-extra-bracket", "This “{found}” closes nothing. Delete it, or open it earlier.", found)
            }
            Kind::Symbol(",") => message!(
                "program-stray-comma",
                "A comma cannot stand here. Write a decimal with a point, as in 0.5, and a pair as vector(1, 0)."
            ),
            Kind::Word("for") => message!(
                "program-bare-generator",
                "A “for” inside a line belongs in sum, mean, min, max, any or all, as in: mean(other.offset for other in neighbours())"
            ),
            Kind::Word(_) | Kind::Number(_) | Kind::Text(_) | Kind::Symbol("(") => message!(
                "program-missing-operator",
                "Something is missing between “{before}” and “{found}”, such as * or a comma. A name cannot have a space in it.",
                before,
                found
            ),
            _ => message!("program-unexpected", "I did not expect “{found}” after “{before}”.", found, before),
        })
    }

    /// Takes the bracket that closes the one at `opening`.
    pub fn close(&mut self, opening: Span) -> Checked<Span> {
        let open = opening.of(self.text);
        let closing = if open == "[" { "]" } else { ")" };
        if self.sees(closing) {
            return Ok(self.take());
        }
        let on_a_new_line = self.text[self.previous().span.end..self.here().start].contains('\n');
        if on_a_new_line || matches!(self.peek(), Kind::Newline | Kind::Symbol(":" | ")" | "]")) {
            return opening.fail(message!(
                "program-open-bracket",
                "This “{open}” is never closed. Add a “{closing}”.",
                open,
                closing
            ));
        }
        self.leftover()
    }

    /// Goes one level deeper. The caller puts `depth` back.
    pub fn descend(&mut self) -> Checked<()> {
        self.depth += 1;
        if self.depth > MOST_NESTING { self.here().fail(too_deep()) } else { Ok(()) }
    }
}

pub(in crate::program) fn too_deep() -> Message {
    message!(
        "program-too-deep",
        "More than {most} things are inside one another here. Split this into several lines, with variables.",
        most = MOST_NESTING
    )
}
