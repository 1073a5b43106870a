//! A flock's whole rules, as a student types them.

#![no_main]

use flurry::{Notice, Run};
use flurry_fuzz::{check_message, check_run, reopen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let dimensions = 2 + text.len() % 2;
    let link = format!("scene=flock&seed=1&count=20&width=8&height=8&depth=8&dimensions={dimensions}d");
    let (mut run, _) = Run::open(&link, None);
    match run.set("program", text) {
        None => {
            // A large population is as likely to be right as a small one, and far slower.
            let counts = run.metrics().iter().map(|metric| metric.name).filter(|name| name.starts_with("count_"));
            if run.measure(&counts.collect::<Vec<_>>()).iter().flatten().sum::<f64>() < 500.0 {
                check_run(run, reopen);
            }
        }
        Some(ref notice @ Notice::BadText { line, column, .. }) => {
            check_message(&notice.to_string());
            assert!(line >= 1 && column >= 1 && line + column <= text.len() + 2, "{notice:?}");
        }
        Some(other) => panic!("{other}"),
    }
});
