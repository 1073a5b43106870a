//! A teacher's locks. Each route to a setting works out what it would change, and one comparison decides.

use super::Run;
use crate::files::Asset;
use crate::run::controls::Controls;
use crate::run::link;

/// Among the locked names, this stands for the marks.
const TOOLS: &str = "tools";

impl Run {
    /// What the link's `locked` covers in this run. A rule is locked whole: `alignment` takes the switch
    /// `alignment_on` with it, and `formula_weight` the `formula`.
    pub(crate) fn locked(&self) -> Vec<&'static str> {
        let Some((_, list)) = self.page_options().entries().find(|&(name, _)| name == "locked") else {
            return Vec::new();
        };
        let list = list.replace('-', "_");
        let is_listed = |name: &str| list.split(',').any(|own| own == name);
        let params = self
            .now
            .params()
            .map(|param| param.name)
            .filter(|name| is_listed(name.trim_end_matches("_on")) || is_listed(name));
        let kinds = self.info().attachments.iter().map(|kind| kind.name);
        let attachments = kinds.filter(|name| is_listed(name) || is_listed(&format!("{name}_weight")));
        params.chain(attachments).chain(is_listed(TOOLS).then_some(TOOLS)).collect()
    }

    fn breaks_lock(&self, next: impl FnOnce() -> Controls) -> bool {
        let locked = self.locked();
        let differs = |next: Controls| {
            locked.iter().any(|&name| match name {
                TOOLS => {
                    next.scene.name != self.info().name || next.layout.lasting() != self.now.layout.lasting()
                }
                _ => {
                    (next.get(name), next.attachments.get(name))
                        != (self.get(name), self.now.attachments.get(name))
                }
            })
        };
        !locked.is_empty() && differs(next())
    }

    /// Whether a lock stands against `set`. An attachment may bring a new default for a locked slider.
    pub(crate) fn lock_stops_set(&self, name: &str, text: &str) -> bool {
        self.breaks_lock(|| self.now.after_set(name, text))
    }

    pub(crate) fn lock_stops_link(&self, link: &str) -> bool {
        self.breaks_lock(|| link::read(link).0.start)
    }

    /// A scene that takes no file would give way to another.
    pub(crate) fn lock_stops_file(&self, asset: &Asset) -> bool {
        self.now.with_file(asset).map_or(!self.locked().is_empty(), |next| self.breaks_lock(|| next))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Asset, Run};

    #[test]
    fn a_lock_holds_on_every_route_and_leaves_the_rest_free() {
        let link = "scene=flock&seed=1&count=5&alignment=2&locked=alignment,formula-weight,behaviour,gone";
        let run = Run::open(link, None).0;
        let policy = include_str!("../../../tests/fixtures/prey-v1.policy");
        for (name, text) in
            [(" Alignment", "3"), ("alignment-on", "off"), ("formula", "heading"), ("policy", policy)]
        {
            assert!(run.lock_stops_set(name, text), "{name}");
        }
        assert!(!run.lock_stops_set("cohesion", "3") && !run.lock_stops_set("alignment", "2"));
        assert!(run.lock_stops_link("preset=classic") && !run.lock_stops_link("alignment=2&seed=9&noise=1"));

        let mut programmed = Run::open("count=5&locked=my_gap", None).0;
        let program = |start: u8, body: &str| {
            format!("gap = slider({start}, 0, 5)\n@species()\ndef bird(me):\n    {body}\n")
        };
        assert_eq!(programmed.set("program", &program(1, "pass")), None);
        assert!(
            programmed.lock_stops_set("my_gap", "2")
                && programmed.lock_stops_set("program", &program(2, "pass"))
        );
        assert!(!programmed.lock_stops_set("program", &program(1, "steer(me.forward)")));

        let map = Asset::open(vec![("a.map".into(), b"type octile\nheight 1\nwidth 2\nmap\n..\n".into())]);
        let map = map.unwrap().asset.unwrap();
        let stops = |locked: &str| {
            Run::open(&format!("scene=crowd&count=1&locked={locked}"), None).0.lock_stops_file(&map)
        };
        assert!(run.lock_stops_file(&map) && stops("plan") && !stops("speed"));
    }
}
