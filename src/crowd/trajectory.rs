//! Trajectories, in the text format that PedPy reads.

use super::constants::STEPS_PER_SECOND;
use super::state::Crowd;

impl Crowd {
    /// A row for each person on the floor, after the header at step 0. Its y runs up the plan, and z is the height.
    pub(super) fn trajectory_rows(&self, step: u64) -> String {
        let mut text = match step {
            0 => format!("# framerate: {STEPS_PER_SECOND} fps\n# id frame x/m y/m z/m\n"),
            _ => String::new(),
        };
        let depth = self.environment.level.terrain.extent.y;
        for (index, person) in self.people.on_floor() {
            // Each trip starts afresh somewhere else, so it gets an id of its own.
            let id = 1 + index as u64 + self.settings.count as u64 * person.laps as u64;
            let (x, y, z) = (person.place.x, depth - person.place.y, person.height);
            text += &format!("{id}\t{step}\t{x:.3}\t{y:.3}\t{z:.3}\n");
        }
        text
    }
}
