//! Plays a recipe.

mod edit;
#[cfg(any(test, target_arch = "wasm32"))]
mod locks;
mod making;
#[cfg(any(test, target_arch = "wasm32"))]
mod page;
mod rewind;

use super::check::{self, Check};
use super::controls::{Change, Controls};
use super::history::History;
use super::link;
use super::pack::MOST_UNPACKED_BYTES;
use super::page_options::PageOptions;
use super::recipe::{Recipe, fresh_seed};
use super::recording::bytes_of;
use crate::files::{Asset, AssetStore, FileError};
use crate::nav::{Navigator, Status};
use crate::notice::{Notice, Warning};
use crate::params::{Param, Value};
use crate::scene::{AttachmentKind, Form, Metric, Preset, Scene, SceneInfo};
use crate::space::Budget;
use std::any::Any;
use std::sync::Arc;

/// The heaviest scene that is kept whole.
const MOST_KEPT_BYTES: usize = 8 << 20;

/// What a link should give to whoever opens it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Share {
    /// A run that has today's settings and marks from its start.
    Settings,
    /// This very run, with each change at its step, and a check of where it ends.
    Replay,
}

/// A run that is left, for Undo.
#[derive(Clone)]
pub(crate) struct Kept {
    pub address: String,
    /// The whole of it, unless it is too heavy.
    pub copy: Option<Box<Run>>,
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
    /// The end from which the run was rewound, until a change gives it another future.
    rewound_from: Option<Check>,
    /// Whether the run met the link's check, once it has come that far.
    agrees: Option<bool>,
    /// Whether it has begun since the page last asked.
    is_new: bool,
    /// The run as it was, if some of its recording or its marks have gone since this was last taken.
    lost: Option<Kept>,
}

impl Run {
    /// Starts the run that a link describes: a whole address, or only its pairs. Any text gives a
    /// run; the notices say what could not be used. `map` is walked on if the link names it.
    pub fn open(link: &str, map: Option<Arc<Asset>>) -> (Self, Vec<Notice>) {
        let (run, warnings) = Self::open_with(link, AssetStore { asset: map, ..AssetStore::default() });
        (run, warnings.into_iter().map(Notice::from).collect())
    }

    pub(crate) fn open_with(link: &str, assets: AssetStore) -> (Self, Vec<Warning>) {
        let (mut recipe, mut warnings) = link::read(link);
        if let (None, Some(asset)) = (recipe.start.file(), &assets.asset)
            && let Some(kind) = recipe.start.kind_for(asset)
        {
            recipe.start.attach(kind.name, Some(AttachmentKind::file(asset.id).into()));
        }
        let run = Self::begin(recipe, assets);
        warnings.extend(run.missing_file());
        (run, warnings)
    }

    fn begin(recipe: Recipe, mut assets: AssetStore) -> Self {
        let start = &recipe.start;
        assets
            .asset
            .take_if(|own| start.kind_for(own).and(start.file()) != Some(&AttachmentKind::file(own.id)));
        assets.gpu_bytes = None;
        let mut run = Self {
            scene: recipe.create(&assets),
            now: recipe.start.clone(),
            steps: 0,
            played: 0,
            recorded_bytes: bytes_of(&recipe.events),
            touched: false,
            history: History::default(),
            rewound_from: None,
            agrees: None,
            is_new: true,
            lost: None,
            recipe,
            assets,
        };
        run.play_due_events();
        run
    }

    fn missing_file(&self) -> Option<Warning> {
        let kind = self.now.file_kind().filter(|kind| self.now.uses(kind) && self.assets.asset.is_none())?;
        match kind.form {
            Form::File { is_floor: true, .. } => Some(Notice::MissingMap.into()),
            // A link that names no tracks is waiting for the user's own.
            _ => self.now.file().map(|_| Notice::MissingTracks.into()),
        }
    }

    /// Goes back to step 0. A replay that was only watched plays again; otherwise the run starts
    /// with the present settings and an empty recording.
    pub fn restart(&mut self) {
        let mut recipe = self.recipe.clone();
        if self.touched {
            if !recipe.events.is_empty() {
                self.note_loss();
            }
            (recipe.start, recipe.events, recipe.check) = (self.now.lasting(), Vec::new(), None);
        }
        self.release();
        *self = Self { lost: self.lost.take(), ..Self::begin(recipe, self.assets.clone()) };
    }

