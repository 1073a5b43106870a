//! Finding hand-ins in any text. Each is a link, whether it stands in a saved page, a mail, a form's CSV or a
//! document, so none of those needs a reader of its own.

use super::hand_in::HandIn;
use crate::message::{Message, message};
use crate::run::unpack;

const NAME: &str = "handin";
/// What `=` may have become on the way.
const EQUALS: [&str; 5] = ["=", "%3d", "%253d", "&#61;", "&#x3d;"];
/// What mail puts in a long link, besides white space.
const BREAKS: &str = ">\u{ad}\u{200b}\u{2060}";
/// Characters of the words before a link.
const LONGEST_LABEL: usize = 80;

pub(super) struct Found {
    /// Counted from 1. Markup has no lines that a teacher would see.
    pub line: Option<usize>,
    /// What stands before the link, such as a form's column of names.
    pub label: String,
    pub hand_in: Result<HandIn, Message>,
}

/// The first `most`, in order. A link's own text beside its address is not a second hand-in.
pub(super) fn find(text: &str, most: usize) -> Vec<Found> {
    let text = text.replace("<wbr>", "");
    let lower = text.to_ascii_lowercase();
    let is_markup = ["<?xml", "</a>", "</html>"].iter().any(|tag| lower.contains(tag));
    let lines = if is_markup { vec![&*lower] } else { lower.split_inclusive('\n').collect() };
    let (mut all, mut start) = (Vec::new(), 0);
    for (index, line) in lines.into_iter().enumerate() {
        let values = line.match_indices(NAME).filter_map(|(at, _)| value(&lower[start + at + NAME.len()..]));
        let mut hand_ins = distinct(values.take(2 * most).collect());
        if hand_ins.is_empty()
            && !is_markup
            && ["lesson=", "scene=", "pupil="].iter().any(|own| line.contains(own))
        {
            hand_ins
                .push(Err(message!("hand-in-other-link", "this link is not the one that “Hand in” gives")));
        }
        all.extend(hand_ins.into_iter().map(|hand_in| Found {
            line: (!is_markup).then_some(index + 1),
            label: if is_markup { String::new() } else { label(&text[start..start + line.len()]) },
            hand_in,
        }));
        start += line.len();
        if all.len() >= most {
            break;
        }
    }
    all.truncate(most);
    all
}

/// The letters of a packed value, across any line breaks. They may run on into the next words, which does no
/// harm, since zlib knows its own end.
fn value(after_name: &str) -> Option<String> {
    let rest = EQUALS.iter().find_map(|sign| after_name.strip_prefix(sign))?;
    let letters = rest.chars().filter(|&c| !c.is_whitespace() && !BREAKS.contains(c));
    Some(letters.take_while(|c| matches!(c, 'a'..='z' | '2'..='7')).collect())
}

fn distinct(values: Vec<String>) -> Vec<Result<HandIn, Message>> {
    let mut all = Vec::new();
    for (index, value) in values.iter().enumerate() {
        let hand_in = read(value);
        let is_repeat = match &hand_in {
            Ok(_) => all.contains(&hand_in),
            // A site may shorten the text of a long link.
            Err(_) => {
                values[..index].contains(value)
                    || values.iter().any(|other| other.len() > value.len() && other.starts_with(value))
            }
        };
        all.extend((!is_repeat).then_some(hand_in));
    }
    all
}

fn read(value: &str) -> Result<HandIn, Message> {
    let whole_bytes = format!("{value}{}", "a".repeat(value.len().next_multiple_of(8) - value.len()));
    let json = unpack(NAME, &whole_bytes).map_err(|_| {
        message!("hand-in-cut", "the link is cut off or changed; ask for it again, or for the file")
    })?;
    HandIn::read(&json)
}

fn label(line: &str) -> String {
    let lower = line.to_ascii_lowercase();
    let link = ["http", "file:", "#", NAME].iter().filter_map(|start| lower.find(start)).min().unwrap_or(0);
    let words = line[..link].trim_matches(|c: char| !c.is_alphanumeric()).chars().filter(|&c| c != '"');
    words.take(LONGEST_LABEL).collect()
}
