//! Who leads: boids that know the target, and boids that take the lead by chance.

use super::settings::{Model, Settings, Task};
use super::state::State;
use glam::Vec3;

/// The numbers are those that the page colours by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Follower = 0,
    Informed = 1,
    ByChance = 2,
    /// Found from the graph of who sees whom. It changes nothing in the step.
    Emergent = 3,
    Fleeing = 4,
    /// A unit of a troop that has been far from the rest. It changes nothing in the step.
    Straggler = 5,
}

impl State {
    /// Whether any boid can be other than a follower.
    pub fn has_leaders(&self) -> bool {
        self.marks.target.is_some() || self.settings.lead_chance > 0.0
    }

    /// How many know the target from the start. They are those with the lowest ids.
    pub fn informed(&self) -> usize {
        (self.settings.informed * self.settings.count as f64).round() as usize
    }

    /// Fleeing comes before leading.
    pub fn role(&self, id: usize, position: Vec3) -> Role {
        if self.flight_from_predators(position) == Vec3::ZERO {
            self.leads(id, position)
        } else {
            Role::Fleeing
        }
    }

    pub fn leads(&self, id: usize, position: Vec3) -> Role {
        let settings = &self.settings;
        if matches!(settings.model, Model::Troop | Model::Prey) {
            return if settings.is_troop() && self.leads_troop(id) { Role::Informed } else { Role::Follower };
        }
        let knows = self.marks.target.is_some_and(|target| match settings.mission {
            Task::Nothing => id < self.informed(),
            Task::Survey => id < self.informed() && self.survey.is_migrating(),
            Task::Search => settings.world().offset(position, target).length() <= settings.vision_radius,
        });
        match (knows, settings.lead_chance > 0.0 && self.timers[id] > 0) {
            (true, _) => Role::Informed,
            (false, true) => Role::ByChance,
            (false, false) => Role::Follower,
        }
    }
}

/// A boid's timer after a step. It counts steps of leading down from above zero, and steps of rest
/// up from below. `luck` is uniform from 0 to 1, and `nearest` is the distance to the nearest boid.
pub(super) fn next_timer(timer: i16, luck: f32, nearest: f32, settings: &Settings) -> i16 {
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
