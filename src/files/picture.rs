//! A floor plan as a PNG: dark is wall, and light or transparent is floor.

use super::error::FileError;
use super::limits::MOST_TRIANGLES;
use crate::message::message;
use crate::nav::{BLOCKED, GROUND, GridMap, MOST_CELLS};
use png::{Decoder, Transformations};

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<GridMap, FileError> {
    let error = |cause| FileError::new(file, None, cause);
    let damaged = |cause: png::DecodingError| match cause {
        png::DecodingError::IoError(_) => error(message!("picture-cut-off", "the picture is cut off")),
        _ => error(message!(
            "picture-damaged",
            "it is not a sound PNG: {cause}",
            cause = cause.to_string().trim_end_matches('.')
        )),
    };
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width) * u64::from(height) > MOST_CELLS {
        return Err(error(message!(
            "picture-too-large",
            "{width} x {height} pixels is past the limit of 16 million cells",
            width,
            height
        )));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let pixels = pixels[..frame.buffer_size()].chunks(frame.color_type.samples());
    let cells: Vec<u8> = pixels.map(|pixel| if is_dark(pixel) { BLOCKED } else { GROUND }).collect();

    if !cells.contains(&GROUND) {
        return Err(error(message!(
            "picture-dark",
            "every pixel is dark, so there is nowhere to walk. Draw dark walls on a light floor"
        )));
    }
    let edges = |apart: usize| cells.iter().zip(&cells[apart..]).filter(|(a, b)| a != b).count();
    if 3 * (edges(1) + edges(frame.width as usize)) + 4 * frame.height as usize > MOST_TRIANGLES {
        return Err(error(message!(
            "picture-detail",
            "it has too much fine detail: its walls are past the limit of 4 million triangles"
        )));
    }
    Ok(GridMap::from_cells([frame.width, frame.height], cells))
}

/// Whether a pixel, laid on white paper, is darker than mid grey.
fn is_dark(pixel: &[u8]) -> bool {
    let channel = |index: usize| u32::from(pixel[index]);
    let grey = if pixel.len() < 3 {
        channel(0)
    } else {
        (30 * channel(0) + 59 * channel(1) + 11 * channel(2)) / 100
    };
    let opacity = if pixel.len().is_multiple_of(2) { channel(pixel.len() - 1) } else { 255 };
    (255 - grey) * opacity >= 128 * 255
}
