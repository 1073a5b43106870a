//! Pedestrians who walk to a goal over one floor or many, keep clear of each other, and learn of what
//! bars their way. `step.rs` lists what happens in a step. See docs/crowd.md.

mod advice;
mod alarm;
mod attachments;
mod body_types;
mod buffers;
mod constants;
mod context;
mod errands;
mod event_probes;
mod experiments;
mod levels;
mod metrics;
mod pedestrians;
mod perception;
mod presets;
mod probes;
mod routing;
mod settings;
mod starts;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod trajectory;
mod usage;
mod walking;

pub(crate) use state::Crowd;
#[cfg(target_arch = "wasm32")]
pub(crate) use {buffers::TRAIL_POINTS, event_probes::*, levels::Fixture, probes::*};

use crate::message::Message;
use crate::nav::{Navigator, Status};
use crate::scene::{Scene, SceneInfo, Setup, Stage, StateHash, View};
use crate::space::Budget;
use constants::STEPS_PER_SECOND;
use levels::{DrawnMarks, MARKS};
use pedestrians::PedestrianState;
use settings::Settings;

pub(crate) static INFO: SceneInfo = SceneInfo {
    name: "crowd",
    params: Settings::TABLE,
    presets: presets::PRESETS,
    metrics: metrics::METRICS,
    marks: MARKS,
    views: &[
        "facing_x",
        "facing_y",
        "walked",
        "state",
        "role",
        "trails",
        "map",
        "triangles",
        "finishes",
        "flaws",
        "field",
    ],
    attachments: attachments::ATTACHMENTS,
    plain_preset: "evacuation",
    revision: 2,
    usage: usage::usage,
    lab: experiments::EXPERIMENTS,
    create: |setup| Box::pin(async move { Box::new(Crowd::make(&setup).await) as _ }),
};

impl Scene for Crowd {
    fn advance(&mut self, _step: u64, budget: &mut Budget) -> bool {
        !matches!(self.environment.level.terrain.status, Status::Waiting(_)) && step::advance(self, budget)
    }

    fn configure(&mut self, setup: &Setup) {
        self.change(setup);
    }

    fn needs_restart(&self, setup: &Setup) -> bool {
        DrawnMarks::of(setup.layout) != self.environment.level.drawn
    }

    fn navigator(&self) -> Option<Navigator> {
        Some(self.route_finder())
    }

    fn advice(&self) -> Vec<Message> {
        self.advise()
    }

    fn time_step(&self) -> f64 {
        1.0 / f64::from(STEPS_PER_SECOND)
    }

    fn is_finished(&self) -> bool {
        self.buffers.state.iter().all(|&state| state == PedestrianState::Arrived)
    }

    fn measure(&self, names: &[&str], budget: &mut Budget) -> Vec<Option<f64>> {
        let (now, states) = (self.context(), &self.buffers.state);
        names
            .iter()
            .map(|name| self.metrics.measure(name, &now, states, || self.route_finder(), budget))
            .collect()
    }

    fn trajectory(&self, step: u64) -> Option<String> {
        Some(self.trajectory_rows(step))
    }

    fn hash(&self, hash: &mut StateHash) {
        self.people.hash(hash);
        self.errands.hash(hash);
        self.environment.smoke.travel().into_iter().for_each(|travel| hash.add_floats(&[travel]));
        self.environment.carts.all.iter().for_each(|cart| hash.add_floats(&cart.point().to_array()));
    }

    fn stage(&self) -> Stage {
        self.environment.level.stage()
    }

    fn view(&self, name: &str) -> Option<View<'_>> {
        let level = &self.environment.level;
        let model = level.terrain.model.as_ref();
        match name {
            "map" => level.bitmap().map(|bitmap| View::Bytes(bitmap.cells())),
            "triangles" => Some(View::Floats(bytemuck::cast_slice(&model?.triangles))),
            "finishes" => Some(View::Bytes(bytemuck::cast_slice(&model?.finishes))),
            "flaws" => Some(View::Floats(level.terrain.flaws.as_flattened())),
            "field" => Some(View::Floats(self.flow_fields.plain_field(0).distances())),
            _ => self.buffers.view(name),
        }
    }

    fn boxed_clone(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
