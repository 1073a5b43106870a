//! Reading one or several files as one recording.

use super::columns::names_a_point;
use super::frames::Tracks;
use super::npy;
use super::sightings::Sightings;
use super::table::Table;
use crate::files::error::FileError;
use crate::files::limits::check_file_size;
use crate::files::name::File;
use crate::files::text::decode;

/// Whether it says which column of the other files is which, as in `id=fish,time=2`. As a file among them, the
/// answers are kept, reopened and put in a run file like the rest.
pub(in crate::files) fn is_answers((name, _): &File) -> bool {
    name.ends_with(".columns")
}

/// Whether a file whose name says nothing starts as tracks do.
pub(in crate::files) fn is_table((name, bytes): &File) -> bool {
    let start = decode(name, &bytes[..bytes.len().min(1 << 16)]).unwrap_or_default();
    let is_text = [".txt", ".dat"].iter().any(|end| name.to_ascii_lowercase().ends_with(end));
    bytes.starts_with(npy::SIGNATURE)
        || Table::new(name, &start).is_ok_and(|table| is_text || names_a_point(&table.headings))
}

/// No animal is in two of the files.
pub(in crate::files) fn read(files: &[File], warnings: &mut Vec<FileError>) -> Result<Tracks, FileError> {
    let (answers, tables): (Vec<&File>, Vec<&File>) = files.iter().partition(|file| is_answers(file));
    let (first, _) =
        tables.first().ok_or_else(|| FileError::empty(files.first().map_or("", |file| &file.0)))?;
    check_file_size(first, files.iter().map(|file| file.1.len() as u64).sum())?;
    let answers = answers.first().map(|(name, bytes)| decode(name, bytes)).transpose()?.unwrap_or_default();
    let mut all = Sightings::default();
    for (name, bytes) in &tables {
        if bytes.is_empty() {
            return Err(FileError::empty(name));
        } else if bytes.starts_with(npy::SIGNATURE) || name.to_ascii_lowercase().ends_with(".npy") {
            npy::read(name, bytes, &answers, &mut all)?;
        } else {
            Table::new(name, &decode(name, bytes)?)?.read(&answers, tables.len() == 1, &mut all)?;
        }
    }
    all.into_tracks(warnings)
}
