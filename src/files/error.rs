//! The error that every reader gives.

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
