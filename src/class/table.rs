//! The marks as CSV: a row for each hand-in, and a column for each answer and each check.

use super::claim::ChallengeOutcome;
use super::marks::AnswerMark;
use super::register::{Class, Entry, Standing};
use crate::lesson::{Answer, Assessment, BlockKind};
use crate::message::{Message, message};

type Wording<'a> = &'a dyn Fn(&Message) -> String;

/// Each column's heading, and one entry's cell in it. Every entry gives the same headings.
struct Row<'a> {
    word: Wording<'a>,
    cells: Vec<(Message, String)>,
}

impl Row<'_> {
    fn text(&mut self, heading: Message, text: &str) {
        self.cells.push((heading, as_text(text)));
    }

    fn message(&mut self, heading: Message, message: Option<&Message>) {
        self.text(heading, &message.map(self.word).unwrap_or_default());
    }

    fn number(&mut self, heading: Message, number: Option<f64>) {
        self.cells.push((heading, number.map(|own| own.to_string()).unwrap_or_default()));
    }

    fn tick(&mut self, heading: Message, holds: Option<bool>) {
        self.number(heading, holds.map(f64::from));
    }

    fn answer(&mut self, heading: Message, answer: &Answer, given: &str) {
        let choice = match (answer, given.parse::<usize>()) {
            (Answer::Choice { choices, .. }, Ok(index)) => choices.get(index),
            _ => None,
        };
        match answer.number_in(given) {
            Some(number) => self.number(heading, Some(number)),
            None => self.text(heading, choice.map_or(given, |choice| choice)),
        }
    }
}

/// A spreadsheet runs what starts with a sign, and makes a date or a number of what has no words. A leading
/// apostrophe stops both.
fn as_text(text: &str) -> String {
    let text = text.trim();
    let is_misread = text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || !text.chars().any(|c| c.is_alphabetic() && c != 'e' && c != 'E');
    match text {
        "" => String::new(),
        _ => format!("\"{}{}\"", if is_misread { "'" } else { "" }, text.replace('"', "\"\"")),
    }
}

impl Class {
    /// The marks, in English. Those that count come first, by name.
    pub fn csv(&self) -> String {
        self.csv_in(&Message::to_string)
    }

    pub(crate) fn csv_in(&self, word: Wording) -> String {
        let mut order: Vec<&Entry> = self.entries.iter().collect();
        order.sort_by_key(|&entry| (entry.standing != Standing::Marked, &entry.key));
        let rows: Vec<_> = order.into_iter().map(|entry| self.row(entry, word).cells).collect();
        let headings =
            rows.iter().take(1).map(|row| row.iter().map(|cell| as_text(&word(&cell.0))).collect());
        let cells = rows.iter().map(|row| row.iter().map(|cell| cell.1.clone()).collect());
        let lines: Vec<Vec<String>> = headings.chain(cells).collect();
        lines.iter().map(|line| line.join(",") + "\n").collect()
    }

