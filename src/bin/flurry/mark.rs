//! `flurry mark`.

use crate::failure::Failure;
use crate::input;
use flurry::{Class, Lesson, check_file_size};
use indicatif::ProgressBar;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// Folders within folders, or zips within zips.
const DEEPEST: usize = 4;
/// Bytes that one zip may unpack to.
const MOST_UNZIPPED: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// The lesson's Markdown file, with its right answers, or a built-in lesson's name
    lesson: PathBuf,
    /// A file or zip that holds hand-ins, a folder of them, a link, or - for standard input
    #[arg(value_name = "HAND-IN", required = true)]
    hand_ins: Vec<PathBuf>,
}

pub fn mark(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut class = Class::new(read_lesson(&options.lesson)?);
    for (number, path) in (1..).zip(&options.hand_ins) {
        let given = path.to_string_lossy();
        if given == "-" {
            let mut bytes = Vec::new();
            std::io::stdin().take(MOST_UNZIPPED as u64).read_to_end(&mut bytes)?;
            add(&mut class, "standard input", &bytes, 0);
        } else if !path.exists() && given.contains(['=', '%']) {
            class.add(&format!("link {number}"), given.as_bytes());
        } else {
            add_path(&mut class, path, 0);
        }
    }
    let bar = ProgressBar::no_length();
    class.confirm(|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    class.problems().iter().for_each(|problem| eprintln!("warning: {problem}"));
    out.write_all(class.csv().as_bytes())?;
    if class.marked() == 0 {
        return Err(Failure::Input("none of these is a hand-in for this lesson".into()));
    }
    Ok(())
}

/// A built-in lesson's id is its file's name without the number.
fn built_in_id(path: &Path) -> Option<&str> {
    let (number, id) = path.file_stem()?.to_str()?.split_once('-')?;
    number.parse::<u32>().ok().map(|_| id)
}

fn inside(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn read_lesson(given: &Path) -> Result<Lesson, Failure> {
    let built_in = inside(&Path::new(env!("CARGO_MANIFEST_DIR")).join("www/lessons/en")).unwrap_or_default();
    let named = built_in.iter().find(|path| !given.is_file() && built_in_id(path) == given.to_str());
    let path = named.map_or(given, |path| path);
    let (name, bytes) = input::read(path)?;
    let (mut lesson, faults) = Lesson::read(&String::from_utf8_lossy(&bytes));
    if !faults.is_empty() {
        return Err(Failure::Input(
            faults.iter().map(|fault| format!("{name}, {fault}")).collect::<Vec<_>>().join("\n"),
        ));
    }
    lesson.id = built_in_id(path).map_or(lesson.id, Into::into);
    Ok(lesson)
}

fn add_path(class: &mut Class, path: &Path, depth: usize) {
    let outcome = if path.is_dir() && depth < DEEPEST {
        let paths = inside(path).map_err(|error| error.to_string());
        paths.map(|paths| paths.iter().for_each(|path| add_path(class, path, depth + 1)))
    } else {
        input::read(path).map(|(name, bytes)| add(class, &name, &bytes, 0)).map_err(|error| error.to_string())
    };
    if let Err(cause) = outcome {
        class.add_unreadable(&path.display().to_string(), &cause);
    }
}

/// A zip is so many files. A document or a spreadsheet is a zip too, but its parts make one file.
fn add(class: &mut Class, name: &str, bytes: &[u8], depth: usize) {
    if !bytes.starts_with(b"PK\x03\x04") || depth == DEEPEST {
        class.add(name, bytes);
        return;
    }
    match unzip(bytes) {
        Err(cause) => class.add_unreadable(name, &cause.to_string()),
        Ok(parts) if parts.iter().any(|(part, _)| ["[Content_Types].xml", "mimetype"].contains(&&**part)) => {
            let texts =
                parts.into_iter().filter(|(part, _)| part.ends_with(".xml") || part.ends_with(".rels"));
            class.add(name, &texts.flat_map(|(_, bytes)| bytes.unwrap_or_default()).collect::<Vec<_>>());
        }
        Ok(parts) => {
            for (part, bytes) in parts {
                let name = format!("{name}/{part}");
                match bytes {
                    Ok(bytes) => add(class, &name, &bytes, depth + 1),
                    Err(cause) => class.add_unreadable(&name, &cause),
                }
            }
        }
    }
}

type Part = (String, Result<Vec<u8>, String>);

fn unzip(bytes: &[u8]) -> Result<Vec<Part>, rawzip::Error> {
    let archive = rawzip::ZipArchive::from_slice(bytes)?;
    let (mut parts, mut room) = (Vec::new(), MOST_UNZIPPED);
    for header in archive.entries() {
        let header = header?;
        let (name, size) = (
            String::from_utf8_lossy(header.file_path().as_bytes()).into_owned(),
            header.uncompressed_size_hint(),
        );
        let mut read = || {
            check_file_size(&name, size).map_err(|error| error.to_string())?;
            room = room.checked_sub(size as usize).ok_or("the zip holds more than 256 MB")?;
            let data = archive.get_entry(header.wayfinder()).map_err(|error| error.to_string())?.data();
            match header.compression_method() {
                rawzip::CompressionMethod::STORE => Ok(data.to_vec()),
                _ => miniz_oxide::inflate::decompress_to_vec_with_limit(data, size as usize + 1)
                    .map_err(|error| error.to_string()),
            }
        };
        if !header.is_dir() {
            let content = read();
            parts.push((name, content));
        }
    }
    Ok(parts)
}
