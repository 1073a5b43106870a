//! glTF 2.0, as JSON or in its binary wrapper, GLB.

mod buffers;
mod document;

use super::error::FileError;
use super::limits::{FARTHEST, MOST_TRIANGLES, TOO_MANY_TRIANGLES};
use super::name::File;
use super::text::{decode, parse_json};
use crate::nav::Mesh;
use crate::notice::excerpt;
use buffers::{Buffers, path_of};
use document::{Document, Head, Node, Primitive};
use glam::{DAffine3, DMat4, DQuat, DVec3};

/// Extensions that change only how a scene looks, or that are read.
const HARMLESS: [&str; 6] = [
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "KHR_mesh_quantization",
];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    items
        .get(index)
        .ok_or_else(|| format!("it uses {what} {index}, but has only {}, counted from 0", items.len()))
}

/// `others` are the files that came with it, among which its .bin may be.
pub(super) fn read(file: &str, bytes: &[u8], others: &[File]) -> Result<Mesh, FileError> {
    let (document, chunk) = parse(file, bytes)?;
    let mesh =
        check_extensions(&document).and_then(|()| gather(&document, &Buffers::new(&document, chunk, others)));
    mesh.map_err(|cause| FileError::new(file, None, cause))
}

/// The paths of the buffers that it keeps in other files.
pub(super) fn companions(bytes: &[u8]) -> Vec<String> {
    let buffers = parse("", bytes).map(|(document, _)| document.buffers).unwrap_or_default();
    buffers.iter().filter_map(|buffer| path_of(buffer.uri.as_deref()?).map(String::from)).collect()
}

fn parse<'a>(file: &str, bytes: &'a [u8]) -> Result<(Document, Option<&'a [u8]>), FileError> {
    let error = |cause: String| FileError::new(file, None, cause);
    let (json, chunk) =
        if bytes.starts_with(b"glTF") { unwrap_glb(bytes).map_err(error)? } else { (bytes, None) };
    let text = decode(file, json)?;
    let text = text.trim_end_matches('\0');
    let document = parse_json::<Document>(file, text);
    let version = match &document {
        Ok(document) => document.asset.version.clone(),
        Err(error) => parse_json::<Head>(file, text).map_err(|_| error.clone())?.asset.version,
    };
    match version.as_str() {
        "" => Err(error("it gives no asset version, so it is not glTF".into())),
        _ if version.starts_with('2') => Ok((document?, chunk)),
        _ => Err(error(format!("it is glTF {}, and only 2.0 is read. Export it again", excerpt(&version)))),
    }
}

/// The JSON chunk, and the binary one.
fn unwrap_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        bytes.get(8..)?.split_at_checked(u32::from_le_bytes(*bytes.first_chunk()?) as usize)
    }
    let cut_off = || format!("it is cut off after {} bytes", bytes.len());
    if let Some(version) = bytes.get(4).filter(|&&version| version != 2) {
        return Err(format!("it is GLB version {version}, and only 2 is read. Export it again"));
    }
    let (json, rest) = bytes.get(12..).and_then(chunk).ok_or_else(cut_off)?;
    Ok((json, if rest.len() < 8 { None } else { Some(chunk(rest).ok_or_else(cut_off)?.0) }))
}

fn check_extensions(document: &Document) -> Result<(), String> {
    let required = document.extensions_required.iter().map(String::as_str);
    let instancing =
        document.nodes.iter().any(|node| node.extensions.contains_key(INSTANCING)).then_some(INSTANCING);
    let Some(name) =
        required.chain(instancing).find(|name| !HARMLESS.iter().any(|start| name.starts_with(start)))
    else {
        return Ok(());
    };
    let what = match name {
        "KHR_draco_mesh_compression" => "Draco compression",
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt compression",
        _ => "an extension",
    };
    Err(format!("it uses {what} ({}), which is not supported. Export it again without that", excerpt(name)))
}

