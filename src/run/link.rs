//! The link: a run's one text form. docs/links.md describes it.

use super::check::Check;
use super::controls::Controls;
use super::pack::{is_packed, pack, unpack};
use super::page_options::PageOptions;
use super::pairs::{Pair, pairs};
use super::recipe::{Event, Recipe, fresh_seed};
use super::recording::{read_events, write_event};
use crate::message::{Message, message};
use crate::notice::{Notice, Warning, cut_short, excerpt};
use crate::params::{Param, switch};
use crate::scene::{Attachment, AttachmentKind, Form, Layout, SceneInfo};
use crate::scenes::{FORMER_OPENING, SCENES};
use std::sync::Arc;

/// The link's `v`.
const FORMAT: u64 = 1;
/// The names that describe a run in any scene.
const OWN_NAMES: [&str; 8] = ["scene", "rev", "preset", "seed", "paused", "check", "layout", "actions"];
/// The names for the page whose meaning depends on the preset.
const TASK_NAMES: [&str; 6] = ["title", "task", "controls", "locked", "lab", "experiment"];

/// Writes the pairs of the run that starts from `start` and goes through `events`.
pub(super) fn write(recipe: &Recipe, start: &Controls, events: &[Event], check: Option<&Check>) -> String {
    let (scene, Recipe { revision, preset, seed, .. }) = (start.scene, recipe);
    let mut link =
        format!("scene={}&v={FORMAT}&rev={revision}&preset={}&seed={seed}", scene.name, preset.name);
    let base = Controls::of(scene, preset);
    let usual = base.clone().with_attachments(&start.attachments).values;
    for (param, (&value, &usual)) in start.params().zip(start.values.iter().zip(&usual)) {
        if value != usual {
            link += &format!("&{}={}", param.name, param.value(value));
        }
    }
    if recipe.paused {
        link += "&paused=1";
    }
    // These come last: a link that is cut short then ends in a value that shows the damage.
    if let Some(check) = check {
        link += &format!("&check={check}");
    }
    link += &recipe.page_options.write();
    for kind in scene.attachments {
        let own = start.attachments.get(kind.name);
        let text = own.map_or("", |own| &own.text);
        match kind.form {
            _ if own == base.attachments.get(kind.name) => {}
            Form::Text { .. } => link += &format!("&{}={}", kind.name, pack(text)),
            Form::File { .. } if start.uses(kind) => link += &format!("&{}={text}", kind.name),
            Form::File { .. } => {}
        }
    }
    if start.layout != base.layout {
        link += &format!("&layout={}", pack(&start.layout.to_string()));
    }
    if !events.is_empty() {
        link += &format!("&actions={}", pack(&events.iter().map(write_event).collect::<String>()));
    }
    link
}

/// Reads as much of a link as can be used, and says what could not.
pub(super) fn read(link: &str) -> (Recipe, Vec<Warning>) {
    let (mut page_options, mut warnings) = (PageOptions::default(), Vec::new());
    let mut reader = Reader { pairs: pairs(&page_options.read_typed(link, &mut warnings)), warnings };
    if reader.pairs.iter().any(|pair| !pair.is_query) && reader.pairs.iter().all(|pair| pair.value.is_none())
    {
        reader.warnings.push(Notice::NotALink { given: excerpt(link.trim()) }.into());
        reader.pairs.clear();
    }
    if let Some(given) = reader.whole("v", || FORMAT).filter(|&given| given > FORMAT) {
        reader.warnings.push(Notice::NewerFormat { given, known: FORMAT }.into());
    }
    let names_scene = reader.pairs.iter().any(|pair| pair.name == "scene");
    let scene = *reader.choose("scene", &SCENES, |scene| scene.name, SCENES[0].name);
    reader.page_options(scene, &mut page_options);
    let table = Controls::new(scene);
    let is_own = |name: &str| {
        OWN_NAMES.contains(&name) || table.row(name).is_some() || scene.attachment(name).is_some()
    };
    let is_bare = !names_scene && reader.pairs.iter().all(|pair| pair.is_query && !is_own(&pair.name));
    let sets_task = page_options.entries().any(|(name, _)| TASK_NAMES.contains(&name));
    let opening = if sets_task { FORMER_OPENING } else { scene.presets[0].name };
    let usual = if is_bare { opening } else { scene.plain_preset };
    let preset = reader.choose("preset", scene.presets, |preset| preset.name, usual);
    let revision = reader.revision(scene.revision);
    let seed = reader.whole("seed", fresh_seed).unwrap_or_else(fresh_seed);
    let (paused, check) = (reader.paused(), reader.check());

    let mut start = Controls::of(scene, preset);
    start.layout = reader.packed("layout", |text| Layout::read(text, scene.marks)).unwrap_or(start.layout);
    for kind in scene.attachments {
        match reader.take(kind.name).map(|value| read_attachment(kind, &value)) {
            Some(Ok(attachment)) => start.attach(kind.name, attachment),
            Some(Err(warning)) => reader.warnings.push(warning),
            None => {}
        }
    }
    let (events, overflow) = reader.packed("actions", |text| read_events(&start, text)).unwrap_or_default();

    let Reader { pairs, mut warnings } = reader;
    warnings.extend(overflow);
    for Pair { name, value, is_query } in pairs {
        // An unknown name in the query belongs to the site that shows the page, as Moodle's `embed` does.
        if !is_query || start.row(&name).is_some() {
            warnings.extend(start.assign(&name, &value.unwrap_or_default()));
        }
    }
    cut_short(&mut warnings);
    (Recipe { revision, preset, seed, start, events, check, paused, page_options }, warnings)
}

