//! The numbers behind a glTF document's accessors.

use super::document::{Accessor, Document};
use super::item;
use crate::files::limits::{MOST_TRIANGLES, TOO_MANY_TRIANGLES};
use crate::files::name::{File, file_key};
use crate::notice::excerpt;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Where a buffer that is not embedded is, as a path from the document's folder.
pub(super) fn path_of(uri: &str) -> Option<Cow<'_, str>> {
    (!uri.starts_with("data:")).then(|| percent_decode_str(uri).decode_utf8_lossy())
}

pub(super) struct Buffers<'a> {
    document: &'a Document,
    /// A buffer that cannot be had matters only if a shape uses it.
    contents: Vec<Result<Cow<'a, [u8]>, String>>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, chunk: Option<&'a [u8]>, others: &'a [File]) -> Self {
        // Of files that share a name, the first counts.
        let others: BTreeMap<String, &[u8]> =
            others.iter().rev().map(|(name, bytes)| (file_key(name), &bytes[..])).collect();
        let load = |uri: Option<&str>| {
            let Some(uri) = uri else {
                return chunk.map(Cow::from).ok_or("a buffer has no uri and no binary chunk".into());
            };
            let Some(path) = path_of(uri) else {
                let encoded =
                    uri.split_once(";base64,").map_or("?", |(_, encoded)| encoded.trim_end_matches('='));
                let bytes = data_encoding::BASE64_NOPAD.decode(encoded.as_bytes());
                return bytes.map(Cow::from).map_err(|_| "an embedded buffer is not valid base 64".into());
            };
            others.get(&file_key(&path)).map(|&bytes| Cow::from(bytes)).ok_or_else(|| {
                format!("it needs “{}”. Drop the two together, or keep them in one folder", excerpt(&path))
            })
        };
        Self {
            document,
            contents: document.buffers.iter().map(|buffer| load(buffer.uri.as_deref())).collect(),
        }
    }

    /// The numbers of an accessor whose elements have `width` each: 1 or 3.
    pub fn read(&self, index: usize, width: usize) -> Result<Vec<f64>, String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let expected = if width == 1 { "SCALAR" } else { "VEC3" };
        if accessor.shape != expected {
            return Err(format!(
                "accessor {index} has the type “{}” in place of {expected}",
                excerpt(&accessor.shape)
            ));
        }
        let within = |cause| format!("accessor {index}: {cause}");
        let mut numbers = self.elements(accessor, accessor, accessor.count, width).map_err(within)?;
        if let Some(sparse) = &accessor.sparse {
            let count = sparse.count.min(accessor.count);
            let places = self.elements(&sparse.indices, &sparse.indices, count, 1).map_err(within)?;
            let values = self.elements(&sparse.values, accessor, count, width).map_err(within)?;
            for (place, value) in places.into_iter().zip(values.chunks(width)) {
                let slot = numbers.chunks_mut(width).nth(place as usize);
                slot.ok_or_else(|| within("a sparse index is past its end".into()))?.copy_from_slice(value);
            }
        }
        Ok(numbers)
    }

    /// `place` says where the elements are, and `form` how they are stored.
    fn elements(
        &self,
        place: &Accessor,
        form: &Accessor,
        count: u64,
        width: usize,
    ) -> Result<Vec<f64>, String> {
        type Decode = fn(&[u8]) -> f64;
        let (size, full, decode): (usize, f64, Decode) = match form.component_type {
            5120 => (1, 127.0, |b| (b[0] as i8).into()),
            5121 => (1, 255.0, |b| b[0].into()),
            5122 => (2, 32767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, 65535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => (4, 1.0, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            other => return Err(format!("{other} is no component type")),
        };
        if count > 3 * MOST_TRIANGLES as u64 {
            return Err(TOO_MANY_TRIANGLES.into());
        }
        let Some(view) = place.buffer_view.filter(|_| count > 0) else {
            return Ok(vec![0.0; count as usize * width]);
        };
        let view = item(&self.document.buffer_views, view, "buffer view")?;
        let bytes = item(&self.contents, view.buffer, "buffer")?.as_ref().map_err(String::clone)?;
        let element = (size * width) as u64;
        let stride = view.byte_stride.max(element);
        let needed =
            stride.saturating_mul(count - 1).saturating_add(element).saturating_add(place.byte_offset);
        if needed > view.byte_length || view.byte_offset.saturating_add(needed) > bytes.len() as u64 {
            return Err("its data runs past the end of its buffer, which may be cut off".into());
        }
        let starts = (0..count).map(|index| (view.byte_offset + place.byte_offset + index * stride) as usize);
        let numbers = starts.flat_map(|start| bytes[start..][..size * width].chunks(size).map(decode));
        Ok(numbers.map(|number| if form.normalized { (number / full).max(-1.0) } else { number }).collect())
    }
}
