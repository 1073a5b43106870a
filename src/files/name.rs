//! Files' names.

use unicode_normalization::char::decompose_canonical;

/// A file's name and its content.
pub(super) type File = (String, Vec<u8>);

pub(super) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What a reference to a file and that file's name have in common. macOS splits an accent from its letter.
pub(super) fn file_key(path: &str) -> String {
    let mut key = String::new();
    base_name(path).chars().for_each(|letter| decompose_canonical(letter, |part| key.push(part)));
    key.to_ascii_lowercase()
}
