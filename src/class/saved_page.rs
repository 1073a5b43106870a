//! The pages of answers that release 1 saved, which hold no link. Their plots are mere drawings, and are left out.

use super::hand_in::{FORMAT, HandIn, Proof, Reply, StepWork};
use crate::lesson::{Block, BlockKind, Lesson, Step};

const ASKED: &str = "<div class=\"asked\">";

/// A page names no edition. It is taken for this lesson's if it has its title, or its id in the file's name,
/// and asks as many things in each step.
pub(super) fn read(file: &str, html: &str, lesson: &Lesson) -> Option<HandIn> {
    let paper = html.split_once("<div class=\"paper\"")?.1;
    let title = plain(between(paper, "<h1>", "</h1>")?);
    let signed = between(paper, "</h1><p>", "</p>")?.split_once(':')?.1.rsplit_once('·')?.0;
    let name = plain(signed).trim_matches(|c: char| c == '_' || c.is_whitespace()).into();
    let is_named = title == lesson.title || !lesson.id.is_empty() && file.contains(&lesson.id);
    let sections: Vec<&str> = paper.split("<section>").skip(1).collect();
    let steps: Option<Vec<StepWork>> = (sections.len() == lesson.steps.len() && is_named)
        .then(|| sections.iter().zip(&lesson.steps).map(|(html, step)| read_step(html, step)).collect())
        .flatten();
    Some(HandIn {
        version: FORMAT,
        lesson: if is_named { lesson.id.clone() } else { String::new() },
        edition: if steps.is_some() { lesson.edition.clone() } else { String::new() },
        title,
        name,
        steps: steps.unwrap_or_default(),
        ..HandIn::default()
    })
}

fn read_step(html: &str, step: &Step) -> Option<StepWork> {
    let is_asked = |block: &&Block| {
        block.answer.is_some() || matches!(block.kind, BlockKind::Try | BlockKind::Challenge)
    };
    let blocks: Vec<&Block> = step.blocks.iter().filter(is_asked).collect();
    let parts: Vec<&str> = html.split(ASKED).skip(1).collect();
    let mut work = StepWork { id: step.id.clone(), ..StepWork::default() };
    for (block, part) in blocks.iter().zip(&parts) {
        let written = between(part, "<p class=\"answer short\">", "</p>");
        let chosen = part.split("<div class=\"choice").skip(1).position(|rest| rest.starts_with(" chosen"));
        if block.kind == BlockKind::Challenge {
            work.solved = written.filter(|words| words.starts_with('✓')).map(|words| {
                let replay = between(words, "href=\"", "\"").and_then(|link| link.split_once('#'));
                Proof {
                    replay: replay.map(|(_, pairs)| plain(pairs)).unwrap_or_default(),
                    ..Proof::default()
                }
            });
        } else if let Some(given) = chosen.map(|index| index.to_string()).or(written.map(plain)) {
            work.answers.push(Reply { key: block.key.clone(), given, later: None });
        }
    }
    (parts.len() == blocks.len()).then_some(work)
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// Undoes the only escapes that a browser writes.
fn plain(html: &str) -> String {
    let escapes = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", "\u{a0}"), ("&amp;", "&")];
    escapes.iter().fold(html.into(), |text, (escaped, plain)| text.replace(escaped, plain))
}
