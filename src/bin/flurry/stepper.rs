//! Steps a run, and writes its trajectories if they are asked for.

use crate::failure::Failure;
use flurry::Run;
use std::fs::File;
use std::io::Write;
use std::path::Path;

pub struct Stepper<'a> {
    file: Option<(&'a Path, File)>,
    writes_each_step: bool,
}

pub fn unwritable(path: &Path, error: &std::io::Error) -> Failure {
    Failure::Input(format!("cannot write {}: {error}", path.display()))
}

impl<'a> Stepper<'a> {
    /// If `has_rows`, a flock's file gets only the step at which each call ends.
    pub fn new(run: &Run, trajectories: Option<&'a Path>, has_rows: bool) -> Result<Self, Failure> {
        let scene = run.info().name;
        let writes_each_step = !has_rows || scene != "flock";
        let Some(path) = trajectories else { return Ok(Self { file: None, writes_each_step }) };
        let start = (run.trajectory()).ok_or_else(|| {
            Failure::Input(format!(
                "--trajectories is for scene=flock and scene=crowd, and this link is for {scene}"
            ))
        })?;
        let file = File::create(path).and_then(|mut file| file.write_all(start.as_bytes()).map(|()| file));
        Ok(Self { file: Some((path, file.map_err(|error| unwritable(path, &error))?)), writes_each_step })
    }

    pub fn step(&mut self, run: &mut Run, count: u64) -> Result<(), Failure> {
        let Some((path, file)) = &mut self.file else {
            run.step_in_parallel(count);
            return Ok(());
        };
        let stride = if self.writes_each_step { 1 } else { count.max(1) };
        for _ in 0..count / stride {
            run.step_in_parallel(stride);
            file.write_all(run.trajectory().unwrap_or_default().as_bytes())
                .map_err(|error| unwritable(path, &error))?;
        }
        Ok(())
    }
}
