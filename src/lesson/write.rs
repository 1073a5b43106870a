//! From a lesson to its text. Whatever was typed in the editor reads back as the same blocks.

use super::model::{Answer, Block, BlockKind, FORMAT, Lesson, Step};
use super::outline::{Piece, is_structure, list_item, mark, outline};
use super::read::lines;

impl Lesson {
    /// The lesson's file.
    pub fn markdown(&self) -> String {
        self.parts().into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// The paragraphs of the file, each with a name that does not depend on where it stands.
    pub(super) fn parts(&self) -> Vec<(String, String)> {
        let about = [
            Some(format!("version {FORMAT}")),
            self.about.age.map(|age| format!("age {age}")),
            self.about.minutes.map(|minutes| format!("minutes {minutes}")),
            (!self.about.subject.trim().is_empty())
                .then(|| format!("subject {}", one_line(&self.about.subject))),
            (!self.about.language.trim().is_empty())
                .then(|| format!("language {}", one_line(&self.about.language))),
        ];
        let guide = if self.guide.trim().is_empty() {
            String::new()
        } else {
            format!("---\n\n{}", self.guide.trim())
        };
        let head = [
            ("title".into(), format!("# {}", one_line(&self.title))),
            ("summary".into(), prose(&self.summary)),
            ("about".into(), fenced("about", &about.into_iter().flatten().collect::<Vec<_>>().join("\n"))),
        ];
        let parts =
            head.into_iter().chain(self.steps.iter().flat_map(Step::parts)).chain([("guide".into(), guide)]);
        parts.filter(|(_, text)| !text.is_empty()).collect()
    }
}

impl Step {
    fn parts(&self) -> Vec<(String, String)> {
        let part = |name: &str, text: String| (format!("{} {name}", self.id), text);
        let controls = if self.controls.is_empty() {
            String::new()
        } else {
            format!("&controls={}", self.controls.join(","))
        };
        let scene =
            (!self.link.is_empty()).then(|| part("scene", format!("[Scene](#{}{controls})", self.link)));
        let named = self.programs.iter().map(|own| (format!("python {}", own.name), &own.source));
        let programs = self.program.iter().map(|source| ("python".into(), source)).chain(named);
        let checks = self.checks.lines().join("\n");
        ([part("title", format!("## {}", one_line(&self.title)))].into_iter())
            .chain(scene)
            .chain(self.blocks.iter().map(|block| (block.key.clone(), block.markdown())))
            .chain(programs.map(|(info, source)| part(&info, fenced(&info, source))))
            .chain((!checks.is_empty()).then(|| part("checks", fenced("checks", &checks))))
            .collect()
    }
}

impl Block {
    pub(super) fn markdown(&self) -> String {
        match (self.kind, &self.picture) {
            (BlockKind::Text, _) => return prose(&self.text),
            (BlockKind::Picture, None) => return String::new(),
            (BlockKind::Picture, Some(address)) => {
                return format!("![{}]({address})", one_line(&self.text).replace("](", "] ("));
            }
            _ => {}
        }
        let takes_form = matches!(self.kind, BlockKind::Predict | BlockKind::Question);
        let is_form = |line: &str| takes_form && (list_item(line).is_some() || line.trim().starts_with('='));
        let line = |(index, line): (usize, &str)| match index {
            0 => format!("[!{}] {line}", self.kind.name()),
            _ if mark(line).is_some() || is_form(line) => escaped(line),
            _ => line.into(),
        };
        let text = if self.text.trim().is_empty() { " " } else { self.text.trim() };
        let all =
            lines(text).into_iter().enumerate().map(line).chain(self.answer.iter().flat_map(Answer::lines));
        all.map(|line| format!("> {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }
}

impl Answer {
    fn lines(&self) -> Vec<String> {
        match self {
            Self::Text => Vec::new(),
            Self::Choice { choices, right } => {
                let item = |(index, choice): (usize, &String)| {
                    let choice = one_line(choice);
                    let plain = if choice.starts_with('[') { "[ ] " } else { "" };
                    format!("- {}{choice}", if *right == Some(index) { "[x] " } else { plain })
                };
                choices.iter().enumerate().map(item).collect()
            }
            Self::Number { unit, right: None, .. } => vec![format!("= ? {}", one_line(unit))],
            Self::Number { unit, right: Some(right), margin } => {
                vec![format!("= {right} ± {margin} {}", one_line(unit))]
            }
        }
    }
}

fn one_line(text: &str) -> String {
    lines(text.trim()).join(" ")
}

fn fenced(info: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{info}\n{text}\n{fence}")
}

/// With a backslash before its first sign, which Markdown then shows as it is.
fn escaped(line: &str) -> String {
    let (before, after) = line.split_at(line.find(|c: char| c.is_ascii_punctuation()).unwrap_or(0));
    format!("{before}\\{after}")
}

/// Text that cannot be taken for a heading, a question or a check.
fn prose(text: &str) -> String {
    let lines = lines(text.trim());
    let is_example = |piece: &Piece| {
        let is_ours =
            |info: &str| ["about", "checks", "python"].iter().any(|own| info.to_lowercase().starts_with(own));
        matches!(piece, Piece::Fenced { info, is_closed: true, .. } if !is_ours(info))
    };
    let mut written = Vec::new();
    for placed in outline(&lines) {
        let is_kept = |line: &str| is_example(&placed.piece) || !is_structure(line);
        written.extend(
            placed.source.iter().map(|&line| if is_kept(line) { line.into() } else { escaped(line) }),
        );
    }
    written.join("\n")
}
