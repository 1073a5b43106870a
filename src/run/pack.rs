//! Long text as one value of a link: zlib, then base 32.
//!
//! Base 32 is a fifth longer than base 64, but it survives a change of letter case and has no
//! punctuation for a chat program to eat. zlib's checksum tells a cut-off value from a whole one.

use crate::notice::Notice;
use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub(super) const MOST_UNPACKED_BYTES: usize = 1 << 20;

pub(super) fn pack(text: &str) -> String {
    BASE32_NOPAD.encode(&compress_to_vec_zlib(text.as_bytes(), 9)).to_ascii_lowercase()
}

/// Whether a value is packed, whole or cut off, and not typed. `pack` always starts with zlib's header.
pub(super) fn is_packed(value: &str) -> bool {
    let start: String = value.chars().filter(char::is_ascii_alphanumeric).take(3).collect();
    "pdn".starts_with(&start.to_ascii_lowercase()) && (!start.is_empty() || value.is_ascii())
}

pub(super) fn unpack(name: &'static str, value: &str) -> Result<String, Notice> {
    let damaged = || Notice::Damaged { name };
    let bytes = BASE32_NOPAD.decode(value.to_ascii_uppercase().as_bytes()).map_err(|_| damaged())?;
    let bytes =
        decompress_to_vec_zlib_with_limit(&bytes, MOST_UNPACKED_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => Notice::TooLarge { name },
                _ => damaged(),
            }
        })?;
    String::from_utf8(bytes).map_err(|_| damaged())
}
