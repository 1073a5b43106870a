//! The snow that has gathered: a count of the flakes that have landed on each patch of the floor.

use crate::scene::StateHash;
use glam::Vec3;

/// Patches along a side of the box in still air. The ground repeats beyond that.
pub(super) const PATCHES: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    /// x runs fastest.
    pub landed: Vec<u32>,
    /// The same, with the landings of the step being made.
    pending: Vec<u32>,
    patches_a_metre: f32,
}

impl Ground {
    pub fn new(side: f32) -> Self {
        let landed = vec![0; PATCHES * PATCHES];
        Self { pending: landed.clone(), landed, patches_a_metre: PATCHES as f32 / side }
    }

    pub fn land(&mut self, at: Vec3) {
        let [column, row] = [at.x, at.z].map(|place| (place * self.patches_a_metre) as usize % PATCHES);
        let patch = &mut self.pending[row * PATCHES + column];
        *patch = patch.saturating_add(1);
    }

    pub fn commit(&mut self) {
        self.landed.copy_from_slice(&self.pending);
    }

    pub fn drop_pending(&mut self) {
        self.pending.copy_from_slice(&self.landed);
    }

    pub fn total(&self) -> f64 {
        self.landed.iter().copied().map(f64::from).sum()
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.landed.iter().for_each(|&count| hash.add(count.into()));
    }
}
