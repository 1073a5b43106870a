//! What users bring to the crowd: a file to walk on, and how to trace it if it is a picture.

use crate::files::Tracing;
use crate::notice::Warning;
use crate::params::Applies;
use crate::scene::{Attachment, AttachmentKind, Form};

pub(super) const ATTACHMENTS: &[AttachmentKind] = &[
    AttachmentKind {
        name: "map",
        implies: "plan=map",
        form: Form::File {
            units: &["scale", "up", "picture_width", "tracing"],
            scales: &["scale", "picture_width", "cell_size"],
            lengths: |mark| if mark == "fire" { 3 } else { 5 },
            is_floor: true,
        },
    },
    AttachmentKind {
        name: "tracing",
        implies: "",
        form: Form::Text { read: tracing, applies: Applies::Restart, typed: true },
    },
];

fn tracing(text: &str) -> Result<Attachment, Warning> {
    let tracing = Tracing::read(text).map_err(|cause| Warning::unreadable("tracing", cause))?;
    Ok(Attachment::new(text.split_whitespace().collect::<Vec<_>>().join(",").to_ascii_lowercase(), tracing))
}
