//! Walking: each pedestrian's desired velocity, and the models that turn it into a move.

mod broad_phase;
pub(crate) mod collision_free_speed;
mod desired_velocity;
mod model;
mod settle;
mod simd;
pub(crate) mod social_force;

pub(crate) use collision_free_speed::PASSING_WIDTH;
pub(crate) use desired_velocity::{desire, embody};
pub(crate) use model::{Cursor, Motion, WalkingModel};
pub(crate) use settle::settle;

use super::settings::{ModelName, Settings};
use model::ModelInfo;

/// In the order of the parameter `model`'s options.
const MODELS: [ModelInfo; ModelName::NAMES.len()] = [collision_free_speed::MODEL, social_force::MODEL];

pub(crate) fn chosen_model(settings: &Settings) -> &'static ModelInfo {
    &MODELS[settings.model as usize]
}
