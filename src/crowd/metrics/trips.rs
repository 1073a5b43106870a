//! The lengths and times of the trips that have ended.

use crate::crowd::body_types::BodyType;
use crate::crowd::constants::STEPS_PER_SECOND;
use crate::crowd::pedestrians::{Pedestrian, Pedestrians};

#[derive(Clone, Debug, Default)]
pub(crate) struct TripTotals {
    /// The metres and the number of: loners' first trips, team members' first trips, and all later ones.
    trips: [(f64, f64); 3],
    /// The seconds and the number of first trips, for each type of body.
    times: [(f64, f64); 3],
    /// The step at which the latest one ended.
    pub last_arrival: Option<u64>,
}

impl TripTotals {
    pub fn count(&mut self, before: &[Pedestrian], people: &Pedestrians, steps: u64) {
        for ((was, person), params) in before.iter().zip(&people.all).zip(people.params.iter()) {
            if was.state.is_on_floor() && !person.state.is_on_floor() {
                let (metres, count) =
                    &mut self.trips[if was.laps > 0 { 2 } else { usize::from(params.team > 0) }];
                (*metres, *count, self.last_arrival) =
                    (*metres + f64::from(person.walked), *count + 1.0, Some(steps));
                if was.laps == 0 {
                    let (seconds, count) = &mut self.times[params.body as usize];
                    *seconds += steps as f64 / f64::from(STEPS_PER_SECOND) - f64::from(params.comes);
                    *count += 1.0;
                }
            }
        }
    }

    pub fn mean(&self, kind: usize) -> Option<f64> {
        mean(self.trips[kind])
    }

    pub fn mean_time(&self, body: BodyType) -> Option<f64> {
        mean(self.times[body as usize])
    }
}

fn mean((sum, count): (f64, f64)) -> Option<f64> {
    (count > 0.0).then(|| sum / count)
}
