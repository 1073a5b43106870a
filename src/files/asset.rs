//! Telling what a file is, and keeping it for a run.

use super::error::FileError;
use super::limits::check_file_size;
use super::name::{File, file_key};
use super::picture::{Picture, is_picture};
use super::text::decode;
use super::tracks::{self, TrackFrame, Tracks};
use super::{foreign, gltf, obj, run_file, xml};
use crate::message::message;
use crate::nav::{Graph, GridMap, Mesh};
use crate::space::mix;
use glam::DVec3;
use std::collections::BTreeSet;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// In the order in which one is chosen from several files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Run,
    Gltf,
    Obj,
    Map,
    Graph,
    Picture,
    Tracks,
}

/// A file's extension and the start of its text, in lower case.
fn clues((name, bytes): &File) -> (String, String) {
    let start = decode(name, &bytes[..bytes.len().min(4096)]).unwrap_or_default();
    (
        name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase(),
        start.trim_start().to_ascii_lowercase(),
    )
}

impl Format {
    /// By a binary signature, then by the name, then by how the text starts.
    fn of(file @ (_, bytes): &File) -> Option<Self> {
        let (extension, start) = clues(file);
        let has_line = |word: &str| start.lines().any(|line| line.split_whitespace().next() == Some(word));
        Some(match extension.as_str() {
            _ if bytes.starts_with(b"glTF") => Self::Gltf,
            _ if is_picture(bytes) => Self::Picture,
            "bin" | "mtl" => return None,
            _ if foreign::advice("", bytes, &start).is_some() => return None,
            "flurry" => Self::Run,
            "gltf" | "glb" => Self::Gltf,
            "obj" => Self::Obj,
            "map" => Self::Map,
            "xml" => Self::Graph,
            "png" => Self::Picture,
            "csv" | "tsv" | "npy" => Self::Tracks,
            "columns" => return None,
            _ if start.starts_with('{') && start.contains("\"flurry_run\"") => Self::Run,
            _ if start.starts_with('{') => Self::Gltf,
            _ if start.contains("<nodelist") => Self::Graph,
            _ if has_line("height") || has_line("type") => Self::Map,
            _ if has_line("v") => Self::Obj,
            _ if tracks::is_table(file) => Self::Tracks,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub(crate) enum Content {
    Map(GridMap),
    Picture(Picture),
    Mesh(Mesh),
    /// With the place of its origin in the file.
    Graph(Graph, DVec3),
    Tracks(Tracks),
}

/// What came from a file: a grid map, a picture of a plan, a mesh or a graph to walk on, or tracks of animals.
#[derive(Debug)]
pub struct Asset {
    pub(crate) content: Content,
    /// A hash of the content, by which a link names it.
    pub(crate) id: u64,
    /// What it was read from, the main file first.
    pub(super) files: Vec<File>,
}

/// What some files turned out to hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// Only a run file has one.
    pub link: Option<String>,
    /// Only a run file can lack one.
    pub asset: Option<Arc<Asset>>,
    /// The faulty parts that were left out.
    pub warnings: Vec<FileError>,
}

impl Asset {
    /// Reads the one of these files, each a name and its content, that holds a scene or a run. The
    /// others are there for it to refer to, as a .gltf does to its .bin.
    pub fn open(mut files: Vec<(String, Vec<u8>)>) -> Result<Opened, FileError> {
        files.iter().try_for_each(|(name, bytes)| check_file_size(name, bytes.len() as u64))?;
        let (mut link, mut warnings) = (None, Vec::new());
        let is_run = |file: &&File| !file.1.is_empty() && Format::of(file) == Some(Format::Run);
        if let Some((name, bytes)) = files.iter().find(is_run) {
            let (pairs, inner) = run_file::read(name, bytes)?;
            (link, files) = (Some(pairs), inner);
        }
        let asset = if files.is_empty() { None } else { Some(Arc::new(Self::read(files, &mut warnings)?)) };
        if let (Some(link), Some(asset)) = (&mut link, &asset) {
            *link = run_file::naming(link, asset.kind(), asset.id);
        }
        Ok(Opened { link, asset, warnings })
    }

    /// Reads all these files as one recording of animals, whatever their names. One whose name ends in
    /// `.columns` says which column is which, as in `id=fish,time=2`.
    pub fn open_tracks(files: Vec<(String, Vec<u8>)>) -> Result<Opened, FileError> {
        let mut warnings = Vec::new();
        let asset = Self::read_tracks(files, &mut warnings)?;
        Ok(Opened { link: None, asset: Some(asset.into()), warnings })
    }

    fn read_tracks(files: Vec<File>, warnings: &mut Vec<FileError>) -> Result<Self, FileError> {
        let tracks = tracks::read(&files, warnings)?;
        Ok(Self { id: tracks.id(), content: Content::Tracks(tracks), files })
    }

    fn read(mut files: Vec<File>, warnings: &mut Vec<FileError>) -> Result<Self, FileError> {
        let known = files.iter().enumerate().filter_map(|(index, file)| Some((Format::of(file)?, index)));
        let (format, index) = known.min().unzip();
        if format == Some(Format::Tracks) {
            files.retain(|file| Format::of(file) == format || tracks::is_answers(file));
            return Self::read_tracks(files, warnings);
        }
        files.swap(0, index.unwrap_or(0));
        let wanted: BTreeSet<String> = if format == Some(Format::Gltf) && files.len() > 1 {
            gltf::companions(&files[0].1).iter().map(|path| file_key(path)).collect()
        } else {
            BTreeSet::new()
        };
        let main = files.remove(0);
        files.retain(|(name, _)| wanted.contains(&file_key(name)));
        let (name, bytes) = &main;
        let content = match format {
            _ if bytes.is_empty() => return Err(FileError::empty(name)),
            Some(Format::Gltf) => Content::Mesh(gltf::read(name, bytes, &files)?),
            Some(Format::Obj) => {
                let (mesh, skipped) = obj::read(name, bytes)?;
                warnings.extend(skipped);
                Content::Mesh(mesh)
            }
            Some(Format::Map) => Content::Map(GridMap::read(name, bytes)?),
            Some(Format::Picture) => Content::Picture(Picture::read(name, bytes)?),
            Some(Format::Graph) => {
                xml::read(name, bytes).map(|(graph, origin)| Content::Graph(graph, origin))?
            }
            Some(Format::Run | Format::Tracks) | None => {
                let (extension, start) = clues(&main);
                let cause = foreign::advice(&extension, bytes, &start).unwrap_or(message!(
                    "file-unknown",
                    "it is none of the files that Flurry opens: .obj, .glb, .gltf (with its .bin), .png, .jpg, \
                             a Moving AI .map, a graph's .xml, tracks in .csv or .npy, or a .flurry run file"
                ));
                return Err(FileError::new(name, None, cause));
            }
        };
        let id = match &content {
            Content::Map(map) => map.id(),
            Content::Picture(picture) => picture.id(),
            Content::Mesh(mesh) => mesh.id(),
            Content::Tracks(tracks) => tracks.id(),
            Content::Graph(graph, _) => {
                graph.to_words().into_iter().fold(2, |id, word| mix(id ^ u64::from(word)))
            }
        };
        files.insert(0, main);
        Ok(Self { content, id, files })
    }

    /// The other files that a .gltf needs, as paths from its folder. Any other file needs none.
    /// A path with accents is given in both of Unicode's forms, since a disk may have either.
    pub fn companions(file: &(String, Vec<u8>)) -> Vec<String> {
        let paths =
            if Format::of(file) == Some(Format::Gltf) { gltf::companions(&file.1) } else { Vec::new() };
        let forms = |path: String| BTreeSet::from([path.nfc().collect(), path.nfd().collect(), path]);
        paths.into_iter().flat_map(forms).collect()
    }

    /// Stands for all that a bake can see of it, which is more than its id covers.
    pub(crate) fn bake_id(&self) -> u64 {
        let marks = if let Content::Mesh(mesh) = &self.content { &mesh.upside_down[..] } else { &[] };
        marks.iter().fold(self.id, |id, &bits| mix(id ^ u64::from(bits)))
    }

    pub(crate) fn name(&self) -> &str {
        &self.files[0].0
    }

    /// The attachment that it can be.
    pub(crate) fn kind(&self) -> &'static str {
        if self.tracks().is_some() { "tracks" } else { "map" }
    }

    pub(crate) fn tracks(&self) -> Option<&Tracks> {
        if let Content::Tracks(tracks) = &self.content { Some(tracks) } else { None }
    }

    /// The frames in which somebody is seen. Only tracks have any.
    pub fn track_frames(&self) -> Vec<TrackFrame> {
        self.tracks().map(Tracks::frames).unwrap_or_default()
    }

    /// The cells, if it is a Moving AI map.
    pub fn grid(&self) -> Option<&GridMap> {
        if let Content::Map(map) = &self.content { Some(map) } else { None }
    }

    /// Whether its places are a column and a row, as on a map or a picture.
    pub fn is_flat(&self) -> bool {
        matches!(self.content, Content::Map(_) | Content::Picture(_))
    }

    pub(crate) fn run_file(asset: Option<&Self>, link: &str) -> String {
        run_file::write(link, asset.map_or(&[], |asset| &asset.files))
    }
}
