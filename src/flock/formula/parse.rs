//! Reads a formula by precedence climbing, and checks its types on the way.

use super::tokens::{Token, token};
use super::words::{
    FUNCTIONS, Function, MOST_DEPTH, Operation, SENSES, Signature, Type, likeliest, spelling,
};
use crate::message::message;
use crate::notice::{Warning, excerpt};
use std::ops::Range;

const MOST_CHARACTERS: usize = 500;

enum Fault {
    TooLong,
    TooDeep,
    UnknownWord(String),
    Misspelt(String, &'static str),
    Stray(String),
    NoValue,
    NoSign(String),
    Unclosed,
    NoBrackets(&'static str),
    Arguments(&'static str, usize),
    NeedsNumber,
    NeedsVector,
    TwoVectors,
}

impl Fault {
    fn at<T>(self, place: Range<usize>) -> Result<T, Warning> {
        let cause = match self {
            Self::TooLong => message!(
                "formula-too-long",
                "a formula has at most {most} characters",
                most = MOST_CHARACTERS
            ),
            Self::TooDeep => message!("formula-too-deep", "this is nested too deeply"),
            Self::UnknownWord(word) => {
                message!("formula-unknown-word", "“{word}” is no word that a formula knows", word)
            }
            Self::Misspelt(word, meant) => message!(
                "formula-misspelt",
                "“{word}” is no word that a formula knows; perhaps you meant “{meant}”",
                word,
                meant
            ),
            Self::Stray(text) => message!("formula-stray", "“{text}” has no meaning here", text),
            Self::NoValue => message!("formula-no-value", "a number or a word is missing here"),
            Self::NoSign(text) => {
                message!("formula-no-sign", "a sign such as + or * is missing before “{text}”", text)
            }
            Self::Unclosed => message!("formula-unclosed", "this bracket is never closed"),
            Self::NoBrackets(name) => message!("formula-no-brackets", "{name} needs brackets after it", name),
            Self::Arguments(name, count) => message!(
                "formula-arguments",
                "the number of values that {name} takes is {count}",
                name,
                count
            ),
            Self::NeedsNumber => message!(
                "formula-needs-number",
                "this is a vector, and a number is needed; length(…) gives the size of a vector"
            ),
            Self::NeedsVector => message!(
                "formula-needs-vector",
                "this is a number, and a vector is needed; multiply it by one, such as forward"
            ),
            Self::TwoVectors => message!(
                "formula-two-vectors",
                "two vectors cannot be multiplied; dot(…) gives their scalar product"
            ),
        };
        Err(Warning::bad_formula(place.start + 1, place.len(), cause))
    }
}

/// A part that has been read: its type, and its place in the text.
struct Part(Type, Range<usize>);

impl Part {
    fn must_be(&self, wanted: Type) -> Result<(), Warning> {
        match wanted {
            _ if self.0 == wanted => Ok(()),
            Type::Number => Fault::NeedsNumber.at(self.1.clone()),
            Type::Vector => Fault::NeedsVector.at(self.1.clone()),
        }
    }
}

/// How tightly a leading minus binds: more than `*`, and less than `^`.
const SIGNED: u8 = 4;

/// What a sign between two parts does, and how tightly it binds.
fn operator(token: Token) -> Option<(Function, u8)> {
    Some(match token {
        Token::Sign('<') => (Function::Less, 1),
        Token::Sign('>') => (Function::Greater, 1),
        Token::Sign('+') => (Function::Add, 2),
        Token::Sign('-') => (Function::Subtract, 2),
        Token::Sign('*') => (Function::Multiply, 3),
        Token::Sign('/') => (Function::Divide, 3),
        Token::Sign('^') => (Function::Power, 5),
        _ => return None,
    })
}

#[derive(Default)]
struct Parser {
    text: Vec<char>,
    /// How many characters have been read.
    read: usize,
    /// Whether a comma parts arguments here. Elsewhere it may be a decimal comma.
    in_list: bool,
    depth: usize,
    height: usize,
    operations: Vec<Operation>,
}

pub(super) fn parse(text: &str) -> Result<Vec<Operation>, Warning> {
    let mut parser = Parser { text: text.chars().take(MOST_CHARACTERS + 1).collect(), ..Parser::default() };
    if parser.text.len() > MOST_CHARACTERS {
        return Fault::TooLong.at(MOST_CHARACTERS..text.chars().count());
    }
    if parser.peek().0 != Token::End {
        let whole = parser.expression(0)?;
        if parser.peek().0 != Token::End {
            return parser.unexpected();
        }
        whole.must_be(Type::Vector)?;
    }
    Ok(parser.operations)
}

impl Parser {
    fn peek(&self) -> (Token, Range<usize>) {
        token(&self.text, self.read, !self.in_list)
    }

    fn take(&mut self, sign: char) -> bool {
        let (token, place) = self.peek();
        if token == Token::Sign(sign) {
            self.read = place.end;
        }
        token == Token::Sign(sign)
    }

    fn quote(&self, place: &Range<usize>) -> String {
        excerpt(&String::from_iter(&self.text[place.clone()]))
    }

    /// What is wrong with the token that follows a whole expression.
    fn unexpected<T>(&self) -> Result<T, Warning> {
        match self.peek() {
            (Token::Number | Token::Word | Token::Sign('('), place) => {
                Fault::NoSign(self.quote(&place)).at(place)
            }
            (_, place) => Fault::Stray(self.quote(&place)).at(place),
        }
    }

    fn emit(&mut self, operation: Operation, part: Part) -> Result<Part, Warning> {
        let taken = if let Operation::Call(function) = operation { function.arguments() } else { 0 };
        self.height = self.height + 1 - taken;
        self.operations.push(operation);
        if self.height > MOST_DEPTH { Fault::TooDeep.at(part.1) } else { Ok(part) }
    }

    /// Reads on while the signs bind at least this tightly.
    fn expression(&mut self, loosest: u8) -> Result<Part, Warning> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Fault::TooDeep.at(self.peek().1);
        }
        let mut left = self.value()?;
        while let Some((function, binding)) = operator(self.peek().0).filter(|own| own.1 >= loosest) {
            let sign = self.peek().1;
            self.read = sign.end;
            let right = self.expression(if function == Function::Power { SIGNED } else { binding + 1 })?;
            match function {
                Function::Add | Function::Subtract => {
                    [&left, &right].iter().try_for_each(|part| match (left.0, right.0) {
                        (Type::Number, Type::Number) => Ok(()),
                        _ => part.must_be(Type::Vector),
                    })?
                }
                Function::Multiply if (left.0, right.0) == (Type::Vector, Type::Vector) => {
                    return Fault::TwoVectors.at(sign);
                }
                Function::Multiply => {}
                Function::Divide => right.must_be(Type::Number)?,
                _ => left.must_be(Type::Number).and(right.must_be(Type::Number))?,
            }
            let result = if right.0 == Type::Vector { right.0 } else { left.0 };
            left = self.emit(Operation::Call(function), Part(result, left.1.start..right.1.end))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn value(&mut self) -> Result<Part, Warning> {
        let (token, place) = self.peek();
        self.read = place.end;
        let text = String::from_iter(&self.text[place.clone()]);
        match token {
            Token::Number => {
                let number = text.replace(',', ".").parse().expect("the token is digits");
                self.emit(Operation::Number(number), Part(Type::Number, place))
            }
            Token::Word => self.word(&spelling(&text), place),
            Token::Sign('+') => self.expression(SIGNED),
            Token::Sign('-') => {
                let Part(own, rest) = self.expression(SIGNED)?;
                self.emit(Operation::Call(Function::Negate), Part(own, place.start..rest.end))
            }
            Token::Sign('(') => {
                let inner = self.bracketed(place.clone(), false)?;
                Ok(Part(inner[0].0, place.start..self.read))
            }
            Token::End | Token::Sign(')' | ',' | '*' | '/' | '^' | '<' | '>') => Fault::NoValue.at(place),
            Token::Sign(_) => Fault::Stray(self.quote(&place)).at(place),
        }
    }

    /// Reads up to the bracket that closes the one at `opening`: one part, or for a list one or more.
    fn bracketed(&mut self, opening: Range<usize>, is_list: bool) -> Result<Vec<Part>, Warning> {
        let outer = std::mem::replace(&mut self.in_list, is_list);
        let mut parts = vec![self.expression(0)?];
        while is_list && self.take(',') {
            parts.push(self.expression(0)?);
        }
        if !self.take(')') {
            return if self.peek().0 == Token::End { Fault::Unclosed.at(opening) } else { self.unexpected() };
        }
        self.in_list = outer;
        Ok(parts)
    }

    fn word(&mut self, word: &str, place: Range<usize>) -> Result<Part, Warning> {
        if let Some(&(_, sense, own)) = SENSES.iter().find(|own| own.0 == word) {
            return self.emit(Operation::Sense(sense), Part(own, place));
        }
        match (FUNCTIONS.iter().find(|own| own.0 == word), likeliest(word)) {
            (Some(&signature), _) => self.call(signature, place),
            (None, Some(meant)) => Fault::Misspelt(self.quote(&place), meant).at(place),
            (None, None) => Fault::UnknownWord(self.quote(&place)).at(place),
        }
    }

    fn call(
        &mut self,
        (name, function, takes, gives): Signature,
        place: Range<usize>,
    ) -> Result<Part, Warning> {
        let opening = self.peek().1;
        if !self.take('(') {
            return Fault::NoBrackets(name).at(place);
        }
        let mut parts = self.bracketed(opening, takes.len() > 1)?;
        let whole = place.start..self.read;
        if function == Function::Vector && parts.len() == 2 {
            parts.push(self.emit(Operation::Number(0.0), Part(Type::Number, whole.clone()))?);
        }
        if parts.len() != takes.len() {
            return Fault::Arguments(name, takes.len()).at(whole);
        }
        parts.iter().zip(takes).try_for_each(|(part, &wanted)| part.must_be(wanted))?;
        self.emit(Operation::Call(function), Part(gives, whole))
    }
}