fn gather(document: &Document, buffers: &Buffers) -> Result<Mesh, String> {
    let mut roots = vec![true; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(|node| &node.children) {
        roots.get_mut(child).map(std::mem::take);
    }
    let roots = match document.scenes.len() {
        0 => (0..roots.len()).filter(|&node| roots[node]).collect(),
        _ => item(&document.scenes, document.scene, "scene")?.nodes.clone(),
    };
    let mut waiting: Vec<(usize, DAffine3)> =
        roots.into_iter().rev().map(|node| (node, DAffine3::IDENTITY)).collect();
    let (mut placed, mut seen) = (Vec::new(), vec![false; document.nodes.len()]);
    while let Some((index, parent)) = waiting.pop() {
        let node = item(&document.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(format!("node {index} has two parents, or is its own ancestor"));
        }
        let transform = parent * transform_of(node);
        if let Some(mesh) = node.mesh {
            placed.push((&item(&document.meshes, mesh, "mesh")?.primitives, transform));
        }
        waiting.extend(node.children.iter().rev().map(|&child| (child, transform)));
    }

    // A small file can place a large mesh many times, so count before reading.
    let parts =
        || placed.iter().flat_map(|(parts, transform)| parts.iter().map(move |part| (part, transform)));
    let count = |accessor: Option<usize>| {
        accessor.and_then(|index| document.accessors.get(index)).map_or(0, |found| found.count)
    };
    parts().try_fold(0u64, |sum, (part, _)| {
        let sum = sum.saturating_add(count(part.indices).max(count(part.attributes.position)).max(3));
        if sum <= 3 * MOST_TRIANGLES as u64 { Ok(sum) } else { Err(TOO_MANY_TRIANGLES) }
    })?;
    let mut mesh = Mesh::default();
    parts().try_for_each(|(part, transform)| add_primitive(&mut mesh, part, transform, buffers))?;
    if mesh.triangles.is_empty() {
        Err("its scene has no triangles, so there is nothing to walk on".into())
    } else {
        Ok(mesh)
    }
}

fn transform_of(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |turn| DQuat::from_array(turn).normalize());
    DAffine3::from_scale_rotation_translation(
        node.scale.map_or(DVec3::ONE, DVec3::from),
        rotation,
        node.translation.into(),
    )
}

fn add_primitive(
    mesh: &mut Mesh,
    part: &Primitive,
    transform: &DAffine3,
    buffers: &Buffers,
) -> Result<(), String> {
    const TRIANGLES: u32 = 4;
    const STRIP: u32 = 5;
    const FAN: u32 = 6;
    let (Some(positions), mode @ TRIANGLES..=FAN) =
        (part.attributes.position, part.mode.unwrap_or(TRIANGLES))
    else {
        return Ok(());
    };
    let first = mesh.points.len();
    mesh.points.extend(
        buffers
            .read(positions, 3)?
            .as_chunks()
            .0
            .iter()
            .map(|&point| transform.transform_point3(point.into())),
    );
    if !mesh.points[first..].iter().all(|point| point.abs().cmple(DVec3::splat(FARTHEST)).all()) {
        return Err(format!(
            "accessor {positions} has a position that is not a number within ±1e12, once it is placed"
        ));
    }
    let count = (mesh.points.len() - first) as u32;
    let order: Vec<u32> = match part.indices {
        Some(indices) => buffers.read(indices, 1)?.into_iter().map(|index| index as u32).collect(),
        None => (0..count).collect(),
    };
    if let Some(index) = order.iter().find(|&&index| index >= count) {
        return Err(format!("a triangle uses vertex {index}, but accessor {positions} has only {count}"));
    }
    // A mirror turns every face inside out.
    let is_mirrored = transform.matrix3.determinant() < 0.0;
    for i in (2..order.len()).step_by(if mode == TRIANGLES { 3 } else { 1 }) {
        let [a, b, c] = [if mode == FAN { 0 } else { i - 2 }, i - 1, i].map(|i| first as u32 + order[i]);
        mesh.triangles.push(if is_mirrored != (mode == STRIP && i % 2 == 1) { [a, c, b] } else { [a, b, c] });
    }
    if mesh.triangles.len() > MOST_TRIANGLES { Err(TOO_MANY_TRIANGLES.into()) } else { Ok(()) }
}
