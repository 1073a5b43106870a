//! The link of a sweep, a tuning or a training. It is read and not run, since it may be huge.

#![no_main]

use flurry::Experiment;
use flurry_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (experiment, notices) = Experiment::open(text, &[]);
    notices.iter().for_each(|notice| check_message(&notice.to_string()));
    let (again, _) = Experiment::open(&experiment.link(), &[]);
    assert_eq!(again.link(), experiment.link());
    assert_eq!((again.table(), again.progress()), (experiment.table(), experiment.progress()));
});
