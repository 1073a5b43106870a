//! Tracks in a table of text: long, wide, or of one animal.

use super::cells::{decimal_mark, is_gap, is_number, number, seconds};
use super::columns::{Columns, listed, names_a_point};
use super::sightings::{Clock, Row, Sightings};
use crate::files::error::FileError;
use crate::files::limits::FARTHEST;
use crate::message::{Arg, Message, message};
use crate::notice::excerpt;
use csv::{ReaderBuilder, StringRecord};
use glam::DVec3;
use std::collections::BTreeMap;

/// The layout is worked out from so many rows, or bytes, at the start.
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;
const MOST_COLUMNS: usize = 50_000;

/// Shows `visit` each row that holds something, with its line and its trimmed cells, until it gives `false`.
fn each_row(text: &str, delimiter: u8, visit: &mut dyn FnMut(usize, &[&str]) -> bool) {
    let bytes = text.as_bytes();
    let mut reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(bytes);
    let (mut record, mut line, mut counted) = (StringRecord::new(), 1, 0);
    while let Ok(true) = reader.read_record(&mut record) {
        // The library's position lies before the blank lines that it has skipped.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = start + bytes[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += bytes[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        let cells = record.iter().map(str::trim).filter(|cell| delimiter != b' ' || !cell.is_empty());
        let cells: Vec<&str> = cells.take(MOST_COLUMNS + 1).collect();
        if cells.iter().any(|cell| !cell.is_empty()) && !visit(line, &cells) {
            return;
        }
    }
}

/// A line's number and its cells.
type Line = (usize, Vec<String>);

fn numbers_in((_, cells): &Line) -> usize {
    cells.iter().filter(|cell| is_number(cell)).count()
}

/// A header may be a comment, and spaces may part a unit from its name.
fn as_header(cells: &[String], delimiter: u8) -> Vec<String> {
    let is_comment = cells.len() == 1 && cells[0].starts_with('#');
    if !is_comment && delimiter != b' ' {
        return cells.into();
    }
    let mut headings: Vec<String> = Vec::new();
    for word in cells.iter().flat_map(|cell| cell.split_whitespace()).filter(|&word| word != "#") {
        match headings.last_mut() {
            Some(last) if word.starts_with(['(', '[']) => last.push_str(word),
            _ => headings.push(word.into()),
        }
    }
    headings
}

pub(super) struct Table<'a> {
    file: &'a str,
    text: &'a str,
    delimiter: u8,
    mark: char,
    /// Their numbers, where there is no header.
    pub headings: Vec<String>,
    /// The first rows below the header. There is at least one.
    pub sample: Vec<Line>,
}

impl<'a> Table<'a> {
    pub fn new(file: &'a str, text: &'a str) -> Result<Self, FileError> {
        let (mut best, mut delimiter, mut lines) = (0, b',', Vec::new());
        for candidate in *b"\t;,| " {
            let mut own: Vec<Line> = Vec::new();
            each_row(&text[..text.floor_char_boundary(SAMPLE_BYTES)], candidate, &mut |line, cells| {
                own.push((line, cells.iter().map(|&cell| cell.into()).collect()));
                own.len() < SAMPLE_ROWS
            });
            let score = own.iter().filter(|line| line.1.len() > 1 && numbers_in(line) > 0).count();
            // Any row with a decimal comma can be parted at that comma, so only a clear lead counts.
            if score > best + best / 2 {
                (best, delimiter, lines) = (score, candidate, own);
            }
        }
        let error = |cause| FileError::new(file, None, cause);
        let no_table = || error(message!("tracks-no-table", "it holds no table of numbers"));
        if lines.iter().any(|line| line.1.len() > MOST_COLUMNS) {
            return Err(error(message!("tracks-too-wide", "it is past the limit of 50,000 columns")));
        }

        // Titles and notes may stand above the header, and a row of units below it.
        let is_data = |at: usize| lines.get(at).is_some_and(|line| numbers_in(line) > 0);
        let header = |at: usize| as_header(&lines[at].1, delimiter);
        let named = |below: usize| {
            (0..lines.len())
                .find(|&at| is_data(at + below) && names_a_point(&header(at)))
                .map(|at| (at, below))
        };
        let (headings, first) = match named(1).or_else(|| named(2)) {
            Some((at, below)) => {
                let units = (below == 2).then(|| &lines[at + 1].1).into_iter().flatten().map(Some);
                let joined = |(name, unit): (String, Option<&String>)| match unit {
                    Some(unit) if unit.len() < 8 => format!("{name} {unit}"),
                    _ => name,
                };
                (
                    header(at).into_iter().zip(units.chain(std::iter::repeat(None))).map(joined).collect(),
                    at + below,
                )
            }
            None => {
                let first = lines.iter().position(|line| numbers_in(line) > 1).ok_or_else(no_table)?;
                let width = lines[first].1.len();
                let above = first.checked_sub(1).map(header).filter(|above| above.len() == width);
                (above.unwrap_or_else(|| (1..=width).map(|number| number.to_string()).collect()), first)
            }
        };
        let sample = lines.split_off(first);
        let cells: Vec<&str> = sample.iter().flat_map(|line| &line.1).map(String::as_str).collect();
        Ok(Self { file, text, delimiter, mark: decimal_mark(&cells, delimiter), headings, sample })
    }

