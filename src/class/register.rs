//! The register of all that was handed in for one lesson.

use super::claim::{ChallengeClaim, ChallengeOutcome};
use super::find::{Found, find};
use super::hand_in::{HandIn, StepWork};
use super::marks::{StepMarks, mark};
use super::saved_page;
use crate::files::decode;
use crate::lesson::{Assessment, Lesson};
use crate::message::{Message, message};
use crate::notice::excerpt;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

const MOST_ENTRIES: usize = 2000;

/// The hand-ins for a lesson, and their marks.
///
/// ```
/// let (lesson, _faults) = flurry::Lesson::read("# Gnats\n## A swarm\n[Scene](#scene=flock)");
/// let mut class = flurry::Class::new(lesson);
/// class.add("notes.txt", b"Nothing here.");
/// class.confirm(|_done, _total| {});
/// assert_eq!(class.problems(), ["notes.txt: no hand-in was found in it"]);
/// ```
pub struct Class {
    pub(super) lesson: Lesson,
    pub(crate) entries: Vec<Entry>,
    /// Pupils who did the very same share one, with its checks once they have been run.
    pub(crate) claims: Vec<(ChallengeClaim, Vec<Assessment>)>,
}

/// A hand-in, or what stood in the place of one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// Its file, and its line there.
    pub source: Message,
    /// The pupil's, or else the words beside the link.
    pub name: String,
    pub standing: Standing,
    /// Why it does not count, or that another pupil has this name.
    pub remark: Option<Message>,
    pub hand_in: Option<HandIn>,
    /// One for each step, if it is for this edition of the lesson.
    pub marks: Vec<StepMarks>,
    /// The name without its case and its spacing.
    #[serde(skip)]
    pub(super) key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Standing {
    Marked,
    Duplicate,
    Damaged,
    OtherVersion,
    OtherLesson,
}

impl Class {
    pub fn new(lesson: Lesson) -> Self {
        Self { lesson, entries: Vec::new(), claims: Vec::new() }
    }

