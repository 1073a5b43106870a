//! What a user is told when their input could not be used as given.

/// Something in a link or a setter's call that was left out or replaced. The rest still loads.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    #[error("“{given}” does not suit {name}, which takes {expected}. Using {used}.")]
    BadValue { name: &'static str, given: String, expected: String, used: String },
    #[error("The {scene} scene has no parameter “{name}”, so its value “{given}” was left out.")]
    UnknownName { scene: &'static str, name: String, given: String },
    #[error("There is no {what} “{given}”. The choices are {known}, and the default is {used}.")]
    UnknownChoice { what: &'static str, given: String, known: String, used: &'static str },
    #[error("“{given}” is not a Flurry link: it has no name=value pairs, such as scene=flock.")]
    NotALink { given: String },
    #[error(
        "The link's {name} value is cut off or damaged, so it cannot be used. Ask for the whole link again."
    )]
    Damaged { name: &'static str },
    #[error("The link's {name} value unpacks to more than the limit of 1 MB, so it cannot be used.")]
    TooLarge { name: &'static str },
    #[error("The link's {name} value cannot be used: {cause}.")]
    Unreadable { name: &'static str, cause: String },
    #[error(
        "This link is in a newer format (v={given}) than this Flurry reads (v={known}), so it may open \
         differently. Update Flurry, or reload the page."
    )]
    NewerFormat { given: u64, known: u64 },
    #[error(
        "This link was made with revision {given} of the model, and this is revision {known}. The settings \
         are the same, but the run may differ."
    )]
    OtherRevision { given: u64, known: u64 },
    #[error(
        "This run uses a map file or a model, which does not fit in a link. Open the same file to see it."
    )]
    MissingMap,
    #[error("The recording has reached its limit of 1 MB. A replay link ends at step {step}.")]
    RecordingFull { step: u64 },
    #[error("That could not be placed: {cause}.")]
    BadAction { cause: String },
    /// `at` counts characters from 1.
    #[error("The formula has a fault at character {at}: {cause}.")]
    BadFormula { at: usize, length: usize, cause: String },
    #[error("{count} more problems are not listed.")]
    More { count: usize },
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
