//! The part of [`Run`]'s interface that names the flock. Its attachments all go through `set`.

use crate::files::{FileError, decode};
use crate::flock::{FlockStatistic, Policy};
use crate::message::message;
use crate::params::Value;
use crate::program::Program;
use crate::run::{Run, pack};
use crate::space::Budget;

impl FlockStatistic {
    /// Adds the present moment of a run, if that is a flock's.
    pub fn add(&mut self, run: &Run) {
        if let Some(flock) = run.scene_as() {
            self.add_within(flock, &mut Budget::unlimited());
        }
    }
}

impl Run {
    /// The flock's extra rule, which `set("formula", …)` changes. It is empty where there is none.
    pub fn formula(&self) -> &str {
        self.attachment("formula").unwrap_or_default()
    }

    /// A flock's link with the program in a file added to it, so that the link may also set that program's sliders.
    pub fn link_with_program(link: &str, file: &str, bytes: &[u8]) -> Result<String, FileError> {
        let program = Program::compile(&decode(file, bytes)?).map_err(|fault| {
            let (column, cause) = (fault.column, fault.message);
            FileError::new(
                file,
                fault.line,
                message!("program-at-column", "column {column}: {cause}", column, cause),
            )
        })?;
        Ok(format!("{link}&model=program&program={}", pack(program.text())))
    }

    /// Restarts with prey that follow the policy in a file. A run without prey gives way to the `prey`
    /// preset. If the file is broken, the run stays as it is.
    pub fn open_policy(&mut self, file: &str, bytes: &[u8]) -> Result<(), FileError> {
        let policy = Policy::read(file, bytes)?;
        if self.get("model") != Some(Value::Choice("prey")) {
            let link = format!("scene=flock&preset=prey&seed={}{}", self.seed(), self.page_options().write());
            *self = Self::open(&link, None).0;
        }
        self.set("policy", &policy.text());
        self.restart();
        Ok(())
    }

    /// The text of a policy file, if the run has a policy.
    pub fn policy_file(&self) -> Option<String> {
        self.attachment("policy").map(Into::into)
    }
}
