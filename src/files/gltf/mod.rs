//! glTF 2.0, as JSON or in its binary wrapper, GLB.
//!
//! The `gltf` crate gives the wrapper and the document's types. Its checked view of a document is not
//! used: it refuses quantised positions and most extensions, and panics on an index that is out of range.

mod accessor;
mod document;
mod nodes;
mod primitive;

use super::error::FileError;
use super::name::File;
use crate::message::{Message, message};
use crate::nav::Mesh;
use accessor::{Accessors, path_of};
use document::{Document, parse};

/// `others` are the files that came with it, among which its .bin may be.
pub(super) fn read(file: &str, bytes: &[u8], others: &[File]) -> Result<Mesh, FileError> {
    let (document, chunk) = parse(file, bytes)?;
    gather(&document, chunk.as_deref(), others).map_err(|cause| FileError::new(file, None, cause))
}

/// The paths of the buffers that it keeps in other files.
pub(super) fn companions(bytes: &[u8]) -> Vec<String> {
    let buffers = parse("", bytes).map(|(document, _)| document.buffers).unwrap_or_default();
    buffers.iter().filter_map(|buffer| path_of(buffer.uri.as_deref()?).map(String::from)).collect()
}

fn gather(document: &Document, chunk: Option<&[u8]>, others: &[File]) -> Result<Mesh, Message> {
    document.check_extensions()?;
    let mesh =
        primitive::join(document, &nodes::place(document)?, &Accessors::new(document, chunk, others)?)?;
    if mesh.triangles.is_empty() {
        return Err(message!(
            "gltf-no-triangles",
            "its scene has no triangles, so there is nothing to walk on"
        ));
    }
    Ok(mesh)
}