fn read_attachment(kind: &AttachmentKind, value: &str) -> Result<Option<Arc<Attachment>>, Warning> {
    match kind.form {
        Form::File { .. } => kind.read(value),
        Form::Text { typed: true, .. } if value.is_empty() || !is_packed(value) => {
            // Brackets at the end of a link were taken for a sentence's, and dropped.
            let unclosed = value.matches('(').count().saturating_sub(value.matches(')').count());
            kind.read(&format!("{value}{}", ")".repeat(unclosed)))
        }
        Form::Text { .. } => kind.read(&unpack(kind.name, value)?),
    }
}

struct Reader {
    pairs: Vec<Pair>,
    warnings: Vec<Warning>,
}

impl Reader {
    /// Removes every pair of this name, and gives the value of the last.
    fn take(&mut self, name: &str) -> Option<String> {
        self.pairs.extract_if(.., |pair| pair.name == name).last().map(|pair| pair.value.unwrap_or_default())
    }

    fn page_options(&mut self, scene: &SceneInfo, options: &mut PageOptions) {
        // Where a parameter has the same name, it keeps those items of the list that are its options.
        let mut own = Vec::new();
        let warnings = options.read(|name| {
            let Some(param) = scene.params.iter().find(|param| param.name == name) else {
                return self.take(name);
            };
            let values: Vec<_> =
                self.pairs.extract_if(.., |pair| pair.name == name).flat_map(|pair| pair.value).collect();
            let items = values.iter().flat_map(|value| value.split(','));
            let (chosen, rest): (Vec<_>, Vec<_>) = items.partition(|item| param.options.contains(item));
            own.extend(chosen.last().map(|&item| Pair {
                name: name.into(),
                value: Some(item.into()),
                is_query: false,
            }));
            Some(rest.join(","))
        });
        self.pairs.extend(own);
        self.warnings.extend(warnings);
        let experiment = self.pairs.extract_if(.., |pair| pair.name.starts_with("lab_"));
        let experiment: Vec<_> =
            experiment.map(|pair| pair.name + "=" + &pair.value.unwrap_or_default()).collect();
        self.warnings.extend(options.set("experiment", &experiment.join("&")));
    }

    fn whole(&mut self, name: &'static str, fallback: impl Fn() -> u64) -> Option<u64> {
        let text = self.take(name)?;
        Some(text.parse().unwrap_or_else(|_| {
            let (used, expected) = (fallback(), message!("whole-number", "a whole number from 0 up"));
            self.warnings.push(Warning::bad_value(name, &text, expected, used));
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
            self.warnings.push(Notice::UnknownChoice { what, given: excerpt(&given), known, used }.into());
            find(used).expect("the usual choice exists")
        })
    }

    fn revision(&mut self, present: u64) -> u64 {
        match self.whole("rev", || present).unwrap_or(present) {
            given if (1..=present).contains(&given) => given,
            given => {
                self.warnings.push(Notice::OtherRevision { given, known: present }.into());
                present
            }
        }
    }

    fn paused(&mut self) -> bool {
        let Some(text) = self.take("paused") else { return false };
        let (value, warning) = Param { name: "paused", ..switch(false) }.parse(&text, 0.0);
        self.warnings.extend(warning);
        value != 0.0
    }

    fn check(&mut self) -> Option<Check> {
        let check = Check::read(&self.take("check")?);
        self.warnings.extend(check.is_none().then(|| Warning::damaged("check")));
        check
    }

    fn packed<T>(&mut self, name: &'static str, read: impl Fn(&str) -> Result<T, Message>) -> Option<T> {
        let text = unpack(name, &self.take(name)?);
        let value = text.and_then(|text| read(&text).map_err(|cause| Warning::unreadable(name, cause)));
        value.map_err(|warning| self.warnings.push(warning)).ok()
    }
}
