//! The user's changes. Each either joins the recording or starts the run afresh.

use super::Run;
use crate::files::Asset;
use crate::notice::Notice;
use crate::params::Applies;
use crate::run::formula;
use crate::run::pack::MOST_UNPACKED_BYTES;
use crate::run::recipe::{Change, Event};
use crate::run::recording::write_event;
use crate::scene::Action;
use std::sync::Arc;

/// The parameters that say how a file's coordinates are meant. Marks do not outlast a change of one.
const FILE_SETTINGS: [&str; 3] = ["scale", "up", "picture_width"];

impl Run {
    /// Restarts on a map or a model, and says whether the scene can use one. The link's target and recording
    /// stay unless they were made for another floor.
    pub fn use_map(&mut self, map: Arc<Asset>) -> bool {
        let Some((row, value)) = self.recipe.map_choice() else { return false };
        if self.recipe.map.is_some_and(|id| id != map.id) {
            // These were found for another file.
            for (row, param) in FILE_SETTINGS.iter().filter_map(|name| self.recipe.scene.row(name)) {
                self.now.values[row] = param.default;
            }
        }
        if self.recipe.map_in_use(&self.now).is_some_and(|id| id != map.id)
            || !self.recipe.wants_map(&self.now)
        {
            (self.now.values[row], self.touched) = (value, true);
            self.now.layout = Default::default();
        }
        (self.recipe.map, self.assets.asset) = (Some(map.id), Some(map));
        self.restart();
        true
    }

    /// Sets a parameter from text, as a link would. Says so if another value had to be used.
    pub fn set(&mut self, name: &str, text: &str) -> Option<Notice> {
        let scene = self.recipe.scene;
        if scene.is_formula(name) {
            return formula::checked(text).map_or_else(Some, |text| self.set_formula(text));
        }
        let Some((row, param)) = scene.row(name) else { return Some(scene.unknown_name(name, text)) };
        let (value, notice) = param.parse(text, self.now.values[row]);
        if value == self.now.values[row] {
            return notice;
        }
        if param.applies == Applies::Display {
            (self.recipe.start.values[row], self.now.values[row]) = (value, value);
            return notice;
        }
        // Some live values shape the first frame, so before the first step they too start afresh.
        if param.applies == Applies::Live && self.steps > 0 {
            return notice.or(self.record(Change::Set { row, value }));
        }
        let plan_changes = self.recipe.map_choice().is_some_and(|(plan, _)| plan == row);
        let moves_floor = self.recipe.wants_map(&self.now) && FILE_SETTINGS.contains(&param.name);
        if (plan_changes || moves_floor) && self.now.layout != Default::default() {
            self.note_loss();
            (self.now.layout, self.aftermath.marks_cleared) = (Default::default(), true);
        }
        (self.now.values[row], self.touched) = (value, true);
        self.restart();
        notice.or(self.missing_map().filter(|_| plan_changes))
    }

    fn set_formula(&mut self, text: Arc<str>) -> Option<Notice> {
        if text == self.now.formula {
            return None;
        }
        if self.steps > 0 {
            return self.record(Change::Formula(text));
        }
        (self.now.formula, self.touched) = (text, true);
        self.restart();
        None
    }

    /// Places or removes a mark: `place 0 target 12.5 4 0`, or `remove 0`. docs/links.md has the forms.
    pub fn act(&mut self, action: &str) -> Option<Notice> {
        let mut layout = self.now.layout.clone();
        let action = Action::read(action, self.recipe.scene.marks);
        let action = action.and_then(|action| layout.apply(action).map(|()| action));
        // Before the first step a lasting mark is a setting. A restart would drop one under a finger.
        let is_setting = self.steps == 0 && layout.lasting() != self.now.layout.lasting();
        match action {
            Err(cause) => Some(Notice::BadAction { cause }),
            Ok(_) if layout == self.now.layout => None,
            Ok(action) if !is_setting && !self.scene.needs_restart(&layout) => {
                self.record(Change::Act(action))
            }
            Ok(_) => {
                (self.now.layout, self.touched) = (layout, true);
                self.restart();
                None
            }
        }
    }

    fn record(&mut self, change: Change) -> Option<Notice> {
        self.branch();
        self.touched = true;
        let (scene, event) = (self.recipe.scene, Event { step: self.steps, change });
        let had_room = self.recorded_bytes <= MOST_UNPACKED_BYTES;
        // A slider dragged while paused leaves only its last value.
        if let Some(last) = self.recipe.events[..self.played].last()
            && let (Change::Set { row: a, .. }, Change::Set { row: b, .. }) = (&last.change, &event.change)
            && had_room
            && (last.step, a) == (event.step, b)
        {
            self.played -= 1;
            self.recorded_bytes -= write_event(scene, &self.recipe.events.remove(self.played)).len();
        }
        self.recorded_bytes = self.recorded_bytes.saturating_add(write_event(scene, &event).len());
        self.recipe.events.insert(self.played, event);
        self.play_due_events();
        if self.recorded_bytes <= MOST_UNPACKED_BYTES {
            return None;
        }
        self.played -= 1;
        self.recipe.events.remove(self.played);
        had_room.then_some(Notice::RecordingFull { step: self.steps })
    }
}
