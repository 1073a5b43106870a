//! What a scene tells the lab.

use super::setup::Setup;
use serde::Serialize;

#[derive(Debug)]
pub(crate) struct Experiments {
    pub examples: &'static [Example],
    /// For a method, such as `tune`: the `lab_` pairs that hold where a link does not say.
    pub usual_pairs: fn(method: &str, &Setup) -> &'static str,
    /// The parameters that give the world's size, one for each dimension. None if it has no such size.
    pub extents: fn(&Setup) -> &'static [&'static str],
    pub learning: Option<Learning>,
}

impl Experiments {
    /// For a scene that the lab's defaults suit.
    pub const PLAIN: Self = Self { examples: &[], usual_pairs: |_, _| "", extents: |_| &[], learning: None };
}

/// An experiment to start from. The page, the tests and the manual share them.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Example {
    pub name: &'static str,
    pub link: &'static str,
}

/// Agents that can be trained by Q-learning.
#[derive(Debug)]
pub(crate) struct Learning {
    /// What they are called, in the plural.
    pub learners: &'static str,
    /// Whether a run has them, and a preset that does.
    pub applies: fn(&Setup) -> bool,
    pub preset: &'static str,
    pub problem: fn(&Setup) -> Problem,
    /// The attachment that holds what they have learned, and its text for an action in each situation.
    pub attachment: &'static str,
    pub write: fn(&Setup, &[Option<u8>]) -> String,
    /// Whether a run has such an attachment that suits its problem.
    pub is_trained: fn(&Setup) -> bool,
    /// The picture of an action in each situation, and of how far each is filled in.
    pub dial: fn(&Setup, &[Option<u8>], &[f32]) -> Dial,
    /// The parameter that says how they behave.
    pub behaviour: &'static str,
    /// The parameters that say what there is to learn.
    pub choices: &'static [&'static str],
}

/// What the agents of one run have to learn.
pub(crate) struct Problem {
    pub situations: usize,
    pub actions: usize,
    /// If left and right are alike, each situation's mirror image. Actions then mirror about the middle one.
    pub mirrors: Option<Vec<usize>>,
    /// Options of [`Learning::behaviour`]. The last follows the attachment, and the others are compared with it.
    pub compared: &'static [&'static str],
    /// Those that are watched side by side.
    pub watched: &'static [&'static str],
}

/// A policy as a picture: the turn for each direction in which something is sensed.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Dial {
    /// What the directions are of.
    pub sense: &'static str,
    /// The middle of the first sector, in sectors to the left of straight ahead.
    pub first: f32,
    pub faces: Vec<Face>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Face {
    /// What else is sensed. It is empty for the only face of a dial.
    pub name: &'static str,
    /// Equal parts of a circle, going round to the left.
    pub sectors: Vec<Sector>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sector {
    /// In degrees to the left. NaN where nothing has been learned.
    pub turn: f32,
    /// From 0 to 1.
    pub filled: f32,
}
