//! What was opened, as bytes to pass from the thread that read it to another. It is never stored.

use super::asset::{Asset, Content, Opened};
use super::error::FileError;
use super::picture::Picture;
use super::tracks::Tracks;
use crate::message::Message;
use crate::nav::{Graph, GridMap, Mesh};
use bytemuck::{bytes_of, cast_slice, pod_collect_to_vec, pod_read_unaligned};
use glam::DVec3;
use std::sync::Arc;

fn parts(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let part;
        (part, bytes) = rest.split_at(u32::from_le_bytes(*length) as usize);
        parts.push(part);
    }
    parts
}

impl Opened {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut add = |parts: &[&[u8]]| {
            for part in parts {
                bytes.extend((part.len() as u32).to_le_bytes());
                bytes.extend_from_slice(part);
            }
        };
        let warnings: Vec<_> = self.warnings.iter().map(|own| (&own.file, own.line, &own.coded)).collect();
        add(&[&serde_json::to_vec(&(&self.link, warnings)).unwrap_or_default()]);
        if let Some(asset) = &self.asset {
            match &asset.content {
                Content::Map(map) => add(&[b"map", bytes_of(&map.size()), map.cells(), &[]]),
                Content::Picture(own) => add(&[b"picture", bytes_of(&own.size), &own.greys, &[]]),
                Content::Mesh(mesh) => {
                    let points: Vec<[f64; 3]> = mesh.points.iter().map(DVec3::to_array).collect();
                    add(&[b"mesh", cast_slice(&points), cast_slice(&mesh.triangles), &mesh.upside_down]);
                }
                Content::Tracks(tracks) => {
                    add(&[b"tracks"]);
                    add(&tracks.to_parts());
                }
                Content::Graph(graph, origin) => {
                    add(&[b"graph", bytes_of(&origin.to_array()), cast_slice(&graph.to_words()), &[]])
                }
            }
            add(&[bytes_of(&asset.id)]);
            asset.files.iter().for_each(|(name, bytes)| add(&[name.as_bytes(), bytes]));
        }
        bytes
    }

    /// Whether the bytes hold a picture and no link. It copies nothing.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn is_picture(bytes: &[u8]) -> bool {
        matches!(parts(bytes)[..], [head, b"picture", ..] if head.starts_with(b"[null"))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let parts = parts(bytes);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (link, warnings): (_, Vec<(String, Option<usize>, Message)>) =
            serde_json::from_str(&text(parts[0])).unwrap_or_default();
        let warnings =
            warnings.into_iter().map(|(file, line, cause)| FileError::new(&file, line, cause)).collect();
        let [kind, first, second, third, id, ref files @ ..] = parts[1..] else {
            return Self { link, asset: None, warnings };
        };
        let content = match kind {
            b"map" => Content::Map(GridMap::from_cells(pod_read_unaligned(first), second.into())),
            b"picture" => Content::Picture(Picture::new(pod_read_unaligned(first), second.into())),
            b"tracks" => Content::Tracks(Tracks::from_parts([first, second, third])),
            b"mesh" => Content::Mesh(Mesh {
                points: pod_collect_to_vec(first).into_iter().map(DVec3::from_array).collect(),
                triangles: pod_collect_to_vec(second),
                upside_down: third.into(),
            }),
            _ => Content::Graph(
                Graph::from_words(&pod_collect_to_vec(second)).0,
                DVec3::from_array(pod_read_unaligned(first)),
            ),
        };
        let files = files.chunks(2).map(|file| (text(file[0]), file[1].into())).collect();
        Self { link, asset: Some(Arc::new(Asset { content, id: pod_read_unaligned(id), files })), warnings }
    }
}
