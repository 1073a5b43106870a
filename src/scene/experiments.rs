//! What a scene tells the lab.

use super::setup::Setup;
use serde::Serialize;

#[derive(Debug)]
pub(crate) struct Experiments {
    pub examples: &'static [Example],
    /// For a method, such as `tune`: the `lab_` pairs that hold where a link does not say.
    pub usual_pairs: fn(method: &str, &Setup) -> &'static str,
    pub learning: Option<Learning>,
}

impl Experiments {
    /// For a scene that the lab's defaults suit.
    pub const PLAIN: Self = Self { examples: &[], usual_pairs: |_, _| "", learning: None };
}

/// An experiment to start from. The page, the tests and the manual share them.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Example {
    pub name: &'static str,
    pub link: &'static str,
}

/// Agents that can be trained by Q-learning not to be caught.
#[derive(Debug)]
pub(crate) struct Learning {
    /// What they are called, in the plural.
    pub learners: &'static str,
    /// Whether a run has them, and a preset that does.
    pub applies: fn(&Setup) -> bool,
    pub preset: &'static str,
    pub situations: usize,
    pub actions: usize,
    /// The attachment that holds what they have learned, and its text for an action in each situation.
    pub attachment: &'static str,
    pub write: fn(&[Option<u8>]) -> String,
    /// The parameter that says how they behave. Its last option follows the attachment, and the others
    /// are what that is compared with.
    pub behaviour: &'static str,
    /// The options that are watched side by side.
    pub watched: &'static [&'static str],
}
