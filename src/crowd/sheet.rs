//! The arrays that the page draws people from.

use super::people::{People, Person, State};
use crate::scene::View;
use crate::space::Columns;

/// At most this many people leave a trail.
const MOST_TRAILS: usize = 400;
const TRAIL_POINTS: usize = 32;
/// Steps between the points of a trail.
const TRAIL_GAP: u64 = 5;

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    /// Across the floor, down it, and the height.
    position: Columns,
    velocity: Columns,
    /// The heading, and the metres walked, which time the stride.
    gait: Columns,
    pub state: Vec<State>,
    /// From the lowest bit up: the trip, two for the team, whether they push, and whether they know of a barrier.
    pub role: Vec<u8>,
}

impl Sheet {
    pub fn new(count: usize) -> Self {
        let [position, velocity, gait] = [(); 3].map(|()| Columns::zeros(count, 3));
        Self { position, velocity, gait, state: vec![State::Outside; count], role: vec![0; count] }
    }

    pub fn write(&mut self, people: &People) {
        for (id, person) in people.all.iter().enumerate() {
            self.position.set(id, person.place.extend(person.height));
            self.velocity.set(id, person.velocity.extend(person.climb));
            self.gait.set(id, person.heading.extend(person.walked));
        }
    }

    pub fn count(&self, state: State) -> usize {
        self.state.iter().filter(|&&own| own == state).count()
    }

    pub fn view(&self, name: &str) -> Option<View<'_>> {
        match name {
            "facing_x" => Some(View::Floats(self.gait.axis(0))),
            "facing_y" => Some(View::Floats(self.gait.axis(1))),
            "walked" => Some(View::Floats(self.gait.axis(2))),
            "state" => Some(View::Bytes(bytemuck::cast_slice(&self.state))),
            "role" => Some(View::Bytes(&self.role)),
            _ => View::of_motion(name, &self.position, &self.velocity),
        }
    }
}

/// For each of some people, their last places from the newest on: across, down, the height, and
/// their id, or -1 where they were off the floor.
#[derive(Clone, Debug)]
pub(super) struct Trails(Vec<[[f32; 4]; TRAIL_POINTS]>);

impl Trails {
    pub fn new(count: usize) -> Self {
        Self(vec![[[0.0, 0.0, 0.0, -1.0]; TRAIL_POINTS]; count.min(MOST_TRAILS)])
    }

    pub fn add(&mut self, people: &[Person], steps: u64) {
        let count = self.0.len();
        for (index, trail) in self.0.iter_mut().enumerate() {
            let id = index * people.len() / count;
            let Person { place, height, state, .. } = people[id];
            trail[0] = [place.x, place.y, height, if state.is_on_floor() { id as f32 } else { -1.0 }];
            if steps.is_multiple_of(TRAIL_GAP) {
                trail.copy_within(..TRAIL_POINTS - 1, 1);
            }
        }
    }

    pub fn numbers(&self) -> &[f32] {
        self.0.as_flattened().as_flattened()
    }
}