    pub fn columns(&self, answers: &str, is_alone: bool) -> Result<Columns, FileError> {
        Columns::of(&self.headings, answers, is_alone).map_err(|cause| FileError::new(self.file, None, cause))
    }

    pub fn read(&self, answers: &str, is_alone: bool, all: &mut Sightings) -> Result<(), FileError> {
        let columns = &self.columns(answers, is_alone)?;
        if !columns.unclear.is_empty() {
            let cause = message!(
                "tracks-unclear",
                "it is unclear which columns hold {roles}. Its columns are {columns}. Say which is which, as in \
                 --columns id=1,time=2,x=3,y=4",
                roles = Arg::List(columns.unclear.iter().map(|&role| role.into()).collect()),
                columns = listed(&self.headings)
            );
            return Err(FileError::new(self.file, None, cause));
        }
        let clock = if columns.is_in_seconds { Clock::Seconds } else { Clock::Frames };
        all.begin_file(self.file, clock, columns.y_is_up, columns.species.is_some())?;
        let (mut cursor, mut outcome) = (Cursor::default(), Ok(()));
        each_row(self.text, self.delimiter, &mut |line, cells| {
            if line >= self.sample[0].0 {
                outcome = (self.read_row(columns, line, cells, &mut cursor, all))
                    .map_err(|cause| FileError::new(self.file, line, cause));
            }
            outcome.is_ok()
        });
        outcome
    }

    fn read_row(
        &self,
        columns: &Columns,
        line: usize,
        cells: &[&str],
        cursor: &mut Cursor,
        all: &mut Sightings,
    ) -> Result<(), Message> {
        let cell = |column: usize| cells.get(column).copied().unwrap_or_default();
        let places =
            || columns.points.iter().flat_map(|point| point[..2].iter().flatten().map(|&own| cell(own)));
        // A note, or the header again.
        if !places().all(is_gap) && !places().chain(columns.time.map(cell)).any(is_number) {
            return Ok(());
        }
        if cells.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            return Err(message!(
                "tracks-long-row",
                "the row has {count} cells, and the header has {known}",
                count = cells.len(),
                known = self.headings.len()
            ));
        }
        let heading = |column: usize| excerpt(&self.headings[column]);
        let value = |column: usize, read: fn(&str, char) -> Option<f64>, most: f64| {
            let value = read(cell(column), self.mark).filter(|value| value.abs() <= most);
            value.map(|value| value * columns.factors[column]).ok_or_else(|| {
                let (given, column) = (excerpt(cell(column)), heading(column));
                message!(
                    "tracks-bad-number",
                    "“{given}” under “{column}” is no number, or too large",
                    given,
                    column
                )
            })
        };
        let needed = |column: usize| match is_gap(cell(column)) {
            true => Err(message!("tracks-empty-cell", "a place has no “{column}”", column = heading(column))),
            false => Ok(column),
        };
        let species = columns.species.map(cell).unwrap_or_default();
        let is_measured = species == cursor.first_species.get_or_insert_with(|| species.into()).as_str();
        for (index, point) in columns.points.iter().enumerate() {
            let mut numbers = [0.0; 6];
            for (axis, column) in point.iter().enumerate() {
                numbers[axis] = match *column {
                    Some(column) if !is_gap(cell(column)) => value(column, number, FARTHEST)?,
                    // A flat table has no z, and no speed along it.
                    None if point[2].is_none() && axis % 3 == 2 => 0.0,
                    _ => f64::NAN,
                };
            }
            let (position, velocity) = (DVec3::from_slice(&numbers[..3]), DVec3::from_slice(&numbers[3..]));
            if position.is_nan() && columns.time.is_some() {
                continue;
            }
            let name = match columns.id {
                Some(column) if !position.is_nan() => cell(needed(column)?).into(),
                id => id.map_or_else(|| (index + 1).to_string(), |column| cell(column).into()),
            };
            let key = format!("{is_measured}{name}");
            let place = *cursor.places.entry(key).or_insert(cursor.animals.len());
            if place == cursor.animals.len() {
                cursor.animals.push((all.add_animal(name, is_measured), 0.0));
            }
            let (animal, rows) = &mut cursor.animals[place];
            let time = match columns.time {
                Some(column) => value(needed(column)?, seconds, 1e18)?,
                None => *rows,
            };
            *rows += 1.0;
            all.add(Row {
                time,
                position,
                velocity: velocity.as_vec3(),
                animal: *animal,
                line: line as u32,
            })?;
        }
        Ok(())
    }
}

/// What has been met in a table so far.
#[derive(Default)]
struct Cursor {
    /// Each animal's number among all the files', and how many rows it has had.
    animals: Vec<(u32, f64)>,
    places: BTreeMap<String, usize>,
    first_species: Option<String>,
}
