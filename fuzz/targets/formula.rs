//! A bird's own rule, as a student types it.

#![no_main]

use flurry::{Notice, Run};
use flurry_fuzz::{check_message, check_run, reopen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut run, _) = Run::open("scene=flock&seed=1&count=5&width=8&height=8", None);
    match run.set("formula", text) {
        None => check_run(run, reopen),
        Some(ref notice @ Notice::BadFormula { at, length, .. }) => {
            check_message(&notice.to_string());
            assert!(at >= 1 && at - 1 + length <= text.chars().count(), "{notice:?}");
        }
        Some(other) => panic!("{other}"),
    }
});
