//! The numbers behind a document's accessors. They are read one at a time, so that many primitives
//! can share a large accessor at no cost.

use super::document::{Document, item};
use crate::files::limits::{MOST_TRIANGLES, too_many_triangles};
use crate::files::name::{File, file_key};
use crate::message::{Message, message};
use crate::notice::excerpt;
use gltf::accessor::Item;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, buffer};
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Of one accessor, and of the sparse values of all.
const MOST_ELEMENTS: u64 = 3 * MOST_TRIANGLES as u64;

/// Where a buffer that is not embedded is, as a path from the document's folder.
pub(super) fn path_of(uri: &str) -> Option<Cow<'_, str>> {
    (!uri.starts_with("data:")).then(|| percent_decode_str(uri).decode_utf8_lossy())
}

/// Elements that are known to lie within their buffer.
#[derive(Clone, Copy)]
struct Strided<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl Strided<'_> {
    fn number(self, element: usize, place: usize, is_normalized: bool) -> f64 {
        let bytes = &self.bytes[element * self.stride + place * self.component.size()..];
        let (number, full): (f64, f64) = match self.component {
            ComponentType::I8 => (i8::from_slice(bytes).into(), 127.0),
            ComponentType::U8 => (u8::from_slice(bytes).into(), 255.0),
            ComponentType::I16 => (i16::from_slice(bytes).into(), 32767.0),
            ComponentType::U16 => (u16::from_slice(bytes).into(), 65535.0),
            ComponentType::U32 => (u32::from_slice(bytes).into(), 1.0),
            ComponentType::F32 => (f32::from_slice(bytes).into(), 1.0),
        };
        if is_normalized { (number / full).max(-1.0) } else { number }
    }
}

/// An accessor whose elements have `N` numbers each.
pub(super) struct Elements<'a, const N: usize> {
    pub index: usize,
    pub count: usize,
    is_normalized: bool,
    /// Without it, elements are zero.
    dense: Option<Strided<'a>>,
    /// Which of some values replaces an element.
    sparse: Option<(&'a BTreeMap<usize, usize>, Strided<'a>)>,
}

impl<const N: usize> Elements<'_, N> {
    pub fn get(&self, element: usize) -> Result<[f64; N], Message> {
        let Self { index, count, .. } = *self;
        if element >= count {
            return Err(message!(
                "gltf-no-vertex",
                "a triangle uses vertex {element}, but accessor {index} has only {count}",
                element,
                index,
                count
            ));
        }
        let replaced = self.sparse.and_then(|(places, values)| Some((values, *places.get(&element)?)));
        Ok(replaced.or(self.dense.map(|dense| (dense, element))).map_or([0.0; N], |(source, element)| {
            std::array::from_fn(|place| source.number(element, place, self.is_normalized))
        }))
    }
}

