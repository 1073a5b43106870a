//! Which settings are in force, and which parameters and metrics are in use.

use super::behaviours::Behaviours;
use super::metrics::METRICS;
use super::models::{AnyModel, Model, with_model};
use super::settings::{Colour, Dimensions, Eyes, Settings, SpeedMode};
use crate::params::uses;
use crate::scene::{Setup, Usage};

/// The user's settings, as their model takes them.
pub(super) fn settings(setup: &Setup) -> Settings {
    fn adjust<M: Model>(model: &M, setup: &Setup, settings: &mut Settings) {
        if let Some(edges) = M::PLANE {
            (settings.dimensions, settings.edges) = (Dimensions::Two, edges);
        }
        if !M::STEERS_BY_FORCE {
            settings.speed_mode = SpeedMode::Constant;
        }
        model.adjust(settings);
        model.fit(setup, settings);
    }
    let mut settings = Settings::read(setup.values);
    with_model!(&AnyModel::named(settings.model), model => adjust(model, setup, &mut settings));
    settings
}

pub(super) fn usage(setup: &Setup) -> Usage {
    let settings = settings(setup);
    with_model!(&AnyModel::named(settings.model), model => usage_under(model, setup, &settings))
}

fn usage_under<M: Model>(model: &M, setup: &Setup, s: &Settings) -> Usage {
    let (is_free, is_lateral) = (M::PLANE.is_none(), s.eyes == Eyes::Lateral);
    let mut usage = uses![
        model, count, speed, step_rate, width, height, dimensions if is_free, edges if is_free,
        depth if s.dimensions == Dimensions::Three, start_spread if is_free, start_order if is_free,
        vision_radius, eyes, vision_angle if !is_lateral, eye_angle if is_lateral, eye_offset if is_lateral,
        safe_distance, hierarchy, colour, emergent if s.colour == Colour::Role, trails, hulls, graph, chart, camera,
        selected, music, scale if s.music, tempo; "catches" if !M::TAKES_WHOLE_STEP, "escaped" if !M::TAKES_WHOLE_STEP
    ];
    usage.metrics.extend(METRICS.iter().filter(|metric| !metric.is_total).map(|metric| metric.name));
    for part in Behaviours::uses(s, |kind| model.heeds(kind)).chain([model.uses(s)]) {
        usage.params.extend(part.params);
        usage.metrics.extend(part.metrics);
    }
    let overridden = model.overrides(setup);
    usage.params.retain(|name| !overridden.contains(name));
    usage
}
