//! Walking: each pedestrian's desired velocity, and the models that turn it into a move.

mod anticipation;
mod broad_phase;
pub(crate) mod collision_free_speed;
mod desired_velocity;
mod making_way;
mod model;
mod passing;
mod settle;
mod simd;
pub(crate) mod social_force;

pub(crate) use desired_velocity::{desire, embody};
pub(crate) use model::{Cursor, Motion, WalkingModel};
pub(crate) use settle::settle;

use super::constants::NEIGHBOUR_RANGE;
use super::settings::{ModelName, Settings};
use model::ModelInfo;

/// For each revision, in the order of the parameter `model`'s options.
const MODELS: [[ModelInfo; ModelName::NAMES.len()]; 2] =
    [[collision_free_speed::MODEL, social_force::MODEL], [anticipation::MODEL, social_force::PASSING_MODEL]];

pub(crate) fn chosen_model(settings: &Settings, revision: u64) -> &'static ModelInfo {
    &MODELS[usize::from(revision >= 2)][settings.model as usize]
}

/// How far ahead and to each side someone at this speed makes way for the oncoming, in metres.
pub(crate) fn rectangle_of_influence(speed: f32, revision: u64) -> [f32; 2] {
    if revision >= 2 {
        [(passing::SIGHT + passing::SIGHT_TIME * speed).min(NEIGHBOUR_RANGE), passing::DODGING_WIDTH]
    } else {
        [NEIGHBOUR_RANGE, collision_free_speed::PASSING_WIDTH]
    }
}
