//! An assignment: a challenge that is checked in fresh runs of the pupil's program and settings.

use super::checks::Trials;
use super::model::Step;
use super::verify::describe;
use crate::flock::Flock;
use crate::message::{Message, message};
use crate::run::Run;
use serde::{Deserialize, Serialize};

/// For a goal that names none.
const USUAL_TRIALS: Trials = Trials { seeds: 1, within: 60.0 };

/// How a pupil's work did in one check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Assessment {
    /// Which check it is.
    pub name: Message,
    pub passed: bool,
    pub found: Message,
}

impl Step {
    /// Whether its challenge is met by [`assess`](Self::assess), and not by the run on show.
    pub fn is_assignment(&self) -> bool {
        !self.checks.forbidden.is_empty()
            || !self.checks.layouts.is_empty()
            || self.checks.goal.as_ref().is_some_and(|goal| goal.trials.is_some())
    }

    /// Checks a pupil's settings, among which are `program` or `formula`. Those that the step does not
    /// offer are left out. The challenge is met if every check passes.
    pub fn assess(&self, settings: &[(&str, &str)]) -> Vec<Assessment> {
        let mut settings: Vec<_> = settings.iter().copied().filter(|(name, _)| self.offers(name)).collect();
        // A program's sliders exist only once it does.
        settings.sort_by_key(|(name, _)| *name != "program");
        let mut all = Vec::new();
        if !self.checks.forbidden.is_empty() {
            all.push(self.assess_words(&settings));
        }
        if !self.checks.layouts.is_empty() {
            let run = self.run_with(0, &settings);
            all.extend(self.checks.layouts.iter().zip(1_usize..).map(|(layout, number)| {
                let flock = run.as_ref().map(Run::scene_as::<Flock>).map_err(Message::clone);
                let outcome = flock.and_then(|flock| layout.assess(|animals| flock?.steering_among(animals)));
                Assessment {
                    name: message!("lesson-check-layout", "Layout {number}", number),
                    passed: outcome.is_ok(),
                    found: outcome.err().unwrap_or(message!(
                        "lesson-steers-well",
                        "it steers as it should, turned and mirrored too"
                    )),
                }
            }));
        }
        if let Some(goal) = &self.checks.goal {
            let Trials { seeds, within } = goal.trials.unwrap_or(USUAL_TRIALS);
            all.extend((0..seeds).map(|seed| {
                let met = self.run_with(seed, &settings).map(|mut run| goal.first_met(&mut run, within));
                Assessment {
                    name: message!("lesson-check-goal", "Run {number}", number = seed + 1),
                    passed: matches!(met, Ok(Some(_))),
                    found: met.map_or_else(|fault| fault, |met| describe(met, within)),
                }
            }));
        }
        all
    }

    pub(crate) fn run_with(&self, seed: u32, settings: &[(&str, &str)]) -> Result<Run, Message> {
        let mut run = self.run(seed, &[])?;
        match settings.iter().find_map(|(name, value)| run.set_text(name, value)) {
            Some(warning) => Err(warning.message),
            None => Ok(run),
        }
    }

    fn assess_words(&self, settings: &[(&str, &str)]) -> Assessment {
        let given = |wanted: &str| settings.iter().rfind(|(name, _)| *name == wanted).map(|&(_, text)| text);
        let sources = [given("program").or(self.program.as_deref()), given("formula")];
        let mut words = sources.into_iter().flatten().flat_map(words);
        let used = words.find(|word| self.checks.forbidden.iter().any(|own| spelling(own) == spelling(word)));
        Assessment {
            name: message!("lesson-check-words", "Without {words}", words = self.checks.forbidden.join(", ")),
            passed: used.is_none(),
            found: match used {
                Some(word) => message!("lesson-word-used", "it uses “{word}”", word),
                None => message!("lesson-words-unused", "it uses none of them"),
            },
        }
    }
}

/// Programs take both the British and the American spelling.
fn spelling(word: &str) -> String {
    word.to_lowercase().replace("our", "or").replace("centre", "center")
}

/// The names in a program or a formula, leaving out its comments and its labels in quotes.
fn words(source: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for line in source.split(['\n', '\r']) {
        let (mut closing, mut start) = (None::<&str>, 0);
        for (at, c) in
            line.char_indices().chain([(line.len(), ' ')]).filter(|(_, c)| !c.is_alphanumeric() && *c != '_')
        {
            found.extend((closing.is_none() && start < at).then(|| &line[start..at]));
            start = at + c.len_utf8();
            match closing {
                None if c == '#' => break,
                None => closing = ["\"“”", "'‘’"].into_iter().find(|quotes| quotes.contains(c)),
                Some(quotes) if quotes.contains(c) => closing = None,
                Some(_) => {}
            }
        }
    }
    found
}
