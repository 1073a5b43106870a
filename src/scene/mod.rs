//! The contract between a run and the scene that it plays.

mod attachment;
mod contract;
mod experiments;
mod info;
mod layout;
mod metric;
mod setup;
mod stage;

pub(crate) use attachment::{Attachment, AttachmentKind, Attachments, Form};
pub(crate) use contract::{Experience, Scene, StateHash};
pub(crate) use experiments::{Dial, Example, Experiments, Face, Learning, Problem, Sector};
pub(crate) use info::Usage;
pub use info::{Preset, SceneInfo};
pub(crate) use layout::{Action, Layout, Mark, MarkKind};
pub use metric::Metric;
pub(crate) use setup::Setup;
pub(crate) use stage::{Shape, Stage, View};
