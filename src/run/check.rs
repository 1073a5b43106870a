//! Where a replay ends, and a short checksum of the state there. Its text is `1200-a3f9c2d1`.

use crate::scene::{Scene, StateHash};
use std::fmt;

const DIGITS: usize = 8;
/// JavaScript counts no farther.
const LAST_STEP: u64 = (1 << 53) - 1;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Check {
    pub step: u64,
    /// The first digits of the run's hash.
    digits: String,
}

pub(super) fn hash(scene: &dyn Scene) -> String {
    let mut hash = StateHash::default();
    scene.hash(&mut hash);
    hash.finish()
}

impl Check {
    /// This reads the whole state, so it is for a link that is asked for, and never for the address bar.
    pub fn of(scene: &dyn Scene, step: u64) -> Self {
        Self { step, digits: hash(scene)[..DIGITS].into() }
    }

    pub fn read(text: &str) -> Option<Self> {
        let (step, digits) = text.split_once('-')?;
        let is_whole = digits.len() == DIGITS && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        Some(Self {
            step: step.parse().ok().filter(|&step| (1..=LAST_STEP).contains(&step) && is_whole)?,
            digits: digits.into(),
        })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.step, self.digits)
    }
}
