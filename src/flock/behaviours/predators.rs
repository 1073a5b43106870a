//! Predators, which choose a boid, chase it and strike; and fleeing from them.

use super::behaviour::Behaviour;
use crate::flock::prelude::*;
use crate::flock::settings::{MOST_PREDATORS, Strategy};

/// How quickly a predator turns, in 1/s. It is less nimble than its prey.
const AGILITY: f32 = 4.0;
/// Seconds after a strike before the next.
const RECOVERY: f32 = 1.0;
/// Boids this close to a predator, in units, add to its confusion.
const CONFUSING_RANGE: f32 = 4.0;
/// The strength of fleeing. The three rules together come to about 1.
const PANIC: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Predators {
    hunts: [Hunt; MOST_PREDATORS],
}

/// What one predator has noticed so far in a step.
#[derive(Clone, Copy, Debug, Default)]
struct Hunt {
    /// The best boid to chase: how alone it is, and the offset to it.
    quarry: Option<(f32, Vec3)>,
    /// The nearest boid: its distance and its slot.
    closest: Option<(f32, usize)>,
    crowd: u32,
}

impl Hunt {
    /// Takes note of a boid at `offset`, whose nearest neighbour is `alone` away.
    fn notice(&mut self, slot: usize, offset: Vec3, alone: f32, settings: &Settings) {
        let distance = offset.length();
        let minds_isolation = settings.strategy == Strategy::Isolated && distance <= settings.predator_sight;
        let alone = if minds_isolation { alone } else { -1.0 };
        if self.quarry.is_none_or(|(best, to)| alone > best || alone == best && distance < to.length()) {
            self.quarry = Some((alone, offset));
        }
        if self.closest.is_none_or(|(best, _)| distance < best) {
            self.closest = Some((distance, slot));
        }
        self.crowd += u32::from(distance < CONFUSING_RANGE);
    }
}

/// The steering toward `offset`. For what lies behind it is a full turn to the side, since a pull
/// straight back would only cancel.
fn turn_for(offset: Vec3, heading: Vec3) -> Vec3 {
    if offset.dot(heading) >= 0.0 {
        return offset.normalize_or_zero();
    }
    offset.reject_from_normalized(heading).normalize_or(heading.cross(Vec3::Z).normalize_or(Vec3::X))
}

/// The steering away from the predators that are near, the nearer counting for more; or zero.
fn escape(state: &State, position: Vec3) -> Vec3 {
    let (settings, mut away) = (&state.settings, Vec3::ZERO);
    for predator in state.hunters().iter().filter(|_| settings.flee) {
        let offset = settings.world().offset(predator.position, position);
        if offset.length_squared() < settings.flee_radius * settings.flee_radius {
            away += offset / offset.length_squared().max(1e-4);
        }
    }
    away.normalize_or_zero() * PANIC
}

impl Behaviour for Predators {
    fn uses(&self, s: &Settings) -> Usage {
        let hunted = s.is_hunted();
        uses![
            predators, strategy if hunted, predator_speed if hunted, catch_radius if hunted, confusion if hunted,
            predator_sight if hunted && s.strategy == Strategy::Isolated, flee if hunted,
            flee_radius if hunted && s.flee; "lifetime" if hunted
        ]
    }

    fn is_active(&self, state: &State) -> bool {
        state.settings.is_hunted()
    }

    fn nearest_range(&self, settings: &Settings) -> Option<f32> {
        (settings.strategy == Strategy::Isolated).then_some(settings.vision_radius)
    }

    fn begin(&mut self) {
        self.hunts = Default::default();
    }

    fn role(&self, state: &State, _: usize, position: Vec3) -> Option<Role> {
        (escape(state, position) != Vec3::ZERO).then_some(Role::Fleeing)
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let force = four.each(|lane| match decision.roles[lane] {
            Role::Fleeing => escape(context.state, four.position.lane(lane)),
            _ => Vec3::ZERO,
        });
        decision.add("fleeing", force);
        decision.seen.tested += 2 * four.live * context.state.settings.predators;
    }

    fn record<const D: usize>(&mut self, state: &State, decision: &Decision<D>) {
        let four = decision.four;
        let (settings, world, nearest) =
            (&state.settings, state.settings.world(), decision.seen.nearest.sqrt());
        for (lane, nearest) in nearest.to_array().into_iter().enumerate().take(four.live) {
            for (hunt, predator) in self.hunts.iter_mut().zip(state.hunters()) {
                let offset = world.offset(predator.position, four.position.lane(lane));
                hunt.notice(four.slot + lane, offset, nearest.min(settings.vision_radius), settings);
            }
        }
    }

    /// Moves the predators, and lets them strike. The boids must still be in the slots that were recorded.
    fn finish(&mut self, state: &mut State) {
        let mut caught = [None; MOST_PREDATORS];
        for (index, hunt) in self.hunts.iter().enumerate().take(state.settings.predators) {
            chase(state, index, hunt);
            let (settings, resting) = (&state.settings, &mut state.predators[index].resting);
            let in_reach = |&(distance, slot): &(f32, usize)| {
                distance < settings.catch_radius && !caught.contains(&Some(slot))
            };
            let Some((_, slot)) = hunt.closest.filter(in_reach).filter(|_| *resting == 0) else { continue };
            *resting = (RECOVERY * settings.step_rate) as u32;
            let confusion = 1.0 + settings.confusion * hunt.crowd.saturating_sub(1) as f32;
            if state.noise(Draw::Strike).signed_one(index as u32).abs() * confusion <= 1.0 {
                caught[index] = Some(slot);
                state.catch(index, slot);
            }
        }
    }

    fn metric(&self, state: &State, name: &str) -> Option<f64> {
        (name == "lifetime").then(|| state.lifetime())
    }
}

fn chase(state: &mut State, index: usize, hunt: &Hunt) {
    let (State { settings, marks, .. }, predator) = (&*state, state.predators[index]);
    let (world, time_step, speed) =
        (settings.world(), settings.time_step(), settings.speed * settings.predator_speed);
    let steered = marks.helm.filter(|_| index == 0).map(|helm| world.offset(predator.position, helm));
    let chased = hunt.quarry.filter(|_| predator.resting == 0).map(|(_, offset)| offset);
    let steering = turn_for(steered.or(chased).unwrap_or(Vec3::ZERO), predator.heading)
        + marks.obstacles.avoidance(predator.position, predator.heading, settings);
    let heading = (predator.heading + steering * (AGILITY * time_step)).normalize_or(predator.heading);
    // A steered predator slows as it arrives, so that it stays under the finger.
    let pace = steered.map_or(1.0, |offset| (offset.length() * AGILITY / speed / 2.0).clamp(0.1, 1.0));
    state.move_predator(index, heading * speed * pace, heading);
}
