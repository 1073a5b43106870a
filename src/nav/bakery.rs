//! Keeps the last terrain, so that a restart need not bake it again, and lets a worker do the baking.

use super::bake::{BakeOptions, Baked, bake};
use super::formats::Asset;
use super::graph::Graph;
use super::model::Model;
use super::terrain::{Status, Terrain};
use std::sync::{Arc, Mutex};

/// What a run keeps from one start to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf {
    /// The file that the run walks on.
    pub asset: Option<Arc<Asset>>,
    pub bakery: Arc<Bakery>,
}

/// A bake that is left for later.
#[derive(Debug)]
struct Order {
    name: String,
    model: Arc<Model>,
    options: BakeOptions,
    /// Whether the terrain is drawn as a plan.
    is_flat: bool,
}

#[derive(Debug)]
struct Stock {
    key: u64,
    terrain: Arc<Terrain>,
    order: Option<Order>,
}

#[derive(Debug, Default)]
pub(crate) struct Bakery {
    defers: bool,
    stock: Mutex<Option<Stock>>,
}

impl Order {
    fn terrain(&self, outcome: Result<Baked, String>) -> Terrain {
        self.present(Terrain::baked(&self.name, self.model.clone(), outcome))
    }

    fn present(&self, terrain: Terrain) -> Terrain {
        if self.is_flat { Terrain { model: None, storeys: Vec::new(), ..terrain } } else { terrain }
    }
}

impl Bakery {
    /// One that bakes nothing by itself: its terrains wait for [`Self::deliver`].
    pub fn deferring() -> Self {
        Self { defers: true, ..Self::default() }
    }

    fn stock(&self) -> std::sync::MutexGuard<'_, Option<Stock>> {
        self.stock.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn fetch(&self, key: u64, make: impl FnOnce() -> (Terrain, Option<Order>)) -> Arc<Terrain> {
        let mut stock = self.stock();
        stock.take_if(|stock| stock.key != key);
        let make = || {
            let (terrain, order) = make();
            Stock { key, terrain: Arc::new(terrain), order }
        };
        stock.get_or_insert_with(make).terrain.clone()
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
            let order = Order { name: name.into(), model: Arc::new(model()), options, is_flat };
            if self.defers {
                (order.present(Terrain::unbaked(order.model.clone(), Status::Waiting(key))), Some(order))
            } else {
                (order.terrain(bake(&order.model, &options, &mut |_| {})), None)
            }
        })
    }

    /// Does the bake that is waiting, and gives it in the form that [`Self::deliver`] takes.
    pub fn work(&self, progress: &mut dyn FnMut(f32)) -> Result<Vec<u32>, String> {
        let stock = self.stock();
        let order = stock.as_ref().and_then(|stock| stock.order.as_ref()).ok_or("no bake is waiting")?;
        let Baked { graph, flaws } = bake(&order.model, &order.options, progress)?;
        let mut words = graph.to_words();
        words.extend(bytemuck::cast_slice(&flaws));
        Ok(words)
    }

    /// Takes the outcome of another bakery's [`Self::work`], unless it is no longer waited for.
    pub fn deliver(&self, key: u64, outcome: Result<&[u32], String>) -> bool {
        let mut stock = self.stock();
        let Some(stock) = stock.as_mut().filter(|stock| stock.key == key) else { return false };
        let Some(order) = stock.order.take() else { return false };
        let baked = outcome
            .map(Graph::from_words)
            .map(|(graph, rest)| Baked { graph, flaws: bytemuck::cast_slice(rest).to_vec() });
        stock.terrain = Arc::new(order.terrain(baked));
        true
    }
}
