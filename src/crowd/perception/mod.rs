//! What a pedestrian perceives: their neighbours, the way ahead, and barriers and smoke in their field of view.

mod look_ahead;
mod neighbours;
mod passage;
mod sight;

pub(crate) use look_ahead::{look_ahead, probes};
pub(crate) use neighbours::{Block, Bodies, Body};
pub(crate) use passage::Passage;
pub(crate) use sight::{field_of_view, notice_barriers, notice_fires};