    fn row<'a>(&self, entry: &Entry, word: Wording<'a>) -> Row<'a> {
        let mut row = Row { word, cells: Vec::new() };
        let is_marked = entry.standing == Standing::Marked;
        let mut details = Row { word, cells: Vec::new() };
        let mut totals = [0.0; 4];
        for index in 0..self.lesson.steps.len() {
            self.step_cells(&mut details, index, Some(entry).filter(|_| is_marked), &mut totals);
        }
        row.text(message!("marks-name", "name"), &entry.name);
        row.message(message!("marks-status", "status"), Some(&entry.standing.name()));
        let headings = [
            message!("marks-answered", "answered"),
            message!("marks-predictions", "predictions right"),
            message!("marks-answers", "answers right"),
            message!("marks-challenges", "challenges confirmed"),
        ];
        for (heading, total) in headings.into_iter().zip(totals) {
            row.number(heading, is_marked.then_some(total));
        }
        row.cells.extend(details.cells);
        row.text(message!("marks-time", "handed in"), entry.hand_in.as_ref().map_or("", |own| &own.time));
        row.message(message!("marks-source", "source"), Some(&entry.source));
        row.message(message!("marks-remark", "remark"), entry.remark.as_ref());
        row
    }

    fn step_cells(&self, row: &mut Row, index: usize, entry: Option<&Entry>, totals: &mut [f64; 4]) {
        let (step, marks) = (&self.lesson.steps[index], entry.map(|entry| &entry.marks[index]));
        let [answered, predictions, answers, challenges] = totals;
        let questions = step.blocks.iter().filter_map(|block| Some((block.kind, block.answer.as_ref()?)));
        for (number, (kind, answer)) in questions.enumerate() {
            let AnswerMark { given, later, is_right } =
                marks.map(|own| own.answers[number].clone()).unwrap_or_default();
            let (place, is_prediction) =
                (&format!("{}.{}", index + 1, number + 1), kind == BlockKind::Predict);
            *answered += f64::from(!given.trim().is_empty());
            *(if is_prediction { &mut *predictions } else { &mut *answers }) +=
                f64::from(is_right == Some(true));
            if is_prediction {
                row.answer(message!("marks-prediction", "{place} prediction", place), answer, &given);
                row.answer(message!("marks-later", "{place} later", place), answer, &later);
            } else {
                row.answer(message!("marks-answer", "{place} answer", place), answer, &given);
            }
            if answer.is_right("").is_some() {
                row.tick(message!("marks-right", "{place} right", place), is_right);
            }
        }
        let (number, claim) = (index + 1, marks.and_then(|own| own.claim));
        if step.checks.has_challenge() || step.is_assignment() {
            let outcome = marks.map(|_| self.outcome(claim));
            *challenges += f64::from(outcome == Some(ChallengeOutcome::Confirmed));
            row.message(
                message!("marks-challenge", "{number} challenge", number),
                outcome.map(ChallengeOutcome::name).as_ref(),
            );
        }
        if step.is_assignment() {
            let own: &[Assessment] = claim.map_or(&[], |claim| &self.claims[claim].1);
            let others =
                self.claims.iter().filter(|(other, _)| other.step == index).map(|(_, checks)| checks);
            for (place, check) in others.max_by_key(|checks| checks.len()).into_iter().flatten().enumerate() {
                let heading =
                    message!("marks-check", "{number} check: {name}", number, name = check.name.clone());
                row.tick(heading, own.get(place).map(|check| check.passed));
            }
        }
        if let Some(pool) = &step.checks.pool {
            let work = entry.and_then(|entry| entry.hand_in.as_ref()?.step(&step.id));
            let point = work.and_then(|work| work.points.iter().rfind(|point| point.seat.is_some()));
            for (name, value) in
                [(&pool.param, point.map(|own| own.value)), (&pool.metric, point.map(|own| own.mean))]
            {
                row.number(message!("marks-pooled", "{number} seat's {name}", number, name), value);
            }
        }
    }
}

impl Standing {
    fn name(self) -> Message {
        match self {
            Self::Marked => message!("standing-marked", "marked"),
            Self::Duplicate => message!("standing-duplicate", "duplicate"),
            Self::Damaged => message!("standing-damaged", "damaged"),
            Self::OtherVersion => message!("standing-other-version", "other version"),
            Self::OtherLesson => message!("standing-other-lesson", "other lesson"),
        }
    }
}

impl ChallengeOutcome {
    fn name(self) -> Message {
        match self {
            Self::Unmet => message!("outcome-unmet", "not met"),
            Self::Unchecked => message!("outcome-unchecked", "not checked"),
            Self::Confirmed => message!("outcome-confirmed", "confirmed"),
            Self::Unconfirmed => message!("outcome-unconfirmed", "not confirmed"),
        }
    }
}
