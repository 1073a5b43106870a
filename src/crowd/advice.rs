//! What keeps people from their goal, and what to do about it.

use super::body_types::BodyType;
use super::levels::{Bounds, Zone};
use super::metrics::shut_out;
use super::pedestrians::PedestrianState;
use super::state::Crowd;
use crate::files::Content;
use crate::message::{Message, message};

impl Crowd {
    /// Which of these exits no floor joins to anybody.
    pub(super) fn cut_off(&self, exits: &[Zone]) -> Vec<bool> {
        let graph = self.environment.graph();
        if graph.len() == 0 {
            return vec![false; exits.len()];
        }
        let mut is_peopled = vec![false; graph.region_sizes().len()];
        let placed = self.people.all.iter().filter(|person| person.state != PedestrianState::Outside);
        placed.for_each(|person| is_peopled[graph.region(person.node) as usize] = true);
        let is_reached = |exit: &Zone| exit.nodes(graph).any(|node| is_peopled[graph.region(node) as usize]);
        exits.iter().map(|exit| !is_reached(exit)).collect()
    }

    pub(super) fn advise(&self) -> Vec<Message> {
        let (level, graph) = (&self.environment.level, self.environment.graph());
        let remedy = match (level.asset.as_ref().map(|asset| &asset.content), &level.bounds) {
            (Some(Content::Picture(_)), _) => message!(
                "remedy-picture",
                "A line may cross a doorway, or the scale make it too narrow. Rub the line out, or set the scale"
            ),
            (Some(Content::Mesh(_)), _) => message!(
                "remedy-mesh",
                "A door may be shut or too narrow, or a step too high. Check the scale, and show the regions to see \
                 where the floor is cut"
            ),
            (_, Bounds::Walls(_)) => {
                message!("remedy-plan", "Walls are in the way. Add a door, or move the goal")
            }
            _ => message!("remedy-other", "No floor leads there. Move the goal, or draw another start area"),
        };
        let people = self.people.all.iter().zip(self.people.params.iter()).zip(&self.buffers.state);
        let (mut count, mut walled_in, mut all_on_wheels) = (0usize, false, true);
        for ((person, params), _) in people.filter(|&(_, &state)| state == PedestrianState::NoWay) {
            count += 1;
            all_on_wheels &= params.body == BodyType::Wheelchair && person.known == 0;
            walled_in |= person.known == 0 && !self.goals.can_be_reached(graph, person.trip, person.node);
        }
        let mut advice = Vec::new();
        if count > 0 {
            let count = count + shut_out(&self.context(), &self.buffers.state).count();
            let remedy = if walled_in {
                remedy.clone()
            } else if all_on_wheels {
                message!(
                    "remedy-wheelchair",
                    "A wheelchair takes no stairs and no narrow door. Widen a door, or add an exit"
                )
            } else {
                message!("remedy-closed", "Each way that they know of is closed. Open one, or add an exit")
            };
            advice.push(message!(
                "no-way",
                "No way to the goal for {count}, shown in grey. {remedy}.",
                count,
                remedy
            ));
        }
        // Targets take the exits' place.
        if self.goals.are_targets {
            if level.is_sealed() && self.goals.placed.is_empty() {
                advice.push(message!(
                    "no-door",
                    "No door leads outside, so people gather in the middle. Draw an exit, or open a doorway."
                ));
            }
        } else if let count @ 1.. = self.cut_off(&level.exits()).into_iter().filter(|&is| is).count() {
            advice.push(match walled_in {
                true => {
                    message!("exits-cut-off-too", "Exits that nobody can reach: {count}, crossed out.", count)
                }
                false => message!(
                    "exits-cut-off",
                    "Exits that nobody can reach: {count}, crossed out. {remedy}.",
                    count,
                    remedy
                ),
            });
        }
        advice
    }
}
