//! What prey have learned.

#![no_main]

use flurry::Run;
use flurry_fuzz::{check_error, check_run, reopen};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut run, _) = Run::open("scene=flock&preset=prey&seed=1&count=5", None);
    match run.open_policy("a.policy", data) {
        Err(error) => check_error(&error),
        Ok(()) => {
            assert_eq!(reopen(&run).policy_file(), run.policy_file());
            check_run(run, reopen);
        }
    }
});
