//! How many animals a run with `engine=gpu` has room for.

use crate::flock::settings::Settings;
use crate::flock::solids::Solids;
use crate::message::Message;
use crate::program::{Program, Shader};
use crate::scene::Setup;

/// Until the page has found a graphics card, and wherever there is none, `engine=gpu` runs about so many at most.
pub(super) const MOST_WITHOUT_GPU: usize = 10_000;

pub(super) fn shader_for(
    program: &Program,
    settings: &Settings,
    has_obstacles: bool,
) -> Result<Shader, Message> {
    Shader::new(program, settings.world().dimensions(), &Solids::wgsl(), has_obstacles)
}

pub(super) fn room(program: &Program, setup: &Setup, settings: &Settings) -> usize {
    let bytes = setup.assets.and_then(|assets| assets.gpu_bytes);
    bytes
        .and_then(|bytes| Some(shader_for(program, settings, false).ok()?.most_animals(bytes)))
        .unwrap_or(MOST_WITHOUT_GPU)
}
