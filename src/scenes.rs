//! The list of scenes. A new one is a line here.

use crate::scene::SceneInfo;

/// Every scene, in the order of the page's tabs.
pub static SCENES: [&SceneInfo; 3] = [&crate::flock::INFO, &crate::crowd::INFO, &crate::snow::INFO];

impl SceneInfo {
    /// The scene with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        SCENES.into_iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
    }
}
