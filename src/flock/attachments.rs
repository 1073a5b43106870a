//! What users bring to the flock: a rule of their own, and what prey have learned.

use super::formula::Formula;
use super::policy::Policy;
use crate::notice::Warning;
use crate::params::Applies;
use crate::scene::{Attachment, AttachmentKind, Form};

pub(super) const ATTACHMENTS: &[AttachmentKind] = &[
    AttachmentKind {
        name: "formula",
        implies: "",
        form: Form::Text { read: formula, applies: Applies::Live, typed: true },
    },
    AttachmentKind {
        name: "policy",
        implies: "model=prey&behaviour=learned",
        form: Form::Text { read: policy, applies: Applies::Restart, typed: false },
    },
];

fn formula(text: &str) -> Result<Attachment, Warning> {
    Ok(Attachment::new(Formula::checked(text)?, Formula::read(text)?))
}

fn policy(text: &str) -> Result<Attachment, Warning> {
    let policy = Policy::parse(text).map_err(|(_, cause)| Warning::unreadable("policy", cause))?;
    Ok(Attachment::new(policy.text(), policy))
}
