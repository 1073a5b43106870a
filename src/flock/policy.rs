//! What prey have learned: a turn for each situation. docs/learning.md describes its file.

use crate::files::{FileError, decode};
use crate::message::{Message, message};
use crate::notice::excerpt;

const HEADER: &str = "flurry-policy";
const VERSION: u32 = 1;
const COMPANY: usize = Policy::COMPANY;
/// Stands for a situation in which nothing was learned. The prey then turns at random.
const UNKNOWN: char = '?';

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Policy {
    /// By situation.
    pub turns: Vec<Option<u8>>,
}

impl Policy {
    /// What a prey can tell of its nearest neighbour: that it has none, or one of 4 bearings and 4 headings.
    pub const COMPANY: usize = 1 + 4 * 4;
    /// A predator at one of 3 distances, 8 bearings and 4 headings, with each kind of company.
    pub const SITUATIONS: usize = 3 * 8 * 4 * COMPANY;
    pub const TURNS: usize = 5;

    pub fn new(turns: Vec<Option<u8>>) -> Self {
        Self { turns }
    }

    /// The text of its file.
    pub fn text(&self) -> String {
        let letter = |turn: &Option<u8>| turn.map_or(UNKNOWN, |turn| (b'0' + turn).into());
        let rows = self.turns.chunks(COMPANY).flat_map(|row| row.iter().map(letter).chain(['\n']));
        format!("{HEADER} {VERSION}\n{}", rows.collect::<String>())
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::parse(&decode(file, bytes)?).map_err(|(line, cause)| FileError::new(file, line, cause))
    }

    /// A fault comes with its line, if it has one.
    pub fn parse(text: &str) -> Result<Self, (Option<usize>, Message)> {
        let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
        let mut lines = (1..).zip(lines.map(|line| line.split('#').next().unwrap_or_default().trim()));
        let mut lines = lines.by_ref().filter(|(_, line)| !line.is_empty());
        let fault = |line: Option<usize>, cause: Message| Err((line, cause));

        let (number, header) = lines.next().unzip();
        let version = match header.unwrap_or_default().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [name, version] if name.eq_ignore_ascii_case(HEADER) => version.parse::<u32>().ok(),
            _ => None,
        };
        match version {
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                let cause = message!(
                    "policy-version",
                    "it is a policy of version {version}, and this Flurry reads version {known}",
                    version,
                    known = VERSION
                );
                return fault(number, cause);
            }
            _ => {
                return fault(
                    number,
                    message!(
                        "policy-header",
                        "a policy begins with the line “{header}”",
                        header = format!("{HEADER} {VERSION}")
                    ),
                );
            }
        }

        let (rows, mut turns) = (Self::SITUATIONS / COMPANY, Vec::with_capacity(Self::SITUATIONS));
        for (number, line) in lines {
            let letters = || line.chars().filter(|letter| !letter.is_whitespace());
            let is_turn = |letter| letter == UNKNOWN || ('0'..='4').contains(&letter);
            if letters().count() != COMPANY || !letters().all(is_turn) {
                let line = excerpt(line);
                return fault(
                    Some(number),
                    message!(
                        "policy-row",
                        "“{line}” is not {count} turns, each from 0 to 4 or “?”",
                        line,
                        count = COMPANY
                    ),
                );
            }
            if turns.len() == Self::SITUATIONS {
                return fault(
                    Some(number),
                    message!("policy-too-long", "a policy ends after {rows} rows of turns", rows),
                );
            }
            turns.extend(letters().map(|letter| letter.to_digit(10).map(|turn| turn as u8)));
        }
        match turns.len() / COMPANY {
            found if found < rows => fault(
                None,
                message!(
                    "policy-cut-off",
                    "it is cut off after {found} of its {rows} rows of turns",
                    found,
                    rows
                ),
            ),
            _ => Ok(Self::new(turns)),
        }
    }
}
