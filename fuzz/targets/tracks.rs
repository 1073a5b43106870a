//! Tracks of animals: a table or an array, a second one, and the answers about their columns.

#![no_main]

use flurry::{Asset, Run, Share};
use flurry_fuzz::{check_error, check_run, parts};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let files = ["a.csv", "b.csv", "a.columns"].into_iter().zip(parts::<3>(data));
    let files = files.filter(|file| !file.1.is_empty()).map(|(name, bytes)| (name.into(), bytes.into()));
    match Asset::open_tracks(files.collect()) {
        Err(error) => check_error(&error),
        Ok(opened) => {
            let run = Run::open("model=tracks&seed=1", opened.asset.clone()).0;
            let names: Vec<_> = run.metrics().iter().map(|metric| metric.name).collect();
            assert!(run.measure(&names).into_iter().flatten().all(f64::is_finite));
            check_run(run, |run| Run::open(&run.link(Share::Replay), opened.asset).0);
        }
    }
});
