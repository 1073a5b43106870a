//! What nearly every model and behaviour needs.

pub(super) use super::settings::Settings;
pub(super) use super::state::{Draw, State};
pub(super) use super::steering::{Context, Decision, Role};
pub(super) use crate::params::uses;
pub(super) use crate::scene::{Setup, Usage};
pub(super) use crate::space::Lanes;
pub(super) use glam::Vec3;
pub(super) use wide::f32x4;
