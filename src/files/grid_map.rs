//! The Moving AI benchmark formats: `.map` grids and `.scen` lists of queries.

use super::error::FileError;
use super::text::{decode, lines};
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
            let error = |cause: String| FileError::new(file, number, cause);
            let before = cells.len();
            if before == (width * height) as usize {
                return Err(error(format!("the header says {height} rows, but there are more")));
            }
            for (column, letter) in (1..).zip(row.chars()) {
                cells.push(match letter.to_ascii_uppercase() {
                    '.' | 'G' | 'S' => GROUND,
                    '@' | 'O' | 'T' => BLOCKED,
                    'W' => WATER,
                    _ => {
                        return Err(error(format!("{letter:?} in column {column} is none of . G S W @ O T")));
                    }
                });
            }
            if cells.len() - before != width as usize {
                return Err(error(format!(
                    "this row has {} cells, but the header says {width}",
                    cells.len() - before
                )));
            }
            last = number;
        }
        let rows = cells.len() / width as usize;
        if rows < height as usize {
            return Err(FileError::new(
                file,
                last,
                format!("the file ends after {rows} of its {height} rows"),
            ));
        }
        if cells.iter().all(|&cell| cell == BLOCKED) {
            return Err(FileError::new(file, None, "every cell is blocked, so there is nowhere to walk"));
        }
        Ok(Self::from_cells([width, height], cells))
    }

    /// Reads the queries of a `.scen` file, and checks that they lie on this map.
    pub fn read_queries(&self, file: &str, bytes: &[u8]) -> Result<Vec<GridQuery>, FileError> {
        let text = decode(file, bytes)?;
        let is_version = |line: &str| line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"));
        let queries = lines(&text).filter(|(_, line)| !is_version(line));
        queries
            .map(|(number, line)| self.read_query(line).map_err(|cause| FileError::new(file, number, cause)))
            .collect()
    }

    fn read_query(&self, line: &str) -> Result<GridQuery, String> {
        // The map's name may hold spaces, so count the columns from the end.
        let words: Vec<&str> = line.split_whitespace().collect();
        let [_, _, .., width, height, x0, y0, x1, y1, _] = words[..] else {
            return Err(format!(
                "a query has 9 columns set apart by tabs or spaces, and this has {}",
                words.len()
            ));
        };
        let whole = |word: &str| {
            word.parse::<u32>().map_err(|_| format!("“{}” is not a whole number", excerpt(word)))
        };
        let size = [whole(width)?, whole(height)?];
        if size != self.size() {
            return Err(format!(
                "this query is for a map of {} x {}, but the map is {} x {}",
                size[0],
                size[1],
                self.size()[0],
                self.size()[1]
            ));
        }
        let (from, to) = ([whole(x0)?, whole(y0)?], [whole(x1)?, whole(y1)?]);
        match [from, to].into_iter().find(|&[x, y]| x >= self.size()[0] || y >= self.size()[1]) {
            Some([x, y]) => Err(format!("cell {x},{y} is outside the map")),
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
        let error = |cause: String| FileError::new(file, number, cause);
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || {
            let side = value.trim().parse::<u64>().ok().filter(|&side| side > 0);
            side.ok_or_else(|| {
                error(format!("{key} must be a whole number above 0, not “{}”", excerpt(value.trim())))
            })
        };
        match key.to_ascii_lowercase().as_str() {
            "type" => {}
            "width" => width = Some(side()?),
            "height" => height = Some(side()?),
            "map" => {
                let missing = || error("the header lacks its width or its height".into());
                let (width, height) = width.zip(height).ok_or_else(missing)?;
                if width.saturating_mul(height) > MOST_CELLS {
                    return Err(error(format!("{width} x {height} is past the limit of 16 million cells")));
                }
                return Ok((width as u32, height as u32, number));
            }
            _ => {
                let expected = "a Moving AI map starts with the lines type, height, width and map";
                return Err(error(format!("{expected}, but this reads “{}”", excerpt(line))));
            }
        }
        last = Some(number);
    }
    Err(FileError::new(
        file,
        last,
        if last.is_some() { "the file ends inside its header" } else { "it is empty" },
    ))
}
