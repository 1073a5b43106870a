//! Plays a recipe.

mod edit;
#[cfg(any(test, target_arch = "wasm32"))]
mod page;
mod policy;
mod rewind;
mod trajectory;

use super::framing::Framing;
use super::link;
use super::recipe::{Controls, Recipe, fresh_seed};
use super::recording::write_event;
use crate::files::{Asset, AssetStore, FileError};
use crate::nav::{Navigator, Status};
use crate::notice::Notice;
use crate::params::Value;
use crate::scene::{Preset, Scene, SceneInfo, StateHash};
use crate::space::Budget;
use rewind::History;
use std::sync::Arc;

/// What a link should give to whoever opens it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Share {
    /// A run that has today's settings and marks from its start.
    Settings,
    /// This very run, with each change at its step.
    Replay,
}

/// What changes have done to the run, besides what was asked.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Aftermath {
    pub restarted: bool,
    /// The replay link of the run as it was, if some of its recording or its marks are gone.
    pub lost: Option<String>,
    pub marks_cleared: bool,
}

/// A scene in motion. The same link always gives the same bits, on every machine.
///
/// ```
/// use flurry::{Run, Share};
///
/// let (mut run, _notices) = Run::open("scene=flock&seed=7&count=200", None);
/// run.step(100);
/// run.set("cohesion", "2");
/// run.step(100);
///
/// let (mut replay, _) = Run::open(&run.link(Share::Replay), None);
/// replay.step(200);
/// assert_eq!(replay.hash(), run.hash());
/// ```
#[derive(Clone)]
pub struct Run {
    recipe: Recipe,
    assets: AssetStore,
    scene: Box<dyn Scene>,
    now: Controls,
    steps: u64,
    /// How many of the recipe's events have been applied.
    played: usize,
    /// The length of the events' text, with those that came too late to fit.
    recorded_bytes: usize,
    /// Whether the user has changed anything since the run began.
    touched: bool,
    history: History,
    aftermath: Aftermath,
}

impl Run {
    /// Starts the run that a link describes: a whole address, or only its pairs. Any text gives a
    /// run; the notices say what could not be used. `map` is walked on if the link names it.
    pub fn open(link: &str, map: Option<Arc<Asset>>) -> (Self, Vec<Notice>) {
        Self::open_with(link, AssetStore { asset: map, ..AssetStore::default() })
    }

    pub(crate) fn open_with(link: &str, assets: AssetStore) -> (Self, Vec<Notice>) {
        let (mut recipe, mut notices) = link::read(link);
        recipe.map = recipe.map.or(assets.asset.as_ref().map(|map| map.id));
        let run = Self::begin(recipe, assets);
        notices.extend(run.missing_map());
        (run, notices)
    }

    fn begin(recipe: Recipe, mut assets: AssetStore) -> Self {
        assets.asset.take_if(|map| recipe.map != Some(map.id));
        let mut run = Self {
            scene: recipe.create(&assets),
            now: recipe.start.clone(),
            steps: 0,
            played: 0,
            recorded_bytes: recipe.events.iter().map(|event| write_event(recipe.scene, event).len()).sum(),
            touched: false,
            history: History::default(),
            aftermath: Aftermath { restarted: true, ..Aftermath::default() },
            recipe,
            assets,
        };
        run.play_due_events();
        run
    }

    fn missing_map(&self) -> Option<Notice> {
        (self.recipe.wants_map(&self.now) && self.assets.asset.is_none()).then_some(Notice::MissingMap)
    }

    /// Goes back to step 0. A replay that was only watched plays again; otherwise the run starts
    /// with the present settings and an empty recording.
    pub fn restart(&mut self) {
        let mut recipe = self.recipe.clone();
        if self.touched {
            if !recipe.events.is_empty() {
                self.note_loss();
            }
            (recipe.start, recipe.events) = (self.now.lasting(), Vec::new());
        }
        self.release();
        let aftermath = Aftermath { restarted: true, ..self.take_aftermath() };
        *self = Self { aftermath, ..Self::begin(recipe, self.assets.clone()) };
    }

    /// Call just before replacing this run, so that two large ones are never held at once.
    pub(crate) fn release(&mut self) {
        self.history = History::default();
        self.scene.release();
    }

    fn note_loss(&mut self) {
        self.aftermath.lost = self.aftermath.lost.take().or_else(|| Some(self.link(Share::Replay)));
    }

