//! The part of [`Run`]'s interface that names the flock's attachments. All of it goes through `set`.

use crate::files::FileError;
use crate::flock::Policy;
use crate::params::Value;
use crate::run::Run;

impl Run {
    /// The flock's extra rule, which `set("formula", …)` changes. It is empty where there is none.
    pub fn formula(&self) -> &str {
        self.attachment("formula").unwrap_or_default()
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
