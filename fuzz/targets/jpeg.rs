//! A plan as a JPEG.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| flurry_fuzz::check_files(&[("a.jpg", data)]));
