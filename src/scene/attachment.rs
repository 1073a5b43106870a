//! Attachments: the texts and files that users bring to a scene. A scene lists the kinds that it takes,
//! and links, recordings, presets and the lab carry them without knowing what they mean.

use super::metric::Metric;
use crate::notice::Warning;
use crate::params::{Applies, Param};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct AttachmentKind {
    /// Its name in a link, and for the setter.
    pub name: &'static str,
    /// The values, as a link's pairs, under which it has an effect. Attaching one to a run sets them.
    pub implies: &'static str,
    pub form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    /// A link holds it, packed.
    Text {
        /// It is never given blank text, which stands for no attachment.
        read: fn(&str) -> Result<Attachment, Warning>,
        applies: Applies,
        /// Whether a link may also hold it as typed, which loses its case and its spaces.
        typed: bool,
    },
    /// A link holds only a hash of its content, and the scene finds it in the asset store.
    File {
        /// The parameters and texts that say how it is meant, and which go when another file replaces it.
        /// Marks do not outlast a change of such a parameter, unless it is a scale.
        units: &'static [&'static str],
        /// The parameters that its size is in proportion to. Marks move with them.
        scales: &'static [&'static str],
        /// How many of the first numbers of a kind of mark are lengths.
        lengths: fn(&str) -> usize,
        /// Whether marks are placed on what it shows, so that they go when it does. If not, it never touches them.
        is_floor: bool,
    },
}

/// An attachment that has been read and found sound.
#[derive(Debug)]
pub(crate) struct Attachment {
    /// As a run keeps it. Reading it again gives the same attachment.
    pub text: String,
    /// These follow the scene's own, and are set, recorded and swept as those are.
    pub params: Vec<Param>,
    /// The scene measures these too.
    pub metrics: Vec<Metric>,
    /// Values that it needs besides those of [`AttachmentKind::implies`].
    pub implies: String,
    content: Arc<dyn Any + Send + Sync>,
}

impl Attachment {
    /// The scene asks for `content` by its type.
    pub fn new(text: impl Into<String>, content: impl Any + Send + Sync) -> Self {
        let (params, metrics, implies) = Default::default();
        Self { text: text.into(), params, metrics, implies, content: Arc::new(content) }
    }

    pub fn with_params(self, params: Vec<Param>) -> Self {
        Self { params, ..self }
    }

    pub fn with_metrics(self, metrics: Vec<Metric>) -> Self {
        Self { metrics, ..self }
    }

    pub fn implying(self, implies: String) -> Self {
        Self { implies, ..self }
    }

    pub fn content<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.content.clone().downcast().ok()
    }
}

impl PartialEq for Attachment {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// What a run has, by the name of its kind.
pub(crate) type Attachments = BTreeMap<&'static str, Arc<Attachment>>;

impl AttachmentKind {
    pub fn is_file(&self) -> bool {
        matches!(self.form, Form::File { .. })
    }

    /// Whether it can be changed while the run goes on.
    pub fn is_live(&self) -> bool {
        matches!(self.form, Form::Text { applies: Applies::Live, .. })
    }

    /// Blank text gives nothing. A file's text is its hash.
    pub fn read(&self, text: &str) -> Result<Option<Arc<Attachment>>, Warning> {
        let attachment = match self.form {
            Form::Text { .. } if text.trim_start_matches('\u{feff}').trim().is_empty() => return Ok(None),
            Form::Text { read, .. } => read(text)?,
            Form::File { .. } => {
                let id = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
                Self::file(id.ok_or_else(|| Warning::damaged(self.name))?)
            }
        };
        Ok(Some(Arc::new(attachment)))
    }

    /// What stands for the file with this hash.
    pub fn file(id: u64) -> Attachment {
        Attachment::new(format!("{id:016x}"), ())
    }
}
