//! A run as a value: everything needed to make it again.

use super::check::Check;
use super::controls::{Change, Controls};
use super::page_options::PageOptions;
use crate::files::AssetStore;
use crate::scene::{Preset, Setup, Usage};

/// A change, made when `step` steps were done.
#[derive(Clone, Debug)]
pub(super) struct Event {
    pub step: u64,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub revision: u64,
    pub preset: &'static Preset,
    pub seed: u64,
    pub start: Controls,
    /// In order of step.
    pub events: Vec<Event>,
    /// What the link said of its end. Any change to the run takes it away.
    pub check: Option<Check>,
    pub paused: bool,
    pub page_options: PageOptions,
}

/// A short seed, which keeps links easy to read out.
pub(super) fn fresh_seed() -> u64 {
    // A system with no source of randomness still gets a run.
    getrandom::u64().map_or(1, |random| random % 1_000_000)
}

impl Recipe {
    pub fn setup<'a>(&self, controls: &'a Controls, assets: Option<&'a AssetStore>) -> Setup<'a> {
        let Controls { values, layout, attachments, .. } = controls;
        Setup { values, layout, seed: self.seed, revision: self.revision, attachments, assets }
    }

    /// What the scene uses, and all that its attachments bring while they have an effect.
    pub fn usage(&self, controls: &Controls, assets: Option<&AssetStore>) -> Usage {
        let mut usage = (controls.scene.usage)(&self.setup(controls, assets));
        let kinds = controls.scene.attachments.iter().filter(|kind| controls.uses(kind));
        for attachment in kinds.filter_map(|kind| controls.attachments.get(kind.name)) {
            usage.params.extend(attachment.params.iter().map(|param| param.name));
            usage.metrics.extend(attachment.metrics.iter().map(|metric| metric.name));
        }
        usage
    }
}
