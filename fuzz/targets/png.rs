//! A plan as a PNG.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| flurry_fuzz::check_files(&[("a.png", data)]));
