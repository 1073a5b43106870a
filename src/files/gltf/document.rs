//! The parts of a glTF document that give its shape. A fault in any other part does no harm.

use crate::files::error::FileError;
use crate::files::text::{decode, parse_json};
use crate::message::{Message, message};
use crate::notice::excerpt;
use gltf::json::{Accessor, Buffer, Mesh, Skin, Value, buffer};
use gltf::{Glb, binary};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::borrow::Cow;

/// The starts of the names of extensions that are read, or that leave the shape as it is.
const HARMLESS: [&str; 8] = [
    "KHR_animation_",
    "KHR_lights_",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_node_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    extensions_required: Vec<String>,
    pub scene: usize,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub materials: Vec<Material>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<buffer::View>,
    pub buffers: Vec<Buffer>,
}

/// Unlike the crate's, it may be empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<usize>,
}

/// The crate's has 32-bit transforms, which would move a model in map coordinates by metres.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f32>>,
    pub matrix: Option<[f64; 16]>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    instancing: Option<IgnoredAny>,
    #[serde(rename = "KHR_node_visibility")]
    visibility: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub double_sided: Value,
}

/// What can be read of any version.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Head {
    asset: Value,
}

impl Node {
    pub fn is_hidden(&self) -> bool {
        self.extensions.visibility["visible"] == false
    }
}

impl Document {
    pub fn check_extensions(&self) -> Result<(), Message> {
        let is_instanced = self.nodes.iter().any(|node| node.extensions.instancing.is_some());
        let required = self.extensions_required.iter().map(String::as_str);
        let mut needed = required.chain(is_instanced.then_some("EXT_mesh_gpu_instancing"));
        let Some(name) = needed.find(|name| !HARMLESS.iter().any(|start| name.starts_with(start))) else {
            return Ok(());
        };
        let what = match name {
            "KHR_draco_mesh_compression" => message!("gltf-draco", "Draco compression"),
            "EXT_meshopt_compression" | "KHR_meshopt_compression" => {
                message!("gltf-meshopt", "meshopt compression")
            }
            _ => message!("gltf-an-extension", "an extension"),
        };
        Err(message!(
            "gltf-unsupported",
            "it uses {what} ({name}), which is not supported. Export it again without that",
            what,
            name = excerpt(name)
        ))
    }
}

/// `what` is the specification's name for one of the items.
pub(super) fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, Message> {
    let count = items.len();
    items.get(index).ok_or_else(|| {
        message!(
            "gltf-no-item",
            "it uses {what} {index}, but has only {count}, counted from 0",
            what,
            index,
            count
        )
    })
}

/// A GLB's binary chunk.
type Chunk<'a> = Cow<'a, [u8]>;

pub(super) fn parse<'a>(file: &str, bytes: &'a [u8]) -> Result<(Document, Option<Chunk<'a>>), FileError> {
    let error = |cause| FileError::new(file, None, cause);
    let (json, chunk) = match bytes.starts_with(b"glTF") {
        true => unwrap_glb(bytes).map(|glb| (glb.json, glb.bin)).map_err(error)?,
        false => (bytes.into(), None),
    };
    let text = with_plain_integers(decode(file, &json)?.trim_end_matches('\0'));
    // Before 2.0 it could be a number.
    let version = match &parse_json::<Head>(file, &text)?.asset["version"] {
        Value::String(version) => excerpt(version),
        Value::Number(version) => version.to_string(),
        _ => return Err(error(message!("gltf-no-version", "it gives no asset version, so it is not glTF"))),
    };
    if !version.starts_with('2') {
        return Err(error(message!(
            "gltf-version",
            "it is glTF {version}, and only 2.0 is read. Export it again",
            version
        )));
    }
    Ok((parse_json(file, &text)?, chunk))
}

fn unwrap_glb(bytes: &[u8]) -> Result<Glb<'_>, Message> {
    let cut_off = message!("glb-cut-off", "it is cut off after {count} bytes", count = bytes.len());
    // The crate takes the header's 12 bytes off the stated length unchecked.
    if let [_, _, _, _, _, _, _, _, ..12, 0, 0, 0, ..] = bytes {
        return Err(cut_off);
    }
    Glb::from_slice(bytes).map_err(|error| match error {
        gltf::Error::Binary(binary::Error::Version(version)) => {
            message!(
                "glb-version",
                "it is GLB version {version}, and only 2 is read. Export it again",
                version
            )
        }
        gltf::Error::Binary(binary::Error::ChunkType(_) | binary::Error::UnknownChunkType(_)) => {
            message!("glb-chunks", "its first two chunks are not JSON and BIN, so it is damaged")
        }
        _ => cut_off,
    })
}

/// glTF lets an integer be written as `4.0` or `1e2`, which serde refuses. Lines and columns stay put.
fn with_plain_integers(json: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(start) = rest.find(|c: char| c == '"' || c == '-' || c.is_ascii_digit()) {
        let tail = &rest[start..];
        let mut is_escaped = false;
        let closes = |c: char| {
            let closes = c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        };
        let length = match tail.strip_prefix('"') {
            Some(text) => text.find(closes).map(|end| end + 2),
            None => tail.find(|c: char| !matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E')),
        };
        let (token, after) = tail.split_at(length.unwrap_or(tail.len()));
        let number =
            token.starts_with(|c: char| c.is_ascii_digit()).then(|| serde_json::from_str::<f64>(token));
        plain += &rest[..start];
        match number {
            Some(Ok(number)) if number.fract() == 0.0 && number < 1e15 => {
                plain += &(number as u64).to_string();
                plain
                    .extend(std::iter::repeat_n(' ', (json.len() - after.len()).saturating_sub(plain.len())));
            }
            _ => plain += token,
        }
        rest = after;
    }
    plain + rest
}
