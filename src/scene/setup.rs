//! What a scene is made from.

use super::attachment::Attachments;
use super::layout::Layout;
use crate::files::AssetStore;
use std::any::Any;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    /// In the order of the scene's table. Those of the attachments' parameters follow.
    pub values: &'a [f64],
    pub layout: &'a Layout,
    pub seed: u64,
    /// Which arithmetic to use: from 1 up to the scene's present revision.
    pub revision: u64,
    pub attachments: &'a Attachments,
    /// The attached file, and the graph that was last made.
    pub assets: Option<&'a AssetStore>,
}

impl Setup<'_> {
    /// The content of the attachment that has this type.
    pub fn attached<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.attachments.values().find_map(|attachment| attachment.content())
    }

    /// The values of that attachment's parameters, in their order.
    pub fn values_of<T: Any + Send + Sync>(&self) -> &[f64] {
        let mut rest = self.values;
        for attachment in self.attachments.values().rev() {
            let own;
            (rest, own) = rest.split_at(rest.len() - attachment.params.len());
            if attachment.content::<T>().is_some() {
                return own;
            }
        }
        &[]
    }
}