pub(super) struct Accessors<'a> {
    document: &'a Document,
    /// A buffer that cannot be had matters only if a shape uses it.
    buffers: Vec<Result<Cow<'a, [u8]>, Message>>,
    /// For each accessor, the elements that its sparse values replace.
    replaced: Vec<Result<BTreeMap<usize, usize>, Message>>,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, chunk: Option<&'a [u8]>, others: &'a [File]) -> Result<Self, Message> {
        // Of files that share a name, the first counts.
        let others: BTreeMap<String, &[u8]> =
            others.iter().rev().map(|(name, bytes)| (file_key(name), &bytes[..])).collect();
        let buffers = document.buffers.iter().map(|buffer| load(buffer.uri.as_deref(), chunk, &others));
        let mut own = Self { document, buffers: buffers.collect(), replaced: Vec::new() };
        if document.accessors.iter().map(sparse_count).fold(0, u64::saturating_add) > MOST_ELEMENTS {
            return Err(too_many_triangles());
        }
        own.replaced = document.accessors.iter().map(|accessor| own.replaced_in(accessor)).collect();
        Ok(own)
    }

    pub fn open<const N: usize>(&self, index: Index<Accessor>) -> Result<Elements<'_, N>, Message> {
        let index = index.value();
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let (shape, expected) = match N {
            1 => (Type::Scalar, "SCALAR"),
            3 => (Type::Vec3, "VEC3"),
            4 => (Type::Vec4, "VEC4"),
            _ => (Type::Mat4, "MAT4"),
        };
        if accessor.type_ != Valid(shape) {
            return Err(message!(
                "gltf-type",
                "accessor {index} is not of the type {expected}",
                index,
                expected
            ));
        }
        let elements = || {
            let Valid(component) = accessor.component_type else { return Err(no_component_type()) };
            if accessor.count.0 > MOST_ELEMENTS {
                return Err(too_many_triangles());
            }
            let strided = |view, offset, count| self.strided(view, offset, count, component.0, N);
            let offset = accessor.byte_offset.unwrap_or_default().0;
            let values = accessor.sparse.as_ref().map(|sparse| {
                strided(sparse.values.buffer_view, sparse.values.byte_offset.0, sparse_count(accessor))
            });
            Ok(Elements {
                index,
                count: accessor.count.0 as usize,
                is_normalized: accessor.normalized,
                dense: accessor
                    .buffer_view
                    .map(|view| strided(view, offset, accessor.count.0))
                    .transpose()?,
                sparse: Some(self.replaced[index].as_ref().map_err(Message::clone)?).zip(values.transpose()?),
            })
        };
        elements().map_err(|cause| message!("gltf-accessor", "accessor {index}: {cause}", index, cause))
    }

    fn replaced_in(&self, accessor: &Accessor) -> Result<BTreeMap<usize, usize>, Message> {
        let Some(sparse) = &accessor.sparse else { return Ok(BTreeMap::new()) };
        let (indices, count) = (&sparse.indices, sparse_count(accessor));
        let Valid(component) = indices.component_type else { return Err(no_component_type()) };
        let places = self.strided(indices.buffer_view, indices.byte_offset.0, count, component.0, 1)?;
        let entry = |value| match places.number(value, 0, false) as u64 {
            place if place < accessor.count.0 => Ok((place as usize, value)),
            _ => Err(message!("gltf-sparse-index", "a sparse index is past its end")),
        };
        (0..count as usize).map(entry).collect()
    }

    fn strided(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        count: u64,
        component: ComponentType,
        width: usize,
    ) -> Result<Strided<'_>, Message> {
        let Some(last) = count.checked_sub(1) else {
            return Ok(Strided { bytes: &[], stride: 0, component });
        };
        let view = item(&self.document.buffer_views, view.value(), "buffer view")?;
        let bytes = item(&self.buffers, view.buffer.value(), "buffer")?.as_ref().map_err(Message::clone)?;
        let (size, start) = (component.size() * width, view.byte_offset.unwrap_or_default().0);
        let stride = view.byte_stride.map_or(size, |stride| stride.0.max(size));
        let needed = (stride as u64).saturating_mul(last).saturating_add(size as u64).saturating_add(offset);
        if needed > view.byte_length.0 || start.saturating_add(needed) > bytes.len() as u64 {
            return Err(message!(
                "gltf-overrun",
                "its data runs past the end of its buffer, which may be cut off"
            ));
        }
        Ok(Strided { bytes: &bytes[(start + offset) as usize..], stride, component })
    }
}

fn sparse_count(accessor: &Accessor) -> u64 {
    accessor.sparse.as_ref().map_or(0, |sparse| sparse.count.0.min(accessor.count.0))
}

fn no_component_type() -> Message {
    message!("gltf-component-type", "its component type is none of glTF's")
}

fn load<'a>(
    uri: Option<&str>,
    chunk: Option<&'a [u8]>,
    others: &BTreeMap<String, &'a [u8]>,
) -> Result<Cow<'a, [u8]>, Message> {
    let Some(uri) = uri else {
        return chunk
            .map(Cow::from)
            .ok_or(message!("gltf-no-buffer", "a buffer has no uri and no binary chunk"));
    };
    let Some(path) = path_of(uri) else {
        let encoded = uri.split_once(";base64,").map_or("?", |(_, encoded)| encoded.trim_end_matches('='));
        let bytes = data_encoding::BASE64_NOPAD.decode(encoded.as_bytes()).map(Cow::from);
        return bytes.map_err(|_| message!("gltf-base64", "an embedded buffer is not valid base 64"));
    };
    others.get(&file_key(&path)).map(|&bytes| Cow::from(bytes)).ok_or_else(|| {
        let name = excerpt(&path);
        message!("gltf-needs", "it needs “{name}”. Drop the two together, or keep them in one folder", name)
    })
}
