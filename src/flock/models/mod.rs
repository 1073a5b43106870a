//! The steering models. CONTRIBUTING.md shows how to add one.

mod as_program;
mod couzin;
mod distances;
mod headings;
mod model;
mod prey;
mod program;
mod reynolds;
mod three_rules;
mod tracks;
mod troop;
mod vicsek;

pub(super) use as_program::as_program;
pub(super) use model::Model;
pub(crate) use program::{OnGpu, SharedStep};
pub(super) use three_rules::ThreeRules;
#[cfg(target_arch = "wasm32")]
pub(crate) use tracks::TracksReport;
pub(crate) use troop::TroopField;

use super::settings::ModelName;

/// Makes `AnyModel`, and `with_model!(any, model => expression)`, which is compiled once for each model.
macro_rules! models {
    ($($file:ident::$name:ident,)+) => {
        #[derive(Clone, Debug)]
        #[allow(clippy::large_enum_variant, reason = "a flock has only one")]
        pub(super) enum AnyModel { $($name($file::$name)),+ }

        impl AnyModel {
            /// It has no state until it is started.
            pub fn named(name: ModelName) -> Self {
                match name { $(ModelName::$name => Self::$name(Default::default())),+ }
            }
        }

        macro_rules! with_model {
            ($any:expr, $model:pat => $body:expr) => {
                match $any { $($crate::flock::models::AnyModel::$name($model) => $body),+ }
            };
        }
        pub(super) use with_model;
    };
}

models! {
    reynolds::Reynolds,
    vicsek::Vicsek,
    couzin::Couzin,
    distances::Distances,
    troop::Troop,
    prey::Prey,
    program::Program,
    tracks::Tracks,
}
