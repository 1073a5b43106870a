//! What a user is told when their input could not be used as given.

use crate::message::{Arg, Message, message};
use std::fmt;

const MOST_LISTED: usize = 8;

/// Something in a link or a setter's call that was left out or replaced. The rest still loads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    BadValue {
        name: &'static str,
        given: String,
        expected: String,
        used: String,
    },
    UnknownName {
        scene: &'static str,
        name: String,
        given: String,
    },
    UnknownChoice {
        what: &'static str,
        given: String,
        known: String,
        used: &'static str,
    },
    NotALink {
        given: String,
    },
    Damaged {
        name: &'static str,
    },
    TooLarge {
        name: &'static str,
    },
    Unreadable {
        name: &'static str,
        cause: String,
    },
    NewerFormat {
        given: u64,
        known: u64,
    },
    OtherRevision {
        given: u64,
        known: u64,
    },
    MissingMap,
    MissingTracks,
    RecordingFull {
        step: u64,
    },
    BadAction {
        cause: String,
    },
    /// `at` counts characters from 1.
    BadFormula {
        at: usize,
        length: usize,
        cause: String,
    },
    /// A fault in a text of several lines, such as a program. `line` and `column` count from 1.
    BadText {
        name: &'static str,
        line: usize,
        column: usize,
        cause: String,
    },
    /// A replay came to its end in another state than the run that made its link.
    Diverged {
        step: u64,
    },
    More {
        count: usize,
    },
}

impl Notice {
    /// Whether the run that opened may be another one altogether, and not merely differ in a value.
    pub fn is_serious(&self) -> bool {
        !matches!(
            self,
            Self::BadValue { .. }
                | Self::UnknownName { .. }
                | Self::OtherRevision { .. }
                | Self::RecordingFull { .. }
                | Self::More { .. }
        )
    }

