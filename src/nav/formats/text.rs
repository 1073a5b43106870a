//! What every reader of a text file shares: the size limit, decoding and errors.

use std::borrow::Cow;

/// The largest file that is read, 64 MB.
pub(super) const MOST_FILE_BYTES: u64 = 64 << 20;

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}{}: {cause}.", line.map(|line| format!(", line {line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct FileError {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub(crate) fn new(file: &str, line: impl Into<Option<usize>>, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: line.into(), cause: cause.into() }
    }
}

/// Refuses a file by its size alone, so that callers need not load it first.
pub fn check_file_size(file: &str, bytes: u64) -> Result<(), FileError> {
    if bytes > MOST_FILE_BYTES {
        let cause = format!("it has {} MB, and the limit is 64 MB", bytes.div_ceil(1 << 20));
        return Err(FileError::new(file, None, cause));
    }
    Ok(())
}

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

pub(super) fn parse_json<T: serde::de::DeserializeOwned>(file: &str, text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
        let cause: String = cause.chars().filter(|c| !c.is_control()).take(120).collect();
        let cause = match error.is_eof() {
            true => "the file ends in the middle of its JSON, so it is cut off".into(),
            false => format!("its JSON is faulty at column {}: {cause}", error.column()),
        };
        FileError::new(file, error.line().max(1), cause)
    })
}
