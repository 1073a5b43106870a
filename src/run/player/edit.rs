//! The user's changes. Each either joins the recording or starts the run afresh.

use super::Run;
use crate::files::Asset;
use crate::notice::{Notice, Warning};
use crate::params::Applies;
use crate::run::controls::{Change, Controls};
use crate::run::recipe::Event;
use crate::run::recording::write_event;
use crate::scene::{Action, AttachmentKind, Form, Layout};
use std::sync::Arc;

impl Run {
    /// Restarts on a map, a model or tracks, and says whether the scene can use it. The link's target and recording
    /// stay unless they were made for another floor.
    pub fn use_map(&mut self, map: Arc<Asset>) -> bool {
        let Some(next) = self.now.with_file(&map) else { return false };
        let is_for_it = self.now.needs_file() && self.now.file().is_none_or(|own| Some(own) == next.file());
        if let Some(kind) = next.file_kind() {
            self.recipe.start.attach(kind.name, next.attachments.get(kind.name).cloned());
        }
        (self.now, self.assets.asset, self.touched) = (next, Some(map), self.touched || !is_for_it);
        self.restart();
        true
    }

    /// Sets a parameter from text, as a link would, or attaches a text such as a `program`. Says so if another
    /// value had to be used.
    pub fn set(&mut self, name: &str, text: &str) -> Option<Notice> {
        self.set_text(name, text).map(Notice::from)
    }

    pub(crate) fn set_text(&mut self, name: &str, text: &str) -> Option<Warning> {
        if let Some(kind) = self.info().text_kind(name) {
            return self.attach(kind, text).unwrap_or_else(Some);
        }
        let Some((row, param)) = self.now.row(name) else {
            return Some(Warning::unknown_name(self.info().name, name, text));
        };
        let (value, warning) = param.parse(text, self.now.values[row]);
        if value == self.now.values[row] {
            return warning;
        }
        let change = Change::Set { param, value };
        if param.applies == Applies::Display {
            self.recipe.start.apply(&change).and(self.now.apply(&change)).ok();
            return warning;
        }
        // Some live values shape the first frame, so before the first step they too start afresh.
        if param.applies == Applies::Live && self.steps > 0 {
            return warning.or(self.record(change));
        }
        let mut next = self.now.clone();
        next.values[row] = value;
        let selects_floor = next.file_kind().is_some_and(|kind| Controls::selects(kind, &param));
        if let Some(
            kind @ &AttachmentKind { form: Form::File { units, scales, lengths, is_floor: true }, .. },
        ) = next.file_kind()
        {
            let shapes_file =
                next.uses(kind) && self.recipe.usage(&next, Some(&self.assets)).params.contains(&param.name);
            if shapes_file && scales.contains(&param.name) {
                next.layout = next.layout.scaled(value / self.now.values[row], lengths);
            } else if selects_floor || shapes_file && units.contains(&param.name) {
                next.layout = Layout::default();
            }
        }
        if next.layout != self.now.layout {
            self.note_loss();
        }
        self.restart_with(next);
        warning.or(self.missing_file().filter(|_| selects_floor))
    }

    /// A text with a fault changes nothing, so the last good one goes on.
    fn attach(&mut self, kind: &'static AttachmentKind, text: &str) -> Result<Option<Warning>, Warning> {
        let next = self.now.with_text(kind, text)?;
        let implies_change = next.uses(kind) != self.now.uses(kind);
        if next.values == self.now.values && next.attachments == self.now.attachments {
            return Ok(None);
        }
        if kind.is_live() && self.steps > 0 && !implies_change && !self.needs_restart(&next) {
            let attachment = next.attachments.get(kind.name).cloned();
            return Ok(self.record(Change::Attach { name: kind.name, attachment }));
        }
        self.restart_with(next);
        Ok(None)
    }

    /// Places or removes a mark: `place 0 target 12.5 4 0`, or `remove 0`. docs/links.md has the forms.
    pub fn act(&mut self, action: &str) -> Option<Notice> {
        self.act_on_marks(action).map(Notice::from)
    }

    pub(crate) fn act_on_marks(&mut self, action: &str) -> Option<Warning> {
        let mut next = self.now.clone();
        let action = Action::read(action, self.info().marks);
        let action = action.and_then(|action| next.layout.apply(action).map(|()| action));
        // Before the first step a lasting mark is a setting. A restart would drop one under a finger.
        let is_setting = self.steps == 0 && next.layout.lasting() != self.now.layout.lasting();
        match action {
            Err(cause) => Some(Warning::bad_action(cause)),
            Ok(_) if next.layout == self.now.layout => None,
            Ok(action) if !is_setting && !self.needs_restart(&next) => self.record(Change::Act(action)),
            Ok(_) => {
                self.restart_with(next);
                None
            }
        }
    }

    fn needs_restart(&self, next: &Controls) -> bool {
        self.scene.needs_restart(&self.recipe.setup(next, Some(&self.assets)))
    }

    fn restart_with(&mut self, next: Controls) {
        if !self.recipe.events.is_empty() {
            self.note_loss();
        }
        (self.now, self.touched) = (next, true);
        self.restart();
    }

    fn record(&mut self, change: Change) -> Option<Warning> {
        // What is still to come may set a parameter that the new attachment lacks.
        self.branch(matches!(change, Change::Attach { .. }));
        self.touched = true;
        let (event, had_room) = (Event { step: self.steps, change }, self.is_all_recorded());
        // A slider dragged while paused leaves only its last value.
        let in_snapshot = self.history.last_until(self.steps).map_or(0, |snapshot| snapshot.played);
        if let Some(last) = self.recipe.events[in_snapshot..self.played].last()
            && let (Change::Set { param: a, .. }, Change::Set { param: b, .. }) =
                (&last.change, &event.change)
            && had_room
            && (last.step, a.name) == (event.step, b.name)
        {
            self.played -= 1;
            self.recorded_bytes -= write_event(&self.recipe.events.remove(self.played)).len();
        }
        self.recorded_bytes = self.recorded_bytes.saturating_add(write_event(&event).len());
        self.recipe.events.insert(self.played, event);
        self.play_due_events();
        if self.is_all_recorded() {
            return None;
        }
        self.played -= 1;
        self.recipe.events.remove(self.played);
        had_room.then(|| Notice::RecordingFull { step: self.steps }.into())
    }
}
