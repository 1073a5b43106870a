//! Expressions, with Python's precedence.

use super::cursor::Parser;
use super::habits::no_lists;
use super::tokens::Kind;
use super::tree::{Argument, Call, Comparison, Expression, Form, Generator, Name, Operator};
use crate::message::message;
use crate::program::fault::{Checked, Span};
use crate::program::words::is_keyword;

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
const COMPARISONS: [(&str, Comparison); 6] = [
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
];

type Parsed<'a> = Checked<Expression<'a>>;

impl<'a> Parser<'a> {
    /// An expression that began at `start`, and ends with the last token taken.
    fn since(&self, start: Span, form: Form<'a>) -> Expression<'a> {
        Expression { span: start.to(self.previous().span), form: Box::new(form) }
    }

    pub(super) fn one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(symbol, _)| self.eat(symbol)).map(|&(_, meaning)| meaning)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        self.descend()?;
        let expression = parse(self)?;
        self.depth -= 1;
        Ok(expression)
    }

    /// Operands with operators between them, taken from the left.
    fn chain<T: Copy>(
        &mut self,
        operators: &[(&str, T)],
        operand: fn(&mut Self) -> Parsed<'a>,
        join: fn(Expression<'a>, T, Expression<'a>) -> Form<'a>,
    ) -> Parsed<'a> {
        let (start, depth) = (self.here(), self.depth);
        let mut left = operand(self)?;
        while let Some(operator) = self.one_of(operators) {
            self.descend()?;
            let form = join(left, operator, operand(self)?);
            left = self.since(start, form);
        }
        self.depth = depth;
        Ok(left)
    }

    pub(super) fn expression(&mut self) -> Parsed<'a> {
        let start = self.here();
        let yes = self.nested(Self::disjunction)?;
        // After a bracket that was left open, the next line's `if` is not part of this expression.
        if !self.sees("if") || self.begins_block() {
            return Ok(yes);
        }
        self.take();
        let condition = self.disjunction()?;
        if self.sees("=") {
            return self.leftover();
        }
        self.expect("else")?;
        let no = self.nested(Self::expression)?;
        Ok(self.since(start, Form::Choose { condition, yes, no }))
    }

    /// Whether the next token starts a line that ends with a colon.
    fn begins_block(&self) -> bool {
        let code = self.text[self.here().start..].split(['\n', '#']).next().unwrap_or_default();
        self.text[self.previous().span.end..self.here().start].contains('\n')
            && code.trim_end().ends_with(':')
    }

    fn disjunction(&mut self) -> Parsed<'a> {
        self.chain(&[("or", ())], Self::conjunction, |left, (), right| Form::Or(left, right))
    }

    fn conjunction(&mut self) -> Parsed<'a> {
        self.chain(&[("and", ())], Self::negation, |left, (), right| Form::And(left, right))
    }

    fn negation(&mut self) -> Parsed<'a> {
        let start = self.here();
        if self.eat("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.since(start, Form::Not(operand)));
        }
        let (first, mut rest) = (self.sum()?, Vec::new());
        while let Some(comparison) = self.one_of(&COMPARISONS) {
            rest.push((comparison, self.sum()?));
        }
        Ok(if rest.is_empty() { first } else { self.since(start, Form::Compare(first, rest)) })
    }

    fn sum(&mut self) -> Parsed<'a> {
        self.chain(&SUMS, Self::product, Form::Arithmetic)
    }

    fn product(&mut self) -> Parsed<'a> {
        self.chain(&PRODUCTS, Self::signed, Form::Arithmetic)
    }

    fn signed(&mut self) -> Parsed<'a> {
        let start = self.here();
        if self.eat("+") {
            return self.nested(Self::signed);
        }
        if self.eat("-") {
            let operand = self.nested(Self::signed)?;
            return Ok(self.since(start, Form::Negate(operand)));
        }
        let base = self.fields()?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.since(start, Form::Arithmetic(base, Operator::Power, exponent)))
    }

    fn fields(&mut self) -> Parsed<'a> {
        let (start, depth) = (self.here(), self.depth);
        let mut owner = self.atom()?;
        while self.eat(".") {
            self.descend()?;
            let field = self.name()?;
            if self.sees("(") {
                return self.method(&owner, field);
            }
            if !self.sees("=") {
                self.module.fields_read.push(field);
            }
            owner = self.since(start, Form::Field(owner, field));
        }
        self.depth = depth;
        Ok(owner)
    }

    fn method(&self, owner: &Expression, Name { text: name, span }: Name) -> Parsed<'a> {
        let owner_text = owner.span.of(self.text);
        let instead = match name {
            _ if matches!(owner_text, "math" | "Math" | "np" | "random" | "me" | "this" | "self") => {
                format!("{name}(…)")
            }
            "add" => format!("{owner_text} += …"),
            "sub" => format!("{owner_text} -= …"),
            "mult" => format!("{owner_text} *= …"),
            "div" => format!("{owner_text} /= …"),
            "mag" | "magnitude" | "length" => format!("length({owner_text})"),
            "normalize" | "normalise" | "unit" => format!("unit({owner_text})"),
            "limit" | "dot" | "cross" | "rotate" => format!("{name}({owner_text}, …)"),
            "log" => "measure(\"name\", …)".into(),
            "append" | "push" => return span.fail(no_lists()),
            _ => format!("{owner_text}.{name}"),
        };
        span.fail(message!(
            "program-no-methods",
            "Nothing after a dot takes brackets here. Try: {instead}",
            instead
        ))
    }

    fn atom(&mut self) -> Parsed<'a> {
        let start = self.here();
        let form = match self.peek() {
            Kind::Number(number) => Form::Number(number),
            Kind::Text(text) => Form::Text(text),
            Kind::Word(word @ ("True" | "False")) => Form::Truth(word == "True"),
            Kind::Word(text) if !is_keyword(text) && self.ahead(1).kind == Kind::Symbol("(") => {
                let name = self.name()?;
                let call = self.call(name)?;
                return Ok(self.since(start, Form::Call(call)));
            }
            Kind::Word(text) if !is_keyword(text) => Form::Name(Name { text, span: start }),
            Kind::Symbol(bracket @ ("(" | "[")) => {
                self.take();
                let inner = if self.sees("]") { None } else { Some(self.generator_or_expression()?) };
                let is_generator = |inner: &Expression| matches!(*inner.form, Form::Generator(_));
                let Some(inner) = inner.filter(|inner| bracket == "(" || is_generator(inner)) else {
                    return start.fail(no_lists());
                };
                return Ok(Expression { span: start.to(self.close(start)?), ..inner });
            }
            _ => {
                return self.unexpected(message!(
                    "program-expected-value",
                    "A value is missing after “{after}”, such as a number or a name.",
                    after = self.previous().span.of(self.text)
                ));
            }
        };
        self.take();
        Ok(self.since(start, form))
    }

    fn generator_or_expression(&mut self) -> Parsed<'a> {
        let item = self.expression()?;
        if !self.sees("for") || self.begins_block() {
            return Ok(item);
        }
        self.take();
        let (start, variable) = (item.span, self.name()?);
        self.expect("in")?;
        let source = self.nested(Self::disjunction)?;
        let has_filter = !self.begins_block() && self.eat("if");
        let filter = if has_filter { Some(self.nested(Self::disjunction)?) } else { None };
        Ok(self.since(start, Form::Generator(Generator { item, variable, source, filter })))
    }

    /// The brackets after a name, if there are any.
    pub(super) fn call(&mut self, name: Name<'a>) -> Checked<Call<'a>> {
        self.calls += 1;
        let (opening, mut call) = (self.here(), Call { name, arguments: Vec::new(), place: self.calls });
        if !self.eat("(") {
            return Ok(call);
        }
        while !self.sees(")") && !self.sees("def") && self.peek() != Kind::Newline {
            let keyword = if self.ahead(1).kind == Kind::Symbol("=") { Some(self.name()?) } else { None };
            if keyword.is_some() {
                self.take();
            }
            call.arguments.push(Argument { keyword, value: self.generator_or_expression()? });
            if !self.eat(",") {
                break;
            }
        }
        self.close(opening)?;
        Ok(call)
    }
}
