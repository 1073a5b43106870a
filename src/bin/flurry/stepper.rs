//! Steps a run, and writes its trajectories if they are asked for.

use crate::failure::Failure;
use flurry::Run;
use std::fs::File;
use std::io::Write;
use std::path::Path;

pub struct Stepper<'a>(Option<(&'a Path, File)>);

fn unwritable(path: &Path, error: &std::io::Error) -> Failure {
    Failure::Input(format!("cannot write {}: {error}", path.display()))
}

impl<'a> Stepper<'a> {
    pub fn new(run: &Run, trajectories: Option<&'a Path>) -> Result<Self, Failure> {
        let Some(path) = trajectories else { return Ok(Self(None)) };
        let scene = run.info().name;
        let start = (run.trajectory()).ok_or_else(|| {
            Failure::Input(format!("--trajectories is for scene=crowd, and this link is for {scene}"))
        })?;
        let file = File::create(path).and_then(|mut file| file.write_all(start.as_bytes()).map(|()| file));
        Ok(Self(Some((path, file.map_err(|error| unwritable(path, &error))?))))
    }

    pub fn step(&mut self, run: &mut Run, count: u64) -> Result<(), Failure> {
        let Some((path, file)) = &mut self.0 else {
            run.step_in_parallel(count);
            return Ok(());
        };
        for _ in 0..count {
            run.step_in_parallel(1);
            file.write_all(run.trajectory().unwrap_or_default().as_bytes())
                .map_err(|error| unwritable(path, &error))?;
        }
        Ok(())
    }
}
