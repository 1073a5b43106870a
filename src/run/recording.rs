//! The text form of a run's events, one a line: `120 set cohesion 2`, `300 place 0 target 4 9.5 0`.

use super::controls::{Change, Controls};
use super::recipe::Event;
use crate::message::{Message, message};
use crate::notice::{Warning, excerpt};
use crate::params::Applies;
use crate::scene::Action;

pub(super) fn write_event(Event { step, change }: &Event) -> String {
    match change {
        Change::Set { param, value } => format!("{step} set {} {}\n", param.name, param.value(*value)),
        Change::Act(action) => format!("{step} {action}\n"),
        Change::Attach { name, attachment } => {
            let text = attachment.as_ref().map_or("", |attachment| &attachment.text);
            // What would not come back the same from a line of its own is written as a JSON string.
            match text.contains(['\n', '\r']) || text.starts_with('"') || text.trim() != text {
                true => format!("{step} {name} {}\n", serde_json::Value::from(text)),
                false => format!("{step} {name} {text}\n"),
            }
        }
    }
}

pub(super) fn bytes_of(events: &[Event]) -> usize {
    events.iter().map(|event| write_event(event).len()).sum()
}

/// Each line is read in the light of those before it, since an attachment may bring the parameter that it
/// sets. A mark for which there is no room is left out, with a warning.
pub(super) fn read_events(start: &Controls, text: &str) -> Result<(Vec<Event>, Option<Warning>), Message> {
    let unreadable = |line: &str| {
        message!(
            "no-such-change",
            "“{line}” is no change that the {scene} scene can replay",
            line = excerpt(line),
            scene = start.scene.name
        )
    };
    let mut lines = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let stamped = line.split_once(' ').and_then(|(step, rest)| Some((step.parse().ok()?, rest, line)));
        lines.push(stamped.ok_or_else(|| unreadable(line))?);
    }
    lines.sort_by_key(|&(step, ..)| step);
    let (mut now, mut events, mut warning) = (start.clone(), Vec::new(), None);
    for (step, rest, line) in lines {
        let (verb, given) = rest.split_once(' ').unwrap_or((rest, ""));
        let change = match (verb, now.scene.attachment(verb)) {
            ("set", _) => read_value(&now, given).ok_or_else(|| unreadable(line))?,
            (_, Some(kind)) => {
                let text = if given.starts_with('"') {
                    serde_json::from_str(given).ok()
                } else {
                    Some(given.to_owned())
                };
                let attachment = text.filter(|_| kind.is_live()).and_then(|text| kind.read(&text).ok());
                Change::Attach { name: kind.name, attachment: attachment.ok_or_else(|| unreadable(line))? }
            }
            _ => Change::Act(Action::read(rest, now.scene.marks)?),
        };
        match now.apply(&change) {
            Ok(()) => events.push(Event { step, change }),
            Err(cause) => warning = Some(Warning::bad_action(cause)),
        }
    }
    Ok((events, warning))
}

fn read_value(now: &Controls, given: &str) -> Option<Change> {
    let (name, text) = given.split_once(' ')?;
    let (_, param) = now.row(name).filter(|(_, param)| param.applies == Applies::Live)?;
    let (value, warning) = param.parse(text, param.default);
    warning.is_none().then_some(Change::Set { param, value })
}
