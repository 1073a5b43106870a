//! An edited copy of a built-in lesson, told by reference, so that its link fits a QR code.
//!
//! The first line is `@from ID LANGUAGE`. A later `@NAME` stands for the part of that name in the original.
//! Names are those that answers are kept under, so the link outlasts a rewording of the original.

use super::model::{Lesson, LessonFault};
use super::read::lines;
use crate::message::message;
use crate::notice::excerpt;
use crate::run::MOST_UNPACKED_BYTES;

impl Lesson {
    /// The text of this lesson, in which each part that `original` has too is only named.
    pub(crate) fn abridged(&self, original: &Self) -> String {
        let known = original.parts();
        let part = |(_, text): (String, String)| match known.iter().find(|(_, own)| *own == text) {
            Some((name, _)) if name.len() < text.len() => format!("@{name}\n"),
            _ => lines(&text)
                .iter()
                .map(|line| format!("{}{line}\n", if line.starts_with('@') { "@" } else { "" }))
                .collect(),
        };
        let parts: Vec<String> = self.parts().into_iter().map(part).collect();
        format!("@from {} {}\n{}", original.id, original.about.language, parts.join("\n"))
    }

    /// The id and the language of the lesson that a text refers to, if it is abridged.
    pub(crate) fn original_of(text: &str) -> Option<(&str, &str)> {
        text.lines().next()?.strip_prefix("@from ")?.split_once(' ')
    }

    /// The whole text of a lesson that was abridged against this one.
    pub(crate) fn expand(&self, text: &str) -> Result<String, LessonFault> {
        let (known, mut whole) = (self.parts(), String::new());
        for (line, text) in (1..).zip(lines(text)).skip(1) {
            whole += match text.strip_prefix('@') {
                None => text,
                Some(plain) if plain.starts_with('@') => plain,
                Some(name) => {
                    known.iter().find(|(own, _)| own == name).map(|(_, text)| text).ok_or_else(|| {
                        let name = excerpt(name);
                        let cause = message!(
                            "lesson-lost-part",
                            "it builds on “{name}”, which this Flurry lacks",
                            name
                        );
                        LessonFault { line, step: None, cause }
                    })?
                }
            };
            whole.push('\n');
            // Reading it then names the limit.
            if whole.len() > MOST_UNPACKED_BYTES {
                break;
            }
        }
        Ok(whole)
    }
}
