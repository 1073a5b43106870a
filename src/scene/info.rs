//! What is known of a scene before it runs.

use super::attachment::AttachmentKind;
use super::contract::Scene;
use super::experiments::Experiments;
use super::layout::MarkKind;
use super::metric::Metric;
use super::setup::Setup;
use crate::params::Param;
use crate::space::Sliced;

/// Everything that is known of a scene before it runs.
#[derive(Debug)]
#[non_exhaustive]
pub struct SceneInfo {
    pub name: &'static str,
    pub params: &'static [Param],
    /// The page opens the scene on the first of these.
    pub presets: &'static [Preset],
    pub metrics: &'static [Metric],
    pub(crate) marks: &'static [MarkKind],
    pub(crate) attachments: &'static [AttachmentKind],
    /// The arrays that it lends, besides those of [`View::MOTION`](super::View::MOTION).
    pub(crate) views: &'static [&'static str],
    /// The preset of a link that names none. Changing it would change such links.
    pub(crate) plain_preset: &'static str,
    /// The present arithmetic. It goes up when a release would change the run behind a link, and the scene
    /// keeps each earlier one.
    pub(crate) revision: u64,
    pub(crate) usage: fn(&Setup) -> Usage,
    pub(crate) lab: Experiments,
    pub(crate) create: for<'a> fn(Setup<'a>) -> Sliced<'a, Box<dyn Scene>>,
}

impl SceneInfo {
    pub(crate) fn attachment(&self, name: &str) -> Option<&'static AttachmentKind> {
        self.attachments.iter().find(|kind| kind.name.eq_ignore_ascii_case(name.trim()))
    }

    /// The kind of this name, if the setter can attach one.
    pub(crate) fn text_kind(&self, name: &str) -> Option<&'static AttachmentKind> {
        self.attachment(name).filter(|kind| !kind.is_file())
    }
}

/// The names of the parameters that have an effect, and of the metrics that have a meaning. The page and
/// the lab offer no others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    pub params: Vec<&'static str>,
    pub metrics: Vec<&'static str>,
}

/// A named starting point, shared by the page, the tests and the benchmarks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preset {
    pub name: &'static str,
    /// What differs from the table's defaults, as a link's pairs.
    pub values: &'static str,
    /// The marks that it starts with, one a line.
    pub(crate) layout: &'static str,
    /// Each is the name of a kind, and a text.
    pub(crate) attachments: &'static [(&'static str, &'static str)],
}

impl Preset {
    pub(crate) const fn new(name: &'static str, values: &'static str) -> Self {
        Self { name, values, layout: "", attachments: &[] }
    }

    pub(crate) const fn marks(self, layout: &'static str) -> Self {
        Self { layout, ..self }
    }

    pub(crate) const fn attach(self, attachments: &'static [(&'static str, &'static str)]) -> Self {
        Self { attachments, ..self }
    }
}
