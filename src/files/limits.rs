//! What no file may exceed.

use super::error::FileError;
use crate::message::{Message, message};

/// The largest file that is read, 64 MB.
pub(super) const MOST_FILE_BYTES: u64 = 64 << 20;
pub(super) const MOST_TRIANGLES: usize = 4_000_000;
/// No coordinate is farther from zero, so sums and products of them stay finite.
pub(super) const FARTHEST: f64 = 1e12;

pub(super) fn too_many_triangles() -> Message {
    message!("too-many-triangles", "the scene is past the limit of 4 million triangles")
}

/// Refuses a file by its size alone, so that callers need not load it first.
pub fn check_file_size(file: &str, bytes: u64) -> Result<(), FileError> {
    if bytes > MOST_FILE_BYTES {
        let size = bytes.div_ceil(1 << 20);
        let cause = message!("file-too-large", "it has {size} MB, and the limit is 64 MB", size);
        return Err(FileError::new(file, None, cause));
    }
    Ok(())
}