    /// What has happened since this was last called.
    pub(crate) fn take_aftermath(&mut self) -> Aftermath {
        std::mem::take(&mut self.aftermath)
    }

    /// Restarts from a fresh seed.
    pub(crate) fn reseed(&mut self) {
        self.note_loss();
        self.recipe.seed = fresh_seed();
        self.restart();
    }

    /// Takes `count` whole steps.
    pub fn step(&mut self, count: u64) {
        self.advance(count, u64::MAX);
    }

    /// Takes up to `most_steps`, but stops after about `operations` of work (each near a nanosecond),
    /// within a step if need be. Gives the steps completed. How a run is sliced never changes it.
    pub fn advance(&mut self, most_steps: u64, operations: u64) -> u64 {
        let (first, budget) = (self.steps, &mut Budget::new(operations.max(1)));
        while self.steps - first < most_steps && self.scene.advance(self.steps, budget) {
            self.steps += 1;
            self.play_due_events();
        }
        self.steps - first
    }

    /// Live play and replay both come through here, which is why they agree.
    fn play_due_events(&mut self) {
        let due =
            self.recipe.events[self.played..].iter().take_while(|event| event.step <= self.steps).count();
        let formula = self.now.formula.clone();
        for event in &self.recipe.events[self.played..][..due] {
            // Only a forged link can overfill the layout, and then the mark is simply not placed.
            self.now.apply(&event.change).ok();
        }
        if !Arc::ptr_eq(&formula, &self.now.formula) {
            self.scene.set_formula(&self.now.formula);
        }
        if due > 0 {
            self.played += due;
            self.scene.configure(&self.now.values, &self.now.layout);
        }
    }

    /// The flock's extra rule, which `set("formula", …)` changes. It is empty where there is none.
    pub fn formula(&self) -> &str {
        &self.now.formula
    }

    /// A parameter's present value.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.recipe.scene.row(name).map(|(row, param)| param.value(self.now.values[row]))
    }

    /// The link's pairs, to be put after a `#`.
    pub fn link(&self, share: Share) -> String {
        match share {
            Share::Settings => link::write(&self.recipe, &self.now.lasting(), &[]),
            Share::Replay => link::write(&self.recipe, &self.recipe.start, &self.recipe.events),
        }
    }

    /// The text of a run file, which holds the link and the file that the run walks on.
    pub fn run_file(&self, share: Share) -> String {
        Asset::run_file(self.asset(), &self.link(share))
    }

    pub(crate) fn asset(&self) -> Option<&Asset> {
        self.assets.asset.as_deref().filter(|_| self.recipe.wants_map(&self.now))
    }

    /// What the link tells the page, such as a teacher's title.
    pub(crate) fn framing(&self) -> &Framing {
        &self.recipe.framing
    }

    pub(crate) fn framing_mut(&mut self) -> &mut Framing {
        &mut self.recipe.framing
    }

    /// The walk graph, or why none could be made. `None` in a scene where nobody walks.
    pub fn navigator(&self) -> Option<Result<Navigator, FileError>> {
        self.scene.navigator().map(|navigator| match &navigator.terrain.status {
            Status::Failed { file, cause } => Err(FileError::new(file, None, cause.clone())),
            _ => Ok(navigator),
        })
    }

    /// A digest of every bit of the scene's state.
    pub fn hash(&self) -> String {
        let mut hash = StateHash::default();
        self.scene.hash(&mut hash);
        hash.finish()
    }

    /// Measures the scene, which never changes the run. A metric is `None` where the scene lacks it,
    /// or where it has no meaning at present.
    pub fn measure(&self, names: &[&str]) -> Vec<Option<f64>> {
        self.scene.measure(names, &mut Budget::unlimited())
    }

    pub fn info(&self) -> &'static SceneInfo {
        self.recipe.scene
    }

    pub(crate) fn preset(&self) -> &'static Preset {
        self.recipe.preset
    }

    pub fn seed(&self) -> u64 {
        self.recipe.seed
    }

    /// Whole steps done.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Simulated seconds in a step.
    pub fn time_step(&self) -> f64 {
        self.scene.time_step()
    }

    /// Whether nothing is left to happen, as when a whole crowd has arrived.
    pub fn is_finished(&self) -> bool {
        self.scene.is_finished()
    }
}
