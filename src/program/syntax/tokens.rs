//! Cuts the text into tokens, with Python's indents, and forgives what pasting does to it.

use crate::message::message;
use crate::program::fault::{Checked, Mistake, Span};

const TAB: usize = 4;

/// Longer ones first. Some belong to other languages, and are read only to be answered.
const SYMBOLS: [&str; 50] = [
    "===", "!==", "**=", "**", "//", "/*", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&&", "||",
    "++", "=>", "=<", "<>", ":=", "->", "+", "-", "*", "/", "%", "<", ">", "=", "(", ")", "[", "]", "{", "}",
    ",", ":", ";", ".", "@", "!", "^", "&", "|", "?", "²", "°", "$",
];

/// What word processors make of symbols.
const TYPESET: [(char, &str); 9] = [
    ('−', "-"),
    ('–', "-"),
    ('—', "-"),
    ('×', "*"),
    ('∗', "*"),
    ('÷', "/"),
    ('≤', "<="),
    ('≥', ">="),
    ('≠', "!="),
];

const SPELLINGS: [(&str, &str); 2] = [("neighbors", "neighbours"), ("color", "colour")];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    /// A name or a keyword.
    Word(&'a str),
    Symbol(&'static str),
    Number(f32),
    Text(&'a str),
    Newline,
    Indent,
    Dedent,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token<'a>>,
    indents: Vec<usize>,
    open_brackets: usize,
}

/// The tokens end at the first mistake, so that the parser can still find an earlier one.
pub(super) fn tokens(text: &str) -> (Vec<Token<'_>>, Option<Mistake>) {
    let mut scanner = Scanner { text, at: 0, tokens: Vec::new(), indents: Vec::new(), open_brackets: 0 };
    let mistake = scanner.scan().err();
    scanner.push(Kind::End, 0);
    (scanner.tokens, mistake)
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphabetic() || letter.is_ascii_digit() || matches!(letter, '_' | '\u{300}'..='\u{36f}')
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn run_of(&self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.rest().split(|letter| !belongs(letter)).next().unwrap_or_default()
    }

    fn span(&self, length: usize) -> Span {
        Span { start: self.at, end: self.at + length }
    }

    fn push(&mut self, kind: Kind<'a>, length: usize) {
        self.tokens.push(Token { kind, span: self.span(length) });
        self.at += length;
    }

    fn skip_spaces(&mut self) -> &'a str {
        let spaces = self.run_of(|letter| letter != '\n' && (letter.is_whitespace() || is_invisible(letter)));
        self.at += spaces.len();
        spaces
    }

    fn scan(&mut self) -> Checked<()> {
        while !self.rest().is_empty() {
            let margin = self.skip_spaces();
            // Code that is copied from a chat comes between fences.
            if self.rest().is_empty()
                || self.rest().starts_with(['\n', '#'])
                || self.rest().starts_with("```")
            {
                self.at = (self.at + self.run_of(|letter| letter != '\n').len() + 1).min(self.text.len());
                continue;
            }
            self.indent(margin)?;
            self.line()?;
        }
        for _ in 1..self.indents.len() {
            self.push(Kind::Dedent, 0);
        }
        Ok(())
    }

    /// The first line sets the margin, since a pasted program is often indented as a whole.
    fn indent(&mut self, margin: &str) -> Checked<()> {
        let width = margin.chars().fold(0, |width, letter| match letter {
            '\t' => (width / TAB + 1) * TAB,
            _ => width + usize::from(!is_invisible(letter)),
        });
        let Some(&last) = self.indents.last() else {
            self.indents.push(width);
            return Ok(());
        };
        if width > last {
            self.indents.push(width);
            self.push(Kind::Indent, 0);
        } else if self.indents.len() == 1 || width < self.indents[0] {
            (1..self.indents.len()).for_each(|_| self.push(Kind::Dedent, 0));
            self.indents = vec![width];
        } else if !self.indents.contains(&width) {
            let above = self.indents.iter().min_by_key(|indent| indent.abs_diff(width)).copied().unwrap_or(0);
            return self.span(self.run_of(|letter| letter != '\n').len()).fail(message!(
                "program-uneven-indent",
                "This line starts with {width} spaces, which lines up with no block above it. Try {above}.",
                width,
                above
            ));
        }
        while self.indents.last().is_some_and(|&last| width < last) {
            self.indents.pop();
            self.push(Kind::Dedent, 0);
        }
        Ok(())
    }

    /// One statement's line, which goes on past a line break within brackets or after a backslash.
    fn line(&mut self) -> Checked<()> {
        loop {
            self.skip_spaces();
            let rest = self.rest();
            match rest.chars().next() {
                Some('\n') if self.open_brackets > 0 => self.at += 1,
                Some('\\') if rest.starts_with("\\\n") => self.at += 2,
                Some('#') => self.at += self.run_of(|letter| letter != '\n').len(),
                None | Some('\n') => {
                    self.push(Kind::Newline, 0);
                    return Ok(());
                }
                Some('"' | '\'' | '“' | '”' | '„' | '‘' | '’' | '«') => self.quotation()?,
                Some(_)
                    if rest
                        .strip_prefix('.')
                        .unwrap_or(rest)
                        .starts_with(|next: char| next.is_ascii_digit()) =>
                {
                    self.number()?
                }
                Some(first) if is_in_word(first) => {
                    let word = self.run_of(is_in_word);
                    let usual = SPELLINGS.iter().find(|pair| pair.0 == word).map_or(word, |pair| pair.1);
                    self.push(Kind::Word(usual), word.len());
                }
                Some(first) => self.symbol(first)?,
            }
        }
    }

    fn symbol(&mut self, first: char) -> Checked<()> {
        let plain = SYMBOLS.into_iter().find(|&symbol| self.rest().starts_with(symbol));
        let typeset = TYPESET.iter().find(|pair| pair.0 == first).map(|pair| pair.1);
        let (symbol, length) = match (plain, typeset) {
            (Some(symbol), _) => (symbol, symbol.len()),
            (_, Some("-")) if self.rest()[first.len_utf8()..].starts_with('=') => {
                ("-=", first.len_utf8() + 1)
            }
            (_, Some(symbol)) => (symbol, first.len_utf8()),
            _ => {
                return self.span(first.len_utf8()).fail(message!(
                    "program-strange-character",
                    "The character “{character}” has no meaning here. Delete it, or put # before it to make a comment.",
                    character = first
                ));
            }
        };
        match symbol {
            "(" | "[" => self.open_brackets += 1,
            ")" | "]" => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
        self.push(Kind::Symbol(symbol), length);
        Ok(())
    }

    fn number(&mut self) -> Checked<()> {
        let bytes = self.rest().as_bytes();
        let digit_at = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
        let mut length = 0;
        while let Some(byte) = bytes.get(length) {
            length += match byte {
                b'0'..=b'9' | b'.' | b'_' => 1,
                b'e' | b'E' if digit_at(length + 1) => 1,
                b'e' | b'E' if matches!(bytes.get(length + 1), Some(b'+' | b'-')) && digit_at(length + 2) => {
                    2
                }
                _ => break,
            };
        }
        let written = &self.rest()[..length];
        match written.replace('_', "").parse::<f32>() {
            Ok(number) if number.is_finite() => {
                self.push(Kind::Number(number), length);
                Ok(())
            }
            _ => self.span(length).fail(message!(
                "program-bad-number",
                "“{written}” is not a number that I can use. Write one such as 12 or 0.5.",
                written
            )),
        }
    }

    fn quotation(&mut self) -> Checked<()> {
        let rest = self.rest();
        let triple = ["\"\"\"", "'''", "“””", "“““"].into_iter().find(|&marks| rest.starts_with(marks));
        let (opening, closing): (usize, &[&str]) = match (triple, rest.chars().next().unwrap_or('"')) {
            (Some("'''"), _) => (3, &["'''"]),
            (Some(marks), _) => (marks.len(), &["\"\"\"", "”””"]),
            (_, '"') => (1, &["\"", "”"]),
            (_, '«') => (2, &["»"]),
            (_, mark @ ('\'' | '‘' | '’')) => (mark.len_utf8(), &["'", "’"]),
            (_, mark) => (mark.len_utf8(), &["”", "“", "\""]),
        };
        let line = self.run_of(|letter| letter != '\n');
        let inside = &if triple.is_some() { rest } else { line }[opening..];
        let end = closing.iter().filter_map(|marks| Some((inside.find(marks)?, marks.len()))).min();
        let Some((length, marks)) = end else {
            return self.span(line.len()).fail(message!(
                "program-open-quote",
                "This text has no closing quotation mark. Add one at its end."
            ));
        };
        self.push(Kind::Text(inside[..length].trim()), opening + length + marks);
        Ok(())
    }
}
