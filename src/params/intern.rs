//! String interning, for the names that a user's attachment gives to parameters and metrics.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// Each name is kept once, until the program ends. Callers bound the length and the number of names.
pub(crate) fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(name).copied().unwrap_or_else(|| Box::leak(name.into()));
    names.insert(kept);
    kept
}
