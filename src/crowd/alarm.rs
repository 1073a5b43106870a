//! The alarm, and what it and smoke do to people.

use super::levels::{Smoke, THICK};
use super::pedestrians::{PedestrianState, Pedestrians};
use super::settings::Settings;

/// Whether the alarm sounds at some second of the run.
pub(crate) fn sounds(settings: &Settings, smoke: &Smoke, time: f32) -> bool {
    settings.alarm > 0.0 && time >= settings.alarm || time >= smoke.since() + settings.detection
}

/// Those who have yet to come, or to come back for another trip, stay away. Those who only wait for room do not.
pub(crate) fn turn_away(people: &mut Pedestrians, time: f32) {
    for (person, params) in people.all.iter_mut().zip(people.params.iter()) {
        if person.state == PedestrianState::Outside && (person.laps > 0 || params.comes > time) {
            person.state = PedestrianState::Arrived;
        }
    }
}

/// Marks those who are in thick smoke.
pub(crate) fn expose(people: &mut Pedestrians, smoke: &Smoke) {
    for person in people.all.iter_mut().filter(|person| person.state.is_on_floor()) {
        person.is_caught |= smoke.density(person.node) >= THICK;
    }
}
