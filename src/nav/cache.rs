//! The bake cache keeps the last terrain, so that a restart need not bake it again, and lets a worker bake.

use super::bake::{BakeOptions, Baked, bake};
use super::graph::Graph;
use super::model::Model;
use super::terrain::{Status, Terrain};
use crate::message::{Message, message};
use std::sync::{Arc, Mutex};

/// A bake that is left for later.
#[derive(Debug)]
struct Request {
    name: String,
    model: Arc<Model>,
    options: BakeOptions,
    /// Whether the terrain is drawn as a plan.
    is_flat: bool,
}

#[derive(Debug)]
struct Entry {
    key: u64,
    terrain: Arc<Terrain>,
    request: Option<Request>,
}

#[derive(Debug, Default)]
pub(crate) struct BakeCache {
    defers: bool,
    entry: Mutex<Option<Entry>>,
}

impl Request {
    fn terrain(&self, outcome: Result<Baked, Message>) -> Terrain {
        self.present(Terrain::baked(&self.name, self.model.clone(), self.is_flat, outcome))
    }

    fn present(&self, terrain: Terrain) -> Terrain {
        if self.is_flat { Terrain { model: None, storeys: Vec::new(), ..terrain } } else { terrain }
    }
}

impl BakeCache {
    /// One that bakes nothing by itself: its terrains wait for [`Self::deliver`].
    pub fn deferring() -> Self {
        Self { defers: true, ..Self::default() }
    }

    pub fn defers(&self) -> bool {
        self.defers
    }

    fn entry(&self) -> std::sync::MutexGuard<'_, Option<Entry>> {
        self.entry.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn fetch(&self, key: u64, make: impl FnOnce() -> (Terrain, Option<Request>)) -> Arc<Terrain> {
        let mut entry = self.entry();
        entry.take_if(|entry| entry.key != key);
        let make = || {
            let (terrain, request) = make();
            Entry { key, terrain: Arc::new(terrain), request }
        };
        entry.get_or_insert_with(make).terrain.clone()
    }

    /// A terrain that needs no bake. `key` stands for all that it is made from.
    pub fn keep(&self, key: u64, make: impl FnOnce() -> Terrain) -> Arc<Terrain> {
        self.fetch(key, || (make(), None))
    }

    /// `name` is for error messages.
    pub fn bake(
        &self,
        key: u64,
        name: &str,
        options: BakeOptions,
        is_flat: bool,
        model: impl FnOnce() -> Model,
    ) -> Arc<Terrain> {
        self.fetch(key, || {
            let request = Request { name: name.into(), model: Arc::new(model()), options, is_flat };
            if self.defers {
                (
                    request.present(Terrain::unbaked(request.model.clone(), Status::Waiting(key))),
                    Some(request),
                )
            } else {
                (request.terrain(bake(&request.model, &options, &mut |_| {})), None)
            }
        })
    }

    /// Does the bake that is waiting, and gives it in the form that [`Self::deliver`] takes.
    pub fn work(&self, progress: &mut dyn FnMut(f32)) -> Result<Vec<u32>, Message> {
        let entry = self.entry();
        let request = entry
            .as_ref()
            .and_then(|entry| entry.request.as_ref())
            .ok_or(message!("bake-none", "no bake is waiting"))?;
        let Baked { graph, flaws } = bake(&request.model, &request.options, progress)?;
        let mut words = graph.to_words();
        words.extend(bytemuck::cast_slice(&flaws));
        Ok(words)
    }

    /// Takes the outcome of another cache's [`Self::work`], unless it is no longer waited for.
    pub fn deliver(&self, key: u64, outcome: Result<&[u32], Message>) -> bool {
        let mut entry = self.entry();
        let Some(entry) = entry.as_mut().filter(|entry| entry.key == key) else { return false };
        let Some(request) = entry.request.take() else { return false };
        let baked = outcome
            .map(Graph::from_words)
            .map(|(graph, rest)| Baked { graph, flaws: bytemuck::cast_slice(rest).to_vec() });
        entry.terrain = Arc::new(request.terrain(baked));
        true
    }
}
