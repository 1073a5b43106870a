//! Reading the files that a command names.

use crate::failure::Failure;
use flurry::{Asset, Opened, check_file_size};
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

/// Reads a scene or a run file, with any files that it refers to.
pub fn open(path: &Path) -> Result<Opened, Failure> {
    let mut files = vec![read(path)?];
    let mut wanted = Asset::companions(&files[0]);
    wanted.sort();
    wanted.dedup();
    for companion in wanted {
        // One that is missing is left for the reader to report, if the shape needs it.
        let path = path.with_file_name(companion);
        if path.is_file() {
            files.push(read(&path)?);
        }
    }
    let opened = Asset::open(files)?;
    if opened.link.is_none() && opened.asset.as_ref().is_some_and(|own| !own.track_frames().is_empty()) {
        return Err(Failure::Input(format!("{0} holds tracks; try: flurry measure {0}", path.display())));
    }
    opened.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(opened)
}
