//! Making a heavy scene in slices, so that the page can answer meanwhile.

use super::Run;
use crate::files::AssetStore;
use crate::run::recipe::Recipe;
use crate::scene::{Scene, Setup, Stage, StateHash, View};
use crate::space::{Budget, Sliced, Slicer, at_once, next_slice};
use std::sync::{Mutex, PoisonError};

/// A scene of no more operations than this is made in one go, even for the page.
const LIGHT: u64 = 40_000_000;

/// It stands in for a scene that is being made, and has nothing to show.
struct Unmade {
    recipe: Recipe,
    assets: AssetStore,
    /// The lock is never taken. It only lets a run be shared between threads.
    work: Mutex<Sliced<'static, Box<dyn Scene>>>,
}

impl Recipe {
    /// The scene at step 0, before any event. Where bakes are deferred, a heavy scene is too, until [`Run::make`].
    pub(in crate::run) fn create(&self, assets: &AssetStore) -> Box<dyn Scene> {
        if !assets.bakes.defers() {
            return at_once(self.make(assets));
        }
        let mut unmade = Unmade::new(self, assets);
        unmade.work(&mut Budget::new(LIGHT)).unwrap_or_else(|| Box::new(unmade))
    }

    fn make<'a>(&'a self, assets: &'a AssetStore) -> Sliced<'a, Box<dyn Scene>> {
        (self.start.scene.create)(self.setup(&self.start, Some(assets)))
    }
}

impl Unmade {
    fn new(recipe: &Recipe, assets: &AssetStore) -> Self {
        let own = (recipe.clone(), assets.clone());
        let work: Sliced<_> = Box::pin(async move { own.0.make(&own.1).await });
        Self { recipe: recipe.clone(), assets: assets.clone(), work: Mutex::new(work) }
    }

    fn work(&mut self, budget: &mut Budget) -> Option<Box<dyn Scene>> {
        let work = self.work.get_mut().unwrap_or_else(PoisonError::into_inner);
        while !budget.is_spent() {
            if let Some(scene) = next_slice(work.as_mut()) {
                return Some(scene);
            }
            budget.spend(Slicer::SLICE);
        }
        None
    }
}

impl Run {
    pub(crate) fn is_making(&self) -> bool {
        self.scene_as::<Unmade>().is_some()
    }

    /// Goes on making the scene, and says whether it is made. Stepping does this first.
    pub(crate) fn make(&mut self, budget: &mut Budget) -> bool {
        let Some(unmade) = self.scene_as_mut::<Unmade>() else { return true };
        let Some(scene) = unmade.work(budget) else { return false };
        // It has missed the changes of step 0.
        (self.scene, self.now, self.played) = (scene, self.recipe.start.clone(), 0);
        self.play_due_events();
        true
    }

    pub(crate) fn finish_making(&mut self) {
        self.make(&mut Budget::unlimited());
    }
}

impl Scene for Unmade {
    fn advance(&mut self, _: u64, _: &mut Budget) -> bool {
        false
    }

    fn configure(&mut self, _: &Setup) {}

    fn time_step(&self) -> f64 {
        1.0
    }

    fn measure(&self, names: &[&str], _: &mut Budget) -> Vec<Option<f64>> {
        vec![None; names.len()]
    }

    fn hash(&self, _: &mut StateHash) {}

    fn stage(&self) -> Stage {
        Stage::default()
    }

    fn view(&self, _: &str) -> Option<View<'_>> {
        None
    }

    /// The copy starts its work afresh.
    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(Self::new(&self.recipe, &self.assets))
    }

    fn release(&mut self) {
        *self = Self::new(&self.recipe, &self.assets);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::BakeCache;
    use crate::{SCENES, Share};
    use std::sync::Arc;

    fn as_in_the_page(link: &str) -> Run {
        Run::open_with(link, AssetStore { bakes: Arc::new(BakeCache::deferring()), ..AssetStore::default() })
            .0
    }

    #[test]
    fn a_heavy_scene_is_made_in_slices_with_the_same_bits() {
        for link in [
            "scene=flock&preset=classic&count=700001&dimensions=3d&start_spread=0.5",
            "scene=flock&model=program&count=700001",
            "scene=snow&preset=still-air&count=900001",
            "scene=snow&preset=blizzard&count=100001",
            "scene=crowd&preset=counterflow&count=100000",
        ] {
            let link = &format!("{link}&seed=3");
            let mut run = as_in_the_page(link);
            assert!(run.is_making() && run.scene().view("x").is_none(), "{link}");
            let slices = (1..).find(|_| run.make(&mut Budget::new(1))).unwrap();
            assert!(slices > 3, "{link}");
            assert_eq!(run.hash(), Run::open(link, None).0.hash(), "{link}");
        }
    }

    #[test]
    fn changes_copies_and_rewinds_need_not_wait_for_it() {
        let mut run = as_in_the_page("scene=snow&preset=still-air&count=900000&seed=3");
        run.set("gravity", "5");
        assert_eq!(run.act("place 1 stir 2 2 2 1 0 0"), None);
        run.keep_snapshot(|| 0);
        let mut copy = run.clone();
        assert!(copy.is_making());
        while copy.advance(1, 1_000_000) == 0 {}
        let mut plain = Run::open(&copy.link(Share::Replay), None).0;
        plain.step(1);
        assert_eq!((copy.hash(), copy.get("gravity")), (plain.hash(), run.get("gravity")));

        copy.seek(0);
        assert!(copy.is_making());
        copy.step(1);
        assert_eq!(copy.hash(), plain.hash());
    }

    #[test]
    fn each_scene_opens_in_one_go() {
        for scene in SCENES {
            assert!(!as_in_the_page(&format!("scene={}", scene.name)).is_making(), "{}", scene.name);
        }
    }
}