    fn message(&self) -> Message {
        match self.clone() {
            Notice::BadValue { name, given, expected, used } => message!(
                "bad-value",
                "“{given}” does not suit {name}, which takes {expected}. Using {used}.",
                given,
                name = Arg::param(name),
                expected,
                used
            ),
            Notice::UnknownName { scene, name, given } => message!(
                "unknown-name",
                "The {scene} scene has no parameter “{name}”, so its value “{given}” was left out.",
                scene,
                name,
                given
            ),
            Notice::UnknownChoice { what, given, known, used } => message!(
                "unknown-choice",
                "There is no {what} “{given}”. The choices are {known}, and the default is {used}.",
                what = Arg::param(what),
                given,
                known,
                used
            ),
            Notice::NotALink { given } => message!(
                "not-a-link",
                "“{given}” is not a Flurry link: it has no name=value pairs, such as scene=flock.",
                given
            ),
            Notice::Damaged { name } => message!(
                "damaged",
                "The link's {name} value is cut off or damaged, so it cannot be used. Ask for the whole link again.",
                name
            ),
            Notice::TooLarge { name } => message!(
                "unpacks-too-large",
                "The link's {name} value unpacks to more than the limit of 1 MB, so it cannot be used.",
                name
            ),
            Notice::Unreadable { name, cause } => message!(
                "unreadable",
                "The link's {name} value cannot be used: {cause}.",
                name = Arg::param(name),
                cause
            ),
            Notice::NewerFormat { given, known } => message!(
                "newer-format",
                "This link is in a newer format (v={given}) than this Flurry reads (v={known}), so it may open \
                 differently. Update Flurry, or reload the page.",
                given = given.to_string(),
                known
            ),
            Notice::OtherRevision { given, known } => message!(
                "other-revision",
                "This link was made with revision {given} of the model, and this is revision {known}. The settings \
                 are the same, but the run may differ.",
                given = given.to_string(),
                known
            ),
            Notice::MissingMap => message!(
                "missing-file",
                "This run uses a map file or a model, which does not fit in a link. Open the same file to see it."
            ),
            Notice::MissingTracks => message!(
                "missing-tracks",
                "This run plays a file of tracks, which does not fit in a link. Open the same file to see it."
            ),
            Notice::RecordingFull { step } => message!(
                "recording-full",
                "The recording has reached its limit of 1 MB. A replay link ends at step {step}.",
                step
            ),
            Notice::BadAction { cause } => {
                message!("bad-action", "That could not be placed: {cause}.", cause)
            }
            Notice::BadFormula { at, cause, .. } => {
                message!("bad-formula", "The formula has a fault at character {at}: {cause}.", at, cause)
            }
            Notice::BadText { name, line, column, cause } => message!(
                "bad-text",
                "The {name} has a fault at line {line}, column {column}: {cause}",
                name = Arg::param(name),
                line,
                column,
                cause
            ),
            Notice::Diverged { step } => message!(
                "diverged",
                "This replay went another way: at step {step} it is not where the run that made its link was. \
                 The link may have been altered, or made with another version of Flurry.",
                step
            ),
            Notice::More { count } => {
                message!("more-problems", "{count} more problems are not listed.", count)
            }
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Notice {}

/// A notice on its way to the user. The public [`Notice`] holds its parts as English, and the message keeps
/// what they are, so that the page can word them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Warning {
    pub notice: Box<Notice>,
    pub message: Message,
}

impl From<Notice> for Warning {
    fn from(notice: Notice) -> Self {
        Self { message: notice.message(), notice: notice.into() }
    }
}

impl From<Warning> for Notice {
    fn from(warning: Warning) -> Self {
        *warning.notice
    }
}

impl Warning {
    /// Fills one of the message's holes anew.
    fn with(mut self, hole: &str, arg: impl Into<Arg>) -> Self {
        if let Some((_, own)) = self.message.args.iter_mut().find(|(name, _)| name == hole) {
            *own = arg.into();
        }
        self
    }

    fn caused(cause: Message, notice: impl FnOnce(String) -> Notice) -> Self {
        Self::from(notice(cause.to_string())).with("cause", cause)
    }

    pub fn bad_value(name: &'static str, given: &str, expected: Message, used: impl Into<Arg>) -> Self {
        let (given, used) = (excerpt(given), used.into());
        let notice = Notice::BadValue { name, given, expected: expected.to_string(), used: used.to_string() };
        Self::from(notice).with("expected", expected).with("used", used)
    }

    pub fn unknown_name(scene: &'static str, name: &str, given: &str) -> Self {
        Notice::UnknownName { scene, name: excerpt(name), given: excerpt(given) }.into()
    }

    pub fn damaged(name: &'static str) -> Self {
        Notice::Damaged { name }.into()
    }

    pub fn unreadable(name: &'static str, cause: Message) -> Self {
        Self::caused(cause, |cause| Notice::Unreadable { name, cause })
    }

    pub fn bad_action(cause: Message) -> Self {
        Self::caused(cause, |cause| Notice::BadAction { cause })
    }

    pub fn bad_formula(at: usize, length: usize, cause: Message) -> Self {
        Self::caused(cause, |cause| Notice::BadFormula { at, length, cause })
    }

    /// `cause` is a whole sentence.
    pub fn bad_text(name: &'static str, line: usize, column: usize, cause: Message) -> Self {
        Self::caused(cause, |cause| Notice::BadText { name, line, column, cause })
    }

    /// For a row of the lab's table, which a scene's parameter may share its name with.
    pub fn in_lab(self, name: &str) -> Self {
        self.with("name", Arg::param(&format!("lab_{name}")))
    }
}

/// Replaces the end of a long list with the number of what is left out.
pub(crate) fn cut_short(warnings: &mut Vec<Warning>) {
    if warnings.len() > MOST_LISTED {
        let count = warnings.drain(MOST_LISTED - 1..).count();
        warnings.push(Notice::More { count }.into());
    }
}

/// The start of a user's text, fit to quote in a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { '�' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}
