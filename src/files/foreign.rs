//! Plans in formats that Flurry does not read, and how to get a picture of them.

use crate::message::{Message, message};

/// What to do with a file of such a format. `start` is its text's, trimmed and in lower case.
pub(super) fn advice(extension: &str, bytes: &[u8], start: &str) -> Option<Message> {
    let has = |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let is_dxf = start.split_whitespace().take(2).eq(["0", "section"]) || has(0, b"AutoCAD Binary DXF");
    let is_other_picture =
        [(0, &b"GIF8"[..]), (0, b"II*\0"), (0, b"MM\0*"), (8, b"WEBP"), (4, b"ftyphei"), (4, b"ftypavif")]
            .iter()
            .any(|&(at, signature)| has(at, signature));
    Some(if has(0, b"%PDF") || extension == "pdf" {
        message!(
            "plan-pdf",
            "Flurry needs a picture of the plan, and this is a PDF. Show the plan as large as fits on the screen, \
             take a screenshot of it, and paste that in the page or save it as a PNG"
        )
    } else if start.starts_with('<') && start.contains("<svg") || extension == "svg" {
        message!(
            "plan-svg",
            "Flurry needs a picture of the plan, and this is an SVG drawing. Open it in a browser, take a screenshot \
             of it, and paste that in the page or save it as a PNG"
        )
    } else if is_dxf || has(0, b"AC10") || ["dxf", "dwg"].contains(&extension) {
        message!(
            "plan-cad",
            "Flurry needs a picture of the plan, and this is a DXF or DWG drawing. Open it in a CAD program, hide all \
             layers but the walls, and export a PNG or take a screenshot"
        )
    } else if is_other_picture || ["bmp", "heic"].contains(&extension) {
        message!(
            "plan-other-picture",
            "Flurry reads pictures in PNG and JPEG only. Save it as one of those, or take a screenshot of it"
        )
    } else {
        return None;
    })
}
