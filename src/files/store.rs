//! The asset store.

use super::asset::Asset;
use crate::nav::BakeCache;
use std::sync::Arc;

/// What a run keeps from one start to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct AssetStore {
    /// The file that the run walks on or plays.
    pub asset: Option<Arc<Asset>>,
    pub bakes: Arc<BakeCache>,
    /// The largest buffer of the graphics card that has been given this one run.
    pub gpu_bytes: Option<usize>,
}
