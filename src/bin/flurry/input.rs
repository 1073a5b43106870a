//! Reading the files that a command names.

use crate::failure::Failure;
use flurry::{GridMap, check_file_size};
use std::io::Read;
use std::path::Path;

/// The file's name for messages, and its content.
pub fn read(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    let name = path.display().to_string();
    let unreadable = |error| Failure::Input(format!("cannot read {name}: {error}"));
    let mut file = std::fs::File::open(path).map_err(unreadable)?;
    check_file_size(&name, file.metadata().map_err(unreadable)?.len())?;
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::new();
    while file.by_ref().take(1 << 20).read_to_end(&mut bytes).map_err(unreadable)? > 0 {
        check_file_size(&name, bytes.len() as u64)?;
    }
    Ok((name, bytes))
}

pub fn read_map(path: &Path) -> Result<GridMap, Failure> {
    let (name, bytes) = read(path)?;
    Ok(GridMap::read(&name, &bytes)?)
}
