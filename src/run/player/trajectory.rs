//! Trajectories, in the text format that PedPy reads.

use super::Run;
use crate::params::Value;
use crate::space::Budget;
use std::fmt::Write;

impl Run {
    /// A row for each person on the floor at this step, after the header at step 0. The texts of
    /// all steps together make a file that PedPy reads. `None` in a scene where nobody walks.
    pub fn trajectory(&self) -> Option<String> {
        self.scene.navigator()?;
        let Value::Number(count) = self.get("count")? else { return None };
        let mut text = match self.steps {
            0 => format!("# framerate: {} fps\n# id frame x/m y/m z/m\n", (1.0 / self.time_step()).round()),
            _ => String::new(),
        };
        for &[person, trips, x, y, z] in
            self.scene.probe("trajectory", &[], &mut Budget::unlimited()).as_chunks().0
        {
            // Each trip starts afresh somewhere else, so it gets an id of its own.
            let id = 1 + person as u64 + count as u64 * trips as u64;
            writeln!(text, "{id}\t{}\t{x:.3}\t{y:.3}\t{z:.3}", self.steps).ok()?;
        }
        Some(text)
    }
}
