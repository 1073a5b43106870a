//! The error that every reader gives.

use crate::message::{Arg, Message, message};

/// Why a file, or a part of one, could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", Message::from(self.clone()))]
#[non_exhaustive]
pub struct FileError {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
    /// The cause, for the page to word.
    pub(crate) coded: Box<Message>,
}

impl FileError {
    pub(crate) fn new(file: &str, line: impl Into<Option<usize>>, cause: Message) -> Self {
        Self { file: file.to_owned(), line: line.into(), cause: cause.to_string(), coded: cause.into() }
    }

    pub(super) fn empty(file: &str) -> Self {
        Self::new(file, None, message!("file-empty", "it is empty"))
    }
}

impl From<FileError> for Message {
    fn from(FileError { file, line, cause, coded }: FileError) -> Self {
        // A program may have rewritten the public cause.
        let cause = if coded.to_string() == cause { (*coded).into() } else { Arg::Text(cause) };
        match line {
            Some(line) => message!("file-fault-at-line", "{file}, line {line}: {cause}.", file, line, cause),
            None => message!("file-fault", "{file}: {cause}.", file, cause),
        }
    }
}
