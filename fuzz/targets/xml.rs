//! A walk graph as XML.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| flurry_fuzz::check_files(&[("a.xml", data)]));
