//! What prey have learned: a turn for each situation. docs/learning.md describes its file.

use super::settings::{Reward, Senses, Settings};
use crate::files::{FileError, decode};
use crate::message::{Message, message};
use crate::notice::excerpt;
use crate::params::FromValue;
use crate::scene::Setup;
use std::sync::Arc;

const HEADER: &str = "flurry-policy";
const VERSION: u32 = 2;
/// The senses and the reward of every policy of version 1.
const FIRST: (Senses, Reward) = (Senses::Predator, Reward::Survival);
/// Stands for a situation in which nothing was learned. The prey then turns at random.
const UNKNOWN: char = '?';

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Policy {
    pub senses: Senses,
    pub reward: Reward,
    /// By situation.
    pub turns: Vec<Option<u8>>,
}

/// A cause, with its line if it has one.
type Fault = (Option<usize>, Message);
/// The next line that is not blank, with its number.
type Line<'a> = Option<(usize, &'a str)>;

/// The second of a line's two words, if the first is `key`.
fn value_of<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    match line?.1.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        [name, value] if name.eq_ignore_ascii_case(key) => Some(value),
        _ => None,
    }
}

fn read_version(line: Line) -> Result<u32, Fault> {
    let cause = match value_of(line, HEADER).and_then(|version| version.parse::<u32>().ok()) {
        Some(version @ 1..=VERSION) => return Ok(version),
        Some(version) if version > VERSION => message!(
            "policy-version",
            "it is a policy of version {version}, and this Flurry reads version {known}",
            version,
            known = VERSION
        ),
        _ => message!(
            "policy-header",
            "a policy begins with the line “{header}”",
            header = format!("{HEADER} {VERSION}")
        ),
    };
    Err((line.map(|(number, _)| number), cause))
}

/// The index of the option that follows `key`.
fn read_choice(line: Line, key: &'static str, options: &[&str]) -> Result<f64, Fault> {
    let given = value_of(line, key).unwrap_or_default();
    let index = options.iter().position(|option| option.eq_ignore_ascii_case(given));
    index.map(|index| index as f64).ok_or_else(|| {
        let known = options.join(", ");
        let cause = message!("policy-choice", "“{key}” should come here, with one of {known}", key, known);
        (line.map(|(number, _)| number), cause)
    })
}

impl Policy {
    pub const TURNS: usize = 5;

    /// A run's policy, if it was learned with the run's senses and for its reward.
    pub fn of(setup: &Setup) -> Option<Arc<Self>> {
        let Settings { senses, reward, .. } = Settings::read(setup.values);
        setup.attached::<Self>().filter(|own| (own.senses, own.reward) == (senses, reward))
    }

    /// Its senses and its reward, as a link names them.
    pub fn names(&self) -> [&'static str; 2] {
        [Senses::NAMES[self.senses as usize], Reward::NAMES[self.reward as usize]]
    }

    /// The text of its file, in the earliest version that can hold it.
    pub fn text(&self) -> String {
        let [senses, reward] = self.names();
        let mut text = match (self.senses, self.reward) {
            FIRST => format!("{HEADER} 1\n"),
            _ => format!("{HEADER} {VERSION}\nsenses {senses}\nreward {reward}\n"),
        };
        let letter = |turn: &Option<u8>| turn.map_or(UNKNOWN, |turn| (b'0' + turn).into());
        for row in self.turns.chunks(self.senses.shape()[1]) {
            text.extend(row.iter().map(letter).chain(['\n']));
        }
        text
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::parse(&decode(file, bytes)?).map_err(|(line, cause)| FileError::new(file, line, cause))
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
        let lines = (1..).zip(lines.map(|line| line.split('#').next().unwrap_or_default().trim()));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());
        let (senses, reward) = match read_version(lines.next())? {
            1 => FIRST,
            _ => (
                Senses::from_value(read_choice(lines.next(), "senses", Senses::NAMES)?),
                Reward::from_value(read_choice(lines.next(), "reward", Reward::NAMES)?),
            ),
        };

        let ([rows, count], mut turns) = (senses.shape(), Vec::with_capacity(senses.cells()));
        for (number, line) in lines {
            let letters = || line.chars().filter(|letter| !letter.is_whitespace());
            let is_turn = |letter| letter == UNKNOWN || ('0'..='4').contains(&letter);
            if letters().count() != count || !letters().all(is_turn) {
                let line = excerpt(line);
                let cause = message!(
                    "policy-row",
                    "“{line}” is not {count} turns, each from 0 to 4 or “?”",
                    line,
                    count
                );
                return Err((Some(number), cause));
            }
            if turns.len() == senses.cells() {
                let cause = message!("policy-too-long", "a policy ends after {rows} rows of turns", rows);
                return Err((Some(number), cause));
            }
            turns.extend(letters().map(|letter| letter.to_digit(10).map(|turn| turn as u8)));
        }
        match turns.len() / count {
            found if found < rows => Err((
                None,
                message!(
                    "policy-cut-off",
                    "it is cut off after {found} of its {rows} rows of turns",
                    found,
                    rows
                ),
            )),
            _ => Ok(Self { senses, reward, turns }),
        }
    }
}
