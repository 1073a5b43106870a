//! What every reader of a text file shares: decoding, lines, numbers and JSON.

use super::error::FileError;
use super::limits::{FARTHEST, check_file_size};
use crate::message::{Message, message};
use crate::notice::excerpt;
use std::borrow::Cow;

/// A file's text, from UTF-8 or from the UTF-16 that Windows programs write.
pub(crate) fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    check_file_size(file, bytes.len() as u64)?;
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    };
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n").into() })
}

/// The lines that hold something, trimmed, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let blank = |c: char| c.is_whitespace() || c == '\u{1a}';
    (1..).zip(text.lines().map(move |line| line.trim_matches(blank))).filter(|(_, line)| !line.is_empty())
}

/// A decimal comma is read too, as programs write one on some systems.
pub(super) fn decimal(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replacen(',', ".", 1).parse()).ok()
}

pub(super) fn coordinate(word: &str) -> Result<f64, Message> {
    decimal(word).filter(|number| number.abs() <= FARTHEST).ok_or_else(|| {
        message!("file-bad-coordinate", "“{given}” is not a number within ±1e12", given = excerpt(word))
    })
}

/// A library's own words, made fit for a one-line message.
pub(super) fn brief(words: &str) -> String {
    words.chars().filter(|c| !c.is_control()).take(120).collect()
}

pub(super) fn parse_json<T: serde::de::DeserializeOwned>(file: &str, text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = brief(message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause));
        let cause = match error.is_eof() {
            true => message!("json-cut-off", "the file ends in the middle of its JSON, so it is cut off"),
            false => message!(
                "json-faulty",
                "its JSON is faulty at column {column}: {cause}",
                column = error.column(),
                cause
            ),
        };
        FileError::new(file, error.line().max(1), cause)
    })
}
