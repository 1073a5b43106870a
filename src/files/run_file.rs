//! The run file: a link, with the files that are too big to go in it.

use super::error::FileError;
use super::limits::MOST_FILE_BYTES;
use super::name::{File, base_name};
use super::text::{decode, parse_json};
use crate::message::message;
use crate::notice::excerpt;
use data_encoding::BASE64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Head {
    flurry_run: u64,
}

#[derive(Serialize, Deserialize)]
struct RunFile {
    flurry_run: u64,
    link: String,
    files: Vec<Packed>,
}

#[derive(Serialize, Deserialize)]
struct Packed {
    name: String,
    /// zlib, then base 64.
    data: String,
}

pub(super) fn write(link: &str, files: &[File]) -> String {
    let pack = |(name, bytes): &File| Packed {
        name: base_name(name).into(),
        data: BASE64.encode(&compress_to_vec_zlib(bytes, 3)),
    };
    let run = RunFile { flurry_run: VERSION, link: link.into(), files: files.iter().map(pack).collect() };
    serde_json::to_string_pretty(&run).expect("text and numbers always have a JSON form") + "\n"
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<(String, Vec<File>), FileError> {
    let (text, error) = (decode(file, bytes)?, |cause| FileError::new(file, None, cause));
    let version = parse_json::<Head>(file, &text)?.flurry_run;
    if version > VERSION {
        return Err(error(message!(
            "run-file-version",
            "it is a run file of version {version}, and this Flurry reads {known}. Update Flurry",
            version,
            known = VERSION
        )));
    }
    let run: RunFile = parse_json(file, &text)?;
    let mut room = MOST_FILE_BYTES as usize;
    let unpack = |Packed { name, data }| {
        let damaged = || {
            error(message!(
                "run-file-damaged",
                "its copy of “{name}” is damaged. Ask for the run file again",
                name = excerpt(&name)
            ))
        };
        let packed = BASE64.decode(data.as_bytes()).map_err(|_| damaged())?;
        let bytes = decompress_to_vec_zlib_with_limit(&packed, room).map_err(|cause| match cause.status {
            TINFLStatus::HasMoreOutput => {
                error(message!("run-file-too-large", "its files unpack to more than the limit of 64 MB"))
            }
            _ => damaged(),
        })?;
        room -= bytes.len();
        Ok((name, bytes))
    };
    Ok((run.link, run.files.into_iter().map(unpack).collect::<Result<_, _>>()?))
}

/// A run file's link, made to name the file that came with it. The two differ where a reader has been corrected.
pub(super) fn naming(link: &str, kind: &str, id: u64) -> String {
    let start = format!("{kind}=");
    let rename =
        |pair: &str| if pair.starts_with(&start) { format!("{start}{id:016x}") } else { pair.into() };
    link.split('&').map(rename).collect::<Vec<_>>().join("&")
}
