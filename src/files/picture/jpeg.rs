//! What a JPEG needs beside its decoder: a check that it is whole, and its EXIF orientation.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

const ORIENTATION_TAG: usize = 0x112;

pub(super) fn decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    // The limit on pixels comes later, with its own message.
    let any = usize::from(u16::MAX);
    let options = DecoderOptions::default().set_max_width(any).set_max_height(any);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

/// Whether an end marker follows the first scan. The decoder would fill a missing part with grey.
pub(super) fn is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    // Segments are skipped whole, since one may hold a thumbnail with markers of its own.
    while let [0xff, marker, high, low, ..] = *rest
        && marker != 0xda
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

/// From 1 to 8, out of the first directory of a TIFF block.
pub(super) fn orientation(exif: &[u8]) -> Option<usize> {
    let number = |at: usize, length: usize| {
        let (bytes, add) =
            (exif.get(at..)?.get(..length)?, |sum: usize, &byte: &u8| sum << 8 | usize::from(byte));
        Some(if exif[0] == b'I' { bytes.iter().rev().fold(0, add) } else { bytes.iter().fold(0, add) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    number(entries.find(|&at| number(at, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}

/// Turns and mirrors a picture to stand as a viewer shows it.
pub(super) fn upright(
    [width, height]: [u32; 2],
    greys: &[u8],
    orientation: Option<usize>,
) -> ([u32; 2], Vec<u8>) {
    let code = orientation.unwrap_or(1);
    let transposes = (5..=8).contains(&code);
    let (mirrors_x, mirrors_y) = (matches!(code, 2 | 3 | 7 | 8), matches!(code, 3 | 4 | 6 | 7));
    let size = if transposes { [height, width] } else { [width, height] };
    let grey = |index: u32| {
        let (column, row) = (index % size[0], index / size[0]);
        let (x, y) = if transposes { (row, column) } else { (column, row) };
        let (x, y) = (if mirrors_x { width - 1 - x } else { x }, if mirrors_y { height - 1 - y } else { y });
        greys[(y * width + x) as usize]
    };
    (size, (0..width * height).map(grey).collect())
}

#[cfg(test)]
mod tests {
    /// EXIF says on which sides the stored first row and first column are shown.
    #[test]
    fn each_orientation_puts_the_first_row_and_column_where_exif_says() {
        let shown = ["abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"];
        for (code, shown) in (1..).zip(shown) {
            let size = if code > 4 { [2, 3] } else { [3, 2] };
            assert_eq!(super::upright([3, 2], b"abcdef", Some(code)), (size, shown.into()));
        }
    }
}
