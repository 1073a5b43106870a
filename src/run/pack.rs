//! Long text as one value of a link: zlib, then base 32.
//!
//! Base 32 is a fifth longer than base 64, but it survives a change of letter case and has no
//! punctuation for a chat program to eat. zlib's checksum tells a cut-off value from a whole one.

use crate::notice::{Notice, Warning};
use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub(crate) const MOST_UNPACKED_BYTES: usize = 1 << 20;
/// How zlib's header begins in base 32: at the level that `pack` uses, and at the lower ones. A smaller
/// window gives yet others, which are known only by unpacking.
const OWN_HEADER: &str = "pdn";
const OTHER_HEADERS: [&str; 3] = ["paa", "pbp", "pco"];
/// No word that someone types is this long.
const LONGEST_WORD: usize = 30;

pub(crate) fn pack(text: &str) -> String {
    BASE32_NOPAD.encode(&compress_to_vec_zlib(text.as_bytes(), 9)).to_ascii_lowercase()
}

/// Whether a value is packed, whole or cut off, and not typed.
pub(super) fn is_packed(value: &str) -> bool {
    let letters = value.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
    let start = &letters[..letters.len().min(3)];
    // Words may begin as the other headers do, so it takes more to be sure of a value that is cut off.
    let has_long_word = || value.split_whitespace().any(|word| word.len() > LONGEST_WORD);
    OWN_HEADER.starts_with(start) && (!start.is_empty() || value.is_ascii())
        || OTHER_HEADERS.contains(&start) && has_long_word()
        || unpack("", &letters).is_ok()
}

pub(crate) fn unpack(name: &'static str, value: &str) -> Result<String, Warning> {
    let damaged = || Warning::damaged(name);
    let letters = value.trim_end_matches('=').to_ascii_uppercase();
    let bytes = BASE32_NOPAD.decode(letters.as_bytes()).map_err(|_| damaged())?;
    let bytes =
        decompress_to_vec_zlib_with_limit(&bytes, MOST_UNPACKED_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => Notice::TooLarge { name }.into(),
                _ => damaged(),
            }
        })?;
    String::from_utf8(bytes).map_err(|_| damaged())
}
