//! Going over the triangles, with word of progress.

use super::facet::Facet;
use crate::nav::model::Model;
use glam::Vec3;

pub(super) struct Passes<'a> {
    pub model: &'a Model,
    pub progress: &'a mut dyn FnMut(f32),
    pub done: f32,
}

impl Passes<'_> {
    /// Visits every triangle, which counts as `share` of the whole bake.
    pub fn run(&mut self, share: f32, mut visit: impl FnMut(&Facet)) {
        let count = self.model.triangles.len();
        for (index, batch) in self.model.triangles.chunks(count / 32 + 1).enumerate() {
            (self.progress)(self.done + share * index as f32 / 32.0);
            batch.iter().for_each(|triangle| visit(&Facet::new(triangle.map(Vec3::from))));
        }
        self.done += share;
    }
}
