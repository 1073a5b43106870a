//! What users bring to the crowd: a file to walk on.

use crate::scene::{AttachmentKind, Form};

pub(super) const ATTACHMENTS: &[AttachmentKind] = &[AttachmentKind {
    name: "map",
    implies: "plan=map",
    form: Form::File { units: &["scale", "up", "picture_width"] },
}];
