//! A class's hand-ins: finding them in what a teacher is given, and marking them. docs/hand-ins.md has the formats.

mod claim;
mod code;
mod find;
mod hand_in;
mod marks;
mod register;
mod saved_page;
mod table;

pub use register::Class;
#[cfg(target_arch = "wasm32")]
pub(crate) use {
    claim::{ChallengeClaim, ChallengeOutcome},
    code::{Codes, SeatPoint},
    hand_in::HandIn,
    register::Entry,
};
