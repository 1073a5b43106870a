//! A glTF document with a buffer beside it, or a GLB.

#![no_main]

use flurry_fuzz::{check_files, parts};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [document, buffer] = if data.starts_with(b"glTF") { [data, &[]] } else { parts(data) };
    check_files(&[("a.gltf", document), ("a.bin", buffer)]);
});
