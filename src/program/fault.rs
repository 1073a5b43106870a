//! What is wrong with a program, and where.

use crate::message::{Arg, Message};
use serde::Serialize;

/// In bytes.
const LONGEST_QUOTE: usize = 100;

/// A range of bytes in the program's text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
}

/// A fault whose line and column have not been worked out yet.
#[derive(Clone, Debug)]
pub(super) struct Mistake(Box<(Span, Message)>);

pub(super) type Checked<T> = Result<T, Mistake>;

/// Lines and columns count from 1. Columns and lengths are in UTF-16 units, as an editor's are.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub length: usize,
    pub message: Message,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn mistake(self, message: Message) -> Mistake {
        Mistake(Box::new((self, message)))
    }

    pub fn fail<T>(self, message: Message) -> Checked<T> {
        Err(self.mistake(message))
    }

    /// The part on its first line.
    pub fn of(self, text: &str) -> &str {
        text[self.start..self.end].split('\n').next().unwrap_or_default()
    }

    pub fn line(self, text: &str) -> usize {
        1 + text[..self.start].matches('\n').count()
    }
}

impl Mistake {
    pub fn locate(self, text: &str) -> Fault {
        let (span, mut message) = *self.0;
        shorten(&mut message);
        let before = text[..span.start].rsplit('\n').next().unwrap_or_default();
        Fault {
            line: span.line(text),
            column: 1 + before.encode_utf16().count(),
            length: span.of(text).encode_utf16().count(),
            message,
        }
    }
}

/// Keeps a message to one short line, whatever it quotes.
fn shorten(message: &mut Message) {
    for (_, arg) in &mut message.args {
        match arg {
            Arg::Message(inner) => shorten(inner),
            Arg::Text(text) => {
                let is_past = |&(at, letter): &(usize, char)| at > LONGEST_QUOTE || letter == '\n';
                if let Some((end, _)) = text.char_indices().find(is_past) {
                    text.replace_range(end.., "…");
                }
            }
            _ => {}
        }
    }
}

/// The known word that `given` most likely misspells, by Damerau-Levenshtein distance.
pub(super) fn closest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = given.to_lowercase();
    let allowed = (given.chars().count() / 3).min(2);
    let scored = known.into_iter().filter(|word| word.len().abs_diff(given.len()) <= 2 * allowed);
    scored
        .map(|word| (strsim::osa_distance(&given, &word.to_lowercase()), word))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}
