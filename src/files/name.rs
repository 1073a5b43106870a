//! Files' names.

/// A file's name and its content.
pub(super) type File = (String, Vec<u8>);

pub(super) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What a reference to a file and that file's name have in common.
pub(super) fn file_key(path: &str) -> String {
    base_name(path).to_ascii_lowercase()
}
