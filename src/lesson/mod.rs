//! Lessons: their Markdown file, read and written, and the checks that it carries.
//!
//! docs/lessons.md describes the file. Only its outline is read here. Prose stays Markdown, for the page.

mod abridge;
mod assignment;
mod checks;
mod margin;
mod model;
mod outline;
mod pool;
mod read;
mod steering;
#[cfg(test)]
mod tests;
mod verify;
mod write;

pub use model::{Lesson, LessonFault};
#[cfg(target_arch = "wasm32")]
pub(crate) use verify::{LessonCheck, Verdict};
pub(crate) use {
    assignment::Assessment,
    checks::{Goal, Pool},
    model::{Answer, Block, BlockKind, Step},
    pool::MOST_SEATS,
    verify::describe,
};
