//! What a lesson is made of.

use super::checks::Checks;
use crate::message::Message;
use crate::scene::StateHash;
use serde::{Deserialize, Serialize};

/// The `version` in a lesson's `about` block. A file with none is version 1.
pub(super) const FORMAT: u32 = 1;

/// Steps that a pupil works through, and a guide for the teacher.
///
/// ```
/// let text = "# Gnats\n## A swarm\n[Scene](#scene=flock&count=20)\n```checks\nclaim - | 0 s | area > 1\n```";
/// let (lesson, faults) = flurry::Lesson::read(text);
/// assert_eq!(faults, []);
/// assert!(lesson.checks().iter().all(|check| lesson.verify(check).fault.is_none()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Lesson {
    /// What answers are kept under. It is made from the title; a built-in lesson has its file's name.
    pub id: String,
    /// A digest of what is asked. It is the same in a translation and in the pupils' copy.
    pub edition: String,
    pub title: String,
    pub summary: String,
    pub about: About,
    pub steps: Vec<Step>,
    pub guide: String,
}

/// What the list of lessons shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct About {
    /// The youngest that it suits.
    pub age: Option<u32>,
    pub minutes: Option<u32>,
    pub subject: String,
    /// A tag such as `fr`.
    pub language: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Step {
    /// Made from the title, and the same in a translation. Answers are kept under it.
    pub id: String,
    pub title: String,
    /// The scene's pairs, as written.
    pub link: String,
    /// The pairs that open the step: its scene and its program, with a seed, paused.
    pub start: String,
    /// Parameters, and tools as in `tool:select`.
    pub controls: Vec<String>,
    /// The program that pupils start from.
    pub program: Option<String>,
    /// Programs that only the checks use, as in `solution program=NAME`.
    pub programs: Vec<NamedProgram>,
    pub blocks: Vec<Block>,
    pub checks: Checks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct NamedProgram {
    pub name: String,
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BlockKind {
    Text,
    Picture,
    Predict,
    Question,
    Explain,
    Try,
    Challenge,
    Hint,
    Equations,
}

impl BlockKind {
    /// Those that a file marks, as in `> [!predict]`.
    pub(super) const MARKED: [Self; 7] = [
        Self::Predict,
        Self::Question,
        Self::Explain,
        Self::Try,
        Self::Challenge,
        Self::Hint,
        Self::Equations,
    ];

    pub(super) fn name(self) -> String {
        format!("{self:?}").to_ascii_lowercase()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Block {
    pub kind: BlockKind,
    /// What its answer is kept under, such as `alignment predict 0`. Blocks of other kinds do not shift it.
    pub key: String,
    /// Markdown, or a picture's description.
    pub text: String,
    /// A picture's `data:` address.
    pub picture: Option<String>,
    /// How a question is answered.
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "form", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Answer {
    Text,
    Choice { choices: Vec<String>, right: Option<usize> },
    Number { unit: String, right: Option<f64>, margin: f64 },
}

/// Something wrong in a lesson's file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LessonFault {
    /// Counted from 1.
    pub line: usize,
    /// The index of the step that it is in.
    pub step: Option<usize>,
    pub cause: Message,
}

impl std::fmt::Display for LessonFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl Lesson {
    /// Without the guide, the right answers, the solutions and the claims.
    pub fn for_pupils(&self) -> Self {
        let mut copy = Self { guide: String::new(), ..self.clone() };
        for step in &mut copy.steps {
            step.programs.clear();
            step.checks.forget_answers();
            for answer in step.blocks.iter_mut().filter_map(|block| block.answer.as_mut()) {
                match answer {
                    Answer::Text => {}
                    Answer::Choice { right, .. } => *right = None,
                    Answer::Number { right, margin, .. } => (*right, *margin) = (None, 0.0),
                }
            }
        }
        copy
    }

    /// Covers each step's scene, controls, questions and goal, so mending a typo elsewhere keeps it.
    pub(super) fn digest(&self) -> String {
        let mut hash = StateHash::default();
        for step in self.for_pupils().steps {
            let asked = step.blocks.iter().filter(|block| block.answer.is_some()).map(Block::markdown);
            let set_up = [step.id, step.link, step.controls.join(","), step.checks.lines().join("\n")];
            for text in set_up.into_iter().chain(step.program).chain(asked) {
                text.bytes().chain([0]).for_each(|byte| hash.add(byte.into()));
            }
        }
        hash.finish()[..8].into()
    }
}
