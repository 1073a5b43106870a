//! A PNG or a JPEG, told by its content, as greys.

use super::jpeg;
use crate::message::{Message, message};
use crate::nav::MOST_CELLS;
use png::{Decoder, Transformations};

const JPEG: &[u8] = b"\xff\xd8\xff";

pub(in crate::files) fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG") || bytes.starts_with(JPEG)
}

/// The width and height, and the greys row by row.
pub(super) fn decode(bytes: &[u8]) -> Result<([u32; 2], Vec<u8>), Message> {
    if !bytes.starts_with(JPEG) {
        return decode_png(bytes);
    }
    let damaged = |cause: zune_jpeg::errors::DecodeErrors| {
        if !jpeg::is_whole(bytes) {
            return cut_off();
        }
        let cause = cause.to_string();
        let cause = cause.trim_matches(|letter: char| letter.is_whitespace() || ".\"".contains(letter));
        message!("picture-damaged-jpeg", "it is not a sound JPEG: {cause}", cause)
    };
    let mut decoder = jpeg::decoder(bytes);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.info().map_or([0; 2], |info| [info.width, info.height].map(u32::from));
    check_size(size)?;
    if !jpeg::is_whole(bytes) {
        return Err(cut_off());
    }
    let pixels = decoder.decode().map_err(damaged)?;
    let samples = pixels.len() / (size[0] * size[1]).max(1) as usize;
    let greys: Vec<u8> = pixels.chunks(samples.max(1)).map(on_white_paper).collect();
    Ok(jpeg::upright(size, &greys, decoder.exif().and_then(|exif| jpeg::orientation(exif))))
}

fn decode_png(bytes: &[u8]) -> Result<([u32; 2], Vec<u8>), Message> {
    let damaged = |cause: png::DecodingError| match cause {
        png::DecodingError::IoError(_) => cut_off(),
        _ => message!(
            "picture-damaged",
            "it is not a sound PNG: {cause}",
            cause = cause.to_string().trim_end_matches('.')
        ),
    };
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    check_size(decoder.read_header_info().map_err(damaged)?.size().into())?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let pixels = pixels[..frame.buffer_size()].chunks(frame.color_type.samples());
    Ok(([frame.width, frame.height], pixels.map(on_white_paper).collect()))
}

fn cut_off() -> Message {
    message!("picture-cut-off", "the picture is cut off")
}

fn check_size([width, height]: [u32; 2]) -> Result<(), Message> {
    if u64::from(width) * u64::from(height) > MOST_CELLS {
        return Err(message!(
            "picture-too-large",
            "{width} x {height} pixels is past the limit of 16 million cells. Crop it, or take a screenshot of it",
            width,
            height
        ));
    }
    Ok(())
}

fn on_white_paper(pixel: &[u8]) -> u8 {
    let channel = |index: usize| u32::from(pixel[index]);
    let grey = if pixel.len() < 3 {
        channel(0)
    } else {
        (30 * channel(0) + 59 * channel(1) + 11 * channel(2)) / 100
    };
    let opacity = if pixel.len().is_multiple_of(2) { channel(pixel.len() - 1) } else { 255 };
    (255 - (255 - grey) * opacity / 255) as u8
}
