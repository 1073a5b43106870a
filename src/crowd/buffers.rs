//! The arrays that the page draws people from.

use super::pedestrians::{Pedestrian, PedestrianState, Pedestrians};
use super::settings::Settings;
use crate::scene::View;
use crate::space::Columns;

/// At most this many people leave a trail.
const MOST_TRAILS: usize = 400;
pub(crate) const TRAIL_POINTS: usize = 32;
/// Steps between the points of a trail.
const TRAIL_GAP: u64 = 5;

/// The bits of the view `role`.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
#[derive(Clone, Copy, Debug)]
pub enum PedestrianRole {
    /// They make the level's second trip.
    Opposing = 1,
    /// Two bits hold the number of their team, times this.
    Team = 2,
    Pushes = 8,
    /// Or of a fire.
    KnowsBarrier = 16,
    Child = 32,
    Wheelchair = 64,
}

#[derive(Clone, Debug)]
pub(crate) struct RenderBuffers {
    /// Across the floor, down it, and the height.
    position: Columns,
    velocity: Columns,
    /// The heading, and the metres walked, which time the stride.
    gait: Columns,
    pub state: Vec<PedestrianState>,
    role: Vec<u8>,
    /// For each of some people, their last places from the newest on: across, down, the height, and
    /// their id, or -1 where they were off the floor.
    trails: Vec<[[f32; 4]; TRAIL_POINTS]>,
}

impl RenderBuffers {
    pub fn new(count: usize) -> Self {
        let [position, velocity, gait] = [(); 3].map(|()| Columns::zeros(count, 3));
        let trails = vec![[[0.0, 0.0, 0.0, -1.0]; TRAIL_POINTS]; count.min(MOST_TRAILS)];
        Self {
            position,
            velocity,
            gait,
            state: vec![PedestrianState::Outside; count],
            role: vec![0; count],
            trails,
        }
    }

    pub fn write_motion(&mut self, people: &Pedestrians) {
        for (id, person) in people.all.iter().enumerate() {
            self.position.set(id, person.place.extend(person.height));
            self.velocity.set(id, person.velocity.extend(person.climb));
            self.gait.set(id, person.heading.extend(person.walked));
        }
    }

    pub fn write_states(
        &mut self,
        people: &Pedestrians,
        settings: &Settings,
        shown: impl Fn(&Pedestrian) -> PedestrianState,
    ) {
        for (id, (person, params)) in people.all.iter().zip(people.params.iter()).enumerate() {
            self.state[id] = shown(person);
            self.role[id] = person.trip * PedestrianRole::Opposing as u8
                + params.team * PedestrianRole::Team as u8
                + u8::from(params.pushes(settings)) * PedestrianRole::Pushes as u8
                + u8::from(person.known != 0) * PedestrianRole::KnowsBarrier as u8
                + params.body as u8 * PedestrianRole::Child as u8;
        }
    }

    pub fn extend_trails(&mut self, people: &[Pedestrian], steps: u64) {
        let count = self.trails.len();
        for (index, trail) in self.trails.iter_mut().enumerate() {
            let id = index * people.len() / count;
            let Pedestrian { place, height, state, .. } = people[id];
            trail[0] = [place.x, place.y, height, if state.is_on_floor() { id as f32 } else { -1.0 }];
            if steps.is_multiple_of(TRAIL_GAP) {
                trail.copy_within(..TRAIL_POINTS - 1, 1);
            }
        }
    }

    pub fn view(&self, name: &str) -> Option<View<'_>> {
        match name {
            "facing_x" => Some(View::Floats(self.gait.axis(0))),
            "facing_y" => Some(View::Floats(self.gait.axis(1))),
            "walked" => Some(View::Floats(self.gait.axis(2))),
            "state" => Some(View::Bytes(bytemuck::cast_slice(&self.state))),
            "role" => Some(View::Bytes(&self.role)),
            "trails" => Some(View::Floats(self.trails.as_flattened().as_flattened())),
            _ => View::of_motion(name, &self.position, &self.velocity),
        }
    }
}