    /// Takes every hand-in from a file of any kind of text, and says whether there was any, whole or damaged.
    pub fn add(&mut self, file: &str, bytes: &[u8]) -> bool {
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        // What a system leaves in a folder or a zip.
        if name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name) {
            return false;
        }
        let text = match decode(file, bytes) {
            Ok(text) => text,
            Err(error) => {
                self.refuse(file, *error.coded);
                return false;
            }
        };
        let mut all = find(&text, MOST_ENTRIES + 1);
        if all.is_empty() {
            let page = saved_page::read(file, &text, &self.lesson);
            all.extend(page.map(|own| Found { line: None, label: String::new(), hand_in: Ok(own) }));
        }
        let has_any = !all.is_empty();
        all.into_iter().for_each(|found| self.enter(file, found));
        if !has_any {
            self.refuse(file, message!("hand-in-none", "no hand-in was found in it"));
        }
        has_any
    }

    /// Lists a file that could not be opened.
    pub fn add_unreadable(&mut self, file: &str, cause: &str) {
        self.refuse(file, message!("hand-in-unopened", "it could not be opened: {cause}", cause));
    }

    fn refuse(&mut self, file: &str, cause: Message) {
        self.enter(file, Found { line: None, label: String::new(), hand_in: Err(cause) });
    }

    fn enter(&mut self, file: &str, Found { line, label, mut hand_in }: Found) {
        if self.entries.len() > MOST_ENTRIES {
            return;
        }
        if self.entries.len() == MOST_ENTRIES {
            let most = MOST_ENTRIES;
            hand_in = Err(message!(
                "hand-in-many",
                "a class takes {most} hand-ins; this and the rest are left out",
                most
            ));
        }
        let source = match line {
            Some(line) => message!("hand-in-line", "{file}, line {line}", file, line),
            None => message!("hand-in-file", "{file}", file),
        };
        let name = hand_in.as_ref().ok().map(|own| own.name.trim()).filter(|own| !own.is_empty());
        let name: String = name.unwrap_or(&label).chars().take(100).collect();
        let key = name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ").nfd().collect();
        let (standing, remark) = match &hand_in {
            Ok(own) => self.standing(own),
            Err(cause) => (Standing::Damaged, Some(cause.clone())),
        };
        let mut entry =
            Entry { source, name, standing, remark, hand_in: hand_in.ok(), marks: Vec::new(), key };
        if let (Standing::Marked, Some(hand_in)) = (standing, &entry.hand_in) {
            entry.marks = self.mark(hand_in);
            self.compare(&mut entry);
        }
        self.entries.push(entry);
    }

    fn standing(&self, hand_in: &HandIn) -> (Standing, Option<Message>) {
        let (lesson, title) = (&self.lesson, excerpt(&hand_in.title));
        if hand_in.edition == lesson.edition && !lesson.edition.is_empty() {
            (Standing::Marked, None)
        } else if hand_in.lesson == lesson.id || hand_in.title == lesson.title {
            let remark = message!("hand-in-other-version", "it answers another version of this lesson");
            (Standing::OtherVersion, Some(remark))
        } else {
            (Standing::OtherLesson, Some(message!("hand-in-other-lesson", "it answers “{title}”", title)))
        }
    }

    fn mark(&mut self, hand_in: &HandIn) -> Vec<StepMarks> {
        let (nothing, mut all) = (StepWork::default(), Vec::new());
        for (index, step) in self.lesson.steps.iter().enumerate() {
            let (marks, claim) = mark(index, step, hand_in.step(&step.id).unwrap_or(&nothing));
            let claim = claim.map(|claim| {
                self.claims.iter().position(|(own, _)| *own == claim).unwrap_or_else(|| {
                    self.claims.push((claim, Vec::new()));
                    self.claims.len() - 1
                })
            });
            all.push(StepMarks { claim, ..marks });
        }
        all
    }

    /// Of one pupil's hand-ins the latest counts. Two pupils may have one name, and then both count.
    fn compare(&mut self, new: &mut Entry) {
        let key = new.key.clone();
        for old in self.entries.iter_mut().filter(|old| old.standing == Standing::Marked && old.key == key) {
            let (Some(earlier), Some(later)) = (&old.hand_in, &new.hand_in) else { continue };
            let is_copy = earlier == later;
            if is_copy || earlier.author == later.author && !later.author.is_empty() {
                let (dropped, kept) =
                    if later.time > earlier.time { (old, &mut *new) } else { (&mut *new, old) };
                let source = kept.source.clone();
                kept.remark = kept.remark.take().or(dropped.remark.take());
                dropped.standing = Standing::Duplicate;
                dropped.remark = Some(match is_copy {
                    true => message!("hand-in-copy", "it is the same as {source}", source),
                    false => message!("hand-in-replaced", "this pupil's later one counts: {source}", source),
                });
                return;
            }
            let remark = message!("hand-in-namesake", "another hand-in, from other answers, has this name");
            (old.remark, new.remark) = (Some(remark.clone()), Some(remark));
        }
    }

    pub(crate) fn outcome(&self, claim: Option<usize>) -> ChallengeOutcome {
        claim.map_or(ChallengeOutcome::Unmet, |index| self.claims[index].0.outcome(&self.claims[index].1))
    }

    /// Replays every challenge, on all cores. `progress` hears how many are done, and how many there are.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn confirm(&mut self, progress: impl Fn(usize, usize) + Sync) {
        use rayon::prelude::*;
        use std::sync::atomic::{AtomicUsize, Ordering};
        let (steps, done, total) = (&self.lesson.steps, AtomicUsize::new(0), self.claims.len());
        self.claims.par_iter_mut().for_each(|(ChallengeClaim { step, proof, .. }, checks)| {
            let settings: Vec<_> = proof.settings.iter().map(|(name, text)| (&**name, &**text)).collect();
            *checks = ChallengeClaim::confirm(&steps[*step], &settings, &proof.replay, &proof.seen);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        });
    }

    /// How many hand-ins count.
    pub fn marked(&self) -> usize {
        self.entries.iter().filter(|entry| entry.standing == Standing::Marked).count()
    }

    /// Each hand-in that does not count, and why.
    pub fn problems(&self) -> Vec<String> {
        let left_out = self.entries.iter().filter(|entry| entry.standing != Standing::Marked);
        left_out.filter_map(|entry| Some(format!("{}: {}", entry.source, entry.remark.as_ref()?))).collect()
    }
}
