//! Deterministic flocking, crowd navigation and snowfall, which replay bit for bit on every machine.
//!
//! Start with [`Run`], which opens a link and steps it. [`SCENES`] lists what a link can say.
//! [`Asset`] reads a scene to walk on, [`Navigator`] finds routes in it, and [`GridRouter`] finds
//! shortest paths on Moving AI maps. [`Experiment`] sweeps, tunes and trains over many runs.

#![deny(unsafe_code)]
// What serves only the page is unused in native builds. The wasm build still checks for dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

mod class;
mod crowd;
mod files;
mod flock;
mod lab;
mod lesson;
mod message;
mod nav;
mod notice;
mod params;
mod program;
#[cfg(test)]
mod random_use;
mod run;
mod scene;
mod scenes;
mod shorthands;
mod snow;
mod space;
#[cfg(test)]
mod testing;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use class::Class;
pub use files::{Asset, FileError, GridQuery, Opened, TrackFrame, check_file_size};
pub use flock::FlockStatistic;
pub use lab::Experiment;
pub use lesson::{Lesson, LessonFault};
pub use nav::{GridMap, GridPath, GridRouter, Navigator, NoWay, Way};
pub use notice::Notice;
pub use params::{Applies, Kind, Param, Value};
pub use run::{Run, Share};
pub use scene::{Metric, Preset, SceneInfo};
pub use scenes::SCENES;
