//! What the user places in a scene, and the actions that change it.

use crate::message::{Message, message};
use crate::notice::excerpt;
use glam::Vec3;
use std::collections::BTreeMap;
use std::fmt;

/// No number in a mark is farther than this from zero.
const FARTHEST: f32 = 100_000.0;
const MOST_MARKS: usize = 1000;
const MOST_NUMBERS: usize = 8;

/// A sort of thing that can be placed. Each scene lists its own.
#[derive(Debug, PartialEq)]
pub(crate) struct MarkKind {
    pub name: &'static str,
    /// How many numbers describe one.
    pub numbers: usize,
    /// Whether it belongs to the settings. What exists only under a finger does not.
    pub lasting: bool,
}

/// One thing placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub kind: &'static MarkKind,
    numbers: [f32; MOST_NUMBERS],
}

impl Mark {
    pub fn numbers(&self) -> &[f32] {
        &self.numbers[..self.kind.numbers]
    }

    /// Three of the numbers, from `first` on.
    pub fn point(&self, first: usize) -> Vec3 {
        Vec3::from_slice(&self.numbers[first..])
    }
}

fn to_hundredth(exact: f64) -> f32 {
    ((exact * 100.0).round() / 100.0 + 0.0) as f32
}

/// A change to the layout. An `id` names one mark for as long as it exists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    /// Adds a mark, or replaces the one that has this id.
    Place {
        id: u32,
        mark: Mark,
    },
    Remove {
        id: u32,
    },
}

impl Action {
    /// Reads `place ID KIND NUMBERS…` or `remove ID`. Numbers are rounded to the hundredth, which
    /// keeps links short, and means that live play uses exactly what a replay will.
    pub fn read(line: &str, kinds: &'static [MarkKind]) -> Result<Self, Message> {
        let unknown = || {
            message!("no-such-action", "“{line}” is no action that this scene knows", line = excerpt(line))
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        let id = words.get(1).and_then(|id| id.parse().ok()).ok_or_else(unknown)?;
        let (name, given) = match words[..] {
            ["remove", _] => return Ok(Self::Remove { id }),
            ["place", _, name, ref given @ ..] => (name, given),
            _ => return Err(unknown()),
        };
        let kind =
            kinds.iter().find(|kind| kind.name == name && kind.numbers == given.len()).ok_or_else(unknown)?;
        let mut numbers = [0.0; MOST_NUMBERS];
        for (number, word) in numbers.iter_mut().zip(given) {
            let exact = word.parse().ok().filter(|exact: &f64| exact.abs() <= FARTHEST.into());
            let exact = exact.ok_or_else(|| {
                message!(
                    "mark-too-far",
                    "“{word}” is not a number within ±{most}",
                    word = excerpt(word),
                    most = FARTHEST
                )
            })?;
            *number = to_hundredth(exact);
        }
        Ok(Self::Place { id, mark: Mark { kind, numbers } })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remove { id } => write!(f, "remove {id}"),
            Self::Place { id, mark } => {
                write!(f, "place {id} {}", mark.kind.name)?;
                mark.numbers().iter().try_for_each(|number| write!(f, " {number}"))
            }
        }
    }
}

/// All the marks in a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout(BTreeMap<u32, Mark>);

impl Layout {
    /// A layout is written as the actions that build it, one a line.
    pub fn read(text: &str, kinds: &'static [MarkKind]) -> Result<Self, Message> {
        let mut layout = Self::default();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            layout.apply(Action::read(line, kinds)?)?;
        }
        Ok(layout)
    }

    pub fn apply(&mut self, action: Action) -> Result<(), Message> {
        match action {
            Action::Place { id, .. } if self.0.len() >= MOST_MARKS && !self.0.contains_key(&id) => {
                return Err(message!(
                    "too-many-marks",
                    "a scene holds at most {most} marks",
                    most = MOST_MARKS
                ));
            }
            Action::Place { id, mark } => self.0.insert(id, mark),
            Action::Remove { id } => self.0.remove(&id),
        };
        Ok(())
    }

    /// In order of id.
    pub fn marks(&self) -> impl Iterator<Item = (u32, Mark)> {
        self.0.iter().map(|(&id, &mark)| (id, mark))
    }

    pub fn of_kind(&self, kind: &MarkKind) -> impl Iterator<Item = Mark> {
        self.0.values().copied().filter(move |mark| mark.kind == kind)
    }

    /// Enlarged about the origin. `lengths` says how many of a kind's first numbers grow.
    pub fn scaled(&self, factor: f64, lengths: fn(&str) -> usize) -> Self {
        let mut scaled = self.clone();
        for mark in scaled.0.values_mut() {
            for number in mark.numbers.iter_mut().take(lengths(mark.kind.name)) {
                *number = to_hundredth(f64::from(*number) * factor).clamp(-FARTHEST, FARTHEST);
            }
        }
        scaled
    }

    pub fn lasting(&self) -> Self {
        Self(self.marks().filter(|(_, mark)| mark.kind.lasting).collect())
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.marks().try_for_each(|(id, mark)| writeln!(f, "{}", Action::Place { id, mark }))
    }
}