    /// Call just before replacing this run, so that two large ones are never held at once.
    pub(crate) fn release(&mut self) {
        self.history = History::default();
        self.scene.release();
    }

    fn note_loss(&mut self) {
        self.lost = Some(self.lost.take().unwrap_or_else(|| self.keep()));
    }

    pub(crate) fn take_lost(&mut self) -> Option<Kept> {
        self.lost.take()
    }

    /// Only a run that takes snapshots knows its weight, so no other is ever copied.
    pub(crate) fn keep(&mut self) -> Kept {
        let snapshots = std::mem::take(&mut self.history.snapshots);
        let is_light = self.history.scene_bytes.is_some_and(|bytes| bytes <= MOST_KEPT_BYTES);
        let copy = is_light.then(|| Box::new(self.clone()));
        self.history.snapshots = snapshots;
        Kept { address: self.address(), copy }
    }

    /// Restarts from a fresh seed.
    pub(crate) fn reseed(&mut self) {
        self.note_loss();
        (self.recipe.seed, self.recipe.check) = (fresh_seed(), None);
        self.restart();
    }

    /// Takes `count` whole steps.
    pub fn step(&mut self, count: u64) {
        self.advance(count, u64::MAX);
    }

    /// As [`Self::step`], with the same bits, but a program's larger steps use the threads of rayon's present pool.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn step_in_parallel(&mut self, count: u64) {
        self.advance_within(count, &mut Budget::parallel());
    }

    /// Takes up to `most_steps`, but stops after about `operations` of work (each near a nanosecond),
    /// within a step if need be. Gives the steps completed. How a run is sliced never changes it.
    pub fn advance(&mut self, most_steps: u64, operations: u64) -> u64 {
        self.advance_within(most_steps, &mut Budget::new(operations.max(1)))
    }

    fn advance_within(&mut self, most_steps: u64, budget: &mut Budget) -> u64 {
        let first = self.steps;
        while self.make(budget) && self.steps - first < most_steps && self.scene.advance(self.steps, budget) {
            self.steps += 1;
            self.play_due_events();
            if let Some(check) = self.recipe.check.as_ref().filter(|check| check.step == self.steps) {
                self.agrees.get_or_insert_with(|| *check == Check::of(&*self.scene, self.steps));
            }
        }
        self.steps - first
    }

    /// Live play and replay both come through here, which is why they agree.
    fn play_due_events(&mut self) {
        let due =
            self.recipe.events[self.played..].iter().take_while(|event| event.step <= self.steps).count();
        for (index, event) in self.recipe.events[self.played..][..due].iter().enumerate() {
            // Marks that were placed while a replay was watched may leave no room for one of its own.
            self.now.apply(&event.change).ok();
            // The scene sees each attachment, as it did live, so it need not make up for any that were skipped.
            if index + 1 == due || matches!(event.change, Change::Attach { .. }) {
                self.scene.configure(&self.recipe.setup(&self.now, Some(&self.assets)));
            }
        }
        self.played += due;
    }

    /// False once a graphics card has had the run, since no replay or rewind could repeat its steps.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.assets.gpu_bytes.is_none()
    }

    /// Once the recording is full, the scene has had changes that a replay lacks.
    fn is_all_recorded(&self) -> bool {
        self.recorded_bytes <= MOST_UNPACKED_BYTES
    }

    /// A parameter's present value.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.now.get(name)
    }

    /// The text that `set` has attached under this name, such as a `program`.
    pub fn attachment(&self, name: &str) -> Option<&str> {
        let kind = self.info().text_kind(name)?;
        self.now.attachments.get(kind.name).map(|attachment| &*attachment.text)
    }

    /// The scene's parameters, and those that its attachments bring.
    pub fn params(&self) -> Vec<Param> {
        self.now.params().copied().collect()
    }

    /// The scene's metrics, and those that its attachments bring.
    pub fn metrics(&self) -> Vec<Metric> {
        self.now.metrics().copied().collect()
    }

    /// The link's pairs, to be put after a `#`.
    pub fn link(&self, share: Share) -> String {
        match share {
            Share::Replay if self.is_repeatable() => {
                link::write(&self.recipe, &self.recipe.start, &self.recipe.events, self.end().as_ref())
            }
            _ => link::write(&self.recipe, &self.now.lasting(), &[], None),
        }
    }

    /// The link that reopens what the user is looking at. It takes no hash, so it is quick for any count.
    pub(crate) fn address(&self) -> String {
        match (self.touched, &self.recipe) {
            (true, _) => self.link(Share::Settings),
            (false, recipe) => link::write(recipe, &recipe.start, &recipe.events, recipe.check.as_ref()),
        }
    }

    /// The last step of this run that is known, with the state there.
    fn end(&self) -> Option<Check> {
        let ahead = [&self.rewound_from, &self.recipe.check].into_iter().flatten();
        let ahead = ahead.filter(|check| check.step >= self.steps).max_by_key(|check| check.step).cloned();
        let end = ahead.or_else(|| (self.steps > 0).then(|| Check::of(&*self.scene, self.steps)));
        end.filter(|_| self.is_all_recorded())
    }

    /// The step at which the link says that its replay ends. `None` once the run has been changed.
    pub fn replay_end(&self) -> Option<u64> {
        self.recipe.check.as_ref().map(|check| check.step)
    }

    /// Says so if the replay has come to its end in another state than the run that made its link.
    pub fn divergence(&self) -> Option<Notice> {
        self.replay_end().filter(|_| self.agrees == Some(false)).map(|step| Notice::Diverged { step })
    }

    /// The text of a run file, which holds the link and the file that the run walks on.
    pub fn run_file(&self, share: Share) -> String {
        Asset::run_file(self.asset(), &self.link(share))
    }

    pub(crate) fn asset(&self) -> Option<&Asset> {
        self.held_asset().filter(|_| self.now.needs_file())
    }

    /// The file that it would use, under the right values.
    pub(crate) fn held_asset(&self) -> Option<&Asset> {
        self.assets.asset.as_deref()
    }

    /// What the link tells the page, such as a teacher's title.
    pub(crate) fn page_options(&self) -> &PageOptions {
        &self.recipe.page_options
    }

    pub(crate) fn page_options_mut(&mut self) -> &mut PageOptions {
        &mut self.recipe.page_options
    }

    /// The walk graph, or why none could be made. `None` in a scene where nobody walks.
    pub fn navigator(&self) -> Option<Result<Navigator, FileError>> {
        self.scene.navigator().map(|navigator| match &navigator.terrain.status {
            Status::Failed { file, cause } => Err(FileError::new(file, None, cause.clone())),
            _ => Ok(navigator),
        })
    }

    /// What stands in the run's way at present, such as an exit that nobody can reach, and what to do about it.
    pub fn advice(&self) -> Vec<String> {
        self.scene.advice().iter().map(ToString::to_string).collect()
    }

    /// A digest of every bit of the scene's state.
    pub fn hash(&self) -> String {
        check::hash(&*self.scene)
    }

    /// Measures the scene, which never changes the run. A metric is `None` where the scene lacks it,
    /// or where it has no meaning at present.
    pub fn measure(&self, names: &[&str]) -> Vec<Option<f64>> {
        self.scene.measure(names, &mut Budget::unlimited())
    }

    /// The rows that a trajectory file has for this step, after its header at step 0. A crowd's file is in
    /// the format that PedPy reads, and a flock's is CSV. `None` in a scene that has no such file.
    pub fn trajectory(&self) -> Option<String> {
        self.scene.trajectory(self.steps)
    }

    pub fn info(&self) -> &'static SceneInfo {
        self.now.scene
    }

    pub(crate) fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    /// For what no link records, such as exploring in training.
    pub(crate) fn scene_mut(&mut self) -> &mut dyn Scene {
        &mut *self.scene
    }

    /// The scene as its own type, for what only that scene can tell.
    pub(crate) fn scene_as<T: Scene>(&self) -> Option<&T> {
        (self.scene() as &dyn Any).downcast_ref()
    }

    /// Whatever is changed through this must leave the run as it is.
    pub(crate) fn scene_as_mut<T: Scene>(&mut self) -> Option<&mut T> {
        (self.scene_mut() as &mut dyn Any).downcast_mut()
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
