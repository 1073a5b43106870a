//! The Moving AI benchmark formats: `.map` grids and `.scen` lists of queries.

use super::error::FileError;
use super::text::{decode, lines};
use crate::message::{Message, message};
use crate::nav::{BLOCKED, GROUND, GridMap, MOST_CELLS, WATER};
use crate::notice::excerpt;

/// One line of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridQuery {
    pub from: [u32; 2],
    pub to: [u32; 2],
}

impl GridMap {
    /// Reads a `.map` file. `file` is its name, for error messages.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let text = decode(file, bytes)?;
        let mut lines = lines(&text);
        let (width, height, mut last) = read_header(file, &mut lines)?;
        let mut cells = Vec::new();
        for (number, row) in lines {
            let error = |cause| FileError::new(file, number, cause);
            let before = cells.len();
            if before == (width * height) as usize {
                return Err(error(message!(
                    "map-more-rows",
                    "the header says {height} rows, but there are more",
                    height
                )));
            }
            for (column, letter) in (1_usize..).zip(row.chars()) {
                cells.push(match letter.to_ascii_uppercase() {
                    '.' | 'G' | 'S' => GROUND,
                    '@' | 'O' | 'T' => BLOCKED,
                    'W' => WATER,
                    _ => {
                        return Err(error(message!(
                            "map-letter",
                            "{letter} in column {column} is none of . G S W @ O T",
                            letter = format!("{letter:?}"),
                            column
                        )));
                    }
                });
            }
            if cells.len() - before != width as usize {
                return Err(error(message!(
                    "map-row",
                    "this row has {count} cells, but the header says {width}",
                    count = cells.len() - before,
                    width
                )));
            }
            last = number;
        }
        let rows = cells.len() / width as usize;
        if rows < height as usize {
            return Err(FileError::new(
                file,
                last,
                message!("map-cut-off", "the file ends after {rows} of its {height} rows", rows, height),
            ));
        }
        if cells.iter().all(|&cell| cell == BLOCKED) {
            return Err(FileError::new(
                file,
                None,
                message!("map-blocked", "every cell is blocked, so there is nowhere to walk"),
            ));
        }
        Ok(Self::from_cells([width, height], cells))
    }

    /// Reads the queries of a `.scen` file, and checks that they lie on this map.
    pub fn read_queries(&self, file: &str, bytes: &[u8]) -> Result<Vec<GridQuery>, FileError> {
        let text = decode(file, bytes)?;
        let is_version = |line: &str| line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"));
        let mut queries = lines(&text).filter(|(_, line)| !is_version(line)).peekable();
        if queries.peek().is_none() {
            return Err(FileError::new(file, None, message!("scen-empty", "it has no queries")));
        }
        queries
            .map(|(number, line)| self.read_query(line).map_err(|cause| FileError::new(file, number, cause)))
            .collect()
    }

    fn read_query(&self, line: &str) -> Result<GridQuery, Message> {
        // The map's name may hold spaces, so count the columns from the end.
        let words: Vec<&str> = line.split_whitespace().collect();
        let [_, _, .., width, height, x0, y0, x1, y1, _] = words[..] else {
            return Err(message!(
                "scen-columns",
                "a query has 9 columns set apart by tabs or spaces, and this has {count}",
                count = words.len()
            ));
        };
        let whole = |word: &str| {
            word.parse::<u32>()
                .map_err(|_| message!("scen-whole", "“{given}” is not a whole number", given = excerpt(word)))
        };
        let ([columns, rows], [width, height]) = ([whole(width)?, whole(height)?], self.size());
        if [columns, rows] != [width, height] {
            return Err(message!(
                "scen-size",
                "this query is for a map of {columns} x {rows}, but the map is {width} x {height}",
                columns,
                rows,
                width,
                height
            ));
        }
        let (from, to) = ([whole(x0)?, whole(y0)?], [whole(x1)?, whole(y1)?]);
        match [from, to].into_iter().find(|&[x, y]| x >= width || y >= height) {
            Some([x, y]) => Err(message!("scen-outside", "cell {x},{y} is outside the map", x, y)),
            None => Ok(GridQuery { from, to }),
        }
    }
}

/// Width, height, and the number of the header's last line.
fn read_header<'a>(
    file: &str,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(u32, u32, usize), FileError> {
    let (mut width, mut height, mut last) = (None, None, None);
    for (number, line) in lines {
        let error = |cause| FileError::new(file, number, cause);
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || {
            let side = value.trim().parse::<u64>().ok().filter(|&side| side > 0);
            side.ok_or_else(|| {
                error(message!(
                    "map-side",
                    "{key} must be a whole number above 0, not “{given}”",
                    key,
                    given = excerpt(value.trim())
                ))
            })
        };
        match key.to_ascii_lowercase().as_str() {
            "type" => {}
            "width" => width = Some(side()?),
            "height" => height = Some(side()?),
            "map" => {
                let missing = || error(message!("map-no-size", "the header lacks its width or its height"));
                let (width, height) = width.zip(height).ok_or_else(missing)?;
                if width.saturating_mul(height) > MOST_CELLS {
                    return Err(error(message!(
                        "map-too-large",
                        "{width} x {height} is past the limit of 16 million cells",
                        width,
                        height
                    )));
                }
                return Ok((width as u32, height as u32, number));
            }
            _ => {
                return Err(error(message!(
                    "map-header",
                    "a Moving AI map starts with the lines type, height, width and map, but this reads “{given}”",
                    given = excerpt(line)
                )));
            }
        }
        last = Some(number);
    }
    let cut_off =
        |last| FileError::new(file, last, message!("map-short-header", "the file ends inside its header"));
    Err(last.map_or(FileError::empty(file), cut_off))
}
