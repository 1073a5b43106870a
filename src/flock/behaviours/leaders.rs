//! Leaders: informed boids, which know the target (Couzin and others, 2005), and boids that take the lead by chance.

use super::behaviour::Behaviour;
use crate::flock::prelude::*;
use crate::flock::settings::Mission;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Leaders {
    /// By id: steps left of leading by chance or, below zero, of resting.
    pub timers: Vec<i16>,
    next: Vec<i16>,
}

impl Behaviour for Leaders {
    fn uses(&self, s: &Settings) -> Usage {
        let by_chance = s.lead_chance > 0.0;
        uses![
            informed, target_weight, leader_weight, leader_speed, lead_chance, lead_time if by_chance,
            lead_distance if by_chance, lead_rest if by_chance
        ]
    }

    fn configure(&mut self, _: &Setup, state: &State) {
        if self.timers.len() != state.settings.count {
            (self.timers, self.next) = (vec![0; state.settings.count], vec![0; state.settings.count]);
        }
    }

    fn is_active(&self, state: &State) -> bool {
        state.marks.target.is_some() || state.settings.lead_chance > 0.0
    }

    fn nearest_range(&self, settings: &Settings) -> Option<f32> {
        (settings.lead_chance > 0.0).then_some(settings.lead_distance)
    }

    /// The informed are those with the lowest ids, or in a search those that can see the exit.
    fn role(&self, state: &State, id: usize, position: Vec3) -> Option<Role> {
        let settings = &state.settings;
        let knows = state.marks.target.is_some_and(|target| match settings.mission {
            Mission::Search => settings.world().offset(position, target).length() <= settings.vision_radius,
            _ => id < (settings.informed * settings.count as f64).round() as usize,
        });
        let by_chance = settings.lead_chance > 0.0 && self.timers[id] > 0;
        if knows { Some(Role::Informed) } else { by_chance.then_some(Role::ByChance) }
    }

    /// An informed boid blends the way to the target into the heading that the rules would give it.
    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let (settings, mut aims) = (&context.state.settings, Lanes::ZERO);
        let leads = decision.lanes_where(|role| matches!(role, Role::Informed | Role::ByChance));
        decision.pace = leads.select(settings.leader_speed.into(), decision.pace);
        let Some(target) = context.state.marks.target else { return };
        for lane in (0..four.live).filter(|&lane| decision.roles[lane] == Role::Informed) {
            let (heading, rules) = (four.heading.lane(lane), decision.social.lane(lane));
            let own = if context.steers_by_force { heading } else { Vec3::ZERO };
            let social = (own + rules).normalize_or(heading);
            let way = context.vision.world.offset(four.position.lane(lane), target).normalize_or_zero();
            let informed = (social + way * settings.target_weight).normalize_or(social);
            aims.set_lane(lane, informed - if context.steers_by_force { social } else { rules });
        }
        decision.add("target", aims);
    }

    fn record<const D: usize>(&mut self, state: &State, decision: &Decision<D>) {
        let four = decision.four;
        if state.settings.lead_chance > 0.0 {
            let luck = state.noise(Draw::Lead).signed(four.id).abs().to_array();
            let nearest = decision.seen.nearest.sqrt().to_array();
            for (lane, id) in (0..four.live).map(|lane| (lane, four.id(lane))) {
                self.next[id] = next_timer(self.timers[id], luck[lane], nearest[lane], &state.settings);
            }
        }
    }

    fn finish(&mut self, state: &mut State) {
        if state.settings.lead_chance > 0.0 {
            self.timers.copy_from_slice(&self.next);
        }
    }
}

/// A boid's timer after a step. It counts steps of leading down from above zero, and steps of rest
/// up from below. `luck` is uniform from 0 to 1, and `nearest` is the distance to the nearest boid.
fn next_timer(timer: i16, luck: f32, nearest: f32, settings: &Settings) -> i16 {
    let steps = |seconds: f32| (seconds * settings.step_rate).round() as i16;
    let has_company = nearest <= settings.lead_distance;
    match timer {
        0 if luck < settings.lead_chance && has_company => steps(settings.lead_time),
        0 => 0,
        ..0 => timer + 1,
        _ if timer == 1 || !has_company => -steps(settings.lead_rest),
        _ => timer - 1,
    }
}
