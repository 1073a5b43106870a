//! The link: a run's one text form. docs/links.md describes it.

use super::formula;
use super::framing::Framing;
use super::pack::{pack, unpack};
use super::pairs::pairs;
use super::recipe::{Controls, Event, Recipe, SCENES, fresh_seed};
use super::recording::{read_events, write_event};
use crate::notice::{Notice, excerpt};
use crate::params::{Param, switch};
use crate::scene::Policy;
use crate::scene::{Layout, SceneInfo};

/// The link's `v`.
const FORMAT: u64 = 1;
const MOST_NOTICES: usize = 8;

/// Writes the pairs of the run that starts from `start` and goes through `events`.
pub(super) fn write(recipe: &Recipe, start: &Controls, events: &[Event]) -> String {
    let Recipe { scene, preset, seed, .. } = *recipe;
    let mut link =
        format!("scene={}&v={FORMAT}&rev={}&preset={}&seed={seed}", scene.name, scene.revision, preset.name);
    let base = Controls::of(scene, preset);
    for (param, (&value, &base)) in scene.params.iter().zip(start.values.iter().zip(&base.values)) {
        if value != base {
            link += &format!("&{}={}", param.name, param.value(value));
        }
    }
    if recipe.paused {
        link += "&paused=1";
    }
    // These come last: a link that is cut short then ends in a value that shows the damage.
    link += &recipe.framing.write();
    if let Some(map) = recipe.map_in_use(start) {
        link += &format!("&map={map:016x}");
    }
    if !start.formula.is_empty() {
        link += &format!("&{}={}", formula::NAME, pack(&start.formula));
    }
    if let Some(policy) = &recipe.policy {
        link += &format!("&policy={}", pack(&policy.text()));
    }
    if start.layout != base.layout {
        link += &format!("&layout={}", pack(&start.layout.to_string()));
    }
    if !events.is_empty() {
        let text: String = events.iter().map(|event| write_event(scene, event)).collect();
        link += &format!("&actions={}", pack(&text));
    }
    link
}

/// Reads as much of a link as can be used, and says what could not.
pub(super) fn read(link: &str) -> (Recipe, Vec<Notice>) {
    let (mut framing, mut notices) = (Framing::default(), Vec::new());
    let mut reader = Reader { pairs: pairs(&framing.read_typed(link, &mut notices)), notices };
    if !reader.pairs.is_empty() && reader.pairs.iter().all(|(_, value)| value.is_none()) {
        reader.notices.push(Notice::NotALink { given: excerpt(link.trim()) });
        reader.pairs.clear();
    }
    if let Some(given) = reader.whole("v", || FORMAT).filter(|&given| given > FORMAT) {
        reader.notices.push(Notice::NewerFormat { given, known: FORMAT });
    }
    let faults = framing.read(|name| reader.take(name));
    reader.notices.extend(faults);
    let experiment = reader.pairs.extract_if(.., |(name, _)| name.starts_with("lab_"));
    let experiment: Vec<String> =
        experiment.map(|(name, text)| name + "=" + &text.unwrap_or_default()).collect();
    reader.notices.extend(framing.set("experiment", &experiment.join("&")));
    let is_bare = reader.pairs.is_empty();
    let scene = *reader.choose("scene", &SCENES, |scene| scene.name, SCENES[0].name);
    let usual = if is_bare { scene.presets[0].name } else { scene.plain_preset };
    let preset = reader.choose("preset", scene.presets, |preset| preset.name, usual);
    if let Some(given) = reader.whole("rev", || scene.revision).filter(|&given| given != scene.revision) {
        reader.notices.push(Notice::OtherRevision { given, known: scene.revision });
    }

    let mut start = Controls::of(scene, preset);
    let seed = reader.whole("seed", fresh_seed).unwrap_or_else(fresh_seed);
    let paused = reader.paused();
    let map = reader.map();
    start.layout = reader.packed("layout", |text| Layout::read(text, scene.marks)).unwrap_or(start.layout);
    if let Some(value) = scene.takes_formula().then(|| reader.take(formula::NAME)).flatten() {
        start.formula =
            formula::from_link(&value).map_err(|notice| reader.notices.push(notice)).unwrap_or_default();
    }
    let policy = |text: &str| Policy::read("", text.as_bytes()).map(Into::into).map_err(|error| error.cause);
    let policy = scene.row("behaviour").and_then(|_| reader.packed("policy", policy));
    let events = reader.packed("actions", |text| read_events(scene, text)).unwrap_or_default();

    let Reader { pairs, mut notices } = reader;
    for (name, text) in pairs {
        notices.extend(assign(scene, &mut start.values, &name, &text.unwrap_or_default()));
    }
    if notices.len() > MOST_NOTICES {
        let count = notices.drain(MOST_NOTICES - 1..).count();
        notices.push(Notice::More { count });
    }
    (Recipe { scene, preset, seed, start, events, map, policy, paused, framing }, notices)
}

pub(super) fn assign(scene: &SceneInfo, values: &mut [f64], name: &str, text: &str) -> Option<Notice> {
    let Some((row, param)) = scene.row(name) else { return Some(scene.unknown_name(name, text)) };
    let notice;
    (values[row], notice) = param.parse(text, values[row]);
    notice
}

struct Reader {
    pairs: Vec<(String, Option<String>)>,
    notices: Vec<Notice>,
}

impl Reader {
    /// Removes every pair of this name, and gives the value of the last.
    fn take(&mut self, name: &str) -> Option<String> {
        self.pairs.extract_if(.., |(own, _)| own == name).last().map(|(_, value)| value.unwrap_or_default())
    }

    fn whole(&mut self, name: &'static str, fallback: impl Fn() -> u64) -> Option<u64> {
        let text = self.take(name)?;
        Some(text.parse().unwrap_or_else(|_| {
            let (used, expected) = (fallback(), "a whole number from 0 up".into());
            self.notices.push(Notice::BadValue {
                name,
                given: excerpt(&text),
                expected,
                used: used.to_string(),
            });
            used
        }))
    }

    fn choose<T>(
        &mut self,
        what: &'static str,
        all: &'static [T],
        name: fn(&T) -> &str,
        used: &'static str,
    ) -> &'static T {
        let find = |wanted: &str| all.iter().find(|item| name(item) == wanted.replace('_', "-"));
        let given = self.take(what).unwrap_or_else(|| used.into());
        find(&given).unwrap_or_else(|| {
            let known = all.iter().map(name).collect::<Vec<_>>().join(", ");
            self.notices.push(Notice::UnknownChoice { what, given: excerpt(&given), known, used });
            find(used).expect("the usual choice exists")
        })
    }

    fn paused(&mut self) -> bool {
        let Some(text) = self.take("paused") else { return false };
        let (value, notice) = Param { name: "paused", ..switch(false) }.parse(&text, 0.0);
        self.notices.extend(notice);
        value != 0.0
    }

    fn map(&mut self) -> Option<u64> {
        let text = self.take("map")?;
        let id = u64::from_str_radix(&text, 16).ok().filter(|_| text.len() == 16);
        self.notices.extend(id.is_none().then_some(Notice::Damaged { name: "map" }));
        id
    }

    fn packed<T>(&mut self, name: &'static str, read: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let text = unpack(name, &self.take(name)?);
        let value = text.and_then(|text| read(&text).map_err(|cause| Notice::Unreadable { name, cause }));
        value.map_err(|notice| self.notices.push(notice)).ok()
    }
}
