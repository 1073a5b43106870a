//! The text form of a run's events, one a line: `120 set cohesion 2`, `300 place 0 target 4 9.5 0`.

use super::formula;
use super::recipe::{Change, Event};
use crate::notice::excerpt;
use crate::params::Applies;
use crate::scene::{Action, SceneInfo};

pub(super) fn write_event(scene: &SceneInfo, Event { step, change }: &Event) -> String {
    match *change {
        Change::Set { row, value } => {
            format!("{step} set {} {}\n", scene.params[row].name, scene.params[row].value(value))
        }
        Change::Act(action) => format!("{step} {action}\n"),
        Change::Formula(ref text) => format!("{step} formula {text}\n"),
    }
}

pub(super) fn read_events(scene: &SceneInfo, text: &str) -> Result<Vec<Event>, String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut events = lines.map(|line| read_event(scene, line.trim())).collect::<Result<Vec<_>, _>>()?;
    events.sort_by_key(|event| event.step);
    Ok(events)
}

fn read_event(scene: &SceneInfo, line: &str) -> Result<Event, String> {
    let unreadable = || format!("“{}” is no change that the {} scene can replay", excerpt(line), scene.name);
    let (step, rest) = line.split_once(' ').ok_or_else(unreadable)?;
    let step = step.parse().map_err(|_| unreadable())?;
    if let Some(text) = rest.strip_prefix(formula::NAME).filter(|_| scene.takes_formula()) {
        return Ok(Event {
            step,
            change: Change::Formula(formula::checked(text).map_err(|_| unreadable())?),
        });
    }
    let Some((name, text)) = rest.strip_prefix("set ").and_then(|rest| rest.split_once(' ')) else {
        return Ok(Event { step, change: Change::Act(Action::read(rest, scene.marks)?) });
    };
    let (row, param) =
        scene.row(name).filter(|(_, param)| param.applies == Applies::Live).ok_or_else(unreadable)?;
    match param.parse(text, param.default) {
        (value, None) => Ok(Event { step, change: Change::Set { row, value } }),
        (_, Some(_)) => Err(unreadable()),
    }
}
