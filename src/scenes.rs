//! The list of scenes. A new one is a line here.

use crate::scene::SceneInfo;

/// Every scene, in the order of the page's tabs.
pub static SCENES: [&SceneInfo; 3] = [&crate::flock::INFO, &crate::crowd::INFO, &crate::snow::INFO];

/// The first scene's preset for a link that sets a task and names no run. Such links were written for its controls.
pub(crate) const FORMER_OPENING: &str = "murmuration";

impl SceneInfo {
    /// The scene with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        SCENES.into_iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Run;

    #[test]
    fn each_view_that_a_scene_lists_is_lent_in_one_of_its_presets() {
        // No preset walks on a bitmap, or sets an animal's size.
        let program = crate::run::pack("@species()\ndef birds(me):\n    me.size = 2\n");
        let map =
            crate::Asset::open(vec![("a.map".into(), b"type octile\nheight 1\nwidth 2\nmap\n..\n".into())]);
        let map = map.unwrap().asset;
        for scene in SCENES {
            let mut missing = scene.views.to_vec();
            let presets = scene.presets.iter().map(|preset| format!("preset={}", preset.name));
            for pairs in presets.chain(["plan=map".into(), format!("model=program&program={program}")]) {
                let (run, _) = Run::open(&format!("scene={}&count=2&{pairs}", scene.name), map.clone());
                missing.retain(|name| run.scene().view(name).is_none());
            }
            assert_eq!(missing, [""; 0], "{}", scene.name);
        }
    }
}
