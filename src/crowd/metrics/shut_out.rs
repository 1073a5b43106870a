//! Those who have no way before they have even entered.

use crate::crowd::context::StepContext;
use crate::crowd::pedestrians::PedestrianState;
use crate::nav::Node;

/// The ids of those who wait off the floor in vain, since no way leads on from any place where they could enter.
/// Where barriers cut the way, that is known once someone who is inside has found out. `states` are those on show.
pub(crate) fn shut_out<'a>(
    now: &StepContext<'a>,
    states: &'a [PedestrianState],
) -> impl Iterator<Item = usize> + 'a {
    let StepContext { environment, flow_fields, people, .. } = *now;
    let is_sealed = |(trip, places): (u8, &Vec<Node>)| {
        let mut own = people.all.iter().filter(|person| person.trip == trip);
        let witness = own.find(|person| person.state == PedestrianState::NoWay && person.known != 0);
        places.iter().all(|&place| {
            !flow_fields.goals.can_be_reached(environment.graph(), trip, place)
                || witness.is_some_and(|witness| flow_fields.field(witness).distance(place).is_infinite())
        })
    };
    let sealed: Vec<bool> = (0..).zip(&people.starts.places).map(is_sealed).collect();
    (0..states.len())
        .filter(move |&id| states[id] == PedestrianState::Outside && sealed[usize::from(people.all[id].trip)])
}
